package terrain

import (
	"fmt"
	"image"
	"image/draw"
	"maps"
	"slices"

	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/tiled"
)

// The most pixels a side of a sheet. An animated one is painted once for each frame, so it hugs its cells.
const (
	stillSide    = 2048
	animatedSide = 256
)

// A sheet is one material for the tops of many decks, which do not overlap on the plan.
type sheet struct {
	cells  image.Rectangle
	deck   int
	beats  []int // the milliseconds of each frame; one 0 if it is still
	forms  []form
	shaped map[form][]image.Point
}

type sheetKey struct {
	page   image.Point
	deck   int
	rhythm string
}

// addDecks sorts the decks into sheets, paints those, and adds a room or solid for each patch of equal decks.
func (c *converter) addDecks() {
	var sheets []*sheet
	byKey, rhythms := map[sheetKey]*sheet{}, map[string][]int{}
	for _, cell := range slices.SortedFunc(maps.Keys(c.columns), readingOrder) {
		for i, d := range c.columns[cell] {
			c.endHeldAnimations(d, cell)
			key, side := sheetKey{deck: i, rhythm: rhythm(d.marks)}, stillSide
			if key.rhythm != "" {
				side = animatedSide
			}
			if rhythms[key.rhythm] == nil {
				rhythms[key.rhythm] = c.beats(d, cell)
			}
			key.page = cellOf(cell, image.Pt(max(1, side/c.m.Grid.X), max(1, side/c.m.Grid.Y)))
			s := byKey[key]
			if s == nil {
				s = &sheet{deck: i, beats: rhythms[key.rhythm], shaped: map[form][]image.Point{}}
				byKey[key], sheets = s, append(sheets, s)
			}
			if s.shaped[d.form] == nil {
				s.forms = append(s.forms, d.form)
			}
			s.cells = s.cells.Union(image.Rectangle{cell, cell.Add(image.Pt(1, 1))})
			s.shaped[d.form] = append(s.shaped[d.form], cell)
		}
	}
	for _, s := range sheets {
		size := pixelsOf(s.cells, c.m.Grid).Size()
		c.spend(size.X * size.Y * len(s.beats))
	}
	for i := 0; i < len(sheets) && c.err == nil; i++ {
		s := sheets[i]
		top := draft.Face{Material: c.paintSheet(s), Offset: c.corner(s.cells.Min)}
		for _, f := range s.forms {
			for rings := range outlines(s.shaped[f]) {
				c.addPatch(s.deck, f, top, rings)
			}
		}
	}
}

// endHeldAnimations leaves a deck with animations that all repeat, or all stop: its material cannot do both.
func (c *converter) endHeldAnimations(d deck, cell image.Point) {
	if !slices.ContainsFunc(d.marks, func(m mark) bool { return m.ink.period > 0 && !m.ink.holds }) {
		return
	}
	for i, m := range d.marks {
		if m.ink.holds {
			d.marks[i].ink = m.ink.ended()
			const kind = "animations that stop, in a cell with one that repeats"
			c.Repair(place(d.layer, cell), kind, "they show their last frame")
		}
	}
}

// rhythm is equal for marks that change at the same times, and "" for those that never do.
func rhythm(marks []mark) string {
	var all []string
	for _, m := range marks {
		if m.ink.period > 0 {
			all = append(all, fmt.Sprint(m.ink.beats()))
		}
	}
	if all == nil {
		return ""
	}
	slices.Sort(all)
	return fmt.Sprint(slices.Compact(all))
}

func (k *ink) beats() (milliseconds []int) {
	for _, f := range k.frames {
		milliseconds = append(milliseconds, f.milliseconds)
	}
	return milliseconds
}

// mostFrames is as many as a material's animation can have.
const mostFrames = 256

