package flip

import (
	"bytes"
	"encoding/csv"
	"image"
	"image/draw"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const authors = "../../../../../shared/data/flip"

func read(t *testing.T, name string) *image.RGBA {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(authors, name))
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	p := image.NewRGBA(picture.Bounds())
	draw.Draw(p, p.Rect, picture, image.Point{}, draw.Src)
	return p
}

func TestTheAuthorsValues(t *testing.T) {
	table, err := os.ReadFile(filepath.Join(authors, "expected.csv"))
	if err != nil {
		t.Skip("the authors' values are not here: ", err)
	}
	rows, err := csv.NewReader(bytes.NewReader(table)).ReadAll()
	if err != nil || len(rows) != 7 {
		t.Fatalf("%d rows, %v", len(rows), err)
	}
	for _, row := range rows[1:] {
		m := Compare(read(t, "crop.png"), read(t, row[0]))
		for column, got := range map[int]float64{1: m.Mean, 6: m.Max} {
			if want, err := strconv.ParseFloat(row[column], 64); err != nil || math.Abs(got-want) > 1e-4 {
				t.Errorf("%s: %s is %.6f, want %s", row[0], rows[0][column], got, row[column])
			}
		}
		want := read(t, strings.Replace(row[0], ".png", ".error.png", 1))
		for i, got := range m.Picture().Pix {
			if d := int(got) - int(want.Pix[4*i]); d < -1 || d > 1 {
				t.Fatalf("%s: (%d, %d) is %d, want %d", row[0], i%m.Width, i/m.Width, got, want.Pix[4*i])
			}
		}
	}
}

func noise(random *rand.Rand, width, height int) *image.RGBA {
	p := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range p.Pix {
		p.Pix[i] = uint8(random.Uint32())
	}
	return p
}

// plainLook filters one pixel with whole two-dimensional kernels, as the paper states them.
func plainLook(p *image.RGBA, x, y int) (xyz vec, edge, point float64) {
	filter := func(channel, radius int, weight func(dx, dy float64) float64) float64 {
		var sums, weights [2]float64 // positive, negative
		for dy := -radius; dy <= radius; dy++ {
			for dx := -radius; dx <= radius; dx++ {
				c := p.RGBAAt(min(max(x+dx, 0), p.Rect.Dx()-1), min(max(y+dy, 0), p.Rect.Dy()-1))
				v := toXYZ.times(vec{linear[c.R], linear[c.G], linear[c.B]})
				w, side := weight(float64(dx), float64(dy)), 0
				if w < 0 {
					side = 1
				}
				sums[side] += w * vec{v[1], v[0] - v[1], v[1] - v[2]}[channel]
				weights[side] += math.Abs(w)
			}
		}
		return sums[0]/weights[0] + sums[1]/max(weights[1], 1e-300)
	}
	var o vec
	for channel, terms := range [][][2]float64{{{1, 0.0047}}, {{1, 0.0053}}, {{34.1, 0.04}, {13.5, 0.025}}} {
		o[channel] = filter(channel, int(math.Ceil(3*pixelsPerDegree*math.Sqrt(0.04/(2*math.Pi*math.Pi)))), func(dx, dy float64) (w float64) {
			for _, t := range terms {
				w += t[0] * math.Sqrt(math.Pi/t[1]) * math.Exp(-math.Pi*math.Pi*(dx*dx+dy*dy)/(pixelsPerDegree*pixelsPerDegree*t[1]))
			}
			return w
		})
	}
	sigma := 0.041 * pixelsPerDegree
	both := func(f func(float64) float64) float64 {
		gauss := func(dx, dy float64) float64 { return math.Exp(-(dx*dx + dy*dy) / (2 * sigma * sigma)) }
		return math.Hypot(filter(0, 9, func(dx, dy float64) float64 { return f(dx) * gauss(dx, dy) }),
			filter(0, 9, func(dx, dy float64) float64 { return f(dy) * gauss(dx, dy) }))
	}
	return vec{o[0] + o[1], o[0], o[0] - o[2]}, both(func(x float64) float64 { return -x }), both(func(x float64) float64 { return x*x/(sigma*sigma) - 1 })
}

func TestTilesAgreeWithPlainFiltering(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []image.Point{{1, 1}, {3, 70}, {64, 64}, {65, 9}, {140, 75}} {
		a := noise(random, size.X, size.Y)
		b := &image.RGBA{Pix: bytes.Clone(a.Pix), Stride: a.Stride, Rect: a.Rect}
		// Beside a tile's corner, so that the change reaches tiles that do not hold it.
		spot := image.Pt(min(62, size.X-1), min(62, size.Y-1))
		draw.Draw(b, image.Rect(-1, -1, 1, 1).Add(spot), image.White, image.Point{}, draw.Src)
		m := Compare(a, b)
		for range 150 {
			x, y := min(max(spot.X+random.IntN(25)-12, 0), size.X-1), min(max(spot.Y+random.IntN(25)-12, 0), size.Y-1)
			p, pEdge, pPoint := plainLook(a, x, y)
			q, qEdge, qPoint := plainLook(b, x, y)
			want := math.Pow(colorError(p, q), 1-math.Sqrt(max(math.Abs(pEdge-qEdge), math.Abs(pPoint-qPoint))/math.Sqrt2))
			if got := float64(m.Errors[y*size.X+x]); math.Abs(got-want) > 1e-4 {
				t.Fatalf("%v: (%d, %d) is %.6f, want %.6f", size, x, y, got, want)
			}
		}
	}
}

func TestEqualPicturesAreNotFiltered(t *testing.T) {
	p := noise(rand.New(rand.NewPCG(1, 2)), 40, 30)
	if m := Compare(p, p); m.Errors != nil || m.Mean != 0 || m.Max != 0 || m.Picture().Rect != p.Rect {
		t.Errorf("got %+v", m)
	}
}

func BenchmarkCompare(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	p := noise(random, 640, 360)
	equal, onePixel := *p, *p
	equal.Pix, onePixel.Pix = bytes.Clone(p.Pix), bytes.Clone(p.Pix)
	onePixel.Pix[p.PixOffset(300, 200)]++
	for name, q := range map[string]*image.RGBA{"equal": &equal, "one-pixel": &onePixel, "all": noise(random, 640, 360)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Compare(p, q)
			}
		})
	}
}
