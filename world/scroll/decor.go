package scroll

import (
	"image"
	"math"
	"slices"

	"re2dlab/world"
)

// A Quad is a picture on a parallelogram.
type Quad struct {
	Glyph               int
	Corner, Right, Down world.Vec2
	// From and To are the picture's places at Corner and opposite it. It repeats beyond 0 and 1.
	From, To world.Vec2
	Opacity  float64
}

// decor is the tile objects of an object layer, or the picture of an image layer. Like sprites,
// they are in no ring, and so keep a parallax of their own.
type decor struct {
	Parallax         world.Vec2
	Quads            []Quad // in the order of drawing
	RepeatX, RepeatY bool   // of an image layer

	buckets map[image.Point][]int
	large   []int // in no bucket
}

// A bucket is about a view across, so that a frame looks into few.
const bucketSide, mostBuckets = 256, 64

func (q *Quad) bounds() image.Rectangle {
	lo, hi := q.Corner, q.Corner
	for _, side := range [2]world.Vec2{q.Right, q.Down} {
		lo = lo.Add(world.Vec2{X: min(side.X, 0), Y: min(side.Y, 0)})
		hi = hi.Add(world.Vec2{X: max(side.X, 0), Y: max(side.Y, 0)})
	}
	return image.Rect(int(math.Floor(lo.X)), int(math.Floor(lo.Y)), int(math.Ceil(hi.X)), int(math.Ceil(hi.Y)))
}

// cellsOf returns the cells of a size that a rectangle touches.
func cellsOf(r image.Rectangle, cell image.Point) image.Rectangle {
	left, top := floorDiv(r.Min.X, cell.X), floorDiv(r.Min.Y, cell.Y)
	right, bottom := -floorDiv(-r.Max.X, cell.X), -floorDiv(-r.Max.Y, cell.Y)
	return image.Rect(left, top, right, bottom)
}

// points yields a rectangle's points, row by row.
func points(r image.Rectangle) func(yield func(image.Point) bool) {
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

func (d *decor) link() {
	d.buckets = map[image.Point][]int{}
	for i := range d.Quads {
		touched := cellsOf(d.Quads[i].bounds(), image.Pt(bucketSide, bucketSide))
		if d.RepeatX || d.RepeatY || float64(touched.Dx())*float64(touched.Dy()) > mostBuckets {
			d.large = append(d.large, i)
			continue
		}
		for at := range points(touched) {
			d.buckets[at] = append(d.buckets[at], i)
		}
	}
}

// gather appends what a view shows of the decor, placed from the view's corner.
func (v *Viewport) gather(d *decor, view image.Rectangle) {
	v.near = append(v.near[:0], d.large...)
	for at := range points(cellsOf(view, image.Pt(bucketSide, bucketSide))) {
		v.near = append(v.near, d.buckets[at]...)
	}
	slices.Sort(v.near)
	size := vec(view.Size())
	for _, i := range slices.Compact(v.near) {
		q := d.Quads[i]
		q.Corner = q.Corner.Sub(vec(view.Min))
		if d.RepeatX {
			q.From.X = math.Mod(-q.Corner.X, q.Right.X) / q.Right.X
			q.To.X, q.Corner.X, q.Right.X = q.From.X+size.X/q.Right.X, 0, size.X
		}
		if d.RepeatY {
			q.From.Y = math.Mod(-q.Corner.Y, q.Down.Y) / q.Down.Y
			q.To.Y, q.Corner.Y, q.Down.Y = q.From.Y+size.Y/q.Down.Y, 0, size.Y
		}
		if q.bounds().Overlaps(image.Rectangle{Max: view.Size()}) {
			v.Quads = append(v.Quads, q)
		}
	}
}

func vec(p image.Point) world.Vec2 { return world.Vec2{X: float64(p.X), Y: float64(p.Y)} }

func nearest(v world.Vec2) image.Point {
	return image.Pt(int(math.Floor(v.X+0.5)), int(math.Floor(v.Y+0.5)))
}
