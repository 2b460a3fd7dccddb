package verify

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
	"re2dlab/world/sample"
)

func TestMain(m *testing.M) { scenetest.Main(m) }

// everything has a sun as its fourth light, and a spot as its fifth.
func everything(t *testing.T) *scenetest.Scene {
	s := scenetest.New(t, scenetest.Everything)
	s.AddSun(70, -40)
	s.AddSprite("ochre", scenetest.V(3, 3.5, 0)).Scale = 1.5
	spot := s.AddLight(scenetest.V(1, 6, 3), 12)
	spot.Cone, spot.Yaw, spot.Pitch = 70, 110, -30
	return s
}

func changing(change func(*world.State)) func(*renderer.Frame) {
	return func(f *renderer.Frame) {
		f.State = f.State.Clone()
		change(f.State)
	}
}

func verdictOf(t *testing.T, poses int, sabotage func(*renderer.Frame)) Verdict {
	t.Helper()
	s := everything(t)
	verdict, err := (&verifier{renderer: s.Renderer, base: s.Frame, sabotage: sabotage}).run(poses, 1, func() {})
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

func TestVerifyPassesASoundRenderer(t *testing.T) {
	s, calls := everything(t), 0
	before := s.State.Clone()
	v, err := Run(s.Renderer, s.Frame, 30, 1, func() { calls++ })
	if err != nil || !v.Pass || v.Poses != 30 || calls != 30 || v.Pixels != 30*s.Width*s.Height || v.ShadowRays < v.Pixels/4 {
		t.Errorf("after %d calls of progress: %+v, %v", calls, v, err)
	}
	if !reflect.DeepEqual(s.State, before) {
		t.Error("the caller's state has changed")
	}
}

func TestVerifyCatchesEachFault(t *testing.T) {
	for _, c := range []struct {
		name, kind string
		count      func(Verdict) int
		sabotage   func(*renderer.Frame)
	}{
		{"broken culling", "culling_changed", func(v Verdict) int { return v.CullingChanged }, func(f *renderer.Frame) {
			narrow := f.Camera
			narrow.FOV /= 2
			f.CullFrom = &narrow
		}},
		{"a dropped thin wall", "wrong_owner", func(v Verdict) int { return v.WrongOwner }, withoutWallsOf("screen")},
		{"a dropped outer wall", "cracks", func(v Verdict) int { return v.Cracks }, withoutWallsOf("hall")},
		{"a shifted shadow", "wrong_shadow", func(v Verdict) int { return v.WrongShadow }, func(f *renderer.Frame) {
			f.State = f.State.Clone()
			f.State.Lights[1].At.X += 0.15
		}},
		{"a lamp that shines through walls", "wrong_shadow", wrongShadows, changing(func(s *world.State) { s.Lights[0].Shadow = false })},
		{"a sun that is turned a little", "wrong_shadow", wrongShadows, changing(func(s *world.State) { s.Lights[3].Yaw += 0.5 })},
		{"a narrow cone", "wrong_shadow", wrongShadows, changing(func(s *world.State) { s.Lights[4].Cone -= 10 })},
		{"a wide cone", "wrong_light", wrongLights, changing(func(s *world.State) { s.Lights[4].Cone += 2 })},
		{"a dim lamp without shadows", "wrong_light", wrongLights, changing(func(s *world.State) { s.Lights[2].Intensity *= 0.97 })},
		{"a sprite without its shadow", "wrong_shadow", wrongShadows, changing(func(s *world.State) { s.Sprites[6].NoShadow = true })},
		{"no cut-out shadows", "wrong_shadow", wrongShadows, func(f *renderer.Frame) {
			f.Settings = new(*f.Settings)
			f.Settings.Lighting.CutoutShadows = false
		}},
		{"a shifted eye", "wrong_depth", func(v Verdict) int { return v.WrongDepth }, func(f *renderer.Frame) { f.Camera.H += 0.005 }},
		{"a lamp that only the picture lacks", "wrong_picture", wrongPictures, func(f *renderer.Frame) {
			if f.View.Channel == renderer.Final {
				f.State = f.State.Clone()
				f.State.Lights[1].Intensity *= 0.8
			}
		}},
		{"a wall that only the picture lacks", "wrong_picture", wrongPictures, onlyInThePicture(withoutWallsOf("screen"))},
		{"a cutaway for an eye in the air", "cracks", func(v Verdict) int { return v.Cracks }, func(f *renderer.Frame) {
			above := f.Camera
			above.H += 100
			f.CullFrom = &above
		}},
		{"a sprite that is not drawn", "not_drawn", notDrawns, withoutSprite(0)},
		{"smoke that is not drawn", "not_drawn", notDrawns, withoutSprite(3)},
		{"a grate that is not drawn", "not_drawn", notDrawns, withoutPanesOf("fence")},
		{"glass that is not drawn", "not_drawn", notDrawns, withoutPanesOf("pane")},
		{"a grate without holes", "wrong_owner", func(v Verdict) int { return v.WrongOwner }, func(f *renderer.Frame) {
			f.State = f.State.Clone()
			for _, name := range []string{"grate", "plant"} {
				if id := f.State.Material(name); id != world.None {
					filled := f.State.Materials[id]
					filled.Cutoff = 0
					f.State.SetMaterial(filled)
				}
			}
		}},
	} {
		v := verdictOf(t, 20, c.sabotage)
		listed := 0
		for _, f := range v.Failures {
			if f.Kind == c.kind && f.Detail != "" {
				listed += f.Pixels
			}
		}
		if v.Pass || listed == 0 || listed != c.count(v) {
			t.Errorf("%s: pass is %v, %s is %d, and the failures list %d", c.name, v.Pass, c.kind, c.count(v), listed)
		}
	}
}

func wrongShadows(v Verdict) int  { return v.WrongShadow }
func wrongLights(v Verdict) int   { return v.WrongLight }
func wrongPictures(v Verdict) int { return v.WrongPicture }
func notDrawns(v Verdict) int     { return v.NotDrawn }

func onlyInThePicture(sabotage func(*renderer.Frame)) func(*renderer.Frame) {
	return func(f *renderer.Frame) {
		if f.View.Channel == renderer.Final {
			sabotage(f)
		}
	}
}

func withoutSprite(index int) func(*renderer.Frame) {
	return func(f *renderer.Frame) {
		f.State = f.State.Clone()
		f.State.Sprites[index].Hidden = true
	}
}

func withoutPanesOf(part string) func(*renderer.Frame) { return clearOf(part, world.Pane) }
func withoutWallsOf(part string) func(*renderer.Frame) { return clearOf(part, world.Wall) }

func TestVerifyCatchesAMissingCharacter(t *testing.T) {
	s := scenetest.New(t, `{"rooms": [{"id": "a", "polygon": BOX(0,0,3,3), "floor": 0, "ceiling": 2}],
		"sprites": [{"id": "pig", "x": 1.5, "y": 1.5, "character": "art/pig.character.json"}]}`)
	s.Width, s.Height = 192, 108
	sound, err := Run(s.Renderer, s.Frame, 30, 1, func() {})
	if err != nil || !sound.Pass || strings.Contains(strings.Join(sound.NotChecked, ";"), "plain sight") {
		t.Errorf("with the pig: %+v, %v", sound, err)
	}
	v := verifier{renderer: s.Renderer, base: s.Frame, sabotage: withoutSprite(0)}
	broken, err := v.run(30, 1, func() {})
	if err != nil || broken.NotDrawn == 0 || !strings.Contains(broken.Failures[0].Detail, `sprite "pig"`) {
		t.Errorf("without the pig: %+v, %v", broken, err)
	}
}

func TestVerifySaysWhatItDidNotCheck(t *testing.T) {
	s := scenetest.New(t, scenetest.Everything)
	s.Settings.Post.Bloom = 1
	s.AddDecal("ochre", scenetest.V(1.5, 1.5, 0), 0.5)
	s.AddSprite("plant", scenetest.V(500, 500, -500))
	v, err := Run(s.Renderer, s.Frame, 1, 1, func() {})
	if err != nil {
		t.Fatal(err)
	}
	text := strings.Join(v.NotChecked, "; ")
	for _, want := range []string{"post effects", "decals (1)", "sky", " of 7)"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not among what was not checked: %s", want, text)
		}
	}
}

