package world

import "math"

// A window is a set of directions from an eye: a wedge of the compass, and a range of slopes
// (rise over distance on the plan). The wedge is kept as two vectors rather than two angles,
// so it has no seam and needs no trigonometry.
type window struct {
	right, left Vec2 // counter-clockwise, less than half a turn apart
	round       bool // the whole compass
	lo, hi      float64
}

var everywhere = window{round: true, lo: -inf, hi: inf}

func (w *window) holds(d Vec2) bool { return w.right.Cross(d) >= 0 && d.Cross(w.left) >= 0 }

// clipWedge narrows w to the directions that by has too, and reports whether there are any.
// w lies inside by, outside it, across one of its edges, or across both.
func (w *window) clipWedge(by *window) bool {
	switch {
	case by.round:
		return true
	case w.round:
		w.right, w.left, w.round = by.right, by.left, false
		return true
	}
	right, left := by.holds(w.right), by.holds(w.left)
	if !right && !w.holds(by.right) {
		return false
	}
	if !right {
		w.right = by.right
	}
	if !left {
		w.left = by.left
	}
	// A wedge without width would hold its opposite direction too.
	return w.right.Cross(w.left) > 0
}

// widen makes w hold other as well, and reports whether it had to grow.
func (w *window) widen(other *window) bool {
	old := *w
	w.lo, w.hi = lesser(w.lo, other.lo), greater(w.hi, other.hi)
	if !w.round && !other.round {
		if !old.holds(other.right) && old.right.Cross(other.right) < 0 {
			w.right = other.right
		}
		if !old.holds(other.left) && old.left.Cross(other.left) > 0 {
			w.left = other.left
		}
		w.round = w.right.Cross(w.left) <= 0 ||
			!w.holds(old.right) || !w.holds(old.left) || !w.holds(other.right) || !w.holds(other.left)
	}
	w.round = w.round || other.round
	return *w != old
}

// window returns the smallest window that holds the lens's frustum.
func (l *Lens) window() window {
	w := everywhere
	level := l.Right.XY().Left()
	sin, cos := l.Forward.H, l.Up.H
	// The slope along the top edge of the picture is greatest in its middle or at its corners.
	steepest := func(sin float64) float64 {
		rise, run := sin+l.Half.Y*cos, cos-l.Half.Y*sin
		switch {
		case run <= onLine:
			return inf
		case rise > 0:
			return rise / run
		}
		return rise / math.Hypot(run, l.Half.X)
	}
	w.lo, w.hi = -steepest(-sin), steepest(sin)
	// The compass is widest on the edge that is nearer to straight up or down.
	if run := cos - l.Half.Y*math.Abs(sin); run > 1e-6 {
		ahead, aside := level.Scale(run), l.Right.XY().Scale(l.Half.X)
		w.right, w.left, w.round = ahead.Add(aside), ahead.Sub(aside), false
	}
	return w
}

// An eye looks through windows at upright rectangles.
type eye struct {
	at Vec3
	// blur is the angle, in radians, by which a rasteriser may move an edge. Rectangles are
	// taken to be that much larger, so that what it can show is never culled.
	blur  float64
	slack float64 // the same in metres, for rounding to float32
	rise  float64 // the most that anything is above or below it
}

// misses is a quick test that spares most calls of through: it reports whether a segment is seen
// from behind or lies beside the window, by more than any padding.
func (e *eye) misses(in *window, from, to, normal Vec2) bool {
	a, b := from.Sub(e.at.XY()), to.Sub(e.at.XY())
	pad := 2 * (e.blur*(blocks(a)+blocks(b)+e.rise) + e.slack)
	if normal.Dot(a) > pad {
		return true
	}
	if in.round {
		return false
	}
	right, left := -pad*blocks(in.right), -pad*blocks(in.left)
	return in.right.Cross(a) < right && in.right.Cross(b) < right || a.Cross(in.left) < left && b.Cross(in.left) < left
}

// blocks is at least a vector's length.
func blocks(v Vec2) float64 { return math.Abs(v.X) + math.Abs(v.Y) }

// surelySees is the other quick test: it reports whether the upright line from lo to hi over a point is in the window.
func (e *eye) surelySees(in *window, at Vec2, lo, hi float64) bool {
	a := at.Sub(e.at.XY())
	distance := a.Len()
	return (in.round || in.holds(a)) && hi-e.at.H >= in.lo*distance && lo-e.at.H <= in.hi*distance
}

// through returns the part of a window that meets the rectangle from lo to hi over a segment.
// The eye must be on the side that normal points to, where from is the right end.
func (e *eye) through(in *window, from, to, normal Vec2, lo, hi float64) (out window, ok bool) {
	a, b := from.Sub(e.at.XY()), to.Sub(e.at.XY())
	lo, hi = lo-e.at.H, hi-e.at.H
	ra, rb, rise := a.Len(), b.Len(), greater(-lo, hi)
	padA, padB := e.blur*(ra+rise)+e.slack, e.blur*(rb+rise)+e.slack
	pad, side := greater(padA, padB), -normal.Dot(a)
	if side < -pad {
		return out, false
	}
	near, far := Vec2{}.NearestOn(a, b).Len(), greater(ra, rb)
	out = everywhere
	if near > 4*pad {
		if a.Cross(b) < 0 { // seen edge-on, within the padding
			a, b, padA, padB, ra, rb = b, a, padB, padA, rb, ra
		}
		out.right, out.left = a.Sub(a.Left().Scale(padA/ra)), b.Add(b.Left().Scale(padB/rb))
		out.round = out.right.Cross(out.left) <= 0
	}
	if !out.clipWedge(in) {
		return out, false
	}
	if side > 4*pad && !out.round {
		// Only the stretch of the segment inside the wedge counts.
		right, left := -normal.Dot(out.right), -normal.Dot(out.left)
		if right > 0 && left > 0 {
			p, q := out.right.Scale(side/right), out.left.Scale(side/left)
			stretch := (side - pad) / side
			near = greater(near, Vec2{}.NearestOn(p, q).Len()*stretch)
			far = lesser(far, greater(p.Len(), q.Len())/stretch)
		}
	}
	near, far = greater(near-pad, 0), far+pad
	out.lo, out.hi = greater(in.lo, -steepestOver(pad-lo, near, far)), lesser(in.hi, steepestOver(hi+pad, near, far))
	return out, out.lo <= out.hi
}

// steepestOver returns the greatest slope to a point that is rise above the eye and between
// near and far away.
func steepestOver(rise, near, far float64) float64 {
	if rise > 0 {
		return rise / near
	}
	return rise / far
}
