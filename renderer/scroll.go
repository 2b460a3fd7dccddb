package renderer

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/atlas"
	"re2dlab/renderer/internal/gpu"
	"re2dlab/world"
	"re2dlab/world/scroll"
)

type vec2 = [2]float32

// A gpuRun, a gpuGlyph, a gpuPiece and a viewBlock are Run, Glyph, Piece and View in tiles.vert.
type (
	gpuRun struct {
		first, start      int32
		ring, head, count [2]int32
		at, _             vec2
		tint, value       vec4
	}
	gpuGlyph struct {
		rect  vec4
		boxes [2]vec4
	}
	gpuPiece struct {
		corner, texel, right, down, texelRight, texelDown vec2
		rect, tint                                        vec4
	}
	viewBlock struct {
		scale, cell vec2
		backward    [2]int32
		runCount, _ int32
	}
)

// A scroller draws scrolling layers. It knows the scene only through its viewport.
type scroller struct {
	viewport scroll.Viewport
	atlas    atlas.Atlas
	canvas   gpu.Texture // the layers and their sprites, at the size of the art

	slotBuffer, glyphBuffer, runBuffer, pieceBuffer gpu.Buffer

	art      *scroll.Art
	pictures []*atlas.Picture // of its glyphs
	glyphs   []gpuGlyph
	frames   []int                     // the glyph that each shows now
	held     map[string]*atlas.Picture // the sprites' pictures in the atlas

	// Of the frame.
	runs       []gpuRun
	sources    []runSource
	pieces     []gpuPiece
	order      []int // the sprites that show, from back to front
	sprites    []int // of each piece: the index of its sprite, or None
	quads, top int   // how many there are, and the first of the fade and the HUD
	block      viewBlock
	shrink     vec4
}

// A runSource is a run of the viewport or, if that is nil, the sprites of a layer.
type runSource struct {
	*scroll.Run
	layer int
}

func newScroller() scroller {
	const format = sdl.GPU_TEXTUREFORMAT_R8G8B8A8_UNORM
	return scroller{
		atlas: atlas.Atlas{Texture: gpu.Texture{Format: format, Usage: sdl.GPU_TEXTUREUSAGE_SAMPLER}}, canvas: colorTexture(format),
		slotBuffer: storage(), glyphBuffer: storage(), runBuffer: storage(), pieceBuffer: storage(),
	}
}

func (s *scroller) release(c *gpu.Context) {
	for _, b := range []*gpu.Buffer{&s.slotBuffer, &s.glyphBuffer, &s.runBuffer, &s.pieceBuffer} {
		c.ReleaseBuffer(b)
	}
	c.ReleaseTexture(&s.atlas.Texture)
	c.ReleaseTexture(&s.canvas)
}

// Viewport returns the cache of the scrolling layers, as the last Render or Probe left it.
func (r *Renderer) Viewport() *scroll.Viewport { return &r.scroller.viewport }

// Flat reports whether the frame shows scrolling layers and has no world in front of them.
func (f *Frame) Flat() bool {
	return f.Scroll != nil && f.Scroll.Scene() != nil && len(f.State.World.Cells) == 0
}

// Look returns what the frame shows of its scrolling layers, which must not be nil.
func (f *Frame) Look() scroll.Sight { return f.Scroll.Look(f.Camera, f.Width, f.Height, !f.Flat()) }

var noLayers = scroll.NewState()

