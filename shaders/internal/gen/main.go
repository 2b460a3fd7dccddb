// Command gen compiles shaders/glsl into shaders/spirv and shaders/msl. Run it
// from the root of the repository, as "make shaders" does. It compiles only what
// is stale (delete spirv/ to redo all), and changes nothing unless all compiles.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"re2dlab/internal/output"
	"re2dlab/shaders/internal/catalog"
	"re2dlab/shaders/internal/compiler"
)

func main() {
	if err := generate("shaders"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func generate(root string) error {
	targets, faults := catalog.AllTargets(os.DirFS(root))
	programs, _ := catalog.Read(os.DirFS(root)) // what is damaged is compiled again
	if faults == nil {
		programs, faults = compiler.Compile(targets, compiler.Options{Metal: true}, programs)
	}
	if faults != nil {
		return faults.In(filepath.Join(root, catalog.SourceDir))
	}
	files, err := programs.Files()
	if err != nil {
		return err
	}
	for file, data := range files {
		path := filepath.Join(root, file)
		if old, _ := os.ReadFile(path); bytes.Equal(old, data) {
			continue
		}
		if err := output.Write(path, data); err != nil {
			return err
		}
	}
	orphans, err := programs.Orphans(os.DirFS(root))
	for _, file := range orphans {
		err = errors.Join(err, os.Remove(filepath.Join(root, file)))
	}
	return err
}
