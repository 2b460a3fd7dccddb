package world

import "math"

// A Vec2 is a point or direction on the plan.
type Vec2 struct{ X, Y float64 }

// VecOf returns the vector that files and scripts write as a pair.
func VecOf(pair [2]float64) Vec2 { return Vec2{pair[0], pair[1]} }

// Pair returns the vector as files and scripts write it.
func (a Vec2) Pair() [2]float64 { return [2]float64{a.X, a.Y} }

// Add returns a + b.
func (a Vec2) Add(b Vec2) Vec2 { return Vec2{a.X + b.X, a.Y + b.Y} }

// Sub returns a - b.
func (a Vec2) Sub(b Vec2) Vec2 { return Vec2{a.X - b.X, a.Y - b.Y} }

// Scale returns a times k.
func (a Vec2) Scale(k float64) Vec2 { return Vec2{a.X * k, a.Y * k} }

// Dot returns the scalar product.
func (a Vec2) Dot(b Vec2) float64 { return a.X*b.X + a.Y*b.Y }

// Cross is positive when b points to the left of a. The conversions forbid a fused
// multiply-add, under which a vector would not be parallel to itself.
func (a Vec2) Cross(b Vec2) float64 { return float64(a.X*b.Y) - float64(a.Y*b.X) }

// Left returns a turned a quarter counter-clockwise.
func (a Vec2) Left() Vec2 { return Vec2{-a.Y, a.X} }

// Len returns the length.
func (a Vec2) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Lerp returns the point at fraction t of the way to b.
func (a Vec2) Lerp(b Vec2, t float64) Vec2 { return a.Add(b.Sub(a).Scale(t)) }

// At lifts the point to a height.
func (a Vec2) At(h float64) Vec3 { return Vec3{a.X, a.Y, h} }

// NearestOn returns the point of the segment from p to q that is nearest to a.
func (a Vec2) NearestOn(p, q Vec2) Vec2 {
	d := q.Sub(p)
	along, length := a.Sub(p).Dot(d), d.Dot(d)
	switch {
	case along <= 0:
		return p
	case along >= length:
		return q
	}
	return p.Add(d.Scale(along / length))
}

// A Vec3 is a point or direction in the world.
type Vec3 struct {
	X float64 `json:"x" is:"required,min=-1e9,max=1e9"`
	Y float64 `json:"y" is:"required,min=-1e9,max=1e9"`
	H float64 `json:"h" is:"required,min=-1e9,max=1e9"`
}

// XY drops the height.
func (a Vec3) XY() Vec2 { return Vec2{a.X, a.Y} }

// Add returns a + b.
func (a Vec3) Add(b Vec3) Vec3 { return Vec3{a.X + b.X, a.Y + b.Y, a.H + b.H} }

// Sub returns a - b.
func (a Vec3) Sub(b Vec3) Vec3 { return Vec3{a.X - b.X, a.Y - b.Y, a.H - b.H} }

// Scale returns a times k.
func (a Vec3) Scale(k float64) Vec3 { return Vec3{a.X * k, a.Y * k, a.H * k} }

// Dot returns the scalar product.
func (a Vec3) Dot(b Vec3) float64 { return a.X*b.X + a.Y*b.Y + a.H*b.H }

// Cross returns the vector product.
func (a Vec3) Cross(b Vec3) Vec3 {
	return Vec3{a.Y*b.H - a.H*b.Y, a.H*b.X - a.X*b.H, a.X*b.Y - a.Y*b.X}
}

// Len returns the length.
func (a Vec3) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Unit returns a scaled to length 1.
func (a Vec3) Unit() Vec3 { return a.Scale(1 / a.Len()) }

// Lerp returns the point at fraction t of the way to b.
func (a Vec3) Lerp(b Vec3, t float64) Vec3 { return a.Add(b.Sub(a).Scale(t)) }

// A Line divides the plan. Normal has length 1 and points to the front.
type Line struct {
	Normal Vec2
	Offset float64
}

// Side returns how far p lies in front of the line.
func (l Line) Side(p Vec2) float64 { return l.Normal.Dot(p) - l.Offset }

// A Box is an axis-aligned bound, both ends included.
type Box struct{ Min, Max Vec3 }

var emptyBox = Box{Vec3{inf, inf, inf}, Vec3{-inf, -inf, -inf}}

var inf = math.Inf(1)

func (b Box) union(o Box) Box {
	b.grow(&o)
	return b
}

func (b Box) intersection(o Box) (Box, bool) {
	b.Min = Vec3{greater(b.Min.X, o.Min.X), greater(b.Min.Y, o.Min.Y), greater(b.Min.H, o.Min.H)}
	b.Max = Vec3{lesser(b.Max.X, o.Max.X), lesser(b.Max.Y, o.Max.Y), lesser(b.Max.H, o.Max.H)}
	return b, b.Min.X <= b.Max.X && b.Min.Y <= b.Max.Y && b.Min.H <= b.Max.H
}

func (b *Box) grow(o *Box) {
	b.Min = Vec3{lesser(b.Min.X, o.Min.X), lesser(b.Min.Y, o.Min.Y), lesser(b.Min.H, o.Min.H)}
	b.Max = Vec3{greater(b.Max.X, o.Max.X), greater(b.Max.Y, o.Max.Y), greater(b.Max.H, o.Max.H)}
}

// lesser and greater are min and max for the walk. Those take several times as long, to honour NaN and -0.
func lesser(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

func greater(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}

// Farthest returns the corner that lies farthest in a direction.
func (b *Box) Farthest(d Vec3) Vec3 {
	corner := b.Min
	if d.X > 0 {
		corner.X = b.Max.X
	}
	if d.Y > 0 {
		corner.Y = b.Max.Y
	}
	if d.H > 0 {
		corner.H = b.Max.H
	}
	return corner
}

// Within reports whether some point of the box is nearer than radius to p.
func (b *Box) Within(p Vec3, radius float64) bool {
	d := Vec3{outside(p.X, b.Min.X, b.Max.X), outside(p.Y, b.Min.Y, b.Max.Y), outside(p.H, b.Min.H, b.Max.H)}
	return d.Dot(d) < radius*radius
}

func outside(x, lo, hi float64) float64 {
	switch {
	case x < lo:
		return lo - x
	case x > hi:
		return x - hi
	}
	return 0
}

// A Range is the half-open interval of ids First <= id < End.
type Range[ID ~int32] struct{ First, End ID }

// Clip appends to out the part of a convex ring where the linear function keep is not
// negative. Points within tolerance of its zero are kept as they are, and make no new ones.
func Clip(out, ring []Vec3, tolerance float64, keep func(Vec3) float64) []Vec3 {
	if len(ring) == 0 {
		return out
	}
	p := ring[len(ring)-1]
	kp := keep(p)
	for _, q := range ring {
		kq := keep(q)
		// Always from the kept end, so that rings that share an edge cut it at the same point.
		if kp > tolerance && kq < -tolerance {
			out = append(out, p.Lerp(q, kp/(kp-kq)))
		} else if kq > tolerance && kp < -tolerance {
			out = append(out, q.Lerp(p, kq/(kq-kp)))
		}
		if kq >= -tolerance {
			out = append(out, q)
		}
		p, kp = q, kq
	}
	return out
}

// Tidy drops the rounding of a plane's equation, so that a floor at 0.3 does not read 0.30000000000000004.
func Tidy(x float64) float64 { return math.Round(x*1e10)/1e10 + 0 } // adding 0 turns -0 into 0
