package art

import (
	"image"
	"math"

	"re2dlab/world"
)

// An Octagon is a rectangle with its corners cut off, which spares a card a fifth of its pixels.
type Octagon struct {
	image.Rectangle
	// Cuts is how many texels of each side are cut off: at the top left, bottom left, bottom right and top right.
	Cuts [4]int
	// Nearest and Farthest bound the baked depths of its pixels, in metres toward the viewer.
	Nearest, Farthest float64
}

// measure finds what each frame fills, so that neither its card nor its bounds are mostly empty.
func (f *Figure) measure(albedo, relief *image.NRGBA) {
	blur := 1 << f.LastLevel // texels that the smallest mip level joins
	farthest := 0.0
	for frame := range f.Frames() {
		filled, reach := f.measureFrame(albedo, relief, f.Corner(frame), blur/2+1)
		f.Filled = append(f.Filled, filled)
		farthest = max(farthest, reach)
	}
	f.Radius = farthest + float64(blur)*f.texelSize().Len()
}

// texelSize is in metres.
func (f *Figure) texelSize() world.Vec2 {
	return world.Vec2{X: f.Size[0] / float64(f.Frame[0]), Y: f.Size[1] / float64(f.Frame[1])}
}

// measureFrame returns an octagon with a margin around all that a frame shows, and how far from the
// frame's centre that reaches in metres.
func (f *Figure) measureFrame(albedo, relief *image.NRGBA, corner image.Point, margin int) (Octagon, float64) {
	w, h, texel := f.Frame[0], f.Frame[1], f.texelSize()
	low, high := image.Pt(w, h), image.Point{}
	// The least Manhattan distance of a shown texel from each of the frame's corners.
	nearest := [4]int{w + h, w + h, w + h, w + h}
	farthestSquared := 0.0
	for y := range h {
		alphas := albedo.PixOffset(corner.X, corner.Y+y) + 3
		for x := range w {
			if albedo.Pix[alphas+4*x] == 0 {
				continue
			}
			low = image.Pt(min(low.X, x), min(low.Y, y))
			high = image.Pt(max(high.X, x+1), y+1)
			toRight, toBottom := w-1-x, h-1-y
			for i, distance := range [4]int{x + y, x + toBottom, toRight + toBottom, toRight + y} {
				nearest[i] = min(nearest[i], distance)
			}
			depth := (float64(relief.Pix[alphas+4*x])/255 - 0.5) * f.DepthRange
			p := world.Vec3{X: float64(x-w/2) * texel.X, Y: float64(y-h/2) * texel.Y, H: depth}
			farthestSquared = max(farthestSquared, p.Dot(p))
		}
	}
	o := Octagon{Rectangle: image.Rectangle{low, high}.Inset(-margin).Intersect(image.Rect(0, 0, w, h))}
	left, top, right, bottom := o.Min.X, o.Min.Y, w-o.Max.X, h-o.Max.Y
	for i, outside := range [4]int{left + top, left + bottom, right + bottom, right + top} {
		o.Cuts[i] = max(0, min(nearest[i]-outside-2*margin, min(o.Dx(), o.Dy())/2-1))
	}
	o.Nearest, o.Farthest = f.measureDepths(relief, o.Add(corner))
	return o, math.Sqrt(farthestSquared)
}

// measureDepths returns the greatest and the least depth that a pixel may get in a part of the sheets.
// That includes the holes, which a filter mixes in.
func (f *Figure) measureDepths(relief *image.NRGBA, part image.Rectangle) (nearest, farthest float64) {
	low, high := uint8(math.MaxUint8), uint8(0)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			depth := relief.Pix[relief.PixOffset(x, y)+3]
			low, high = min(low, depth), max(high, depth)
		}
	}
	metres := func(depth uint8) float64 { return (float64(depth)/math.MaxUint8 - 0.5) * f.DepthRange }
	return metres(high), metres(low)
}
