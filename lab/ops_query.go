package lab

import (
	"math"
	"slices"

	"re2dlab/debugviews"
	"re2dlab/renderer"
	"re2dlab/world"
)

// The operations that ask: $.world and $.re2dWorld.debug.
func init() {
	operations["cellAt"] = with(func(c call, p world.Vec3) (any, error) {
		if cell := c.state.World.CellAt(p.XY()); cell != world.None {
			return cell, nil
		}
		return nil, nil
	})
	operations["spanAt"], operations["blocked"] = with(opSpanAt), with(opBlocked)
	operations["lightAt"] = with(func(c call, p world.Vec3) (any, error) { return c.state.LightAt(p), nil })
	operations["surfaceAt"] = with(func(c call, p world.Vec3) (any, error) { return c.describeHit(c.state.SurfaceAt(p)), nil })
	operations["raycast"] = with(func(c call, ray struct {
		From world.Vec3 `json:"from" is:"required"`
		To   world.Vec3 `json:"to" is:"required"`
	}) (any, error) {
		return c.describeHit(c.state.Raycast(ray.From, ray.To)), nil
	})
	operations["view"], operations["renderStats"], operations["visibility"] = with(opView), opRenderStats, opVisibility
	operations["counters"] = func(c call) (any, error) { return c.counters, nil }
	operations["culling"] = switchOff(func(s *renderer.Settings) *bool { return &s.NoCulling })
	operations["caching"] = switchOff(func(s *renderer.Settings) *bool { return &s.NoCache })
}

// tidy drops the rounding of a plane's equation, so that a floor at 0.3 does not read 0.30000000000000004.
func tidy(x float64) float64 { return math.Round(x*1e10)/1e10 + 0 }

func opSpanAt(c call, p world.Vec3) (any, error) {
	id := c.state.SpanAt(p)
	if id == world.None {
		return nil, nil
	}
	w := c.state.World
	floor, ceiling := c.state.SpanHeights(id, p.XY())
	ambience := c.state.Ambience(w.Spans[id].Zone)
	return object{
		"index": id, "cell": w.Spans[id].Cell, "room": w.RoomOf(id).ID,
		"floor": tidy(floor), "ceiling": tidy(ceiling), "level": ambience.LevelAt(c.state.Time),
	}, nil
}

func opBlocked(c call, a struct {
	X      float64 `json:"x" is:"required"`
	Y      float64 `json:"y" is:"required"`
	Radius float64 `json:"radius" is:"required,min=0,max=100000"`
	Bottom float64 `json:"bottom" is:"required"`
	Top    float64 `json:"top" is:"required"`
}) (any, error) {
	return c.state.Blocked(world.Vec2{X: a.X, Y: a.Y}, a.Radius, min(a.Bottom, a.Top), max(a.Bottom, a.Top)), nil
}

func (l *Lab) describeHit(hit world.Hit, found bool) any {
	if !found {
		return nil
	}
	w := l.state.World
	f := &w.Surfaces[hit.Surface]
	return object{
		"x": tidy(hit.Point.X), "y": tidy(hit.Point.Y), "h": tidy(hit.Point.H), "distance": tidy(hit.Distance),
		"surface": hit.Surface, "u": tidy(hit.U), "v": tidy(hit.V), "room": w.RoomOf(f.Span).ID,
		"kind": f.Kind.String(), "part": w.Parts[f.Part].ID, "material": l.state.Materials[f.Material].Name,
		"normal": world.Vec3{X: tidy(f.Normal.X), Y: tidy(f.Normal.Y), H: tidy(f.Normal.H)},
	}
}

func opView(c call, args struct {
	Name *debugviews.View `json:"name"`
}) (any, error) {
	if args.Name != nil && *args.Name != c.View {
		c.View, c.ViewOptions = *args.Name, debugviews.Options{}
	}
	return c.View, nil
}

// switchOff makes an operation of a setting that turns something off.
func switchOff(field func(*renderer.Settings) *bool) operation {
	return with(func(c call, args struct {
		On *bool `json:"on"`
	}) (any, error) {
		off := field(&c.Settings)
		if args.On != nil {
			*off = !*args.On
		}
		return !*off, nil
	})
}

func opRenderStats(c call) (any, error) {
	n, work := &c.counters, c.work
	work.Dropped = append([]renderer.Drop{}, work.Dropped...)
	return struct {
		VisibleCells    int `json:"visibleCells"`
		VisibleSurfaces int `json:"visibleSurfaces"`
		CulledSurfaces  int `json:"culledSurfaces"`
		DrawCalls       int `json:"drawCalls"`
		DynamicLights   int `json:"dynamicLights"`
		LightsAfterCull int `json:"lightsAfterCull"`
		ShadowedLights  int `json:"shadowedLights"`
		renderer.Work
	}{n.CellsVisible, n.SurfacesVisible, n.SurfacesRejected, n.DrawCalls, n.LightsTotal, n.LightsVisible, n.ShadowedLights, work}, nil
}

func opVisibility(c call) (any, error) {
	var sight world.Sight
	lens := c.camera.now.Lens(c.Width, c.Height)
	sight.Look(c.state, &lens, true)
	rooms := []string{}
	for _, span := range sight.Spans {
		rooms = append(rooms, c.state.World.RoomOf(span).ID)
	}
	slices.Sort(rooms)
	return object{
		"cells": append([]world.CellID{}, sight.Cells...), "spans": append([]world.SpanID{}, sight.Spans...),
		"surfaces": append([]world.SurfaceID{}, sight.Surfaces...), "rooms": slices.Compact(rooms), "outside": sight.Outside,
	}, nil
}
