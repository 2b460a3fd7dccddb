package renderer_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
)

func TestMain(m *testing.M) { scenetest.Main(m) }

var at = scenetest.V

const palette = `"materials": {
	"white": {}, "grey": {"color": "#808080"}, "black": {"color": "#000"},
	"red": {"color": "#f00"}, "green": {"color": "#0f0"}, "blue": {"color": "#00f"},
	"redGlass": {"color": "#f00", "blend": "translucent", "opacity": 0.5},
	"greenGlass": {"color": "#0f0", "blend": "translucent", "opacity": 0.5},
	"blueGlass": {"color": "#00f", "blend": "translucent", "opacity": 0.5},
	"flash": {"color": "#f00", "blend": "additive", "opacity": 0.25},
	"half": {"albedo": "half.png", "blend": "masked", "filter": "nearest"}
}`

// scene compiles the keys of a map with the palette, in which the left of "half" is a hole and its
// right is white. Orientation contrast is off, so that level 1 shows a colour as it is.
func scene(t testing.TB, keys string) *scenetest.Scene {
	t.Helper()
	s := scenetest.New(t, "{"+palette+","+keys+"}", scenetest.Files{"half.png": scenetest.Texels("..ww ..ww")})
	s.Settings.Lighting.OrientationContrast = false
	return s
}

// hall is a room from (-2, -4, 0) to (12, 4, 6). room and more are further keys of it and of the map.
func hall(t testing.TB, room, more string) *scenetest.Scene {
	t.Helper()
	return scene(t, `"rooms": [{"id": "hall", "polygon": BOX(-2,-4,12,4), "floor": 0, "ceiling": 6, `+room+`}],`+more)
}

const (
	dark   = `"material": "white", "light": 0`
	sooty  = `"material": "black"`
	bright = `"material": "white"`
)

// twoRooms are dark, and joined by a shut door from (4, -1) to (4.25, 1) that is 3 m high.
func twoRooms(t testing.TB) *scenetest.Scene {
	t.Helper()
	return scene(t, `"rooms": [
		{"id": "near", "polygon": BOX(0,-4,4,4), "floor": 0, "ceiling": 4, `+dark+`},
		{"id": "gate", "polygon": BOX(4,-1,4.25,1), "floor": 0, "ceiling": 3, `+dark+`},
		{"id": "far", "polygon": BOX(4.25,-4,12,4), "floor": 0, "ceiling": 4, `+dark+`}],
		"movers": [{"id": "door", "kind": "door", "room": "gate"}]`)
}

func setRoom(s *scenetest.Scene, name string, light world.LightSpec, fog world.FogSpec) {
	for id, room := range s.State.World.Rooms {
		if room.ID == name {
			s.State.SetRoom(world.RoomID(id), light, fog)
		}
	}
}

func changeMaterial(s *scenetest.Scene, name string, change func(*world.Material)) {
	m := s.State.Materials[s.State.Material(name)]
	change(&m)
	s.State.SetMaterial(m)
}

func eachQuality(t *testing.T, s *scenetest.Scene, from renderer.Shadows, check func(t *testing.T)) {
	for quality := from; quality <= renderer.QualityShadows; quality++ {
		s.Settings.Lighting.Shadows = quality
		t.Run(quality.String(), check)
	}
}

// encode turns linear light into the picture's sRGB.
func encode(r, g, b float64) color.RGBA {
	channel := func(v float64) uint8 {
		if v <= 0.0031308 {
			return uint8(12.92*v*255 + 0.5)
		}
		return uint8((1.055*math.Pow(min(v, 1), 1/2.4)-0.055)*255 + 0.5)
	}
	return color.RGBA{channel(r), channel(g), channel(b), 255}
}

var black, white, red, green, blue = encode(0, 0, 0), encode(1, 1, 1), encode(1, 0, 0), encode(0, 1, 0), encode(0, 0, 1)

func gap(a, b color.RGBA) int {
	d := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	return max(d(a.R, b.R), d(a.G, b.G), d(a.B, b.B), d(a.A, b.A))
}

// wantColor allows one step, which is the rounding of the picture.
func wantColor(t *testing.T, what string, got, want color.RGBA) {
	t.Helper()
	if gap(got, want) > 1 {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func wantNear[T float32 | float64](t *testing.T, what string, got T, want, within float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= within) {
		t.Errorf("%s is %.5g, want %.5g within %g", what, got, want, within)
	}
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %+v, want %+v", what, got, want)
	}
}

// differing lists the pixels that are more than some steps apart.
func differing(a, b *image.RGBA, steps int) (list []image.Point) {
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			if gap(a.RGBAAt(x, y), b.RGBAAt(x, y)) > steps {
				list = append(list, image.Pt(x, y))
			}
		}
	}
	return list
}

// wantSame compares two pictures, which must show something.
func wantSame(t *testing.T, what string, got, want *image.RGBA, steps int) {
	t.Helper()
	scenetest.WantDetail(t, what, want)
	wantSameOrBlank(t, what, got, want, steps)
}

// wantSameOrBlank is for a view that may be of one colour, in a test that checks the drawing otherwise.
func wantSameOrBlank(t *testing.T, what string, got, want *image.RGBA, steps int) {
	t.Helper()
	if list := differing(got, want, steps); len(list) > 0 {
		p := list[0]
		t.Errorf("%s: %d pixels differ; %v is %v, want %v", what, len(list), p, got.At(p.X, p.Y), want.At(p.X, p.Y))
	}
}

func wantDifferent(t *testing.T, what string, a, b *image.RGBA) {
	t.Helper()
	if len(differing(a, b, 1)) == 0 {
		t.Errorf("%s changes nothing", what)
	}
}

// lightOn returns the dynamic light on what the eye sees toward a point, and holds the picture to it.
// The surface must be white and its span dark.
func lightOn(t *testing.T, s *scenetest.Scene, p world.Vec3) float64 {
	t.Helper()
	v := s.ValueAt(renderer.Dynamic, p).RGB
	wantColor(t, "the picture of the light", s.ColorAt(p), encode(float64(v[0]), float64(v[1]), float64(v[2])))
	return float64(v[0])
}

func wantLit(t *testing.T, s *scenetest.Scene, p world.Vec3, want bool) {
	t.Helper()
	if got := lightOn(t, s, p); got > 0 != want {
		t.Errorf("the light at %v is %g, want lit: %v", p, got, want)
	}
}

// pointOf returns the point that the nth pixel shows, from its Depth value.
func pointOf(s *scenetest.Scene, n int, depth renderer.Value) world.Vec3 {
	lens := s.Camera.Lens(s.Width, s.Height)
	return lens.Eye.Add(lens.Ray(float64(n%s.Width)+0.5, float64(n/s.Width)+0.5).Scale(float64(depth.RGB[1])))
}

func spritePixels(s *scenetest.Scene, sprite int) (count int) {
	for _, v := range s.Values(renderer.Depth) {
		if v.Owner().Sprite == sprite {
			count++
		}
	}
	return count
}
