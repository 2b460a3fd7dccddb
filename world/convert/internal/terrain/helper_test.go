package terrain_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"re2dlab/scenes/scenetest"
	"re2dlab/world"
	"re2dlab/world/compiler"
	"re2dlab/world/convert"
	"re2dlab/world/tiled"
)

func TestMain(m *testing.M) { scenetest.Main(m) }

// props writes properties from "name=value" and "name:type=value".
func props(list ...string) string {
	text := "<properties>"
	for _, p := range list {
		name, value, _ := strings.Cut(p, "=")
		name, kind, _ := strings.Cut(name, ":")
		text += fmt.Sprintf(`<property name=%q type=%q value=%q/>`, name, kind, value)
	}
	return text + "</properties>"
}

// layer writes a tile layer from rows of digits, with spaces between the rows.
func layer(name, rows string, properties ...string) string {
	cells := strings.Split(strings.ReplaceAll(rows, " ", ""), "")
	return fmt.Sprintf(`<layer name=%q>%s<data encoding="csv">%s</data></layer>`, name, props(properties...), strings.Join(cells, ","))
}

// town returns a map of tiles of 4x4 pixels, in which every pixel has its own colour. Tile 1 is plain,
// 2 has height 1, 3 has height -0.5, 4 is clear on its left and half clear at its top, and 5 and 6 are animated.
func town(width, height int, body ...string) scenetest.Files {
	return scenetest.Files{
		"tiles.png": scenetest.PNG(32, 4, func(x, y int) color.NRGBA {
			c := color.NRGBA{uint8(20 + 30*(x/4)), uint8(40 + 60*(x%4)), uint8(40 + 60*y), 255}
			if x/4 == 3 && x%4 < 2 {
				c.A = 0
			} else if x/4 == 3 && y == 0 {
				c.A = 128
			}
			return c
		}),
		"town.tmx": fmt.Appendf(nil, `<map orientation="orthogonal" width="%d" height="%d" tilewidth="4" tileheight="4" backgroundcolor="#102030">
<tileset firstgid="1" name="tiles" tilewidth="4" tileheight="4"><image source="tiles.png"/><tile id="1">%s</tile><tile id="2">%s</tile>
<tile id="4"><animation><frame tileid="0" duration="100"/><frame tileid="6" duration="200"/></animation></tile>
<tile id="5"><animation><frame tileid="3" duration="250"/><frame tileid="7" duration="250"/></animation></tile><tile id="7" type="rock"/></tileset>
%s</map>`, width, height, props("height=1"), props("height=-0.5"), strings.Join(body, "\n")),
	}
}

