package source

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
	"re2dlab/lab/project"
	"re2dlab/scenes"
	"re2dlab/world"
	"re2dlab/world/convert"
	"re2dlab/world/jsonc"
	"re2dlab/world/tiled"
)

// MainScript is the script that a scene's folder starts with.
const MainScript = "main.js"

// ErrNotFlat says that --flat was given for something that it does not apply to.
var ErrNotFlat = errors.New(
	"--flat opens a Tiled map as scrolling layers; a scene's script loads one with $.layers.load")

// A Place is where a scene's files are.
type Place struct {
	files.Folder
	Name    string
	Given   string // as the user named it
	BareMap string // for a map opened without a folder: its path, which messages then show as given
	Flat    bool   // that map is opened as scrolling layers
	Foreign string // for a file or folder of another format: its path. Folder holds what it converts to
	Entry   string // the script that runs first, unless that is main.js
	Capture *capture.Capture
	Built   *payload.Payload
}

// BuiltIn lists the scenes that are part of the program.
func BuiltIn() (names []string) {
	entries, _ := scenes.FS.ReadDir(".") // an embedded folder is always there
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}

// Find returns the place of a scene's folder, a map file of any format, a capture or a built-in scene.
func Find(given string, flat bool) (Place, error) {
	p, err := find(given, flat)
	p.Given = given
	return p, err
}

func find(given string, flat bool) (Place, error) {
	info, err := os.Stat(given)
	base := filepath.Base(given)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return findBuiltIn(given)
	case err != nil:
		return Place{}, err
	case info.IsDir():
		return findFolder(given)
	case base == MainScript || base == project.File:
		return findFolder(filepath.Dir(given))
	}
	if p, ok := findCarried(info); ok {
		return p, nil
	}
	return findFile(given, flat)
}

// IsForeignFolder reports whether a folder is a project of another engine: it has maps and no main.js.
func IsForeignFolder(dir string) bool {
	name := filepath.ToSlash(filepath.Clean(dir))
	return isAbsent(files.Folder{Dir: dir}.Check(MainScript)) && convert.HasMaps(files.Folder{}, name)
}

func findFolder(dir string) (Place, error) {
	abs, err := filepath.Abs(dir)
	p := Place{Folder: files.Folder{Dir: dir}, Name: filepath.Base(abs)}
	if IsForeignFolder(dir) {
		p.Folder = files.InMemory(nil)
		p.Foreign = filepath.ToSlash(filepath.Clean(dir))
		return p, err
	}
	if isAbsent(p.Check(MainScript)) && errors.Is(p.Check(project.File), fs.ErrNotExist) {
		return p, fmt.Errorf("%s is not a scene: it has no %s. Give a scene's folder, or a map file", dir, MainScript)
	}
	return p, err
}

func findBuiltIn(given string) (Place, error) {
	name := strings.TrimPrefix(path.Clean(filepath.ToSlash(given)), "scenes/")
	if _, err := fs.Stat(scenes.FS, path.Join(name, MainScript)); err == nil {
		return Place{Folder: files.Folder{Dir: name, BuiltIn: scenes.FS}, Name: name}, nil
	}
	if mistake, ok := errors.AsType[spelling.Mistake](files.Folder{}.Check(filepath.ToSlash(given))); ok {
		return Place{}, fmt.Errorf("%s: %w", given, mistake)
	}
	const message = "there is no folder, file or built-in scene (%s) called %q%s"
	return Place{}, fmt.Errorf(message, strings.Join(BuiltIn(), ", "), given, jsonc.Hint(name, BuiltIn()))
}

// findCarried returns the running program's own scene, if it has one and file is that program.
// No other file's is ever opened: QuickJS does not verify bytecode, which so has no limits.
func findCarried(file os.FileInfo) (Place, bool) {
	p, _ := payload.Carried() // the program has refused to start if that fails
	if p == nil {
		return Place{}, false
	}
	name, _ := os.Executable()
	self, err := os.Stat(name)
	if err != nil || !os.SameFile(file, self) {
		return Place{}, false
	}
	return Place{Folder: files.InMemory(p.Files), Name: p.Name, Entry: p.Entry, Built: p}, true
}

func findFile(given string, flat bool) (Place, error) {
	p := Place{Name: filepath.Base(given)}
	name := filepath.ToSlash(filepath.Clean(given))
	data, _ := p.ReadFile(name) // loading it as a map will say what is wrong
	switch {
	case capture.Is(data) || path.Ext(name) == capture.Extension:
		c, err := capture.Decode(data)
		if err != nil {
			return p, fmt.Errorf("%s: %w", given, err)
		}
		p.Folder = files.InMemory(c.Files)
		p.Capture = c
	case payload.Is(data):
		return p, fmt.Errorf(`%s was made by "re2dlab build", and only the built program opens its scene; `+
			"run that, with --lab for the panels", given)
	case flat && !tiled.Handles(name, data):
		return p, ErrNotFlat
	case flat:
		p.BareMap = name
		p.Flat = true
	case convert.Handles(name, data):
		p.Folder = files.InMemory(nil)
		p.Foreign = name
	default:
		p.BareMap = name
	}
	return p, nil
}

// DiskDir returns the scene's folder on disk, or "" for a built-in scene or a bare file.
func (p *Place) DiskDir() string {
	if !p.OnDisk() {
		return ""
	}
	return p.Dir
}

// Main returns the name of the script that runs first.
func (p *Place) Main() string { return cmp.Or(p.Entry, MainScript) }

// Base returns the file that a script's paths are relative to. Evaluated code has none of its
// own, and counts as being in the scene's folder.
func (p *Place) Base(script string) string { return cmp.Or(script, p.BareMap, p.Entry) }

// MayRead returns an error for a file that a script may not read.
func (p *Place) MayRead(name string) error { return p.Confine(world.Beside(p.BareMap, "."), name) }

// Resolve returns the file that a script names.
func (p *Place) Resolve(script, name string) (string, error) {
	name = world.Beside(p.Base(script), name)
	return name, p.MayRead(name)
}
