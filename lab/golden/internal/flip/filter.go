package flip

import (
	"image"
	"math"
)

const (
	// pixelsPerDegree is the paper's observer: 0.7 m from a monitor 0.7 m and 3,840 pixels wide.
	pixelsPerDegree = 3840 * math.Pi / 180
	// reach is the radius of the widest filter, ceil(3·p·sqrt(0.04/(2π²))).
	reach = 10
	// negligible is a weight too small to change a float32 sum.
	negligible = 1e-9
)

// A kernel is one factor of a separable filter: its weights from the centre outward, and 1 or -1
// for the sign with which they repeat on the other side.
type kernel struct {
	weights []float32
	mirror  float32
}

// newKernel samples f, and scales its positive weights to a sum of 1 and its negative ones to -1.
// It returns the sum of the positive ones as they were.
func newKernel(radius int, mirror float32, f func(x float64) float64) (kernel, float64) {
	var positive, negative float64
	for x := -radius; x <= radius; x++ {
		positive += max(f(float64(x)), 0)
		negative -= min(f(float64(x)), 0)
	}
	k := kernel{mirror: mirror}
	for x := 0; x <= radius; x++ {
		w := f(float64(x))
		switch {
		case w < 0:
			w /= negative
		case x > 0 && w/positive < negligible:
			return k, positive
		default:
			w /= positive
		}
		k.weights = append(k.weights, float32(w))
	}
	return k, positive
}

// sensitivity returns the blur a·sqrt(π/b)·exp(-π²d²/b), and its sum over the plane.
func sensitivity(a, b float64) (kernel, float64) {
	k, sum := newKernel(reach, 1, func(x float64) float64 {
		d := x / pixelsPerDegree
		return math.Exp(-math.Pi * math.Pi * d * d / b)
	})
	return k, a * math.Sqrt(math.Pi/b) * sum * sum
}

// feature returns a Gaussian of the width of an edge, times a polynomial in x/σ.
func feature(mirror float32, polynomial func(t float64) float64) kernel {
	sigma := 0.041 * pixelsPerDegree
	k, _ := newKernel(int(math.Ceil(3*sigma)), mirror, func(x float64) float64 {
		return polynomial(x/sigma) * math.Exp(-x*x/(2*sigma*sigma))
	})
	return k
}

var (
	lightBlur, _          = sensitivity(1, 0.0047)
	redGreenBlur, _       = sensitivity(1, 0.0053)
	wideBlur, wideSum     = sensitivity(34.1, 0.04)
	narrowBlur, narrowSum = sensitivity(13.5, 0.025)
	wideShare             = wideSum / (wideSum + narrowSum)
	smooth                = feature(1, func(float64) float64 { return 1 })
	edgeFinder            = feature(-1, func(t float64) float64 { return -t })
	pointFinder           = feature(1, func(t float64) float64 { return t*t - 1 })
)

// run filters one row: out[i] comes from the values at centre+i and at multiples of step from there.
func (k kernel) run(out, in []float32, centre, step int) {
	for i, v := range in[centre:][:len(out)] {
		out[i] = k.weights[0] * v
	}
	for d := 1; d < len(k.weights); d++ {
		w, mirror := k.weights[d], k.mirror
		before, after := in[centre-d*step:][:len(out)], in[centre+d*step:][:len(out)]
		for i := range out {
			out[i] += w * (after[i] + mirror*before[i])
		}
	}
}

type plane [tileSide * tileSide]float32

// A percept is a tile as the eye takes it in. The opponent channels are Y, X - Y and Y - Z:
// the paper's scales and offset pass through the blurs unchanged, and are undone after them.
type percept struct {
	light, redGreen, blueWide, blueNarrow plane
	edgeX, edgeY, pointX, pointY          plane

	opponent [3][padded * padded]float32
	across   [padded * tileSide]float32
}

func (p *percept) look(picture *image.RGBA, tile image.Rectangle) {
	width, height := tile.Dx(), tile.Dy()
	for y := range height + 2*reach {
		row := picture.Pix[min(max(tile.Min.Y+y-reach, 0), picture.Rect.Dy()-1)*picture.Stride:]
		for x := range width + 2*reach {
			c := row[4*min(max(tile.Min.X+x-reach, 0), picture.Rect.Dx()-1):][:3]
			xyz, i := toXYZ.times(vec{linear[c[0]], linear[c[1]], linear[c[2]]}), y*padded+x
			p.opponent[0][i] = float32(xyz[1])
			p.opponent[1][i] = float32(xyz[0] - xyz[1])
			p.opponent[2][i] = float32(xyz[1] - xyz[2])
		}
	}
	across := func(channel int, k kernel) {
		for y := range height + 2*reach {
			k.run(p.across[y*tileSide:][:width], p.opponent[channel][:], y*padded+reach, 1)
		}
	}
	down := func(out *plane, k kernel) { k.run(out[:height*tileSide], p.across[:], reach*tileSide, tileSide) }
	filter := func(out *plane, channel int, x, y kernel) {
		across(channel, x)
		down(out, y)
	}
	filter(&p.light, 0, lightBlur, lightBlur)
	filter(&p.redGreen, 1, redGreenBlur, redGreenBlur)
	filter(&p.blueWide, 2, wideBlur, wideBlur)
	filter(&p.blueNarrow, 2, narrowBlur, narrowBlur)
	filter(&p.edgeX, 0, edgeFinder, smooth)
	filter(&p.pointX, 0, pointFinder, smooth)
	filter(&p.edgeY, 0, smooth, edgeFinder)
	down(&p.pointY, pointFinder)
}

// color returns a pixel's blurred XYZ.
func (p *percept) color(i int) vec {
	y := float64(p.light[i])
	x := y + float64(p.redGreen[i])
	z := y - wideShare*float64(p.blueWide[i]) - (1-wideShare)*float64(p.blueNarrow[i])
	return vec{x, y, z}
}
