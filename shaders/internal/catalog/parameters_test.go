package catalog

import (
	"strings"
	"testing"
	"testing/fstest"
)

// Whatever a file holds, its parameters are within their limits, and no line of it moves.
func FuzzParameters(f *testing.F) {
	f.Add("#pragma parameter a \"A\" 1 0 2 0.5\n#pragma parameter a \"A\" 1 0 2 0.5\nfloat b;")
	f.Add("/* #pragma parameter */\n# pragma parameter b \"\" 1e999 nan 2 // c")
	f.Fuzz(func(t *testing.T, text string) {
		files := fstest.MapFS{"a.frag": {Data: []byte("#version 450\n#include \"b.glsl\"")}, "b.glsl": {Data: []byte(text)}}
		targets, _ := Targets(files, []string{"a.frag"})
		parameters, _ := BindParameters(targets)
		for _, p := range parameters {
			if !(p.Min <= p.Default && p.Default <= p.Max && p.Step >= 0) {
				t.Errorf("got %+v", p)
			}
		}
		before, after := targets[0].Texts["b.glsl"], targets[0].ForCompiler()["b.glsl"]
		if strings.Count(before, "\n") != strings.Count(after, "\n") {
			t.Errorf("%q became %q", before, after)
		}
	})
}
