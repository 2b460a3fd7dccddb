package renderer

import (
	"math"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/vec"
)

// A viewPass colours a debug view's values, and lays the overlay over them.
type viewPass struct {
	values  *valuesPass
	overlay gpu.Buffer
	block   paintBlock
}

// paintBlock is Paint in paint.frag.
type paintBlock struct {
	stops                           [8]vec.Vec4
	blank                           vec.Vec4
	low, high                       float32
	stopCount, encoded, logarithmic int32
	_                               [3]int32
}

func newViewPass(values *valuesPass) *viewPass {
	return &viewPass{values: values, overlay: gpu.StorageBuffer()}
}

func (v *viewPass) prepare(d *drawing) bool {
	if d.final() || d.probing() {
		return false
	}
	fills, lines := gpu.Bytes(d.overlay.fills), gpu.Bytes(d.overlay.lines)
	d.gpu.Reserve(&v.overlay, len(fills)+len(lines))
	d.gpu.Write(&v.overlay, 0, fills)
	d.gpu.Write(&v.overlay, len(fills), lines)
	return true
}

func (v *viewPass) draw(d *drawing) {
	v.block = newPaintBlock(&d.frame.View.Scale)
	d.gpu.Commands.PushFragmentUniformData(0, gpu.Block(&v.block))
	target := d.output
	target.Depth = &d.depth
	target.KeepDepth = true
	p := d.gpu.BeginPass("view", target)
	p.BindTextures(d.gpu.Nearest, &v.values.target)
	p.Cover("paint.frag", gpu.Replace)

	p.BindBuffers(&v.overlay)
	program := gpu.Program{Vertex: "overlay.vert", Fragment: "overlay.frag", Depth: gpu.DepthTest, Blend: gpu.Over}
	p.Draw(program, 0, len(d.overlay.fills))
	program.Lines = true
	p.Draw(program, len(d.overlay.fills), len(d.overlay.lines))
	p.End()
}

func newPaintBlock(s *Scale) paintBlock {
	b := paintBlock{
		blank:       vec.Encoded(s.Blank, 1),
		low:         float32(s.Low),
		high:        float32(s.High),
		encoded:     vec.Bool(s.Encoded),
		logarithmic: vec.Bool(s.Logarithmic && s.Low > 0 && s.High > 0),
	}
	if b.high == b.low {
		b.high = b.low + float32(max(1, math.Abs(s.Low)))
	}
	if len(s.Stops) >= 2 {
		b.stopCount = int32(min(len(s.Stops), len(b.stops)))
		for i := range b.stopCount {
			b.stops[i] = vec.Encoded(s.Stops[i], 1)
		}
	}
	return b
}
