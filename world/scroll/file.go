package scroll

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"image"
	"math"
	"slices"

	"re2dlab/world"
)

// MarshalJSON writes the scene with its tiles and pictures, so that it needs no other file.
func (s *Scene) MarshalJSON() ([]byte, error) {
	return json.Marshal(newSceneRecord(*s))
}

func encodeTiles(p Plane) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, p.Cells.leaves()) // a leaf's size is fixed
	return data
}

var errScene = errors.New("its scrolling layers do not fit together")

// UnmarshalJSON reads and checks what MarshalJSON wrote.
func (s *Scene) UnmarshalJSON(data []byte) error {
	var record sceneRecord
	if err := json.Unmarshal(data, &record); err != nil {
		return err
	}
	*s = record.live()
	if !s.sound() || len(record.Tiles) != len(s.Planes) {
		return errScene
	}
	s.Art.link()
	for i, p := range s.Planes {
		if p.Decor != nil {
			p.Decor.link()
		}
		if err := s.decodeTiles(i, record.Tiles[i]); err != nil {
			return err
		}
	}
	return nil
}

// decodeTiles fills a plane with what encodeTiles wrote.
func (s *Scene) decodeTiles(plane int, data []byte) error {
	leaves, err := decodeLeaves(data)
	if err != nil {
		return err
	}
	for _, l := range leaves {
		corner := s.Bounds.Min.Add(image.Pt(int(l.X), int(l.Y)))
		tile := func(at image.Point) Tile {
			at = at.Sub(corner)
			return l.Tiles[at.Y*fan+at.X]
		}
		if err := s.write(plane, square(corner, fan), tile); err != nil {
			return err
		}
	}
	return nil
}

// farthest is beyond any place or length that a map or a script can give.
const farthest = 1e12

func within(limit float64, list ...world.Vec2) bool {
	return !slices.ContainsFunc(list, func(v world.Vec2) bool { return max(math.Abs(v.X), math.Abs(v.Y)) > limit })
}

// sound reports whether a viewport can follow the scene.
func (s *Scene) sound() bool {
	size := s.Bounds.Size()
	ok := s.Art != nil && min(size.X, size.Y, s.Cell.X, s.Cell.Y) > 0 && within(maxSide, vec(size), vec(s.Cell)) &&
		within(farthest, vec(s.Bounds.Min), s.Origin, s.Start) && len(s.Planes) <= maxPlanes
	if !ok {
		return false
	}
	known := func(glyph int) bool { return glyph >= 0 && glyph < len(s.Art.Glyphs) }
	badFrame := func(f Frame) bool { return !known(f.Glyph) || f.Milliseconds < 0 }
	badQuad := func(q Quad) bool { return !known(q.Glyph) || !within(farthest, q.Corner, q.Right, q.Down) }
	for _, g := range s.Art.Glyphs {
		p := g.Picture
		ok = ok && p != nil && p.Rect.Min == image.Point{} && !p.Rect.Empty() && within(maxSide, vec(p.Rect.Max))
		ok = ok && p.Stride == 4*p.Rect.Dx() && len(p.Pix) == p.Stride*p.Rect.Dy()
		ok = ok && !slices.ContainsFunc(g.Frames, badFrame)
	}
	var filled [Layers]bool
	last := 0
	for _, p := range s.Planes {
		if p.Layer < last || p.Layer >= Layers || !within(farthest, vec(p.Offset)) {
			return false
		}
		last, filled[p.Layer] = p.Layer, filled[p.Layer] || p.Decor == nil
		if p.Decor != nil {
			ok = ok && within(farthest, p.Decor.Parallax) && !slices.ContainsFunc(p.Decor.Quads, badQuad)
		}
	}
	for i, l := range s.Layers {
		ok = ok && filled[i] && within(maxParallax, l.Parallax) && within(farthest, l.Offset)
	}
	return ok
}

// Check returns an error for a state, read from a file, that cannot be drawn.
func (s *State) Check() error {
	badSlot := s.Shown < world.None || s.Shown >= Scenes
	badView := s.View != (image.Point{}) && min(s.View.X, s.View.Y) < 1
	badLayer := func(p Sprite) bool { return p.Layer < 0 || p.Layer > HUD }
	if badSlot || badView || !within(farthest, s.Anchor) ||
		len(s.Sprites) > world.MaxSprites || slices.ContainsFunc(s.Sprites, badLayer) {
		return errScene
	}
	return nil
}
