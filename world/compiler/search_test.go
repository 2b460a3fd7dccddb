package compiler

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"re2dlab/world/internal/heights"
	"re2dlab/world/internal/maptest"
	"re2dlab/world/internal/plan"
)

func compiledWith(t *testing.T, text string, few int) []byte {
	t.Helper()
	c := newCompiler(maptest.Files{"m": text}, "m", few)
	c.run()
	if c.problems.Err() != nil {
		t.Fatal(c.problems)
	}
	return c.w.Encode(func(path string) string { return path })
}

func TestSearchingGivesTheWorldThatScanningDoes(t *testing.T) {
	maps := map[string]string{}
	for seed := range uint64(30) {
		maps[fmt.Sprint("seed ", seed)] = string(maptest.Random(seed, 3, 2).Text())
	}
	for _, kind := range maptest.Towers {
		maps[kind] = maptest.Tower(kind, 3*heights.Few)
	}
	for name, text := range maps {
		want := compiledWith(t, text, math.MaxInt)
		for _, few := range []int{0, heights.Few} {
			if !bytes.Equal(compiledWith(t, text, few), want) {
				t.Errorf("%s: searching lists of more than %d gives another world", name, few)
			}
		}
	}
}

// Every cut of a band, and every meeting of two, allocates. So allocations count the work.
func TestATowerCompilesInLinearWork(t *testing.T) {
	for _, kind := range maptest.Towers {
		work := func(storeys int) float64 {
			files := maptest.Files{"m": maptest.Tower(kind, storeys)}
			return testing.AllocsPerRun(1, func() { _, _ = Compile(files, "m") })
		}
		if low, tall := work(128), work(512); tall > 4.4*low {
			t.Errorf("%s: 128 storeys take %v allocations, and 512 take %v", kind, low, tall)
		}
	}
}

func TestACellHoldsAtMost4096Spans(t *testing.T) {
	const crowd = " make more than the limit of 4096 spans at "
	shelf := `"solids": [{"polygon": [[0,0], [9,0], [9,9], [0,9]], "bottom": 1, "top": 1.5},`
	full := maptest.Tower("plain", maxSpansInCell)
	extraRoom := `"rooms": [{"id": "cellar", "polygon": [[0,0], [9,0], [9,9], [0,9]], "floor": -3, "ceiling": -1},`
	tooMany := strings.Replace(full, `"rooms": [`, extraRoom, 1)
	filled := `"solids": [{"polygon": [[0,0], [9,0], [9,9], [0,9]], "bottom": -3, "top": -1},`
	joined := `"openings": [{"polygon": [[0,0], [9,0], [9,9], [0,9]], "between": ["cellar", "a0"]},`
	for _, c := range []struct{ name, text, want string }{
		{"at the limit", full, ""},
		{"one room more", tooMany, `room "a4095" and the rooms over and under it` + crowd + "(4.5, 4.5)"},
		{"a shelf in one room", strings.Replace(full, `"solids": [`, shelf, 1), crowd},
		{"one room more, but filled", strings.Replace(tooMany, `"solids": [`, filled, 1), ""},
		{"one room more, but joined", strings.Replace(tooMany, `"openings": [`, joined, 1), ""},
	} {
		w, problems := Compile(maptest.Files{"m": c.text}, "m")
		switch {
		case c.want == "" && (w == nil || len(w.Spans) != maxSpansInCell):
			t.Errorf("%s: want a world of %d spans, got %v", c.name, maxSpansInCell, problems)
		case c.want != "" && (w != nil || len(problems) != 1 || !strings.Contains(problems[0].Message, c.want)):
			t.Errorf("%s: got %v, want %s", c.name, problems, c.want)
		}
	}
}

func TestStripsAreCountedAsTheyAreCut(t *testing.T) {
	for seed := range uint64(10) {
		c := newCompiler(maptest.Files{"m": string(maptest.Random(seed, 3, 2).Text())}, "m", heights.Few)
		c.run()
		cut := c.plan.FaceCount()
		segments, _ := c.weld()
		uncut, err := plan.Build(segments)
		if err != nil {
			t.Fatal(err)
		}
		c.plan = uncut
		if counted := c.countWithStrips(c.wind()); counted != cut || uncut.FaceCount() == cut {
			t.Errorf("seed %d: %d faces are counted as %d, and cut into %d", seed, uncut.FaceCount(), counted, cut)
		}
	}
}
