package version1

import (
	"cmp"
	"fmt"
	"slices"

	"re2dlab/world"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/internal/plan"
	"re2dlab/world/jsonc"
)

// Anything lower or shorter than these, in metres, is nothing to the compiler.
const leastHeight, leastLength = 1e-3, 5e-3

const maxRooms = 1_000_000

// A cell is an outline, counter-clockwise, with the rooms that its spans became.
type cell struct {
	jsonc.Place
	corners []plan.Point
	rooms   []int
}

func rectangle(r [4]float64) []point {
	return []point{{r[0], r[1]}, {r[0], r[1] + r[3]}, {r[0] + r[2], r[1] + r[3]}, {r[0] + r[2], r[1]}}
}

func inMetres(points []point) (polygon []draft.Point) {
	for _, p := range points {
		polygon = append(polygon, metres(p))
	}
	return polygon
}

// plane returns the height at + a·(x - origin.x) + b·(y - origin.y), in our units and axes.
func plane(at float64, g gradient, origin point) draft.Plane {
	return draft.Plane{A: g.A, B: -g.B, C: (at - g.A*origin[0] - g.B*origin[1]) / metre}
}

func (c *converter) addCells() {
	byOutline := map[string]*cell{}
	for n, spec := range c.src.Cells {
		points := spec.Polygon
		if points == nil {
			points = rectangle(or(spec.Rect, [4]float64{spec.X, spec.Y, spec.W, spec.H}))
		}
		polygon, one := inMetres(points), &cell{Place: spec.Place}
		for _, p := range polygon {
			one.corners = append(one.corners, plan.Snap(p[0], p[1]))
		}
		if _, _, crosses := plan.Crossing(one.corners); crosses || plan.Turn(one.corners) == 0 {
			const format = `%s needs a "rect" or a "polygon" that has an area and does not cross itself`
			c.problems.Errorf(spec.At(), format, spec.Subject())
			continue
		}
		if plan.Turn(one.corners) < 0 {
			slices.Reverse(one.corners)
		}
		key := fmt.Sprint(one.corners)
		byOutline[key] = cmp.Or(byOutline[key], one)
		c.cells = append(c.cells, byOutline[key])
		for i, span := range spec.Spans {
			id := cmp.Or(text(spec.ID), fmt.Sprint("cell-", n))
			if i > 0 {
				id = fmt.Sprint(id, "-", i+1)
			}
			room := c.room(c.newID(id, "", 0), span.looks, polygon)
			room.Floor = plane(span.Bottom, span.FloorSlope, points[0])
			room.Ceiling = plane(span.Top, span.CeilingSlope, points[0])
			if c.add(room, span.Place) {
				byOutline[key].rooms = append(byOutline[key].rooms, len(c.Map.Rooms)-1)
			}
		}
	}
}

func (c *converter) room(id string, l looks, polygon []draft.Point) draft.Room {
	r := draft.Room{
		ID: id, Outline: draft.Outline{Polygon: polygon},
		FloorMaterial: c.paint(l.FloorColor), CeilingMaterial: c.paint(l.CeilingColor),
	}
	if given := l.Lighting; given != nil {
		c.lit, r.Light = true, &draft.SpanLight{Level: or(given.Level, 1), Color: given.Color}
		r.Fog = draft.Fog{Color: given.Fog.Color, Density: given.Fog.Density * metre, Start: given.Fog.Start / metre}
	}
	return r
}

// add adds a room unless it has no air, and reports whether it did.
func (c *converter) add(r draft.Room, of jsonc.Place) bool {
	r.Source = source(of)
	hasAir := func(p draft.Point) bool { return r.Ceiling.At(p)-r.Floor.At(p) >= leastHeight }
	switch {
	case !slices.ContainsFunc(r.Polygon, hasAir):
		c.problems.Errorf(of.At("top"), "%s has its top at or under its floor", of.Subject())
	case len(c.Map.Rooms) == maxRooms:
		c.problems.Errorf(of.At(), "%s takes the map past the limit of %d rooms", of.Subject(), maxRooms)
	default:
		c.Map.Rooms = append(c.Map.Rooms, r)
		return true
	}
	return false
}

