package pig

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"
)

const stale = "run go run ./scenes/internal/gen -only pig"

func readArt(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", "final_acceptance", "art", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func load[T image.Image](t *testing.T, name string) T {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(readArt(t, name)))
	sheet, ok := img.(T)
	if !ok {
		t.Fatalf("%s decodes to %T, want %T (error: %v)", name, img, sheet, err)
	}
	return sheet
}

func straight(c color.Color) color.NRGBA { return color.NRGBAModel.Convert(c).(color.NRGBA) }

func decodeNormal(c color.Color) vec {
	n := straight(c)
	return v(float64(n.R), float64(n.G), float64(n.B)).scale(2.0 / 255).sub(v(1, 1, 1))
}

func TestCommittedCharacterIsCurrent(t *testing.T) {
	want, err := Character()
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(readArt(t, "pig.character.json"), want) {
		t.Errorf("pig.character.json differs; %s", stale)
	}
}

func TestCommittedFramesEqualAFreshBake(t *testing.T) {
	// Fused multiply-adds on some processors can tip a grazing ray.
	const allowed = 4
	albedo, normal := load[*image.Paletted](t, albedoFile), load[*image.Paletted](t, normalFile)
	depth := load[*image.Gray](t, depthFile)
	var palette color.Palette
	for _, c := range albedo.Palette {
		palette = append(palette, straight(c))
	}
	colors, normals := newIndexer(palette), newIndexer(normalPalette())
	for _, number := range []int{0, 8, 139, 330, frameCount() - 1} {
		f, at, wrong := bakeFrame(number), corner(number), 0
		for i := range frameSide * frameSide {
			want := f[i/frameSide][i%frameSide].encode()
			x, y := at.X+i%frameSide, at.Y+i/frameSide
			if albedo.ColorIndexAt(x, y) != colors.index(want.albedo) ||
				normal.ColorIndexAt(x, y) != normals.index(want.normal) || depth.GrayAt(x, y).Y != want.depth {
				wrong++
			}
		}
		if wrong > allowed {
			t.Errorf("frame %d differs in %d pixels; %s", number, wrong, stale)
		}
	}
}

func TestEveryFrameKeepsItsMargin(t *testing.T) {
	albedo := load[*image.Paletted](t, albedoFile)
	for number := range frameCount() {
		at := corner(number)
		covered := 0
		for i := range frameSide * frameSide {
			x, y := i%frameSide, i/frameSide
			if straight(albedo.At(at.X+x, at.Y+y)).A != 0 {
				covered++
			}
			if (min(x, y) < apron || max(x, y) >= frameSide-apron) && straight(albedo.At(at.X+x, at.Y+y)).A != 0 {
				t.Errorf("frame %d is covered at (%d, %d)", number, x, y)
				break
			}
		}
		if covered == 0 {
			t.Errorf("frame %d is empty", number)
		}
	}
}

func TestNormalsAreUnitLength(t *testing.T) {
	for i, c := range load[*image.Paletted](t, normalFile).Palette {
		if n := decodeNormal(c); math.Abs(n.length()-1) > 0.01 || n.z < 0 {
			t.Errorf("normal %d is %v", i, n)
		}
	}
}

// The projection is spelled out here, apart from newView, so that the test checks the file format.
func TestDepthAndNormalFindTheSnout(t *testing.T) {
	const reach = 1.5 * frameMetres / frameSide
	depth, normal := load[*image.Gray](t, depthFile), load[*image.Paletted](t, normalFile)
	centre := v(0, 0, centreHeight)
	for _, c := range []struct{ pose, elevation, direction int }{{0, 1, 0}, {0, 1, 1}, {0, 0, 7}, {0, 3, 0}, {4, 2, 7}, {6, 2, 1}} {
		a, e := 2*math.Pi*float64(c.direction)/directions, elevations[c.elevation]*math.Pi/180
		toward := v(math.Sin(a)*math.Cos(e), math.Cos(a)*math.Cos(e), math.Sin(e))
		right := v(-math.Cos(a), math.Sin(a), 0)
		up := toward.cross(right)

		want := poses[c.pose].head().model(snoutTip)
		x := int((0.5 + want.sub(centre).dot(right)/frameMetres) * frameSide)
		y := int((0.5 - want.sub(centre).dot(up)/frameMetres) * frameSide)
		at := corner((c.pose*len(elevations)+c.elevation)*directions + c.direction).Add(image.Pt(x, y))
		got := centre.add(right.scale(((float64(x)+0.5)/frameSide - 0.5) * frameMetres)).
			add(up.scale((0.5 - (float64(y)+0.5)/frameSide) * frameMetres)).
			add(toward.scale((float64(depth.GrayAt(at.X, at.Y).Y)/255 - 0.5) * depthRange))
		if got.sub(want).length() > reach {
			t.Errorf("%+v: snout at %v, want %v", c, got, want)
		}
		n := decodeNormal(normal.At(at.X, at.Y))
		if facing := right.scale(n.x).add(up.scale(n.y)).add(toward.scale(n.z)); facing.y < 0.95 {
			t.Errorf("%+v: snout faces %v, want +Y", c, facing)
		}
	}
}
