package renderer

import (
	"math"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/world"
)

// uniforms are the blocks that shaders read, kept where their addresses do not move.
type uniforms struct {
	lens   lensBlock
	frame  frameBlock
	lights [maxLights]lightBlock
	paint  paintBlock
	post   postBlock
	bloom  vec4
	focus  vec4
}

// lensBlock is Lens in lens.glsl.
type lensBlock struct {
	eye, rest, right, up, forward              vec4
	channel, onlyLight, softShadows, lightMask int32
}

// frameBlock is Frame in frame.glsl.
type frameBlock struct {
	rayOrigin, rayRight, rayDown, atlasTexel vec4
	skyRect, skyColor, skyTop, skyBottom     vec4
	background                               sdl.FColor
	skyNearest, _, _, _                      int32
}

// lightBlock is Light in lights.glsl.
type lightBlock struct{ place, color vec4 }

// Enough to tell two walls of one material apart, and too little to read as a light; tuned on final_acceptance.
const orientationContrast = 0.16

// split returns a point as float32, with w, and what the rounding has dropped.
func split(p world.Vec3, w float64) (near, rest vec4) {
	near = point(p, w)
	return near, point(p.Sub(world.Vec3{X: float64(near[0]), Y: float64(near[1]), H: float64(near[2])}), 0)
}

func (r *Renderer) fillUniforms() {
	s, l, u, set := r.frame.State, &r.lens, &r.uniforms, &r.settings.Lighting
	contrast := 0.0
	if set.OrientationContrast && set.Mode != "unlit" {
		contrast = orientationContrast
	}
	u.lens = lensBlock{right: point(l.Right.Scale(1/l.Half.X), contrast), up: point(l.Up.Scale(1/l.Half.Y), 0), forward: point(l.Forward, 0)}
	u.lens.eye, u.lens.rest = split(l.Eye, world.Near)
	u.lens.channel, u.lens.onlyLight, u.lens.softShadows = int32(r.frame.View.Channel), -1, flag(set.Shadows == QualityShadows)
	u.lens.lightMask = -flag(r.frame.View.Channel.needsLights())

	corner, colors, normals := l.Ray(0, 0), &r.materials.colors.Texture, &r.materials.normals.Texture
	u.frame = frameBlock{
		rayOrigin: point(corner, world.Near), rayRight: point(l.Ray(1, 0).Sub(corner), 0), rayDown: point(l.Ray(0, 1).Sub(corner), 0),
		atlasTexel: vec4{1 / float32(colors.Width), 1 / float32(colors.Height), 1 / float32(normals.Width), 1 / float32(normals.Height)},
		background: background,
	}
	r.fillSky()
	if r.frame.View.Light != 0 {
		u.lens.onlyLight = maxLights // none, unless it is in use
	}
	for i := range r.lights.inUse {
		in := &r.lights.inUse[i]
		light := &s.Lights[in.Index]
		u.lights[i] = lightBlock{point(in.From.Sub(l.Eye), 1/light.Radius), scaled(light.Color, light.Power(s.Time), float64(in.Layer))}
		if light.Key == r.frame.View.Light {
			u.lens.onlyLight = int32(i)
		}
	}
}

func (r *Renderer) fillSky() {
	sky, picture, f := &r.frame.State.Materials[world.Sky], r.materials.sky, &r.uniforms.frame
	// A whole number of repeats, so that a full turn shows no seam.
	across, down := max(1, math.Round(360/sky.Size.X))/(2*math.Pi), 180/math.Pi/sky.Size.Y
	texelsPerPixel := across * float64(picture.Width) * 2 * r.lens.Half.X / float64(r.lens.Width)
	level := math.Floor(min(max(0, math.Log2(texelsPerPixel)), math.Log2(float64(picture.Width))))
	f.skyRect, f.skyColor = r.materials.table[world.Sky].albedoRect, scaled(sky.Color, 1, level)
	f.skyNearest = flag(sky.Nearest)
	f.skyTop = vec4{picture.Top[0], picture.Top[1], picture.Top[2], float32(across)}
	f.skyBottom = vec4{picture.Bottom[0], picture.Bottom[1], picture.Bottom[2], float32(down)}
}