// beats returns the lengths of the frames that a deck shows until all its animations start over together.
func (c *converter) beats(d deck, cell image.Point) (milliseconds []int) {
	for now := 0; len(milliseconds) < mostFrames; {
		step, together, stopped := 0, true, true
		for _, m := range d.marks {
			if left := m.ink.left(now); left > 0 && (step == 0 || left < step) {
				step = left
			}
		}
		now, milliseconds = now+step, append(milliseconds, step)
		for _, m := range d.marks {
			together = together && now%max(m.ink.period, 1) == 0
			stopped = stopped && (m.ink.period == 0 || m.ink.holds && now >= m.ink.period-heldMilliseconds)
		}
		if together {
			return milliseconds
		}
		if stopped {
			return append(milliseconds, heldMilliseconds)
		}
	}
	c.Repair(place(d.layer, cell), "animations that need more than 256 frames", "they start over early")
	return milliseconds
}

// left returns the milliseconds until the ink's next frame, or 0 if it is still.
func (k *ink) left(now int) int {
	end := -(now % max(k.period, 1))
	for _, f := range k.frames {
		if end += f.milliseconds; end > 0 {
			break
		}
	}
	return end
}

func place(l *tiled.Layer, cell image.Point) string {
	return fmt.Sprintf("layer %q, column %d, row %d", l.Name, cell.X, cell.Y)
}

// paintSheet adds a sheet's material. It paints the cells of other sheets too, which smaller mip levels mix in.
func (c *converter) paintSheet(s *sheet) string {
	area, now := pixelsOf(s.cells, c.m.Grid), 0
	return c.addMaterial("top", draft.Material{}, s.beats, func(i int) *image.NRGBA {
		picture := image.NewRGBA(area)
		draw.Draw(picture, area, image.NewUniform(c.background), image.Point{}, draw.Src)
		for cell := range points(s.cells) {
			if col := c.columns[cell]; len(col) > 0 {
				box := pixelsOf(image.Rectangle{cell, cell.Add(image.Pt(1, 1))}, c.m.Grid)
				for _, m := range col[min(s.deck, len(col)-1)].marks {
					draw.Draw(picture, box, m.ink.at(now), box.Min.Sub(m.at), draw.Over)
				}
			}
		}
		now += s.beats[i]
		return &image.NRGBA{Pix: picture.Pix, Stride: picture.Stride, Rect: area} // it is opaque
	})
}

// addPatch adds the room or solid of some equal decks.
func (c *converter) addPatch(index int, f form, top draft.Face, rings [][]image.Point) {
	var outline draft.Outline
	for i, ring := range rings {
		corners := make([]draft.Point, len(ring))
		for j, cell := range ring {
			corners[j] = c.corner(cell)
			c.hold(corners[j], f.top.At(corners[j]))
			c.hold(corners[j], f.top.At(corners[j])-f.depth)
		}
		if i == 0 {
			outline.Polygon = corners
		} else {
			outline.Holes = append(outline.Holes, corners)
		}
	}
	first := slices.MinFunc(rings[0], readingOrder)
	d := c.columns[first][index]
	if f.side == nil {
		shade := c.background
		if len(d.marks) > 0 {
			shade = d.marks[0].ink.shade()
		}
		f.side = c.colorInk(shade, tiled.White)
	}
	side := draft.Face{Material: c.material("side", materialKey{albedo: f.side})}
	id := fmt.Sprintf("%d,%d", first.X, first.Y)
	if f.depth > 0 {
		bottom := f.top
		bottom.C, top.Pinned, side.Pinned, side.Offset[1] = tidy(bottom.C-f.depth), new(false), new(false), f.depth
		c.Map.Solids = append(c.Map.Solids, draft.Solid{
			ID: c.id("deck " + id), Source: place(d.layer, first), Bottom: bottom, Top: f.top,
			TopMaterial: top, SideMaterial: side, BottomMaterial: side, Outline: outline,
		})
		return
	}
	if f.top.Level() {
		side.Offset[1] = f.top.C
	}
	c.Map.Rooms = append(c.Map.Rooms, draft.Room{
		ID: "ground " + id, Source: place(d.layer, first), In: []string{outside},
		Floor: f.top, FloorMaterial: top, SideMaterial: side, Outline: outline,
	})
}
