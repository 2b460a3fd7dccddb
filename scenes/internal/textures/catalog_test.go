package textures

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

const stale = "run go run ./scenes/internal/gen -only textures"

var fresh = sync.OnceValue(Pictures)

func readArt(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", "final_acceptance", "art", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestCommittedPicturesAreCurrent(t *testing.T) {
	// Fused multiply-adds on some processors can tip a rounding or a threshold.
	const allowedShare = 0.001
	if len(fresh()) < len(catalog) {
		t.Fatalf("%d textures make %d pictures", len(catalog), len(fresh()))
	}
	for name, want := range fresh() {
		got, err := png.Decode(bytes.NewReader(readArt(t, name)))
		if err != nil || got.Bounds() != want.Rect {
			t.Errorf("%s is not a picture of %v (error: %v); %s", name, want.Rect.Max, err, stale)
			continue
		}
		w, h, wrong := want.Rect.Dx(), want.Rect.Dy(), 0
		for i := range w * h {
			if color.NRGBAModel.Convert(got.At(i%w, i/w)) != want.NRGBAAt(i%w, i/w) {
				wrong++
			}
		}
		if float64(wrong) > allowedShare*float64(w*h) {
			t.Errorf("%s differs in %d pixels; %s", name, wrong, stale)
		}
	}
}

func TestCommittedMaterialsAreCurrent(t *testing.T) {
	want, err := Materials(fresh())
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(readArt(t, "materials.json"), want) {
		t.Errorf("materials.json differs; %s", stale)
	}
}

// seam compares the step across the border with the largest step between two inner lines.
func seam(img *image.NRGBA, axis tiling) (border, inner float64) {
	lines, length, at := img.Rect.Dx(), img.Rect.Dy(), img.PixOffset
	if axis == upward {
		lines, length, at = length, lines, func(y, x int) int { return img.PixOffset(x, y) }
	}
	for line := range lines {
		inner, border = max(inner, border), 0
		for i := range 4 * length {
			a, b := img.Pix[at(line, i/4)+i%4], img.Pix[at((line+1)%lines, i/4)+i%4]
			border += math.Abs(float64(a)-float64(b)) / float64(length)
		}
	}
	return border, inner
}

func TestTilingPicturesHaveNoSeam(t *testing.T) {
	// A joint on the border may by chance be a little stronger than its fellows.
	const slack = 1.15
	checked := 0
	for _, tex := range catalog {
		for _, name := range []string{tex.name + ".png", tex.name + "_n.png", tex.name + "_e.png"} {
			for axis, label := range map[tiling]string{across: "side", upward: "top"} {
				if img := fresh()[name]; img != nil && tex.tiles&axis != 0 {
					checked++
					if border, inner := seam(img, axis); border > slack*inner {
						t.Errorf("%s steps by %.1f at its %s border and at most %.1f inside", name, border, label, inner)
					}
				}
			}
		}
	}
	if checked == 0 {
		t.Error("no picture tiles")
	}
}

func TestNormalsAreUnitLength(t *testing.T) {
	const rounding = 0.03 // half a step of 4/255, doubled by decoding, on three axes
	checked := 0
	for name, img := range fresh() {
		for i := 0; strings.HasSuffix(name, "_n.png") && i < len(img.Pix); i += 4 {
			checked++
			x, y, z := float64(img.Pix[i])/127.5-1, float64(img.Pix[i+1])/127.5-1, float64(img.Pix[i+2])/127.5-1
			if math.Abs(math.Sqrt(x*x+y*y+z*z)-1) > rounding || z <= 0 {
				t.Errorf("%s: pixel %d is (%.2f, %.2f, %.2f)", name, i/4, x, y, z)
				break
			}
		}
	}
	if checked == 0 {
		t.Error("there is no normal map")
	}
}
