package control

import (
	"fmt"
	"slices"
	"strings"

	"re2dlab/world/jsonc"
)

// Input is what the camera and the script see of the keyboard and mouse in the next frame.
// Keys are named by their place on a US keyboard, whatever the layout.
type Input struct {
	X, Y   float64 // the pointer, in pixels of the picture
	DX, DY float64 // its motion since the last frame; with the right button down, this turns the camera
	Wheel  float64
	Text   string // typed since the last frame

	// ReadsText says that the script has asked for Text. Only then may an input method take keys from the scene.
	ReadsText bool

	keys map[string]Key
}

// A Key is the state of a key or button in one frame.
type Key struct {
	Down     bool `json:"down"`
	Pressed  bool `json:"pressed"`
	Released bool `json:"released"`
	letGo    bool // it is up already, but counts as down for the frame in which it was pressed
}

var keyNames = strings.Fields(`a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9
	space enter escape tab backspace insert delete home end pageup pagedown up down left right shift ctrl alt
	f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 - = [ ] \ ; ' , . / ` + "`" + ` mouseleft mouseright mousemiddle`)

// keyAliases are SDL's and the web's names for the same keys.
var keyAliases = map[string]string{
	"": "space", "return": "enter", "esc": "escape", "control": "ctrl",
	"arrowup": "up", "arrowdown": "down", "arrowleft": "left", "arrowright": "right",
	"leftshift": "shift", "rightshift": "shift", "lshift": "shift", "rshift": "shift",
	"shiftleft": "shift", "shiftright": "shift",
	"leftctrl": "ctrl", "rightctrl": "ctrl", "lctrl": "ctrl", "rctrl": "ctrl",
	"controlleft": "ctrl", "controlright": "ctrl",
	"leftalt": "alt", "rightalt": "alt", "altleft": "alt", "altright": "alt",
}

func keyName(given string) (string, error) {
	name := strings.NewReplacer(" ", "", "_", "").Replace(strings.ToLower(given))
	name = strings.TrimPrefix(strings.TrimPrefix(name, "key"), "digit")
	if alias, ok := keyAliases[name]; ok && (name != "" || given == " ") {
		return alias, nil
	}
	if !slices.Contains(keyNames, name) {
		return "", fmt.Errorf("there is no key %q%s", given, jsonc.Hint(name, keyNames))
	}
	return name, nil
}

// SetKey presses or releases a key, such as "w", "space" or "shift", or the mouse's "mouseleft",
// "mouseright" or "mousemiddle". One pressed and released between two frames is down for one frame.
func (in *Input) SetKey(key string, down bool) error {
	name, err := keyName(key)
	if err != nil {
		return err
	}
	if in.keys == nil {
		in.keys = map[string]Key{}
	}
	switch k := in.keys[name]; {
	case down:
		in.keys[name] = Key{Down: true, Pressed: k.Pressed || !k.Down, Released: k.Released}
	case k.Pressed:
		k.letGo = true
		in.keys[name] = k
	case k.Down:
		in.keys[name] = Key{Released: true}
	}
	return nil
}

// Hold makes these the keys that are down, and releases all others. With none it releases everything.
func (in *Input) Hold(keys ...string) error {
	held := map[string]bool{}
	for name := range in.keys {
		held[name] = false
	}
	for _, key := range keys {
		name, err := keyName(key)
		if err != nil {
			return err
		}
		held[name] = true
	}
	for name, down := range held {
		_ = in.SetKey(name, down) // the names have been checked
	}
	return nil
}

// Idle reports whether no key is down and nothing has happened since the last frame.
func (in *Input) Idle() bool {
	return len(in.keys) == 0 && in.DX == 0 && in.DY == 0 && in.Wheel == 0 && in.Text == ""
}

// Key returns the state of a key, by any of its names.
func (in *Input) Key(key string) (Key, error) {
	name, err := keyName(key)
	return in.keys[name], err
}

func (in *Input) down(name string) bool { return in.keys[name].Down }

func (in *Input) axis(negative, positive string) (sum float64) {
	if in.down(negative) {
		sum--
	}
	if in.down(positive) {
		sum++
	}
	return sum
}

// haste is the factor on all speeds.
func (in *Input) haste() float64 {
	if in.down("shift") {
		return runFactor
	}
	return 1
}

// NextFrame forgets what has happened in the frame that is over.
func (in *Input) NextFrame() {
	in.DX, in.DY = 0, 0
	in.Wheel = 0
	in.Text = ""
	for name, k := range in.keys {
		if k.Down {
			in.keys[name] = Key{Down: !k.letGo, Released: k.letGo}
		} else {
			delete(in.keys, name)
		}
	}
}
