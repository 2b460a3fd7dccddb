package script

import (
	"re2dlab/lab/internal/live"
	"re2dlab/renderer"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

func opLoad(c call, args struct {
	Path string `json:"path" is:"required"`
}) (any, error) {
	name, err := c.resolve(args.Path)
	if err != nil {
		return nil, err
	}
	if err := c.load(func() jsonc.Problems { return c.Scene.LoadMap(name) }); err != nil {
		return nil, err
	}
	rig := &c.Scene.Rig
	rig.SetMode(c.Scene.State(), rig.Mode()) // a walker now stands in the new world
	return nil, nil
}

func opWorldInfo(c call) (any, error) {
	w := c.Scene.State().World
	return object{
		"map": c.Scene.MapName(), "rooms": len(w.Rooms), "cells": len(w.Cells), "spans": len(w.Spans),
		"portals": len(w.Portals), "surfaces": len(w.Surfaces),
	}, nil
}

func opCamera(c call) (any, error) {
	camera := c.Scene.Rig.Camera()
	if c.reads() {
		return camera, nil
	}
	if err := c.decode(c.args, &camera); err != nil {
		return nil, err
	}
	c.Scene.Rig.MoveByScript(c.Scene.State(), camera, c.Scene.Phase == live.Updating)
	return nil, nil
}

func opOrbit(c call) (any, error) {
	pose := c.Scene.Rig.OrbitPose()
	if c.reads() {
		return pose, nil
	}
	if err := c.decode(c.args, &pose); err != nil {
		return nil, err
	}
	c.Scene.Rig.OrbitByScript(c.Scene.State(), pose, c.Scene.Phase == live.Updating)
	return nil, nil
}

// editSettings makes the handler that changes the lighting or the post effects, and returns them.
func editSettings(kind world.Kind) handler {
	settings := world.Object{Kind: kind}
	return func(c call) (any, error) {
		edit, err := c.Scene.Edit(settings)
		if err == nil {
			err = c.apply(edit, c.args)
		}
		if err != nil {
			return nil, err
		}
		return c.Scene.Props(settings)
	}
}

// opPreset replaces all the post effects.
func opPreset(c call, args struct {
	Name string `json:"name" is:"required" enum:"none,miniature"`
}) (any, error) {
	post := renderer.DefaultSettings().Post
	if args.Name == "miniature" {
		distance := c.Scene.Rig.OrbitPose().Distance
		post.PixelSampling = true
		post.MaxBlur = 7
		post.FocusDistance = distance
		post.FocusRange = distance / 5
		post.Bloom = 0.8
		post.BloomThreshold = 0.8
		post.Tone = true
		post.Saturation = 1.15
		post.Contrast = 1.05
	}
	c.Scene.Display.Settings.Post = post
	return nil, nil
}

func opMaterial(c call, args struct {
	Name string              `json:"name" is:"required"`
	Spec *world.MaterialSpec `json:"spec"`
}) (any, error) {
	if args.Spec != nil {
		return nil, c.Scene.SetMaterial(args.Name, args.Spec, c.origin())
	}
	if m := c.Scene.Material(args.Name); m != nil {
		return m.Spec(), nil
	}
	return nil, nil
}

func opRoom(c call, args struct {
	Room string `json:"room" is:"required"`
	live.RoomProps
}) (any, error) {
	id, err := c.Scene.State().World.FindRoom(args.Room)
	if err != nil {
		return nil, err
	}
	c.Scene.SetRoom(id, args.RoomProps)
	a := c.Scene.State().RoomAmbience(id)
	return object{
		"room":  args.Room,
		"light": object{"level": a.Level, "color": a.Color, "flicker": a.Flicker},
		"fog":   object{"color": a.FogColor, "density": a.FogDensity, "start": a.FogStart},
	}, nil
}
