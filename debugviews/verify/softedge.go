package verify

import (
	"math"
	"slices"
	"sync"

	"re2dlab/world"
)

// outlines keeps the rings of surfaces for all goroutines.
type outlines struct {
	state *world.State
	rings sync.Map // by surface
}

func newOutlines(s *world.State) *outlines { return &outlines{state: s} }

func (o *outlines) of(id world.SurfaceID, outliner *world.Outliner) [][]world.Vec3 {
	if rings, ok := o.rings.Load(id); ok {
		return rings.([][]world.Vec3)
	}
	var rings [][]world.Vec3
	for _, ring := range outliner.Outline(o.state, id) {
		rings = append(rings, slices.Clone(ring))
	}
	o.rings.Store(id, rings)
	return rings
}

const (
	// cornerReach is how many widths a soft edge may reach past a corner, where two of them meet.
	cornerReach = 1.7
	// edgeRounding is what the renderer's tolerance and float32 add to a shadow, in metres and for each
	// metre from the eye.
	edgeRounding      = 1e-4
	edgeRoundingShare = 2e-6
)

// A lightRay is the line from a pixel's point to a lamp, with the gap by which an edge may miss it and still dim it.
type lightRay struct {
	from, toward, side, up world.Vec3
	length                 float64
	softness, slack        float64
}

// nearEdge reports whether the line to the nth lamp passes the edge of a caster within that edge's width.
// The width grows by softness for each metre from the caster, and so is nothing at the caster itself.
func (p *pixel) nearEdge(drawn *drawnLight, n int, softness float64) bool {
	l, at := &drawn.lamps[n], p.shown.at
	if !l.shadowed {
		return false
	}
	ray := lightRay{from: at, softness: softness * cornerReach}
	ray.toward, ray.length = l.toward(at)
	ray.side = ray.toward.Cross(world.Vec3{X: 0.36, Y: 0.48, H: 0.8}).Unit()
	ray.up = ray.toward.Cross(ray.side)
	blur := max(p.pointBeside(shadowExcuse, 0).Sub(at).Len(), p.pointBeside(0, shadowExcuse).Sub(at).Len())
	ray.slack = blur + edgeRounding + edgeRoundingShare*at.Sub(p.lens.Eye).Len()

	dims := func(id world.SurfaceID) bool { return p.dims(drawn, l, id, &ray) }
	if last, ok := p.lastCasters[n]; ok && dims(last) {
		return true
	}
	box := p.state.World.Bounds()
	end := min(ray.length, box.Max.Sub(box.Min).Len())
	for start, stride := 0.0, 1.0; start < end; start, stride = start+stride, stride*1.25 {
		reach := stride/2 + ray.slack + ray.softness*(start+stride)
		p.near = p.state.World.SurfacesNear(p.near[:0], at.Add(ray.toward.Scale(start+stride/2)), reach)
		if i := slices.IndexFunc(p.near, dims); i >= 0 {
			p.lastCasters[n] = p.near[i]
			return true
		}
	}
	return false
}

// dims reports whether a surface's plane lies between a ray's point and the lamp, and one of its edges near the ray.
func (p *pixel) dims(drawn *drawnLight, l *lamp, id world.SurfaceID, ray *lightRay) bool {
	s := p.state
	f := &s.World.Surfaces[id]
	if !f.Kind.Opaque() || id == p.shown.owner.Surface {
		return false
	}
	before, ahead := s.Facing(id, ray.from), f.Normal.Dot(ray.toward)
	between := before < ray.slack && s.Facing(id, l.from) > 0
	if l.Sun {
		between = before > -ray.slack && ahead < 0
	}
	if !between {
		return false
	}
	// Sky casts no shadow from a sun, but ends that of whatever it hides.
	farther := 0.0
	if l.Sun && f.Material == world.Sky {
		start, end := ray.from.Add(ray.toward.Scale(world.HeightTolerance)), ray.from.Add(ray.toward.Scale(p.reach))
		hidden, ok := s.Trace(start, end, false)
		if !ok {
			return false
		}
		farther = hidden.Distance
	}
	for _, ring := range drawn.outlines.of(id, &p.outliner) {
		for i, corner := range ring {
			if ray.passes(corner, ring[(i+1)%len(ring)], farther) {
				return true
			}
		}
	}
	return false
}

// passes reports whether the shadow of a segment falls within its width of the ray's point. That width
// is at least what it would be at some distance.
func (r *lightRay) passes(a, b world.Vec3, distance float64) bool {
	local := func(p world.Vec3) world.Vec3 {
		p = p.Sub(r.from)
		return world.Vec3{X: p.Dot(r.side), Y: p.Dot(r.up), H: p.Dot(r.toward)}
	}
	a, b = local(a), local(b)
	if a.H > b.H {
		a, b = b, a
	}
	low, high := -r.slack, r.length*(1-1e-9)
	if b.H < low || a.H > high {
		return false
	}
	if a.H < low {
		a = a.Lerp(b, (low-a.H)/(b.H-a.H))
	}
	if b.H > high {
		b = a.Lerp(b, (high-a.H)/(b.H-a.H))
	}
	// The light throws each end onto the plane through the point, enlarged.
	shrinkA, shrinkB := 1-a.H/r.length, 1-b.H/r.length
	thrownA, thrownB := a.XY().Scale(1/shrinkA), b.XY().Scale(1/shrinkB)
	nearest := world.Vec2{}.NearestOn(thrownA, thrownB)
	share := nearest.Sub(thrownA).Len() / math.Max(thrownB.Sub(thrownA).Len(), math.SmallestNonzeroFloat64)
	caster := a.Lerp(b, share/shrinkB/(share/shrinkB+(1-share)/shrinkA))
	return nearest.Len() <= r.slack+r.softness*max(caster.Len(), distance)
}
