package scenes_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
	"testing"

	"re2dlab/debugviews"
	"re2dlab/lab/logbook"
	"re2dlab/renderer"
	"re2dlab/scenes"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
)

// shotNames lists the shots of a scene that must have some.
func shotNames(t *testing.T, scene string) []string {
	t.Helper()
	names := start(t, scene, "").Project().ShotNames()
	if len(names) == 0 {
		t.Fatalf("%s has no shots", scene)
	}
	return names
}

func TestEveryShotStagesCleanly(t *testing.T) {
	survey := renderer.NewSurvey()
	for _, scene := range []string{station, gallery, riverside} {
		for _, name := range shotNames(t, scene) {
			s := start(t, scene, name)
			frame := s.Present()
			counters, err := survey.Count(&frame)
			if err != nil || len(s.Problems()) > 0 || counters.SurfacesVisible == 0 {
				t.Errorf("%s: %d surfaces, error %v, problems %v", name, counters.SurfacesVisible, err, s.Problems())
			}
		}
		s := start(t, scene, "")
		s.press("f")
		shadowed := 0
		for _, l := range s.State().Lights {
			if l.Shadow {
				shadowed++
			}
		}
		if budget := s.Settings.Lighting.MaxShadowedLights; shadowed > budget {
			t.Errorf("%s has %d lights with shadows, so some view may overrun the budget of %d", scene, shadowed, budget)
		}
		for _, line := range s.Log.Lines() {
			if line.Level != logbook.Info {
				t.Errorf("%s logs: %s", scene, line.Text)
			}
		}
	}
}

func TestStationHasAShotOfEveryView(t *testing.T) {
	shots := start(t, station, "").Project().Shots
	for _, view := range debugviews.Standard()[1:] {
		name := "view_" + strings.ReplaceAll(view.String(), "-", "_")
		if got := shots[name].View; got == nil || *got != view {
			t.Errorf("shot %s has view %v", name, got)
		}
	}
}

func TestEachExhibitsShotShowsItsSubject(t *testing.T) {
	names := start(t, gallery, "").Project().ShotNames()
	subjects := []string{
		"bright-crate", "dark-crate", "red-crate", "corridor-rib-2", "door-way", "stairs-flight", "storey-upper", "stack-upper",
		"bridge-deck", "slope-ramp", "window-mullion-2", "fog-pig", "emissive-panels", "normal-mapped", "lights-plant",
		"orbit-column-3", "flash-pig", "pigs-3", "pair-above", "glass-pig", "spots-pig", "cutouts-pig",
	}
	if len(names) != len(subjects) {
		t.Fatalf("there are %d shots, want %d", len(names), len(subjects))
	}
	s := start(t, gallery, "")
	s.eval("$('#door').open(0.5, 0); $.re2dWorld.lighting({shadows: 'none'})") // owners do not depend on shadows
	for i, name := range names {
		s.SetCamera(*s.Project().Shots[name].Camera)
		if !strings.HasPrefix(name, fmt.Sprintf("exhibit_%02d_", i+1)) || len(s.pixels(subjects[i])) < 10 {
			t.Errorf("shot %d is %s, and shows %d pixels of %q", i+1, name, len(s.pixels(subjects[i])), subjects[i])
		}
	}
	s.SetCamera(*s.Project().Shots[names[14]].Camera)
	if got := s.count().LightsVisible; got != 16+1 {
		t.Errorf("%s uses %d lights, the sun among them", names[14], got)
	}
}

func TestKeysVisitEveryExhibit(t *testing.T) {
	names := shotNames(t, gallery)
	s := start(t, gallery, "")
	for i := range names {
		s.press("n")
		name := names[(i+1)%len(names)]
		here, shot := s.Camera(), s.Project().Shots[name].Camera
		if math.Hypot(here.X-shot.X, here.Y-shot.Y) > 6 || s.State().Blocked(world.Vec2{X: here.X, Y: here.Y}, 0.3, 0, 1.75) {
			t.Errorf("N leads to %+v, which is no place to stand in %s", here, name)
		}
	}
}

func TestScenesPassVerify(t *testing.T) {
	for _, scene := range []string{station, gallery} {
		s := start(t, scene, "")
		verdict, err := s.Verify(4, 1, func() {})
		if err != nil || !verdict.Pass || verdict.ShadowRays == 0 {
			t.Errorf("%s: %+v, error %v", scene, verdict, err)
		}
	}
}

// walkTo turns the camera to each point in turn and holds W until it is there, at that floor's height.
func (s take) walkTo(points ...world.Vec3) {
	s.t.Helper()
	for _, goal := range points {
		s.must(s.Input.Hold("w"))
		for range 600 {
			c := s.Camera()
			if math.Hypot(goal.X-c.X, goal.Y-c.Y) < 0.1 {
				break
			}
			c.Yaw = math.Atan2(goal.X-c.X, goal.Y-c.Y) * 180 / math.Pi
			s.SetCamera(c)
			s.Advance(tick)
		}
		s.must(s.Input.Hold())
		s.wait(0.4)
		if c := s.Camera(); scenetest.V(c.X, c.Y, c.H-world.EyeHeight).Sub(goal).Len() > 0.15 {
			s.t.Fatalf("walking to %v ends with the eye at %+v", goal, c)
		}
	}
}

func TestStationCanBeWalkedRound(t *testing.T) {
	s, at := start(t, station, ""), scenetest.V
	s.press("e")
	s.walkTo(at(-1.5, -10.4, -0.375), at(0, -10, 0), at(0, 1.5, 0)) // into a gutter and out, and through the door
	s.walkTo(at(-4, 2, 0), at(-4, 9, 4), at(6.5, 9, 4))             // the stairs and the bridge
	s.walkTo(at(6.5, 1.5, 4), at(-6.5, 1.5, 4), at(-6.5, 16.5, 4), at(0, 16.5, 4), at(0, 21, 4), at(0, 16.5, 4), at(4, 16.5, 4))
	s.press("l")
	s.wait(3.1)
	s.walkTo(at(4, 14, 4))
	s.press("l")
	s.wait(3.1)
	s.walkTo(at(4, 14, 0.125), at(0, 13, -0.4), at(0, 4, 0)) // down with the lift, and through the pool
}

func TestLabArtIsTheStations(t *testing.T) {
	read := func(name string) []byte {
		data, err := fs.ReadFile(scenes.FS, name)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	names, err := fs.Glob(scenes.FS, gallery+"/art/*")
	if err != nil || len(names) == 0 {
		t.Fatalf("found %v, error %v", names, err)
	}
	users := slices.Concat(read(gallery+"/exhibits.re2dmap"), read(gallery+"/art/pig.character.json"))
	for _, name := range names {
		if !bytes.Equal(read(name), read(station+"/art/"+path.Base(name))) {
			t.Errorf("%s is stale; run go run ./scenes/internal/gen", name)
		}
		if !bytes.Contains(users, []byte(path.Base(name)+`"`)) {
			t.Errorf("nothing uses %s", name)
		}
	}
}
