package hotreload

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/windows"
)

// The program only reads, so that closing the file sends no event and changes no time.
func TestALockedFileIsReportedAgainWhenItIsFree(t *testing.T) {
	p := usualPace
	p.sweep = p.poll
	p.idle = p.quiet
	r := newRig(t, openSystem, p)
	r.write("map", "text")
	name := windows.StringToUTF16Ptr("map")
	handle, err := windows.CreateFile(name, windows.GENERIC_READ, 0, nil, windows.OPEN_EXISTING, 0, 0)
	r.must(err)
	r.Follow([]string{"map"})
	r.wantFlush("map")
	r.wantFlush()
	r.must(windows.CloseHandle(handle))
	r.awaitText("map", "text")
	r.wantFlush()
}

func TestEveryFormOfAWindowsPathIsFollowed(t *testing.T) {
	r := newRig(t, openSystem, usualPace)
	here, err := os.Getwd()
	r.must(err)
	const name = `мои карты\Map`
	drive, whole := filepath.VolumeName(here), filepath.Join(here, name)
	r.write(name, "old")
	for _, path := range []string{
		whole, filepath.ToSlash(whole), whole[len(drive):], drive + name, `\\?\` + whole, `МОИ КАРТЫ\map`,
	} {
		r.follow(path)
		r.write(name, path)
		r.awaitText(path, path)
	}
}
