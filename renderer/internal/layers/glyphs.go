package layers

import (
	"image/color"
	"maps"
	"slices"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/atlas"
	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/vec"
	"re2dlab/world/scroll"
)

// A gpuGlyph is Glyph in tiles.vert.
type gpuGlyph struct {
	rect  vec.Vec4
	boxes [2]vec.Vec4
}

// glyphs keeps the pictures of a scene's tiles, and of the sprites, on the GPU.
type glyphs struct {
	atlas  atlas.Atlas
	buffer gpu.Buffer
	table  []gpuGlyph
	white  *atlas.Picture

	art      *scroll.Art
	pictures []*atlas.Picture          // of its glyphs
	frames   []int                     // the glyph that each shows now
	sprites  map[string]*atlas.Picture // the sprites' pictures in the atlas; nil until all is there
}

var noArt = &scroll.Art{}

func newGlyphs() glyphs {
	return glyphs{
		atlas:  atlas.Atlas{Name: "tiles", Format: sdl.GPU_TEXTUREFORMAT_R8G8B8A8_UNORM, Layout: atlas.Flat},
		buffer: gpu.StorageBuffer("glyphs"),
		white:  atlas.Plain(color.NRGBA{255, 255, 255, 255}, atlas.Data),
	}
}

// update brings the atlas and the table up to date with a scene's art, which may be nil, with the
// sprites that show, and with the time.
func (g *glyphs) update(c *gpu.Context, art *scroll.Art, f *Frame, shown []int) error {
	if art == nil {
		art = noArt
	}
	stale := g.sprites == nil || art != g.art
	if stale {
		g.art = art
		g.sprites = map[string]*atlas.Picture{}
		g.pictures = nil
		for _, glyph := range art.Glyphs {
			g.pictures = append(g.pictures, atlas.New(glyph.Picture, atlas.Data, 0))
		}
	}
	for _, i := range shown {
		name := f.Scroll.Sprites[i].Picture
		if p := f.Art.Data(name); g.sprites[name] != p {
			g.sprites[name] = p
			stale = true
		}
	}
	if stale {
		if err := g.rebuild(c); err != nil {
			g.sprites = nil
			return err
		}
	}
	for _, i := range art.Animated() {
		if frame := art.At(i, f.Time); frame != g.frames[i] {
			g.show(i, frame)
			entry := gpu.Bytes(g.table[i : i+1])
			c.Write(&g.buffer, i*len(entry), entry)
		}
	}
	return nil
}

func (g *glyphs) rebuild(c *gpu.Context) error {
	all := append(slices.Clip(g.pictures), g.white)
	for _, name := range slices.Sorted(maps.Keys(g.sprites)) {
		all = append(all, g.sprites[name])
	}
	if err := g.atlas.Arrange(c, all); err != nil {
		return err
	}
	for _, p := range all {
		g.atlas.Show(c, p)
	}
	g.table = make([]gpuGlyph, len(g.pictures))
	g.frames = make([]int, len(g.pictures))
	for i := range g.table {
		g.show(i, i)
	}
	c.Fill(&g.buffer, gpu.Bytes(g.table))
	return nil
}

// show makes a glyph's entry that of one of its frames.
func (g *glyphs) show(glyph, frame int) {
	g.frames[glyph] = frame
	entry := &g.table[glyph]
	entry.rect = g.atlas.Rect(g.pictures[frame])
	for i, box := range g.art.Glyphs[frame].Boxes {
		entry.boxes[i] = vec.Vec4{float32(box.Min.X), float32(box.Min.Y), float32(box.Dx()), float32(box.Dy())}
	}
}
