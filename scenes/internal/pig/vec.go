package pig

import "math"

// A vec is in metres: X right, Y the way the pig faces, Z up from its feet.
type vec struct{ x, y, z float64 }

func v(x, y, z float64) vec { return vec{x, y, z} }

func (a vec) add(b vec) vec       { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec       { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) scale(k float64) vec { return vec{a.x * k, a.y * k, a.z * k} }
func (a vec) dot(b vec) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) length() float64     { return math.Sqrt(a.dot(a)) }
func (a vec) unit() vec           { return a.scale(1 / a.length()) }
func (a vec) cross(b vec) vec {
	return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// A joint is a rigid frame: an origin and three unit axes, in model space.
type joint struct{ origin, x, y, z vec }

var root = joint{x: v(1, 0, 0), y: v(0, 1, 0), z: v(0, 0, 1)}

func (j *joint) local(p vec) vec {
	p = p.sub(j.origin)
	return vec{p.dot(j.x), p.dot(j.y), p.dot(j.z)}
}

func (j joint) model(p vec) vec {
	return j.origin.add(j.x.scale(p.x)).add(j.y.scale(p.y)).add(j.z.scale(p.z))
}

// at moves the origin to a point given in j's own axes.
func (j joint) at(x, y, z float64) joint {
	j.origin = j.model(v(x, y, z))
	return j
}

// pitch turns forward toward up.
func (j joint) pitch(degrees float64) joint {
	j.y, j.z = turn(j.y, j.z, degrees)
	return j
}

// roll turns up toward right.
func (j joint) roll(degrees float64) joint {
	j.z, j.x = turn(j.z, j.x, degrees)
	return j
}

// yaw turns forward toward right.
func (j joint) yaw(degrees float64) joint {
	j.y, j.x = turn(j.y, j.x, degrees)
	return j
}

func turn(a, b vec, degrees float64) (vec, vec) {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return a.scale(cos).add(b.scale(sin)), b.scale(cos).sub(a.scale(sin))
}
