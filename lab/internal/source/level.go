package source

import (
	"encoding/json"
	"image"

	"re2dlab/lab/internal/files"
	"re2dlab/renderer/art"
	"re2dlab/world"
	"re2dlab/world/jsonc"
	"re2dlab/world/scroll"
	"re2dlab/world/tiled"
)

// A Level is a map file as it was read. Without a world, one of the problems is an error.
type Level struct {
	Name     string
	World    *world.World
	Problems jsonc.Problems
	Remade   []string // pictures made from a Tiled map that differ from those of its last reading
}

// ReadLevel reads and compiles a map.
func (s *Source) ReadLevel(name string) Level {
	level := Level{Name: name}
	from := s.From(files.Map)
	data, err := from.ReadFile(name)
	if err == nil && tiled.Handles(name, data) && !world.IsCompiled(data) {
		level.World, level.Remade, level.Problems = from.LoadConverted(name)
	} else {
		level.World, level.Problems = files.LoadWorld(from, name)
	}
	return level
}

// A Recipe is how a scene of scrolling layers is made: from a Tiled map or, with a Size, empty
// from a picture of tiles.
type Recipe struct {
	Name       string
	Cell, Size image.Point
}

// Layers is a scene of scrolling layers as its files gave it. Without a scene, one of the problems is an error.
type Layers struct {
	Recipe
	Scene    *scroll.Scene
	Problems jsonc.Problems
}

// ReadLayers makes a scene of scrolling layers.
func (s *Source) ReadLayers(r Recipe) Layers {
	l := Layers{Recipe: r}
	from := s.From(files.Layers)
	var err error
	var data []byte
	switch {
	case r.Size != image.Point{}:
		data, err = from.ReadFile(r.Name)
		if err == nil {
			l.Scene, err = scroll.New(data, r.Cell, r.Size)
		}
	case s.Built != nil:
		data, err = from.ReadFile(files.PackedLayers(r.Name))
		if err == nil {
			err = json.Unmarshal(data, &l.Scene)
		}
	default:
		l.Scene, l.Problems = scroll.Read(from.ReadFile, r.Name)
	}
	if err != nil {
		l.Scene = nil
		l.Problems.Errorf(jsonc.Source{File: r.Name}, "%v", err)
	}
	return l
}

// LoadAssets reads the pictures, characters and sheets that a state names, unless they have been read.
func LoadAssets(assets *art.Library, s *world.State) jsonc.Problems {
	problems := assets.LoadMaterials(s.Materials...)
	type use struct{ character, motion string }
	characters := map[use]bool{}
	sheets := map[string]bool{}
	for i := range s.Sprites {
		p := &s.Sprites[i]
		if u := (use{p.Character, p.Motion}); p.Character != "" && !characters[u] {
			characters[u] = true
			problems = append(problems, LoadCharacter(assets, p.Character, p.Motion, p.Source)...)
		}
		if sheet := p.Flipbook.Sheet; sheet != "" && !sheets[sheet] {
			sheets[sheet] = true
			_, more := assets.LoadSheet(sheet)
			problems = append(problems, more...)
		}
	}
	return problems
}

// LoadCharacter loads a character, and checks that it has a motion, unless that is "".
func LoadCharacter(assets *art.Library, name, motion string, user jsonc.Source) jsonc.Problems {
	c, problems := assets.LoadCharacter(name)
	if c == nil || motion == "" {
		return problems
	}
	if _, ok := c.Motions[motion]; !ok {
		names := c.MotionNames()
		problems.Errorf(user, "%s has no motion %q (it has %v)%s", name, motion, names, jsonc.Hint(motion, names))
	}
	return problems
}
