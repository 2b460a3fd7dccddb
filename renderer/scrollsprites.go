package renderer

import (
	"cmp"
	"image"
	"math"
	"slices"

	"re2dlab/renderer/internal/atlas"
	"re2dlab/world"
	"re2dlab/world/jsonc"
	"re2dlab/world/scroll"
)

// LoadSprites reads the pictures and sheets of the sprites of scrolling layers, unless they have been read.
func (a *Assets) LoadSprites(sprites ...scroll.Sprite) (problems jsonc.Problems) {
	failed := map[string]bool{}
	for i := range sprites {
		name, sheet := sprites[i].Picture, sprites[i].Flipbook.Sheet
		if sheet != "" && !failed[sheet] {
			s, more := a.LoadSheet(sheet)
			failed[sheet], problems = s == nil, append(problems, more...)
		}
		if a.plain(name) != nil || failed[name] {
			continue
		}
		texels, err := a.decode(name)
		if failed[name] = err != nil; err != nil {
			problems.Errorf(jsonc.Source{File: name}, "%v", err)
		} else {
			a.addPicture(pictureKey{name, atlas.Data}, atlas.New(texels, atlas.Data, allLevels))
		}
	}
	return problems
}

// plain returns a picture with its texels as the file has them, or nil.
func (a *Assets) plain(name string) *atlas.Picture { return a.pictures[pictureKey{name, atlas.Data}] }

func scrollAnimated(f *Frame, since float64) bool {
	return f.Scroll != nil && (f.Scroll.Animated(since, f.State.Time) || f.Assets != nil && slices.ContainsFunc(f.Scroll.Sprites, func(p scroll.Sprite) bool {
		sheet := f.Assets.Sheet(p.Flipbook.Sheet)
		before, _ := p.Flipbook.At(sheet, since-p.Since)
		now, _ := p.Flipbook.At(sheet, f.State.Time-p.Since)
		return now != before && !p.Hidden
	}))
}

func (r *Renderer) sortScrollSprites() {
	s, all := &r.scroller, r.frame.Scroll.Sprites
	s.order = s.order[:0]
	for i := range all {
		if p := &all[i]; !p.Hidden && p.Opacity > 0 && r.assets.plain(p.Picture) != nil && (p.Layer == scroll.HUD || s.viewport.Art != nil) {
			s.order = append(s.order, i)
		}
	}
	slices.SortStableFunc(s.order, func(a, b int) int {
		return cmp.Or(cmp.Compare(all[a].Layer, all[b].Layer), cmp.Compare(all[a].Order, all[b].Order))
	})
}

// queueScrollSprites queues those at the start of a list that are on a layer, and returns the others.
func (r *Renderer) queueScrollSprites(layer int, list []int) []int {
	s, all, first := &r.scroller, r.frame.Scroll.Sprites, len(r.scroller.pieces)
	size := floats(s.viewport.Size)
	if fade := &r.frame.Scroll.Fade; layer == scroll.HUD && fade.At(r.frame.State.Time) > 0 {
		p := gpuPiece{right: vec2{size[0]}, down: vec2{1: size[1]}, rect: s.atlas.Rect(r.materials.white), tint: encoded(fade.Color, veil(fade.Color, fade.At(r.frame.State.Time)))}
		s.pieces, s.sprites = append(s.pieces, p), append(s.sprites, world.None)
	}
	for ; len(list) > 0 && all[list[0]].Layer == layer; list = list[1:] {
		p := r.pieceOf(&all[list[0]])
		far := vec2{p.corner[0] + p.right[0], p.corner[1] + p.down[1]}
		if min(max(p.corner[0], far[0]), max(p.corner[1], far[1])) > 0 && min(p.corner[0], far[0]) < size[0] && min(p.corner[1], far[1]) < size[1] {
			s.pieces, s.sprites = append(s.pieces, p), append(s.sprites, list[0])
		}
	}
	s.addRun(gpuRun{start: int32(first), tint: vec4{1, 1, 1, 1}}, len(s.pieces)-first, runSource{layer: layer})
	return list
}

// veil returns the opacity, in linear light, at which a colour seems to cover an amount of the picture.
func veil(c world.Color, amount float64) float64 {
	const gamma = 2.2
	light := float64(max(c.R, c.G, c.B)) / 255
	return light*amount + (1-light)*(1-math.Pow(1-amount, gamma))
}

func (r *Renderer) pieceOf(p *scroll.Sprite) gpuPiece {
	s, picture := &r.scroller, r.scroller.held[p.Picture]
	frame := world.Vec2{X: float64(picture.Width), Y: float64(picture.Height)}
	switch b, sheet := &p.Flipbook, r.assets.Sheet(p.Flipbook.Sheet); {
	case b.Part != [4]float64{}:
		frame.X, frame.Y = frame.X*math.Abs(b.Part[2]-b.Part[0]), frame.Y*math.Abs(b.Part[3]-b.Part[1])
	case sheet != nil:
		frame = world.Vec2{X: float64(sheet.Frames[0].Size.X), Y: float64(sheet.Frames[0].Size.Y)}
	default:
		frame.X, frame.Y = frame.X/float64(max(b.Columns, 1)), frame.Y/float64(max(b.Rows, 1))
	}
	c := r.cutoutOf(&world.Sprite{Flipbook: p.Flipbook, Since: p.Since, Size: frame, Scale: p.Scale, Pivot: p.Pivot, FlipX: p.FlipX, FlipY: p.FlipY})
	// On a whole pixel whatever the pivot, so that no texel is doubled or lost.
	const tie = 0.5 + 1e-6
	corner := s.viewport.Place(p).Add(image.Pt(int(math.Floor(c.Min.X+tie)), int(math.Floor(c.Min.Y+tie))))
	piece := gpuPiece{
		corner: floats(corner), right: vec2{float32(c.Max.X - c.Min.X)}, down: vec2{1: float32(c.Max.Y - c.Min.Y)},
		rect: s.atlas.Rect(picture), tint: encoded(p.Tint, p.Opacity),
	}
	piece.cut(c.UV0, c.UV1, c.Turned)
	return piece
}
