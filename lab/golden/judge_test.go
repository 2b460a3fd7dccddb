package golden

import (
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"re2dlab/internal/output"
	"re2dlab/internal/shareddata"
	"re2dlab/lab/golden/internal/plate"
	"re2dlab/lab/project"
)

// A pixel is a colour at a distance.
type pixel struct {
	r, g, b uint8
	metres  float32
}

func grey(v uint8, metres float32) pixel { return pixel{v, v, v, metres} }

// painted returns a plate from a device; with none, it is a plain picture.
func painted(device string, at func(x, y int) pixel) *plate.Plate {
	p := &plate.Plate{Picture: image.NewRGBA(image.Rect(0, 0, 96, 64))}
	for y := range 64 {
		for x := range 96 {
			c := at(x, y)
			if p.Picture.SetRGBA(x, y, color.RGBA{c.r, c.g, c.b, 255}); device != "" {
				p.Owner, p.Depth = append(p.Owner, 0), append(p.Depth, plate.Depth(c.metres))
			}
		}
	}
	p.Device, p.Owners = device, []plate.Owner{{Room: "hall", Thing: "room hall", Material: "brick"}}
	return p
}

func flat(c pixel) func(x, y int) pixel { return func(int, int) pixel { return c } }

// marked returns a wall with a mark on it.
func marked(wall, mark pixel, area image.Rectangle) func(x, y int) pixel {
	return func(x, y int) pixel {
		if image.Pt(x, y).In(area) {
			return mark
		}
		return wall
	}
}

func TestWhatPassesOnWhichDevice(t *testing.T) {
	wall, near := grey(128, 4), grey(250, 2)
	dot, line, box := image.Rect(40, 30, 41, 31), image.Rect(40, 10, 41, 50), image.Rect(20, 20, 40, 40)
	tipped := func(x, y int) pixel {
		if x == 40 && y == 30 {
			return near
		}
		return marked(wall, near, box)(x, y)
	}
	gap := func(x, y int) pixel {
		if x == 40 && y == 30 {
			return pixel{0, 0, 255, 9}
		}
		return marked(wall, near, box)(x, y)
	}
	for _, c := range []struct {
		name               string
		before, after      func(x, y int) pixel
		plain, same, other bool
	}{
		{"rounding apart on white", flat(grey(254, 4)), flat(pixel{255, 253, 255, 4}), true, true, true},
		{"four levels brighter", flat(wall), flat(grey(132, 4)), false, false, false},
		{"a white crack of one pixel", flat(wall), marked(wall, grey(255, 0), dot), false, false, false},
		{"a black crack of one pixel", flat(wall), marked(wall, grey(0, 0), dot), false, false, false},
		{"a dark crack in a dark wall", flat(grey(12, 4)), marked(grey(12, 4), grey(8, 5), line), true, false, false},
		{"a bright line in the paint", flat(wall), marked(wall, grey(255, 4), line), false, false, false},
		{"a line that is gone", marked(wall, grey(255, 4), line), flat(wall), false, false, false},
		{"a faint patch", flat(wall), marked(wall, grey(140, 4), box), false, false, true},
		{"one pixel tipped over an edge", marked(wall, near, box), tipped, false, true, true},
		{"a gap thinner than a pixel", marked(wall, near, box), gap, false, true, true},
		{"a post thinner than a pixel", flat(wall), marked(wall, near, dot), false, true, true},
		{"a whole post", flat(wall), marked(wall, near, line), false, false, false},
		{"an edge moved by a pixel", marked(wall, near, box), marked(wall, near, box.Add(image.Pt(1, 0))), false, false, false},
		{"an edge moved by two", marked(wall, near, box), marked(wall, near, box.Add(image.Pt(2, 0))), false, false, false},
	} {
		for devices, want := range map[[2]string]bool{{"", ""}: c.plain, {"a", "a"}: c.same, {"a", "b"}: c.other} {
			if d := judge(painted(devices[0], c.before), painted(devices[1], c.after), nil); d.Pass != want {
				t.Errorf("%s, on %q: pass is %v; %s; %s", c.name, devices, d.Pass, d.Cause, d.Figures())
			}
		}
	}
}

func TestACrackIsNamed(t *testing.T) {
	wall := grey(128, 4)
	golden, cracked := painted("a", flat(wall)), painted("b", marked(wall, grey(0, 0), image.Rect(40, 10, 41, 50)))
	d := judge(golden, cracked, nil)
	if wantCause(t, d.Cause, "40 px changed, all in room hall, material brick; a crack of 40 px, from (40, 10) in room hall; approved on a"); d.CauseKey != "crack" {
		t.Errorf("the key is %q", d.CauseKey)
	}
	if golden.Owners[0].Holes = true; judge(golden, cracked, nil).Cracks > 0 {
		t.Error("a hole in a grate counts as a crack")
	}
}

