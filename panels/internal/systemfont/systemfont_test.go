package systemfont

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/text/unicode/norm"
)

func TestEachSystemsFontsAreChosenByTheirNames(t *testing.T) {
	for _, want := range [][]string{
		{"Fonts/msyh.ttc", "Fonts/malgun.ttf", "Fonts/YuGothR.ttc"},
		{"Fonts/Hiragino Sans GB.ttc", norm.NFD.String("Fonts/ヒラギノ角ゴシック W3.ttc"), "Fonts/AppleSDGothicNeo.ttc"},
		{"noto/NotoSansCJK-Regular.ttc", "wqy/wqy-microhei.ttc", "dejavu/DejaVuSans.ttf"},
	} {
		installed := append(slices.Sorted(slices.Values(want)), "msyhbd.ttc", "NotoSansCJK-VF.ttc", "NotoColorEmoji.ttf")
		if got, _ := rank(installed); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhatTheGoFontsHaveOpensNoFile(t *testing.T) {
	var f Finder
	for _, c := range "°±²·×…⁴←↑→■►◄éскладαποθήκη\uE023" {
		if _, found := f.Next(c); found || f.faces != nil {
			t.Fatalf("the system's fonts are searched for %q", c)
		}
	}
}

func TestADamagedFontIsPassedOver(t *testing.T) {
	name := filepath.Join(t.TempDir(), "msyh.ttc")
	if err := os.WriteFile(name, []byte("ttcf\x00\x01"), 0o666); err != nil {
		t.Fatal(err)
	}
	f := Finder{preferred: []string{name, name + ".gone"}, faces: map[string]*face{}}
	if _, found := f.Next('厅'); found {
		t.Error("a damaged file is given as a font")
	}
}

func TestAFontThatImGuiCannotDrawIsPassedOver(t *testing.T) {
	if !readFace(bytes.NewReader(goregular.TTF)).has('é') {
		t.Error("a sound font is passed over")
	}
	for _, table := range []string{"glyf", "loca", "hmtx", "cmap", "head", "hhea"} {
		without := bytes.Replace(goregular.TTF, []byte(table), []byte("CFF2"), 1)
		if readFace(bytes.NewReader(without)) != nil {
			t.Errorf("a font without its %s table is taken", table)
		}
	}
}

func TestAFontIsFoundOnceForEachScript(t *testing.T) {
	for script, text := range map[string]string{"Chinese": "大厅", "Japanese": "へや", "Korean": "창고", "Greek": "ἀἐ"} {
		t.Run(script, func(t *testing.T) {
			var f Finder
			letters := []rune(text)
			font, found := f.Next(letters[0])
			if !found {
				t.Skipf("no font for %s is installed; try Debian's fonts-wqy-microhei and fonts-dejavu-core", script)
			}
			if !readFace(bytes.NewReader(font.Data)).has(letters[0]) || font.Scale < 0.7 || font.Scale > 1.5 {
				t.Errorf("the font lacks %c, or has the scale %v", letters[0], font.Scale)
			}
			if _, again := f.Next(letters[1]); again {
				t.Errorf("another font is given for %c", letters[1])
			}
		})
	}
}
