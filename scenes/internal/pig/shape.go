package pig

import (
	"math"

	"re2dlab/scenes/internal/paint"
)

// A shape is a signed distance, negative inside, with a sphere that bounds it.
type shape struct {
	distance func(vec) float64
	centre   vec
	radius   float64
}

func ellipsoid(centre, radii vec) shape {
	inverse := v(1/radii.x, 1/radii.y, 1/radii.z)
	return shape{func(p vec) float64 {
		// The implicit function over its gradient: exact on the surface and close near it.
		q := v((p.x-centre.x)*inverse.x, (p.y-centre.y)*inverse.y, (p.z-centre.z)*inverse.z)
		k := q.length()
		return k * (k - 1) / (v(q.x*inverse.x, q.y*inverse.y, q.z*inverse.z).length() + 1e-12)
	}, centre, max(radii.x, radii.y, radii.z)}
}

func ball(centre vec, r float64) shape {
	return shape{func(p vec) float64 { return p.sub(centre).length() - r }, centre, r}
}

// limb tapers from radius ra at a to rb at b.
func limb(a, b vec, ra, rb float64) shape {
	axis := b.sub(a)
	onto := axis.scale(1 / axis.dot(axis))
	return shape{func(p vec) float64 {
		p = p.sub(a)
		k := paint.Clamp(p.dot(onto))
		return p.sub(axis.scale(k)).length() - ra - (rb-ra)*k
	}, a.add(axis.scale(0.5)), axis.length()/2 + max(ra, rb)}
}

// block is a box with the given half sizes whose edges are rounded by r.
func block(centre, half vec, r float64) shape {
	return shape{func(p vec) float64 {
		x, y, z := math.Abs(p.x-centre.x)-half.x+r, math.Abs(p.y-centre.y)-half.y+r, math.Abs(p.z-centre.z)-half.z+r
		return v(max(x, 0), max(y, 0), max(z, 0)).length() + min(max(x, y, z), 0) - r
	}, centre, half.length()}
}

// hoop is a level band around an ellipse with half axes rx and ry.
func hoop(centre vec, rx, ry, halfWidth, halfHeight float64) shape {
	return shape{func(p vec) float64 {
		p = p.sub(centre)
		out := (v(p.x/rx, p.y/ry, 0).length() - 1) * min(rx, ry)
		return -paint.Box(out, p.z, halfWidth, halfHeight, min(halfWidth, halfHeight))
	}, centre, max(rx, ry) + 1.3*halfWidth + halfHeight}
}

// without cuts away where hole is negative, rounding the cut over the given width.
func (s shape) without(width float64, hole func(vec) float64) shape {
	whole := s.distance
	s.distance = func(p vec) float64 { return -blend(-whole(p), hole(p), width) }
	return s
}

// blend is a minimum that rounds the crease where a and b are within width of each other.
func blend(a, b, width float64) float64 {
	if a > b {
		a, b = b, a
	}
	if overlap := width - (b - a); overlap > 0 {
		return a - overlap*overlap/(4*width)
	}
	return a
}

// fillet is the width over which parts of flesh melt into each other.
const fillet = 0.04

// A coat colours a part by position in the part's joint.
type coat func(vec) paint.RGB

func plain(c paint.RGB) coat { return func(vec) paint.RGB { return c } }

type part struct {
	shape // its centre is in model space, its distance in the joint's
	joint joint
	coat  coat
	soft  bool
}

// A figure is the pig in one pose.
type figure []*part

func (f *figure) flesh(j joint, s shape, c coat) {
	s.centre, s.radius = j.model(s.centre), s.radius+fillet
	*f = append(*f, &part{s, j, c, true})
}

func (f *figure) solid(j joint, s shape, c coat) {
	s.centre = j.model(s.centre)
	*f = append(*f, &part{s, j, c, false})
}

// distance returns the signed distance to the figure and the part that shows there.
func (f figure) distance(p vec) (float64, *part) {
	const far = 9.0
	flesh, nearest, solid := far, far, far
	var fleshPart, solidPart *part
	for _, part := range f {
		d := part.distance(part.joint.local(p))
		if part.soft {
			flesh = blend(flesh, d, fillet)
			if d < nearest {
				nearest, fleshPart = d, part
			}
		} else if d < solid {
			solid, solidPart = d, part
		}
	}
	if flesh < solid {
		return flesh, fleshPart
	}
	return solid, solidPart
}

// near appends to into the parts that come within reach of p.
func (f figure) near(into figure, p vec, reach float64) figure {
	for _, part := range f {
		if d, r := p.sub(part.centre), part.radius+reach; d.dot(d) < r*r {
			into = append(into, part)
		}
	}
	return into
}