func TestRoundingPassesUnlessAShotIsStricter(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	off := func(v uint8) uint8 { return uint8(min(max(int(v)+random.IntN(3)-1, 0), 255)) }
	for range 10 {
		c := pixel{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), 4}
		a, b := painted("a", flat(c)), painted("a", func(int, int) pixel { return pixel{off(c.r), off(c.g), off(c.b), 4} })
		if !judge(a, b, nil).Pass || judge(a, b, &project.Tolerance{Max: new(0.0)}).Pass || judge(a, b, &project.Tolerance{Mean: new(0.0)}).Pass {
			t.Errorf("around %v: %s", c, judge(a, b, nil).Cause)
		}
	}
}

func TestOfTheAuthorsPairsOnlyRoundingPasses(t *testing.T) {
	dir := shareddata.Path(t, "flip") + "/"
	for _, name := range []string{"plus1", "shift", "blur", "posterize", "swap", "crack"} {
		d, err := Diff(dir+"crop.png", dir+name+".png", nil)
		if must(t, err); d.Pass != (name == "plus1") {
			t.Errorf("%s: pass is %v; %s", name, d.Pass, d.Figures())
		}
	}
}

func TestDiffNamesTheBadFile(t *testing.T) {
	small, large := filepath.Join(t.TempDir(), "small.png"), filepath.Join(t.TempDir(), "large.png")
	must(t, output.WritePNG(small, image.NewGray(image.Rect(0, 0, 2, 1))))
	must(t, output.WritePNG(large, image.NewGray16(image.Rect(0, 0, 3, 1))))
	for other, text := range map[string]string{large: "small.png is 2x1 and", "judge.go": "judge.go: it is not a PNG", "absent.png": "absent.png: file does not exist"} {
		_, err := Diff(small, other, nil)
		wantError(t, err, text)
	}
}

func TestFileNames(t *testing.T) {
	for shot, want := range map[string]string{
		"camera_01-a.b": "camera_01-a.b.png", "коридор": "коридор.png", "../x": "%2E.%2Fx.png", "a b": "a%20b.png", "a%20b": "a%2520b.png",
		"_x": "%5Fx.png", "-x": "%2Dx.png", "NUL": "%4EUL.png", "null": "null.png", `c:\*`: "c%3A%5C%2A.png",
	} {
		if got := fileName(shot); got != want || shotName(got) != shot {
			t.Errorf("%q is in %q, want %q, which reads back as %q", shot, got, want, shotName(got))
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		a := strings.Repeat(rapid.String().Draw(t, "part"), rapid.IntRange(1, 30).Draw(t, "times"))
		b := a + rapid.StringN(1, -1, -1).Draw(t, "more")
		if f := fileName(a); f == fileName(b) || len(f) > 200 || f[0] == '.' || strings.ContainsAny(f, "/\\:*?\"'<>|$ \n\x00") {
			t.Fatalf("%q is in %q, and %q in %q", a, f, b, fileName(b))
		}
	})
}

func TestAlphaCounts(t *testing.T) {
	dir := t.TempDir()
	write := func(name string, c color.NRGBA) string {
		picture := image.NewNRGBA(image.Rect(0, 0, 16, 16))
		draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
		must(t, output.WritePNG(filepath.Join(dir, name), picture))
		return filepath.Join(dir, name)
	}
	for _, c := range []struct {
		a, b color.NRGBA
		pass bool
	}{
		{color.NRGBA{0, 0, 0, 255}, color.NRGBA{0, 0, 0, 0}, false},
		{color.NRGBA{255, 255, 255, 255}, color.NRGBA{255, 255, 255, 128}, false},
		{color.NRGBA{255, 0, 0, 0}, color.NRGBA{0, 0, 255, 0}, true},
	} {
		d, err := Diff(write("a.png", c.a), write("b.png", c.b), nil)
		if must(t, err); d.Pass != c.pass {
			t.Errorf("%v against %v: pass is %v", c.a, c.b, d.Pass)
		}
	}
}

func TestOnlyAnotherKindOfDeviceGetsWideLimits(t *testing.T) {
	const mesa22, mesa26 = "llvmpipe (LLVM 15.0.6, 256 bits)", "llvmpipe (LLVM 21.1.8, 128 bits)"
	wall := grey(128, 4)
	patched := marked(wall, grey(140, 4), image.Rect(20, 20, 40, 40))
	if d := judge(painted(mesa22, flat(wall)), painted(mesa26, patched), nil); d.Pass {
		t.Errorf("between two lavapipes a patch passes: %s", d.Cause)
	}
	d := judge(painted(mesa22, flat(wall)), painted("a GPU", patched), nil)
	if !d.Pass || !d.WideLimits || !strings.Contains(d.Cause, "wider limits") {
		t.Errorf("on a GPU, pass is %v: %s", d.Pass, d.Cause)
	}
	if d := judge(painted(mesa22, flat(wall)), painted("a GPU", flat(grey(129, 4))), nil); !d.Pass || d.WideLimits {
		t.Errorf("rounding on a GPU: pass is %v: %s", d.Pass, d.Cause)
	}
}
