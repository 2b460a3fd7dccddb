// Package systemfont finds, among the fonts of the system, one for a character that the Go fonts lack.
// It opens no file until it is asked for such a character.
//
//	var finder systemfont.Finder
//	if font, ok := finder.Next('厅'); ok { … }
package systemfont

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/flopp/go-findfont"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/text/unicode/norm"
)

// families are the file names of the fonts that suit an interface, best first, as patterns in lower case.
var families = []string{
	// Windows
	"msyh.tt?", "malgun.ttf", "yugothr.ttc", "meiryo.ttc", "msjh.tt?", "msgothic.ttc", "simsun.ttc", "gulim.ttc",
	"segoeui.ttf",
	// macOS
	"hiragino sans gb*", "arial unicode.ttf", "ヒラギノ角ゴシック w3.ttc", "stheiti light.ttc", "applegothic.ttf",
	"applesdgothicneo.ttc",
	// Linux
	"notosanscjk*-regular.*", "sourcehansans*-regular.*", "notosans[st]c-regular.*", "notosansjp-regular.*",
	"notosanskr-regular.*", "wqy-microhei.*", "droidsansfallback*", "wqy-zenhei.*", "nanumgothic.ttf",
	"nanumbarungothic.ttf", "undotum.ttf", "dotum.ttf", "ipaexg.ttf", "ipag*.ttf", "takao*gothic.ttf", "vl-*gothic*",
	"uming.ttc", "ukai.ttc", "notoserifcjk*-regular.*", "dejavusans.ttf", "notosans-regular.ttf",
	"liberationsans-regular.ttf", "freesans.*", "unifont.*",
}

// A Font is a file's first font.
type Font struct {
	Data []byte
	// Scale is the factor on the height of a line that makes its letters as large as those of the Go fonts.
	Scale float32
}

// A Finder remembers which fonts it has given. The zero value is ready.
type Finder struct {
	preferred, others []string         // the system's files, best first
	faces             map[string]*face // of those that have been opened; nil until they are listed
	given             []*face
}

// mostFonts is how many ImGui can merge into a font: a glyph has four bits for its source.
const mostFonts = 15

var goFace = sync.OnceValue(func() *face { return readFace(bytes.NewReader(goregular.TTF)) })

// Next returns a font for a character, unless the Go fonts or one that it has given have the
// character, or no font has.
func (f *Finder) Next(c rune) (Font, bool) {
	hasIt := func(given *face) bool { return given.has(c) }
	if len(f.given) == mostFonts || !unicode.IsGraphic(c) || goFace().has(c) || slices.ContainsFunc(f.given, hasIt) {
		return Font{}, false
	}
	if f.faces == nil {
		f.preferred, f.others = rank(findfont.List())
		f.faces = map[string]*face{}
	}
	font, found := f.nextAmong(f.preferred, c)
	// A system may have thousands of fonts, and only a letter is worth opening them all.
	if !found && unicode.IsLetter(c) {
		return f.nextAmong(f.others, c)
	}
	return font, found
}

func (f *Finder) nextAmong(files []string, c rune) (Font, bool) {
	for _, name := range files {
		if _, opened := f.faces[name]; !opened {
			f.faces[name] = openFace(name)
		}
		face := f.faces[name]
		if !face.has(c) {
			continue
		}
		if data, err := os.ReadFile(name); err == nil && len(data) > 0 {
			f.given = append(f.given, face)
			return Font{Data: data, Scale: face.lineHeight / goFace().lineHeight}, true
		}
	}
	return Font{}, false
}

// rank divides files into those of the families and the others, each best first.
func rank(files []string) (preferred, others []string) {
	ofFamily := make([][]string, len(families))
	for _, file := range files {
		name := norm.NFC.String(strings.ToLower(filepath.Base(file)))
		family := slices.IndexFunc(families, func(pattern string) bool {
			matches, _ := filepath.Match(pattern, name) // the patterns are sound
			return matches
		})
		if family >= 0 {
			ofFamily[family] = append(ofFamily[family], file)
		} else {
			others = append(others, file)
		}
	}
	// A family's plain style mostly has its shortest name.
	slices.SortStableFunc(others, func(a, b string) int { return len(filepath.Base(a)) - len(filepath.Base(b)) })
	return slices.Concat(ofFamily...), others
}
