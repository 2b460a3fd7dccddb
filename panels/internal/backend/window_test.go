//go:build cgo && linux

package backend

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"
	"github.com/Zyko0/go-sdl3/sdl"
)

// panel fills the window, with its content at the top left corner.
func panel(content func()) func() {
	return func() {
		imgui.SetNextWindowPos(imgui.Vec2{})
		imgui.SetNextWindowSize(imgui.CurrentIO().DisplaySize())
		imgui.BeginV("panel", nil, imgui.WindowFlagsNoDecoration)
		content()
		imgui.End()
	}
}

func TestPictureReachesTheScreenUnchanged(t *testing.T) {
	d := openDesktop(t, Options{})
	// Every value in every channel, and an alpha that must not show.
	picture := image.NewRGBA(image.Rect(0, 0, 16, 16))
	for i := range 256 {
		picture.SetRGBA(i%16, i/16, color.RGBA{uint8(i), uint8(255 - i), uint8(i * 7), uint8(i)})
	}
	texture := d.upload(picture)
	defer d.gpu.ReleaseTexture(texture)
	const zoom, margin = 3, 8
	d.build = panel(func() {
		imgui.SetCursorPos(imgui.NewVec2(margin, margin))
		imgui.Image(d.Picture(texture), imgui.NewVec2(16*zoom, 16*zoom))
	})
	screen := d.settledScreen()
	for y := range 16 * zoom {
		for x := range 16 * zoom {
			want := picture.RGBAAt(x/zoom, y/zoom)
			want.A = 255
			if got := screen.RGBAAt(margin+x, margin+y); got != want {
				t.Fatalf("pixel (%d, %d) of the picture is %v on screen, want %v", x, y, got, want)
			}
		}
	}
}

// settledScreen outlasts ImGui's hidden first frame and the frames in flight.
func (d *desktop) settledScreen() *image.RGBA {
	d.t.Helper()
	for range 6 {
		d.frame()
	}
	return d.screen()
}

func TestNoStaleTextureHandle(t *testing.T) {
	d := openDesktop(t, Options{})
	var texture *sdl.GPUTexture
	var last imgui.TextureRef
	for i := range 500 {
		side := (499 - i) % 100 // down to nothing, five times
		d.build = panel(func() {
			d.gpu.ReleaseTexture(texture)
			if texture = nil; side > 0 {
				texture = d.upload(image.NewRGBA(image.Rect(0, 0, 2*side, side)))
			}
			if i > 0 {
				imgui.Image(last, imgui.NewVec2(8, 8)) // its texture is gone
			}
			last = d.Picture(texture)
			imgui.Image(last, imgui.NewVec2(float32(2*side), float32(side)))
			// New sizes make ImGui update, outgrow and replace its font atlas.
			imgui.PushFont(d.Fonts.Bold, float32(10+side))
			Text("Reloading")
			imgui.PopFont()
			if i%10 == 0 {
				runtime.GC()
			}
		})
		if !d.frame() {
			t.Fatalf("frame %d was not shown", i)
		}
	}
	if made := int(d.painter.textures.lastID) - 500; made < 2 {
		t.Errorf("ImGui made %d atlases; the test is meant to replace one", made)
	}
	if owned, borrowed := len(d.painter.textures.owned), len(d.painter.textures.borrowed); owned > 2 || borrowed > 0 {
		t.Errorf("%d atlases and %d pictures are still held", owned, borrowed)
	}
}

func TestUnseenFramesAreSkippedWithoutSpinning(t *testing.T) {
	d := openDesktop(t, Options{})
	values := []float32{1, 3, 2}
	d.build = panel(func() {
		if implot.BeginPlot("plot") {
			implot.PlotLineFloatPtrInt("line", &values[0], int32(len(values)))
			implot.EndPlot()
		}
	})
	// With no window manager, unmapping is what is left of minimising.
	for _, c := range []struct{ away, back string }{
		{"windowunmap --sync WINDOW", "windowmap --sync WINDOW"},
		{"windowsize WINDOW 1 1", "windowsize WINDOW 400 300"},
	} {
		d.xdotool(c.away)
		d.until("a skipped frame after "+c.away, func() bool { return !d.frame() })
		turns := 0
		for start := time.Now(); time.Since(start) < 500*time.Millisecond; turns++ {
			d.frame()
		}
		if turns > 20 {
			t.Errorf("after %s the loop turned %d times in half a second", c.away, turns)
		}
		d.xdotool(c.back)
		d.until("a shown frame after "+c.back, d.frame)
	}
	d.until("the new size", func() bool { return d.io.DisplaySize() == imgui.NewVec2(400, 300) })
	if got := d.settledScreen().RGBAAt(395, 295); got == (color.RGBA{A: 255}) {
		t.Error("the part that the window gained is not drawn")
	}
}

