package debugviews

import (
	"math"
	"slices"

	"re2dlab/renderer"
	"re2dlab/world"
)

// A Painter turns a view into what the renderer needs for it. The zero value is ready.
type Painter struct {
	world    *world.World
	palette  *Palette
	order    map[world.CellID]float64 // from 0 for the first cell of the walk to 1 for the last
	outliner world.Outliner
}

// Palette returns the id colours of a world.
func (p *Painter) Palette(w *world.World) *Palette {
	if p.world != w {
		p.world, p.palette = w, newPalette(w)
	}
	return p.palette
}

var ink = world.Color{R: 8, G: 8, B: 12}

// View returns the view of a state. It is good until the next call.
func (p *Painter) View(v View, s *world.State, o Options) renderer.View {
	out := v.probe(o)
	out.Scale = v.Legend(o).Scale
	if out.Channel != renderer.Tint {
		return out
	}
	out.Scale = renderer.Scale{High: 1, Encoded: true, Blank: blank}
	bySpan := func(color func(world.SpanID) world.Color) func(renderer.Owner) world.Color {
		return func(owner renderer.Owner) world.Color {
			if span := owner.Span(s); span != world.None {
				return color(span)
			}
			return blank
		}
	}
	out.Prepare = func(sight *world.Sight, over *renderer.Overlay) { p.outline(s, sight, over, ink, 0.45, true) }
	switch v {
	case CellID:
		out.Tint = bySpan(func(id world.SpanID) world.Color { return p.Palette(s.World).Cells[s.World.Spans[id].Cell] })
	case SpanID:
		out.Tint = bySpan(func(id world.SpanID) world.Color { return p.Palette(s.World).Spans[id] })
	case Owner:
		out.Prepare, out.Tint = nil, func(owner renderer.Owner) world.Color {
			if owner.Surface == world.None {
				return idColor(-1 - owner.Sprite + 1<<20)
			}
			return p.Palette(s.World).Surfaces[owner.Surface]
		}
	case BSP:
		out.Prepare = func(sight *world.Sight, over *renderer.Overlay) {
			p.number(sight.Cells)
			p.outline(s, sight, over, world.White, 0.75, false)
		}
		tint := bySpan(func(id world.SpanID) world.Color {
			return renderer.Along(ramp, p.order[s.World.Spans[id].Cell])
		})
		out.Tint = func(owner renderer.Owner) world.Color { return ink.Mix(tint(owner), 0.45+0.55*relief(s, owner)) }
	case Portals:
		out.Prepare = func(sight *world.Sight, over *renderer.Overlay) { drawOpenings(s, sight, over) }
		out.Tint = func(owner renderer.Owner) world.Color { return ink.Mix(rgb(0x686c76), relief(s, owner)) }
	}
	return out
}

// relief is a brightness from 0 to 1 that tells floors, ceilings and walls apart.
func relief(s *world.State, owner renderer.Owner) float64 {
	if owner.Surface == world.None {
		return 1
	}
	f := &s.World.Surfaces[owner.Surface]
	if f.Material == world.Sky {
		return 0.15
	}
	return 0.62 + 0.3*f.Normal.H + 0.14*math.Abs(f.Normal.X)
}

func (p *Painter) number(cells []world.CellID) {
	if clear(p.order); p.order == nil {
		p.order = map[world.CellID]float64{}
	}
	for i, id := range cells {
		p.order[id] = float64(i) / float64(max(1, len(cells)-1))
	}
}

// outline draws round the visible floors and ceilings, which are the cells, and if asked round the walls.
func (p *Painter) outline(
	s *world.State, sight *world.Sight, over *renderer.Overlay, c world.Color, opacity float64, walls bool,
) {
	for _, id := range sight.Surfaces {
		if f := &s.World.Surfaces[id]; f.Material != world.Sky && f.Kind.Opaque() && (walls || f.Kind != world.Wall) {
			for _, ring := range p.outliner.Outline(s, id) {
				over.Outline(ring, c, opacity)
			}
		}
	}
}

func drawOpenings(s *world.State, sight *world.Sight, over *renderer.Overlay) {
	var openings []world.OpeningID
	for _, span := range sight.Spans {
		for id := range s.World.OpeningsOf(span) {
			openings = append(openings, id)
		}
	}
	slices.Sort(openings)
	through := slices.Sorted(slices.Values(sight.Passed))
	for _, id := range slices.Compact(openings) {
		ring, open := s.OpeningOutline(id)
		_, lookedThrough := slices.BinarySearch(through, id)
		color, fill := clipped, 0.03
		if !open {
			color, fill = shut, 0.3
		} else if lookedThrough {
			color, fill = passed, 0.012
		}
		over.Fill(ring[:], color, fill)
		over.Outline(ring[:], color, 0.9)
	}
}
