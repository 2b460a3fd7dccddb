package windowstest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
	"golang.org/x/text/encoding/unicode"
)

// persist repeats a step of a save while re2dlab happens to be reading the file.
func (u *user) persist(step func() error) {
	u.Helper()
	var err error
	succeeds := func() bool {
		err = step()
		return err == nil
	}
	if !eventually(succeeds) {
		u.Fatal(err)
	}
}

func (u *user) overwrite(file, text string) {
	u.Helper()
	u.persist(func() error { return os.WriteFile(file, []byte(text), 0o666) })
}

func (u *user) move(from, to string) {
	u.Helper()
	u.persist(func() error { return os.Rename(from, to) })
}

// hold opens a file, and shares it with other programs in some ways.
func (u *user) hold(name string, access, share uint32) (file *os.File) {
	u.Helper()
	u.persist(func() error {
		path := windows.StringToUTF16Ptr(u.path(name))
		handle, err := windows.CreateFile(path, access, share, nil, windows.OPEN_EXISTING, 0, 0)
		if err == nil {
			file = os.NewFile(uintptr(handle), name)
		}
		return err
	})
	u.Cleanup(func() { _ = file.Close() })
	return file
}

// writeInHalves keeps a file open for a while with half of its text.
func (u *user) writeInHalves(file, text string, share uint32) {
	held := u.hold(file, windows.GENERIC_WRITE, share)
	u.must(held.Truncate(0))
	fmt.Fprint(held, text[:len(text)/2])
	time.Sleep(300 * time.Millisecond)
	fmt.Fprint(held, text[len(text)/2:])
	u.must(held.Close())
}

func replaceFile(file, with string) error {
	ok, _, err := kernel32.NewProc("ReplaceFileW").Call(
		uintptr(unsafe.Pointer(windows.StringToUTF16Ptr(file))),
		uintptr(unsafe.Pointer(windows.StringToUTF16Ptr(with))), 0, 0, 0, 0)
	if ok == 0 {
		return err
	}
	return nil
}

// saves are the ways in which editors give a file new text.
var saves = []struct {
	name string
	save func(u *user, file, text string)
}{
	{"in place", (*user).overwrite},
	{"by rename", func(u *user, file, text string) {
		u.write(file+".tmp", text)
		u.move(file+".tmp", file)
	}},
	{"by ReplaceFile", func(u *user, file, text string) {
		u.write(file+".tmp", text)
		u.persist(func() error { return replaceFile(file, file+".tmp") })
	}},
	{"after moving the old file away", func(u *user, file, text string) {
		u.move(file, file+"~")
		u.overwrite(file, text)
	}},
	{"by delete and create", func(u *user, file, text string) {
		u.persist(func() error { return os.Remove(file) })
		u.overwrite(file, text)
	}},
	{"in a burst", func(u *user, file, text string) {
		for i := range 20 {
			u.overwrite(file, cellMap(i))
		}
		u.overwrite(file, text)
	}},
	{"slowly", func(u *user, file, text string) { u.writeInHalves(file, text, windows.FILE_SHARE_READ) }},
	{"while nobody may read", func(u *user, file, text string) { u.writeInHalves(file, text, 0) }},
	{"in other capitals", func(u *user, file, text string) {
		u.persist(func() error { return os.Remove(file) })
		u.overwrite(filepath.Join(filepath.Dir(file), strings.ToUpper(filepath.Base(file))), text)
	}},
	{"with a BOM and CRLF", func(u *user, file, text string) {
		u.overwrite(file, "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"))
	}},
	{"as UTF-16", func(u *user, file, text string) {
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		u.must(err)
		u.overwrite(file, wide)
	}},
	{"in a new folder", func(u *user, file, text string) {
		dir := filepath.Dir(file)
		u.write(filepath.Join(dir+".new", filepath.Base(file)), text)
		u.move(dir, dir+".old")
		u.move(dir+".new", dir)
	}},
	{"in place again", (*user).overwrite},
}

func TestEveryWayOfSavingReloads(t *testing.T) {
	u := newUser(t)
	a := u.open("level 50;", u.path("my cell"))
	for i, way := range saves {
		t.Log("saving", way.name)
		level := 60 + i
		way.save(u, u.path(`my cell\`+cellMapFile), cellMap(level))
		a.awaitTitle(fmt.Sprintf("level %d;", level))
	}
	u.overwrite(u.path(`my cell\main.js`), strings.Replace(cellScript, "келья", "saved", 1))
	a.awaitTitle("saved")
	a.quit(0, a.close)
}

// A backup program only reads, so nothing about the file changes when it lets go.
func TestASceneStartsOnceItsLockedMapIsFree(t *testing.T) {
	u := newUser(t)
	held := u.hold(`my cell\`+cellMapFile, windows.GENERIC_READ, 0)
	u.wantText(u.run(badInput, "shot", "my cell", "-o", "no.png").log, "cell.re2dmap")
	a := u.open(" - re2dlab", "my cell")
	time.Sleep(3 * time.Second) // longer than the watcher waits for a writer
	u.must(held.Close())
	a.awaitTitle("level 50;")
	a.quit(0, a.close)
}
