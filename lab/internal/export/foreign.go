package export

import (
	"cmp"
	"path/filepath"
	"slices"

	"re2dlab/lab/internal/files"
	"re2dlab/world"
	"re2dlab/world/convert"
)

// ScopeOfForeign returns the files that a level of another format may be made from: those in its project or
// else beside it, and those that the options and add name.
func ScopeOfForeign(name string, o convert.Options, add []string) (*Scope, error) {
	root := cmp.Or(convert.ProjectOf(files.Folder{}, name), world.Beside(name, "."))
	named := slices.Clone(add)
	for _, given := range append([]string{name, o.IWAD}, o.Files...) {
		if given == "" {
			continue
		}
		// NewScope would look for a relative path in the root first.
		abs, err := filepath.Abs(given)
		if err != nil {
			return nil, err
		}
		named = append(named, abs)
	}
	return NewScope(files.Folder{}, root, named)
}
