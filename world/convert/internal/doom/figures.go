package doom

import (
	"fmt"
	"image"
	"math"
	"slices"

	"re2dlab/world"
	"re2dlab/world/convert/internal/art"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/wad"
)

// A figure is what the things of one kind share: a character if it has sides, and else a billboard.
type figure struct {
	sprite draft.Sprite
	size   draft.Point // of a billboard, in metres
	height float64     // of its top above its feet
	glow   glow
}

type figureKey struct {
	kind
	how look // only its blend and opacity count
}

// A strip is the frames of a sprite, each with its views.
type strip struct {
	name   string
	frames [][]art.View
	bounds image.Rectangle // about the anchor, in texels
	texel  world.Vec2      // its size in metres
}

func (s *strip) size(texels image.Point) draft.Point {
	return draft.Point{float64(texels.X) * s.texel.X, float64(texels.Y) * s.texel.Y}
}

const (
	characterFPS = 3.5
	billboardFPS = 6
	// No part of a sprite lies farther than this from its anchor, which keeps it within the format's sizes.
	spriteReach = 1024
)

// figure returns nil for a kind whose pictures are missing.
func (l *library) figure(k kind, how look, at place) *figure {
	k.traits &= glows
	key := figureKey{k, how}
	if f, known := l.figures[key]; known {
		return f
	}
	l.figures[key] = nil
	s, err := l.readStrip(k)
	if err != nil {
		l.lack("sprite", k.sprite+k.frames[:1], err, at, "its things are left out")
		return nil
	}
	f := &figure{size: s.size(s.bounds.Size()), height: -float64(s.bounds.Min.Y) * s.texel.Y * metre}
	if slices.ContainsFunc(s.frames, func(views []art.View) bool { return len(views) > 1 }) {
		f.sprite = l.addCharacter(s)
	} else {
		f.sprite = l.addBillboard(s, how, k.traits&glows != 0)
	}
	if first := s.frames[0][0]; k.traits&glows != 0 {
		f.glow = glowOf(first.NRGBA, first.Anchor.Y)
		f.glow.height *= s.texel.Y * metre
	}
	l.figures[key] = f
	return f
}

// readStrip reads a kind's frames, of which those after the first may be missing.
func (l *library) readStrip(k kind) (*strip, error) {
	s, sides := &strip{name: k.sprite + "-" + k.frames}, 1
	for i := range len(k.frames) {
		views, err := l.Sprite(k.sprite, k.frames[i])
		for _, v := range views {
			if !area(v).In(image.Rect(-spriteReach, -spriteReach, spriteReach, spriteReach)) {
				err = fmt.Errorf("it reaches more than the limit of %d texels from its anchor", spriteReach)
			}
		}
		if err != nil && i > 0 {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, v := range views {
			s.bounds = s.bounds.Union(area(v))
		}
		s.frames = append(s.frames, views)
		sides = max(sides, len(views))
	}
	// These bounds keep any sprite within the format's sizes.
	texel := func(scale float64) float64 { return 1 / clamp(math.Abs(scale), 0.5, 31) / metre }
	scale := s.frames[0][0].Scale
	s.texel = world.Vec2{X: texel(scale.X), Y: texel(scale.Y)}
	return s, l.Spend(image.Pt(2*s.bounds.Dx()*sides, s.bounds.Dy()*len(s.frames)))
}

// area returns where a view lies about its anchor.
func area(v art.View) image.Rectangle { return v.Rect.Sub(v.Anchor) }

// addBillboard adds a material for each frame, all of one size and each leading to the next.
func (l *library) addBillboard(s *strip, how look, glowing bool) draft.Sprite {
	frameName := func(i int) string { return fmt.Sprintf("%s-%d", s.name, i%len(s.frames)+1) }
	suffix := " sprite"
	if how.blend != world.Masked {
		suffix += fmt.Sprint(" ", how.blend, " ", how.opacity)
	}
	for i, views := range s.frames {
		m := draft.Material{
			Albedo: "art/sprites/" + frameName(i) + ".png", Size: s.size(s.bounds.Size()),
			Blend: how.blend, Opacity: how.opacity, Filter: "nearest",
		}
		if glowing {
			m.Emissive, m.Color = m.Albedo, &world.Color{}
		}
		if len(s.frames) > 1 {
			m.Next, m.Seconds = frameName(i+1)+suffix, round(1.0/billboardFPS)
		}
		l.draft.Map.Materials[frameName(i)+suffix] = m
		if l.draft.Files[m.Albedo] == nil {
			canvas := wad.Picture{NRGBA: image.NewNRGBA(image.Rectangle{Max: s.bounds.Size()})}
			canvas.Paint(views[0].Picture.Picture, area(views[0]).Min.Sub(s.bounds.Min), views[0].Mirrored)
			l.draft.AddPicture(m.Albedo, canvas.NRGBA)
		}
	}
	pivot := func(offset, size int) float64 { return round(clamp(float64(offset)/float64(size), -10, 10)) }
	return draft.Sprite{
		Material: frameName(0) + suffix,
		Pivot:    &draft.Point{pivot(-s.bounds.Min.X, s.bounds.Dx()), pivot(-s.bounds.Min.Y, s.bounds.Dy())},
	}
}

// addCharacter adds a sheet with a row for each frame. Our directions go round the other way.
func (l *library) addCharacter(s *strip) draft.Sprite {
	const directions = 8
	name, frames, bounds := s.name, s.frames, s.bounds
	file := "characters/" + name + ".character.json"
	if l.draft.Files[file] != nil {
		return draft.Sprite{Character: file}
	}
	half := max(-bounds.Min.X, bounds.Max.X)
	const margin = 1 // so that no frame bleeds into the next
	bounds = image.Rect(-half, bounds.Min.Y, half, bounds.Max.Y).Inset(-margin)
	size := bounds.Size()
	sheet := wad.Picture{NRGBA: image.NewNRGBA(image.Rect(0, 0, directions*size.X, len(frames)*size.Y))}
	var poses []int
	for row, views := range frames {
		for column := range directions {
			v := views[(directions-column)%len(views)]
			cell := image.Pt(column*size.X, row*size.Y)
			sheet.Paint(v.Picture.Picture, area(v).Min.Sub(bounds.Min).Add(cell), v.Mirrored)
		}
		poses = append(poses, row)
	}
	l.draft.AddPicture("characters/"+name+".png", sheet.NRGBA)
	if err := l.draft.AddJSON(file, map[string]any{
		"version": 1, "albedo": name + ".png", "filter": "nearest", "directions": directions,
		"frame": [2]int{size.X, size.Y}, "size": s.size(size),
		"center":  -float64(bounds.Min.Y+bounds.Max.Y) / 2 * s.texel.Y,
		"motions": map[string]any{"idle": map[string]any{"poses": poses, "fps": characterFPS}},
	}); err != nil {
		l.err = err
	}
	return draft.Sprite{Character: file}
}
