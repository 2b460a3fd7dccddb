// Package vec turns the world's values into the float32 vectors that shaders read.
package vec

import "re2dlab/world"

// A Vec2 is GLSL's vec2.
type Vec2 = [2]float32

// A Vec4 is GLSL's vec4.
type Vec4 = [4]float32

// Point returns a point with a fourth value.
func Point(p world.Vec3, w float64) Vec4 {
	return Vec4{float32(p.X), float32(p.Y), float32(p.H), float32(w)}
}

// Split returns a point with a fourth value, and what rounding it to float32 has dropped.
func Split(p world.Vec3, w float64) (near, rest Vec4) {
	near = Point(p, w)
	return near, Point(p.Sub(Widen(near)), 0)
}

// Widen returns the first three values as a point.
func Widen(v Vec4) world.Vec3 {
	return world.Vec3{X: float64(v[0]), Y: float64(v[1]), H: float64(v[2])}
}

// Linear returns a colour in linear light times a strength, with a fourth value.
func Linear(c world.Color, strength, w float64) Vec4 {
	l, k := c.Linear(), float32(strength)
	return Vec4{l[0] * k, l[1] * k, l[2] * k, float32(w)}
}

// Encoded returns a colour as it is written, in sRGB, premultiplied by an opacity.
func Encoded(c world.Color, opacity float64) Vec4 {
	k := float32(opacity) / 255
	return Vec4{float32(c.R) * k, float32(c.G) * k, float32(c.B) * k, float32(opacity)}
}

// Pack returns a colour and an opacity as unpackUnorm4x8 reads them.
func Pack(c world.Color, opacity float64) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(opacity*255+0.5)<<24
}

// Bool returns 1 for true and 0 for false.
func Bool(on bool) int32 {
	if on {
		return 1
	}
	return 0
}
