package layout

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"re2dlab/debugviews"
	"re2dlab/panels/internal/planview/geometry"
	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
)

func TestMain(m *testing.M) { scenetest.Main(m) }

var allLayers = Layers{true, true, true, true, true, true, true, true, true}

func builderOf(f renderer.Frame, size Point) *Builder {
	b := &Builder{Settings: Settings{Storey: geometry.AllStoreys, Layers: allLayers, View: View{Size: size}}}
	b.Show(f)
	b.View.Fit(b.Plan.Bounds(f.State.World.Root))
	return b
}

// shapes copies what is to be drawn.
func shapes(b *Builder) (all Shapes) {
	for _, s := range b.Build(&Marks{}) {
		all.Triangles, all.Lines = append(all.Triangles, s.Triangles...), append(all.Lines, s.Lines...)
		all.Dots, all.Labels = append(all.Dots, s.Dots...), append(all.Labels, s.Labels...)
	}
	return all
}

func TestCachesChangeNothing(t *testing.T) {
	s := scenetest.New(t, scenetest.Everything)
	b := builderOf(s.Frame, Point{400, 300})
	for _, change := range []struct {
		name string
		make func()
	}{
		{"turning", func() { s.Camera.Yaw = 80 }},
		{"the door", func() { s.State.Move(0, 1, 0) }},
		{"a light", func() { s.State.Lights[0].At.X-- }},
		{"zooming", func() { b.View.Zoom(1.5, Point{100, 100}) }},
		{"the storey", func() { b.Storey = 0 }},
		{"id colours", func() { b.Tint = debugviews.CellID }},
		{"freezing", func() { s.CullFrom = &world.Camera{X: 5, Y: 5, H: 1, FOV: 90} }},
		{"no culling", func() { s.Settings.NoCulling = true }},
		{"stepping", func() { b.Steps = 9 }},
		{"another map", func() {
			s.State = scenetest.New(t, `{"rooms": [{"id": "a", "polygon": BOX(0,0,9,9), "floor": 0, "ceiling": 3}]}`).State
		}},
	} {
		before := shapes(b)
		change.make()
		b.Show(s.Frame)
		fresh := &Builder{Settings: b.Settings}
		fresh.Show(s.Frame)
		if got := shapes(b); !reflect.DeepEqual(got, shapes(fresh)) || reflect.DeepEqual(got, before) {
			t.Errorf("after %s the plan is unlike a fresh one, or has not changed", change.name)
		}
	}
}

func TestTargets(t *testing.T) {
	s := scenetest.New(t, scenetest.Everything)
	b := builderOf(s.Frame, Point{900, 700})
	marks := &Marks{Problems: []Problem{{Place: []world.Vec2{{X: 20, Y: 0}, {X: 20, Y: 5}}, Text: "a fault"}}}
	want := func(x, y float64, selected, text string) {
		t.Helper()
		target := b.TargetAt(b.View.ToScreen(world.Vec2{X: x, Y: y}), marks)
		if got, says := b.Selection(target).Object.String(), b.Describe(target, marks); got != selected || !strings.Contains(says, text) {
			t.Errorf("(%v, %v) selects %s and says %q, want %s and %q", x, y, got, says, selected, text)
		}
	}
	want(1, 1, `room "hall"`, "The camera")
	want(8.6, 4, `light "alarm"`, "radius 7 m")
	want(5, 6.3, `room "roof"`, `of "hall": 0 to 2.2 m, visible`)
	want(15.97, 6, `room "steps"`, "culled")
	want(9.97, 4.5, `mover "door"`, "openings: shut")
	want(20, 0, "", "a fault")
	b.Storey = 1
	want(5, 6.3, `solid "bridge"`, `2.4 to 4 m`)
	want(2, 7.5, "", "")

	var section Shapes
	b.Section(&section, world.Vec2{X: 5, Y: 6.3}, 80)
	var heights []string
	for _, l := range section.Labels {
		heights = append(heights, l.Text)
	}
	if !slices.Equal(heights, []string{"0 to 2.2 m", "2.4 to 4 m", "4.5 to 7 m"}) {
		t.Errorf("the section at the bridge says %q", heights)
	}
	if got := metres(-0.001); got != "0" {
		t.Errorf("a millimetre below 0 is written %s", got)
	}
}

// pillars is a hall with four lines for each of side × side pillars.
func pillars(t testing.TB, side int) renderer.Frame {
	var solids []string
	for i := range side * side {
		x, y := 2+i%side*3, 2+i/side*3
		solids = append(solids, fmt.Sprintf(`{"polygon": BOX(%d,%d,%d,%d), "bottom": 0, "top": 3}`, x, y, x+1, y+1))
	}
	return scenetest.New(t, fmt.Sprintf(`{"start": {"x": 1, "y": 1, "yaw": 30}, "solids": [%s],
		"rooms": [{"id": "hall", "polygon": BOX(0,0,%[2]d,%[2]d), "floor": 0, "ceiling": 3}]}`, strings.Join(solids, ","), 3*side+2)).Frame
}

func TestShapesFollowThePanelAndNotTheMap(t *testing.T) {
	size := Point{80, 80}
	mostShapes := func(side int) (most int) {
		b := builderOf(pillars(t, side), size)
		for b.View.Scale = leastScale; b.View.Scale < mostScale; b.View.Scale *= 1.2 {
			all := shapes(b)
			most = max(most, len(all.Triangles)+len(all.Lines))
			for _, l := range all.Lines {
				if far := math.Hypot(float64(l.From.X), float64(l.To.Y)); !(far < 2*float64(size.X)) {
					t.Fatalf("at %.3g pixels a metre a line goes from %v to %v", b.View.Scale, l.From, l.To)
				}
			}
		}
		return most
	}
	if small, large := mostShapes(25), mostShapes(50); small == 0 || large > small*3/2 {
		t.Errorf("a map of four times the lines takes up to %d shapes, against %d", large, small)
	}
}

// BenchmarkPan lays out a map of 10,000 lines afresh, with every layer on.
func BenchmarkPan(bench *testing.B) {
	b := builderOf(pillars(bench, 50), Point{1280, 640})
	for step := 0.1; bench.Loop(); step = -step {
		b.View.Centre.X += step
		b.Build(&Marks{})
	}
}
