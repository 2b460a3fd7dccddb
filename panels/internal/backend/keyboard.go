//go:build cgo

package backend

import (
	"cmp"
	"unicode"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/Zyko0/go-sdl3/sdl"
)

// keysByMeaning follow the layout, so that Ctrl+Z is where the Z is printed.
var keysByMeaning = func() map[sdl.Keycode]imgui.Key {
	keys := map[sdl.Keycode]imgui.Key{
		sdl.K_TAB: imgui.KeyTab, sdl.K_SPACE: imgui.KeySpace,
		sdl.K_RETURN: imgui.KeyEnter, sdl.K_ESCAPE: imgui.KeyEscape,
		sdl.K_LEFT: imgui.KeyLeftArrow, sdl.K_RIGHT: imgui.KeyRightArrow,
		sdl.K_UP: imgui.KeyUpArrow, sdl.K_DOWN: imgui.KeyDownArrow,
		sdl.K_PAGEUP: imgui.KeyPageUp, sdl.K_PAGEDOWN: imgui.KeyPageDown,
		sdl.K_HOME: imgui.KeyHome, sdl.K_END: imgui.KeyEnd,
		sdl.K_INSERT: imgui.KeyInsert, sdl.K_DELETE: imgui.KeyDelete, sdl.K_BACKSPACE: imgui.KeyBackspace,

		sdl.K_LCTRL: imgui.KeyLeftCtrl, sdl.K_LSHIFT: imgui.KeyLeftShift,
		sdl.K_LALT: imgui.KeyLeftAlt, sdl.K_LGUI: imgui.KeyLeftSuper,
		sdl.K_RCTRL: imgui.KeyRightCtrl, sdl.K_RSHIFT: imgui.KeyRightShift,
		sdl.K_RALT: imgui.KeyRightAlt, sdl.K_RGUI: imgui.KeyRightSuper,
		sdl.K_CAPSLOCK: imgui.KeyCapsLock, sdl.K_SCROLLLOCK: imgui.KeyScrollLock, sdl.K_NUMLOCKCLEAR: imgui.KeyNumLock,
		sdl.K_PRINTSCREEN: imgui.KeyPrintScreen, sdl.K_PAUSE: imgui.KeyPause, sdl.K_APPLICATION: imgui.KeyMenu,
		sdl.K_AC_BACK: imgui.KeyAppBack, sdl.K_AC_FORWARD: imgui.KeyAppForward,

		sdl.K_APOSTROPHE: imgui.KeyApostrophe, sdl.K_COMMA: imgui.KeyComma,
		sdl.K_MINUS: imgui.KeyMinus, sdl.K_PERIOD: imgui.KeyPeriod,
		sdl.K_SLASH: imgui.KeySlash, sdl.K_SEMICOLON: imgui.KeySemicolon,
		sdl.K_EQUALS: imgui.KeyEqual, sdl.K_GRAVE: imgui.KeyGraveAccent,
		sdl.K_LEFTBRACKET: imgui.KeyLeftBracket, sdl.K_BACKSLASH: imgui.KeyBackslash,
		sdl.K_RIGHTBRACKET: imgui.KeyRightBracket,

		sdl.K_KP_0: imgui.KeyKeypad0, sdl.K_KP_PERIOD: imgui.KeyKeypadDecimal, sdl.K_KP_ENTER: imgui.KeyKeypadEnter,
		sdl.K_KP_PLUS: imgui.KeyKeypadAdd, sdl.K_KP_MINUS: imgui.KeyKeypadSubtract,
		sdl.K_KP_EQUALS:   imgui.KeyKeypadEqual,
		sdl.K_KP_MULTIPLY: imgui.KeyKeypadMultiply, sdl.K_KP_DIVIDE: imgui.KeyKeypadDivide,
	}
	run := func(first, last sdl.Keycode, key imgui.Key) {
		for code := first; code <= last; code++ {
			keys[code] = key + imgui.Key(code-first)
		}
	}
	run(sdl.K_A, sdl.K_Z, imgui.KeyA)
	run(sdl.K_0, sdl.K_9, imgui.Key0)
	run(sdl.K_F1, sdl.K_F12, imgui.KeyF1)
	run(sdl.K_F13, sdl.K_F24, imgui.KeyF13)
	run(sdl.K_KP_1, sdl.K_KP_9, imgui.KeyKeypad1)
	return keys
}()

