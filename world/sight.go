package world

import (
	"slices"

	"re2dlab/world/internal/heights"
)

// A Sight is what an eye may see or a light may reach, and the memory for finding it. Each call
// replaces the lists, reusing them. The zero value is ready; its cost follows what it finds, not
// the size of the world.
type Sight struct {
	Cells    []CellID    // nearest first
	Spans    []SpanID    // in the order of Cells
	Surfaces []SurfaceID // in the order of Spans
	Passed   []OpeningID // the openings that were looked through
	Nodes    int         // BSP nodes visited
	// Outside says that the eye is in no span, or high above a sky ceiling. It then sees a
	// cutaway: every surface that faces it, but for the sky.
	Outside bool

	state    *State
	eye      eye
	radius   float64
	frustum  *Frustum // nil for a light
	sides    Frustum
	stamp    uint32
	spans    []spanMark
	cells    []cellMark
	nodes    []uint32 // stamp where a window lies below
	round    uint32
	late     bool // a window has grown behind the walk
	opened   int  // cells with a window
	outliner Outliner
}

type spanMark struct {
	stamp  uint32
	window window
}

type cellMark struct {
	stamp uint32
	round uint32 // the last round of the walk that has passed the cell
}

// An eye this far above both a sky ceiling and its floor is looking down on the map.
const overlook = 3

// A rasteriser snaps corners to 1/256 of a pixel; a sixteenth of one is a wide margin on that.
const blurPixels = 1.0 / 16

func (v *Sight) reset(s *State, at Vec3, blur, radius float64) {
	w := s.World
	if v.state == nil || v.state.World != w || v.stamp == ^uint32(0) {
		v.spans, v.cells = make([]spanMark, len(w.Spans)), make([]cellMark, len(w.Cells))
		v.nodes, v.stamp = make([]uint32, len(w.Nodes)), 0
	}
	v.stamp++
	all := w.childBounds(w.Root)
	v.state, v.radius, v.frustum = s, radius, nil
	v.eye = eye{at, blur, 2 * floatSlack(at.XY()), max(at.H-all.Min.H, all.Max.H-at.H)}
	v.Cells, v.Spans, v.Surfaces, v.Passed = v.Cells[:0], v.Spans[:0], v.Surfaces[:0], v.Passed[:0]
	v.Nodes, v.opened, v.Outside = 0, 0, false
}

// reach returns the heights within a light's radius. For an eye that is all of them.
func (v *Sight) reach() heights.Range { return heights.Around(v.eye.at.H, v.radius) }

// Look finds all that a lens can show; with cull false, it lists the whole world in the same order.
func (v *Sight) Look(s *State, lens *Lens, cull bool) {
	v.reset(s, lens.Eye, blurPixels*2*lens.Half.X/float64(lens.Width), inf)
	start := s.airAt(lens.Eye)
	v.Outside = start == None || s.overlooks(start, lens.Eye)
	if !cull {
		v.sweep(s.World.Root)
		v.listSurfaces(func(SurfaceID, *Surface, *window) bool { return true })
		return
	}
	v.sides = lens.Frustum()
	v.frustum = &v.sides
	if v.Outside || v.nearPlaneCuts(lens) {
		v.sweep(s.World.Root)
		v.listSurfaces(func(id SurfaceID, _ *Surface, _ *window) bool { return v.inRange(id) })
		return
	}
	first := lens.window()
	v.walkFrom(start, &first)
}

// Outside reports whether an eye is in no span, or high above a sky ceiling. It then sees a cutaway.
func (s *State) Outside(eye Vec3) bool {
	span := s.airAt(eye)
	return span == None || s.overlooks(span, eye)
}

func (s *State) overlooks(id SpanID, at Vec3) bool {
	floor, ceiling := s.SpanHeights(id, at.XY())
	return at.H >= ceiling && at.H > floor+overlook
}

// nearPlaneCuts reports whether a surface is so near that the picture may show what is behind it.
func (v *Sight) nearPlaneCuts(lens *Lens) bool {
	reach := Near*lens.Half.At(1).Len() + v.eye.slack
	_, cuts := v.state.nearest(&v.outliner, lens.Eye, reach, func(f *Surface) bool { return f.Kind.Opaque() })
	return cuts
}

// Shine finds what a light with shadows reaches from its seat: the same walk as an eye's, all
// round and as far as its radius.
func (v *Sight) Shine(s *State, at Vec3, seat SpanID, radius float64) {
	v.reset(s, at, 0, radius)
	v.walkFrom(seat, &everywhere)
}

// Bounds returns a box around the listed spans.
func (v *Sight) Bounds() Box {
	box := emptyBox
	for _, id := range v.Spans {
		box.grow(&v.state.World.spanBounds[id])
	}
	return box
}

