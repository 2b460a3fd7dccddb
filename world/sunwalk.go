package world

import (
	"math"
	"slices"
)

// A SunWalk finds what lies between a few points and a sun, by going from span to span toward it.
// Each call replaces the lists, reusing them. The zero value is ready.
type SunWalk struct {
	Spans []SpanID
	// Surfaces are those at which a line toward the sun may leave the air, sky among them, and the
	// panes on the way that face the sun. They are roughly nearest first.
	Surfaces []SurfaceID

	state  *State
	view   SunView
	marks  []sunMark // by span
	stamp  uint32
	queued []SpanID
}

// A sunMark is the part of a span, as the sun sees it, that lines from the points pass.
type sunMark struct {
	stamp  uint32
	window Box
}

// A SunView is the axes of what a sun sees: X to the side, Y up its picture, and H toward the sun.
type SunView struct{ Side, Up, Toward Vec3 }

// View returns the axes of what a sun sees.
func (l *Light) View() SunView {
	toward := l.Aim().Scale(-1)
	side := heading(toward).Left().At(0)
	return SunView{Side: side, Up: toward.Cross(side), Toward: toward}
}

// Of returns a point in those axes.
func (v *SunView) Of(p Vec3) Vec3 { return Vec3{v.Side.Dot(p), v.Up.Dot(p), v.Toward.Dot(p)} }

// Around returns the box, in those axes, that holds some points.
func (v *SunView) Around(points []Vec3) Box {
	box := emptyBox
	for _, p := range points {
		at := v.Of(p)
		box.grow(&Box{at, at})
	}
	return box
}

// aroundBox is Around for the corners of a box.
func (v *SunView) aroundBox(b *Box) Box {
	half := b.Max.Sub(b.Min).Scale(0.5)
	reach := func(d Vec3) float64 { return math.Abs(d.X)*half.X + math.Abs(d.Y)*half.Y + math.Abs(d.H)*half.H }
	middle, extent := v.Of(b.Min.Add(half)), Vec3{reach(v.Side), reach(v.Up), reach(v.Toward)}
	return Box{middle.Sub(extent), middle.Add(extent)}
}

// aroundUpright is Around for the rectangle between two heights over a segment.
func (v *SunView) aroundUpright(from, to Vec2, low, high float64) Box {
	return v.Around([]Vec3{from.At(low), to.At(low), from.At(high), to.At(high)})
}

// From walks from the convex hull of some points, which lies in some spans. It takes in what passes
// within a margin, in metres, of the lines from there.
func (k *SunWalk) From(s *State, sun *Light, spans []SpanID, points []Vec3, margin float64) {
	if k.state == nil || k.state.World != s.World || k.stamp == math.MaxUint32 {
		k.marks = make([]sunMark, len(s.World.Spans))
		k.stamp = 0
	}
	k.state = s
	k.view = sun.View()
	k.stamp++
	k.Spans = k.Spans[:0]
	k.Surfaces = k.Surfaces[:0]
	k.queued = k.queued[:0]

	first := k.view.Around(points)
	first.Min = first.Min.Sub(Vec3{margin, margin, margin})
	first.Max = Vec3{first.Max.X + margin, first.Max.Y + margin, inf}
	for _, id := range spans {
		k.open(id, first)
	}
	for next := 0; next < len(k.queued); next++ {
		k.lookOn(k.queued[next])
	}
	for _, id := range k.Spans {
		k.listSurfaces(id)
	}
}

func (k *SunWalk) open(id SpanID, window Box) {
	mark := &k.marks[id]
	if mark.stamp != k.stamp {
		*mark = sunMark{k.stamp, emptyBox}
		k.Spans = append(k.Spans, id)
	}
	grown := mark.window.union(window)
	if grown != mark.window {
		mark.window = grown
		k.queued = append(k.queued, id)
	}
}

// lookOn hands a span's window on through the openings that lead toward the sun.
func (k *SunWalk) lookOn(id SpanID) {
	s, w := k.state, k.state.World
	for _, way := range w.ways.of(id) {
		if w.Edges[way.edge].Line.Normal.Dot(k.view.Toward.XY()) > onLine {
			continue
		}
		from, to := w.Ends(way.edge)
		low, high, open := s.Extent(&w.Openings[way.opening].Band, from, to)
		if k.view.Toward.H >= 0 {
			high = min(high, w.highestSolid) // a line that has risen above that meets only sky
		}
		if !open || low > high {
			continue
		}
		through, meets := k.marks[id].window.intersection(k.view.aroundUpright(from, to, low, high))
		if meets {
			through.Max.H = inf
			k.open(way.to, through)
		}
	}
}

func (k *SunWalk) listSurfaces(span SpanID) {
	w := k.state.World
	for id := w.Spans[span].Surfaces.First; id < w.Spans[span].Surfaces.End; id++ {
		f, bounds := &w.Surfaces[id], &w.surfaceBounds[id]
		facing := f.Normal.Dot(k.view.Toward)
		wanted := f.Kind.Opaque() && facing < 0 || f.Kind == Pane && facing > 0
		if !wanted {
			continue
		}
		seen := k.view.aroundBox(bounds)
		if f.Kind.Upright() {
			seen = k.view.aroundUpright(f.From, f.To, bounds.Min.H, bounds.Max.H)
		}
		if _, meets := k.marks[span].window.intersection(seen); meets {
			k.Surfaces = append(k.Surfaces, id)
		}
	}
}

// Movers appends the movers whose moving could change what has been found.
func (k *SunWalk) Movers(out []MoverID) []MoverID {
	for _, span := range k.Spans {
		for _, m := range k.state.World.spanMovers.of(span) {
			if !slices.Contains(out, m) {
				out = append(out, m)
			}
		}
	}
	return out
}
