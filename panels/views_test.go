//go:build cgo && linux

package panels

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews"
	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
)

// wantPicture checks that the viewport shows the lab's picture, byte for byte, along its middle row.
func (u *user) wantPicture() {
	u.t.Helper()
	screen, area := u.screen(), u.find("Viewport/picture")
	picture, err := u.lab.Screenshot()
	if err != nil {
		u.t.Fatal(err)
	}
	if size := area.Max.Sub(area.Min); picture.Rect.Size() != image.Pt(int(size.X), int(size.Y)) {
		u.t.Fatalf("the picture is %v in a panel of %v", picture.Rect.Size(), size)
	}
	scenetest.WantDetail(u.t, "the viewport", picture)
	for x, y := 0, picture.Rect.Dy()/2; x < picture.Rect.Dx(); x++ {
		if got, want := screen.RGBAAt(int(area.Min.X)+x, int(area.Min.Y)+y), picture.RGBAAt(x, y); got != want {
			u.t.Fatalf("in view %v, pixel (%d, %d) is %v on screen, want %v", u.lab.View, x, y, got, want)
		}
	}
}

func TestViews(t *testing.T) {
	u := start(t, writeScene(t, nil))
	u.wantPicture()
	for _, name := range renderer.CounterNames {
		if renderer.CounterDocs[slices.Index(renderer.CounterNames[:], name)] == "" {
			t.Errorf("%s has no tooltip", name)
		}
	}
	for _, view := range slices.Backward(debugviews.All(nil)) {
		if u.key(strings.ToLower(viewKey(view))); u.lab.View != view {
			t.Errorf("%s gives %v, want %v", viewKey(view), u.lab.View, view)
		}
	}
	u.click("Viewport/view")
	u.click("Viewport/depth")
	u.wantPicture()

	// Left of the nook, the wall is 7 m ahead.
	u.moveTo(u.at("Viewport/picture", 0.3, 0.5))
	u.until("the depth under the pointer", func() bool { return strings.HasSuffix(u.viewport.reading, "7.0000 m") })
	u.click("Legend/Fit")
	if o := u.lab.ViewOptions; math.Abs(o.High-11) > 0.01 || o.Low <= 0 {
		t.Errorf("the fitted range is %v to %v, want up to the nook's end at 11 m", o.Low, o.High)
	}
	if u.fill("Legend/high", "20\n"); u.lab.ViewOptions.High != 20 {
		t.Errorf("the range ends at %v, want 20", u.lab.ViewOptions.High)
	}
	u.key("ctrl+0")
	u.click("Legend/light")
	u.click("Legend/lamp")
	if want := (debugviews.Options{Light: u.lab.State().Lights[0].Key}); u.lab.ViewOptions != want {
		t.Errorf("the options are %+v, want %+v", u.lab.ViewOptions, want)
	}
}

func TestWipeAndZoom(t *testing.T) {
	u := start(t, writeScene(t, nil))
	u.key("F10")
	u.drag(u.at("Viewport/picture", 0.5, 0.5), u.at("Viewport/picture", 0.25, 0.5))
	if w := u.lab.Wipe; !w.On || w.View != debugviews.Depth || math.Abs(w.At-0.25) > 0.01 {
		t.Errorf("the wipe is %+v, want depth from a quarter on", w)
	}
	u.shot("wipe")
	u.key("F10")

	u.moveTo(u.at("Viewport/picture", 0.3, 0.6))
	x, y, _ := u.viewport.pixel()
	u.keyDown("ctrl")
	u.xdotool("click", "--repeat", "8", "--delay", "0", "4")
	u.keyUp("ctrl")
	if gotX, gotY, _ := u.viewport.pixel(); u.viewport.scale != maxZoom || max(gotX-x, x-gotX, gotY-y, y-gotY) > 1 {
		t.Errorf("zoomed to %v over (%d, %d), want %v over (%d, %d)", u.viewport.scale, gotX, gotY, maxZoom, x, y)
	}
	u.shot("zoom")
	origin, from := u.viewport.origin, u.at("Viewport/picture", 0.5, 0.5)
	if u.drag(from, from.Add(imgui.NewVec2(100, 0))); math.Abs(float64(u.viewport.origin.X-origin.X-100)) > 1 {
		t.Errorf("a drag of 100 pixels pans by %v", u.viewport.origin.Sub(origin))
	}
	u.key("ctrl+BackSpace")
	u.moveTo(imgui.Vec2{})
	u.wantPicture()
}

func TestOverlays(t *testing.T) {
	u := start(t, writeScene(t, nil))
	lamp := u.lab.State().Lights[0].At
	var story []string
	u.viewport.addOverlay(overlay{
		grab: func(v *viewport) *drag {
			if at, ok := v.toScreen(lamp); !ok || math.Hypot(float64(at.X-imgui.MousePos().X), float64(at.Y-imgui.MousePos().Y)) > 5 {
				return nil
			}
			return &drag{move: func(*viewport) {}, end: func(cancelled bool) { story = append(story, fmt.Sprint("end ", cancelled)) }}
		},
		click: func(_ *viewport, x, y int) { story = append(story, fmt.Sprint("click ", x, y)) },
	})
	handle, _ := u.viewport.toScreen(lamp)
	u.clickAt(u.find("Viewport/picture").Min.Add(imgui.NewVec2(30, 20)))
	u.drag(handle, u.at("tab/Legend", 0.5, 0.5), imgui.NewVec2(1100, 700)) // over a panel, and out of the window
	u.moveTo(handle, "mousedown", "1")
	u.key("F5")
	u.xdotool("mouseup", "1")
	if got, want := strings.Join(story, ", "), "click 30 20, end false, end true"; got != want {
		t.Errorf("the overlay was told %q, want %q", got, want)
	}

	// Frozen culling hides no overlay, even from outside the world.
	u.key("F8")
	eye := u.lab.Camera()
	eye.Y -= 4
	u.lab.SetCamera(eye)
	u.moveTo(imgui.Vec2{})
	u.shot("frozen")
	lens := u.lab.Frozen.Lens(u.lab.Width, u.lab.Height)
	edge, _ := u.viewport.toScreen(lens.Eye.Add(lens.Ray(0, float64(lens.Height)/2).Scale(frustumLength)))
	screen, bluest := u.screen(), 0
	for x := int(edge.X) - 1; x <= int(edge.X)+1; x++ {
		c := screen.RGBAAt(x, int(edge.Y))
		bluest = max(bluest, int(c.B)-int(c.R))
	}
	if bluest < 80 {
		t.Error("the frozen eye's outline is not drawn")
	}
}
