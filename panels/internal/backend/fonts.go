//go:build cgo

package backend

import (
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
)

// fontSize is the height of a line, in pixels at scale 1.
const fontSize = 16

// Fonts are the Go fonts, which cover Latin, Greek and Cyrillic. Regular is the
// default; imgui.PushFont(font, 0) switches to another at the same size.
type Fonts struct{ Regular, Bold, Mono *imgui.Font }

func addFonts(atlas *imgui.FontAtlas) Fonts {
	config := imgui.NewFontConfig()
	defer config.Destroy()
	// The bytes are package variables: they never move, and ImGui must not free them.
	config.SetFontDataOwnedByAtlas(false)
	add := func(ttf []byte) *imgui.Font {
		font := atlas.AddFontFromMemoryTTFV(uintptr(unsafe.Pointer(&ttf[0])), int32(len(ttf)), fontSize, config, nil)
		font.AddRemapChar(inertHash, '#')
		return font
	}
	return Fonts{Regular: add(goregular.TTF), Bold: add(gobold.TTF), Mono: add(gomono.TTF)}
}
