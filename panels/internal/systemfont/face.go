package systemfont

import (
	"os"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// A face is what must be known of a font to choose it.
type face struct {
	characters font.Cmap
	lineHeight float32 // ascent and descent together, in ems; ImGui scales a font by this
}

// has is false for a nil face.
func (f *face) has(c rune) bool {
	if f == nil {
		return false
	}
	glyph, ok := f.characters.Lookup(c)
	return ok && glyph != 0
}

func openFace(name string) *face {
	file, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close() //nolint:errcheck // it is only read
	return readFace(file)
}

// readFace reads a few tables of a file's first font. It returns nil unless ImGui can draw that font:
// its rasteriser, stb_truetype, stops the program at one that it cannot.
func readFace(file opentype.Resource) *face {
	all, err := opentype.NewLoaders(file)
	if err != nil || len(all) == 0 {
		return nil
	}
	has := func(tag string) bool { return all[0].HasTable(opentype.MustNewTag(tag)) }
	table := func(tag string) []byte {
		data, _ := all[0].RawTable(opentype.MustNewTag(tag)) // without it, parsing fails
		return data
	}
	hasOutlines := has("glyf") && has("loca") || !has("glyf") && has("CFF ")
	if !hasOutlines || !has("hmtx") {
		return nil
	}
	head, _, err := tables.ParseHead(table("head"))
	if err != nil || head.UnitsPerEm == 0 {
		return nil
	}
	line, _, err := tables.ParseHhea(table("hhea"))
	if err != nil || line.Ascender <= line.Descender {
		return nil
	}
	characters := readCharacters(table("cmap"))
	if characters == nil {
		return nil
	}
	return &face{characters, (float32(line.Ascender) - float32(line.Descender)) / float32(head.UnitsPerEm)}
}

// readCharacters returns the last table of Unicode, which is the one that stb_truetype takes, or nil.
func readCharacters(data []byte) font.Cmap {
	const bmp, fullUnicode = 1, 10 // Microsoft's encodings
	all, _, err := tables.ParseCmap(data)
	if err != nil {
		return nil
	}
	var last tables.EncodingRecord
	for _, r := range all.Records {
		isMicrosofts := r.PlatformID == tables.PlatformMicrosoft && (r.EncodingID == bmp || r.EncodingID == fullUnicode)
		if isMicrosofts || r.PlatformID == tables.PlatformUnicode {
			last = r
		}
	}
	switch last.Subtable.(type) {
	case tables.CmapSubtable4, tables.CmapSubtable6, tables.CmapSubtable12:
		characters, _, err := font.ProcessCmap(tables.Cmap{Records: []tables.EncodingRecord{last}}, tables.FPNone)
		if err == nil {
			return characters
		}
	}
	return nil
}
