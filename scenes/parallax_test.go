package scenes_test

import (
	"image"
	"os"
	"regexp"
	"testing"

	"re2dlab/world/scroll"
)

func TestEveryShotOfParallaxIsCleanAndTakesFewDrawCalls(t *testing.T) {
	for _, name := range shotNames(t, "parallax") {
		s := start(t, "parallax", name)
		shot := s.Project().Shots[name]
		s.must(s.Viewer.Draw())
		if calls := s.Counters().DrawCalls; len(s.Problems()) > 0 || s.Flat() == (name == "backdrop") || s.Flat() && calls != 3 && shot.View == nil {
			t.Errorf("%s: flat %v, %d draw calls, problems %v", name, s.Flat(), calls, s.Problems())
		}
	}
}

func TestTheFoxRunsALapAndNeverRefillsTheRings(t *testing.T) {
	s := start(t, "parallax", "")
	left := func() (count int) {
		scene := s.Present().Scroll.Scene()
		for plane, p := range scene.Planes {
			for i := 0; p.Name == "embers" && i < scene.Bounds.Dx()*scene.Bounds.Dy(); i++ {
				count += min(1, int(scene.Tile(plane, image.Pt(i%scene.Bounds.Dx(), i/scene.Bounds.Dx()))))
			}
		}
		return count
	}
	var v scroll.Viewport
	all, fewest := left(), left()
	for frame := range 14 * 60 {
		s.Advance(1.0 / 60)
		f := s.Present()
		v.Follow(&f.Scroll.Stage, f.Look())
		if fewest = min(fewest, left()); frame > 0 && v.Refresh.Refills > 0 || f.Scroll.Sprites[0].At.Y > 290 {
			t.Fatalf("in frame %d the fox is at %v, and the rings refresh %+v", frame, f.Scroll.Sprites[0].At, v.Refresh)
		}
	}
	if fewest > all/2 || left() != all {
		t.Errorf("of %d embers, %d were left at the end of the lap, and %d in the next", all, fewest, left())
	}
}

func TestTheExampleOfTheLayersGuideRuns(t *testing.T) {
	s := start(t, "parallax", "")
	guide, err := os.ReadFile("../docs/layers.md")
	s.must(err)
	s.eval(string(regexp.MustCompile("(?s)```js\n(.*?)```").FindSubmatch(guide)[1]))
	if s.Advance(1); len(s.Problems()) > 0 || s.Camera().X != 220.0/16 {
		t.Errorf("the camera is at %v, and the problems are %v", s.Camera().X, s.Problems())
	}
}
