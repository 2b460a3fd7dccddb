//go:build cgo && linux

package panels

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews"
	"re2dlab/lab"
	"re2dlab/world"
)

// saved returns what is in the one file of the working folder that matches a pattern.
func (u *user) saved(pattern string) (name, text string) {
	u.t.Helper()
	names, _ := filepath.Glob(pattern)
	if len(names) != 1 {
		u.t.Fatalf("%s matches %q; the status is %q", pattern, names, u.status.text)
	}
	data, err := os.ReadFile(names[0])
	if err != nil {
		u.t.Fatal(err)
	}
	return names[0], string(data)
}

func TestProfiler(t *testing.T) {
	t.Chdir(t.TempDir())
	scene := writeScene(t, map[string]string{"project.json": `{"budgets": {"frame_ms.p95": 8}}`})
	u := startWith(t, scene, Options{Lab: lab.Options{Width: 1100, Height: 600}})
	p, h := contentOf[*profiler](u), u.lab.History()
	u.click("tab/Profiler")
	// In frame n the yaw is n, and frame 30 is a spike.
	for u.lab.Width, u.lab.Height = 16, 16; u.lab.Frame() < 59; {
		u.lab.SetCamera(world.Camera{X: 5, Y: 1, H: 1.65, Yaw: float64(u.lab.Frame() + 1)})
		u.status.report(u.lab.Step(0))
	}
	u.settle()
	for n := 1; n <= 60; n++ {
		h.Counters(n).FrameMS = float64(n)
		h.Notes(n).Size = h.Notes(60).Size
	}
	h.Counters(30).FrameMS = 500
	u.click("Profiler/All")
	bar := func(frame int) imgui.Vec2 { return u.at("Profiler/chart", (float32(frame)-0.5)/60, 0.5) }
	u.drag(bar(21), bar(40))
	if s := p.summary["frame_ms"]; p.chosen != (frameRange{21, 40}) || s.P50 != 31 || s.P95 != 40 || s.P99 != 500 || s.Max != 500 || p.budgetMS() != 8 {
		t.Errorf("frames %v have %+v against a budget of %v", p.chosen, s, p.budgetMS())
	}

	wantFrame := func(frame int) {
		t.Helper()
		if yaw := u.lab.Present().Camera.Yaw; u.lab.Viewer.Replaying() != frame || yaw != float64(frame) {
			t.Errorf("frame %d is shown, with a yaw of %v; want frame %d", u.lab.Viewer.Replaying(), yaw, frame)
		}
	}
	u.clickAt(bar(25))
	wantFrame(25)
	u.click("Profiler/Worst")
	wantFrame(30)
	u.key("ctrl+Left", "ctrl+6")
	wantFrame(29)
	if u.wantPicture(); u.lab.View != debugviews.Depth {
		t.Errorf("the view is %v", u.lab.View)
	}

	for kind, want := range map[string][2]string{"CSV": {"csv", ",0,30,500,"}, "HTML report": {"html", "--camera=5,1,1.65,30,0,90"}, "Trace for Perfetto": {"json", `"dur":500000`}} {
		u.click("Profiler/Export")
		u.click("Profiler/" + kind)
		if _, text := u.saved("re2dlab-profile-*." + want[0]); !strings.Contains(text, want[1]) || kind == "CSV" && strings.Count(text, "\n") != 21 {
			t.Errorf("the %s lacks %s, or has other frames than the range's", kind, want[1])
		}
	}
	wantFrame(29)

	u.moveTo(bar(10), "click", "--repeat", "2", "--delay", "0", "4")
	if in := p.inChart(); in.count() > 29 || in.first > 6 || in.last < 30 {
		t.Errorf("zooming in at frame 10 leaves %v", in)
	}
	if u.click("Profiler/Latest"); u.lab.Viewer.Replaying() != 0 || p.chosen != (frameRange{}) {
		t.Errorf("after Latest, frame %d and the range %v are left", u.lab.Viewer.Replaying(), p.chosen)
	}

	u.key("F5", "F5")
	u.click("Profiler/Worst")
	if want := "frame 30 can no longer be drawn: the files"; !strings.HasPrefix(u.status.text, want) || p.picked() != 30 || u.lab.Viewer.Replaying() != 0 {
		t.Errorf("frame %d is picked, and the status is %q; want %q", p.picked(), u.status.text, want)
	}
	u.shot("profiler-lost")
}
