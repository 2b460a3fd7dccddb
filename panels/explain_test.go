//go:build cgo && linux

package panels

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews/explain"
	"re2dlab/lab"
	"re2dlab/panels/internal/planview/layout"
	"re2dlab/panels/internal/ui"
	"re2dlab/world"
)

// gatedRooms has a pane and a pillar in the hall, an attic over it, and a shut door before the vault.
const gatedRooms = `{"version": 2, "start": {"x": 5, "y": 1, "h": 1.65},
"materials": {"grey": {"color": "#909090"}, "glass": {"color": "#80c0ff", "blend": "translucent", "opacity": 0.3}},
"rooms": [
  {"id": "hall", "polygon": [[0,0], [10,0], [10,8], [0,8]], "floor": 0, "ceiling": 4, "material": "grey", "light": {"level": 0.5}},
  {"id": "attic %s ##", "polygon": [[0,0], [10,0], [10,8], [0,8]], "floor": 5, "ceiling": 7, "material": "grey"},
  {"id": "gate", "polygon": [[4,8], [6,8], [6,9], [4,9]], "floor": 0, "ceiling": 3, "material": "grey"},
  {"id": "vault", "polygon": [[2,9], [8,9], [8,13], [2,13]], "floor": 0, "ceiling": 3, "material": "grey"}],
"solids": [{"id": "pillar", "polygon": [[7,4], [8,4], [8,5], [7,5]], "bottom": 0, "top": 4, "material": "grey"}],
"walls": [{"id": "pane", "from": [4,3], "to": [6,3], "bottom": 0, "top": 3, "material": "glass"}],
"movers": [{"id": "red", "kind": "door", "room": "gate", "seconds": 1}],
"lights": [{"id": "lamp", "x": 3, "y": 5, "h": 2, "radius": 12, "color": "#ff8040"}, {"id": "safe", "x": 7, "y": 11, "h": 2, "radius": 9}]}`

func startGated(t *testing.T) *user {
	t.Helper()
	u := startWith(t, writeScene(t, map[string]string{"map.re2dmap": gatedRooms}), Options{Lab: lab.Options{Watch: true}})
	u.viewport.divisor = 4
	u.find("Plan/map")
	u.settle()
	return u
}

// onPlan returns where the plan shows a point.
func (u *user) onPlan(x, y float64) imgui.Vec2 {
	return u.plan.ToScreen(world.Vec2{X: x, Y: y})
}

func (u *user) wantCameraAt(x, y, h float64) {
	u.t.Helper()
	const aPixel = 0.1 // metres, on the plan
	if c := u.lab.Camera(); math.Hypot(c.X-x, c.Y-y) > aPixel || math.Abs(c.H-h) > 1e-9 {
		u.t.Errorf("the camera is at %v, want (%v, %v, %v)", c, x, y, h)
	}
}

func (u *user) wantUnclipped() {
	u.t.Helper()
	if names := u.clipped(); names != nil {
		u.t.Errorf("%q are cut off", names)
	}
}

// wantIdle waits until no panel asks for another frame.
func (u *user) wantIdle() {
	u.t.Helper()
	u.until("the window to idle", func() bool { return u.pace.pendingFrames == 0 && u.pace.awakeUntil.Before(u.pace.ticked) })
}

func (u *user) eval(code string) {
	u.t.Helper()
	if _, err := u.lab.Eval(code); err != nil {
		u.t.Fatal(err)
	}
	u.settle()
}

func TestPixelAndWhy(t *testing.T) {
	u := startGated(t)
	u.key("ctrl+e")
	u.clickAt(u.at("Viewport/picture", 0.5, 0.5))
	u.click("Pixel/Copy")
	for _, want := range []string{`door "red"`, "room        hall", "map.re2dmap:6:3", "Light lamp gives 100%", `Light safe gives nothing: no open path`, `Under a face of wall "pane"`} {
		if text := imgui.ClipboardText(); !strings.Contains(text, want) {
			t.Errorf("the copy lacks %q:\n%s", want, text)
		}
	}
	if got := u.lab.Inspector.Selection.Object; got != (world.Object{Kind: world.KindMover, ID: "red"}) || len(u.selection.strokes) == 0 {
		t.Errorf("%v is selected, want the door with an outline", got)
	}
	u.wantUnclipped()
	u.shot("pixel")

	u.eval(`$('#red').open(1, 0)`)
	u.click("Pixel/Update")
	u.click("Pixel/Colour")
	u.moveTo(u.at("Pixel/portal 1", 0.5, 0.5))
	if p := contentOf[*pixelPanel](u); *p.explained.Room != "vault" || p.portal == nil || u.sees("Pixel/Update") {
		t.Errorf("through the open door the pixel is %s, and the portal pointed at is %v", p.explained.Text, p.portal)
	}

	why := contentOf[*whyPanel](u)
	want := func(r *reply, reason explain.Reason, by string) {
		t.Helper()
		u.until(string(reason)+" by "+by, func() bool {
			return r.err == nil && (r.answer == nil && reason == "" || r.answer != nil && r.answer.Reason == reason && r.answer.By == by)
		})
	}
	u.key("ctrl+y")
	want(&why.hidden, "", "")
	u.eval(`$('#red').open(0, 0)`)
	want(&why.hidden, explain.ShutDoor, "red")
	u.click("Why/Freeze")
	u.lab.SetCamera(world.Camera{X: 5, Y: 10, H: 1.65})
	u.click("Why/room")
	u.click("Why/hall")
	want(&why.hidden, "", "") // from the frozen eye
	u.click("Why/Back to the eye")
	u.wantCameraAt(5, 1, 1.65)

	u.clickAt(u.onPlan(3, 5))
	u.clickAt(u.onPlan(9, 4.4))
	want(&why.unlit, explain.InShadow, "pillar")
	u.wantUnclipped()
	u.shot("why")
	u.wantIdle()
	u.clickAt(u.onPlan(9, 1))
	want(&why.unlit, "", "")
	u.eval(`$('#lamp').remove()`)
	u.until("the light to be gone", func() bool { return why.unlit.err != nil })
}

