package output

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
}

// wantFiles checks all files below a folder, hidden ones too, each given as "name=content".
func wantFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	var got []string
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		got = append(got, name+"="+string(content))
		return err
	}))
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip(err)
	}
	if _, err := os.Lstat(name); err != nil {
		t.Skip("this system makes no symbolic links") // Wine 8 only says that it does
	}
}

func TestWriteMakesTheFolderAndReplacesTheFile(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "new", "a")
	must(t, Write(name, []byte("longer")))
	must(t, Write(name, []byte("short")))
	wantFiles(t, dir, "new/a=short")
}

func TestWriteKeepsPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such permissions")
	}
	name := filepath.Join(t.TempDir(), "a")
	must(t, os.WriteFile(name, nil, 0o600))
	must(t, Write(name, []byte("new")))
	info, err := os.Stat(name)
	must(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("its mode is %v", info.Mode())
	}
}

func TestWriteKeepsALink(t *testing.T) {
	dir := t.TempDir()
	must(t, Write(filepath.Join(dir, "a"), []byte("old")))
	link(t, "a", filepath.Join(dir, "b"))
	must(t, Write(filepath.Join(dir, "b"), []byte("new")))
	wantFiles(t, dir, "a=new", "b=new")
}

func TestAProgramIsFinishedBeforeItAppears(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "game")
	must(t, WriteProgram(name, []byte("unsigned"), func(partial string) {
		if _, err := os.Stat(name); err == nil {
			t.Error("it is there already")
		}
		must(t, os.WriteFile(partial, []byte("signed"), 0o777))
	}))
	wantFiles(t, dir, "game=signed")
}

func TestABatchThatFailsChangesNothing(t *testing.T) {
	dir := t.TempDir()
	must(t, Write(filepath.Join(dir, "a"), []byte("old")))
	must(t, os.Mkdir(filepath.Join(dir, "folder"), 0o777))
	var b Batch
	for _, name := range []string{"a", "folder", "z"} {
		b.Add(filepath.Join(dir, name), []byte("new"))
	}
	wantError(t, b.Commit(), "folder: not an ordinary file")
	wantFiles(t, dir, "a=old")
}

func TestOnlyWhatEndedRunsLeftIsCleared(t *testing.T) {
	dir := t.TempDir()
	ended := fmt.Sprintf(partialName, math.MaxInt32, "AAAAAAAA")
	running := fmt.Sprintf(partialName, os.Getpid(), "AAAAAAAA")
	for _, name := range []string{ended, ended + ".mine", running} {
		must(t, os.WriteFile(filepath.Join(dir, name), nil, 0o666))
	}
	must(t, Write(filepath.Join(dir, "a"), nil))
	for name, kept := range map[string]bool{ended: false, ended + ".mine": true, running: true} {
		if _, err := os.Stat(filepath.Join(dir, name)); (err == nil) != kept {
			t.Errorf("%s: %v, want kept=%v", name, err, kept)
		}
	}
}

func TestRemoveTakesAMissingFileForRemoved(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "a")
	must(t, Write(name, nil))
	wantError(t, Remove(dir), "cannot remove "+dir+": ")
	must(t, Remove(name))
	must(t, Remove(name))
	wantFiles(t, dir)
}

func TestAFolderAppearsWholeOrNotAtAll(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "scene")
	fill := func(partial string) error { return os.WriteFile(filepath.Join(partial, "a"), []byte("new"), 0o666) }
	fail := func(partial string) error { return errors.Join(fill(partial), errors.New("no room")) }
	wantError(t, WriteFolder(dir, fail), "scene: no room")
	wantFiles(t, parent)
	must(t, WriteFolder(dir, fill))
	wantError(t, WriteFolder(dir, fill), "is not empty")
	wantFiles(t, parent, "scene/a=new")

	empty := t.TempDir()
	must(t, WriteFolder(empty, fill))
	wantFiles(t, empty, "a=new")
}

func TestAnExtensionMustFitTheFormat(t *testing.T) {
	must(t, CheckExtension("a.PNG", ".png"))
	must(t, CheckExtension("a", ".png"))
	dir := t.TempDir()
	wantError(t, WritePNG(filepath.Join(dir, "a.jpg"), image.NewGray(image.Rect(0, 0, 1, 1))), "a .png file, not .jpg")
	wantFiles(t, dir)
}

func TestAnInputIsKnownUnderAnyName(t *testing.T) {
	dir := t.TempDir()
	input := filepath.Join(dir, "map")
	must(t, Write(input, nil))
	link(t, "map", filepath.Join(dir, "alias"))
	wantError(t, CheckNotAmong(filepath.Join(dir, "alias"), input), "would overwrite")
	must(t, CheckNotAmong(filepath.Join(dir, "new"), input))
}

func TestALinkMayNotLeadAWriteOutOfAScene(t *testing.T) {
	scene, elsewhere := t.TempDir(), t.TempDir()
	link(t, elsewhere, filepath.Join(scene, "golden"))
	wantError(t, CheckStaysIn(scene, filepath.Join(scene, "golden", "new", "a.png")), "a link leads it out")
	must(t, CheckStaysIn(scene, filepath.Join(scene, "new", "a.png")))
	must(t, CheckStaysIn(scene, filepath.Join(elsewhere, "a.png")))
}

func TestALockWaitsForItsHolder(t *testing.T) {
	dir := t.TempDir()
	unlock, err := Lock(dir)
	must(t, err)
	second := make(chan error, 1)
	go func() {
		unlock, err := Lock(dir)
		if err == nil {
			unlock()
		}
		second <- err
	}()
	select {
	case err := <-second:
		t.Fatalf("the second lock did not wait, and gave %v", err)
	case <-time.After(50 * time.Millisecond):
	}
	unlock()
	must(t, <-second)
}
