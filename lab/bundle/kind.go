package bundle

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"strings"

	"re2dlab/internal/tiled"
	"re2dlab/world"
)

// A kind is what a script can load a file as.
type kind int

const (
	other kind = iota
	module
	level
	asset
)

var kinds = map[string]kind{
	".js": module, ".mjs": module, ".re2dmap": level, ".re2dworld": level, ".tmx": level, ".tmj": level,
	".png": asset, ".jpg": asset, ".jpeg": asset, ".gif": asset, ".bmp": asset, ".webp": asset,
}

func (p *project) kindOf(name string) kind {
	extension := strings.ToLower(path.Ext(name))
	if extension != ".json" && extension != ".xml" {
		return kinds[extension]
	}
	content, _ := p.Folder.ReadFile(name)
	switch {
	case tiled.Handles(name, content) && (bytes.Contains(content, []byte(`"layers"`)) || bytes.Contains(content, []byte("<map"))):
		return level
	case p.picturesOf(name) != nil:
		return asset
	}
	return other
}

// picturesOf lists what a character or a sprite sheet names, and returns nil for any other file.
func (p *project) picturesOf(name string) []string {
	if kinds[strings.ToLower(path.Ext(name))] == asset {
		return nil
	}
	content, _ := p.Folder.ReadFile(name)
	if c, _ := world.DecodeCharacter(name, content); c != nil {
		return []string{c.Albedo, c.Normal, c.Depth}
	}
	switch s, _ := world.DecodeSheet(name, content); {
	case s == nil:
		return nil
	case errors.Is(p.Check(s.Picture), fs.ErrNotExist):
		return []string{} // a script may give it another
	default:
		return []string{s.Picture}
	}
}
