package files

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"re2dlab/internal/cache"
	"re2dlab/internal/output"
	"re2dlab/world"
)

// newMap writes a map with a file of materials and one warning, and gives the test an empty cache.
func newMap(t *testing.T) Folder {
	home := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	f := Folder{Dir: t.TempDir()}
	put(t, f.Path("a.re2dmap"), `{"materials": "paints.json", "colour": 1,
		"rooms": [{"id": "cell", "polygon": [[0,0], [4,0], [4,4]], "floor": 0, "ceiling": 3, "material": "paint"}]}`)
	put(t, f.Path("paints.json"), `{"paint": {"color": "#ff0000"}}`)
	return f
}

func put(t *testing.T, name, text string) {
	t.Helper()
	if err := output.Write(name, []byte(text)); err != nil {
		t.Fatal(err)
	}
}

// wantWorld loads the map, and checks the colour of its paint and its warnings.
func wantWorld(t *testing.T, f Folder, color string, warnings ...string) {
	t.Helper()
	warnings = append([]string{`unknown key "colour"`}, warnings...)
	w, problems := LoadWorld(f, "a.re2dmap")
	if w == nil || len(problems) != len(warnings) {
		t.Errorf("problems: %v, want %q", problems, warnings)
		return
	}
	for i, p := range problems {
		if !p.Warning || !strings.Contains(p.Message, warnings[i]) {
			t.Errorf("problem %v, want the warning %q", p, warnings[i])
		}
	}
	if s := world.NewState(w); s.Materials[s.Material("paint")].Color.String() != color {
		t.Errorf("the materials are %v, want paint of %s", s.Materials, color)
	}
}

func cacheDir(t *testing.T) string {
	dir, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, "re2dlab", "worlds")
}

func onlyEntry(t *testing.T) os.FileInfo {
	t.Helper()
	entries, err := os.ReadDir(cacheDir(t))
	if len(entries) != 1 {
		t.Fatalf("the cache holds %v (%v)", entries, err)
	}
	info, err := entries[0].Info()
	if err != nil {
		t.Fatal(err)
	}
	return info
}

func TestAMapIsCompiledOnce(t *testing.T) {
	f := newMap(t)
	wantWorld(t, f, "#ff0000")
	first := onlyEntry(t)
	wantWorld(t, f, "#ff0000")
	if !os.SameFile(first, onlyEntry(t)) {
		t.Error("the entry was written again")
	}
}

func TestAChangeToAnyInputIsSeen(t *testing.T) {
	f := newMap(t)
	wantWorld(t, f, "#ff0000")
	put(t, f.Path("paints.json"), `{"paint": {"color": "#00ff00"}}`)
	wantWorld(t, f, "#00ff00")
	if err := os.Remove(f.Path("paints.json")); err != nil {
		t.Fatal(err)
	}
	if w, _ := LoadWorld(f, "a.re2dmap"); w != nil {
		t.Error("the map loads without its materials")
	}
	put(t, f.Path("a.re2dmap"), `{"materials": {"paint": {"color": "#0000ff"}}, "colour": 1,
		"rooms": [{"id": "cell", "polygon": [[0,0], [4,0], [4,4]], "floor": 0, "ceiling": 3, "material": "paint"}]}`)
	wantWorld(t, f, "#0000ff")
}

func TestADamagedEntryIsReplaced(t *testing.T) {
	f := newMap(t)
	wantWorld(t, f, "#ff0000")
	whole := onlyEntry(t)
	if err := os.Truncate(filepath.Join(cacheDir(t), whole.Name()), whole.Size()/2); err != nil {
		t.Fatal(err)
	}
	wantWorld(t, f, "#ff0000")
	if got := onlyEntry(t).Size(); got != whole.Size() {
		t.Errorf("the entry has %d bytes, want %d", got, whole.Size())
	}
}

func TestAnUnwritableCacheOnlyWarns(t *testing.T) {
	f := newMap(t)
	put(t, cacheDir(t), "a file in the folder's place stops even root")
	wantWorld(t, f, "#ff0000", "cannot be cached")
}

func TestInstancesShareTheCache(t *testing.T) {
	// The two maps are the same text under the same name, and so contend for one entry.
	red, green := newMap(t), newMap(t)
	put(t, green.Path("paints.json"), `{"paint": {"color": "#00ff00"}}`)
	var instances sync.WaitGroup
	for range 4 {
		instances.Go(func() {
			for range 5 {
				wantWorld(t, red, "#ff0000")
				wantWorld(t, green, "#00ff00")
			}
		})
	}
	instances.Wait()
	onlyEntry(t)
}

func TestTheCacheKeepsToItsSize(t *testing.T) {
	f := newMap(t)
	old := filepath.Join(cacheDir(t), "old")
	put(t, old, "")
	if err := os.Truncate(old, cache.MostBytes+1); err != nil {
		t.Fatal(err)
	}
	wantWorld(t, f, "#ff0000")
	if onlyEntry(t).Name() == "old" {
		t.Error("the old entry is still there")
	}
}