// clearOf turns one kind of a part's surfaces to clear glass, for the GPU alone.
func clearOf(part string, kind world.SurfaceKind) func(*renderer.Frame) {
	worlds := map[world.MaterialID]*world.World{}
	return func(f *renderer.Frame) {
		s := f.State.Clone()
		clear := world.NewMaterial("clear")
		clear.Blend, clear.Opacity = world.Translucent, 0
		material := s.SetMaterial(clear)
		broken := worlds[material]
		if broken == nil {
			broken = new(*s.World)
			worlds[material] = broken
			broken.Surfaces = slices.Clone(broken.Surfaces)
			for i := range broken.Surfaces {
				if wall := &broken.Surfaces[i]; wall.Kind == kind && broken.Parts[wall.Part].ID == part {
					wall.Kind, wall.Material = world.Pane, material
				}
			}
		}
		s.World, f.State = broken, s
	}
}

func TestRandomPosesFavourWhatGoesWrong(t *testing.T) {
	s, random := scenetest.New(t, scenetest.Everything).State, rand.New(rand.NewPCG(1, 0))
	w, seen := s.World, map[string]int{}
	for range 1000 {
		c, movers := sample.Pose(s, random)
		eye := world.Vec3{X: c.X, Y: c.Y, H: c.H}
		onVertex := slices.Contains(w.Vertices, eye.XY())
		for name, is := range map[string]bool{
			"on a vertex": onVertex, "straight up or down": math.Abs(c.Pitch) == 89, "outside": s.SpanAt(eye) == world.None,
			"with the door shut": movers[0] == 0, "with the door ajar": movers[0] > 0 && s.Movers[0].Position < 1,
			"on a portal": !onVertex && slices.ContainsFunc(w.Portals, func(p world.Portal) bool {
				from, to := w.Ends(p.Edges[0])
				return from.Sub(eye.XY()).Len()+to.Sub(eye.XY()).Len()-to.Sub(from).Len() < 1e-12
			}),
		} {
			seen[name] += map[bool]int{true: 1}[is]
		}
	}
	for name, count := range seen {
		if count < 30 {
			t.Errorf("only %d poses in 1000 are %s", count, name)
		}
	}
}