func TestPollWaitsWhenIdle(t *testing.T) {
	d := openDesktop(t, Options{})
	const wait = 100 * time.Millisecond
	var took time.Duration
	d.until("a quiet moment", func() bool {
		start := time.Now()
		busy := d.Poll(wait, nil)
		took = time.Since(start)
		return !busy
	})
	if took < wait*9/10 {
		t.Errorf("Poll(%v) returned after %v with no event", wait, took)
	}
}

func TestScale(t *testing.T) {
	t.Setenv("RE2DLAB_SCALE", "2")
	d := openDesktop(t, Options{Style: func(s *imgui.Style) { s.SetFramePadding(imgui.NewVec2(5, 5)) }})
	if got, want := d.io.DisplaySize(), imgui.NewVec2(640, 480); got != want {
		t.Errorf("window size = %v, want %v", got, want)
	}
	var height float32
	d.build = func() { height = imgui.FrameHeight() }
	for _, scale := range []float32{2, 3, 0} { // 0 follows the display
		d.forcedScale = scale
		d.frame()
		if want := max(scale, 1); d.Scale() != want || height != (fontSize+2*5)*want {
			t.Errorf("at scale %v: Scale() = %v and a button is %v high", want, d.Scale(), height)
		}
	}
}

func TestBadScaleIsRefused(t *testing.T) {
	device := openDevice(t)
	for _, text := range []string{"big", "0", "NaN", "100"} {
		t.Setenv("RE2DLAB_SCALE", text)
		if _, err := Open(device, Options{Width: 320, Height: 240}); err == nil || !strings.Contains(err.Error(), "from 0.5 to 4") {
			t.Errorf("RE2DLAB_SCALE=%s: error %v does not give the range", text, err)
		}
	}
}

func TestLayoutIsRemembered(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "layout.ini")
	want := imgui.NewVec2(33, 44)
	for _, first := range []bool{true, false} {
		t.Run("", func(t *testing.T) {
			d := openDesktop(t, Options{IniPath: path})
			var got imgui.Vec2
			d.build = func() {
				if first {
					imgui.SetNextWindowPos(want)
				}
				imgui.Begin("Log")
				got = imgui.WindowPos()
				imgui.End()
			}
			if d.frame(); got != want {
				t.Errorf("the panel is at %v, want %v", got, want)
			}
		})
	}
	if _, err := os.Stat("imgui.ini"); err == nil {
		t.Error("ImGui wrote imgui.ini in the working folder")
	}
}

func TestOutsideTextIsShownAsItIs(t *testing.T) {
	d := openDesktop(t, Options{})
	const name = "100%s%n a##b###c\x00\xff#"
	look := func(content func()) []byte {
		d.build = panel(content)
		return d.settledScreen().Pix
	}
	d.xdotool("mousemove 0 0")
	want := look(func() { imgui.TextUnformatted("100%s%n a##b###c\uFFFD\uFFFD#") })
	if bytes.Equal(want, look(func() {})) {
		t.Fatal("text draws nothing")
	}
	for helper, content := range map[string]func(){
		"Text":        func() { Text(name) },
		"TextWrapped": func() { TextWrapped(name) },
		"TextColored": func() { TextColored(*imgui.StyleColorVec4(imgui.ColText), name) },
		"Label":       func() { imgui.SelectableBool(Label(name, name)) },
	} {
		if !bytes.Equal(look(content), want) {
			t.Errorf("%s does not show %q as it is", helper, name)
		}
	}
	look(func() {
		if imgui.IDStr(Label("a", "x")) != imgui.IDStr(Label("b", "x")) || imgui.IDStr(Label("a", "1###x")) == imgui.IDStr(Label("a", "2###x")) {
			t.Error("a label's identity is not its id")
		}
	})
	d.SetTitle(name)
}
