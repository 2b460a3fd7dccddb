//go:build cgo && linux

package backend

import (
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/systemfont"
)

func TestNamesInOtherScriptsAreDrawnInAllFonts(t *testing.T) {
	for script, c := range map[string]rune{"Chinese": '厅', "Japanese": 'へ', "Korean": '창', "Greek": 'ἀ'} {
		t.Run(script, func(t *testing.T) {
			if _, found := new(systemfont.Finder).Next(c); !found {
				t.Skipf("no font for %s is installed; try Debian's fonts-wqy-microhei and fonts-dejavu-core", script)
			}
			d := openDesktop(t, Options{})
			drawn := 0
			d.build = func() {
				drawn = 0
				for _, font := range []*imgui.Font{d.Fonts.Regular, d.Fonts.Bold, d.Fonts.Mono} {
					imgui.PushFont(font, 0)
					Text(string(c))
					glyph := imgui.GetFontBaked().FindGlyph(imgui.Wchar(c))
					if rune(glyph.Codepoint()) == c && glyph.X1() > glyph.X0() {
						drawn++
					}
					imgui.PopFont()
				}
			}
			d.until("a glyph in each font", func() bool { return drawn == 3 })
		})
	}
}
