package terrain

import (
	"cmp"
	"image"
	"iter"
)

// points yields those of a rectangle in reading order.
func points(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

func readingOrder(a, b image.Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

// cellOf returns the cell that holds a point, also below 0.
func cellOf(p, grid image.Point) image.Point {
	p = p.Sub(p.Mod(image.Rectangle{Max: grid}))
	return image.Pt(p.X/grid.X, p.Y/grid.Y)
}

// cellsOf returns the cells that some pixels touch.
func cellsOf(r image.Rectangle, grid image.Point) image.Rectangle {
	return image.Rectangle{cellOf(r.Min, grid), cellOf(r.Max.Add(grid).Sub(image.Pt(1, 1)), grid)}
}

func pixelsOf(cells image.Rectangle, grid image.Point) image.Rectangle {
	return image.Rect(cells.Min.X*grid.X, cells.Min.Y*grid.Y, cells.Max.X*grid.X, cells.Max.Y*grid.Y)
}

// The four sides of a cell, clockwise from the north: the way each runs, and the corner that it starts at.
var (
	headings = [4]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	starts   = [4]image.Point{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
)

// outlines splits some cells, given in reading order, into the patches that hang together by their
// sides. It yields the corners of each: its outline, and then those of its holes.
func outlines(cells []image.Point) iter.Seq[[][]image.Point] {
	return func(yield func([][]image.Point) bool) {
		// A bit for each side that has been walked, and one for belonging to a patch.
		const taken = 1 << 4
		state := make(map[image.Point]uint8, len(cells))
		for _, cell := range cells {
			state[cell] = 0
		}
		for _, first := range cells {
			if state[first] != 0 {
				continue
			}
			var rings [][]image.Point
			state[first] = taken
			for queue := []image.Point{first}; len(queue) > 0; queue = queue[1:] {
				for side := range headings {
					beyond := queue[0].Add(headings[(side+3)%4])
					if was, in := state[beyond]; in && was&taken == 0 {
						state[beyond], queue = was|taken, append(queue, beyond)
					} else if !in && state[queue[0]]&(1<<side) == 0 {
						rings = append(rings, walk(state, queue[0], side))
					}
				}
			}
			if !yield(rings) {
				return
			}
		}
	}
}

// walk follows a border until it closes. Where two cells touch by a corner it keeps them apart.
func walk(state map[image.Point]uint8, cell image.Point, side int) (ring []image.Point) {
	for state[cell]&(1<<side) == 0 {
		state[cell] |= 1 << side
		ahead, end := cell.Add(headings[side]), cell.Add(starts[(side+1)%4])
		across := ahead.Add(headings[(side+3)%4])
		if _, in := state[ahead]; !in {
			ring, side = append(ring, end), (side+1)%4
		} else if _, in := state[across]; in {
			ring, cell, side = append(ring, end), across, (side+3)%4
		} else {
			cell = ahead
		}
	}
	return ring
}
