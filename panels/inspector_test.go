//go:build cgo && linux

package panels

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/internal/output"
	"re2dlab/lab"
	"re2dlab/world"
)

var theLamp = world.Object{Kind: world.KindLight, ID: "lamp"}

func (u *user) picture() []byte {
	u.t.Helper()
	u.settle()
	picture, err := u.lab.Screenshot()
	if err != nil {
		u.t.Fatal(err)
	}
	return picture.Pix
}

func (u *user) wantClipboard(want string) {
	u.t.Helper()
	if got := imgui.ClipboardText(); got != want {
		u.t.Errorf("the clipboard holds %q, want %q", got, want)
	}
}

func TestOutlinerAndInspector(t *testing.T) {
	scene := writeScene(t, map[string]string{"main.js": `$.re2dWorld.load("map.re2dmap");
$("<billboard>", {texture: "green.png"}).at(6, 6); $("<light#100%s##x>", {flicker: {}, intensity: 0}).at(5, 10, 1);
const hit = $.world.raycast({x: 5, y: 1, h: 2}, {x: 20, y: 1, h: 2}); $("<decal>", {texture: "green.png"}).onSurface(hit.surface);`})
	green := image.NewRGBA(image.Rect(0, 0, 4, 4))
	draw.Draw(green, green.Rect, image.NewUniform(color.RGBA{0, 200, 0, 255}), image.Point{}, draw.Src)
	if err := output.WritePNG(filepath.Join(scene, "green.png"), green); err != nil {
		t.Fatal(err)
	}
	u := start(t, scene)
	u.lab.Paused = true
	original := u.picture()
	for _, thing := range u.lab.Inspector.Outline("") {
		properties, _ := u.lab.Inspector.Properties(thing)
		for _, p := range properties {
			if p.Doc == "" {
				t.Errorf("%s of %v has no tooltip", p.Name, thing)
			}
		}
	}

	u.click("tab/Outliner")
	u.find("Outliner/100%s##x")
	u.click("Outliner/lamp")
	u.fill("Inspector/radius", "2.3\n")
	u.click("Inspector/shadow")
	u.click("Inspector/Copy as code")
	u.wantClipboard(`$("light#lamp").set({"radius":2.3,"shadow":false});`)
	u.click("Inspector/reset shadow")

	u.key("ctrl+k")
	u.write("fog HALL\n")
	u.fill("Inspector/fog.density", "0.2\n")
	u.fill("Outliner/search", "shadows\n")
	u.click("Inspector/shadows")
	u.click("Inspector/fast")
	u.key("ctrl+shift+e")
	u.wantClipboard(`$("light#lamp").set({"radius":2.3});
$.re2dWorld.span("hall").fog({"density":0.2});
$.re2dWorld.lighting({"shadows":"fast"});`)
	changed := u.picture()
	if u.click("Inspector/Reset all"); bytes.Equal(changed, original) || !bytes.Equal(u.picture(), original) {
		t.Errorf("the picture is the original with the experiments: %v, and after a reset: %v", bytes.Equal(changed, original), bytes.Equal(u.picture(), original))
	}

	u.fill("Outliner/search", "material green\n")
	if at := u.at("Inspector/albedo", 0.5, 0.3); u.screen().RGBAAt(int(at.X), int(at.Y)) != green.RGBAAt(0, 0) {
		t.Error("the material's picture is not shown")
	}
}

func TestDraggingALight(t *testing.T) {
	open := strings.Replace(twoRooms, `"ceiling": 4,`, `"ceiling": 4, "ceilingMaterial": "sky",`, 1)
	scene := writeScene(t, map[string]string{"map.re2dmap": open})
	u := startWith(t, scene, Options{Lab: lab.Options{Watch: true}})
	original, first := u.picture(), u.lab.State().Lights[0]
	lamp := func() world.Light { return u.lab.State().Lights[0] }
	onScreen := func(p world.Vec3) imgui.Vec2 {
		at, _ := u.viewport.toScreen(p)
		return at
	}
	handle := func(property string) world.Vec3 {
		for _, h := range new(lightHandles).list(u.viewport) {
			if h.property == property {
				return h.at
			}
		}
		t.Fatalf("the lamp has no handle %q", property)
		return world.Vec3{}
	}

	u.click("Viewport/Lights")
	if u.clickAt(onScreen(first.At)); u.lab.Inspector.Selection.Object != theLamp || len(u.lab.Inspector.Experiments()) > 0 || !u.sees("Inspector/radius") {
		t.Fatalf("a click on the lamp selects %v, with the experiments %v", u.lab.Inspector.Selection.Object, u.lab.Inspector.Experiments())
	}
	u.drag(onScreen(handle("x")), onScreen(handle("x").Add(world.Vec3{X: 2})).Add(imgui.NewVec2(0, 20)))
	if at := lamp().At; math.Abs(at.X-5) > 0.1 || at.Y != 5 || at.H != 2 {
		t.Errorf("2 m along x bring the lamp to %v", at)
	}
	if u.drag(onScreen(handle("radius")), onScreen(handle("radius").Lerp(lamp().At, 0.5))); math.Abs(lamp().Radius-3) > 0.2 {
		t.Errorf("half way in, the radius is %v, want 3", lamp().Radius)
	}
	u.shot("handles")

	// Over the sky, a panel and out of the window; then the map is saved in mid-drag.
	before := lamp()
	u.moveTo(onScreen(before.At), "mousedown", "1")
	for _, to := range []imgui.Vec2{u.at("Viewport/picture", 0.5, 0.02), u.at("tab/Log", 0.5, 0.5), imgui.NewVec2(1100, 700)} {
		last := lamp().At
		if u.moveTo(to); lamp().At == last {
			t.Errorf("the lamp stays at %v with the pointer at %v", last, to)
		}
	}
	if err := os.WriteFile(filepath.Join(scene, "map.re2dmap"), []byte(open+"\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	u.until("the reload to end the drag", func() bool { return u.lab.Reloader.Reloads() > 0 && u.viewport.gesture.drag == nil })
	u.moveTo(u.at("Viewport/picture", 0.3, 0.3), "mouseup", "1")
	if l := lamp(); l.At != before.At || l.Radius != before.Radius || len(u.lab.Inspector.Experiments()) != 2 || u.lab.Inspector.Selection.Object != theLamp {
		t.Errorf("after a cancelled drag the lamp is at %v, want %v; the experiments are %v", l.At, before.At, u.lab.Inspector.Experiments())
	}
	if u.key("ctrl+shift+r"); !bytes.Equal(u.picture(), original) {
		t.Error("after a reset the picture is not the original")
	}

	// Frozen culling hides no handle.
	u.key("F8")
	u.lab.SetCamera(world.Camera{X: 3, Y: -3, H: 2})
	u.settle()
	if at := onScreen(first.At); u.screen().RGBAAt(int(at.X), int(at.Y)) != (color.RGBA{0xff, 0x80, 0x40, 255}) {
		t.Error("from outside the world the lamp's handle is not drawn")
	}
}
