package layout

import (
	"slices"
	"strings"
	"testing"

	"re2dlab/debugviews/explain"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
)

// hallAndYard has a hall, and east of it a yard under sky. In the hall a spot points west.
const hallAndYard = `{"start": {"x": 5, "y": 7},
	"rooms": [
		{"id": "hall", "polygon": BOX(0,0,10,8), "floor": 0, "ceiling": 4},
		{"id": "yard", "polygon": BOX(10,0,20,8), "floor": 0, "ceiling": 4, "ceilingMaterial": "sky"}],
	"lights": [
		{"id": "day", "type": "sun", "yaw": 270, "color": "#ffff00"},
		{"id": "torch", "x": 8, "y": 4, "h": 2, "radius": 6, "cone": 90, "yaw": 270, "color": "#00ffff"}]}`

// tintedBy returns the corners of the triangles that selecting a light tints.
func tintedBy(t *testing.T, b *Builder, l *world.Light) (corners []world.Vec2) {
	t.Helper()
	b.Build(&Marks{Key: l.Key})
	for _, triangle := range b.marks.Triangles {
		if triangle.Color == colorOf(l.Color).faded(0.18) {
			for _, p := range [...]Point{triangle.A, triangle.B, triangle.C} {
				corners = append(corners, b.View.ToWorld(p))
			}
		}
	}
	if corners == nil {
		t.Errorf("selecting %s tints nothing", l.ID)
	}
	return corners
}

func TestASpotTintsOnlyItsWedge(t *testing.T) {
	s := scenetest.New(t, hallAndYard)
	b := builderOf(s.Frame, Point{900, 700})
	torch := &s.State.Lights[1]
	for _, p := range tintedBy(t, b, torch) {
		if ahead, aside := 8-p.X, max(p.Y-4, 4-p.Y); aside > ahead+0.01 {
			t.Fatalf("%v is tinted", p)
		}
	}
	if says := b.describeLight(torch); !strings.Contains(says, "cone 90°") || !strings.Contains(says, "reached: 1") {
		t.Errorf("the spot says %q", says)
	}
}

func TestASunHasADialAndNoPlace(t *testing.T) {
	s := scenetest.New(t, hallAndYard)
	b := builderOf(s.Frame, Point{900, 700})
	day, marks := &s.State.Lights[0], &Marks{}
	if got := b.Selection(b.TargetAt(b.View.ToScreen(day.At.XY()), marks)).Object; got.Kind == world.KindLight {
		t.Errorf("a click at %v selects %v", day.At, got)
	}
	dial := Point{878, 22}
	target := b.TargetAt(dial, marks)
	if got, says := b.Selection(target).Object, b.Describe(target, marks); got.ID != "day" ||
		!strings.Contains(says, "yaw 270°, pitch -45°") {
		t.Errorf("the dial selects %v, and says %q", got, says)
	}
	dots := slices.DeleteFunc(shapes(b).Dots, func(d Dot) bool { return d.Color != colorOf(day.Color) })
	if len(dots) != 1 || dots[0].At.X <= dial.X {
		t.Errorf("the sun's dots are %v, want one in the east of its dial", dots)
	}
	for _, p := range tintedBy(t, b, day) {
		if p.X < 9.99 {
			t.Fatalf("%v, under a roof, is tinted", p)
		}
	}
}

func TestTheRayToASunStartsAtThePoint(t *testing.T) {
	s := scenetest.New(t, hallAndYard).State
	day := &s.Lights[0]
	inYard, inHall := world.Vec3{X: 12, Y: 4, H: 1}, world.Vec3{X: 2, Y: 4, H: 1}
	lit := LightRay(s, day, inYard, nil)
	if lit.From != inYard || lit.Stop != nil || lit.To.Sub(inYard).Unit().Dot(day.Aim()) > -0.999 {
		t.Errorf("in the yard the ray is %+v", lit)
	}
	dark := LightRay(s, day, inHall, &explain.Answer{Reason: explain.InShadow})
	ceiling := world.Vec3{X: 5, Y: 4, H: 4}
	if dark.From != inHall || dark.Stop == nil || dark.Stop.Sub(ceiling).Len() > 0.001 || dark.To.H <= ceiling.H {
		t.Errorf("in the hall the ray is %+v, and stops at %v", dark, dark.Stop)
	}
}
