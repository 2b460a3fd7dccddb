package picture_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"re2dlab/internal/picture"
	"re2dlab/scenes/scenetest"
)

func TestMain(m *testing.M) { scenetest.Main(m) }

// samples lists test pictures of Go's own sources.
func samples(t *testing.T, pattern string) []string {
	root, _ := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	names, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(root)), "src", "image", pattern))
	if len(names) == 0 {
		t.Skipf("this Go has no src/image/%s", pattern)
	}
	return slices.DeleteFunc(names, func(name string) bool { return strings.Contains(name, "truncated") })
}

func apart(a, b color.Color) (most int) {
	p, q := color.RGBAModel.Convert(a).(color.RGBA), color.RGBAModel.Convert(b).(color.RGBA)
	return max(int(p.R)-int(q.R), int(q.R)-int(p.R), int(p.G)-int(q.G), int(q.G)-int(p.G), int(p.B)-int(q.B), int(q.B)-int(p.B))
}

// A masked picture is drawn pixel for pixel on a thin wall, before magenta. Go's decoders say what it should show.
func TestEveryKindOfPNGAndJPEGIsDrawn(t *testing.T) {
	for _, name := range slices.Concat(samples(t, "png/testdata/pngsuite/*.png"), samples(t, "testdata/*.jpeg")) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			data, _ := os.ReadFile(name)
			want, _, err := image.Decode(bytes.NewReader(data))
			if err != nil {
				t.Fatal(err)
			}
			w, h := want.Bounds().Dx(), want.Bounds().Dy()
			s := scenetest.New(t, fmt.Sprintf(`{
				"materials": {"p": {"albedo": "p", "size": [%d, %d], "filter": "nearest", "blend": "masked"}, "back": {"color": "#ff00ff"}},
				"rooms": [{"id": "a", "polygon": BOX(-9,-200,200,0.01), "floor": -200, "ceiling": 200, "material": "back"}],
				"walls": [{"from": [0,0], "to": [%[1]d,0], "bottom": 0, "top": %[2]d, "material": "p"}]}`, w, h), scenetest.Files{"p": data})
			s.Width, s.Height, s.Settings.Lighting.Mode = w, h, "unlit"
			s.Aim(scenetest.V(float64(w)/2, -float64(w)/2, float64(h)/2), scenetest.V(float64(w)/2, 0, float64(h)/2))
			got := s.Draw()
			for i := range w * h {
				c := color.NRGBAModel.Convert(want.At(i%w, i/w)).(color.NRGBA)
				if c.A < 128 {
					c = color.NRGBA{255, 0, 255, 255}
				}
				// A colour that is partly clear is rounded twice, when it is multiplied by its alpha and when that is undone.
				within := 1 + min(255-int(c.A), 1)
				if c.A = 255; apart(got.At(i%w, i/w), c) > within {
					t.Fatalf("pixel (%d, %d) is %v, want %v", i%w, i/w, got.At(i%w, i/w), c)
				}
			}
		})
	}
}

func encoded(encode func(io.Writer, image.Image) error) []byte {
	p := image.NewPaletted(image.Rect(0, 0, 32, 16), color.Palette{color.Black, color.White})
	for i := range 64 {
		p.SetColorIndex(i%8, i/8, 1)
	}
	var file bytes.Buffer
	_ = encode(&file, p) // a buffer takes all
	return file.Bytes()
}

// photo is a JPEG that is stored 32x16, with a white square at the top left.
func photo(orientation byte) []byte {
	exif := append([]byte("\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"), orientation, 0, 0, 0, 0, 0, 0)
	return slices.Insert(encoded(func(w io.Writer, p image.Image) error { return jpeg.Encode(w, p, nil) }), 2, exif...)
}

func TestAPhotoIsTurnedAsItsCameraWasHeld(t *testing.T) {
	for i, white := range []image.Point{{0, 0}, {31, 0}, {31, 15}, {0, 15}, {0, 0}, {15, 0}, {15, 31}, {0, 31}} {
		p, err := picture.Decode(photo(byte(i + 1)))
		if err != nil {
			t.Fatal(err)
		}
		if p.Rect.Dx() != 32>>(i/4) || p.NRGBAAt(white.X, white.Y).R < 250 {
			t.Errorf("orientation %d gives %v, with %v at %v", i+1, p.Rect, p.At(white.X, white.Y), white)
		}
	}
}

func TestBadPicturesNameTheCause(t *testing.T) {
	whole := encoded(png.Encode)
	for _, c := range [][2]string{
		{"", "not a PNG, JPEG"},
		{string(encoded(func(w io.Writer, p image.Image) error { return tiff.Encode(w, p, nil) })), "not a PNG, JPEG"},
		{"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
		{string(whole[:20]), "damaged"},
		{string(whole[:len(whole)-20]), "damaged"},
	} {
		if _, err := picture.Decode([]byte(c[0])); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.20q: %v, want %q", c[0], err, c[1])
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, file := range flawedPNGs {
		f.Add([]byte(file))
	}
	for _, file := range rareBMPs {
		f.Add(file)
	}
	f.Add(photo(6))
	f.Add(encoded(png.Encode))
	f.Add(encoded(bmp.Encode))
	f.Add(encoded(func(w io.Writer, p image.Image) error { return gif.Encode(w, p, nil) }))
	f.Fuzz(func(t *testing.T, data []byte) {
		if pixels, _ := picture.Pixels(data); pixels > 1<<16 {
			t.Skip("it is only slow")
		}
		if p, err := picture.Decode(data); err == nil && (p.Rect.Empty() || p.Rect.Min != image.Point{} || len(p.Pix) != 4*p.Rect.Dx()*p.Rect.Dy()) {
			t.Errorf("a picture of %v has %d bytes", p.Rect, len(p.Pix))
		}
	})
}
