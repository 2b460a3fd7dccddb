package puregogen

import "golang.org/x/sys/windows"

// OpenLibrary loads a DLL by its absolute path. The DLLs that it needs are taken from Windows' own
// folder, and never from the working folder, which may be someone else's scene.
func OpenLibrary(path string) (uintptr, error) {
	library, err := windows.LoadLibraryEx(path, 0, windows.LOAD_LIBRARY_SEARCH_SYSTEM32)
	return uintptr(library), err
}

// OpenSymbol returns the address of one of a library's functions.
func OpenSymbol(library uintptr, name string) (uintptr, error) {
	return windows.GetProcAddress(windows.Handle(library), name)
}

// CloseLibrary undoes one call of OpenLibrary.
func CloseLibrary(library uintptr) error { return windows.FreeLibrary(windows.Handle(library)) }

func copyCString(text *byte) string { return windows.BytePtrToString(text) }
