package golden

import (
	"bytes"
	"image"
)

// around returns the lowest and the highest value among a pixel and its eight neighbours.
// A pixel's value is plane[pixel*stride].
func around[T uint8 | int32](plane []T, stride int, size image.Point, pixel int) (low, high int) {
	x, y := pixel%size.X, pixel/size.X
	low, high = int(plane[pixel*stride]), int(plane[pixel*stride])
	for j := max(y-1, 0); j <= min(y+1, size.Y-1); j++ {
		for i := max(x-1, 0); i <= min(x+1, size.X-1); i++ {
			v := int(plane[(j*size.X+i)*stride])
			low, high = min(low, v), max(high, v)
		}
	}
	return low, high
}

// beyondDrift returns the part of a pixel's change that no shift by one pixel explains: how far
// its value in either plane lies outside what the other has around it. So an edge may move and a
// texture may blur, but no line may come or go.
func beyondDrift[T uint8 | int32](before, after []T, stride int, size image.Point, pixel int) int {
	was, is := int(before[pixel*stride]), int(after[pixel*stride])
	low, high := around(before, stride, size, pixel)
	came := is - min(max(is, low), high)
	low, high = around(after, stride, size, pixel)
	if went := min(max(was, low), high) - was; abs(went) > abs(came) {
		return went
	}
	return came
}

// withoutDrift returns the picture after, with the listed pixels changed only as far as they are beyond drift.
func withoutDrift(before, after *image.RGBA, pixels []int) *image.RGBA {
	rest := &image.RGBA{Pix: bytes.Clone(after.Pix), Stride: after.Stride, Rect: after.Rect}
	for _, i := range pixels {
		for c := range 3 {
			excess := beyondDrift(before.Pix[c:], after.Pix[c:], 4, after.Rect.Max, i)
			rest.Pix[4*i+c] = before.Pix[4*i+c] + uint8(excess)
		}
	}
	return rest
}

// forgive returns the candidate's picture without the changes that rasterising alone explains: edges
// that have moved by a pixel, and slivers, which show only where they happen to cover a pixel's centre.
func forgive(golden, candidate *image.RGBA, changed, slivers []int) *image.RGBA {
	rest := withoutDrift(golden, candidate, changed)
	for _, i := range slivers {
		copy(rest.Pix[4*i:][:3], golden.Pix[4*i:])
	}
	return rest
}
