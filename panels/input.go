//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
)

// An inputRouter gives each event to a text field, a command or the scene.
type inputRouter struct {
	*openScene
	window   *backend.Window
	pace     *pacer
	commands *ui.Commands
	viewport *viewport
	onDrop   func(path string) // takes a file that is dropped on the window; may be nil

	settle    func() // lets ImGui take the events so far
	unsettled bool   // one of those may move the focus

	typing    bool // a text field or a dialog has the keys
	commanded bool // the last key was a command's
	looking   bool // the right button went down on the picture, and is still down
	held      map[string]bool
}

// route hands an event, which ImGui will see too, to the workbench or to the scene.
func (r *inputRouter) route(event *sdl.Event) {
	if event.Type == sdl.EVENT_USER {
		r.pace.redrawOnce() // some work in the background has ended
		return
	}
	repeats := event.Type == sdl.EVENT_KEY_DOWN && event.KeyboardEvent().Repeat
	if !repeats && (event.Type != sdl.EVENT_TEXT_INPUT || r.typing) {
		r.pace.redraw()
	}
	r.pace.keepAwake()
	switch event.Type {
	case sdl.EVENT_KEY_DOWN, sdl.EVENT_KEY_UP:
		r.routeKey(event.KeyboardEvent())
	case sdl.EVENT_TEXT_INPUT:
		if !r.typing && !r.commanded {
			r.lab.Input.Text += event.TextInputEvent().Text
		}
	case sdl.EVENT_MOUSE_BUTTON_DOWN, sdl.EVENT_MOUSE_BUTTON_UP:
		r.unsettled = true
		r.routeButton(event.MouseButtonEvent())
	case sdl.EVENT_MOUSE_MOTION:
		// Once the button is up, the rest of the frame's motion must not turn the camera.
		e := event.MouseMotionEvent()
		if r.looking || r.viewport.hovered && !imgui.IsMouseDown(imgui.MouseButtonRight) {
			r.lab.Input.DX += float64(e.Xrel)
			r.lab.Input.DY += float64(e.Yrel)
		}
	case sdl.EVENT_MOUSE_WHEEL:
		if r.looking || r.viewport.hovered && sdl.GetModState()&sdl.KMOD_CTRL == 0 {
			r.lab.Input.Wheel += float64(event.MouseWheelEvent().Y)
		}
	case sdl.EVENT_WINDOW_FOCUS_LOST:
		r.releaseAll()
		r.viewport.endDrag(true)
	case sdl.EVENT_DROP_FILE:
		if r.onDrop != nil {
			r.onDrop(event.DropEvent().Data)
		}
	}
}

// routeKey gives a key to a focused text field, else to a command, else to camera and script.
func (r *inputRouter) routeKey(e *sdl.KeyboardEvent) {
	if !e.Down {
		r.setKey(e.Scancode.Name(), false)
		return
	}
	if r.unsettled {
		r.settle()
	}
	r.commanded = !r.typing && r.commands.HandleKey(e)
	r.unsettled = r.commanded || e.Key == sdl.K_ESCAPE || e.Key == sdl.K_RETURN || e.Key == sdl.K_TAB
	if r.typing || r.commanded {
		return
	}
	// A key that repeats after everything was released stays released.
	if e.Repeat && !r.held[e.Scancode.Name()] {
		return
	}
	r.setKey(e.Scancode.Name(), true)
}

func (r *inputRouter) setKey(name string, down bool) {
	if down {
		r.held[name] = true
	} else {
		delete(r.held, name)
	}
	_ = r.lab.Input.SetKey(name, down) // scenes know only the common keys
}

var buttonNames = map[sdl.MouseButtonFlags]string{
	sdl.BUTTON_LEFT:   "mouseleft",
	sdl.BUTTON_MIDDLE: "mousemiddle",
	sdl.BUTTON_RIGHT:  "mouseright",
}

// routeButton acts on the event itself, since ImGui hears of it a frame or more later.
func (r *inputRouter) routeButton(e *sdl.MouseButtonEvent) {
	name := buttonNames[sdl.MouseButtonFlags(e.Button)]
	if name == "" || e.Down && !r.looking && !r.viewport.takes(r.window.Pointer()) {
		return
	}
	r.setKey(name, e.Down)
	if name != "mouseright" || e.Down == r.looking {
		return
	}
	r.looking = e.Down
	if e.Down {
		r.lab.Input.DX, r.lab.Input.DY = 0, 0
	}
	r.window.SetRelativeMouse(e.Down)
}

// releaseAll lets go of what the user holds, but not of what requests do.
func (r *inputRouter) releaseAll() {
	for name := range r.held {
		r.setKey(name, false)
	}
	r.looking = false
	r.window.SetRelativeMouse(false)
}

// followFocus takes the keys from the scene when a text field or a dialog gets them.
func (r *inputRouter) followFocus() {
	field := imgui.CurrentContext().PlatformImeData()
	typing := field.WantTextInput() || imgui.InternalTopMostPopupModal().CData != nil
	if typing && !r.typing {
		r.releaseAll()
	}
	r.typing = typing
}
