package world_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"testing"

	"re2dlab/world"
	"re2dlab/world/compiler"
	"re2dlab/world/internal/maptest"
)

var update = flag.Bool("update", false, "rewrite testdata/random_*.re2dmap")

// compile builds a map that must have no error.
func compile(t testing.TB, text string) *world.World {
	t.Helper()
	w, problems := compiler.Compile(maptest.Files{"m.re2dmap": text}, "m.re2dmap")
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	return w
}

// The renderer's tests draw these files, which hold two maps of each kind of grid.
func TestRandomMapFilesAreCurrent(t *testing.T) {
	for i, seed := range []uint64{3, 1, 2, 6, 4, 5} {
		name := fmt.Sprintf("testdata/random_%d.re2dmap", i+1)
		want := fmt.Appendf(nil, "// Made by `go test ./world -run RandomMapFiles -update` from seed %d.\n%s", seed, maptest.Random(seed, 3+i/3, 3).Text())
		if _, problems := compiler.Compile(maptest.Files{name: string(want)}, name); len(problems) > 0 {
			t.Error(problems)
		}
		if *update {
			if err := os.WriteFile(name, want, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(name); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is not what the generator makes (%v); run with -update", name, err)
		}
	}
}
