// Package layers draws scrolling layers and their sprites. It knows a scene only through its viewport.
package layers

import (
	"image"

	"re2dlab/renderer/art"
	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/vec"
	"re2dlab/world"
	"re2dlab/world/scroll"
)

// A gpuRun, a gpuPiece and a viewBlock are Run, Piece and View in tiles.vert.
type (
	gpuRun struct {
		first, start      int32
		ring, head, count [2]int32
		at, _             vec.Vec2
		tint, value       vec.Vec4
	}
	gpuPiece struct {
		corner, texel, right, down, texelRight, texelDown vec.Vec2
		rect, tint                                        vec.Vec4
	}
	viewBlock struct {
		scale, cell vec.Vec2
		backward    [2]int32
		runCount, _ int32
	}
)

// A Frame is what decides the layers' quads.
type Frame struct {
	Scroll  *scroll.State
	Sight   scroll.Sight
	Time    float64
	Art     *art.Library
	NoCache bool
	// Value returns what a debug view shows of the nth run, which scrolls at a parallax.
	Value func(run int, parallax float64) vec.Vec4
}

// A Queue holds the quads of one frame: first those of the layers, then those of the fade and the HUD.
type Queue struct {
	Viewport  scroll.Viewport
	Refreshed scroll.Refresh // what this frame took from the scene
	// Quads is how many there are, and FirstHUD the first of the fade and the HUD.
	Quads, FirstHUD int

	glyphs                             glyphs
	slotBuffer, runBuffer, pieceBuffer gpu.Buffer

	frame   Frame
	runs    []gpuRun
	sources []runSource // of each run
	pieces  []gpuPiece
	sprites []int // of each piece: the index of its sprite, or None
	order   []int // the sprites that show, from back to front
	block   viewBlock
}

// A runSource is a run of the viewport or, if that is nil, the sprites of a layer.
type runSource struct {
	*scroll.Run
	layer int
}

// New returns an empty queue.
func New() *Queue {
	return &Queue{
		glyphs:      newGlyphs(),
		slotBuffer:  gpu.StorageBuffer("layer-slots"),
		runBuffer:   gpu.StorageBuffer("layer-runs"),
		pieceBuffer: gpu.StorageBuffer("layer-pieces"),
	}
}

// Fill follows the camera with the viewport, and queues all that the layers send to the GPU.
func (q *Queue) Fill(c *gpu.Context, f Frame) error {
	v := &q.Viewport
	q.reset(f)
	if f.NoCache {
		*v = scroll.Viewport{Stamp: v.Stamp}
	}
	v.Follow(&f.Scroll.Stage, f.Sight)
	if v.Art == nil && len(f.Scroll.Sprites) == 0 && f.Scroll.Fade.At(f.Time) == 0 {
		return nil
	}
	q.Refreshed = v.Refresh
	q.sortSprites()
	if err := q.glyphs.update(c, v.Art, &q.frame, q.order); err != nil {
		*v = scroll.Viewport{} // the GPU has not got what it has just refreshed
		return err
	}
	// Only rings that are all fresh can outgrow the buffer.
	c.Reserve(&q.slotBuffer, 4*len(v.Slots))
	for _, fresh := range v.Fresh {
		c.Write(&q.slotBuffer, 4*fresh[0], gpu.Bytes(v.Slots[fresh[0]:fresh[1]]))
	}
	q.addRuns()
	c.Fill(&q.runBuffer, gpu.Bytes(q.runs))
	c.Fill(&q.pieceBuffer, gpu.Bytes(q.pieces))
	return nil
}

func (q *Queue) reset(f Frame) {
	q.frame = f
	q.Refreshed = scroll.Refresh{}
	q.Quads, q.FirstHUD = 0, 0
	q.runs = q.runs[:0]
	q.sources = q.sources[:0]
	q.pieces = q.pieces[:0]
	q.sprites = q.sprites[:0]
}

func (q *Queue) addRuns() {
	runs, sprites := q.Viewport.Runs, q.order
	for layer := range scroll.Layers {
		for ; len(runs) > 0 && runs[0].Layer == layer; runs = runs[1:] {
			if runs[0].Tiles.Empty() {
				q.addPictures(&runs[0])
			} else {
				q.addTiles(&runs[0])
			}
		}
		sprites = q.addSprites(layer, sprites)
	}
	q.FirstHUD = q.Quads
	q.addSprites(scroll.HUD, sprites)
}

