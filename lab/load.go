package lab

import (
	"path/filepath"
	"slices"

	"re2dlab/internal/output"
	"re2dlab/lab/internal/files"
	"re2dlab/renderer/art"
	"re2dlab/world"
	"re2dlab/world/compiler"
	"re2dlab/world/jsonc"
	"re2dlab/world/tiled"
)

// A level is a map file as it was read. Without a world, one of the problems is an error.
type level struct {
	name     string
	world    *world.World
	problems jsonc.Problems
	remade   []string // pictures made from a Tiled map that differ from those of its last reading
}

func (l *Lab) readLevel(name string) level {
	from := l.from(files.Map)
	if data, err := from.ReadFile(name); err == nil && tiled.Handles(name, data) && !world.IsCompiled(data) {
		w, remade, problems := from.LoadConverted(name)
		return level{name, w, problems, remade}
	}
	w, problems := files.LoadWorld(from, name)
	return level{name, w, problems, nil}
}

// loadAssets reads the pictures and characters that a state names, unless they have been read.
func loadAssets(assets *art.Library, s *world.State) jsonc.Problems {
	problems := assets.LoadMaterials(s.Materials...)
	checked := map[[2]string]bool{}
	for i := range s.Sprites {
		p := &s.Sprites[i]
		if use := [2]string{p.Character, p.Motion}; p.Character != "" && !checked[use] {
			checked[use], problems = true, append(problems, checkCharacter(assets, p.Character, p.Motion, p.Source)...)
		}
		if use := [2]string{1: p.Flipbook.Sheet}; p.Flipbook.Sheet != "" && !checked[use] {
			_, more := assets.LoadSheet(p.Flipbook.Sheet)
			checked[use], problems = true, append(problems, more...)
		}
	}
	return problems
}

// loadMap makes a map the scene's world, unless one of the problems is an error.
func (l *Lab) loadMap(name string) jsonc.Problems {
	level := l.level
	if !l.starting || level.name != name {
		level = l.readLevel(name)
	}
	w := level.world
	if w == nil {
		return level.problems
	}
	next := world.NewState(w)
	problems := slices.Concat(level.problems, loadAssets(l.assets, next))
	if problems.Err() != nil {
		return problems
	}
	old := l.state
	next.Time = old.Time
	// Handles to the old world's things must not come to mean new ones.
	for i := range next.Lights {
		next.Lights[i].Key += old.LastKey
	}
	for i := range next.Sprites {
		next.Sprites[i].Key += old.LastKey
	}
	l.mapKeys = nil
	for key := range next.LastKey {
		l.mapKeys = append(l.mapKeys, old.LastKey+key+1)
	}
	next.LastKey += old.LastKey
	if l.mapName == "" {
		l.keepEarlyWork(old, next)
	}
	if l.mapName != "" || !l.camera.placed {
		l.camera.put(w.Start)
	}
	if w != l.level.world {
		l.dropCostMap()
	}
	l.state, l.mapName, l.level, l.experiments = next, name, level, nil
	return problems
}

// keepEarlyWork carries over what a script has made before loading its first map.
func (l *Lab) keepEarlyWork(old, next *world.State) {
	ids := make([]world.MaterialID, len(old.Materials))
	var materials materialIndex
	for i, m := range old.Materials {
		if m != world.NewMaterial("sky") {
			ids[i] = materials.set(next, m)
		}
	}
	next.Lights = append(next.Lights, old.Lights...)
	for _, s := range old.Sprites {
		if s.Material != world.None {
			s.Material = ids[s.Material]
		}
		next.Place(&s, s.At.XY())
		next.Sprites = append(next.Sprites, s)
	}
}

// checkCharacter loads a character, and checks that it has a motion, unless that is "".
func checkCharacter(assets *art.Library, name, motion string, user jsonc.Source) jsonc.Problems {
	c, problems := assets.LoadCharacter(name)
	if c == nil || motion == "" {
		return problems
	}
	if _, ok := c.Motions[motion]; !ok {
		problems.Errorf(user, "%s has no motion %q (it has %v)%s", name, motion, c.MotionNames(), jsonc.Hint(motion, c.MotionNames()))
	}
	return problems
}

// Compile checks and compiles a map and, unless out is "", writes it there as a .re2dworld.
// Without a world, one of the problems is an error.
func Compile(name, out string) (*world.World, jsonc.Problems) {
	var reads files.Reads
	w, problems := compiler.Compile(reads.From(files.Folder{}, files.Map), filepath.ToSlash(filepath.Clean(name)))
	if w == nil {
		data, _ := files.Folder{}.ReadFile(filepath.ToSlash(name)) // the problems say why it cannot be read
		return nil, files.Unreadable(name, data, problems)
	}
	if out == "" {
		return w, problems
	}
	if err := writeWorld(w, out, reads.Paths()); err != nil {
		return nil, append(problems, files.Problems(err)...)
	}
	return w, problems
}

// writeWorld writes a compiled world, unless that would replace one of its inputs or a file that it names.
func writeWorld(w *world.World, out string, inputs []string) error {
	dir, err := filepath.Abs(filepath.Dir(out))
	if err != nil {
		return err
	}
	data := w.Encode(func(path string) string {
		inputs = append(inputs, path)
		abs, _ := filepath.Abs(filepath.FromSlash(path)) // it fails only where dir has
		if rel, err := filepath.Rel(dir, abs); err == nil {
			return filepath.ToSlash(rel)
		}
		return filepath.ToSlash(abs) // on another drive
	})
	if err := CheckOutput(out, []string{".re2dworld"}, inputs...); err != nil {
		return err
	}
	return output.Write(out, data)
}