// Flood finds what a light without shadows reaches from its seat: all behind every open
// opening that its sphere touches.
func (v *Sight) Flood(s *State, at Vec3, seat SpanID, radius float64) {
	v.reset(s, at, 0, radius)
	v.flood(seat, func(way way) bool { return s.admits(way, at, radius) })
	v.listSurfaces(func(id SurfaceID, _ *Surface, _ *window) bool { return v.inRange(id) })
}

// Candidates returns, in ascending order, every span that a light can reach with the movers
// anywhere.
func (v *Sight) Candidates(s *State, l *Light) []SpanID {
	w, radius := s.World, l.Radius+4*seatGap
	v.reset(s, l.At, 0, radius)
	var seats []SpanID
	gap := 4 * seatGap
	w.cellsNear(w.Root, l.At, &gap, func(c CellID) {
		for id := range w.spansAbout(c, heights.Around(l.At.H, gap)) {
			if w.spanBounds[id].Within(l.At, gap) {
				seats = append(seats, id)
			}
		}
	})
	for _, seat := range seats {
		v.flood(seat, func(way way) bool {
			from, to := w.Ends(way.edge)
			box := w.wayBounds(way)
			return touches(l.At, radius, from, to, box.Min.H, box.Max.H)
		})
	}
	return slices.Sorted(slices.Values(v.Spans))
}

func (v *Sight) flood(from SpanID, admits func(way) bool) {
	next := len(v.Spans)
	if !v.Sees(from) {
		v.spans[from].stamp, v.Spans = v.stamp, append(v.Spans, from)
	}
	for ; next < len(v.Spans); next++ {
		for way := range v.state.World.waysAbout(v.Spans[next], v.reach()) {
			if !v.Sees(way.to) && admits(way) {
				v.spans[way.to].stamp, v.Spans = v.stamp, append(v.Spans, way.to)
			}
		}
	}
}

// Sees reports whether a span is among Spans.
func (v *Sight) Sees(id SpanID) bool { return v.spans[id].stamp == v.stamp }

// Wedge returns the compass directions between which a listed span is seen, counter-clockwise from
// right to left. It returns false where that is the whole compass, or where the walk was not used.
func (v *Sight) Wedge(id SpanID) (right, left Vec2, ok bool) {
	w := &v.spans[id].window
	return w.right, w.left, v.opened > 0 && !w.round
}

// Touches reports whether the bounds of a sphere reach into a span that Look has listed.
func (v *Sight) Touches(centre Vec3, radius float64) bool {
	return v.touches(v.state.World.Root, centre, radius)
}

func (v *Sight) touches(c Child, centre Vec3, radius float64) bool {
	w := v.state.World
	if !v.marked(c) {
		return false
	}
	if c >= 0 {
		near, far, distance := w.Nodes[c].split(centre.XY())
		return v.touches(near, centre, radius) || distance < radius && v.touches(far, centre, radius)
	}
	for id := range w.spansAbout(c.Cell(), heights.Around(centre.H, radius)) {
		if v.Sees(id) && w.spanBounds[id].Within(centre, radius) {
			return true
		}
	}
	return false
}

// Movers appends the movers whose moving could change what Shine or Flood has found.
func (v *Sight) Movers(out []MoverID) []MoverID {
	w := v.state.World
	for _, span := range v.Spans {
		for _, m := range w.spanMovers.of(span) {
			if !slices.Contains(out, m) && w.moverBounds[m].Within(v.eye.at, v.radius) {
				out = append(out, m)
			}
		}
	}
	return out
}

// listSurfaces fills Surfaces with those of the listed spans that pass a test.
func (v *Sight) listSurfaces(keep func(SurfaceID, *Surface, *window) bool) {
	w := v.state.World
	for _, span := range v.Spans {
		for id := range w.surfacesAbout(span, v.reach()) {
			if f := &w.Surfaces[id]; (!v.Outside || f.Material != Sky) && keep(id, f, &v.spans[span].window) {
				v.Surfaces = append(v.Surfaces, id)
			}
		}
	}
}

// inRange reports whether a surface faces the eye, and is in the frustum or the light's radius.
func (v *Sight) inRange(id SurfaceID) bool {
	box := &v.state.World.surfaceBounds[id]
	if v.frustum == nil {
		return box.Within(v.eye.at, v.radius) && v.state.Facing(id, v.eye.at) > 0
	}
	if !v.frustum.meets(box) {
		return false
	}
	// A surface seen edge-on from just behind may still get a sliver of the screen.
	facing := v.state.Facing(id, v.eye.at)
	return facing > 0 || -facing < v.eye.slack+v.eye.blur*(box.Min.Sub(v.eye.at).Len()+box.Max.Sub(box.Min).Len())
}
