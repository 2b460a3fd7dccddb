package renderer

import (
	"math"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/vec"
	"re2dlab/world"
)

// uniforms are the blocks that the world's shaders read, kept where their addresses do not move.
type uniforms struct {
	lens  lensBlock
	frame frameBlock
}

// lensBlock is Lens in lens.glsl.
type lensBlock struct {
	eye, rest, right, up, forward vec.Vec4
	channel, firstSlot, _, _      int32
}

// frameBlock is Frame in frame.glsl.
type frameBlock struct {
	rayOrigin, rayRight, rayDown         vec.Vec4
	skyRect, skyColor, skyTop, skyBottom vec.Vec4
	background                           sdl.FColor
	skyNearest                           int32
	softness, _, _                       float32
	scale, blank, eye                    vec.Vec4
}

// orientationContrast is enough to tell two walls of one material apart, and too little to read as a
// light; tuned on final_acceptance.
const orientationContrast = 0.16

func (u *uniforms) fill(d *drawing) {
	u.fillLens(d)
	u.fillFrame(d)
	u.fillSky(d)
	if !d.final() {
		u.fillScale(&d.frame.View.Scale)
	}
}

func (u *uniforms) fillLens(d *drawing) {
	l, set, channel := &d.visible.Lens, &d.frame.Settings.Lighting, d.frame.View.Channel
	contrast := 0.0
	if set.OrientationContrast && set.Mode != "unlit" {
		contrast = orientationContrast
	}
	u.lens = lensBlock{
		right:     vec.Point(l.Right.Scale(1/l.Half.X), contrast),
		up:        vec.Point(l.Up.Scale(1/l.Half.Y), 0),
		forward:   vec.Point(l.Forward, 0),
		channel:   int32(channel),
		firstSlot: int32(d.world.firstSlot),
	}
	u.lens.eye, u.lens.rest = vec.Split(l.Eye, world.Near)
}

func (u *uniforms) fillFrame(d *drawing) {
	l := &d.visible.Lens
	corner := l.Ray(0, 0)
	u.frame = frameBlock{
		rayOrigin:  vec.Point(corner, world.Near),
		rayRight:   vec.Point(l.Ray(1, 0).Sub(corner), 0),
		rayDown:    vec.Point(l.Ray(0, 1).Sub(corner), 0),
		background: background,
		eye:        vec.Point(l.Eye, 0),
		softness:   float32(d.frame.Settings.Lighting.Shadows.Softness()),
	}
}

func (u *uniforms) fillSky(d *drawing) {
	sky, picture, l := &d.frame.State.Materials[world.Sky], d.materials.Sky, &d.visible.Lens
	// Pictures per radian. Across it is a whole number of repeats, so that a full turn shows no seam.
	across := max(1, math.Round(360/sky.Size.X)) / (2 * math.Pi)
	down := 180 / math.Pi / sky.Size.Y
	texelsPerPixel := across * float64(picture.Width) * 2 * l.Half.X / float64(l.Width)
	level := math.Floor(min(max(0, math.Log2(texelsPerPixel)), math.Log2(float64(picture.Width))))

	f := &u.frame
	f.skyRect = d.materials.SkyRect()
	f.skyColor = vec.Linear(sky.Color, 1, level)
	f.skyNearest = vec.Bool(sky.Nearest)
	f.skyTop = vec.Vec4{picture.Top[0], picture.Top[1], picture.Top[2], float32(across)}
	f.skyBottom = vec.Vec4{picture.Bottom[0], picture.Bottom[1], picture.Bottom[2], float32(down)}
}

func (u *uniforms) fillScale(s *Scale) {
	f := &u.frame
	low, high := s.Low, s.High
	if high == low {
		high = low + max(1, math.Abs(low))
	}
	logarithmic := s.Logarithmic && low > 0 && high > 0
	if logarithmic {
		low, high = math.Log2(low), math.Log2(high)
	}
	f.scale = vec.Vec4{float32(low), float32(1 / (high - low))}
	f.scale[2] = float32(vec.Bool(logarithmic))
	f.scale[3] = float32(vec.Bool(s.hasRamp()))
	f.blank = vec.Linear(s.Blank, 1, float64(vec.Bool(s.Encoded)))
	f.background = sdl.FColor{R: f.blank[0], G: f.blank[1], B: f.blank[2], A: 1}
}
