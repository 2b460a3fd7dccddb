package script

import (
	"errors"
	"math"
	"slices"

	"re2dlab/debugviews"
	"re2dlab/renderer"
	"re2dlab/world"
)

func opView(c call, args struct {
	Name *debugviews.View `json:"name"`
}) (any, error) {
	d := c.Scene.Display
	if args.Name == nil {
		return d.View, nil
	}
	before := d.View
	err := c.Scene.SetView(*args.Name)
	if d.View != before {
		d.ViewOptions = debugviews.Options{}
	}
	return d.View, err
}

func opParameter(c call, args struct {
	Name  string   `json:"name" is:"required"`
	Value *float64 `json:"value"`
}) (any, error) {
	if args.Value != nil {
		return nil, c.Scene.SetParameter(args.Name, *args.Value)
	}
	declared, err := c.Scene.Parameter(args.Name)
	return c.Scene.Display.Settings.Parameters.Of(declared), err
}

func opPlot(c call, args struct {
	Name  string  `json:"name" is:"required"`
	Value float64 `json:"value" is:"required,min=-1e15,max=1e15"`
}) (any, error) {
	return nil, c.Scene.Plot(args.Name, args.Value)
}

// A toggle turns something on or off, or without a value only asks.
type toggle struct {
	On *bool `json:"on"`
}

// switchOff makes the handler of a setting that turns something off.
func switchOff(field func(*renderer.Settings) *bool) handler {
	return with(func(c call, args toggle) (any, error) {
		off := field(&c.Scene.Display.Settings)
		if args.On != nil {
			*off = !*args.On
		}
		return !*off, nil
	})
}

func opFreeze(c call, args toggle) (any, error) {
	if args.On != nil {
		c.Scene.Freeze(*args.On)
	}
	return c.Scene.Display.Frozen != nil, nil
}

func opCounters(c call) (any, error) { return c.Viewer.Last.Counters, nil }

type renderStats struct {
	VisibleCells    int `json:"visibleCells"`
	VisibleSurfaces int `json:"visibleSurfaces"`
	CulledSurfaces  int `json:"culledSurfaces"`
	DrawCalls       int `json:"drawCalls"`
	DynamicLights   int `json:"dynamicLights"`
	LightsAfterCull int `json:"lightsAfterCull"`
	ShadowedLights  int `json:"shadowedLights"`
	renderer.Work
}

func opRenderStats(c call) (any, error) {
	last := &c.Viewer.Last
	stats := renderStats{
		VisibleCells: last.CellsVisible, VisibleSurfaces: last.SurfacesVisible, CulledSurfaces: last.SurfacesRejected,
		DrawCalls: last.DrawCalls, DynamicLights: last.LightsTotal, LightsAfterCull: last.LightsVisible,
		ShadowedLights: last.ShadowedLights, Work: last.Work,
	}
	stats.Dropped = nonNil(stats.Dropped)
	return stats, nil
}

// nonNil makes an empty list come out as [] rather than null.
func nonNil[T any](list []T) []T { return append([]T{}, list...) }

func opVisibility(c call) (any, error) {
	f := c.Scene.Frame()
	lens := f.Camera.Lens(f.Width, f.Height)
	var sight world.Sight
	sight.Look(f.State, &lens, true)
	rooms := []string{}
	for _, span := range sight.Spans {
		rooms = append(rooms, f.State.World.RoomOf(span).ID)
	}
	slices.Sort(rooms)
	return object{
		"cells": nonNil(sight.Cells), "spans": nonNil(sight.Spans), "surfaces": nonNil(sight.Surfaces),
		"rooms": slices.Compact(rooms), "outside": sight.Outside,
	}, nil
}

type pixel struct {
	X float64 `json:"x" is:"required,min=-1e9,max=1e9"`
	Y float64 `json:"y" is:"required,min=-1e9,max=1e9"`
}

func (p pixel) whole() (x, y int) { return int(math.Floor(p.X)), int(math.Floor(p.Y)) }

func opExplain(c call, p pixel) (any, error) { return c.Viewer.Explain(p.whole()) }

func opValueAt(c call, p pixel) (any, error) { return c.Viewer.ValueAt(p.whole()) }

func opWhyHidden(c call, args struct {
	Room *string       `json:"room"`
	Cell *world.CellID `json:"cell"`
}) (any, error) {
	switch {
	case args.Room != nil:
		return c.Viewer.WhyHidden(*args.Room)
	case args.Cell != nil:
		return c.Viewer.WhyCellHidden(*args.Cell)
	}
	return nil, errors.New("whyHidden takes a room's id or a cell's number")
}

func opWhyUnlit(c call, args struct {
	world.Vec3
	ID  *string   `json:"id"`
	Key world.Key `json:"key"`
}) (any, error) {
	if args.ID == nil {
		return c.Viewer.WhyUnlit(args.Key, args.Vec3)
	}
	light, err := c.Viewer.Present().State.FindLight(*args.ID)
	if err != nil {
		return nil, err
	}
	return c.Viewer.WhyUnlit(light.Key, args.Vec3)
}