func TestAPixelOfAnEarlierMapSaysSo(t *testing.T) {
	u := start(t, writeScene(t, nil))
	u.key("ctrl+e")
	u.clickAt(u.at("Viewport/picture", 0.5, 0.5))
	if u.find("Pixel/Copy"); u.sees("Pixel/outdated") {
		t.Error("a fresh explanation is marked as outdated")
	}
	u.eval(`$.re2dWorld.load("map.re2dmap")`)
	u.find("Pixel/outdated")
	u.shot("outdated")
	u.click("Pixel/Update")
	u.until("the mark to go", func() bool { return !u.sees("Pixel/outdated") })
}

func TestPlan(t *testing.T) {
	u := startGated(t)
	p := u.plan
	u.drag(u.onPlan(5, 1), u.onPlan(4, 2), u.onPlan(2, 2))
	u.wantCameraAt(2, 2, 1.65)
	u.moveTo(u.onPlan(9, 2), "mousedown", "3")
	u.xdotool("mouseup", "3")
	if yaw := u.lab.Camera().Yaw; math.Abs(yaw-90) > 1 {
		t.Errorf("turned east, the yaw is %v", yaw)
	}
	u.moveTo(u.onPlan(2, 2), "mousedown", "1")
	u.moveTo(imgui.NewVec2(1500, 900))
	u.key("Escape")
	u.xdotool("mouseup", "1")
	u.wantCameraAt(2, 2, 1.65)

	u.click("Plan/Storey")
	u.click("Plan/Floor at 5 m")
	u.clickAt(u.onPlan(8, 2))
	if got := u.lab.Inspector.Selection.Object.ID; got != "attic %s ##" {
		t.Errorf("on the upper storey a click selects %q", got)
	}
	u.drag(u.onPlan(2, 2), u.onPlan(3, 3), u.onPlan(2, 6))
	u.wantCameraAt(2, 6, 6.65)

	fitted, corner := p.Settings().View, u.onPlan(10, 8)
	u.moveTo(corner, "click", "4")
	if moved := u.onPlan(10, 8).Sub(corner); p.Settings().View.Scale <= fitted.Scale || math.Hypot(float64(moved.X), float64(moved.Y)) > 1 {
		t.Errorf("the wheel gives scale %v from %v, and moves the point under it by %v", p.Settings().View.Scale, fitted.Scale, moved)
	}
	centre := p.Settings().View.Centre
	if u.drag(u.onPlan(8, 2), u.onPlan(6, 2)); math.Abs(p.Settings().View.Centre.X-centre.X-2) > 0.1 {
		t.Errorf("a drag of 2 m pans from %v to %v", centre, p.Settings().View.Centre)
	}
	if u.click("Plan/Fit"); p.Settings().View != fitted {
		t.Errorf("Fit gives %v, want %v", p.Settings().View, fitted)
	}

	u.click("Plan/BSP")
	u.click("Plan/►")
	u.key("ctrl+period", "ctrl+period", "ctrl+comma")
	u.click("Plan/Show")
	if u.click("Plan/BSP lines"); p.Settings().Steps != 3 || !p.Settings().Layers.BSP {
		t.Errorf("the walk is at step %d, want 3, and the layers are %+v", p.Settings().Steps, p.Settings().Layers)
	}
	u.clickAt(u.at("status/message", 0.5, 0.5))
	u.wantUnclipped()

	broken := strings.Replace(gatedRooms, `[2,13]], "floor": 0`, `[2,13]], "floor": 9`, 1)
	if err := os.WriteFile(filepath.Join(u.lab.Dir(), "map.re2dmap"), []byte(broken), 0o644); err != nil {
		t.Fatal(err)
	}
	u.until("the error", func() bool { return u.lab.Problems().Err() != nil })
	u.settle()
	at := u.onPlan(2, 9)
	if got := u.screen().RGBAAt(int(at.X), int(at.Y)); ui.Packed(ui.ColorOf(world.Color{R: got.R, G: got.G, B: got.B})) != ui.Packed(ui.ColorError) {
		t.Errorf("the broken room's corner is %v on the plan", got)
	}
	u.clickAt(at)
	u.find("Problems/row 1")
	u.shot("plan-problem")
}

func TestCostMap(t *testing.T) {
	u := startGated(t)
	p := contentOf[*costPanel](u)
	u.menu("Tools", "Map the cost")
	u.find("Cost map/Map again")
	u.click("Cost map/count")
	u.click("Cost map/cells_visible")
	u.fill("Cost map/budget", "1\n")
	u.click("Cost map/spot 1")
	if got, want := u.lab.Counters().CellsVisible, p.heat.Spots[p.hot[0]].Worst[p.counter]; float64(got) != want || p.heat.Budget != 1 {
		t.Errorf("at the hottest spot %d cells are visible, want %v; the budget is %v, want 1", got, want, p.heat.Budget)
	}
	at := u.onPlan(0.75, 0.75)
	if got := u.screen().RGBAAt(int(at.X), int(at.Y)); (world.Color{R: got.R, G: got.G, B: got.B}) != layout.OverBudget {
		t.Errorf("a place that sees several cells is %v on the plan, want %v", got, layout.OverBudget)
	}
	u.clickAt(u.onPlan(3.25, 12.25))
	u.wantCameraAt(3.28, 12.28, 1.65)
	u.wantUnclipped()
	u.shot("cost-map")
	u.wantIdle()
}
