package renderer

import (
	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/layers"
	"re2dlab/renderer/internal/queue"
)

// A valuesPass draws the view's channel as floats, from the same queues as the picture.
type valuesPass struct{ target gpu.Texture }

func newValuesPass() *valuesPass {
	return &valuesPass{target: gpu.ColorTarget("values", sdl.GPU_TEXTUREFORMAT_R32G32B32A32_FLOAT)}
}

func (v *valuesPass) name() string { return "values" }

func (v *valuesPass) prepare(d *drawing) bool {
	if d.final() || d.paintsDirectly() {
		return false
	}
	d.fit(&v.target)
	return true
}

func (v *valuesPass) draw(d *drawing) {
	surfaces := gpu.Program{
		Vertex: "world.inspect.vert", Fragment: "world.inspect.frag", Depth: gpu.DepthWrite, Cull: true,
	}
	cards := gpu.Program{Vertex: "world.inspect-card.vert", Fragment: "world.inspect-card.frag", Depth: gpu.DepthWrite}
	end := queue.Decals
	if own := d.frame.ownView(); own != nil {
		surfaces.Fragment = own.Programs[0]
		cards.Fragment = own.Programs[1]
	}
	if d.frame.View.Channel == Overdraw {
		surfaces.Fragment = "overdraw.frag"
		surfaces.Depth = gpu.DepthIgnore
		surfaces.Blend = gpu.Add
		cards = surfaces
		end = queue.Blended + 1
	}
	target := gpu.Target{Color: &v.target, Clear: gpu.Transparent, SaveDepth: true, Area: d.output.Area}
	if d.probing() {
		target.Area = d.probe
	}
	p := d.world.beginPass(d, v.name(), target)
	d.world.drawBatches(d, p, surfaces, 0, queue.Figures)
	d.world.bindStream(p)
	d.world.drawBatches(d, p, cards, queue.Figures, end)
	if d.frame.Flat() {
		d.layers.Draw(d.gpu, p, layers.Quads{
			End: d.layers.Quads, Fragment: "tiles.values.frag", Blend: surfaces.Blend,
			Into: &v.target, Zoom: d.layers.Viewport.Zoom,
		})
	}
	p.End()
}
