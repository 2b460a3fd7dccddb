//go:build cgo && linux

package panels

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab"
	"re2dlab/world"
)

func (u *user) mapText() string {
	u.t.Helper()
	data, err := os.ReadFile(filepath.Join(u.lab.Dir(), "map.re2dmap"))
	if err != nil {
		u.t.Fatal(err)
	}
	return string(data)
}

func (u *user) wantInMap(parts ...string) {
	u.t.Helper()
	for _, part := range parts {
		if !strings.Contains(u.mapText(), part) {
			u.shot("failed-sketch")
			u.t.Fatalf("there is no %s in\n%s\n(%s)", part, u.mapText(), u.status.text)
		}
	}
}

func (u *user) sketch(tool string, points ...imgui.Vec2) {
	u.t.Helper()
	u.click("Plan/" + tool)
	u.moveTo(points[0])
	u.drag(points...)
}

func TestTheTutorialsCellarIsSketchedAndUndone(t *testing.T) {
	scene := filepath.Join(t.TempDir(), "crypt")
	if _, err := lab.NewScene(scene, "", lab.Options{}); err != nil {
		t.Fatal(err)
	}
	u := startAsUsersDo(t, scene, Options{Lab: lab.Options{Width: 1280, Height: 720, Watch: true}})
	u.lab.Paused = true
	original, picture := u.mapText(), u.find("Viewport/picture")
	u.click("Plan/Sketch")
	u.sketch("Room", u.onPlan(8, 1), u.onPlan(8.5, 3))
	line := 1 + strings.Count(strings.Split(u.mapText(), `"room-1"`)[0], "\n")
	if want := fmt.Sprintf("Adding a room changed map.re2dmap:%d.", line); !strings.HasPrefix(u.status.text, want) {
		t.Errorf("it says %q, want %q", u.status.text, want)
	}
	u.fill("Inspector/map id", "passage\n")
	u.fill("Inspector/map ceiling", "2,5\n")
	u.sketch("Room", u.onPlan(8.5, 0), u.onPlan(14, 6))
	u.fill("Inspector/map ceiling", "-1\n")
	u.find("Inspector/fault")
	u.fill("Inspector/map ceiling", "3\n")
	u.click("Inspector/map material")
	u.click("Inspector/stone")
	u.sketch("Solid", u.onPlan(11, 3), u.onPlan(12, 4))
	u.sketch("Light", u.onPlan(10, 2))
	u.click("Plan/Move")
	u.clickAt(u.onPlan(8.25, 2))
	u.click("Inspector/Make a door")
	u.clickAt(u.onPlan(11.5, 3.5))
	if got := u.lab.Inspector.Selection.Object.String(); got != `solid "solid-1"` {
		t.Errorf("a click on the tomb selects %s", got)
	}
	u.wantInMap(
		`"#ffd8c8"}},`+"\n"+`    {"id": "passage", "polygon": [[8,1], [8.5,1], [8.5,3], [8,3]], "floor": 0, "ceiling": 2.5,`+"\n"+`     "material": "brick"`,
		`[[8.5,0], [14,0], [14,6], [8.5,6]], "floor": 0, "ceiling": 3,`+"\n"+`     "material": "stone"`,
		`{"id": "solid-1", "polygon": [[11,3], [12,3], [12,4], [11,4]], "bottom": 0, "top": 1, "material": "stone"}`,
		`{"id": "light-1", "x": 10, "y": 2, "h": 1.5}`,
		`{"id": "door-1", "kind": "door", "room": "passage", "material": "door"}`)

	u.sketch("Move", u.onPlan(10, 2), u.onPlan(10.4, 1.6), u.onPlan(11, 1.5))
	u.wantInMap(`"x": 11, "y": 1.5`)
	u.key("ctrl+d")
	u.wantInMap(`{"id": "light-2", "x": 11.5`)
	u.key("ctrl+Delete", "ctrl+z", "ctrl+z", "ctrl+z")
	u.wantInMap(`{"id": "light-1", "x": 10, "y": 2, "h": 1.5}` + "\n")
	u.sketch("Move", u.onPlan(5, 9.5), u.onPlan(6, 9.5))
	u.wantInMap("[[3,9], [5,9], [6,9.5], [3,9.5]]")

	before := u.mapText()
	u.sketch("Move", u.onPlan(14, 0), u.onPlan(4, 3))
	u.find("Plan/reason")
	u.shot("sketch")
	if u.mapText() != before {
		t.Error("an edit that breaks the map is written")
	}
	for u.lab.Editor.CanUndo() {
		u.key("ctrl+z")
	}
	if u.mapText() != original {
		t.Errorf("undone, the map is\n%s", u.mapText())
	}
	u.key("ctrl+shift+z")
	u.wantInMap(`"room-1"`)
	u.click("Plan/Sketch")
	if got := u.find("Viewport/picture"); got != picture {
		t.Errorf("after the sketch the picture is at %v, and before at %v", got, picture)
	}
}

