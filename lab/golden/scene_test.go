package golden

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"re2dlab/renderer"
)

var (
	device   *renderer.Device
	noDevice error
)

func TestMain(m *testing.M) {
	device, noDevice = renderer.OpenDevice(renderer.DeviceOptions{Software: true})
	if dir := os.Getenv(approveIn); dir != "" {
		if err := approveAll(dir); err != nil {
			log.Fatal(err)
		}
		return
	}
	code := m.Run()
	if noDevice == nil {
		if err := device.Close(); err != nil {
			fmt.Println(err)
			code = 1
		}
	}
	os.Exit(code)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

func needDevice(t *testing.T) {
	t.Helper()
	if noDevice != nil && os.Getenv("RE2DLAB_REQUIRE_GPU") == "" {
		t.Skip(noDevice)
	}
	must(t, noDevice)
}

// A testScene is a copy of testdata/scene.
type testScene struct {
	t   *testing.T
	dir string
}

func copyScene(t *testing.T, from string) testScene {
	t.Helper()
	needDevice(t)
	s := testScene{t, t.TempDir()}
	must(t, os.CopyFS(s.dir, os.DirFS(from)))
	return s
}

func approvedScene(t *testing.T) testScene {
	t.Helper()
	s := copyScene(t, "testdata/scene")
	r := s.review(Options{})
	must(t, r.Approve(r.Entries()...))
	return s
}

func (s testScene) path(name string) string { return filepath.Join(s.dir, name) }

func (s testScene) read(name string) string {
	s.t.Helper()
	data, err := os.ReadFile(s.path(name))
	must(s.t, err)
	return string(data)
}

func (s testScene) write(name, text string) {
	s.t.Helper()
	must(s.t, os.WriteFile(s.path(name), []byte(text), 0o666))
}

func (s testScene) edit(name, old, next string) {
	s.t.Helper()
	if !strings.Contains(s.read(name), old) {
		s.t.Fatalf("%s has no %q", name, old)
	}
	s.write(name, strings.ReplaceAll(s.read(name), old, next))
}

// goldens returns all that the golden folder holds.
func (s testScene) goldens() map[string]string {
	s.t.Helper()
	all := map[string]string{}
	names, err := filepath.Glob(s.path("golden/*"))
	must(s.t, err)
	for _, name := range names {
		all[filepath.Base(name)] = s.read("golden/" + filepath.Base(name))
	}
	return all
}

func (s testScene) review(o Options) *Review {
	s.t.Helper()
	o.Device = device
	r, err := Open(s.dir, o)
	must(s.t, err)
	s.t.Cleanup(r.Close)
	for r.Step() {
	}
	return r
}

func (s testScene) wantOpenError(o Options, text string) {
	s.t.Helper()
	o.Device = device
	_, err := Open(s.dir, o)
	wantError(s.t, err, text)
}

// wantEntries takes "name status" for each entry, in order.
func wantEntries(t *testing.T, entries []*Entry, want string) {
	t.Helper()
	var got []string
	for _, e := range entries {
		got = append(got, e.Name+" "+string(e.Status))
	}
	if strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %q", strings.Join(got, ", "), want)
	}
}

// wantCause takes a sentence in which N stands for any number.
func wantCause(t *testing.T, got, want string) {
	t.Helper()
	if !regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(want), "N", `\d+`) + "$").MatchString(got) {
		t.Errorf("the cause is %q, want %q", got, want)
	}
}
