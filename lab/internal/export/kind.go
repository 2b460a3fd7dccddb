package export

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"strings"

	"re2dlab/lab/internal/files"
	"re2dlab/world"
	"re2dlab/world/tiled"
)

// A Kind is what a script can load a file as.
type Kind int

// The kinds. An Asset is a picture, a character or a sheet.
const (
	Other Kind = iota
	Script
	Map
	Asset
)

var kinds = map[string]Kind{
	".js": Script, ".mjs": Script, ".re2dmap": Map, ".re2dworld": Map, ".tmx": Map, ".tmj": Map,
	".png": Asset, ".jpg": Asset, ".jpeg": Asset, ".gif": Asset, ".bmp": Asset, ".webp": Asset,
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// isPicture reports whether a file is called as pictures are.
func isPicture(name string) bool { return kinds[extension(name)] == Asset }

// KindOf goes by a file's extension or, for JSON and XML, by what it holds.
func KindOf(folder files.Folder, name string) Kind {
	if extension(name) != ".json" && extension(name) != ".xml" {
		return kinds[extension(name)]
	}
	content, _ := folder.ReadFile(name) // what cannot be read is of no kind
	hasLayers := bytes.Contains(content, []byte(`"layers"`)) || bytes.Contains(content, []byte("<map"))
	switch {
	case tiled.Handles(name, content) && hasLayers:
		return Map
	case PicturesOf(folder, name) != nil:
		return Asset
	}
	return Other
}

// PicturesOf lists what a character or a sprite sheet names, and returns nil for any other file.
func PicturesOf(folder files.Folder, name string) []string {
	if isPicture(name) {
		return nil
	}
	content, _ := folder.ReadFile(name) // likewise
	if c, _ := world.DecodeCharacter(name, content); c != nil {
		return []string{c.Albedo, c.Normal, c.Depth}
	}
	sheet, _ := world.DecodeSheet(name, content)
	switch {
	case sheet == nil:
		return nil
	case errors.Is(folder.Check(sheet.Picture), fs.ErrNotExist):
		return []string{} // a script may give it another
	}
	return sheet.Files()
}
