package paint

import (
	"image"
	"math"
)

// Maps holds the pictures of one material.
type Maps struct {
	Albedo   *image.NRGBA
	Normal   *image.NRGBA // +X right, +Y up in the picture, +Z out; nil without relief
	Emissive *image.NRGBA // nil when nothing glows
}

const (
	samples    = 2 // a pixel, on each axis
	colorStep  = 2
	normalStep = 4 // under two degrees; 128 stays exact, so flat stays flat
)

var (
	bareMetal = Hex(0xb9bdb8)
	rust      = Hex(0x6e4026)
	shadow    = Hex(0x16151c)
)

// Bake paints a w by h picture. Every filter wraps around the borders, so a
// brush that repeats gives maps that tile.
func Bake(w, h int, brush func(*Texel)) Maps {
	texels := sample(w, h, brush)
	height := field{w, h, make([]float64, w*h)}
	relief, glows := false, false
	for i, t := range texels {
		height.v[i] = t.Height
		relief = relief || t.Height != 0
		glows = glows || t.Glow != RGB{}
	}
	bounds := image.Rect(0, 0, w, h)
	maps := Maps{Albedo: image.NewNRGBA(bounds)}
	if relief {
		maps.Normal = normals(height)
		runRust(w, h, texels)
		weather(height, texels)
	}
	if glows {
		maps.Emissive = image.NewNRGBA(bounds)
	}
	for i, t := range texels {
		maps.Albedo.SetNRGBA(i%w, i/w, t.Color.NRGBA(t.Alpha, colorStep))
		if glows {
			maps.Emissive.SetNRGBA(i%w, i/w, t.Glow.NRGBA(1, colorStep))
		}
	}
	return maps
}

// sample returns the averaged texels, top row first. Colour is not weighted by
// alpha: brushes paint past their cut-outs so that filtering shows no fringe.
func sample(w, h int, brush func(*Texel)) []Texel {
	const share = 1.0 / (samples * samples)
	texels := make([]Texel, w*h)
	var t Texel
	for i := range texels {
		sum := &texels[i]
		x, y := float64(i%w), float64(h-1-i/w)
		*sum = Texel{X: x + 0.5, Y: y + 0.5, w: float64(w), h: float64(h)}
		for s := range samples * samples {
			t = Texel{Alpha: 1, w: sum.w, h: sum.h}
			t.X, t.Y = x+(float64(s%samples)+0.5)/samples, y+(float64(s/samples)+0.5)/samples
			brush(&t)
			sum.Color = sum.Color.Add(t.Color.Scale(share))
			sum.Glow = sum.Glow.Add(t.Glow.Scale(share))
			sum.Alpha += t.Alpha * share
			sum.Height += t.Height * share
			sum.Wear += t.Wear * share
			sum.Rust += t.Rust * share
		}
	}
	return texels
}

func normals(height field) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, height.w, height.h))
	for i := range height.v {
		x, y := i%height.w, i/height.w
		dx, dy := height.slope(x, y)
		k := 0.5 / math.Sqrt(dx*dx+dy*dy+1)
		img.SetNRGBA(x, y, RGB{0.5 - dx*k, 0.5 - dy*k, 0.5 + k}.NRGBA(1, normalStep))
	}
	return img
}

// runRust drags each rust source down its column, by a length that differs from column to column.
func runRust(w, h int, texels []Texel) {
	for x := range w {
		keep := 0.955 + 0.04*texels[x].Noise(3, float64(h), 1, 90)
		run := 0.0
		// The first lap only finds what runs in across the top border.
		for y := range 2 * h {
			t := &texels[y%h*w+x]
			run = max(run*keep, t.Rust)
			if y >= h {
				t.Tint(rust, 0.7*run)
			}
		}
	}
}

// weather bakes what a painter would add: dirt in hollows, rubbed edges, and a
// light from above that is faint enough not to fight the normal map.
func weather(height field, texels []Texel) {
	near, mid, far := height.blur(1), height.blur(2), height.blur(6)
	for i := range texels {
		t := &texels[i]
		x, y := i%height.w, i/height.w
		if edge := Clamp((t.Height - near.v[i]) * 2); edge > 0 {
			t.Shade(0.13 * edge)
			t.Tint(bareMetal, t.Wear*edge*Smooth(-0.15, 0.35, t.Noise(10, 10, 3, 91)))
		}
		_, dy := height.slope(x, y)
		t.Shade(-0.2 * dy / math.Sqrt(1+dy*dy))
		hollow := 0.17*max(0, mid.v[i]-t.Height) + 0.11*max(0, far.v[i]-t.Height) + 0.05*max(0, mid.at(x, y-3)-t.Height)
		t.Tint(shadow, 0.8*(1-math.Exp(-1.3*hollow)))
	}
}
