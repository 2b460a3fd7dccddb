package lab_test

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"re2dlab/lab"
)

func TestLookAtShowsTheThing(t *testing.T) {
	l := open(t, furnished())
	for _, thing := range []lab.Thing{{Kind: "room", ID: "vault"}, {Kind: "mover", ID: "red"}, {Kind: "mover", ID: "raft"}, {Kind: "sprite", ID: "sign"}} {
		if err := l.LookAt(thing); err != nil {
			t.Fatal(err)
		}
		if _, err := l.Pick(width/2, height/2); err != nil || l.Selection.Thing != thing {
			t.Errorf("looking at %v from %+v shows %v (%v)", thing, l.Camera(), l.Selection.Thing, err)
		}
	}
	if err := l.LookAt(lab.Thing{Kind: "light", ID: "lamp"}); err != nil {
		t.Fatal(err)
	}
	lens, at := l.Camera().Lens(width, height), l.State().Lights[0].At
	if x, y, depth := lens.Project(at); math.Hypot(x-width/2, y-height/2) > 0.01 || depth < 2 || !l.State().Clear(lens.Eye, at) {
		t.Errorf("from %+v the lamp is at (%v, %v), %v m away, or behind a wall", l.Camera(), x, y, depth)
	}
	if err := l.LookAt(lab.Thing{Kind: "post"}); err == nil || err.Error() != "post has no place in the world" {
		t.Errorf("looking at the post effects gives %v", err)
	}
}

func TestDetails(t *testing.T) {
	l := open(t, furnished())
	if _, err := l.Pick(width/2, height-1); err != nil {
		t.Fatal(err)
	}
	d := l.Details(l.Selection)
	if d.Source.Line != 5 || !strings.HasSuffix(d.Facts[0], "from 0 to 6 m") || !slices.Equal(d.Related, []lab.Thing{{Kind: "material", ID: "grey"}}) {
		t.Errorf("the hall's floor has %+v", d)
	}
	material := l.Details(lab.Selection{Thing: lab.Thing{Kind: "sprite", ID: "sign"}}).Related[0]
	pictures := l.Details(lab.Selection{Thing: material}).Pictures
	if len(pictures) != 1 || pictures[0].File != "art/a.png" || pictures[0].Thumbnail.RGBAAt(0, 0) != (color.RGBA{0, 255, 0, 255}) {
		t.Errorf("%v has the pictures %+v", material, pictures)
	}
	if err := l.Try(material, "size", [2]float64{1, math.NaN()}); err == nil || !strings.Contains(err.Error(), "must be a number") {
		t.Errorf("a size that is no number gives %v", err)
	}
	if got := l.Outline("budget"); !slices.Equal(got, []lab.Thing{{Kind: "lighting"}}) {
		t.Errorf("a search for the budgets finds %v", got)
	}
}

func TestVisitKeepsExperiments(t *testing.T) {
	files := house("")
	files["project.json"] = `{"shots": {"ajar": {"camera": {"x": 3, "y": 3, "h": 1}, "time": 0.5, "eval": "$('#red').open()"}}}`
	l := open(t, files)
	if err := l.Try(lab.Thing{Kind: "light", ID: "lamp"}, "radius", 3.0); err != nil {
		t.Fatal(err)
	}
	if err := l.Visit("ajar"); err != nil || !l.Paused || l.Camera().X != 3 {
		t.Errorf("the visit ends with %v at %+v; paused: %v", err, l.Camera(), l.Paused)
	}
	wantEval(t, l, "[$('#red').info().fraction, $('#lamp').info().radius]", "[0.5,3]")
	if err := l.Visit("shut"); err == nil || !strings.Contains(err.Error(), `no shot "shut"`) {
		t.Errorf("a shot that is not there gives %v", err)
	}
}
