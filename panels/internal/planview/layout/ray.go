package layout

import (
	"cmp"

	"re2dlab/debugviews/explain"
	"re2dlab/world"
)

// A Ray is a line of sight or of light.
type Ray struct {
	From, To world.Vec3
	Stop     *world.Vec3 // where something is in its way
}

// pastBlocker is how many metres the ray to a sun goes on beyond what stops it.
const pastBlocker = 4

// LightRay returns the ray from a light to a point, or from the point toward a sun.
// why says why the light gives that point nothing, and is nil if it is lit.
func LightRay(s *world.State, l *world.Light, p world.Vec3, why *explain.Answer) Ray {
	if l.Sun {
		return sunRay(s, l, p, why)
	}
	r := Ray{From: l.At, To: p}
	switch {
	case why == nil:
	case why.Reason == explain.OutOfRadius:
		r.Stop = new(l.At.Lerp(p, l.Radius/max(p.Sub(l.At).Len(), world.Near)))
	case why.Reason == explain.OutsideCone:
		r.Stop = new(l.At)
	default:
		r.Stop = cmp.Or(why.At, &p)
	}
	return r
}

func sunRay(s *world.State, sun *world.Light, p world.Vec3, why *explain.Answer) Ray {
	r := Ray{From: p}
	hit, met := s.TowardSun(sun, p)
	length := hit.Distance
	inSun := s.InSun(sun, p)
	if !inSun {
		length += pastBlocker
	}
	r.To = p.Sub(sun.Aim().Scale(length))
	switch {
	case why == nil:
	case why.At != nil:
		r.Stop = why.At
	case met && !inSun:
		r.Stop = &hit.Point
	default:
		r.Stop = &p
	}
	return r
}
