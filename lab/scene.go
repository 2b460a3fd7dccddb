package lab

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"re2dlab/internal/spelling"
	"re2dlab/lab/internal/capture"
	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/payload"
	"re2dlab/scenes"
	"re2dlab/world"
	"re2dlab/world/convert"
	"re2dlab/world/jsonc"
	"re2dlab/world/tiled"
)

const mainScript = "main.js"

// A scene is where an open scene's files are.
type scene struct {
	files.Folder
	name    string
	given   string // as the user named it
	bareMap string // for a map opened without a folder: its path, which messages then show as given
	flat    bool   // that map is opened as scrolling layers
	foreign string // for a file of another format: its path. The folder holds what it converts to
	others  string // names the other maps of that file
	capture *capture.Capture
	entry   string // the script that runs first, unless that is main.js
	built   *payload.Payload
}

// BuiltIn lists the scenes that are part of the program.
func BuiltIn() (names []string) {
	entries, _ := scenes.FS.ReadDir(".") // an embedded folder is always there
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}

func findScene(given string, flat bool) (scene, error) {
	info, err := os.Stat(given)
	switch {
	case err == nil && info.IsDir():
		abs, err := filepath.Abs(given)
		s := scene{Folder: files.Folder{Dir: given}, name: filepath.Base(abs)}
		missing := s.Check(mainScript)
		if _, misspelt := errors.AsType[spelling.Mistake](missing); !misspelt && errors.Is(missing, fs.ErrNotExist) && errors.Is(s.Check(projectFile), fs.ErrNotExist) {
			return s, fmt.Errorf("%s is not a scene: it has no %s. Give a scene's folder, or a map file", given, mainScript)
		}
		return s, err
	case err == nil && (filepath.Base(given) == mainScript || filepath.Base(given) == projectFile):
		return findScene(filepath.Dir(given), flat)
	case err == nil:
		if s, ok := carriedScene(info); ok {
			return s, nil
		}
		return fileScene(given, flat)
	case !errors.Is(err, fs.ErrNotExist):
		return scene{}, err
	}
	name := strings.TrimPrefix(path.Clean(filepath.ToSlash(given)), "scenes/")
	if _, err := fs.Stat(scenes.FS, path.Join(name, mainScript)); err == nil {
		return scene{Folder: files.Folder{Dir: name, BuiltIn: scenes.FS}, name: name}, nil
	}
	if mistake, ok := errors.AsType[spelling.Mistake](files.Folder{}.Check(filepath.ToSlash(given))); ok {
		return scene{}, fmt.Errorf("%s: %w", given, mistake)
	}
	return scene{}, fmt.Errorf("there is no folder, file or built-in scene (%s) called %q%s", strings.Join(BuiltIn(), ", "), given, jsonc.Hint(name, BuiltIn()))
}

func fileScene(given string, flat bool) (scene, error) {
	s, name := scene{name: filepath.Base(given)}, filepath.ToSlash(filepath.Clean(given))
	data, _ := s.ReadFile(name) // loading it as a map will say what is wrong
	switch {
	case capture.Is(data) || path.Ext(name) == capture.Extension:
		c, err := capture.Decode(data)
		if err != nil {
			return s, fmt.Errorf("%s: %w", given, err)
		}
		s.Folder, s.capture = files.InMemory(c.Files), c
	case payload.Is(data):
		return s, fmt.Errorf("%s was made by \"re2dlab build\", and only the built program opens its scene; run that, with --lab for the panels", given)
	case flat && !tiled.Handles(name, data):
		return s, errNotFlat
	case flat:
		s.bareMap, s.flat = name, true
	case convert.Handles(name, data):
		s.Folder, s.foreign = files.InMemory(nil), name
	default:
		s.bareMap = name
	}
	return s, nil
}

// convert fills the folder of a scene that is a file of another format, unless one of the problems is an error.
func (l *Lab) convert() jsonc.Problems {
	if l.scene.foreign != "" {
		var converted *convert.Scene
		if converted, l.conversion = files.Convert(l.reads.From(files.Folder{}, files.Source), l.scene.foreign, l.options.Convert); converted != nil {
			l.scene.Memory.Replace(converted.Files)
			l.scene.others = converted.Others(l.options.Convert)
		}
	}
	return l.conversion
}

// from returns the reader of the scene's files for a role.
func (l *Lab) from(role files.Role) files.Reader { return l.reads.From(l.scene.Folder, role) }

// Scene returns the scene as the user named it.
func (l *Lab) Scene() string { return l.scene.given }

// Dir returns the scene's folder on disk, or "" for a built-in scene or a bare file.
func (l *Lab) Dir() string {
	if !l.scene.OnDisk() {
		return ""
	}
	return l.scene.Dir
}

// ReadFile reads one of the scene's files by its slash-separated name.
func (l *Lab) ReadFile(name string) ([]byte, error) {
	if data, ok := l.reads.Made(name); ok {
		return data, nil
	}
	return l.scene.ReadFile(name)
}

// main returns the name of the script that runs first.
func (s scene) main() string { return cmp.Or(s.entry, mainScript) }

// beside returns the file that a script's paths are relative to. Evaluated code has none of its
// own, and counts as being in the scene's folder.
func (s scene) beside(script string) string { return cmp.Or(script, s.bareMap, s.entry) }

// confine returns an error for a file that a script may not read.
func (s scene) confine(name string) error { return s.Confine(path.Dir(s.bareMap), name) }

// resolve returns the file that a script names.
func (s scene) resolve(script, name string) (string, error) {
	name = world.Beside(s.beside(script), name)
	return name, s.confine(name)
}

// nowhere is the world before a map is loaded.
func nowhere() *world.World {
	w := &world.World{Root: world.None, Materials: []world.Material{world.NewMaterial("sky")}}
	if err := w.Link(); err != nil {
		panic(err)
	}
	return w
}
