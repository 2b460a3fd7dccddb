package paint

// A field holds one number a pixel, top row first, and wraps on both axes.
type field struct {
	w, h int
	v    []float64
}

func (f field) at(x, y int) float64 { return f.v[Wrap(y, f.h)*f.w+Wrap(x, f.w)] }

// slope returns the rise for each pixel rightward and upward.
func (f field) slope(x, y int) (dx, dy float64) {
	return (f.at(x+1, y) - f.at(x-1, y)) / 2, (f.at(x, y-1) - f.at(x, y+1)) / 2
}

// blur applies a tent filter that reaches 2·radius pixels.
func (f field) blur(radius int) field {
	return f.box(radius, 1, 0).box(radius, 0, 1).box(radius, 1, 0).box(radius, 0, 1)
}

func (f field) box(radius, stepX, stepY int) field {
	out := field{f.w, f.h, make([]float64, len(f.v))}
	for y := range f.h {
		for x := range f.w {
			sum := 0.0
			for k := -radius; k <= radius; k++ {
				sum += f.at(x+k*stepX, y+k*stepY)
			}
			out.v[y*f.w+x] = sum / float64(2*radius+1)
		}
	}
	return out
}
