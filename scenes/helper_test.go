package scenes_test

import (
	"fmt"
	"image"
	"math"
	"os"
	"slices"
	"testing"

	"re2dlab/lab"
	"re2dlab/lab/project"
	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
)

const (
	station, gallery = "final_acceptance", "render_lab"
	width, height    = 160, 90
	tick             = 1.0 / 60

	openDoor = "$('#red').open(1, 0)"
)

// Each scene is opened once: decoding its art takes longer than any test.
var (
	device *renderer.Device
	labs   = map[string]*lab.Lab{}
)

func TestMain(m *testing.M) {
	code := m.Run()
	for _, l := range labs {
		l.Close()
	}
	if device != nil {
		if err := device.Close(); err != nil {
			fmt.Fprintln(os.Stderr, err)
			code = 1
		}
	}
	os.Exit(code)
}

// A take is a scene that one test has started afresh.
type take struct {
	*lab.Lab
	t *testing.T
}

// start stages one of a scene's shots, or "x,y,h,yaw,pitch", or with "" the scene as it opens.
func start(t *testing.T, scene, shot string) take {
	t.Helper()
	s := take{labs[scene], t}
	var err error
	if s.Lab == nil {
		device = scenetest.Device(t)
		s.Lab, err = lab.Open(scene, lab.Options{Device: device, Width: width, Height: height})
		s.must(err)
		labs[scene] = s.Lab
	}
	var found project.Shot
	if shot != "" {
		found, err = s.Project().FindShot(shot)
		s.must(err)
	}
	s.must(s.Stage(found))
	return s
}

func (s take) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// eval returns the value of some JavaScript, as JSON.
func (s take) eval(code string) string {
	s.t.Helper()
	value, err := s.Eval(code)
	s.must(err)
	return string(value)
}

func (s take) wait(seconds float64) {
	for range int(math.Round(seconds / tick)) {
		s.Advance(tick)
	}
}

// press taps a key, and steps one frame.
func (s take) press(key string) {
	s.t.Helper()
	s.must(s.Input.SetKey(key, true))
	s.must(s.Input.SetKey(key, false))
	s.Advance(tick)
}

func (s take) picture() *image.RGBA {
	s.t.Helper()
	picture, err := s.Screenshot()
	s.must(err)
	return picture
}

func (s take) count() renderer.Counters {
	s.t.Helper()
	s.must(s.Viewer.Draw())
	return s.Counters()
}

func (s take) light(id string) *world.Light {
	s.t.Helper()
	lights := s.State().Lights
	i := slices.IndexFunc(lights, func(l world.Light) bool { return l.ID == id })
	if i < 0 {
		s.t.Fatalf("there is no light %q", id)
	}
	return &lights[i]
}

// values returns a channel, row by row. Unless light is "", no other dynamic light counts.
func (s take) values(c renderer.Channel, light string) []renderer.Value {
	s.t.Helper()
	frame := s.Present()
	if frame.View = (renderer.View{Channel: c}); light != "" {
		frame.View.Light = s.light(light).Key
	}
	values, err := s.Viewer.Renderer.Probe(&frame, image.Rect(0, 0, width, height))
	s.must(err)
	return slices.Clone(values)
}

// name returns the id of the sprite, or of the part of the map, that a pixel shows.
func (s take) name(v renderer.Value) string {
	switch owner, w := v.Owner(), s.State().World; {
	case owner.Sprite != world.None:
		return s.State().Sprites[owner.Sprite].ID
	case owner.Surface != world.None:
		return w.Parts[w.Surfaces[owner.Surface].Part].ID
	}
	return ""
}

// room returns the room that what a pixel shows is in.
func (s take) room(v renderer.Value) string {
	if span := v.Owner().Span(s.State()); span != world.None {
		return s.State().World.RoomOf(span).ID
	}
	return ""
}

// pixels returns the indices of the pixels that show something with this id.
func (s take) pixels(id string) (found []int) {
	s.t.Helper()
	for i, v := range s.values(renderer.Depth, "") {
		if s.name(v) == id {
			found = append(found, i)
		}
	}
	return found
}

// some is pixels, for something that must be in the picture.
func (s take) some(id string) []int {
	s.t.Helper()
	found := s.pixels(id)
	if len(found) < 20 {
		s.t.Fatalf("%q covers only %d pixels", id, len(found))
	}
	return found
}

// pixel returns the index of the pixel that shows a point of a surface, which must be in plain view.
func (s take) pixel(p world.Vec3) int {
	s.t.Helper()
	lens := s.Camera().Lens(width, height)
	x, y, depth := lens.Project(p)
	if depth <= 0 || x < 0 || x >= width || y < 0 || y >= height {
		s.t.Fatalf("%v is outside the picture", p)
	}
	// A floor seen at a slant changes its depth by a few per cent across one pixel.
	i := int(y)*width + int(x)
	if v := s.values(renderer.Depth, "")[i]; math.Abs(float64(v.RGB[0])/depth-1) > 0.05 {
		s.t.Fatalf("%v is at depth %.2f, but its pixel shows %q at %.2f", p, depth, s.name(v), v.RGB[0])
	}
	return i
}

// mean returns the mean red, green and blue of some pixels.
func mean(values []renderer.Value, pixels []int) (sum [3]float64) {
	for _, i := range pixels {
		for c, v := range values[i].RGB {
			sum[c] += float64(v) / float64(len(pixels))
		}
	}
	return sum
}

// brightness returns the sum of the red, green and blue of some pixels, on the mean.
func brightness(values []renderer.Value, pixels ...int) float64 {
	c := mean(values, pixels)
	return c[0] + c[1] + c[2]
}

// inspect returns what the renderer decides about the frame that is shown.
func inspect(t *testing.T, l *lab.Lab) *renderer.Inspection {
	t.Helper()
	found, err := l.Viewer.Renderer.Inspect(new(l.Present()), image.Rect(0, 0, 1, 1))
	if err != nil {
		t.Fatal(err)
	}
	return found
}
