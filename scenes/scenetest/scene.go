// Package scenetest is for tests that look at pictures. It compiles an inline map and draws it on the
// one device of the test binary, whose TestMain must call [Main].
//
//	s := scenetest.New(t, `{"rooms": [{"id": "a", "polygon": BOX(0,0,4,4), "floor": 0, "ceiling": 3}]}`)
//	s.Aim(scenetest.V(1, 1, 2), scenetest.V(3, 3, 0))
//	picture := s.Draw()
package scenetest

import (
	"image"
	"image/color"
	"maps"
	"math"
	"regexp"
	"testing"

	"re2dlab/renderer"
	"re2dlab/renderer/art"
	"re2dlab/world"
	"re2dlab/world/compiler"
)

// A Scene is a frame that a test changes and draws. Any error fails the test.
type Scene struct {
	renderer.Frame
	*renderer.Renderer
	renderer.Result // of the last Draw

	t testing.TB
}

var box = regexp.MustCompile(`BOX\(([^,]+),([^,]+),([^,]+),([^)]+)\)`)

// New compiles a map, in which BOX(x0,y0,x1,y1) stands for a rectangle, and loads what it names.
// The frame is 96x54, from the map's start, with the default settings.
func New(t testing.TB, text string, more ...Files) *Scene {
	t.Helper()
	const name = "test.re2dmap"
	files := Files{name: []byte(box.ReplaceAllString(text, "[[$1,$2],[$3,$2],[$3,$4],[$1,$4]]"))}
	for _, f := range more {
		maps.Copy(files, f)
	}
	w, problems := compiler.Compile(files, name)
	must(t, problems.Err())
	assets, settings := art.NewLibrary(files.ReadFile), renderer.DefaultSettings()
	must(t, assets.LoadMaterials(w.Materials...).Err())
	for _, sprite := range w.Sprites {
		if sprite.Character != "" {
			_, problems := assets.LoadCharacter(sprite.Character)
			must(t, problems.Err())
		}
	}
	frame := renderer.Frame{
		State: world.NewState(w), Assets: assets, Camera: w.Start, Width: 96, Height: 54, Settings: &settings,
	}
	return &Scene{Frame: frame, Renderer: Renderer(t), t: t}
}

// V returns a point.
func V(x, y, h float64) world.Vec3 { return world.Vec3{X: x, Y: y, H: h} }

// Eye returns where the camera is.
func (s *Scene) Eye() world.Vec3 { return V(s.Camera.X, s.Camera.Y, s.Camera.H) }

// Aim puts the camera at one point, looking at another.
func (s *Scene) Aim(from, at world.Vec3) {
	d := at.Sub(from)
	s.Camera = world.Camera{
		X: from.X, Y: from.Y, H: from.H, FOV: s.Camera.FOV,
		Yaw: math.Atan2(d.X, d.Y) * 180 / math.Pi, Pitch: math.Atan2(d.H, d.XY().Len()) * 180 / math.Pi,
	}
}

// Draw renders the frame and returns its picture.
func (s *Scene) Draw() *image.RGBA {
	s.t.Helper()
	var err error
	s.Result, err = s.Render(&s.Frame)
	must(s.t, err)
	picture, err := s.Picture()
	must(s.t, err)
	return picture
}

// Values returns a channel of the whole frame, row by row.
func (s *Scene) Values(c renderer.Channel) []renderer.Value {
	s.t.Helper()
	f := s.Frame
	f.View.Channel = c
	values, err := s.Probe(&f, image.Rect(0, 0, f.Width, f.Height))
	must(s.t, err)
	return values
}

// Inspection returns what the renderer decides about the frame, and about its first pixel.
func (s *Scene) Inspection() *renderer.Inspection {
	s.t.Helper()
	found, err := s.Inspect(&s.Frame, image.Rect(0, 0, 1, 1))
	must(s.t, err)
	return found
}

// InspectionAt is Inspection for the pixel that looks exactly at a point.
func (s *Scene) InspectionAt(p world.Vec3) *renderer.Inspection {
	s.t.Helper()
	return s.toward(p).Inspection()
}

// toward returns a copy whose one pixel looks from the eye exactly at a point.
func (s *Scene) toward(p world.Vec3) *Scene {
	spot := *s
	spot.Width, spot.Height, spot.Camera.FOV = 1, 1, 1
	spot.Aim(s.Eye(), p)
	return &spot
}

// ValueAt returns a channel on the ray from the eye through a point.
func (s *Scene) ValueAt(c renderer.Channel, p world.Vec3) renderer.Value {
	s.t.Helper()
	return s.toward(p).Values(c)[0]
}

// ColorAt returns the picture's colour on the ray from the eye through a point.
func (s *Scene) ColorAt(p world.Vec3) color.RGBA {
	s.t.Helper()
	return s.toward(p).Draw().RGBAAt(0, 0)
}

// AddLight adds a white light with shadows. The pointer holds until the next is added.
func (s *Scene) AddLight(at world.Vec3, radius float64) *world.Light {
	l := world.NewLight()
	l.Key, l.At, l.Radius = s.State.NewKey(), at, radius
	s.State.Lights = append(s.State.Lights, l)
	return &s.State.Lights[len(s.State.Lights)-1]
}

// AddSun adds a white sun with shadows. The pointer holds until the next light is added.
func (s *Scene) AddSun(yaw, pitch float64) *world.Light {
	sun := s.AddLight(world.Vec3{}, 0)
	sun.Sun = true
	sun.Yaw, sun.Pitch = yaw, pitch
	return sun
}

// AddSprite adds a billboard of 1 m by 1 m that stands at a point. The pointer holds until the next is added.
func (s *Scene) AddSprite(material string, at world.Vec3) *world.Sprite {
	p := world.NewSprite()
	p.Key, p.At, p.Raised, p.Material = s.State.NewKey(), at, true, s.State.Material(material)
	s.State.Sprites = append(s.State.Sprites, p)
	return &s.State.Sprites[len(s.State.Sprites)-1]
}

// AddDecal sticks a square on what the ray from the eye through a point meets. The pointer holds
// until the next is added.
func (s *Scene) AddDecal(material string, at world.Vec3, side float64) *world.Decal {
	s.t.Helper()
	hit, ok := s.State.Raycast(s.Eye(), s.Eye().Lerp(at, 2))
	if !ok {
		s.t.Fatalf("there is no surface toward %v", at)
	}
	s.State.AddDecal(world.Decal{
		Key: s.State.NewKey(), Surface: hit.Surface, U: hit.U, V: hit.V, Size: world.Vec2{X: side, Y: side},
		Material: s.State.Material(material), Tint: world.White,
	})
	return &s.State.Decals[len(s.State.Decals)-1]
}