func load(t *testing.T, from compiler.Files, name string) (*convert.Scene, *scenetest.Scene) {
	t.Helper()
	scene, err := convert.Convert(from, name, convert.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return scene, scenetest.New(t, string(scene.Files[convert.MapFile]), scene.Files)
}

func raise(t *testing.T, width, height int, body ...string) (*convert.Scene, *scenetest.Scene) {
	t.Helper()
	return load(t, town(width, height, body...), "town.tmx")
}

// floors lists the floors of the spans over a point, and the ceiling of each but the highest.
func floors(s *world.State, x, y float64) string {
	var heights []float64
	at := world.Vec2{X: x, Y: y}
	spans := s.World.Cells[s.World.CellAt(at)].Spans
	for id := spans.First; id < spans.End; id++ {
		floor, ceiling := s.SpanHeights(id, at)
		heights = append(heights, math.Round(floor*1e4)/1e4+0, math.Round(ceiling*1e4)/1e4+0)
	}
	return strings.Trim(fmt.Sprint(heights[:len(heights)-1]), "[]")
}

func wantFloors(t *testing.T, s *scenetest.Scene, x, y float64, want string) {
	t.Helper()
	if got := floors(s.State, x, y); got != want {
		t.Errorf("at (%v, %v) the floors and ceilings are %s, want %s", x, y, got, want)
	}
}

// compose is the plain 2D picture of a map's tile and image layers, one pixel at a time. It is clear where they have nothing.
func compose(m *tiled.Map, area image.Rectangle, milliseconds int) *image.NRGBA {
	out, background := image.NewNRGBA(area), m.Background
	if background.A = 255; m.Background.A == 0 {
		background = color.NRGBA{64, 64, 72, 255}
	}
	put := func(l *tiled.Layer, x, y int, c color.NRGBA) {
		alpha := float64(c.A) / 255 * float64(l.Tint.A) / 255 * l.Opacity
		if x, y = x+int(math.Round(l.Offset.X)), y+int(math.Round(l.Offset.Y)); alpha == 0 || !l.Visible {
			return
		}
		under := out.NRGBAAt(x, y)
		if under.A == 0 {
			under = background
		}
		mix := func(under, over, tint uint8) uint8 {
			return uint8(float64(under)*(1-alpha) + float64(over)*float64(tint)/255*alpha + 0.5)
		}
		out.SetNRGBA(x, y, color.NRGBA{mix(under.R, c.R, l.Tint.R), mix(under.G, c.G, l.Tint.G), mix(under.B, c.B, l.Tint.B), 255})
	}
	for _, l := range m.Layers {
		for i := 0; l.Picture != nil && i < len(l.Picture.Pix)/4; i++ {
			x, y := i%l.Picture.Rect.Dx(), i/l.Picture.Rect.Dx()
			put(l, x, y, l.Picture.NRGBAAt(x, y))
		}
		for i, g := range l.Cells {
			if g == 0 {
				continue
			}
			tile := m.Tile(g).At(milliseconds)
			r := tile.Picture.Rect
			left, bottom := (l.Bounds.Min.X+i%l.Bounds.Dx())*m.Grid.X+tile.Set.Offset.X, (l.Bounds.Min.Y+i/l.Bounds.Dx()+1)*m.Grid.Y+tile.Set.Offset.Y
			for j := 0; j < r.Dx()*r.Dy() && left < area.Max.X; j++ {
				x, y, w, h := j%r.Dx(), j/r.Dx(), r.Dx(), r.Dy()
				c := tile.Picture.NRGBAAt(r.Min.X+x, r.Min.Y+y)
				if g&tiled.FlipDiagonal != 0 {
					x, y, w, h = y, x, h, w
				}
				if g&tiled.FlipX != 0 {
					x = w - 1 - x
				}
				if g&tiled.FlipY != 0 {
					y = h - 1 - y
				}
				put(l, left+x, bottom-h+y, c)
			}
		}
	}
	return out
}

// fromAbove draws an area of the map pixel for pixel, from so far up that a metre of height moves nothing by half a pixel.
func fromAbove(s *scenetest.Scene, area image.Rectangle, perMetre float64) *image.RGBA {
	const eye = 200
	middle := area.Min.Add(area.Max)
	s.Width, s.Height, s.Settings.Lighting.Mode = area.Dx(), area.Dy(), "unlit"
	s.Camera = world.Camera{
		X: float64(middle.X) / 2 / perMetre, Y: -float64(middle.Y) / 2 / perMetre, H: eye, Pitch: -90,
		FOV: 2 * math.Atan(float64(area.Dx())/2/perMetre/eye) * 180 / math.Pi,
	}
	return s.Draw()
}

// wantPicture allows for the rounding of a tint, an opacity and a blend in 8 bits.
func wantPicture(t *testing.T, name string, got *image.RGBA, want *image.NRGBA) (compared int) {
	t.Helper()
	const tolerance = 2
	for i := 0; i < len(want.Pix); i += 4 {
		for c := 0; c < 3 && want.Pix[i+3] > 0; c++ {
			if math.Abs(float64(got.Pix[i+c])-float64(want.Pix[i+c])) > tolerance {
				t.Errorf("%s: pixel (%d, %d) is %v, want %v", name, i/4%want.Rect.Dx(), i/4/want.Rect.Dx(), got.Pix[i:i+3], want.Pix[i:i+3])
				return compared
			}
		}
		compared += int(want.Pix[i+3] / 255)
	}
	return compared
}
