package script

import "re2dlab/world"

func opCellAt(c call, p world.Vec3) (any, error) {
	if cell := c.Scene.State().World.CellAt(p.XY()); cell != world.None {
		return cell, nil
	}
	return nil, nil
}

func opSpanAt(c call, p world.Vec3) (any, error) {
	s := c.Scene.State()
	id := s.SpanAt(p)
	if id == world.None {
		return nil, nil
	}
	span := &s.World.Spans[id]
	floor, ceiling := s.SpanHeights(id, p.XY())
	ambience := s.Ambience(span.Zone)
	return object{
		"index": id, "cell": span.Cell, "room": s.World.RoomOf(id).ID,
		"floor": world.Tidy(floor), "ceiling": world.Tidy(ceiling), "level": ambience.LevelAt(s.Time),
	}, nil
}

func opLightAt(c call, p world.Vec3) (any, error) { return c.Scene.State().LightAt(p), nil }

func opSurfaceAt(c call, p world.Vec3) (any, error) {
	return c.describeHit(c.Scene.State().SurfaceAt(p)), nil
}

func opRaycast(c call, ray struct {
	From world.Vec3 `json:"from" is:"required"`
	To   world.Vec3 `json:"to" is:"required"`
}) (any, error) {
	return c.describeHit(c.Scene.State().Raycast(ray.From, ray.To)), nil
}

func opBlocked(c call, args struct {
	X      float64 `json:"x" is:"required"`
	Y      float64 `json:"y" is:"required"`
	Radius float64 `json:"radius" is:"required,min=0,max=100000"`
	Bottom float64 `json:"bottom" is:"required"`
	Top    float64 `json:"top" is:"required"`
}) (any, error) {
	at := world.Vec2{X: args.X, Y: args.Y}
	return c.Scene.State().Blocked(at, args.Radius, min(args.Bottom, args.Top), max(args.Bottom, args.Top)), nil
}

func (c call) describeHit(hit world.Hit, found bool) any {
	if !found {
		return nil
	}
	s := c.Scene.State()
	f := &s.World.Surfaces[hit.Surface]
	at := tidyVec(hit.Point)
	return object{
		"x": at.X, "y": at.Y, "h": at.H, "distance": world.Tidy(hit.Distance), "normal": tidyVec(f.Normal),
		"surface": hit.Surface, "u": world.Tidy(hit.U), "v": world.Tidy(hit.V), "kind": f.Kind.String(),
		"room": s.World.RoomOf(f.Span).ID, "part": s.World.Parts[f.Part].ID, "material": s.Materials[f.Material].Name,
	}
}

func tidyVec(v world.Vec3) world.Vec3 {
	return world.Vec3{X: world.Tidy(v.X), Y: world.Tidy(v.Y), H: world.Tidy(v.H)}
}
