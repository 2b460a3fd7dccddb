package shaders

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing/fstest"

	"re2dlab/shaders/internal/catalog"
)

// BuiltIn returns the GLSL that re2dlab was built with.
func BuiltIn() fs.FS {
	folder, _ := fs.Sub(sources, catalog.SourceDir) // the name is valid
	return folder
}

//go:embed examples
var examples embed.FS

// Examples returns a folder with a view and an effect to start from.
func Examples() fs.FS {
	folder, _ := fs.Sub(examples, "examples") // the name is valid
	return folder
}

// A Folder is where a user's GLSL is. The zero Folder has none.
type Folder struct {
	// Dir has files that take the place of the built-in ones of the same name, and views/ and effects/.
	Dir string
	// Carried has what [Set.OwnSources] once gave. Dir's files take the place of these too.
	Carried map[string]string
}

// Empty reports whether the folder stands for the built-in shaders.
func (f Folder) Empty() bool { return f.Dir == "" && len(f.Carried) == 0 }

// An overlay reads a folder over the built-in files.
type overlay Folder

func (o overlay) Open(name string) (fs.File, error) {
	if o.Dir != "" {
		file, err := os.DirFS(o.Dir).Open(name)
		if !errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
	}
	return textOver{BuiltIn(), o.Carried}.Open(name)
}

// textOver is a file system in which some files have other texts.
type textOver struct {
	fs.FS
	texts map[string]string
}

func (t textOver) Open(name string) (fs.File, error) {
	if text, ok := t.texts[name]; ok {
		return fstest.MapFS{name: {Data: []byte(text)}}.Open(name)
	}
	return t.FS.Open(name)
}

// namesIn lists the files in a subfolder, sorted.
func (o overlay) namesIn(folder string) (names []string) {
	for file := range o.Carried {
		if path.Dir(file) == folder {
			names = append(names, path.Base(file))
		}
	}
	if o.Dir != "" {
		entries, _ := os.ReadDir(filepath.Join(o.Dir, folder)) // it need not be there
		for _, e := range entries {
			if !e.IsDir() {
				names = append(names, e.Name())
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// check refuses what would otherwise draw with the built-in shaders without a word.
func (o overlay) check() Faults {
	const advice = `; "re2dlab shaders DIR" writes them to start from`
	switch {
	case o.Dir == "" || slices.ContainsFunc(Folder(o).Sources(), exists):
		return nil
	case !exists(o.Dir):
		return Faults{{File: o.Dir, Message: "there is no such folder of shaders" + advice}}
	}
	const message = "no file here has the name of one of re2dlab's shaders, and there is none in views/ or effects/"
	return Faults{{File: o.Dir, Message: message + advice}}
}

// place gives faults their files' paths.
func (o overlay) place(faults Faults) Faults {
	faults = faults.In(o.Dir)
	for i, f := range faults {
		_, err := fs.Stat(BuiltIn(), filepath.Base(f.File))
		if f.Line > 0 && !exists(f.File) && err == nil {
			faults[i].Message += " (in the built-in " + filepath.Base(f.File) + ")"
		}
	}
	return faults
}

// OwnFiles lists the files in views/ and effects/. It is quick.
func (f Folder) OwnFiles() []string {
	return slices.Concat(overlay(f).ownFiles(viewKind), overlay(f).ownFiles(effectKind))
}

// Sources lists the paths in Dir that Compile would read now, missing ones too. An
// edit can add includes, so ask again after each Compile, failed or not.
func (f Folder) Sources() []string {
	if f.Dir == "" {
		return nil
	}
	builtIn, _ := embedded() // Compile reports it
	var paths []string
	for _, file := range slices.Concat(mainFiles(builtIn), f.OwnFiles()) {
		for _, read := range catalog.ReadSource(overlay(f), file).Files {
			paths = append(paths, filepath.Join(f.Dir, read))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
