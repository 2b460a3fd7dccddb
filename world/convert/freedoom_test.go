package convert_test

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"path"
	"slices"
	"testing"

	"re2dlab/internal/shareddata"
	"re2dlab/world/convert"
)

var corpus = flag.Bool("corpus", false, "try every Freedoom map, and not just a few")

func freedoom(t testing.TB, name string) folder {
	t.Helper()
	data, err := os.ReadFile(path.Join("/usr/share/games/doom", name))
	if err != nil && os.Getenv("RE2DLAB_REQUIRE_GPU") == "" {
		t.Skip("Debian's freedoom is not installed:", err)
	}
	if err != nil {
		t.Fatal(err)
	}
	return folder{name: data}
}

type truthPoint struct{ X, Y, Angle, Floor, Ceiling, Light float64 }

func TestFreedoomHasTheRightHeightsAndLight(t *testing.T) {
	files := freedoom(t, "freedoom1.wad")
	data := shareddata.Read(t, "freedoom1-truth.json")
	var truth struct {
		Maps []struct {
			Map     string
			Counts  map[string]int
			Player1 truthPoint
			Samples []truthPoint
		}
	}
	if err := json.Unmarshal(data, &truth); err != nil || len(truth.Maps) != 36 {
		t.Fatal(len(truth.Maps), "maps:", err)
	}
	for _, m := range truth.Maps {
		// These have a self-referencing sector, a duplicate line and a line that lacks its back.
		if !*corpus && !slices.Contains([]string{"E1M1", "E1M6", "E3M6", "E3M7"}, m.Map) {
			continue
		}
		t.Run(m.Map, func(t *testing.T) {
			if len(m.Counts) == 0 || len(m.Samples) == 0 {
				t.Fatalf("the file of sampled points has %d counts and %d samples", len(m.Counts), len(m.Samples))
			}
			scene, s := load(t, files, "freedoom1.wad", convert.Options{Map: m.Map})
			for what, want := range m.Counts {
				if scene.Counts[what] != want {
					t.Errorf("%d %s, want %d", scene.Counts[what], what, want)
				}
			}
			p, start := m.Player1, s.World.Start
			if start.X*32 != p.X || start.Y*32 != p.Y || start.H*32 != p.Floor+41 || math.Mod(start.Yaw+p.Angle, 360) != 90 {
				t.Errorf("the start is %+v, want %+v", start, p)
			}
			for _, p := range m.Samples {
				if p.Floor < p.Ceiling {
					wantSpan(t, s, p.X, p.Y, (p.Floor+p.Ceiling)/2, p.Floor, p.Ceiling, min(p.Light, 255))
				} else {
					wantSolid(t, s, p.X, p.Y, p.Floor+1)
				}
			}
		})
	}
}