func (q *Queue) addRun(run gpuRun, quads int, source runSource) {
	if quads == 0 {
		return
	}
	run.first = int32(q.Quads)
	run.value = q.frame.Value(len(q.runs), q.parallaxOf(source))
	q.Quads += quads
	q.runs = append(q.runs, run)
	q.sources = append(q.sources, source)
}

// hudParallax makes the HUD count as nearer than any layer.
const hudParallax = 8

func (q *Queue) parallaxOf(source runSource) float64 {
	switch {
	case source.Run != nil:
		return source.Parallax.X
	case source.layer == scroll.HUD:
		return hudParallax
	}
	return q.Viewport.Rings[source.layer].Parallax.X
}

func (q *Queue) addTiles(run *scroll.Run) {
	ring := &q.Viewport.Rings[run.Layer]
	size := ring.Window.Size()
	tiles := gpuRun{
		start: int32(ring.First + run.Plane*size.X*size.Y),
		ring:  ints(size),
		head:  ints(run.Tiles.Min.Sub(ring.Window.Min).Add(ring.Head)),
		count: ints(run.Tiles.Size()),
		at:    floats(run.At),
		tint:  vec.Encoded(run.Tint, run.Opacity),
	}
	q.addRun(tiles, run.Tiles.Dx()*run.Tiles.Dy(), runSource{run, run.Layer})
}

func (q *Queue) addPictures(run *scroll.Run) {
	pictures := gpuRun{start: int32(len(q.pieces)), tint: vec.Encoded(run.Tint, run.Opacity)}
	for _, quad := range q.Viewport.Quads[run.Quads[0]:run.Quads[1]] {
		piece := gpuPiece{
			corner: pair(quad.Corner),
			right:  pair(quad.Right),
			down:   pair(quad.Down),
			rect:   q.glyphs.table[quad.Glyph].rect,
			tint:   vec.Encoded(world.White, quad.Opacity),
		}
		piece.show(quad.From, quad.To, false)
		q.addPiece(piece, world.None)
	}
	q.addRun(pictures, run.Quads[1]-run.Quads[0], runSource{run, run.Layer})
}

func (q *Queue) addPiece(piece gpuPiece, sprite int) {
	q.pieces = append(q.pieces, piece)
	q.sprites = append(q.sprites, sprite)
}

// show has the piece show its picture between two places from 0 to 1. If it is turned, u runs down and v across.
func (p *gpuPiece) show(from, to world.Vec2, turned bool) {
	width, height := float64(p.rect[2]), float64(p.rect[3])
	p.texel = vec.Vec2{float32(from.X * width), float32(from.Y * height)}
	p.texelRight = vec.Vec2{float32((to.X - from.X) * width), 0}
	p.texelDown = vec.Vec2{0, float32((to.Y - from.Y) * height)}
	if turned {
		p.texelRight, p.texelDown = p.texelDown, p.texelRight
	}
}

// Quads are some of a frame's quads, and how to draw them.
type Quads struct {
	First, End int
	Fragment   string
	Blend      gpu.Blend
	Into       *gpu.Texture
	Zoom       int // how many of the target's pixels a side make one of the art
}

// Draw draws quads in one call.
func (q *Queue) Draw(c *gpu.Context, pass *gpu.RenderPass, quads Quads) {
	if quads.End <= quads.First {
		return
	}
	v, zoom := &q.Viewport, float32(quads.Zoom)
	q.block = viewBlock{
		scale:    vec.Vec2{2 * zoom / float32(quads.Into.Width), 2 * zoom / float32(quads.Into.Height)},
		cell:     floats(v.Cell),
		backward: [2]int32{vec.Bool(v.Leftward), vec.Bool(v.Upward)},
		runCount: int32(len(q.runs)),
	}
	c.Commands.PushVertexUniformData(0, gpu.Block(&q.block))
	pass.BindBuffers(&q.runBuffer, &q.slotBuffer, &q.glyphs.buffer, &q.pieceBuffer)
	pass.BindTextures(c.Nearest, &q.glyphs.atlas.Pages[0].Texture)
	const corners = 6
	program := gpu.Program{Vertex: "tiles.vert", Fragment: quads.Fragment, Blend: quads.Blend}
	pass.Draw(program, corners*quads.First, corners*(quads.End-quads.First))
}

func ints(p image.Point) [2]int32   { return [2]int32{int32(p.X), int32(p.Y)} }
func floats(p image.Point) vec.Vec2 { return vec.Vec2{float32(p.X), float32(p.Y)} }
func pair(v world.Vec2) vec.Vec2    { return vec.Vec2{float32(v.X), float32(v.Y)} }
