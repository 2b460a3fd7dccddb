// Package verified_test holds the renderer against exact rays on the random maps of package maptest.
package verified_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"re2dlab/debugviews/verify"
	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
	"re2dlab/world/internal/maptest"
	"re2dlab/world/sample"
)

var maps = flag.Uint64("maps", 6, "how many random maps to verify")

func TestMain(m *testing.M) { scenetest.Main(m) }

const cutoutMaterials = `"materials": {
	"grate": {"albedo": "art/grate.png", "blend": "masked", "size": [3, 3]},
	"plant": {"albedo": "art/plant.png", "blend": "masked"},`

func TestRandomMapsWithManyLightsVerify(t *testing.T) {
	for seed := range *maps {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			m, random := maptest.Random(seed, 3, 2), rand.New(rand.NewPCG(seed, 15))
			for i, wall := range m.Walls {
				if i%2 == 0 {
					wall.Material = "grate"
				}
			}
			s := scenetest.New(t, strings.Replace(string(m.Text()), `"materials": {`, cutoutMaterials, 1))
			scenetest.ScatterLights(s.State, random, [...]int{3, 20, 60, 200, 10}[seed%5])
			for range 12 {
				place, _ := sample.Pose(s.State.Clone(), random)
				p := s.AddSprite("plant", world.Vec3{X: place.X, Y: place.Y, H: place.H - 0.5})
				p.Scale = 0.5 + 2*random.Float64()
				p.FlipX = random.IntN(2) == 0
			}
			if seed%4 == 3 {
				s.Settings.Lighting.Shadows = renderer.FastShadows
			}
			s.Width, s.Height = 128, 72
			v, err := verify.Run(s.Renderer, s.Frame, 6, seed, func() {})
			if err != nil || !v.Pass || v.ShadowRays == 0 {
				t.Errorf("%v: %d pixels excused of %d; %+v", err, v.Excused, v.Pixels, v.Failures)
			}
		})
	}
}
