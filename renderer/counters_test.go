package renderer_test

import (
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"strings"
	"testing"

	"re2dlab/renderer"
	"re2dlab/world/sample"
)

var frames = flag.Int("frames", 1000, "how many frames the test of memory draws with read-back, and how many without")

func counts(c renderer.Counters) renderer.Counters {
	c.FrameMS, c.VisibilityMS, c.SurfaceBuildMS, c.LightCullMS, c.ShadowMS, c.GPUSubmitMS, c.GPUWaitMS = 0, 0, 0, 0, 0, 0, 0
	return c
}

func TestCountersCountWhatIsDrawn(t *testing.T) {
	s := hall(t, bright, "")
	s.Aim(at(-1, 0, 3), at(12, 0, 3))
	addBall(t, s, at(5, 0, 0))
	s.AddLight(at(11, 0, 1), 2)
	s.AddLight(at(50, 0, 1), 2)
	s.Draw()
	// All the box but the wall behind, in a lit and an unlit batch, and one card of eight corners. The light meets the floor and a wall.
	wantEqual(t, "the counts", counts(s.Counters), renderer.Counters{
		BSPNodesVisited: s.Inspection().Sight.Nodes, CellsVisible: 1, SpansVisible: 1, SurfacesVisible: 5, SurfacesRejected: 1,
		LightsTotal: 2, LightsVisible: 1, LightSurfacePairs: 2, ShadowedLights: 1, DrawCalls: 3, InternalTriangles: 5*2 + 6, Re2DSpritesVisible: 1,
	})
}

func TestStagesAreMeasuredAndAddUp(t *testing.T) {
	s := everything(t)
	s.Draw()
	values, sum := s.Counters.Values(), 0.0
	for i, name := range renderer.CounterNames {
		if i > 0 && strings.HasSuffix(name, "_ms") {
			if sum += values[i]; values[i] <= 0 {
				t.Errorf("%s is %g", name, values[i])
			}
		}
	}
	wantNear(t, "frame_ms", s.FrameMS, sum, 1e-9)
	wantEqual(t, "all cells", s.CellsVisible+s.CellsRejected, len(s.State.World.Cells))
}

func TestSurveyCountsAsRenderDoes(t *testing.T) {
	s, survey, random := everything(t), renderer.NewSurvey(), rand.New(rand.NewPCG(4, 0))
	for n := range 60 {
		if s.Camera, _ = sample.Pose(s.State.Clone(), random); n%20 == 0 {
			sample.Pose(s.State, random)
		}
		got, err := survey.Count(&s.Frame)
		if err != nil {
			t.Fatal(err)
		}
		s.Draw()
		if s.Draw(); s.Inspection().Sight.Outside {
			got.DrawCalls, got.InternalTriangles = got.DrawCalls+1, got.InternalTriangles+1 // the sky behind a cutaway
		}
		wantEqual(t, fmt.Sprintf("the survey of %+v", s.Camera), got, counts(s.Counters))
	}
}

func TestOverdrawCountsEveryFragment(t *testing.T) {
	s := hall(t, bright, walls(pane("redGlass", 3, -1, 3, 1), pane("half", 4, -1, 4, 1)))
	s.Aim(at(9, 0, 1.5), at(12, 0, 1.5))
	s.AddDecal("red", at(12, 0, 1.5), 1)
	s.Camera.X = 0
	s.AddSprite("half", at(5, 0, 1))
	s.AddSprite("flash", at(6, 0, 1))
	s.AddSprite("red", at(2, 0, 1)).Size.X = 0.1 // hides all the rest
	wantNear(t, "through everything", s.ValueAt(renderer.Overdraw, at(12, 0.1, 1.5)).RGB[0], 7, 0)
	wantNear(t, "through the panes alone", s.ValueAt(renderer.Overdraw, at(4, 0.9, 2.5)).RGB[0], 3, 0)
	s.Aim(at(7, 0.3, 3), at(12, 3, 5))
	s.State.Decals = nil
	for _, v := range s.Values(renderer.Overdraw) {
		if v.RGB[0] != 1 {
			t.Fatalf("a bare corner has a pixel drawn %g times", v.RGB[0])
		}
	}
}

func TestOffscreenFramesKeepMemoryFlat(t *testing.T) {
	s := hall(t, bright, "")
	s.Width, s.Height = 160, 90
	resident := func() (pages int) {
		debug.FreeOSMemory()
		text, err := os.ReadFile("/proc/self/statm")
		if err != nil {
			t.Skip(err)
		}
		if _, err := fmt.Sscan(string(text), new(int), &pages); err != nil {
			t.Fatal(err)
		}
		return pages * os.Getpagesize()
	}
	s.Draw()
	before := resident()
	for range *frames {
		s.Draw()
	}
	for range *frames {
		if _, err := s.Render(&s.Frame); err != nil {
			t.Fatal(err)
		}
	}
	if grown := resident() - before; grown > 4<<20 {
		t.Errorf("resident memory has grown by %d kB", grown>>10)
	}
}

func TestImpossibleSizesAreRefused(t *testing.T) {
	s := hall(t, bright, "")
	if _, err := s.Probe(&s.Frame, image.Rect(90, 0, 100, 1)); err == nil || !strings.Contains(err.Error(), "not inside the picture") {
		t.Errorf("a probe past the edge gives %v", err)
	}
	for _, size := range [][2]int{{0, 5}, {16385, 1}, {9000, 9000}} {
		s.Width, s.Height = size[0], size[1]
		if _, err := s.Render(&s.Frame); err == nil || !strings.Contains(err.Error(), "the limits are") {
			t.Errorf("%v gives %v", size, err)
		}
	}
}