// queueScroll follows the camera with the viewport, and queues all that the layers send to the GPU.
func (r *Renderer) queueScroll() error {
	s, c, f := &r.scroller, &r.gpu, &r.frame
	v := &s.viewport
	f.Scroll = cmp.Or(f.Scroll, noLayers)
	if r.settings.NoCache {
		*v = scroll.Viewport{Stamp: v.Stamp}
	}
	v.Follow(&f.Scroll.Stage, f.Look())
	s.runs, s.sources, s.pieces, s.sprites, s.quads, s.top = s.runs[:0], s.sources[:0], s.pieces[:0], s.sprites[:0], 0, 0
	if v.Art == nil && len(f.Scroll.Sprites) == 0 && f.Scroll.Fade.At(f.State.Time) == 0 {
		return nil
	}
	r.work.Refreshed = v.Refresh
	r.sortScrollSprites()
	if err := r.holdArt(); err != nil {
		*v = scroll.Viewport{} // the GPU has not got what it has just refreshed
		return err
	}
	// Only rings that are all fresh can outgrow the buffer.
	c.Reserve(&s.slotBuffer, 4*len(v.Slots))
	for _, fresh := range v.Fresh {
		c.Write(&s.slotBuffer, 4*fresh[0], gpu.Bytes(v.Slots[fresh[0]:fresh[1]]))
	}
	next, sprites := 0, s.order
	for layer := range scroll.Layers {
		for ; next < len(v.Runs) && v.Runs[next].Layer == layer; next++ {
			s.queueRun(&v.Runs[next])
		}
		sprites = r.queueScrollSprites(layer, sprites)
	}
	s.top = s.quads
	r.queueScrollSprites(scroll.HUD, sprites)
	for i := range s.runs {
		s.runs[i].value = s.valueOf(i, f.View.Channel)
	}
	c.Fill(&s.runBuffer, gpu.Bytes(s.runs))
	c.Fill(&s.pieceBuffer, gpu.Bytes(s.pieces))
	if v.Art != nil {
		c.Size(&s.canvas, v.Size.X, v.Size.Y, 1)
	}
	return nil
}

// holdArt brings the atlas and the table of glyphs up to date with the scene, the sprites and the time.
func (r *Renderer) holdArt() error {
	s, art := &r.scroller, r.scroller.viewport.Art
	stale := s.held == nil || art != s.art
	if stale {
		s.art, s.pictures, s.held = art, nil, map[string]*atlas.Picture{}
		for _, g := range cmp.Or(art, &scroll.Art{}).Glyphs {
			s.pictures = append(s.pictures, atlas.New(g.Picture, atlas.Data, 0))
		}
	}
	for _, i := range s.order {
		name := r.frame.Scroll.Sprites[i].Picture
		if p := r.assets.plain(name); s.held[name] != p {
			s.held[name], stale = p, true
		}
	}
	if stale {
		all := append(slices.Clip(s.pictures), r.materials.white)
		for _, name := range slices.Sorted(maps.Keys(s.held)) {
			all = append(all, s.held[name])
		}
		if err := s.atlas.Hold(&r.gpu, all); err != nil {
			s.held = nil
			return err
		}
		s.glyphs, s.frames = make([]gpuGlyph, len(s.pictures)), make([]int, len(s.pictures))
		for i := range s.glyphs {
			s.show(i, i)
		}
		r.gpu.Fill(&s.glyphBuffer, gpu.Bytes(s.glyphs))
	}
	for _, i := range cmp.Or(art, &scroll.Art{}).Animated() {
		if frame := art.At(i, r.frame.State.Time); frame != s.frames[i] {
			if s.show(i, frame); !stale {
				entry := gpu.Bytes(s.glyphs[i : i+1])
				r.gpu.Write(&s.glyphBuffer, i*len(entry), entry)
			}
		}
	}
	return nil
}

// show makes a glyph's entry that of one of its frames.
func (s *scroller) show(glyph, frame int) {
	s.frames[glyph], s.glyphs[glyph].rect = frame, s.atlas.Rect(s.pictures[frame])
	for i, box := range s.art.Glyphs[frame].Boxes {
		s.glyphs[glyph].boxes[i] = vec4{float32(box.Min.X), float32(box.Min.Y), float32(box.Dx()), float32(box.Dy())}
	}
}

func ints(p image.Point) [2]int32 { return [2]int32{int32(p.X), int32(p.Y)} }
func floats(p image.Point) vec2   { return vec2{float32(p.X), float32(p.Y)} }
func pair(v world.Vec2) vec2      { return vec2{float32(v.X), float32(v.Y)} }

// encoded returns a colour as it is written, premultiplied.
func encoded(c world.Color, opacity float64) vec4 {
	k := float32(opacity) / 255
	return vec4{float32(c.R) * k, float32(c.G) * k, float32(c.B) * k, float32(opacity)}
}

func (s *scroller) addRun(g gpuRun, quads int, source runSource) {
	if quads > 0 {
		g.first, s.quads = int32(s.quads), s.quads+quads
		s.runs, s.sources = append(s.runs, g), append(s.sources, source)
	}
}

