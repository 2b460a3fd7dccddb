package lab

import (
	"path/filepath"

	"re2dlab/internal/output"
	"re2dlab/lab/internal/files"
	"re2dlab/world"
	"re2dlab/world/compiler"
	"re2dlab/world/jsonc"
)

// Compile checks and compiles a map and, unless out is "", writes it there as a .re2dworld.
// Without a world, one of the problems is an error.
func Compile(name, out string) (*world.World, jsonc.Problems) {
	var reads files.Reads
	w, problems := compiler.Compile(reads.From(files.Folder{}, files.Map), filepath.ToSlash(filepath.Clean(name)))
	if w == nil {
		data, _ := files.Folder{}.ReadFile(filepath.ToSlash(name)) // the problems say why it cannot be read
		return nil, files.Unreadable(name, data, problems)
	}
	if out == "" {
		return w, problems
	}
	if err := writeWorld(w, out, reads.Paths()); err != nil {
		return nil, append(problems, files.Problems(err)...)
	}
	return w, problems
}

// writeWorld writes a compiled world, unless that would replace one of its inputs or a file that it names.
func writeWorld(w *world.World, out string, inputs []string) error {
	dir, err := filepath.Abs(filepath.Dir(out))
	if err != nil {
		return err
	}
	data := w.Encode(func(path string) string {
		inputs = append(inputs, path)
		abs, _ := filepath.Abs(filepath.FromSlash(path)) // it fails only where dir has
		if rel, err := filepath.Rel(dir, abs); err == nil {
			return filepath.ToSlash(rel)
		}
		return filepath.ToSlash(abs) // on another drive
	})
	if err := CheckOutput(out, []string{".re2dworld"}, inputs...); err != nil {
		return err
	}
	return output.Write(out, data)
}
