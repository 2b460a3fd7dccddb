// Package flip scores how different two pictures look, from 0 to 1 at each pixel. The method is
// that of Andersson, Nilsson, Akenine-Möller, Oskarsson, Åström and Fairchild, "FLIP: A Difference
// Evaluator for Alternating Images" (2020), for low dynamic range.
package flip

import (
	"bytes"
	"image"
	"math"
	"runtime"
	"sync"
)

// Pictures are scored a tile at a time: a tile's planes stay in the cache, and one that is the
// same in both pictures as far as the filters reach is never computed.
const (
	tileSide = 64
	padded   = tileSide + 2*reach
)

// A Map is the error at each pixel.
type Map struct {
	Width, Height int
	Errors        []float32 // row by row; nil for equal pictures
	Mean, Max     float64
	Worst         image.Point // the first pixel that has Max
}

// Compare scores two sRGB pictures with the same bounds, which start at (0, 0). It ignores alpha.
func Compare(a, b *image.RGBA) Map {
	m := Map{Width: a.Rect.Dx(), Height: a.Rect.Dy()}
	if bytes.Equal(a.Pix, b.Pix) {
		return m
	}
	m.Errors = make([]float32, m.Width*m.Height)
	tiles := make(chan image.Rectangle)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			var seen *[2]percept
			for tile := range tiles {
				if seen == nil {
					seen = new([2]percept)
				}
				seen[0].look(a, tile)
				seen[1].look(b, tile)
				m.score(tile, &seen[0], &seen[1])
			}
		})
	}
	for y := 0; y < m.Height; y += tileSide {
		for x := 0; x < m.Width; x += tileSide {
			tile := image.Rect(x, y, x+tileSide, y+tileSide).Intersect(a.Rect)
			if differ(a, b, tile.Inset(-reach).Intersect(a.Rect)) {
				tiles <- tile
			}
		}
	}
	close(tiles)
	workers.Wait()
	m.pool()
	return m
}

func differ(a, b *image.RGBA, area image.Rectangle) bool {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		rowA := a.Pix[a.PixOffset(area.Min.X, y):][:4*area.Dx()]
		rowB := b.Pix[b.PixOffset(area.Min.X, y):][:4*area.Dx()]
		if !bytes.Equal(rowA, rowB) {
			return true
		}
	}
	return false
}

func (m *Map) score(tile image.Rectangle, a, b *percept) {
	for y := range tile.Dy() {
		row := m.Errors[(tile.Min.Y+y)*m.Width+tile.Min.X:][:tile.Dx()]
		for x := range row {
			i := y*tileSide + x
			p, q := a.color(i), b.color(i)
			if p == q {
				continue
			}
			edge := length(a.edgeX[i], a.edgeY[i]) - length(b.edgeX[i], b.edgeY[i])
			point := length(a.pointX[i], a.pointY[i]) - length(b.pointX[i], b.pointY[i])
			feature := math.Sqrt(max(math.Abs(edge), math.Abs(point)) / math.Sqrt2)
			row[x] = float32(power(colorError(p, q), 1-feature))
		}
	}
}

func (m *Map) pool() {
	for i, e := range m.Errors {
		if m.Mean += float64(e); float64(e) > m.Max {
			m.Max, m.Worst = float64(e), image.Pt(i%m.Width, i/m.Width)
		}
	}
	m.Mean /= float64(len(m.Errors))
}

func length(x, y float32) float64 { return math.Sqrt(float64(x*x + y*y)) }

// power is math.Pow for x >= 0 and y > 0, without its special cases.
func power(x, y float64) float64 { return math.Exp(y * math.Log(x)) }
