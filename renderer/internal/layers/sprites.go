package layers

import (
	"cmp"
	"image"
	"math"
	"slices"

	"re2dlab/renderer/internal/vec"
	"re2dlab/world"
	"re2dlab/world/scroll"
)

func (q *Queue) sortSprites() {
	all := q.frame.Scroll.Sprites
	q.order = q.order[:0]
	for i := range all {
		p := &all[i]
		hasLayer := p.Layer == scroll.HUD || q.Viewport.Art != nil
		if hasLayer && !p.Hidden && p.Opacity > 0 && q.frame.Art.Data(p.Picture) != nil {
			q.order = append(q.order, i)
		}
	}
	slices.SortStableFunc(q.order, func(a, b int) int {
		return cmp.Or(cmp.Compare(all[a].Layer, all[b].Layer), cmp.Compare(all[a].Order, all[b].Order))
	})
}

// addSprites queues those at the start of a list that are on a layer, and returns the others.
func (q *Queue) addSprites(layer int, list []int) []int {
	all, first := q.frame.Scroll.Sprites, len(q.pieces)
	if layer == scroll.HUD {
		q.addFade()
	}
	for ; len(list) > 0 && all[list[0]].Layer == layer; list = list[1:] {
		if piece := q.pieceOf(&all[list[0]]); piece.meets(floats(q.Viewport.Size)) {
			q.addPiece(piece, list[0])
		}
	}
	q.addRun(gpuRun{start: int32(first), tint: vec.Vec4{1, 1, 1, 1}}, len(q.pieces)-first, runSource{layer: layer})
	return list
}

// meets reports whether a piece that is not turned reaches into a view of a size.
func (p *gpuPiece) meets(size vec.Vec2) bool {
	a, b := p.corner, vec.Vec2{p.corner[0] + p.right[0], p.corner[1] + p.down[1]}
	return max(a[0], b[0]) > 0 && max(a[1], b[1]) > 0 && min(a[0], b[0]) < size[0] && min(a[1], b[1]) < size[1]
}

func (q *Queue) addFade() {
	fade := &q.frame.Scroll.Fade
	amount := fade.At(q.frame.Time)
	if amount <= 0 {
		return
	}
	size := floats(q.Viewport.Size)
	q.addPiece(gpuPiece{
		right: vec.Vec2{size[0], 0},
		down:  vec.Vec2{0, size[1]},
		rect:  q.glyphs.atlas.Rect(q.glyphs.white),
		tint:  vec.Encoded(fade.Color, fadeOpacity(fade.Color, amount)),
	}, world.None)
}

// fadeOpacity returns the opacity, in linear light, at which a colour seems to cover an amount of the picture.
func fadeOpacity(c world.Color, amount float64) float64 {
	const gamma = 2.2
	light := float64(max(c.R, c.G, c.B)) / 255
	return light*amount + (1-light)*(1-math.Pow(1-amount, gamma))
}

// frameSize returns the size in pixels of what a flipbook shows of a picture.
func frameSize(book *world.Flipbook, sheet *world.Sheet, width, height int) world.Vec2 {
	w, h := float64(width), float64(height)
	switch {
	case book.Part != [4]float64{}:
		return world.Vec2{X: w * math.Abs(book.Part[2]-book.Part[0]), Y: h * math.Abs(book.Part[3]-book.Part[1])}
	case sheet != nil:
		return world.Vec2{X: float64(sheet.Frames[0].Size.X), Y: float64(sheet.Frames[0].Size.Y)}
	}
	return world.Vec2{X: w / float64(max(book.Columns, 1)), Y: h / float64(max(book.Rows, 1))}
}

func (q *Queue) pieceOf(p *scroll.Sprite) gpuPiece {
	picture, sheet := q.glyphs.sprites[p.Picture], q.frame.Art.Sheet(p.Flipbook.Sheet)
	billboard := world.Sprite{
		Flipbook: p.Flipbook, Since: p.Since, Scale: p.Scale, Pivot: p.Pivot, FlipX: p.FlipX, FlipY: p.FlipY,
		Size: frameSize(&p.Flipbook, sheet, picture.Width, picture.Height),
	}
	c := billboard.Cutout(sheet, q.frame.Time)
	// On a whole pixel whatever the pivot, so that no texel is doubled or lost.
	const tie = 0.5 + 1e-6
	offset := image.Pt(int(math.Floor(c.Min.X+tie)), int(math.Floor(c.Min.Y+tie)))
	piece := gpuPiece{
		corner: floats(q.Viewport.Place(p).Add(offset)),
		right:  vec.Vec2{float32(c.Max.X - c.Min.X), 0},
		down:   vec.Vec2{0, float32(c.Max.Y - c.Min.Y)},
		rect:   q.glyphs.atlas.Rect(picture),
		tint:   vec.Encoded(p.Tint, p.Opacity),
	}
	piece.show(c.UV0, c.UV1, c.Turned)
	return piece
}
