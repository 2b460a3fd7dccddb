package lab_test

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"re2dlab/lab/inspect"
	"re2dlab/world"
)

func TestLookAtShowsTheThing(t *testing.T) {
	l := open(t, furnished())
	for _, thing := range []world.Object{{Kind: world.KindRoom, ID: "vault"}, {Kind: world.KindMover, ID: "red"}, {Kind: world.KindMover, ID: "raft"}, {Kind: world.KindSprite, ID: "sign"}} {
		if err := l.Inspector.LookAt(thing); err != nil {
			t.Fatal(err)
		}
		if _, err := l.Inspector.Pick(width/2, height/2); err != nil || l.Inspector.Selection.Object != thing {
			t.Errorf("looking at %v from %+v shows %v (%v)", thing, l.Camera(), l.Inspector.Selection.Object, err)
		}
	}
	if err := l.Inspector.LookAt(world.Object{Kind: world.KindLight, ID: "lamp"}); err != nil {
		t.Fatal(err)
	}
	lens, at := l.Camera().Lens(width, height), l.State().Lights[0].At
	if x, y, depth := lens.Project(at); math.Hypot(x-width/2, y-height/2) > 0.01 || depth < 2 || !l.State().Clear(lens.Eye, at) {
		t.Errorf("from %+v the lamp is at (%v, %v), %v m away, or behind a wall", l.Camera(), x, y, depth)
	}
	if err := l.Inspector.LookAt(world.Object{Kind: world.KindPost}); err == nil || err.Error() != "post has no place in the world" {
		t.Errorf("looking at the post effects gives %v", err)
	}
}

func TestDetails(t *testing.T) {
	l := open(t, furnished())
	if _, err := l.Inspector.Pick(width/2, height-1); err != nil {
		t.Fatal(err)
	}
	d := l.Inspector.Details(l.Inspector.Selection)
	if d.Source.Line != 5 || !strings.HasSuffix(d.Facts[0], "from 0 to 6 m") || !slices.Equal(d.Related, []world.Object{{Kind: world.KindMaterial, ID: "grey"}}) {
		t.Errorf("the hall's floor has %+v", d)
	}
	material := l.Inspector.Details(inspect.Selection{Object: world.Object{Kind: world.KindSprite, ID: "sign"}}).Related[0]
	pictures := l.Inspector.Details(inspect.Selection{Object: material}).Pictures
	if len(pictures) != 1 || pictures[0].File != "art/a.png" || pictures[0].Thumbnail.RGBAAt(0, 0) != (color.RGBA{0, 255, 0, 255}) {
		t.Errorf("%v has the pictures %+v", material, pictures)
	}
	if err := l.Inspector.Try(material, "size", [2]float64{1, math.NaN()}); err == nil || !strings.Contains(err.Error(), "must be a number") {
		t.Errorf("a size that is no number gives %v", err)
	}
	if got := l.Inspector.Outline("budget"); !slices.Equal(got, []world.Object{{Kind: world.KindLighting}}) {
		t.Errorf("a search for the budgets finds %v", got)
	}
}

func TestVisitKeepsExperiments(t *testing.T) {
	files := house("")
	files["project.json"] = `{"shots": {"ajar": {"camera": {"x": 3, "y": 3, "h": 1}, "time": 0.5, "eval": "$('#red').open()"}}}`
	l := open(t, files)
	if err := l.Inspector.Try(world.Object{Kind: world.KindLight, ID: "lamp"}, "radius", 3.0); err != nil {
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
