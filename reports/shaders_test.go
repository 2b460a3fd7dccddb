package reports

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

// withShaders gives runs two shaders, and then the checksums of others or in place of those.
func withShaders(runs []*Run, namesAndSums ...string) []*Run {
	for _, run := range runs {
		run.Shaders = map[string]string{"lit.frag": "1", "world.vert": "1"}
		for pair := range slices.Chunk(namesAndSums, 2) {
			run.Shaders[pair[0]] = pair[1]
		}
	}
	return runs
}

func TestRunsOfDifferentShadersAreKeptApart(t *testing.T) {
	m := quietMachine()
	builtIn := withShaders(m.runs(3, 1))
	edited := withShaders(m.runs(2, 2), "lit.frag", "2")
	r := judged(t, slices.Concat(builtIn, edited, m.runs(1, 1)), nil)
	var repeats []int
	names := map[string]bool{}
	for _, s := range r.Results {
		repeats = append(repeats, len(s.run.Repeats))
		names[s.name()] = true
	}
	if !slices.Equal(repeats, []int{3, 2, 1}) || len(names) != 3 {
		t.Errorf("the sections have %v runs and the names %v, want 3, 2 and 1 under three names", repeats, names)
	}
	wantWords(t, r.String(),
		"have different shaders (lit.frag), and are kept apart", "do not record their shaders",
		"hall at 640x360 (shaders "+edited[0].shaderDigest()+")", "hall at 640x360 (shaders unknown)")
}

func TestAComparisonNamesTheShadersThatDiffer(t *testing.T) {
	runs, base := quietMachine().alternate(6, 0.8)
	r := judged(t, withShaders(runs, "lit.frag", "2", "added.glsl", "1"), withShaders(base, "gone.glsl", "1"))
	s := r.Results[0]
	want := []string{"added.glsl", "gone.glsl", "lit.frag"}
	if !slices.Equal(s.ChangedShaders, want) || s.Outcome != Faster || !r.Pass || len(s.Warnings)+len(r.Warnings) > 0 {
		t.Errorf("the changed shaders are %q, want %q and a pass without warnings:\n%s", s.ChangedShaders, want, r)
	}
	const note = "Shaders that differ from the base's: added.glsl, gone.glsl, lit.frag."
	wantWords(t, r.String(), note)
	wantWords(t, string(r.Markdown()), note)

	if text := judged(t, withShaders(runs), withShaders(base)).String(); strings.Contains(text, "haders") {
		t.Errorf("equal shaders are spoken of:\n%s", text)
	}
	for _, run := range base {
		run.Shaders = nil
	}
	r = judged(t, runs, base)
	wantWords(t, r.String(), "The base does not record its shaders")
	if changed := r.Results[0].ChangedShaders; len(changed) > 0 {
		t.Errorf("against unknown shaders, %q have changed", changed)
	}
}

func TestEachSetOfShadersMeetsItsOwnBase(t *testing.T) {
	m := quietMachine()
	base := append(withShaders(m.runs(6, 1)), withShaders(m.runs(6, 2), "lit.frag", "2")...)
	r := judged(t, withShaders(m.runs(6, 2), "lit.frag", "2"), base)
	if s := r.Results[0]; s.Outcome != Unchanged || len(s.ChangedShaders) > 0 {
		t.Errorf("the slow shader was not compared with itself:\n%s", r)
	}
}

func TestARunFileKeepsItsShaders(t *testing.T) {
	run := firstRun(t)
	if run.Shaders != nil {
		t.Errorf("a file without shaders has %v", run.Shaders)
	}
	run.Shaders = map[string]string{"lit.frag": "ab12"}
	data, err := run.JSON()
	if err != nil {
		t.Fatal(err)
	}
	wantWords(t, string(data), `"shaders":{"lit.frag":"ab12"}`)
	again, err := decodeRun(data)
	if err != nil || !maps.Equal(again.Shaders, run.Shaders) {
		t.Errorf("read again, the run is %+v, %v", again, err)
	}
}

func TestScriptsThatTookTurnsAreNamedWithoutAWarning(t *testing.T) {
	runs, base := quietMachine().alternate(6, 0.8)
	for i := range runs {
		base[i].Eval, runs[i].Eval = "open()", "open()\n;dim()"
	}
	r := judged(t, runs, base)
	wantWords(t, r.String(), "Only the new side ran: dim()", "Pair by pair")
	if warnings := r.Results[0].Warnings; len(warnings) > 0 {
		t.Errorf("it warns: %q", warnings)
	}
}
