//go:build cgo

package panels

import (
	"regexp"
	"unicode"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/Zyko0/go-sdl3/sdl"
)

// hotkey matches the only keys that the workbench may take from camera and script.
var hotkey = regexp.MustCompile(`^(Ctrl\+(Shift\+)?[^+a-z]\w*|(Shift\+)?F\d+)$`)

type input struct {
	typing  bool // a text field or a dialog has the keys
	looking bool // the right button went down on the picture, and is still down
	held    map[string]bool
}

// route hands an event, which ImGui has seen too, to the workbench or to the scene.
func (b *workbench) route(event *sdl.Event) {
	if event.Type != sdl.EVENT_KEY_DOWN || !event.KeyboardEvent().Repeat {
		b.redraw()
	}
	b.keepAwake()
	switch event.Type {
	case sdl.EVENT_KEY_DOWN, sdl.EVENT_KEY_UP:
		b.routeKey(event.KeyboardEvent())
	case sdl.EVENT_MOUSE_BUTTON_DOWN, sdl.EVENT_MOUSE_BUTTON_UP:
		b.routeButton(event.MouseButtonEvent())
	case sdl.EVENT_MOUSE_MOTION:
		// Once the button is up, the rest of the frame's motion must not turn the camera.
		if e := event.MouseMotionEvent(); b.input.looking || b.viewport.hovered && !imgui.IsMouseDown(imgui.MouseButtonRight) {
			b.lab.Input.DX += float64(e.Xrel)
			b.lab.Input.DY += float64(e.Yrel)
		}
	case sdl.EVENT_MOUSE_WHEEL:
		if b.input.looking || b.viewport.hovered && sdl.GetModState()&sdl.KMOD_CTRL == 0 {
			b.lab.Input.Wheel += float64(event.MouseWheelEvent().Y)
		}
	case sdl.EVENT_WINDOW_FOCUS_LOST:
		b.releaseAll()
		b.viewport.endDrag(true)
	case sdl.EVENT_DROP_FILE:
		if b.player != nil {
			return
		}
		path := event.DropEvent().Data
		b.later(func() { b.report(b.openScene(path)) })
	}
}

// routeKey gives a key to a focused text field, else to a command, else to camera and script.
func (b *workbench) routeKey(e *sdl.KeyboardEvent) {
	if !e.Down {
		b.setKey(e.Scancode.Name(), false)
		return
	}
	if b.input.typing {
		return
	}
	for _, c := range b.commands {
		if c.key != "" && c.key == chord(e) {
			if !e.Repeat {
				b.later(c.perform)
			}
			return
		}
	}
	// A key that repeats after everything was released stays released.
	if e.Repeat && !b.input.held[e.Scancode.Name()] {
		return
	}
	b.setKey(e.Scancode.Name(), true)
	if typed := rune(e.Scancode.KeyFrom(e.Mod, false)); unicode.IsPrint(typed) && e.Mod&sdl.KMOD_CTRL == 0 {
		b.lab.Input.Text += string(typed)
	}
}

func (b *workbench) setKey(name string, down bool) {
	if down {
		b.input.held[name] = true
	} else {
		delete(b.input.held, name)
	}
	_ = b.lab.Input.SetKey(name, down) // scenes know only the common keys
}

// chord names a key press as command.key does. Latin letters follow the layout, and all other keys their place.
func chord(e *sdl.KeyboardEvent) string {
	name := e.Scancode.Name()
	if e.Key >= sdl.K_A && e.Key <= sdl.K_Z {
		name = string(unicode.ToUpper(rune(e.Key)))
	}
	if e.Mod&sdl.KMOD_SHIFT != 0 {
		name = "Shift+" + name
	}
	if e.Mod&sdl.KMOD_ALT != 0 {
		name = "Alt+" + name
	}
	if e.Mod&(sdl.KMOD_CTRL|sdl.KMOD_GUI) != 0 {
		name = "Ctrl+" + name
	}
	return name
}

var buttonNames = map[sdl.MouseButtonFlags]string{sdl.BUTTON_LEFT: "mouseleft", sdl.BUTTON_MIDDLE: "mousemiddle", sdl.BUTTON_RIGHT: "mouseright"}

// routeButton acts on the event itself, since ImGui hears of it a frame or more later.
func (b *workbench) routeButton(e *sdl.MouseButtonEvent) {
	name := buttonNames[sdl.MouseButtonFlags(e.Button)]
	if name == "" || e.Down && !b.input.looking && !b.viewport.takes(b.window.Pointer()) {
		return
	}
	b.setKey(name, e.Down)
	if name != "mouseright" || e.Down == b.input.looking {
		return
	}
	if b.input.looking = e.Down; e.Down {
		b.lab.Input.DX, b.lab.Input.DY = 0, 0
	}
	b.window.SetRelativeMouse(e.Down)
}

// releaseAll lets go of what the user holds, but not of what requests do.
func (b *workbench) releaseAll() {
	for name := range b.input.held {
		b.setKey(name, false)
	}
	b.input.looking = false
	b.window.SetRelativeMouse(false)
}

// followFocus takes the keys from the scene when a text field or a dialog gets them.
func (b *workbench) followFocus() {
	field := imgui.CurrentContext().PlatformImeData()
	typing := field.WantTextInput() || imgui.InternalTopMostPopupModal().CData != nil
	if typing && !b.input.typing {
		b.releaseAll()
	}
	b.input.typing = typing
}
