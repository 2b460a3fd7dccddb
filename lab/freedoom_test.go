package lab_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"re2dlab/lab"
	"re2dlab/scenes/scenetest"
	"re2dlab/world/convert"
)

var (
	corpus      = flag.Bool("corpus", false, "try every Freedoom map, and not just a few")
	corpusPoses = flag.Int("corpus-poses", 4, "the cameras to verify in each Freedoom map")
)

func TestFreedoomImportsAndVerifies(t *testing.T) {
	for _, wad := range []string{"/usr/share/games/doom/freedoom1.wad", "/usr/share/games/doom/freedoom2.wad"} {
		data, err := os.ReadFile(wad)
		if err != nil && os.Getenv("RE2DLAB_REQUIRE_GPU") == "" {
			t.Skip("Debian's freedoom is not installed:", err)
		}
		must(t, err)
		first, err := convert.Convert(oneFile(data), wad, convert.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if len(first.Maps) < 32 {
			t.Fatalf("%s has only the maps %q", wad, first.Maps)
		}
		for _, name := range first.Maps {
			// MAP20 has lines that cross, and sides that name the wrong sector.
			if !*corpus && !slices.Contains([]string{"E1M1", "MAP20"}, name) {
				continue
			}
			t.Run(name, func(t *testing.T) {
				dir := t.TempDir()
				if _, err := lab.Import(wad, dir, convert.Options{Map: name}, false); err != nil {
					t.Fatal(err)
				}
				l := openPath(t, dir)
				wantProblems(t, l)
				l.Width, l.Height = 160, 90
				scenetest.ScatterLights(l.State(), rand.New(rand.NewPCG(1, 1)), 150)
				if verdict, err := l.Verify(*corpusPoses, 1, func() {}); err != nil || !verdict.Pass {
					t.Errorf("%v: %+v", err, verdict)
				}
			})
		}
	}
}

// oneFile is a folder in which every name is the same file.
type oneFile []byte

func (f oneFile) ReadFile(string) ([]byte, error) { return f, nil }
func (f oneFile) Check(string) error              { return nil }
