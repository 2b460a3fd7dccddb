package wad_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"re2dlab/world/convert/internal/wad"
	"re2dlab/world/convert/wadtest"
)

var palette = func() (p wad.Palette) {
	for i := range p {
		p[i] = wadtest.Color(i)
	}
	return p
}()

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

func TestNamesEndAtNULAndMarkersLieAnywhere(t *testing.T) {
	data := wadtest.File("PWAD", []wadtest.Lump{{Name: "e1m1\x00abc"}, {Name: "THINGS"}, {Name: "EIGHTLET"}, {Name: "TEXTMAP"}})
	copy(data[12:], wadtest.Pack(int32(-99)))
	f, err := wad.Read(data)
	if err != nil || !slices.Equal(f.Maps(), []string{"E1M1", "EIGHTLET"}) {
		t.Fatal(f, err)
	}
}

func TestPatchesKeepTheirHolesAndMayBeTall(t *testing.T) {
	index := func(x, y int) int {
		if x == 1 && y > 10 && y < 600 || (x+y)%7 == 0 {
			return wadtest.Clear
		}
		return (x*31 + y) % 256
	}
	p, err := wad.ReadPatch(wadtest.Patch(3, 700, -4, 9, index), &palette)
	if err != nil || p.Anchor != image.Pt(-4, 9) {
		t.Fatal(p, err)
	}
	for i := range 3 * 700 {
		x, y := i%3, i/3
		if got, want := p.NRGBAAt(x, y), index(x, y); (got.A == 0) != (want == wadtest.Clear) || got.A != 0 && got != wadtest.Color(want) {
			t.Fatalf("(%d, %d) is %v, want index %d", x, y, got, want)
		}
	}
}

// anchoredPNG returns a PNG with a grAb chunk of (-3, 40), whose texel (1, 0) has colour 7.
func anchoredPNG(width, height int) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	picture.SetNRGBA(1, 0, wadtest.Color(7))
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // a buffer takes anything
	const afterHeader = 33
	chunk := []byte("\x00\x00\x00\x08grAb\xff\xff\xff\xfd\x00\x00\x00\x28")
	return slices.Insert(file.Bytes(), afterHeader, binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))...)
}

func TestAnyPictureMayBeAPNG(t *testing.T) {
	for _, read := range []func([]byte, *wad.Palette) (*wad.Picture, error){wad.ReadPatch, wad.ReadFlat} {
		if p, err := read(anchoredPNG(3, 2), nil); err != nil || p.Anchor != image.Pt(-3, 40) || p.NRGBAAt(1, 0) != wadtest.Color(7) || p.NRGBAAt(0, 0).A != 0 {
			t.Errorf("%+v, %v", p, err)
		}
	}
}

func TestFlatSizes(t *testing.T) {
	for length, want := range map[int]image.Point{4096: {64, 64}, 16384: {128, 128}, 8192: {64, 128}, 4160: {64, 65}} {
		if p, err := wad.ReadFlat(make([]byte, length), &palette); err != nil || p.Rect.Size() != want {
			t.Errorf("%d bytes: want %v, got error %v", length, want, err)
		}
	}
}

func TestLyingPictures(t *testing.T) {
	good := wadtest.Plain(2, 2, 1)
	for want, data := range map[string][]byte{
		"header is cut short":  good[:10],
		"column 1 runs past":   good[:len(good)-1],
		"column 0 runs past":   wadtest.Pack(1, 1, 0, 0, int32(-1)),
		"claims to be 1x32767": wadtest.Pack(1, 32767, 0, 0, int32(12), byte(255)),
		"claims to be -1x1":    wadtest.Pack(-1, 1, 0, 0),
		"claims to be 5000x1":  anchoredPNG(5000, 1),
		"unexpected EOF":       anchoredPNG(3, 2)[:62],
	} {
		_, err := wad.ReadPatch(data, &palette)
		wantError(t, err, want)
	}
}

const typedUDMF = "\ufeff" + `// as a person types it
NameSpace = "ZDoom"; /* a comment
over two lines */ future = 1;
Vertex { X = -0x10; y = +1.5e1; } vertex{x=.5;y=010;}
mystery { a = "}"; }
sector { texturefloor = "a\"b\\"; id = 3; moreids = "4 5"; kind = word; }` + "\r\n" + `
sidedef { sector = 0; } linedef { v1 = 1; v2 = 0; sidefront = 0; DontPegTop = TRUE; }
thing { x = 1; y = 2; type = 3001; } // no line end`

func TestUDMFAsPeopleTypeIt(t *testing.T) {
	l, err := wad.ReadUDMF([]byte(typedUDMF))
	if err != nil {
		t.Fatal(err)
	}
	s, line := l.Sectors[0], l.Lines[0]
	if !l.Hexen || l.Vertices[0].X != -16 || l.Vertices[0].Y != 15 || l.Vertices[1].X != 0.5 ||
		s.Light != 160 || s.Flats[0] != `A"B\` || !slices.Equal(s.Tags, []int{3, 4, 5}) ||
		line.Sides != [2]int{0, wad.None} || line.Flags != wad.UpperUnpegged || l.Sides[0].Textures != [3]string{} || !l.Things[0].Present {
		t.Errorf("got %+v", l)
	}
}

func TestBadUDMF(t *testing.T) {
	for text, want := range map[string]string{
		"vertex { x = 1; }":                  "line 1: vertex 0 has no y",
		"\nvertex { x = 1 y = 2; }":          `line 2: expected ";", not "y = 2; }"`,
		"vertex { x = nan; y = 0; }":         "x is nan, which is not a finite number",
		"vertex { x = 1e999; y = 0; }":       "x is 1e999, which is not a finite number",
		"vertex { x = 1,5; y = 0; }":         `expected ";", not ",5`,
		"a = \"b;\n":                         "line 1: the string is never closed",
		"\n\n/* a":                           "line 3: the comment is never closed",
		"// a\r\rvertex { x = 1; }":          "line 3: vertex 0 has no y",
		"a { b { } }":                        `expected "="`,
		"a {" + strings.Repeat("b=1;", 2000): "limit of 1024 keys",
	} {
		_, err := wad.ReadUDMF([]byte(text))
		wantError(t, err, want)
	}
}

func FuzzPicture(f *testing.F) {
	f.Add(wadtest.Patch(3, 5, 1, 2, wadtest.Grid))
	f.Add(wadtest.Plain(1, 300, 4))
	f.Add(anchoredPNG(3, 2))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, read := range []func([]byte, *wad.Palette) (*wad.Picture, error){wad.ReadPatch, wad.ReadFlat} {
			if p, err := read(data, &palette); err == nil && (p.Rect.Empty() || max(p.Rect.Dx(), p.Rect.Dy()) > 4096) {
				t.Errorf("a picture of %v", p.Rect)
			}
		}
	})
}

func FuzzUDMF(f *testing.F) {
	f.Add([]byte(typedUDMF))
	f.Fuzz(func(t *testing.T, text []byte) {
		l, err := wad.ReadUDMF(text)
		if err != nil && !strings.HasPrefix(err.Error(), "TEXTMAP line ") {
			t.Errorf("the error names no line: %v", err)
		}
		if err == nil && slices.ContainsFunc(l.Vertices, func(v wad.Vertex) bool { return math.IsNaN(v.X*0 + v.Y*0) }) {
			t.Errorf("a vertex is not finite: %v", l.Vertices)
		}
	})
}
