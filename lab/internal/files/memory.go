package files

import (
	"maps"
	"path"
	"slices"
	"sync/atomic"

	"re2dlab/internal/spelling"
)

// Memory holds a scene's files by their slash-separated names, which may lead out of the scene.
// Any goroutine may use it.
type Memory struct {
	files atomic.Pointer[map[string][]byte]
}

// InMemory returns a folder of files that are not to be changed afterwards.
func InMemory(files map[string][]byte) Folder {
	f := Folder{Memory: &Memory{}}
	f.Memory.Replace(files)
	return f
}

// Replace takes the place of all the files in one step.
func (m *Memory) Replace(files map[string][]byte) { m.files.Store(&files) }

func (m *Memory) read(name string) ([]byte, error) {
	files, found := *m.files.Load(), ""
	name = path.Clean(name)
	if data, ok := files[name]; ok {
		return data, nil
	}
	for _, other := range slices.Sorted(maps.Keys(files)) {
		if spelling.Same(other, name) {
			return files[other], nil
		} else if spelling.Alike(other, name) {
			found = other
		}
	}
	return nil, spelling.Missing(name, found)
}
