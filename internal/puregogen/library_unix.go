//go:build unix

package puregogen

import (
	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// OpenLibrary loads a shared library.
func OpenLibrary(path string) (uintptr, error) {
	return purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
}

// OpenSymbol returns the address of one of a library's functions.
func OpenSymbol(library uintptr, name string) (uintptr, error) { return purego.Dlsym(library, name) }

// CloseLibrary undoes one call of OpenLibrary.
func CloseLibrary(library uintptr) error { return purego.Dlclose(library) }

func copyCString(text *byte) string { return unix.BytePtrToString(text) }
