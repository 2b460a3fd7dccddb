//go:build cgo

package backend

import (
	"runtime"
	"sync"
	"unicode/utf8"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"re2dlab/panels/internal/systemfont"
)

// fontSize is the height of a line, in pixels at scale 1.
const fontSize = 16

// Fonts are the Go fonts, which cover Latin, Greek and Cyrillic. Regular is the
// default; imgui.PushFont(font, 0) switches to another at the same size.
// Other characters come from the system's fonts, each of which is read when it is first needed.
type Fonts struct {
	Regular, Bold, Mono *imgui.Font

	atlas    *imgui.FontAtlas
	finder   systemfont.Finder
	lookedUp int // how many of the characters in use have been given to the finder
}

func addFonts(atlas *imgui.FontAtlas) Fonts {
	config := imgui.NewFontConfig()
	defer config.Destroy()
	add := func(ttf []byte) *imgui.Font {
		font := addFont(atlas, ttf, fontSize, config)
		font.AddRemapChar(inertHash, '#')
		return font
	}
	return Fonts{Regular: add(goregular.TTF), Bold: add(gobold.TTF), Mono: add(gomono.TTF), atlas: atlas}
}

// addFont has ImGui make a copy of the bytes, which it does of those that it does not own.
func addFont(atlas *imgui.FontAtlas, ttf []byte, size float32, config *imgui.FontConfig) *imgui.Font {
	defer runtime.KeepAlive(ttf)
	config.SetFontDataOwnedByAtlas(false)
	return atlas.AddFontFromMemoryTTFV(uintptr(unsafe.Pointer(&ttf[0])), int32(len(ttf)), size, config, nil)
}

// charactersInUse are those beyond ASCII that the program has shown, or that have been typed.
var charactersInUse = struct {
	sync.Mutex
	list []rune
	has  map[rune]bool
}{has: map[rune]bool{}}

// noteCharacters asks for another frame, before which fonts are found, if a text has a new character.
func noteCharacters(text string) {
	for _, c := range text {
		if c >= utf8.RuneSelf && noteCharacter(c) {
			Wake()
		}
	}
}

func noteCharacter(c rune) (isNew bool) {
	inUse := &charactersInUse
	inUse.Lock()
	defer inUse.Unlock()
	if inUse.has[c] {
		return false
	}
	inUse.has[c] = true
	inUse.list = append(inUse.list, c)
	return true
}

// addMissing merges into all three fonts those of the system that the characters in use need.
// It must be called between frames.
func (f *Fonts) addMissing() {
	charactersInUse.Lock()
	fresh := charactersInUse.list[f.lookedUp:]
	charactersInUse.Unlock()
	f.lookedUp += len(fresh)
	for _, c := range fresh {
		if font, found := f.finder.Next(c); found {
			f.merge(font)
		}
	}
}

func (f *Fonts) merge(from systemfont.Font) {
	config := imgui.NewFontConfig()
	defer config.Destroy()
	config.SetMergeMode(true)
	for _, font := range [...]*imgui.Font{f.Regular, f.Bold, f.Mono} {
		config.SetDstFont(font)
		addFont(f.atlas, from.Data, fontSize*from.Scale, config)
		// At each size the font remembers which characters it did not find.
		imgui.InternalImFontAtlasFontDiscardBakes(f.atlas, font, 0)
	}
}
