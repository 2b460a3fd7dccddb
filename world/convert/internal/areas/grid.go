package areas

import (
	"math"
	"slices"
	"sort"
)

// A grid lists the stretches, by their even halves, that pass through each of its cells. Its rows
// and columns each hold about as many corners, so that a far-off control sector does not crowd
// the rest of the map into one cell.
type grid struct {
	columns, rows []float64 // the borders between them
	cells         [][]int32
}

// fill reports false when testing each cell's stretches against one another would take seconds.
func (g *grid) fill(halves []Half) bool {
	const samples, pairsAllowed, pairsEach = 8192, 200_000_000, 2000
	var xs, ys []float64
	for i := 0; i < len(halves); i += 1 + len(halves)/samples {
		xs, ys = append(xs, float64(halves[i].From.X)), append(ys, float64(halves[i].From.Y))
	}
	side := int(math.Sqrt(float64(len(halves)))/2) + 1
	g.columns, g.rows = borders(xs, side), borders(ys, side)
	g.cells = make([][]int32, (len(g.columns)+1)*(len(g.rows)+1))
	pairs := 0
	for h := 0; h < len(halves); h += 2 {
		half := &halves[h]
		low, high := float64(min(half.From.Y, half.To.Y)), float64(max(half.From.Y, half.To.Y))
		for row, last := index(g.rows, low), index(g.rows, high); row <= last; row++ {
			x0, x1, top := float64(half.From.X), float64(half.To.X), high
			if row < last {
				top = g.rows[row]
			}
			if half.From.Y != half.To.Y {
				x0, x1, low = half.xAt(low), half.xAt(top), top
			}
			const rounding = 0.125
			west, east := index(g.columns, min(x0, x1)-rounding), index(g.columns, max(x0, x1)+rounding)
			for column := west; column <= east; column++ {
				cell := g.cell(column, row)
				pairs, *cell = pairs+len(*cell), append(*cell, int32(h))
			}
		}
		if pairs > pairsAllowed+pairsEach*len(halves)/2 {
			return false
		}
	}
	return true
}

// borders returns values that divide some others into equal parts. None is a whole or half number.
func borders(values []float64, parts int) (between []float64) {
	slices.Sort(values)
	for i := 1; i < parts; i++ {
		between = append(between, values[i*len(values)/parts]+0.25)
	}
	return slices.Compact(between)
}

func index(borders []float64, value float64) int { return sort.SearchFloat64s(borders, value) }

func (g *grid) cell(column, row int) *[]int32 { return &g.cells[row*(len(g.columns)+1)+column] }

func (h *Half) xAt(y float64) float64 {
	return float64(h.From.X) + float64(h.To.X-h.From.X)*(y-float64(h.From.Y))/float64(h.To.Y-h.From.Y)
}

// westOf returns the first half that a ray meets going west, or -1. No corner may be level with the ray.
func (p *Plan) westOf(x, y float64) int {
	g, found, nearest := &p.grid, -1, math.Inf(-1)
	for column, row := index(g.columns, x), index(g.rows, y); column >= 0; column-- {
		for _, h := range *g.cell(column, row) {
			half := &p.Halves[h]
			southward := float64(half.From.Y) > y
			if southward == (float64(half.To.Y) > y) {
				continue
			}
			if at := half.xAt(y); at < x && at > nearest {
				found, nearest = int(h), at
				if !southward {
					found ^= 1
				}
			}
		}
		if column > 0 && nearest > g.columns[column-1] {
			break
		}
	}
	return found
}
