//go:build cgo

package backend

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/Zyko0/go-sdl3/sdl"
)

// nowhere is ImGui's coordinate for a mouse that is outside the window.
const nowhere = -math.MaxFloat32

var mouseButtons = map[sdl.MouseButtonFlags]int32{
	sdl.BUTTON_LEFT: 0, sdl.BUTTON_RIGHT: 1, sdl.BUTTON_MIDDLE: 2, sdl.BUTTON_X1: 3, sdl.BUTTON_X2: 4,
}

var cursorShapes = map[imgui.MouseCursor]sdl.SystemCursor{
	imgui.MouseCursorArrow:      sdl.SYSTEM_CURSOR_DEFAULT,
	imgui.MouseCursorTextInput:  sdl.SYSTEM_CURSOR_TEXT,
	imgui.MouseCursorResizeAll:  sdl.SYSTEM_CURSOR_MOVE,
	imgui.MouseCursorResizeNS:   sdl.SYSTEM_CURSOR_NS_RESIZE,
	imgui.MouseCursorResizeEW:   sdl.SYSTEM_CURSOR_EW_RESIZE,
	imgui.MouseCursorResizeNESW: sdl.SYSTEM_CURSOR_NESW_RESIZE,
	imgui.MouseCursorResizeNWSE: sdl.SYSTEM_CURSOR_NWSE_RESIZE,
	imgui.MouseCursorHand:       sdl.SYSTEM_CURSOR_POINTER,
	imgui.MouseCursorWait:       sdl.SYSTEM_CURSOR_WAIT,
	imgui.MouseCursorProgress:   sdl.SYSTEM_CURSOR_PROGRESS,
	imgui.MouseCursorNotAllowed: sdl.SYSTEM_CURSOR_NOT_ALLOWED,
}

type mouse struct {
	x, y     float32 // in SDL's window coordinates; frozen in relative mode
	held     uint    // a bit for each of ImGui's buttons
	outside  bool
	relative bool

	shape   imgui.MouseCursor
	cursors [imgui.MouseCursorCOUNT]*sdl.Cursor
}

// SetRelativeMouse hides and holds the cursor, for looking around by the Xrel
// and Yrel of motion events. ImGui sees the mouse stand still, and the cursor
// comes back where it vanished. Losing focus ends the mode. It is cheap to call
// every frame. Where the window system refuses, motion events still come, but
// only as far as the edge of the screen.
func (w *Window) SetRelativeMouse(on bool) {
	if on == w.mouse.relative {
		return
	}
	w.mouse.relative = on
	if !on {
		w.window.WarpMouseIn(w.mouse.x, w.mouse.y)
	}
	_ = w.window.SetRelativeMouseMode(on)
}

// Pointer returns where the last event that Poll has passed on left the mouse, in pixels.
func (w *Window) Pointer() imgui.Vec2 { return imgui.NewVec2(w.mouse.x, w.mouse.y).Mul(w.density()) }

func (w *Window) feedMouse(event *sdl.Event) {
	m := &w.mouse
	switch event.Type {
	case sdl.EVENT_MOUSE_MOTION:
		if e := event.MouseMotionEvent(); !m.relative {
			m.x, m.y = e.X, e.Y
			density := w.density()
			w.io.AddMousePosEvent(e.X*density, e.Y*density)
		}
		return
	case sdl.EVENT_MOUSE_WHEEL:
		// ImGui's positive X scrolls left.
		e := event.MouseWheelEvent()
		w.io.AddMouseWheelEvent(-e.X, e.Y)
		return
	case sdl.EVENT_MOUSE_BUTTON_DOWN, sdl.EVENT_MOUSE_BUTTON_UP:
		e := event.MouseButtonEvent()
		button, known := mouseButtons[sdl.MouseButtonFlags(e.Button)]
		if !known {
			return
		}
		w.io.AddMouseButtonEvent(button, e.Down)
		m.held &^= 1 << button
		if e.Down {
			m.held |= 1 << button
		}
	case sdl.EVENT_WINDOW_MOUSE_ENTER, sdl.EVENT_WINDOW_MOUSE_LEAVE:
		m.outside = event.Type == sdl.EVENT_WINDOW_MOUSE_LEAVE
	default:
		return
	}
	// A drag goes on outside the window until its button is released.
	if m.outside && m.held == 0 && !m.relative {
		w.io.AddMousePosEvent(nowhere, nowhere)
	}
}

// showCursor ignores failures: a theme that lacks a shape keeps the last one.
func (m *mouse) showCursor(shape imgui.MouseCursor) {
	if shape == m.shape {
		return
	}
	m.shape = shape
	if shape == imgui.MouseCursorNone {
		_ = sdl.HideCursor()
		return
	}
	if m.cursors[shape] == nil {
		m.cursors[shape], _ = sdl.CreateSystemCursor(cursorShapes[shape])
	}
	_ = sdl.SetCursor(m.cursors[shape])
	_ = sdl.ShowCursor()
}

func (m *mouse) release() {
	for _, cursor := range m.cursors {
		if cursor != nil {
			cursor.Destroy()
		}
	}
}
