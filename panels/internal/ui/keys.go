//go:build cgo

package ui

import (
	"regexp"
	"unicode"

	"github.com/Zyko0/go-sdl3/sdl"
)

// hotkey matches the only keys that the workbench may take from camera and script.
var hotkey = regexp.MustCompile(`^(Ctrl\+(Shift\+)?[^+a-z]\w*|(Shift\+)?F\d+)$`)

// HandleKey runs the command that a key press belongs to, and reports whether there is one.
// A key that repeats is taken, but runs nothing.
func (t *Commands) HandleKey(e *sdl.KeyboardEvent) bool {
	pressed := chord(e)
	var chosen *Command
	for _, c := range t.list {
		if c.Key == pressed && c.Key != "" && (c.Focus == nil && chosen == nil || c.Focus != nil && c.Focus()) {
			chosen = c
		}
	}
	if chosen != nil && !e.Repeat {
		t.later(chosen.perform)
	}
	return chosen != nil
}

// chord names a key press as Command.Key does. Latin letters follow the layout, and all other keys their place.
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
