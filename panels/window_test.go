//go:build cgo && linux

package panels

import (
	"bufio"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab"
)

func TestLayoutIsRememberedAndResettable(t *testing.T) {
	u := startAsUsersDo(t, writeScene(t, nil), Options{})
	first := u.find("Viewport/picture")
	if !u.sees("Counters/frame_ms") || !u.sees("Plan/map") {
		t.Fatal("Counters and Plan are not both in front at first start")
	}
	edge := imgui.NewVec2(first.Min.X+50, first.Max.Y+1)
	u.moveTo(edge)
	u.drag(edge, edge.Sub(imgui.NewVec2(0, 60)))
	u.click("tab/Console")
	moved := u.find("Viewport/picture")
	if u.restart(); moved == first || u.find("Viewport/picture") != moved || !u.sees("Console/line") {
		t.Errorf("the viewport went from %v to %v, and is %v after a restart; console in front: %v", first, moved, u.find("Viewport/picture"), u.sees("Console/line"))
	}
	u.moveTo(u.at("tab/Problems", 0.5, 0.5))
	u.xdotool("click", "--delay", "0", "3")
	if u.click("tab/Close"); u.sees("tab/Problems") {
		t.Error("a closed panel still has its tab")
	}
	if u.key("F11"); u.lab.Width != 960 || u.sees("tab/Log") {
		t.Errorf("alone, the picture is %d wide", u.lab.Width)
	}
	if u.menu("Window", "Reset layout"); u.find("Viewport/picture") != first || !u.sees("Counters/frame_ms") || !u.sees("tab/Problems") {
		t.Errorf("after a reset the viewport is %v, want %v, with Counters in front", u.find("Viewport/picture"), first)
	}
}

// The viewport shrinks to nothing and grows again while the scene reloads, the collector runs,
// and a later panel has the renderer replace the texture that the viewport has already drawn.
func TestNoStaleTextureHandle(t *testing.T) {
	u := startWith(t, writeScene(t, nil), Options{Lab: lab.Options{Width: 240, Height: 200}})

	for frame := range 500 {
		side := float32((499 - frame) % 100)
		u.viewport.sizePicture()
		if frame%100 == 50 {
			u.lab.Reloader.ReloadAll()
			runtime.GC()
		}
		_, err := u.window.Frame(func() {
			imgui.SetNextWindowSize(imgui.NewVec2(2*side+1, side+1))
			imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{})
			if imgui.BeginV("shrinking", nil, imgui.WindowFlagsNoDecoration) {
				u.viewport.Draw()
			}
			imgui.End()
			imgui.PopStyleVar()
			imgui.Image(u.window.Image(image.NewRGBA(image.Rect(0, 0, int(side), 4))), imgui.NewVec2(8, 8))
			if err := u.lab.Viewer.Draw(); err != nil {
				t.Fatal(err)
			}
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestImageIsShownAsItIs(t *testing.T) {
	u := start(t, writeScene(t, nil))
	whole, want := image.NewRGBA(image.Rect(0, 0, 8, 8)), color.RGBA{200, 100, 7, 255}
	whole.SetRGBA(3, 5, want)
	part := whole.SubImage(image.Rect(2, 2, 6, 6)).(*image.RGBA)
	u.onFrame(func() {
		imgui.ForegroundDrawListViewportPtr().AddImage(u.window.Image(part), imgui.Vec2{}, imgui.NewVec2(4, 4))
	})
	if got := u.screen().RGBAAt(1, 3); got != want {
		t.Errorf("the pixel is %v on screen, want %v", got, want)
	}
}

func TestMinimisingSkipsFrames(t *testing.T) {
	u := start(t, writeScene(t, nil))
	u.lab.AlwaysDraw = true
	// With no window manager, unmapping is what is left of minimising.
	for _, c := range [][2]string{{"windowunmap --sync %s", "windowmap --sync %s"}, {"windowsize %s 1 1", "windowsize %s 40 30"}, {"windowsize %s 1 300", "windowsize %s 800 500"}} {
		u.xdotool(strings.Fields(fmt.Sprintf(c[0], u.id))...)
		u.until("a skipped frame", func() bool { return u.pace.hidden })
		before := u.lab.Frame()
		if u.runOnce(); u.lab.Frame() != before {
			t.Errorf("after %q the scene is still drawn", c[0])
		}
		u.xdotool(strings.Fields(fmt.Sprintf(c[1], u.id))...)
		u.until("a picture", func() bool { return u.lab.Frame() > before })
	}
	u.settle()
	u.wantPicture()
}

func TestAgentWithAWindow(t *testing.T) {
	shot := t.TempDir() + "/window.png"
	requests := fmt.Sprintf(`{"cmd": "key", "key": "w", "action": "down"}
{"cmd": "step", "frames": 4}
{"cmd": "screenshot", "path": %q}
{"cmd": "state"}`, shot)
	in, send := io.Pipe()
	var out strings.Builder
	u := startWith(t, writeScene(t, nil), Options{FixedDT: 0.25, Requests: in, Replies: &out})
	go func() {
		_, err := io.WriteString(send, requests)
		send.CloseWithError(err)
	}()
	u.until("the end of the requests", func() bool { return u.quit })
	var all struct {
		Frame, Width, Height int
		Time                 float64
		Camera               struct{ Y float64 }
	}
	for lines := bufio.NewScanner(strings.NewReader(out.String())); lines.Scan(); {
		if err := json.Unmarshal(lines.Bytes(), &all); err != nil || strings.Contains(lines.Text(), `"ok":false`) {
			t.Fatalf("%s: %v", lines.Text(), err)
		}
		if strings.Contains(lines.Text(), "window.png") && (all.Width != 960 || all.Height != 600) {
			t.Errorf("the screenshot is not of the whole window: %s", lines.Text())
		}
	}
	if u.failure != nil || all.Frame != 5 || all.Time != 1.25 || all.Camera.Y <= 1 {
		t.Errorf("ended with %v at %+v, want frame 5, 1.25 s and a step forward:\n%s", u.failure, all, &out)
	}
}
