package sdlboot

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"

	"re2dlab/internal/cache"
	"re2dlab/internal/output"
)

// withLibraryFile calls use with the path of a file that holds the library. A loaded DLL cannot be
// deleted, so all runs share one: in the user's cache or, failing that, in the temporary folder.
func withLibraryFile(content []byte, use func(path string) error) error {
	file, cacheErr := holdCached(content)
	if cacheErr != nil {
		var tempErr error
		file, tempErr = holdTemporary(content)
		if tempErr != nil {
			return fmt.Errorf("cannot unpack SDL into the cache (%w) or the temporary folder (%w); "+
				"set LocalAppData to a folder with 4 MB free", cacheErr, tempErr)
		}
	}
	defer file.Close() //nolint:errcheck // it is only read
	return use(file.Name())
}

func holdCached(content []byte) (*os.File, error) {
	path, err := cache.File("sdl", content)
	if err != nil {
		return nil, err
	}
	return hold(path+".dll", content, cache.Write)
}

func holdTemporary(content []byte) (*os.File, error) {
	name := fmt.Sprintf("re2dlab-sdl-%.16x.dll", sha256.Sum256(content))
	return hold(filepath.Join(os.TempDir(), name), content, output.Write)
}

// hold returns the file at path with this very content, which it writes if need be. Nobody can
// change or replace the file until it is closed.
func hold(path string, content []byte, write func(path string, content []byte) error) (*os.File, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if file, err := openIfEqual(path, content); err == nil {
		return file, nil
	}
	// This fails if another run has written and loaded the file meanwhile, which is as good.
	writeErr := write(path, content)
	file, err := openIfEqual(path, content)
	if err != nil {
		return nil, cmp.Or(writeErr, err)
	}
	return file, nil
}

// openIfEqual opens a file so that others may only read it, and compares all of it.
func openIfEqual(path string, content []byte) (*os.File, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	const share = windows.FILE_SHARE_READ
	handle, err := windows.CreateFile(name, windows.GENERIC_READ, share, nil, windows.OPEN_EXISTING, 0, 0)
	if err != nil {
		return nil, err
	}
	file := os.NewFile(uintptr(handle), path)
	found, err := io.ReadAll(io.LimitReader(file, int64(len(content))+1))
	if err == nil && !bytes.Equal(found, content) {
		err = fmt.Errorf("%s holds something else", path)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