func TestAPolygonIsClickedCornerByCorner(t *testing.T) {
	u := startAsUsersDo(t, writeScene(t, nil), Options{})
	u.key("ctrl+shift+n")
	u.click("Plan/Solid")
	for _, p := range [][2]float64{{7, 2}, {9, 2}, {8, 4}, {7, 2}} {
		u.clickAt(u.onPlan(p[0], p[1]))
	}
	u.sketch("Wall", u.onPlan(1, 6), u.onPlan(3, 7))
	u.sketch("Sprite", u.onPlan(7, 6))
	u.wantInMap("[[7,2], [9,2], [8,4]]", `"from": [1,6], "to": [3,7], "bottom": 0, "top": 4, "material": "grey"`, `"x": 7, "y": 6`)
}

func TestOneDragIsOneStepAndAKeyKeepsIt(t *testing.T) {
	u := start(t, writeScene(t, nil))
	showInInspector(u.lab, u.dock, theLamp)
	field := u.at("Inspector/radius", 0.5, 0.5)
	u.moveTo(field)
	u.drag(field, field.Add(imgui.NewVec2(20, 0)), field.Add(imgui.NewVec2(35, 0)), field.Add(imgui.NewVec2(50, 0)))
	dragged := u.lab.State().Lights[0].Radius
	u.key("ctrl+z")
	if got := u.lab.State().Lights[0].Radius; dragged <= 6 || got != 6 || len(u.lab.Inspector.Experiments()) > 0 {
		t.Fatalf("dragged to %g and undone, the radius is %g", dragged, got)
	}
	u.key("ctrl+shift+z", "ctrl+shift+k")
	u.wantInMap(`"radius": ` + strings.TrimRight(strings.TrimRight(fmt.Sprintf("%.3f", dragged), "0"), "."))
}

func TestLeavingAsksAboutExperiments(t *testing.T) {
	const dialog = "Experiments that are not kept/"
	u := start(t, writeScene(t, nil))
	if err := u.lab.Inspector.Try(theLamp, "radius", 3.0); err != nil {
		t.Fatal(err)
	}
	u.menu("File", "Built-in scenes", "stress_a")
	u.shot("leave")
	u.click(dialog + "Cancel")
	u.key("ctrl+q")
	if u.quit || u.lab.Dir() == "" {
		t.Fatal("it has left without asking")
	}
	u.click(dialog + "Keep and quit")
	if u.wantInMap(`"radius": 3`); !u.quit {
		t.Error("it has not quit")
	}
}

func TestThePictureHasHalfOfTheWindowAndTheWayBack(t *testing.T) {
	u := startAsUsersDo(t, writeScene(t, nil), Options{Lab: lab.Options{Width: 1280, Height: 720}})
	if u.settle(); 2*u.lab.Width*u.lab.Height < 1280*720 {
		t.Errorf("the picture is %dx%d", u.lab.Width, u.lab.Height)
	}
	if u.click("Viewport/Shot frame"); u.lab.Width != u.lab.Height*16/9 {
		t.Errorf("framed as the shots, it is %dx%d", u.lab.Width, u.lab.Height)
	}
	inside := u.lab.Camera()
	u.lab.SetCamera(world.Camera{X: -5, Y: 1, H: 1, FOV: 90})
	if u.click("Viewport/back into the map"); u.lab.Camera() != inside {
		t.Errorf("the camera is at %v", u.lab.Camera())
	}
}
