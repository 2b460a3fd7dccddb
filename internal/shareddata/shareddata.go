// Package shareddata finds the files that other programs wrote, for tests. They are not ours to
// ship, and lie in ../shared/data beside the repository.
//
//	table := shareddata.Read(t, "tiled/SOURCE.md")
//
// A test skips only where that whole folder is absent. A file missing from it is a failure.
package shareddata

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

const folder = "../shared/data"

// Path returns where a file or folder of the data is, with slashes and relative to the test's package.
func Path(t testing.TB, name string) string {
	t.Helper()
	data := filepath.Join(moduleRoot(t), folder)
	if _, err := os.Lstat(data); errors.Is(err, fs.ErrNotExist) {
		t.Skip(folder + " is absent")
	}
	path := filepath.Join(data, name)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%s is there, but lacks %s: %v", folder, name, err)
	}
	return filepath.ToSlash(path)
}

// Read returns a file of the data.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// moduleRoot returns the way up from the working folder to go.mod.
func moduleRoot(t testing.TB) string {
	t.Helper()
	const deepestPackage = 16
	root := "."
	for range deepestPackage {
		if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil {
			return root
		}
		root = filepath.Join(root, "..")
	}
	t.Fatal("the working folder is outside the repository")
	return ""
}
