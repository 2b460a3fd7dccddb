package layers

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"re2dlab/world"
	"re2dlab/world/scroll"
)

// Describe names the tile or sprite that one of the frame's quads shows.
func (q *Queue) Describe(quad int) string {
	after, _ := slices.BinarySearchFunc(q.runs, int32(quad+1), func(run gpuRun, quad int32) int {
		return cmp.Compare(run.first, quad)
	})
	run, source := &q.runs[after-1], q.sources[after-1]
	n := quad - int(run.first)
	if run.ring[0] != 0 {
		return q.describeTile(source, n)
	}
	sprite := q.sprites[int(run.start)+n]
	switch {
	case source.Run != nil:
		return "a picture of " + source.name()
	case sprite == world.None:
		return "the fade"
	}
	return fmt.Sprintf("the sprite %s on %s", q.frame.Scroll.Sprites[sprite].Picture, source.name())
}

func (s runSource) name() string {
	switch {
	case s.layer == scroll.HUD:
		return "the HUD"
	case s.Run != nil && s.Name != "":
		return fmt.Sprintf("%q in layer %d", s.Name, s.layer)
	}
	return fmt.Sprint("layer ", s.layer)
}

// describeTile names the nth tile of a run, in the order of drawing.
func (q *Queue) describeTile(source runSource, n int) string {
	v, tiles := &q.Viewport, source.Tiles
	at := tiles.Min.Add(image.Pt(n%tiles.Dx(), n/tiles.Dx()))
	if v.Leftward {
		at.X = tiles.Min.X + tiles.Max.X - 1 - at.X
	}
	if v.Upward {
		at.Y = tiles.Min.Y + tiles.Max.Y - 1 - at.Y
	}
	tile := v.Tile(v.Rings[source.layer].Slot(source.Plane, at))
	at = at.Sub(source.Shift)
	return fmt.Sprintf("tile %d of %s, column %d, row %d", tile, source.name(), at.X, at.Y)
}
