// Package spelling finds the file that a path means, where the path would open it on macOS or
// Windows and does not here.
package spelling

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Same reports whether two names read the same. An accent may be part of its letter or follow it,
// and nobody can see which.
func Same(a, b string) bool { return norm.NFC.String(a) == norm.NFC.String(b) }

// Alike is Same but for letter case.
func Alike(a, b string) bool { return strings.EqualFold(norm.NFC.String(a), norm.NFC.String(b)) }

// Find returns a slash-separated path as its folders spell it, or "" if they have nothing alike.
func Find(name string, readDir func(dir string) ([]fs.DirEntry, error)) string {
	parts := strings.Split(path.Clean(strings.ReplaceAll(name, `\`, "/")), "/")
	dir := ""
	for i, part := range parts {
		entries, err := readDir(cmp.Or(dir, "."))
		// What no folder lists is taken as it is: the root, a drive, and all under a folder that may only be
		// passed through.
		isDrive := i == 0 && strings.HasSuffix(part, ":")
		passedThrough := err != nil && i < len(parts)-1
		unlisted := part == "" || part == "." || part == ".." || isDrive || passedThrough
		if !unlisted {
			parts[i] = closest(part, entries)
			if parts[i] == "" {
				return ""
			}
		}
		dir += parts[i] + "/"
	}
	return strings.Join(parts, "/")
}

func closest(name string, entries []fs.DirEntry) string {
	for _, matches := range []func(a, b string) bool{func(a, b string) bool { return a == b }, Same, Alike} {
		for _, e := range entries {
			if matches(e.Name(), name) {
				return e.Name()
			}
		}
	}
	return ""
}

// A Mistake is the right name of a file that was asked for by a wrong one. It is an [fs.ErrNotExist].
type Mistake string

func (m Mistake) Error() string {
	return fmt.Sprintf("%v; did you mean %q? Letter case counts", fs.ErrNotExist, string(m))
}

func (Mistake) Unwrap() error { return fs.ErrNotExist }

// Missing returns the error for a name that does not open, given what Find has found for it.
func Missing(name, found string) error {
	if found == "" || found == path.Clean(name) { // then it is a link to nothing
		return fs.ErrNotExist
	}
	return Mistake(found)
}
