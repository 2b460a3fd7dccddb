package scroll_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"

	"re2dlab/world"
	"re2dlab/world/jsonc"
	"re2dlab/world/scroll"
)

func blank(width, height int) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewNRGBA(image.Rect(0, 0, width, height))) // a buffer takes anything
	return file.Bytes()
}

// read reads a map of 4x2 cells of 16 pixels. Its tiles 1 to 4 fill a cell, and tile 5 is 48x32.
func read(body string) (*scroll.Scene, jsonc.Problems) {
	files := map[string][]byte{"small.png": blank(64, 16), "large.png": blank(48, 32), "m.tmx": []byte(`<map width="4" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="small.png"/></tileset><tileset firstgid="5" tilewidth="48" tileheight="32"><image source="large.png"/></tileset>
` + body + `</map>`)}
	return scroll.Read(func(name string) ([]byte, error) { return files[name], nil }, "m.tmx")
}

func layer(attributes, cells string) string {
	return fmt.Sprintf(`<layer %s><data encoding="csv">%s</data></layer>`, attributes, strings.Join(strings.Split(cells, ""), ","))
}

// filled returns a stage whose scene has tiles 1 to 9 in all cells of all layers, the same wherever two sizes overlap.
func filled(t testing.TB, cell, size image.Point) *scroll.Stage {
	t.Helper()
	s, err := scroll.New(blank(3*cell.X, 3*cell.Y), cell, size)
	for plane := 0; err == nil && plane < scroll.Layers; plane++ {
		s, err = s.Write(plane, s.Bounds, func(at image.Point) scroll.Tile { return scroll.Tile(1 + (at.X*at.X+7*at.Y+at.X*at.Y/3+plane)%9) })
	}
	if err != nil {
		t.Fatal(err)
	}
	return &scroll.Stage{Bank: [scroll.Scenes]*scroll.Scene{s}}
}

func set(t testing.TB, s *scroll.Stage, plane int, area image.Rectangle, tile scroll.Tile) {
	t.Helper()
	next, err := s.Scene().Write(plane, area, func(image.Point) scroll.Tile { return tile })
	if err != nil {
		t.Fatal(err)
	}
	s.Bank[s.Shown] = next
}

// follow shows a picture of 320x180 around a pixel, and returns what that refreshed.
func follow(v *scroll.Viewport, s *scroll.Stage, x, y float64) scroll.Refresh {
	v.Follow(s, s.Look(s.Scene().Aim(world.Camera{}, world.Vec2{X: x, Y: y}), 320, 180, false))
	return v.Refresh
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func around(random *rand.Rand, reach float64) float64 { return reach * (2*random.Float64() - 1) }
