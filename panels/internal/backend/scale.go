//go:build cgo

package backend

import (
	"cmp"
	"fmt"
	"os"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/Zyko0/go-sdl3/sdl"
)

const minScale, maxScale = 0.5, 4

// scaleFromEnvironment returns 0 when RE2DLAB_SCALE is not set.
func scaleFromEnvironment() (float32, error) {
	text := os.Getenv("RE2DLAB_SCALE")
	if text == "" {
		return 0, nil
	}
	if scale, err := strconv.ParseFloat(text, 32); err == nil && scale >= minScale && scale <= maxScale {
		return float32(scale), nil
	}
	return 0, fmt.Errorf("RE2DLAB_SCALE is %q; set it to a number from %v to %v, or unset it", text, minScale, maxScale)
}

// Scale is the factor by which fonts and style are enlarged: 1 on an ordinary
// display. It changes between frames when the window moves to another display.
func (w *Window) Scale() float32 { return w.scale }

func (w *Window) wantedScale() float32 {
	display, _ := w.window.DisplayScale() // 0 on failure
	return cmp.Or(w.forcedScale, display, 1)
}

// density is pixels per SDL window coordinate: 1 on X11 and Windows, and the
// display's scale on Wayland and macOS.
func (w *Window) density() float32 {
	density, _ := w.window.PixelDensity() // 0 on failure
	return cmp.Or(density, 1)
}

// fitToDisplay sizes and centres a new window. The window system may refuse
// either, and the window is usable all the same.
func (w *Window) fitToDisplay() {
	factor := w.wantedScale() / w.density()
	width, height := int32(float32(w.options.Width)*factor), int32(float32(w.options.Height)*factor)
	room, err := sdl.GetDisplayForWindow(w.window).UsableBounds()
	if err != nil {
		return
	}
	width, height = min(width, room.W), min(height, room.H)
	_ = w.window.SetSize(width, height)
	_ = w.window.SetPosition(room.X+(room.W-width)/2, room.Y+(room.H-height)/2)
}

// followScale starts from a fresh style, because ScaleAllSizes rounds and
// cannot be undone.
func (w *Window) followScale() {
	scale := w.wantedScale()
	if scale == w.scale {
		return
	}
	w.scale = scale
	fresh := imgui.NewStyle()
	defer fresh.Destroy()
	style := imgui.CurrentStyle()
	*style.CData = *fresh.CData
	style.SetFontSizeBase(fontSize)
	if w.options.Style != nil {
		w.options.Style(style)
	}
	style.ScaleAllSizes(scale)
	style.SetFontScaleDpi(scale)
}
