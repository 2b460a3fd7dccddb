package debugviews

import (
	"math"

	"re2dlab/world"
)

// A Palette gives the cells, spans and surfaces of a world their colours. A colour depends on
// the world alone, and is clearly unlike those of the neighbours.
type Palette struct {
	Cells, Spans, Surfaces []world.Color
}

const (
	// unlike is the distance between two sRGB colours at which nobody takes them for one.
	unlike = 80
	// tries bounds the search for such a colour; the best of them is taken.
	tries = 24
	// Only this many of the neighbours coloured last are looked at, so a hall of a thousand walls stays cheap.
	mostNeighbours = 48
)

func newPalette(w *world.World) *Palette {
	next := make([][]world.SpanID, len(w.Spans))
	for _, o := range w.Openings {
		a, b := o.Spans[0], o.Spans[1]
		next[a], next[b] = append(next[a], b), append(next[b], a)
	}
	p := &Palette{}
	p.Cells = colorAll(len(w.Cells), func(id int, add func(int)) {
		for s := w.Cells[id].Spans.First; s < w.Cells[id].Spans.End; s++ {
			for _, n := range next[s] {
				add(int(w.Spans[n].Cell))
			}
		}
	})
	p.Spans = colorAll(len(w.Spans), func(id int, add func(int)) {
		for s := w.Cells[w.Spans[id].Cell].Spans.First; int(s) < id; s++ {
			add(int(s))
		}
		for _, n := range next[id] {
			add(int(n))
		}
	})
	p.Surfaces = colorAll(len(w.Surfaces), func(id int, add func(int)) {
		f := &w.Surfaces[id]
		touch := func(span world.SpanID) {
			r := w.Spans[span].Surfaces
			for other := r.First; other < min(r.End, r.First+mostNeighbours); other++ {
				g := &w.Surfaces[other]
				if f.Kind.Upright() && g.Kind.Upright() && (f.From == g.To || f.To == g.From || f.From == g.From) ||
					span == f.Span && f.Kind.Upright() != g.Kind.Upright() || !f.Kind.Upright() && f.Kind == g.Kind {
					add(int(other))
				}
			}
		}
		add(id - 1)
		touch(f.Span)
		for _, n := range next[f.Span][:min(len(next[f.Span]), mostNeighbours)] {
			touch(n)
		}
	})
	return p
}

// colorAll colours things in turn, each unlike its neighbours that have a colour already.
func colorAll(count int, neighbours func(id int, add func(int))) []world.Color {
	colors := make([]world.Color, count)
	var taken []world.Color
	for id := range colors {
		taken = taken[:0]
		neighbours(id, func(other int) {
			if other >= 0 && other < id {
				taken = append(taken, colors[other])
			}
		})
		best := -1.0
		for try := 0; try < tries && best < unlike; try++ {
			c, nearest := idColor(id*tries+try), math.Inf(1)
			for _, other := range taken[max(0, len(taken)-mostNeighbours):] {
				nearest = min(nearest, distance(c, other))
			}
			if nearest > best {
				colors[id], best = c, nearest
			}
		}
	}
	return colors
}

// idColor spreads numbers evenly over the colours that are neither dark nor glaring, by steps
// that are the powers of 1/g, where g⁴ = g + 1.
func idColor(n int) world.Color {
	channel := func(step float64) uint8 {
		_, t := math.Modf(0.5 + float64(n)*step)
		return uint8(60 + 185*t)
	}
	return world.Color{R: channel(0.8191725134), G: channel(0.6710436067), B: channel(0.5497004779)}
}

func distance(a, b world.Color) float64 {
	red, green, blue := float64(a.R)-float64(b.R), float64(a.G)-float64(b.G), float64(a.B)-float64(b.B)
	return world.Vec3{X: red, Y: green, H: blue}.Len()
}