// strip returns the part of a run between two fractions of the way along it.
func (r *run) strip(from, to float64) [4]float64 {
	if r.Dir < 0 {
		from, to = 1-to, 1-from
	}
	rect, axis := r.Rect, r.axis()
	rect[axis], rect[axis+2] = rect[axis]+rect[axis+2]*from, rect[axis+2]*(to-from)
	return rect
}

func (r *run) axis() int { return max(0, slices.Index([]string{"x", "y"}, r.Axis)) }

// addRuns adds a room for each slope and for each step.
func (c *converter) addRuns() {
	spans := c.Map.Rooms
	for n, s := range c.src.Stairs {
		id, in := c.newID(s.ID, "stairs", n), c.over(&s.run, spans, min(s.Base, s.Base+float64(s.Steps)*s.Rise))
		for k := 0; k < s.Steps && c.sound(&s.run); k++ {
			l, steps := s.looks, float64(s.Steps)
			if k%2 == 1 {
				l.FloorColor = cmp.Or(s.FloorColorAlt, l.FloorColor)
			}
			tread := inMetres(rectangle(s.strip(float64(k)/steps, float64(k+1)/steps)))
			r := c.room(c.newID(fmt.Sprint(id, "-", k+1), "", 0), l, tread)
			r.In = in
			r.Floor.C, r.Ceiling.C = (s.Base+float64(k+1)*s.Rise)/metre, s.Top/metre
			r.SideMaterial = c.paint(s.RiserColor)
			if !c.add(r, s.Place) {
				return
			}
		}
	}
	for n, s := range c.src.Slopes {
		if s.Dir < 0 {
			s.From, s.To = s.To, s.From
		}
		var g [2]float64
		g[s.axis()] = (s.To - s.From) / s.Rect[s.axis()+2]
		if c.sound(&s.run) {
			r := c.room(c.newID(s.ID, "slope", n), s.looks, inMetres(rectangle(s.Rect)))
			r.In, r.Ceiling.C = c.over(&s.run, spans, min(s.From, s.To)), s.Top/metre
			r.Floor = plane(s.From, gradient{g[0], g[1]}, point{s.Rect[0], s.Rect[1]})
			c.add(r, s.Place)
		}
	}
}

func (c *converter) sound(r *run) bool {
	ok := min(r.Rect[2], r.Rect[3]) >= leastLength*metre
	if !ok {
		c.problems.Errorf(r.At("rect"), "%s has a rect without width or height", r.Subject())
	}
	return ok
}

// over returns the ids of the spans' rooms that a run stands in, and so replaces.
func (c *converter) over(r *run, spans []draft.Room, bottom float64) (ids []string) {
	lo, hi := metres(point{r.Rect[0], r.Rect[1] + r.Rect[3]}), metres(point{r.Rect[0] + r.Rect[2], r.Rect[1]})
	for i := range spans {
		span := &spans[i]
		box := draft.Point{}
		for axis := range box {
			by := func(a, b draft.Point) int { return cmp.Compare(a[axis], b[axis]) }
			least, most := slices.MinFunc(span.Polygon, by)[axis], slices.MaxFunc(span.Polygon, by)[axis]
			box[axis] = min(hi[axis], most) - max(lo[axis], least)
		}
		if min(box[0], box[1]) < leastLength {
			continue
		}
		var ring []world.Vec3
		for _, p := range span.Polygon {
			ring = append(ring, world.Vec3{X: p[0], Y: p[1]})
		}
		for _, inside := range []func(world.Vec3) float64{
			func(p world.Vec3) float64 { return p.X - lo[0] - leastLength },
			func(p world.Vec3) float64 { return hi[0] - leastLength - p.X },
			func(p world.Vec3) float64 { return p.Y - lo[1] - leastLength },
			func(p world.Vec3) float64 { return hi[1] - leastLength - p.Y },
			func(p world.Vec3) float64 { return span.Ceiling.At(draft.Point{p.X, p.Y}) - bottom/metre - leastHeight },
			func(p world.Vec3) float64 { return r.Top/metre - span.Floor.At(draft.Point{p.X, p.Y}) - leastHeight },
		} {
			ring = world.Clip(nil, ring, 0, inside)
		}
		if len(ring) >= 3 {
			ids = append(ids, span.ID)
		}
	}
	return ids
}
