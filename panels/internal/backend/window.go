//go:build cgo

package backend

import (
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"
	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer"
)

// Options describes a window.
type Options struct {
	Title string

	// Width and Height are the size at scale 1. The window opens larger on a
	// scaled display, but never beyond it.
	Width, Height int

	// IniPath is the file that remembers the layout; its folder is made when
	// needed. Empty means that nothing is read or written.
	IniPath string

	// Style adjusts ImGui's dark style, in sizes for scale 1. It is called
	// again, on a fresh style, whenever the scale changes. It may be nil.
	Style func(*imgui.Style)
}

// A Window is an SDL window that ImGui draws in.
type Window struct {
	Fonts Fonts

	options Options
	gpu     *sdl.GPUDevice
	window  *sdl.Window
	context *imgui.Context
	io      *imgui.IO
	painter *painter
	mouse   mouse

	scale       float32
	forcedScale float32 // 0 to follow the display
	lastFrame   time.Time
	skipped     bool // the last frame was not shown
	closing     bool
	sceneText   bool // see ReadText
	lastPress   keyPress
}

// Open opens a window on a device that was opened with Window set, and makes
// its ImGui and ImPlot contexts current.
func Open(device *renderer.Device, o Options) (*Window, error) {
	forcedScale, err := scaleFromEnvironment()
	if err != nil {
		return nil, err
	}
	w := &Window{options: o, gpu: device.GPU(), forcedScale: forcedScale}
	if err := w.open(device); err != nil {
		w.destroy()
		return nil, fmt.Errorf("cannot open the window: %w", err)
	}
	return w, nil
}

func (w *Window) open(device *renderer.Device) (err error) {
	// The click that focuses the window also presses the button under it.
	if err := sdl.SetHint(sdl.HINT_MOUSE_FOCUS_CLICKTHROUGH, "1"); err != nil {
		return err
	}
	const flags = sdl.WINDOW_RESIZABLE | sdl.WINDOW_HIGH_PIXEL_DENSITY | sdl.WINDOW_HIDDEN
	w.window, err = sdl.CreateWindow(Printable(w.options.Title), w.options.Width, w.options.Height, flags)
	if err != nil {
		return err
	}
	w.fitToDisplay()
	if err := w.window.Show(); err != nil {
		return err
	}
	if err := w.gpu.ClaimWindow(w.window); err != nil {
		return fmt.Errorf("%s cannot draw to this display; try --device software (%w)", device.Name(), err)
	}
	if w.painter, err = newPainter(device, w.gpu.SwapchainTextureFormat(w.window)); err != nil {
		return err
	}

	w.context = imgui.CreateContext()
	implot.CreateContext()
	w.io = imgui.CurrentIO()
	w.io.SetConfigFlags(imgui.ConfigFlagsDockingEnable)
	w.io.SetBackendFlags(imgui.BackendFlagsHasMouseCursors | imgui.BackendFlagsRendererHasTextures |
		imgui.BackendFlagsRendererHasVtxOffset)
	imgui.CurrentPlatformIO().SetClipboardHandler(clipboard{})
	w.Fonts = addFonts(w.io.Fonts())
	w.followScale()
	w.loadLayout()
	w.lastFrame = time.Now()
	setWakeable(true)
	return nil
}

// Close saves the layout and destroys the window. An error means only that the
// layout was not saved, which deserves a warning and no more.
func (w *Window) Close() error {
	if w.window == nil {
		return nil
	}
	defer w.destroy()
	return w.saveLayout()
}

// Abandon destroys the window, and leaves the saved layout as it is.
func (w *Window) Abandon() { w.destroy() }

func (w *Window) destroy() {
	setWakeable(false)
	if w.context != nil {
		implot.DestroyContext()
		imgui.DestroyContext()
	}
	if w.painter != nil {
		w.painter.release()
	}
	w.mouse.release()
	if w.window != nil {
		w.gpu.ReleaseWindow(w.window)
		w.window.Destroy()
	}
	*w = Window{closing: true}
}

// CloseRequested reports whether Poll has seen the user close the window.
func (w *Window) CloseRequested() bool { return w.closing }

// StayOpen forgets that the user has closed the window.
func (w *Window) StayOpen() { w.closing = false }

// SetTitle sets the window's title, which may be outside text.
func (w *Window) SetTitle(title string) {
	_ = w.window.SetTitle(Printable(title)) // fails only for a destroyed window
}

// SetBackground sets the colour of what ImGui does not draw over. At first it is black.
func (w *Window) SetBackground(c imgui.Vec4) {
	w.painter.background = sdl.FColor{R: c.X, G: c.Y, B: c.Z, A: 1}
}

// SetFullscreen asks the window system to fill the screen with the window, or to stop that.
func (w *Window) SetFullscreen(on bool) {
	_ = w.window.SetFullscreen(on) // where it refuses, the window stays as it is
}

// Frame calls build, which makes the ImGui calls, and presents the result in
// step with the display. While there is nothing to draw on, because the window
// is minimised or 1 pixel wide or high, it returns false, mostly without calling
// build, and the next Poll waits a little, so that the loop does not spin.
func (w *Window) Frame(build func()) (shown bool, err error) {
	width, height, err := w.window.SizeInPixels()
	if err != nil {
		return false, err
	}
	const unseen = sdl.WINDOW_MINIMIZED | sdl.WINDOW_HIDDEN | sdl.WINDOW_OCCLUDED
	if w.window.Flags()&unseen == 0 && min(width, height) > 1 {
		w.runImGui(imgui.NewVec2(float32(width), float32(height)), build)
		shown, err = w.painter.paint(func(commands *sdl.GPUCommandBuffer) (*sdl.SwapchainTexture, error) {
			return commands.WaitAndAcquireGPUSwapchainTexture(w.window)
		}, imgui.CurrentDrawData())
	}
	w.skipped = !shown
	return shown, err
}

// InputWaits reports whether ImGui has events left. It takes a burst a few at a time, so that it misses no click.
func (w *Window) InputWaits() bool { return w.context.CData.InputEventsQueue.Size > 0 }

// InputBacklog reports whether it has more than one frame will take.
func (w *Window) InputBacklog() bool {
	const fewEvents = 2
	return w.context.CData.InputEventsQueue.Size > fewEvents
}

// Think is Frame without drawing, which lets ImGui take more of its events.
func (w *Window) Think(build func()) {
	w.runImGui(w.io.DisplaySize(), build)
}

func (w *Window) runImGui(size imgui.Vec2, build func()) {
	now := time.Now()
	// ImGui asserts that time passes.
	w.io.SetDeltaTime(float32(max(now.Sub(w.lastFrame), time.Microsecond).Seconds()))
	w.lastFrame = now
	w.io.SetDisplaySize(size)
	w.followScale()
	w.Fonts.addMissing()

	imgui.NewFrame()
	build()
	imgui.Render()

	w.mouse.showCursor(imgui.CurrentMouseCursor())
	w.followTextField()
	if w.io.WantSaveIniSettings() {
		w.io.SetWantSaveIniSettings(false)
		_ = w.saveLayout() // Close tries again and reports
	}
}
