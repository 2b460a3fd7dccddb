package files

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"re2dlab/internal/cache"
	"re2dlab/world"
	"re2dlab/world/compiler"
	"re2dlab/world/convert"
	"re2dlab/world/jsonc"
)

// An entry is one compiled map or converted scene in the cache, with every file that went into it.
type entry struct {
	Inputs   []input
	Warnings jsonc.Problems
	World    []byte
	Scene    *convert.Scene
}

type input struct {
	Name    string
	Listing bool // it is the names in a folder
	Hash    [sha256.Size]byte
}

// A recorder notes what the compiler reads.
type recorder struct {
	compiler.Files
	inputs []input
}

func (r *recorder) ReadFile(name string) ([]byte, error) {
	data, err := r.Files.ReadFile(name)
	r.inputs = append(r.inputs, input{Name: name, Hash: sha256.Sum256(data)})
	return data, err
}

func (r *recorder) ReadDir(dir string) ([]string, error) {
	names, err := readDir(r.Files, dir)
	data, _ := listingBytes(names, err)
	r.inputs = append(r.inputs, input{Name: dir, Listing: true, Hash: sha256.Sum256(data)})
	return names, err
}

func (r *recorder) BaseName(dir string) string {
	if lister, ok := r.Files.(convert.Lister); ok {
		return lister.BaseName(dir)
	}
	return ""
}

func readDir(from compiler.Files, dir string) ([]string, error) {
	if lister, ok := from.(convert.Lister); ok {
		return lister.ReadDir(dir)
	}
	return nil, errors.ErrUnsupported
}

// content returns what an input now holds. A file that is looked for in vain counts as empty.
func (in input) content(from compiler.Files) (data []byte) {
	if in.Listing {
		data, _ = listingBytes(readDir(from, in.Name))
	} else {
		data, _ = from.ReadFile(in.Name)
	}
	return data
}

// build tells this program from any other build of it.
var build = sync.OnceValues(func() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	info, err := os.Stat(self)
	if err != nil {
		return "", err
	}
	return fmt.Sprint(self, info.Size(), info.ModTime().UnixNano()), nil
})

// LoadWorld reads a .re2dworld, or compiles a .re2dmap unless the user's cache has it. It returns
// no world if a problem is an error.
func LoadWorld(from compiler.Files, name string) (*world.World, jsonc.Problems) {
	data, err := from.ReadFile(name)
	if err != nil {
		return nil, jsonc.Problems{{Source: jsonc.Source{File: name}, Message: err.Error()}}
	}
	if world.IsCompiled(data) || filepath.Ext(name) == ".re2dworld" {
		w, err := world.Decode(name, data)
		if err != nil {
			return nil, Unreadable(name, data, Problems(err))
		}
		return w, nil
	}
	file, err := cacheFile(name, data)
	if e, ok := readEntry(from, file); ok {
		if w, err := world.Decode("cached", e.World); err == nil {
			return w, e.Warnings
		}
	}
	reads := &recorder{Files: from}
	w, problems := compiler.Compile(reads, name)
	if w == nil {
		return nil, Unreadable(name, data, problems)
	}
	if err == nil {
		encoded := w.Encode(func(path string) string { return path })
		err = writeEntry(file, entry{Inputs: reads.inputs, Warnings: problems, World: encoded})
	}
	if err != nil {
		problems.Warnf(jsonc.Source{}, "the compiled map cannot be cached, so it is compiled at every start: %v", err)
	}
	return w, problems
}

// Unreadable returns the problems of a map that did not load or, for a file of another format, the one that matters.
func Unreadable(name string, data []byte, problems jsonc.Problems) jsonc.Problems {
	if !convert.Handles(name, data) {
		return problems
	}
	const message = `the file is in another program's format; "re2dlab import" makes a scene of it`
	return jsonc.Problems{{Source: jsonc.Source{File: name}, Message: message}}
}

// Convert returns the scene folder that a file of another format converts to, from the user's cache
// if that has it. It returns none if a problem is an error.
func Convert(from compiler.Files, name string, o convert.Options) (*convert.Scene, jsonc.Problems) {
	data, _ := from.ReadFile(name) // converting it will say what is wrong
	// One relative name may be a project's map in one working folder, and a lone WAD in another.
	here, _ := filepath.Abs(name)
	file, err := cacheFile(fmt.Sprintf("%q %q %#v", here, name, o), data)
	if e, ok := readEntry(from, file); ok {
		return e.Scene, e.Scene.Warnings
	}
	reads := &recorder{Files: from}
	scene, failure := convert.Convert(reads, name, o)
	if failure != nil {
		return nil, Problems(failure)
	}
	if err == nil {
		err = writeEntry(file, entry{Inputs: reads.inputs, Scene: scene})
	}
	if err != nil {
		const format = "the converted scene cannot be cached, so it is converted at every start: %v"
		scene.Warnings.Warnf(jsonc.Source{}, format, err)
	}
	return scene, scene.Warnings
}

func cacheFile(name string, data []byte) (string, error) {
	program, err := build()
	if err != nil {
		return "", err
	}
	return cache.File("worlds", fmt.Appendf(nil, "%q %q %x", program, name, sha256.Sum256(data)))
}

// readEntry returns an entry unless it is missing or damaged, or one of its inputs has changed.
func readEntry(from compiler.Files, file string) (e entry, ok bool) {
	if data, err := os.ReadFile(file); err != nil || gob.NewDecoder(bytes.NewReader(data)).Decode(&e) != nil {
		return e, false
	}
	for _, in := range e.Inputs {
		if sha256.Sum256(in.content(from)) != in.Hash {
			return e, false
		}
	}
	return e, true
}

func writeEntry(file string, e entry) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(e); err != nil {
		return err
	}
	return cache.Write(file, data.Bytes())
}
