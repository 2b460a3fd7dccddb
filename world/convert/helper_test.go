package convert_test

import (
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
	"testing"

	"re2dlab/world"
	"re2dlab/world/compiler"
	"re2dlab/world/convert"
)

// A folder is some files in memory.
type folder map[string][]byte

func (f folder) ReadFile(name string) ([]byte, error) { return f[name], f.Check(name) }

func (f folder) Check(name string) error {
	if _, ok := f[name]; !ok {
		return fs.ErrNotExist
	}
	return nil
}

func (f folder) ReadDir(dir string) (names []string, err error) {
	for file := range f {
		if rest, inside := strings.CutPrefix(file, strings.TrimPrefix(dir+"/", "./")); inside {
			names = append(names, strings.SplitAfter(rest, "/")[0])
		}
	}
	if names == nil {
		return nil, fs.ErrNotExist
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

func (f folder) BaseName(dir string) string { return path.Base(dir) }

// load converts a file and compiles the result, which must give no error.
func load(t testing.TB, from folder, name string, o convert.Options) (*convert.Scene, *world.State) {
	t.Helper()
	if !convert.Handles(name, from[name]) {
		t.Errorf("%s is not handled", name)
	}
	return loadAny(t, from, name, o)
}

// loadAny is load for a folder too.
func loadAny(t testing.TB, from folder, name string, o convert.Options) (*convert.Scene, *world.State) {
	t.Helper()
	scene, err := convert.Convert(from, name, o)
	if err != nil {
		t.Fatal(err)
	}
	w, problems := compiler.Compile(folder(scene.Files), convert.MapFile)
	if w == nil {
		t.Fatal(problems)
	}
	scene.Warnings = append(scene.Warnings, problems...)
	return scene, world.NewState(w)
}

// The helpers below take map units, and light from 0 to 255.

func at(x, y, h float64) world.Vec3 { return world.Vec3{X: x / 32, Y: y / 32, H: h / 32} }

func near(a, b float64) bool { return math.Abs(a-b) < 1e-6 }

func wantSpan(t *testing.T, s *world.State, x, y, h, floor, ceiling, light float64) {
	t.Helper()
	span := s.SpanAt(at(x, y, h))
	if span == world.None {
		t.Errorf("(%v, %v, %v) is solid, want air from %v to %v", x, y, h, floor, ceiling)
		return
	}
	bottom, top := s.SpanHeights(span, at(x, y, h).XY())
	if level := s.Ambience(s.World.Spans[span].Zone).Level; !near(bottom*32, floor) || !near(top*32, ceiling) || !near(level*255, light) {
		t.Errorf("(%v, %v, %v) is in %s from %v to %v with light %v, want %v to %v with %v", x, y, h, s.World.RoomOf(span).ID, bottom*32, top*32, level*255, floor, ceiling, light)
	}
}

func wantSolid(t *testing.T, s *world.State, x, y, h float64) {
	t.Helper()
	if span := s.SpanAt(at(x, y, h)); span != world.None {
		t.Errorf("(%v, %v, %v) is in %s, want it solid", x, y, h, s.World.RoomOf(span).ID)
	}
}

func wantWarnings(t *testing.T, scene *convert.Scene, want ...string) {
	t.Helper()
	got := scene.Warnings.Error()
	for _, words := range want {
		if !strings.Contains(got, words) {
			t.Errorf("no warning says %q:\n%s", words, got)
		}
	}
	if len(want) == 0 && got != "" {
		t.Errorf("want no warnings, got:\n%s", got)
	}
}

func wantRefusal(t *testing.T, from folder, name string, o convert.Options, want string) {
	t.Helper()
	if _, err := convert.Convert(from, name, o); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got error %v, want %q", name, err, want)
	}
}