func TestWaterThatPanesCutHasNoPinholes(t *testing.T) {
	s := scenetest.New(t, `{"materials": {"glass": {"blend": "translucent", "opacity": 0.4}},
		"rooms": [{"id": "pool", "polygon": [[0,0], [9,0], [9,7], [5,5], [0,8]], "floor": -1, "ceiling": 3, "water": {"h": 0, "material": "glass"}},
			{"id": "shelf", "in": "pool", "polygon": [[1,1], [3.3,1.2], [2.1,3.1]], "floor": 0.3}],
		"walls": [{"from": [0.5,0.7], "to": [8,4.1], "bottom": -1, "top": 2, "material": "glass"},
			{"from": [6.3,0.4], "to": [1.2,6.1], "bottom": -0.5, "top": 1, "material": "glass"},
			{"from": [7.7,1], "to": [7.1,5], "bottom": -1, "top": 1.5, "material": "glass"}],
		"sprites": [{"x": 4, "y": 2.6, "h": -0.4, "material": "glass", "scale": 2}]}`)
	s.Width, s.Height = 480, 270
	if v, err := Run(s.Renderer, s.Frame, 10, 1, func() {}); err != nil || !v.Pass {
		t.Errorf("%+v, %v", v.Failures, err)
	}
}

func TestVerifyJudgesLightsPastTheFirstProbe(t *testing.T) {
	s := scenetest.New(t, scenetest.Everything)
	for i := range 2 * renderer.ProbedLights {
		s.AddLight(scenetest.V(1+float64(i)/8, 7.5, 3.5), 9).Intensity = 2
	}
	s.AddLight(scenetest.V(2, 2, 0.5), 6).Intensity = 0.01
	leak := changing(func(s *world.State) { s.Lights[len(s.Lights)-1].Shadow = false })
	v, err := (&verifier{renderer: s.Renderer, base: s.Frame, sabotage: leak}).run(10, 1, func() {})
	if err != nil || v.WrongShadow == 0 || !strings.Contains(v.Failures[0].Detail, "(2, 2, 0.5)") {
		t.Errorf("%+v, %v", v, err)
	}
}

// Soft edges are excused only as far as the settings make them soft.
func TestVerifyCatchesEdgesThatAreTooSoft(t *testing.T) {
	s := everything(t)
	s.Settings.Lighting.Shadows = renderer.FastShadows
	soften := func(f *renderer.Frame) {
		f.Settings = new(*f.Settings)
		f.Settings.Lighting.Shadows = renderer.QualityShadows
	}
	v, err := (&verifier{renderer: s.Renderer, base: s.Frame, sabotage: soften}).run(10, 1, func() {})
	if err != nil || v.WrongShadow == 0 {
		t.Errorf("%+v, %v", v, err)
	}
}
