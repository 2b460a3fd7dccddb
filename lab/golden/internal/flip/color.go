package flip

import "math"

type vec [3]float64

func (a vec) dot(b vec) float64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

func (a vec) cross(b vec) vec {
	return vec{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

func (a vec) over(d float64) vec { return vec{a[0] / d, a[1] / d, a[2] / d} }

// A matrix is three rows.
type matrix [3]vec

func (m *matrix) times(v vec) vec { return vec{m[0].dot(v), m[1].dot(v), m[2].dot(v)} }

func (m *matrix) inverse() (inverse matrix) {
	for i := range 3 {
		column := m[(i+1)%3].cross(m[(i+2)%3])
		column = column.over(column.dot(m[i]))
		inverse[0][i], inverse[1][i], inverse[2][i] = column[0], column[1], column[2]
	}
	return inverse
}

func whiteIsOne(row vec) vec { return row.over(row.dot(vec{1, 1, 1})) }

var (
	toXYZ = matrix{
		whiteIsOne(vec{0.41238656, 0.35759149, 0.18045049}),
		whiteIsOne(vec{0.21263682, 0.71518298, 0.07218020}),
		whiteIsOne(vec{0.01933062, 0.11919716, 0.95037259}),
	}
	toRGB = toXYZ.inverse()

	// farthest is the distance from pure green to pure blue.
	farthest = distance(huntLab(vec{0, 1, 0}), huntLab(vec{0, 0, 1}))
)

// linear decodes sRGB.
var linear = func() (table [256]float64) {
	for i := range table {
		v := float64(i) / 255
		table[i] = v / 12.92
		if v > 0.04045 {
			table[i] = math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return table
}()

// huntLab turns linear RGB into CIELAB whose colours fade with its lightness.
func huntLab(rgb vec) vec {
	const knee = 6.0 / 29
	f := toXYZ.times(vec{min(max(rgb[0], 0), 1), min(max(rgb[1], 0), 1), min(max(rgb[2], 0), 1)})
	for i, t := range f {
		f[i] = t/(3*knee*knee) + 4.0/29
		if t > knee*knee*knee {
			f[i] = math.Cbrt(t)
		}
	}
	l := 116*f[1] - 16
	return vec{l, 5 * l * (f[0] - f[1]), 2 * l * (f[1] - f[2])}
}

func distance(p, q vec) float64 {
	a, b := p[1]-q[1], p[2]-q[2]
	return power(math.Abs(p[0]-q[0])+math.Sqrt(a*a+b*b), 0.7)
}

// colorError scores two colours in XYZ. Large distances all look alike, so they share the top of the scale.
func colorError(p, q vec) float64 {
	const knee, atKnee = 0.4, 0.95
	e := distance(huntLab(toRGB.times(p)), huntLab(toRGB.times(q))) / farthest
	if e < knee {
		return e * atKnee / knee
	}
	return atKnee + (e-knee)/(1-knee)*(1-atKnee)
}
