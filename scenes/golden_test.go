package scenes_test

import (
	"cmp"
	"testing"

	"re2dlab/debugviews"
	"re2dlab/lab"
	"re2dlab/lab/golden"
	"re2dlab/scenes/scenetest"
)

// To approve a change, look at it first: re2dlab golden check scenes/NAME --html review.html
func TestShotsMatchTheirGoldens(t *testing.T) {
	views := map[debugviews.View]bool{}
	for _, scene := range lab.BuiltIn() {
		shots := start(t, scene, "").Project().Shots
		if len(shots) == 0 {
			continue
		}
		for _, shot := range shots {
			views[*cmp.Or(shot.View, new(debugviews.Final))] = true
		}
		review, err := golden.Open(scene, golden.Options{Device: scenetest.Device(t)})
		if err != nil {
			t.Fatal(err)
		}
		for review.Step() {
		}
		if judged := len(review.Entries()); judged < len(shots) {
			t.Errorf("%s: only %d of %d shots were judged", scene, judged, len(shots))
		}
		for _, e := range review.Entries() {
			if !e.Pass {
				t.Errorf("%s: %s is %s: %s", scene, e.Name, e.Status, e.Cause)
			}
		}
		review.Close()
	}
	if len(views) != len(debugviews.Standard()) {
		t.Errorf("the goldens cover only the views %v", views)
	}
}
