package doom

import (
	"fmt"
	"image"

	"re2dlab/world"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/wad"
)

// A figure is what the things of one kind share: a character if it has sides, and else a billboard.
type figure struct {
	sprite draft.Sprite
	height int // of its top above its feet
}

const (
	characterFPS = 3.5
	billboardFPS = 6
	// No part of a sprite lies farther than this from its anchor, which keeps it within the format's sizes.
	spriteReach = 1024
)

// figure returns nil for a kind whose pictures are missing. Frames after the first may be.
func (l *library) figure(k kind, where string) *figure {
	k.traits &= glows
	if f, known := l.figures[k]; known {
		return f
	}
	l.figures[k] = nil
	var frames [][]wad.View
	var bounds image.Rectangle // about the anchor
	sides := 1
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
		if !l.usable("sprite", k.sprite+k.frames[:1], err, where, "its things are left out") {
			return nil
		}
		for _, v := range views {
			bounds = bounds.Union(area(v))
		}
		frames, sides = append(frames, views), max(sides, len(views))
	}
	if !l.usable("sprite", k.sprite, l.Spend(image.Pt(2*bounds.Dx()*sides, bounds.Dy()*len(frames))), where, "") {
		return nil
	}
	f := &figure{height: -bounds.Min.Y}
	if name := k.sprite + "-" + k.frames; sides > 1 {
		f.sprite = l.addCharacter(name, frames, bounds)
	} else {
		f.sprite = l.addBillboard(name, frames, bounds, k.traits&glows != 0)
	}
	l.figures[k] = f
	return f
}

// area returns where a view lies about its anchor.
func area(v wad.View) image.Rectangle { return v.Rect.Sub(v.Anchor) }

// addBillboard adds a material for each frame, all of one size and each leading to the next.
func (l *library) addBillboard(name string, frames [][]wad.View, bounds image.Rectangle, glowing bool) draft.Sprite {
	frameName := func(i int) string { return fmt.Sprintf("%s-%d", name, i%len(frames)+1) }
	width, height := float64(bounds.Dx()), float64(bounds.Dy())
	for i, views := range frames {
		canvas := wad.Picture{NRGBA: image.NewNRGBA(image.Rectangle{Max: bounds.Size()})}
		canvas.Paint(views[0].Picture, area(views[0]).Min.Sub(bounds.Min), views[0].Mirrored)
		m := draft.Material{Albedo: "art/sprites/" + frameName(i) + ".png", Size: draft.Point{width / metre, height / metre}, Blend: world.Masked, Filter: "nearest"}
		if glowing {
			m.Emissive, m.Color = m.Albedo, &world.Color{}
		}
		if len(frames) > 1 {
			m.Next, m.Seconds = frameName(i+1)+" sprite", round(1.0/billboardFPS)
		}
		l.draft.AddPicture(m.Albedo, canvas.NRGBA)
		l.draft.Map.Materials[frameName(i)+" sprite"] = m
	}
	pivot := func(offset int, size float64) float64 { return round(clamp(float64(offset)/size, -10, 10)) }
	return draft.Sprite{Material: frameName(0) + " sprite", Pivot: &draft.Point{pivot(-bounds.Min.X, width), pivot(-bounds.Min.Y, height)}}
}

// addCharacter adds a sheet with a row for each frame. Our directions go round the other way.
func (l *library) addCharacter(name string, frames [][]wad.View, bounds image.Rectangle) draft.Sprite {
	const directions = 8
	half := max(-bounds.Min.X, bounds.Max.X)
	bounds = image.Rect(-half, bounds.Min.Y, half, bounds.Max.Y).Inset(-1) // a margin, so that no frame bleeds into the next
	size := bounds.Size()
	sheet := wad.Picture{NRGBA: image.NewNRGBA(image.Rect(0, 0, directions*size.X, len(frames)*size.Y))}
	var poses []int
	for row, views := range frames {
		for column := range directions {
			v := views[(directions-column)%len(views)]
			sheet.Paint(v.Picture, area(v).Min.Sub(bounds.Min).Add(image.Pt(column*size.X, row*size.Y)), v.Mirrored)
		}
		poses = append(poses, row)
	}
	file := "characters/" + name + ".character.json"
	l.draft.AddPicture("characters/"+name+".png", sheet.NRGBA)
	if err := l.draft.AddJSON(file, map[string]any{
		"version": 1, "albedo": name + ".png", "filter": "nearest", "directions": directions,
		"frame": [2]int{size.X, size.Y}, "size": draft.Point{float64(size.X) / metre, float64(size.Y) / metre},
		"center":  -float64(bounds.Min.Y+bounds.Max.Y) / 2 / metre,
		"motions": map[string]any{"idle": map[string]any{"poses": poses, "fps": characterFPS}},
	}); err != nil {
		l.err = err
	}
	return draft.Sprite{Character: file}
}
