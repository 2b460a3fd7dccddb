package files

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"re2dlab/world"
	"re2dlab/world/compiler"
	"re2dlab/world/jsonc"
)

// The cache keeps the worlds compiled last, up to this many bytes.
const cacheSize = 512 << 20

// An entry is one compiled map in the cache, with every file that went into it.
type entry struct {
	Inputs   []input
	Warnings jsonc.Problems
	World    []byte
}

type input struct {
	Name string
	Hash [sha256.Size]byte
}

// A recorder notes what the compiler reads.
type recorder struct {
	compiler.Files
	inputs []input
}

func (r *recorder) ReadFile(name string) ([]byte, error) {
	data, err := r.Files.ReadFile(name)
	r.inputs = append(r.inputs, input{name, sha256.Sum256(data)})
	return data, err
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
		return w, Problems(err)
	}
	file, err := cacheFile(name, data)
	if err == nil {
		if w, warnings := readEntry(from, file); w != nil {
			return w, warnings
		}
	}
	reads := &recorder{Files: from}
	w, problems := compiler.Compile(reads, name)
	if w == nil {
		return nil, problems
	}
	if err == nil {
		err = writeEntry(file, entry{reads.inputs, problems, w.Encode(func(path string) string { return path })})
	}
	if err != nil {
		problems.Warnf(jsonc.Source{}, "the compiled map cannot be cached, so it is compiled at every start: %v", err)
	}
	return w, problems
}

func cacheFile(name string, data []byte) (string, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	program, err := build()
	key := sha256.Sum256(fmt.Appendf(nil, "%q %q %x", program, name, sha256.Sum256(data)))
	return filepath.Join(dir, "re2dlab", "worlds", fmt.Sprintf("%x", key[:16])), err
}

func readEntry(from compiler.Files, file string) (*world.World, jsonc.Problems) {
	var e entry
	if data, err := os.ReadFile(file); err != nil || gob.NewDecoder(bytes.NewReader(data)).Decode(&e) != nil {
		return nil, nil
	}
	for _, in := range e.Inputs {
		if data, err := from.ReadFile(in.Name); err != nil || sha256.Sum256(data) != in.Hash {
			return nil, nil
		}
	}
	w, err := world.Decode("cached", e.World)
	if err != nil {
		return nil, nil
	}
	return w, e.Warnings
}

func writeEntry(file string, e entry) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(e); err != nil {
		return err
	}
	prune(filepath.Dir(file))
	return Write(file, data.Bytes())
}

// prune removes the oldest entries past cacheSize. Another instance may be doing the same.
func prune(dir string) {
	entries, _ := os.ReadDir(dir)
	var infos []fs.FileInfo
	for _, e := range entries {
		if info, err := e.Info(); err == nil {
			infos = append(infos, info)
		}
	}
	slices.SortFunc(infos, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	const leastCharge = 1 << 20 // bounds the number of entries too
	var size int64
	for _, info := range infos {
		if size += max(info.Size(), leastCharge); size > cacheSize {
			os.RemoveAll(filepath.Join(dir, info.Name()))
		}
	}
}
