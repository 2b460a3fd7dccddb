package files

import (
	"io/fs"
	"path"
	"sync/atomic"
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
	if data, ok := (*m.files.Load())[path.Clean(name)]; ok {
		return data, nil
	}
	return nil, fs.ErrNotExist
}
