package sdlboot

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

const someLibrary = "a library's bytes"

// newProfile gives the test an empty cache and an empty temporary folder.
func newProfile(t *testing.T) (cache, temp string) {
	cache = filepath.Join(t.TempDir(), "Жан Müller")
	temp = t.TempDir()
	t.Setenv("LocalAppData", cache)
	t.Setenv("TMP", temp)
	return cache, temp
}

// unpackOnce returns the file that a run would load, and checks its content.
func unpackOnce(t *testing.T) (path string) {
	t.Helper()
	err := withLibraryFile([]byte(someLibrary), func(given string) error {
		path = given
		content, err := os.ReadFile(path)
		if string(content) != someLibrary {
			t.Errorf("%s holds %q", path, content)
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
	return path
}

func wantEntries(t *testing.T, dir string, want int) {
	t.Helper()
	if entries, err := os.ReadDir(dir); err != nil || len(entries) != want {
		t.Errorf("%s holds %v (%v), want %d entries", dir, entries, err, want)
	}
}

func TestTheLibraryIsUnpackedOnceIntoTheCache(t *testing.T) {
	cache, temp := newProfile(t)
	path := unpackOnce(t)
	first, err := os.Stat(path)
	must(t, err)
	second, err := os.Stat(unpackOnce(t))
	must(t, err)
	if !second.ModTime().Equal(first.ModTime()) {
		t.Error("the second run wrote the library again")
	}
	wantEntries(t, filepath.Join(cache, "re2dlab", "sdl"), 1)
	wantEntries(t, temp, 0)
}

func TestAChangedLibraryIsNeverLoaded(t *testing.T) {
	newProfile(t)
	path := unpackOnce(t)
	for _, content := range []string{"", strings.ToUpper(someLibrary), someLibrary[1:], someLibrary + "!"} {
		must(t, os.WriteFile(path, []byte(content), 0o666))
		if again := unpackOnce(t); again != path {
			t.Errorf("the library has moved to %s", again)
		}
	}
}

func TestTheLibraryCannotChangeBetweenItsCheckAndItsLoading(t *testing.T) {
	newProfile(t)
	must(t, withLibraryFile([]byte(someLibrary), func(path string) error {
		if os.WriteFile(path, []byte("other"), 0o666) == nil || os.Rename(path, path+".old") == nil {
			t.Error("it could be changed")
		}
		return nil
	}))
}

func TestRunsThatStartTogetherShareOneLibrary(t *testing.T) {
	cache, _ := newProfile(t)
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() { unpackOnce(t) })
	}
	runs.Wait()
	wantEntries(t, filepath.Join(cache, "re2dlab", "sdl"), 1)
}

func TestWithoutACacheOneTemporaryFileServes(t *testing.T) {
	cache, temp := newProfile(t)
	must(t, os.WriteFile(cache, nil, 0o666)) // so no folder can be made there
	unpackOnce(t)
	unpackOnce(t)
	wantEntries(t, temp, 1)

	t.Setenv("TMP", cache)
	err := withLibraryFile([]byte(someLibrary), func(string) error { return nil })
	if err == nil || !strings.Contains(err.Error(), "set LocalAppData") {
		t.Errorf("with nowhere to write: %v", err)
	}
}
