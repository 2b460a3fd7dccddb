package paint

import "math"

// Hash returns a repeatable number in [0, 1) for a lattice point and a seed.
func Hash(x, y, seed int) float64 {
	h := uint64(x)*0x9e3779b97f4a7c15 + uint64(y)*0xd1b54a32d192ed03 + uint64(seed+1)*0x8cb92ba72f3d8dd7
	h = (h ^ h>>31) * 0xd6e8feb86659fd93
	h = (h ^ h>>29) * 0xd6e8feb86659fd93
	return float64(uint32(h>>32)) / (1 << 32)
}

// Wrap returns i modulo n, never negative.
func Wrap(i, n int) int {
	if i >= 0 && i < n {
		return i
	}
	return (i%n + n) % n
}

// Noise returns fractal value noise, mostly within ±0.6, whose largest
// features are about cellX by cellY pixels. It repeats with the picture.
func (t *Texel) Noise(cellX, cellY float64, octaves, seed int) float64 {
	return t.NoiseAt(t.X, t.Y, cellX, cellY, octaves, seed)
}

// NoiseAt is Noise read at another place in the picture.
func (t *Texel) NoiseAt(x, y, cellX, cellY float64, octaves, seed int) float64 {
	nx, ny := max(1, int(t.w/cellX+0.5)), max(1, int(t.h/cellY+0.5))
	sum, gain := 0.0, 0.7
	for o := range octaves {
		// Each octave is shifted so that their lattices do not line up into a grid.
		shift := 0.37 * float64(o+seed)
		sum += gain * lattice(x/t.w*float64(nx)+shift, y/t.h*float64(ny)+1.7*shift, nx, ny, seed*16+o)
		nx, ny, gain = nx*2, ny*2, gain*0.56
	}
	return sum
}

func lattice(x, y float64, nx, ny, seed int) float64 {
	fx, fy := math.Floor(x), math.Floor(y)
	x0, y0 := Wrap(int(fx), nx), Wrap(int(fy), ny)
	x1, y1 := Wrap(x0+1, nx), Wrap(y0+1, ny)
	u, v := x-fx, y-fy
	u, v = u*u*(3-2*u), v*v*(3-2*v)
	low := Hash(x0, y0, seed)*(1-u) + Hash(x1, y0, seed)*u
	high := Hash(x0, y1, seed)*(1-u) + Hash(x1, y1, seed)*u
	return 2*(low*(1-v)+high*v) - 1
}

// Cells splits the picture into irregular cells about size pixels across and
// returns the distance in pixels from (x, y) to the nearest border. It repeats
// with the picture.
func (t *Texel) Cells(x, y, size float64, seed int) float64 {
	nx, ny := max(1, int(t.w/size+0.5)), max(1, int(t.h/size+0.5))
	x, y = x/t.w*float64(nx), y/t.h*float64(ny)
	cx, cy := int(math.Floor(x)), int(math.Floor(y))
	first, second := 9.0, 9.0
	for j := cy - 1; j <= cy+1; j++ {
		for i := cx - 1; i <= cx+1; i++ {
			wi, wj := Wrap(i, nx), Wrap(j, ny)
			dx, dy := float64(i)+Hash(wi, wj, seed)-x, float64(j)+Hash(wi, wj, seed+1)-y
			d := dx*dx + dy*dy
			first, second = min(first, d), min(second, max(first, d))
		}
	}
	return (math.Sqrt(second) - math.Sqrt(first)) * size / 2
}
