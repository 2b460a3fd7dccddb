package scroll_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

	"re2dlab/world/scroll"
)

// The first release wrote everything.json, which uses every field, and listed it as everything.txt.
// Users' captures and built programs hold scenes like it. Never change the two or make them again.

func released(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/released/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func releasedScene(t *testing.T) *scroll.Scene {
	t.Helper()
	s := &scroll.Scene{}
	if err := json.Unmarshal(released(t, "everything.json"), s); err != nil {
		t.Fatal(err)
	}
	return s
}

// listScene names each field, so that a new field of a Go type does not change the listing.
func listScene(s *scroll.Scene) string {
	out := &strings.Builder{}
	fmt.Fprintln(out, "bounds", s.Bounds, "cell", s.Cell, "background", s.Background)
	fmt.Fprintln(out, "wrap", s.WrapX, s.WrapY, "leftward", s.Leftward, "upward", s.Upward)
	fmt.Fprintln(out, "origin", s.Origin, "start", s.Start)
	for _, g := range s.Art.Glyphs {
		fmt.Fprintln(out, "glyph", g.Tile, "boxes", g.Boxes)
		fmt.Fprintf(out, "  picture %v %d %v\n", g.Picture.Rect, g.Picture.Stride, g.Picture.Pix)
		for _, f := range g.Frames {
			fmt.Fprintln(out, "  frame", f.Glyph, "for", f.Milliseconds)
		}
	}
	for _, l := range s.Layers {
		fmt.Fprintln(out, "layer parallax", l.Parallax, "offset", l.Offset)
	}
	for i, p := range s.Planes {
		fmt.Fprintf(out, "plane %q in layer %d, offset %v\n", p.Name, p.Layer, p.Offset)
		fmt.Fprintln(out, "  tint", p.Tint, "opacity", p.Opacity, "hidden", p.Hidden)
		listTiles(out, s, i)
		if d := p.Decor; d != nil {
			fmt.Fprintln(out, "  decor parallax", d.Parallax, "repeat", d.RepeatX, d.RepeatY)
			for _, q := range d.Quads {
				fmt.Fprintln(out, "  quad", q.Glyph, q.Corner, q.Right, q.Down, q.From, q.To, q.Opacity)
			}
		}
	}
	for _, m := range s.Marks {
		fmt.Fprintln(out, "mark", m.Name, m.Class, m.X, m.Y, m.Width, m.Height)
	}
	return out.String()
}

func listTiles(out *strings.Builder, s *scroll.Scene, plane int) {
	for y := s.Bounds.Min.Y; y < s.Bounds.Max.Y; y++ {
		for x := s.Bounds.Min.X; x < s.Bounds.Max.X; x++ {
			if tile := s.Tile(plane, image.Pt(x, y)); tile != 0 {
				fmt.Fprintf(out, "  tile %#x at %d %d\n", tile, x, y)
			}
		}
	}
}

func TestAReleasedSceneOpensWithTheSameContent(t *testing.T) {
	got := listScene(releasedScene(t))
	if want := string(released(t, "everything.txt")); got != want {
		t.Errorf("the scene holds\n%s\nwant\n%s", got, want)
	}
}

// Goldens keep a checksum of these bytes.
func TestAReleasedSceneIsWrittenAsItWas(t *testing.T) {
	got, err := json.Marshal(releasedScene(t))
	if err != nil {
		t.Fatal(err)
	}
	if want := released(t, "everything.json"); !bytes.Equal(got, want) {
		t.Errorf("it is written as\n%s\nwant\n%s", got, want)
	}
}
