package lab

import (
	"errors"
	"fmt"
	"slices"

	"re2dlab/renderer"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// The operations that load and configure: $.re2dWorld, $.input, $.window and console.
func init() {
	operations["load"] = with(opLoad)
	operations["camera"], operations["lighting"], operations["post"] = opCamera, opLighting, opPost
	operations["material"], operations["room"] = with(opMaterial), with(opRoom)
	operations["key"], operations["controls"], operations["window"] = with(opKey), with(opControls), with(opWindow)
	operations["preset"], operations["log"] = with(opPreset), with(opLog)
	operations["time"] = func(c call) (any, error) { return c.state.Time, nil }
	operations["text"] = func(c call) (any, error) { return c.Input.Text, nil }
	operations["mouse"] = func(c call) (any, error) {
		in := &c.Input
		return object{"x": in.X, "y": in.Y, "dx": in.DX, "dy": in.DY, "wheel": in.Wheel}, nil
	}
	operations["worldInfo"] = func(c call) (any, error) {
		w := c.state.World
		return object{"map": c.mapName, "rooms": len(w.Rooms), "cells": len(w.Cells), "spans": len(w.Spans), "portals": len(w.Portals), "surfaces": len(w.Surfaces)}, nil
	}
}

type object = map[string]any

// noArguments is what a setting gets when it is only read.
const noArguments = "{}"

func opLoad(c call, args struct {
	Path string `json:"path" is:"required"`
}) (any, error) {
	if args.Path == "" {
		return nil, errors.New("load: the path is empty")
	}
	name, err := c.scene.resolve(c.file, args.Path)
	if err != nil {
		return nil, err
	}
	if err = c.load(func() jsonc.Problems { return c.loadMap(name) }); err == nil {
		c.SetControls(c.Controls()) // a walker now stands in the new world
	}
	return nil, err
}

func opCamera(c call) (any, error) {
	camera := c.camera.now
	if string(c.args) == noArguments {
		return camera, nil
	}
	if err := c.decode(c.args, &camera); err != nil {
		return nil, err
	}
	c.scriptCamera(camera)
	return nil, nil
}

func opLighting(c call) (any, error) {
	lighting := c.Settings.Lighting
	if err := c.decode(c.args, &lighting); err != nil {
		return nil, err
	}
	c.Settings.Lighting = lighting
	return lighting, nil
}

// opPreset replaces all the post effects.
func opPreset(c call, args struct {
	Name string `json:"name" is:"required" enum:"none,miniature"`
}) (any, error) {
	post := renderer.DefaultSettings().Post
	if args.Name == "miniature" {
		post.PixelSampling, post.MaxBlur, post.FocusDistance, post.FocusRange = true, 7, c.camera.distance, c.camera.distance/5
		post.Bloom, post.BloomThreshold, post.Tone, post.Saturation, post.Contrast = 0.8, 0.8, true, 1.15, 1.05
	}
	c.Settings.Post = post
	return nil, nil
}

func opPost(c call) (any, error) {
	post := c.Settings.Post
	// A new flash starts now, and lasts unless it says how long it takes to fade.
	post.Flash.Amount, post.Flash.Seconds, post.Flash.Since = -1, 0, c.state.Time
	if err := c.decode(c.args, &post); err != nil {
		return nil, err
	}
	if post.Flash.Amount < 0 {
		color := post.Flash.Color
		post.Flash = c.Settings.Post.Flash
		post.Flash.Color = color
	}
	c.Settings.Post = post
	return post, nil
}

// These bound what a script can make the lab hold outside the script's own memory.
const (
	maxMaterials = 65536
	longestName  = 1024
)

func opMaterial(c call, args struct {
	Name string              `json:"name" is:"required"`
	Spec *world.MaterialSpec `json:"spec"`
}) (any, error) {
	id, m := c.edits.materials.find(c.state, args.Name), world.NewMaterial(args.Name)
	if id != world.None {
		m = c.state.Materials[id]
	}
	if args.Spec == nil {
		if id == world.None {
			return nil, nil
		}
		return describeMaterial(&m), nil
	}
	if len(args.Name) > longestName {
		return nil, fmt.Errorf("a material's name may have %d bytes, and this one has %d", longestName, len(args.Name))
	}
	before := m
	if err := args.Spec.Apply(&m, c.scene.beside(c.file)); err != nil {
		return nil, fmt.Errorf("material: emissive: %w", err)
	}
	fromMap := id != world.None && int(id) < len(c.state.World.Materials)
	if fromMap && before.Blend == world.Opaque && m.Blend != world.Opaque &&
		slices.ContainsFunc(c.state.World.Surfaces, func(f world.Surface) bool { return f.Material == id && f.Kind.Opaque() }) {
		c.log.once(c.frame, Warning, fmt.Sprintf("warning: material %q stays opaque on the walls and floors that the map has made of it; to see through a thin wall, set its blend in the map", m.Name))
	}
	_, err := c.useMaterial(m, before)
	return nil, err
}

// useMaterial loads the pictures that a script has changed in a material, and puts it in the state.
func (c call) useMaterial(m, before world.Material) (world.MaterialID, error) {
	if len(c.state.Materials) >= maxMaterials && c.edits.materials.find(c.state, m.Name) == world.None {
		return world.None, fmt.Errorf("the scene has the limit of %d materials already", maxMaterials)
	}
	for _, change := range [3][2]string{{m.Albedo, before.Albedo}, {m.Normal, before.Normal}, {m.Emissive, before.Emissive}} {
		if change[0] != change[1] && change[0] != "" {
			if err := c.scene.confine(change[0]); err != nil {
				return world.None, err
			}
		}
	}
	unplaced := m
	unplaced.Source = jsonc.Source{}
	if err := c.load(func() jsonc.Problems { return c.assets.LoadMaterials(unplaced) }); err != nil {
		return world.None, err
	}
	return c.edits.materials.set(c.state, m), nil
}

func filterName(m *world.Material) string {
	if m.Nearest {
		return "nearest"
	}
	return "linear"
}

func describeMaterial(m *world.Material) object {
	emissive := m.Emissive
	if emissive == "" && m.Glow != (world.Color{}) {
		emissive = m.Glow.String()
	}
	return object{
		"albedo": m.Albedo, "normal": m.Normal, "emissive": emissive, "emissiveStrength": m.Strength, "color": m.Color,
		"size": [2]float64{m.Size.X, m.Size.Y}, "blend": m.Blend.String(), "opacity": m.Opacity, "cutoff": m.Cutoff, "filter": filterName(m),
		"next": m.Next, "seconds": m.Seconds,
	}
}

// findRoom returns the room with an id.
func findRoom(w *world.World, id string) (world.RoomID, error) {
	if i := slices.IndexFunc(w.Rooms, func(r world.Room) bool { return r.ID == id }); i >= 0 {
		return world.RoomID(i), nil
	}
	ids := make([]string, len(w.Rooms))
	for i := range ids {
		ids[i] = w.Rooms[i].ID
	}
	return world.None, fmt.Errorf("the map has no room %q%s", id, jsonc.Hint(id, ids))
}

func opRoom(c call, args struct {
	Room  string          `json:"room" is:"required"`
	Light world.LightSpec `json:"light"`
	Fog   world.FogSpec   `json:"fog"`
}) (any, error) {
	id, err := findRoom(c.state.World, args.Room)
	if err != nil {
		return nil, err
	}
	if args.Light != (world.LightSpec{}) || args.Fog != (world.FogSpec{}) {
		c.state.SetRoom(id, args.Light, args.Fog)
	}
	a := c.state.Ambience(world.ZoneID(slices.IndexFunc(c.state.World.Zones, func(z world.Zone) bool { return z.Room == id })))
	return object{
		"room": args.Room, "light": object{"level": a.Level, "color": a.Color, "flicker": a.Flicker},
		"fog": object{"color": a.FogColor, "density": a.FogDensity, "start": a.FogStart},
	}, nil
}

func opKey(c call, args struct {
	Key string `json:"key" is:"required"`
}) (any, error) {
	name, err := keyName(args.Key)
	return c.Input.keys[name], err
}

func opControls(c call, args struct {
	Mode Controls `json:"mode" enum:"fly,walk,orbit,off"`
}) (any, error) {
	if args.Mode != "" {
		c.SetControls(args.Mode)
	}
	return c.Controls(), nil
}

func opWindow(c call, args struct {
	Title      *string `json:"title"`
	Fullscreen *bool   `json:"fullscreen"`
	Cursor     string  `json:"cursor" enum:"normal,hidden"`
}) (any, error) {
	if args.Title != nil {
		c.Title = *args.Title
	}
	if args.Fullscreen != nil {
		c.Window.Fullscreen = *args.Fullscreen
	}
	if args.Cursor != "" {
		c.Window.HideCursor = args.Cursor == "hidden"
	}
	cursor := map[bool]string{false: "normal", true: "hidden"}[c.Window.HideCursor]
	return object{"title": c.Title, "width": c.Width, "height": c.Height, "fullscreen": c.Window.Fullscreen, "cursor": cursor}, nil
}

func opLog(c call, args struct {
	Level string `json:"level"`
	Text  string `json:"text"`
}) (any, error) {
	c.log.add(c.frame, map[string]Level{"warning": Warning, "error": Error}[args.Level], args.Text)
	return nil, nil
}
