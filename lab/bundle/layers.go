package bundle

import (
	"encoding/json"
	"slices"

	"re2dlab/lab/internal/export"
	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/payload"
	"re2dlab/world/jsonc"
	"re2dlab/world/scroll"
	"re2dlab/world/tiled"
)

func (p *packer) isTiledMap(name string) bool {
	content, _ := p.Folder.ReadFile(name)
	return p.kindOf(name) == export.Map && tiled.Handles(name, content)
}

// addLayers packs a Tiled map as a scene of scrolling layers, which holds its own pictures.
func (p *packer) addLayers(name string) jsonc.Problems {
	if _, done := p.Files[files.PackedLayers(name)]; done || p.size > payload.MaxSize {
		return nil
	}
	scene, problems := scroll.Read(p.ReadFile, name)
	if scene == nil {
		return slices.DeleteFunc(problems, func(p jsonc.Problem) bool { return p.Warning })
	}
	data, err := json.Marshal(scene)
	p.put(files.PackedLayers(name), data)
	return fault(name, err)
}

// addLayered packs what the start has read for scrolling layers, and returns the maps among that.
func (p *packer) addLayered(names []string) (maps []string) {
	for _, name := range names {
		if p.isTiledMap(name) {
			maps, p.problems = append(maps, name), append(p.problems, p.addLayers(name)...)
		} else if p.kindOf(name) == export.Asset {
			p.problems = append(p.problems, p.addPlain(name)...) // $.layers.create may have cut its tiles from it
		}
	}
	return maps
}

// addLaterLayers packs the Tiled maps that a script could load as layers after its start. One
// with a fault is left out: packing it as a world has told of that.
func (p *packer) addLaterLayers(names []string) {
	if !p.mentions("layers") {
		return
	}
	for _, name := range names {
		if p.isTiledMap(name) {
			_ = p.addLayers(name)
		}
	}
}
