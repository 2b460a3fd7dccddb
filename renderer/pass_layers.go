package renderer

import (
	"math"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/layers"
	"re2dlab/renderer/internal/vec"
)

// A canvasPass draws the scrolling layers and the sprites between them, at the size of the art.
type canvasPass struct {
	target gpu.Texture
	clear  sdl.FColor
}

func newCanvasPass() *canvasPass {
	return &canvasPass{target: gpu.ColorTarget("layers", sdl.GPU_TEXTUREFORMAT_R8G8B8A8_UNORM)}
}

// hasCanvas reports whether scrolling layers take the place of the sky.
func (d *drawing) hasCanvas() bool { return d.layers.Viewport.Art != nil }

func (c *canvasPass) name() string { return "layers" }

func (c *canvasPass) prepare(d *drawing) bool {
	if !d.final() || !d.hasCanvas() {
		return false
	}
	size := d.layers.Viewport.Size
	d.gpu.Size(&c.target, size.X, size.Y)
	return true
}

func (c *canvasPass) draw(d *drawing) {
	color := vec.Encoded(d.layers.Viewport.Background, 1)
	c.clear = sdl.FColor{R: color[0], G: color[1], B: color[2], A: 1}
	p := d.gpu.BeginPass(c.name(), gpu.Target{Color: &c.target, Clear: &c.clear})
	d.layers.Draw(d.gpu, p, layers.Quads{
		End: d.layers.FirstHUD, Fragment: "tiles.canvas.frag", Blend: gpu.Over, Into: &c.target, Zoom: 1,
	})
	p.End()
}

// A hudPass lays the fade and the HUD over the finished picture.
type hudPass struct{}

func (hudPass) name() string { return "hud" }

func (hudPass) prepare(d *drawing) bool { return d.final() && d.layers.Quads > d.layers.FirstHUD }

func (hudPass) draw(d *drawing) {
	target := d.output
	target.Clear = nil
	p := d.gpu.BeginPass("hud", target)
	d.layers.Draw(d.gpu, p, layers.Quads{
		First: d.layers.FirstHUD, End: d.layers.Quads,
		Fragment: "tiles.picture.frag", Blend: gpu.Over, Into: target.Color, Zoom: d.layers.Viewport.Zoom,
	})
	p.End()
}

// What the last number of a run's value says of the others. These match tiles.frag.
const (
	valueShaded = iota + 1
	valueColor
	valueNumbered
	valueCounted
)

// flatDepth is how many metres away a layer that moves with the camera counts as. Others go by their parallax.
const flatDepth = 4

// valueOfLayer returns what a run of the scrolling layers has in the view's channel. It is unlit, and
// faces a camera that looks north.
func (d *drawing) valueOfLayer(run int, parallax float64) vec.Vec4 {
	switch d.frame.View.Channel {
	case Tint:
		hue := func(third float64) float32 { return float32(0.62 + 0.33*math.Cos(2.4*float64(run)+third*2*math.Pi/3)) }
		return vec.Vec4{hue(0), hue(1), hue(2), valueShaded}
	case Depth:
		depth := float32(flatDepth / max(math.Abs(parallax), 1.0/16))
		return vec.Vec4{depth, depth, 0, valueNumbered}
	case Level:
		return vec.Vec4{1}
	case Shadow:
		return vec.Vec4{-1}
	case Normal:
		return vec.Vec4{0, -1}
	case Overdraw:
		return vec.Vec4{1, 0, 0, valueCounted}
	case Albedo, Shaded:
		return vec.Vec4{3: valueColor}
	case SpanLight:
		return vec.Vec4{1, 1, 1}
	case Fog:
		return vec.Vec4{1, 1}
	}
	return vec.Vec4{}
}
