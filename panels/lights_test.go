//go:build cgo && linux

package panels

import (
	"math"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/world"
)

var (
	theDay   = world.Object{Kind: world.KindLight, ID: "day"}
	theTorch = world.Object{Kind: world.KindLight, ID: "torch"}
)

// startOutdoors opens twoRooms with sky over the hall, a sun and a spot.
func startOutdoors(t *testing.T) *user {
	t.Helper()
	text := strings.NewReplacer(`"ceiling": 4,`, `"ceiling": 4, "ceilingMaterial": "sky",`, `"lights": [`, `"lights": [
		{"id": "day", "type": "sun", "yaw": 120, "pitch": -35, "color": "#ffe8c0"},
		{"id": "torch", "x": 4, "y": 6, "h": 2, "radius": 4, "cone": 40, "yaw": 70, "pitch": -15},`).Replace(twoRooms)
	return start(t, writeScene(t, map[string]string{"map.re2dmap": text}))
}

// dragAim drags the aim handle of a light to where it would be with another yaw and pitch, and checks the result.
func (u *user) dragAim(index int, yaw, pitch float64) {
	u.t.Helper()
	before := u.lab.State().Lights[index]
	want := before
	want.Yaw, want.Pitch = yaw, pitch
	from, _ := u.viewport.toScreen(aimHandle(u.viewport, &before).at)
	to, _ := u.viewport.toScreen(aimHandle(u.viewport, &want).at)
	u.drag(from, to)
	got := u.lab.State().Lights[index]
	if math.Abs(got.Yaw-yaw) > 4 || math.Abs(got.Pitch-pitch) > 4 || got.At != before.At {
		u.t.Errorf("%s has yaw %v and pitch %v at %v, want %v and %v", got.ID, got.Yaw, got.Pitch, got.At, yaw, pitch)
	}
}

func TestAimingASpot(t *testing.T) {
	u := startOutdoors(t)
	u.click("tab/Outliner")
	u.find("Outliner/torch/spot")
	u.click("Outliner/torch")
	u.find("Inspector/pitch")
	u.shot("spot")
	u.dragAim(1, 320, -30)
	u.shot("spot-turned")

	before := u.lab.State().Lights[1]
	at, _ := u.viewport.toScreen(aimHandle(u.viewport, &before).at)
	u.moveTo(at, "mousedown", "1")
	u.moveTo(at.Add(imgui.NewVec2(40, -40)))
	during := u.lab.State().Lights[1]
	u.key("Escape")
	u.xdotool("mouseup", "1")
	if after := u.lab.State().Lights[1]; during == before || after != before {
		t.Errorf("a cancelled drag takes the yaw from %v by %v to %v", before.Yaw, during.Yaw, after.Yaw)
	}

	u.fill("Inspector/cone", "0\n")
	if u.sees("Inspector/yaw") || u.sees("Outliner/torch/spot") {
		t.Error("without a cone the light still shows as a spot")
	}
}

func TestAimingASun(t *testing.T) {
	u := startOutdoors(t)
	u.click("Viewport/Lights")
	u.shot("all-handles")
	u.dragAim(0, 200, -50)
	if got := u.lab.Inspector.Selection.Object; got != theDay || !u.sees("Inspector/yaw") || u.sees("Inspector/x") {
		t.Errorf("%v is selected, want the sun with a row for its yaw and none for x", got)
	}
	u.click("tab/Outliner")
	u.find("Outliner/day/sun")
	u.shot("sun")
	u.click("Inspector/Go to")
	u.shot("sun-visited")
	u.wantUnclipped()
	u.wantIdle()
}

func TestSelectingSunsAndSpotsOnThePlan(t *testing.T) {
	u := startOutdoors(t)
	camera := u.lab.Camera()
	plan := u.find("Plan/map")
	u.moveTo(imgui.NewVec2(plan.Max.X-22, plan.Min.Y+22))
	u.xdotool("click", "--repeat", "2", "--delay", "30", "1")
	if got := u.lab.Inspector.Selection.Object; got != theDay || u.lab.Camera() != camera {
		t.Errorf("a double click on the sun's dial selects %v, and puts the camera at %v", got, u.lab.Camera())
	}
	u.key("ctrl+y")
	u.clickAt(u.onPlan(1, 3))
	u.shot("sun-ray")
	u.clickAt(u.onPlan(4, 6))
	if got := u.lab.Inspector.Selection.Object; got != theTorch {
		t.Errorf("a click on the spot selects %v", got)
	}
}

func TestADragPastTheBallsRimGoesRoundIt(t *testing.T) {
	centre := world.Vec3{Y: 1000}
	for aside, want := range map[float64]float64{0: 0, 0.5: 30, 1.5: 150, 2: 180, 50: 180, -1.5: 210} {
		ray := centre.Add(world.Vec3{X: aside}).Unit()
		if yaw, pitch := anglesOf(onBall(centre, 1, ray, true)); math.Abs(yaw-want) > 3 || pitch != 0 {
			t.Errorf("%v radii aside give yaw %v and pitch %v, want yaw %v", aside, yaw, pitch, want)
		}
	}
}
