package defs

import (
	"errors"
	"strings"

	"re2dlab/world/convert/internal/pack"
)

// Lumps reads the definition lumps of some packs.
type Lumps struct {
	Reader
	packs pack.Stack
}

// NewLumps returns a reader whose includes are full paths or lumps of some packs.
func NewLumps(packs pack.Stack, warn func(place, message string)) Lumps {
	byName := map[string]pack.Entry{}
	include := func(name string) (File, error) {
		e, found := packs.Find(name)
		if !found {
			short := pack.ShortName(strings.ToUpper(name))
			if _, sought := byName[short]; !sought {
				byName[short], _ = packs.Last(short)
			}
			e = byName[short]
		}
		if e.Read == nil {
			return File{}, errors.New("no pack has it")
		}
		text, err := e.Read()
		return File{e.Place, text}, err
	}
	return Lumps{Reader{include, warn}, packs}
}

// Files returns the texts of some entries, and warns of those that cannot be read.
func (l Lumps) Files(entries []pack.Entry) (files []File) {
	for _, e := range entries {
		text, err := e.Read()
		if err != nil {
			l.Warn(e.Place, "it cannot be read: "+err.Error())
			continue
		}
		files = append(files, File{e.Place, text})
	}
	return files
}

// AllMapInfo reads each pack's ZMAPINFO or else its MAPINFO or else its UMAPINFO.
func (l Lumps) AllMapInfo() *MapInfo {
	info := &MapInfo{}
	for _, p := range l.packs {
		entries, read := p.Lumps("ZMAPINFO"), l.MapInfo
		if entries == nil {
			entries = p.Lumps("MAPINFO")
		}
		if entries == nil {
			entries, read = p.Lumps("UMAPINFO"), l.UniversalMapInfo
		}
		for _, f := range l.Files(entries) {
			read(f, info)
		}
	}
	return info
}
