package shaders

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"re2dlab/shaders/internal/catalog"
)

// BuiltIn returns the GLSL that re2dlab was built with.
func BuiltIn() fs.FS {
	folder, _ := fs.Sub(sources, catalog.SourceDir) // the name is valid
	return folder
}

// An overlay is a folder whose files take the place of the built-in ones of the same name.
type overlay string

func (o overlay) Open(name string) (fs.File, error) {
	file, err := os.DirFS(string(o)).Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return BuiltIn().Open(name)
	}
	return file, err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// check refuses what would otherwise draw with the built-in shaders without a word.
func (o overlay) check() Faults {
	dir := string(o)
	if !slices.ContainsFunc(Sources(dir), exists) {
		const advice = `; "re2dlab shaders DIR" writes them to start from`
		if !exists(dir) {
			return Faults{{File: dir, Message: "there is no such folder of shaders" + advice}}
		}
		return Faults{{File: dir, Message: "no file here has the name of one of re2dlab's shaders" + advice}}
	}
	return nil
}

// place gives faults their files' paths.
func (o overlay) place(faults Faults) Faults {
	faults = faults.In(string(o))
	for i, f := range faults {
		if f.Line > 0 && !exists(f.File) {
			faults[i].Message += " (in the built-in " + filepath.Base(f.File) + ")"
		}
	}
	return faults
}

// Sources lists the files that Compile would read now, missing ones too. An
// edit can add includes, so ask again after each Compile, failed or not.
func Sources(dir string) []string {
	builtIn, _ := embedded() // Compile reports it
	var paths []string
	for _, file := range mainFiles(builtIn) {
		for _, read := range catalog.ReadSource(overlay(dir), file).Files {
			paths = append(paths, filepath.Join(dir, read))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