// keysByPlace serve where the layout puts a character that ImGui has no key for.
var keysByPlace = map[sdl.Scancode]imgui.Key{
	sdl.SCANCODE_GRAVE: imgui.KeyGraveAccent, sdl.SCANCODE_MINUS: imgui.KeyMinus, sdl.SCANCODE_EQUALS: imgui.KeyEqual,
	sdl.SCANCODE_LEFTBRACKET: imgui.KeyLeftBracket, sdl.SCANCODE_RIGHTBRACKET: imgui.KeyRightBracket,
	sdl.SCANCODE_SEMICOLON: imgui.KeySemicolon, sdl.SCANCODE_APOSTROPHE: imgui.KeyApostrophe,
	sdl.SCANCODE_BACKSLASH: imgui.KeyBackslash,
	sdl.SCANCODE_COMMA:     imgui.KeyComma, sdl.SCANCODE_PERIOD: imgui.KeyPeriod, sdl.SCANCODE_SLASH: imgui.KeySlash,
	sdl.SCANCODE_NONUSBACKSLASH: imgui.KeyOem102,
}

// A keyPress is a key with the modifiers that were down when it was pressed.
type keyPress struct {
	key       imgui.Key
	modifiers sdl.Keymod
}

func (w *Window) feedKey(e *sdl.KeyboardEvent) {
	// ImGui would take a press and a later change of modifiers in one frame, and so lose a quick Ctrl+V.
	// It leaves a release of the same key, and all that follows, for the next frame.
	if e.Mod != w.lastPress.modifiers && w.lastPress.key != imgui.KeyNone {
		w.io.AddKeyEvent(w.lastPress.key, false)
		w.lastPress = keyPress{}
	}
	w.io.AddKeyEvent(imgui.ModCtrl, e.Mod&sdl.KMOD_CTRL != 0)
	w.io.AddKeyEvent(imgui.ModShift, e.Mod&sdl.KMOD_SHIFT != 0)
	w.io.AddKeyEvent(imgui.ModAlt, e.Mod&sdl.KMOD_ALT != 0)
	w.io.AddKeyEvent(imgui.ModSuper, e.Mod&sdl.KMOD_GUI != 0)
	field := w.context.PlatformImeData()
	if e.Down && field.WantTextInput() && onlyTypes(e) {
		return // the field needs only its text, and a key between two letters would cost each a frame
	}
	key := cmp.Or(keysByMeaning[e.Key], keysByPlace[e.Scancode])
	if key == imgui.KeyNone {
		return
	}
	w.io.AddKeyEvent(key, e.Down)
	isModifier := imgui.KeyLeftCtrl <= key && key <= imgui.KeyRightSuper
	if e.Down && !isModifier {
		w.lastPress = keyPress{key, e.Mod}
	}
}

func onlyTypes(e *sdl.KeyboardEvent) bool {
	return e.Mod&(sdl.KMOD_CTRL|sdl.KMOD_GUI) == 0 && e.Key < sdl.K_SCANCODE_MASK && unicode.IsPrint(rune(e.Key))
}

// ReadText says whether text events are wanted while no field is active.
func (w *Window) ReadText(on bool) {
	if on != w.sceneText {
		w.sceneText = on
		w.followTextField()
	}
}

// followTextField turns text input on only while something reads it, and tells
// the input method where the caret is. A refusal leaves nothing to be done.
func (w *Window) followTextField() {
	field := w.context.PlatformImeData()
	active := w.window.TextInputActive()
	if !field.WantTextInput() {
		if active && !w.sceneText {
			_ = w.window.StopTextInput()
		} else if !active && w.sceneText {
			_ = w.window.StartTextInput()
		}
		return
	}
	density := w.density()
	caret := sdl.Rect{
		X: int32(field.InputPos().X / density),
		Y: int32(field.InputPos().Y / density),
		W: 1,
		H: int32(field.InputLineHeight() / density),
	}
	if old, _, _ := w.window.TextInputArea(); old != caret {
		_ = w.window.SetTextInputArea(&caret, 0)
	}
	if !active {
		_ = w.window.StartTextInput()
	}
}

// clipboard serves ImGui, which has no way to hear of a failure.
type clipboard struct{}

func (clipboard) GetClipboard() string {
	text, _ := sdl.GetClipboardText()
	return Printable(text)
}

func (clipboard) SetClipboard(text string) { _ = sdl.SetClipboardText(text) }
