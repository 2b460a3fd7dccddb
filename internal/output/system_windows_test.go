package output

import (
	"os"
	"path/filepath"
	"testing"
)

// holdOpen opens a file as most programs do, which lets nobody replace or delete it.
func holdOpen(t *testing.T, name string) *os.File {
	t.Helper()
	must(t, Write(name, []byte("old")))
	file, err := os.Open(name)
	must(t, err)
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func TestAFileThatIsHeldOpenStaysWhole(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	name := filepath.Join(dir, "a")
	holdOpen(t, name)
	wantError(t, Write(name, []byte("new")), "cannot write "+name+": another program has it open")
	wantFiles(t, dir, "a=old")
}

func TestAFileThatIsHeldOpenIsNotRemoved(t *testing.T) {
	t.Parallel()
	name := filepath.Join(t.TempDir(), "a")
	holdOpen(t, name)
	wantError(t, Remove(name), "cannot remove "+name+": another program has it open")
}

func TestAChangeIsTriedAgainOnceTheFileIsClosed(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "a")
	file := holdOpen(t, name)
	tries := 0
	must(t, patiently(func() error {
		tries++
		defer file.Close() //nolint:errcheck // it fails after the first try
		return os.Remove(name)
	}))
	if tries < 2 {
		t.Error("the open file was not in the way")
	}
	wantFiles(t, dir)
}

func TestADevicesNameIsRefused(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"con", "AUX", "nul", "lpt1", "a.png:stream"} {
		wantError(t, Write(filepath.Join(dir, name), []byte("new")), "no file can be called")
		wantError(t, WriteFolder(filepath.Join(dir, name), nil), "no file can be called")
	}
	must(t, Write(filepath.Join(dir, "console"), []byte("new")))
	wantFiles(t, dir, "console=new")
}
