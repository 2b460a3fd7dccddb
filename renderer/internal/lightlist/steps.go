package lightlist

import (
	"math"

	"re2dlab/renderer/internal/lights"
	"re2dlab/renderer/internal/shadow"
	"re2dlab/renderer/internal/vec"
	"re2dlab/world"
)

// A step is one entry of a tile's list. The layouts match steps.glsl.
type step [stepTexels]vec.Vec4

// A cutoutEntry comes before each step of a list with cut-outs.
type cutoutEntry [cutoutTexels]vec.Vec4

const (
	stepTexels   = 2
	cutoutTexels = 6
)

// A step's kind is in the lowest bits of its last value. The others bear on the light that follows them.
const (
	kindLight uint32 = iota
	kindSide
	kindLastSide
	kindCone
	kindBits = 3
)

func withKind(value float64, kind uint32) float32 {
	const leastNormal = 1e-30 // a GPU may take less for zero, and lose the bits
	return math.Float32frombits(math.Float32bits(float32(value+leastNormal))&^kindBits | kind)
}

// What fills a list where there is nothing to do, and what puts all of a tile in shadow.
var (
	idleStep = step{{3: -1}, {3: withKind(0, kindSide)}}
	darkStep = step{{3: -1}, {3: withKind(0, kindLastSide)}}
)

// planeFrom returns an axis as a function of a vector from an origin.
func planeFrom(origin world.Vec3, axis *world.Axis) vec.Vec4 {
	return vec.Point(axis.Dir, axis.At(origin))
}

// sideStep moves the edge out by the tolerance, so that rounding lets no light between two volumes.
func sideStep(origin world.Vec3, e *shadow.Edge, last bool) step {
	kind := kindSide
	if last {
		kind = kindLastSide
	}
	s := step{vec.Point(e.Outside.Dir, e.Outside.At(origin)-shadow.Tolerance), vec.Point(e.Width.Dir, 0)}
	s[1][3] = withKind(e.Width.At(origin), kind)
	return s
}

// sunDistance, in metres, is so far that a sun's direction is the same all over a surface.
const sunDistance = 1e9

// A lightValues is what the steps of one light share.
type lightValues struct {
	beam  *lights.Beam
	color vec.Vec4 // its last value is the light's bit in a probe
	// The cone is full from a cosine of rim + 1/slope.
	rim, slope float64
}

func (v *lightValues) lightStep(origin world.Vec3) step {
	if v.beam.Sun {
		return step{vec.Point(v.beam.Aim.Scale(-sunDistance), 0), v.color}
	}
	return step{vec.Point(v.beam.Seat.Sub(origin), 1/(v.beam.Radius*v.beam.Radius)), v.color}
}

func (v *lightValues) coneStep(origin world.Vec3) step {
	s := step{vec.Point(v.beam.Seat.Sub(origin), v.rim), vec.Point(v.beam.Aim, 0)}
	s[1][3] = withKind(v.slope, kindCone)
	return s
}

// The flags of a cut-out, above its last mip level.
const (
	flagNearest = 16 << iota
	flagRepeats
	flagGradual
)

// newCutoutEntry takes flags that hold for the receiver or the frame.
func newCutoutEntry(origin world.Vec3, c *shadow.Cutout, flags int) cutoutEntry {
	flags |= c.Mask.LastLevel
	if c.Mask.Nearest {
		flags |= flagNearest
	}
	if c.Repeats {
		flags |= flagRepeats
	}
	packed := int(c.Strength*255+0.5) | int(c.Mask.Cutoff*255+0.5)<<8 | flags<<16
	return cutoutEntry{
		planeFrom(origin, &c.X),
		planeFrom(origin, &c.Y),
		planeFrom(origin, &c.Behind),
		{float32(c.Spread), float32(packed), float32(c.Left), float32(c.Right - c.Left)},
		{float32(c.Top[0]), float32(c.Top[1]), float32(c.Bottom[0]), float32(c.Bottom[1])},
		c.Mask.Rect,
	}
}

// noCutout lies before nothing.
var noCutout = cutoutEntry{2: {3: -1}, 5: {1, 1, 1, 1}}
