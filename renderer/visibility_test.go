package renderer_test

import (
	"fmt"
	"image"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"

	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
	"re2dlab/world/sample"
)

func everything(t testing.TB) *scenetest.Scene {
	t.Helper()
	s := scenetest.New(t, scenetest.Everything)
	s.AddDecal("smoke", at(10, 4, 1), 3)
	s.AddDecal("ochre", at(4, 2, 0), 1.5)
	return s
}

func TestCullingNeverChangesAPixel(t *testing.T) {
	s, random := everything(t), rand.New(rand.NewPCG(1, 0))
	shadowed, spared := s.Settings.Lighting.Shadows, 0
	detailed := 0
	for n := range 1000 {
		s.Camera, _ = sample.Pose(s.State, random)
		s.Width, s.Height = []int{48, 20, 80}[n*3/1000], []int{32, 80, 20}[n*3/1000]
		if s.Settings.Lighting.Shadows = renderer.NoShadows; n%100 == 0 {
			s.Settings.Lighting.Shadows = shadowed
		}
		s.Settings.NoCulling = false
		owners, picture, surfaces := s.Values(renderer.Depth), s.Draw(), s.SurfacesVisible
		s.Settings.NoCulling = true
		if !slices.Equal(owners, s.Values(renderer.Depth)) {
			t.Errorf("pose %d, %+v: culling changes an owner or a depth", n, s.Camera)
		}
		wantSameOrBlank(t, fmt.Sprintf("pose %d, %+v", n, s.Camera), picture, s.Draw(), 0)
		if !scenetest.Blank(picture) {
			detailed++
		}
		if surfaces < s.SurfacesVisible/2 {
			spared++
		}
	}
	if detailed < 800 {
		t.Errorf("only %d poses show more than one colour", detailed)
	}
	if spared < 800 {
		t.Errorf("culling halved the surfaces in only %d poses", spared)
	}
}

func seesRoom(s *scenetest.Scene, name string) bool {
	return slices.ContainsFunc(s.Inspection().Sight.Spans, func(id world.SpanID) bool { return s.State.World.RoomOf(id).ID == name })
}

func TestShuttingADoorCullsTheWingInTheSameFrame(t *testing.T) {
	s := twoRooms(t)
	s.Aim(at(1, 0, 1.5), at(9, 0, 1.5))
	for _, position := range []float64{1, 0, 0.01, 0} {
		s.State.Move(0, position, 0)
		s.Draw()
		wantEqual(t, fmt.Sprint("the wing's visibility with the door at ", position), seesRoom(s, "far"), position > 0)
		wantEqual(t, "cells_visible", s.CellsVisible, len(s.Inspection().Sight.Cells))
	}
}

func TestCullFromFreezesWhatIsVisible(t *testing.T) {
	s := hall(t, bright, "")
	s.Settings.Lighting.OrientationContrast = true // or all that is white would look alike
	s.Aim(at(5, 0, 2), at(12, 0, 2))
	frozen, picture, counters := s.Camera, s.Draw(), s.Counters
	s.CullFrom = &frozen
	wantSame(t, "frozen where the camera is", s.Draw(), picture, 0)

	s.Aim(at(6, 1, 2), at(-2, 0, 2))
	s.Draw()
	wantEqual(t, "surfaces_visible after turning", s.SurfacesVisible, counters.SurfacesVisible)
	wantEqual(t, "the surface behind the frozen camera", s.ValueAt(renderer.Depth, at(-2, 0, 2)).Owner().Surface, world.None)

	s.View = renderer.View{Channel: renderer.Depth, Prepare: func(_ *world.Sight, o *renderer.Overlay) {
		o.Fill([]world.Vec3{at(0, -2, 0), at(0, 2, 0), at(0, 2, 4), at(0, -2, 4)}, world.Color{G: 255}, 1)
	}}
	wantColor(t, "an overlay outside the frozen view", s.ColorAt(at(0, 0, 2)), green)
}

func TestKeepLeavesTheLeftColumns(t *testing.T) {
	s := hall(t, `"material": "red"`, "")
	s.Aim(at(5, -20, 20), at(5, 0, 0)) // a cutaway, with background on both sides
	graded, depth := *s.Settings, renderer.View{Channel: renderer.Depth, Scale: renderer.Scale{High: 50}}
	graded.Post.Saturation = 0
	frames := []renderer.Frame{s.Frame, s.Frame, s.Frame}
	frames[1].View, frames[2].Settings = depth, &graded
	for _, keep := range []int{1, 40, s.Width, s.Width + 5} {
		for i, right := range frames {
			s.Frame = right
			want := s.Draw()
			s.Frame = frames[(i+1)%len(frames)]
			draw.Draw(want, image.Rect(0, 0, keep, s.Height), s.Draw(), image.Point{}, draw.Src)
			s.Frame = right
			s.Keep = keep
			wantSame(t, fmt.Sprintf("frame %d keeping %d columns", i, keep), s.Draw(), want, 0)
		}
	}
	s.Width++
	kept := s.Draw()
	s.Keep = 0
	wantSame(t, "keeping from a picture of another size", kept, s.Draw(), 0)
}

func TestCachesNeverChangeAPixel(t *testing.T) {
	s, random := everything(t), rand.New(rand.NewPCG(2, 0))
	s.AddSun(70, -40)
	s.AddLight(at(1, 6, 3), 12).Cone = 100
	start, first := s.State.Clone(), s.Draw()
	camera := s.Camera
	fresh := *s
	fresh.Renderer = renderer.New(scenetest.Device(t))
	defer fresh.Close()
	for n := range 100 {
		l, p := &s.State.Lights[random.IntN(len(s.State.Lights))], &s.State.Sprites[random.IntN(3)]
		switch n % 10 {
		case 4:
			p.At = p.At.Add(at(random.Float64()-0.5, random.Float64()-0.5, 0))
		case 5:
			l.Yaw += 20
		case 6:
			l.Intensity = 3 * random.Float64() * random.Float64()
		case 7:
			changeMaterial(s, "grate", func(m *world.Material) { m.Size.X += 0.1 })
		case 8:
			p.Hidden = !p.Hidden
		case 9:
			s.State.Sprites = append(s.State.Sprites[1:], s.State.Sprites[0])
		case 0:
			s.State.Move(world.MoverID(random.IntN(3)), random.Float64(), 0)
		case 1:
			l.At.H += random.Float64() - 0.5
		case 2:
			l.Radius, l.Shadow = l.Radius+random.Float64(), !l.Shadow
		case 3:
			s.Camera, _ = sample.Pose(s.State, random)
		}
		fresh.Frame = s.Frame
		fresh.Settings = new(*s.Settings)
		fresh.Settings.NoCache = true
		wantSameOrBlank(t, fmt.Sprint("change ", n), s.Draw(), fresh.Draw(), 0)
		wantEqual(t, "the shadows worked out without the cache", fresh.Work.ShadowUpdates, fresh.ShadowedLights)
	}
	s.State, s.Camera = start, camera
	wantSame(t, "after undoing all", s.Draw(), first, 0)
	s.Renderer = renderer.New(scenetest.Device(t))
	defer s.Close()
	wantSame(t, "from a new renderer", s.Draw(), first, 0)
}
