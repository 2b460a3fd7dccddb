package debugviews

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"re2dlab/internal/sample"
	"re2dlab/internal/stage"
	"re2dlab/renderer"
	"re2dlab/world"
)

func TestMain(m *testing.M) { stage.Main(m) }

func verdictOf(t *testing.T, poses int, sabotage func(*renderer.Frame)) Verdict {
	t.Helper()
	s := stage.New(t, stage.Everything)
	verdict, err := verifier{s.Renderer, s.Frame, sabotage}.run(poses, 1, func() {})
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

func TestVerifyPassesASoundRenderer(t *testing.T) {
	s, calls := stage.New(t, stage.Everything), 0
	before := s.State.Clone()
	v, err := Verify(s.Renderer, s.Frame, 30, 1, func() { calls++ })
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
		{"a shifted eye", "wrong_depth", func(v Verdict) int { return v.WrongDepth }, func(f *renderer.Frame) { f.Camera.H += 0.005 }},
	} {
		v := verdictOf(t, 12, c.sabotage)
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

// withoutWallsOf turns the walls of a part of the map to clear glass, for the GPU alone.
func withoutWallsOf(part string) func(*renderer.Frame) {
	var broken *world.World
	return func(f *renderer.Frame) {
		s := f.State.Clone()
		clear := world.NewMaterial("clear")
		clear.Blend, clear.Opacity = world.Translucent, 0
		material := s.SetMaterial(clear)
		if broken == nil {
			broken = new(*s.World)
			broken.Surfaces = slices.Clone(broken.Surfaces)
			for i := range broken.Surfaces {
				if wall := &broken.Surfaces[i]; wall.Kind == world.Wall && broken.Parts[wall.Part].ID == part {
					wall.Kind, wall.Material = world.Pane, material
				}
			}
		}
		s.World, f.State = broken, s
	}
}

func TestRandomPosesFavourWhatGoesWrong(t *testing.T) {
	s, random := stage.New(t, stage.Everything).State, rand.New(rand.NewPCG(1, 0))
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
