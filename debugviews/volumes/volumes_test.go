package volumes

import (
	"math"
	"testing"

	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
)

func TestMain(m *testing.M) { scenetest.Main(m) }

// Every edge must part light from shadow, and a slab's must go all the way round.
func TestEdgesAreWhereTheShadowEnds(t *testing.T) {
	for name, ceiling := range map[string]string{"lamp": "white", "sun": "sky"} {
		s := scenetest.New(t, `{"materials": {"white": {}},
			"rooms": [{"id": "a", "polygon": BOX(-9,-9,9,9), "floor": 0, "ceiling": 5, "material": "white",
				"ceilingMaterial": "`+ceiling+`"}],
			"solids": [{"id": "slab", "polygon": BOX(-1,-1,1,1), "bottom": 1.9, "top": 2, "material": "white"}]}`)
		s.Aim(scenetest.V(0, -8, 3), scenetest.V(0, 0, 0))
		light, wantLength := s.AddSun(0, -90), 8.0
		if name == "lamp" {
			s.State.Lights = nil
			light, wantLength = s.AddLight(scenetest.V(0, 0, 4), 20), 16
		}
		found, _, err := Find(renderer.NewSurvey(), s.Frame, light)
		if err != nil {
			t.Fatal(err)
		}
		length := 0.0
		for _, v := range found {
			for _, edge := range v.Edges {
				if v.Caster != `solid "slab"` {
					continue
				}
				length += edge[1].Sub(edge[0]).Len()
				for _, p := range edge {
					if off := max(math.Abs(p.X), math.Abs(p.Y)) - wantLength/8; math.Abs(off) > 0.01 || math.Abs(p.H) > 1e-6 {
						t.Errorf("%s: an edge ends at %v", name, p)
					}
				}
			}
		}
		if math.Abs(length-wantLength) > 0.5 {
			t.Errorf("%s: the edges are %g m long, want %g", name, length, wantLength)
		}
	}
}

func TestASpriteIsACutoutUnlessTheLightHasNoShadows(t *testing.T) {
	s := scenetest.New(t, `{"materials": {"white": {}},
		"rooms": [{"id": "a", "polygon": BOX(-9,-9,9,9), "floor": 0, "ceiling": 5, "material": "white"}]}`)
	s.Aim(scenetest.V(0, -8, 3), world.Vec3{})
	s.AddSprite("white", world.Vec3{}).ID = "post"
	light := s.AddLight(scenetest.V(3, 0, 2), 20)
	found, _, err := Find(renderer.NewSurvey(), s.Frame, light)
	if err != nil || len(found) != 1 || !found[0].Cutout || found[0].Caster != `sprite "post"` {
		t.Errorf("got %+v and %v", found, err)
	}
	light.Shadow = false
	if found, _, _ := Find(renderer.NewSurvey(), s.Frame, light); len(found) != 0 {
		t.Errorf("without shadows it has %+v", found)
	}
}

func TestALineIsHiddenJustWhereAPillarCoversIt(t *testing.T) {
	s := scenetest.New(t, `{"materials": {"white": {}},
		"rooms": [{"id": "a", "polygon": BOX(-9,-9,9,9), "floor": 0, "ceiling": 5, "material": "white"}],
		"solids": [{"polygon": BOX(-0.5,0,0.5,1), "bottom": 0, "top": 5, "material": "white"}]}`)
	onFloor := Line{Segment: Segment{scenetest.V(-2, 4, 0), scenetest.V(2, 4, 0)}}
	lines := cutBySight(onFloor, s.State, scenetest.V(0, -4, 2))
	want := Line{Segment: Segment{scenetest.V(-1, 4, 0), scenetest.V(1, 4, 0)}, Hidden: true}
	if len(lines) != 3 || lines[1] != want {
		t.Errorf("got %v, want %v between two in sight", lines, want)
	}
}
