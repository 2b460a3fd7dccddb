package maptest

import "math"

// Probes lie this far apart under a cylinder, which is also how much it may overlap unnoticed.
const probeGap = 0.02

// Blocked reports whether a standing cylinder leaves the air or crosses a wall. It is sure when
// one a little smaller and one a little larger give the same answer.
func (r *Reading) Blocked(centre Point, radius, bottom, top float64) (blocked, sure bool) {
	const slack = 2 * probeGap
	near := *r
	near.edges = nil
	for _, e := range r.edges {
		if e.distance(centre) < radius+2*slack {
			near.edges = append(near.edges, e)
		}
	}
	if near.collides(centre, radius-2*Weld, bottom+slack, top-slack, true) {
		return true, true
	}
	return false, !near.collides(centre, radius+slack, bottom-slack, top+slack, false)
}

// collides probes the rim, where planes come nearest, and both sides of each edge. A strict test
// heeds only probes that welding cannot change; the other also looks into the thinnest sliver.
func (r *Reading) collides(centre Point, radius, bottom, top float64, strict bool) bool {
	fails := func(p Point, anyway bool) bool {
		if p.sub(centre).length() > radius+1e-6 || !anyway && !r.Sure(p) {
			return false
		}
		a, open := r.AirAt(p, bottom, false)
		return !open || a.Ceiling < top
	}
	for angle := 0.0; angle < 2*math.Pi; angle += 0.1 {
		if sin, cos := math.Sincos(angle); fails(centre.plus(Point{cos, sin}, radius), false) {
			return true
		}
	}
	for _, e := range r.edges {
		along, length := e.to.sub(e.from).unit(), e.to.sub(e.from).length()
		middle := centre.sub(e.from).dot(along)
		for t := max(2*Weld, middle-radius); t < min(length-2*Weld, middle+radius); t += probeGap {
			p := e.from.plus(along, t)
			w := e.wall
			if w != nil && p.sub(centre).length() < radius && w.Bottom.at(p) < top && w.Top.at(p) > bottom {
				return true
			}
			for _, side := range [2]float64{-1, 1} {
				if !strict && !e.seam && fails(p.plus(along.left(), side*1e-6), true) {
					return true
				}
				if fails(p.plus(along.left(), side*Weld*1.1), false) {
					return true
				}
			}
		}
	}
	return false
}
