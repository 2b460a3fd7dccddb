package files

import (
	"encoding/json"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"re2dlab/world/tiled"
)

// findTiledProjects answers a [tiled.ProjectSearch] from a folder. Since the answer is read as a file is,
// a cached conversion is dropped when a project comes or goes.
func (f Folder) findTiledProjects(dir string) ([]byte, error) {
	if !f.OnDisk() {
		return nil, fs.ErrNotExist
	}
	absolute, err := filepath.Abs(f.Path(dir))
	if err != nil {
		return nil, err
	}
	var found []tiled.ProjectFile
	for inner := "."; ; {
		entries, _ := f.readDir(dir) // a folder that may not be listed has no project of ours
		for _, entry := range entries {
			name := entry.Name()
			// macOS leaves a "._" file beside each that it copies to a foreign disk.
			if path.Ext(name) == tiled.ProjectExtension && !strings.HasPrefix(name, "._") && !entry.IsDir() {
				found = append(found, tiled.ProjectFile{Name: path.Join(dir, name), Inner: inner})
			}
		}
		parent := filepath.Dir(absolute)
		if parent == absolute {
			return json.Marshal(found)
		}
		inner = path.Join(filepath.Base(absolute), inner)
		dir = path.Join(dir, "..")
		absolute = parent
	}
}
