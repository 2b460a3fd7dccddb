package files

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"re2dlab/world"
	"re2dlab/world/compiler"
	"re2dlab/world/convert"
	"re2dlab/world/jsonc"
)

// LoadConverted is LoadWorld for a map of another format. The pictures that converting it makes are
// in no folder: from now on every Reader has them. It lists those that differ from the last time.
func (r Reader) LoadConverted(name string) (w *world.World, changed []string, problems jsonc.Problems) {
	w, made, problems := CompileConverted(r, name)
	if w != nil {
		changed = r.reads.replaceMade(name+"/", made)
	}
	return w, changed, problems
}

// CompileConverted returns the world of a map of another format, and the files that converting it makes.
func CompileConverted(from compiler.Files, name string) (*world.World, map[string][]byte, jsonc.Problems) {
	scene, problems := Convert(from, name, convert.Options{})
	if scene == nil {
		return nil, nil, problems
	}
	// No file on disk can be under the map's own name.
	made := map[string][]byte{}
	for file, data := range scene.Files {
		made[path.Join(name, file)] = data
	}
	w, more := LoadWorld(InMemory(made), path.Join(name, convert.MapFile))
	return w, made, slices.Concat(problems, more)
}

func (r *Reads) replaceMade(folder string, made map[string][]byte) (changed []string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for file, old := range r.made {
		if !strings.HasPrefix(file, folder) {
			made[file] = old
		} else if !bytes.Equal(old, made[file]) {
			changed = append(changed, file)
		}
	}
	r.made = made
	return changed
}

// Made returns a file that LoadConverted has made.
func (r *Reads) Made(name string) (data []byte, ok bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	data, ok = r.made[name]
	return data, ok
}

// PackedLayers returns the name under which a built program has a Tiled map as scrolling layers.
func PackedLayers(name string) string { return path.Join(name, "layers.json") }
