package output

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// CheckExtension refuses a name whose extension promises another format than the one that will be
// written. A name without one passes, and so does "".
func CheckExtension(name string, allowed ...string) error {
	extension := filepath.Ext(name)
	if extension == "" || slices.Contains(allowed, strings.ToLower(extension)) {
		return nil
	}
	return fmt.Errorf("cannot write %s: this output is a %s file, not %s", name, allowed[0], extension)
}

// CheckNotAmong refuses a name that is one of the inputs, under whatever path or link.
func CheckNotAmong(name string, inputs ...string) error {
	for _, input := range inputs {
		if SameFile(name, input) {
			return fmt.Errorf("%s would overwrite %s, which it is made from; give it another name", name, input)
		}
	}
	return nil
}

// SameFile reports whether two paths lead to one file or folder that exists.
func SameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}

// RealPath returns an absolute path without links. The end of it need not exist yet.
func RealPath(name string) string {
	abs, err := filepath.Abs(name)
	if err != nil {
		return name // without a working folder, nothing can be read or written there either
	}
	if resolved, err := filepath.EvalSymlinks(abs); err == nil {
		return resolved
	}
	parent := filepath.Dir(abs)
	if parent == abs {
		return abs
	}
	return filepath.Join(RealPath(parent), filepath.Base(abs))
}

// Within reports whether a path is a folder or lies below it, going by the names alone.
func Within(dir, name string) bool {
	inner, err := filepath.Rel(dir, name)
	return err == nil && filepath.IsLocal(inner)
}

// CheckStaysIn refuses a name that goes through a folder, and that a link then leads out of it.
// A scene is often someone else's, and its links must not choose what is overwritten.
func CheckStaysIn(dir, name string) error {
	abs, err := filepath.Abs(name)
	if err != nil {
		return err
	}
	for above := filepath.Dir(abs); !SameFile(above, dir); above = filepath.Dir(above) {
		if above == filepath.Dir(above) {
			return nil
		}
	}
	if target := RealPath(name); !Within(RealPath(dir), target) {
		return fmt.Errorf("cannot write %s: a link leads it out of %s, to %s", name, dir, target)
	}
	return nil
}