func (s *scroller) queueRun(run *scroll.Run) {
	g, source := gpuRun{tint: encoded(run.Tint, run.Opacity), start: int32(len(s.pieces))}, runSource{run, run.Layer}
	if !run.Tiles.Empty() {
		ring := &s.viewport.Rings[run.Layer]
		size := ring.Window.Size()
		g.start, g.ring, g.count, g.at = int32(ring.First+run.Plane*size.X*size.Y), ints(size), ints(run.Tiles.Size()), floats(run.At)
		g.head = ints(run.Tiles.Min.Sub(ring.Window.Min).Add(ring.Head))
		s.addRun(g, run.Tiles.Dx()*run.Tiles.Dy(), source)
		return
	}
	for _, q := range s.viewport.Quads[run.Quads[0]:run.Quads[1]] {
		rect := s.glyphs[q.Glyph].rect
		p := gpuPiece{corner: pair(q.Corner), right: pair(q.Right), down: pair(q.Down), rect: rect, tint: encoded(world.White, q.Opacity)}
		p.cut(q.From, q.To, false)
		s.pieces, s.sprites = append(s.pieces, p), append(s.sprites, world.None)
	}
	s.addRun(g, run.Quads[1]-run.Quads[0], source)
}

// cut has the piece show its picture between two places from 0 to 1. If it is turned, u runs down and v across.
func (p *gpuPiece) cut(from, to world.Vec2, turned bool) {
	w, h := float64(p.rect[2]), float64(p.rect[3])
	p.texel, p.texelRight, p.texelDown = vec2{float32(from.X * w), float32(from.Y * h)}, vec2{float32((to.X - from.X) * w)}, vec2{1: float32((to.Y - from.Y) * h)}
	if turned {
		p.texelRight, p.texelDown = p.texelDown, p.texelRight
	}
}

// drawQuads draws some of the frame's quads in one call, into a target whose pixels are smaller than the art's by a zoom.
func (p *pass) drawQuads(fragment string, blend blendMode, into *gpu.Texture, zoom, first, end int) {
	s := &p.r.scroller
	if v := &s.viewport; end > first {
		s.block = viewBlock{
			scale: vec2{2 * float32(zoom) / float32(into.Width), 2 * float32(zoom) / float32(into.Height)}, cell: floats(v.Cell),
			backward: [2]int32{flag(v.Leftward), flag(v.Upward)}, runCount: int32(len(s.runs)),
		}
		p.cmd.PushVertexUniformData(0, gpu.Block(&s.block))
		p.buffers = [4]*sdl.GPUBuffer{s.runBuffer.Handle, s.slotBuffer.Handle, s.glyphBuffer.Handle, s.pieceBuffer.Handle}
		p.sdl.BindVertexStorageBuffers(p.buffers[:])
		p.bindTextures(p.r.exact, &s.atlas.Texture)
		p.draw(program{vertex: "tiles.vert", fragment: fragment, blend: blend}, 6*first, 6*(end-first))
	}
}

// drawCanvas draws all layers and the sprites between them.
func (r *Renderer) drawCanvas(cmd *sdl.GPUCommandBuffer) {
	if s := &r.scroller; s.viewport.Art != nil {
		c := encoded(s.viewport.Background, 1)
		p := r.beginPass(cmd, "layers", target{color: &s.canvas, clear: &sdl.FColor{R: c[0], G: c[1], B: c[2], A: 1}})
		p.drawQuads("tiles.canvas.frag", blendOver, &s.canvas, 1, 0, s.top)
		p.end()
	}
}

// withCanvas has draw use canvas.frag in the middle of the world's pass.
func (p *pass) withCanvas(draw func(fragment string)) {
	r := p.r
	r.scroller.shrink[0] = 1 / float32(r.scroller.viewport.Zoom)
	p.cmd.PushFragmentUniformData(0, gpu.Block(&r.scroller.shrink))
	p.bindTextures(r.exact, &r.scroller.canvas)
	draw("canvas.frag")
	p.cmd.PushFragmentUniformData(0, gpu.Block(&r.uniforms.frame))
	p.bindTextures(r.smooth, &r.materials.colors.Texture)
}

// drawHUD lays the fade and the HUD over the finished picture.
func (r *Renderer) drawHUD(cmd *sdl.GPUCommandBuffer, t target) {
	if s := &r.scroller; s.quads > s.top {
		t.clear = nil
		p := r.beginPass(cmd, "hud", t)
		p.drawQuads("tiles.picture.frag", blendOver, t.color, s.viewport.Zoom, s.top, s.quads)
		p.end()
	}
}
