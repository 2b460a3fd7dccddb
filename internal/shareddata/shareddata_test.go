package shareddata

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
)

// A recorder notes how a test would have ended.
type recorder struct {
	testing.TB
	ending string
}

func (r *recorder) end(how string) {
	r.ending = how
	runtime.Goexit()
}

func (r *recorder) Skip(args ...any)  { r.end("skip: " + fmt.Sprint(args...)) }
func (r *recorder) Fatal(args ...any) { r.end("fail: " + fmt.Sprint(args...)) }

func (r *recorder) Fatalf(format string, args ...any) { r.Fatal(fmt.Sprintf(format, args...)) }

func TestOnlyAnAbsentFolderSkips(t *testing.T) {
	for file, want := range map[string]string{
		"shared/README.md":         "skip: ../shared/data is absent",
		"shared/data/other.txt":    "fail: ../shared/data is there, but lacks maps/a.tmx",
		"shared/data/maps/b.tmx":   "fail: ../shared/data is there, but lacks maps/a.tmx",
		"shared/data/maps/a.tmx/b": "fail: read ",
		"shared/data/maps/a.tmx":   "read: a map",
	} {
		dir := t.TempDir()
		files := fstest.MapFS{"main/go.mod": {}, "main/a/b/b.go": {}, file: {Data: []byte("a map")}}
		if err := os.CopyFS(dir, files); err != nil {
			t.Fatal(err)
		}
		t.Chdir(dir + "/main/a/b")
		r := &recorder{TB: t}
		done := make(chan struct{})
		go func() {
			defer close(done)
			r.ending = "read: " + string(Read(r, "maps/a.tmx"))
		}()
		<-done
		if !strings.HasPrefix(r.ending, want) {
			t.Errorf("with only %s the test ends with %q, want %q", file, r.ending, want)
		}
	}
}
