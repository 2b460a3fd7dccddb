package renderer_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"re2dlab/renderer"
	"re2dlab/renderer/internal/gpu"
	"re2dlab/scenes/scenetest"
	"re2dlab/shaders"
	"re2dlab/world"
)

func ownShaders(t *testing.T) *shaders.Set {
	dir := t.TempDir()
	if err := os.CopyFS(dir, shaders.Examples()); err != nil {
		t.Fatal(err)
	}
	blind := "vec3 effect(vec3 color, vec2 uv) { return vec3(uv, 0.0); }" // which reads no texture
	if err := os.WriteFile(filepath.Join(dir, "effects", "blind.glsl"), []byte(blind), 0o666); err != nil {
		t.Fatal(err)
	}
	set, err := shaders.Compile(dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// Metal draws wrongly after a pipeline that has declared less than is bound, and any back end after one
// that declares more.
func TestEveryPipelineDeclaresJustWhatIsBound(t *testing.T) {
	set, drawn := ownShaders(t), map[string]bool{}
	check := func(s *scenetest.Scene) {
		s.Shaders = set
		s.Draw()
		for _, call := range s.Calls() {
			vertex, _ := set.Load(call.Program.Vertex)
			fragment, _ := set.Load(call.Program.Fragment)
			forVertex, forFragment := call.Bound.Declared(vertex), call.Bound.Declared(fragment)
			if forVertex != (gpu.Bound{Buffers: call.Bound.Buffers}) || forFragment != (gpu.Bound{Textures: call.Bound.Textures}) {
				t.Errorf("%+v declares %+v and %+v", call, forVertex, forFragment)
			}
			file, _, _ := strings.Cut(call.Program.Fragment, ".")
			drawn[file] = true
		}
	}
	cutaway := yard(t)
	cutaway.Camera = world.Camera{X: -25, H: 2, Yaw: 90, FOV: 90}
	for _, s := range []*scenetest.Scene{cutaway, furnished(t), flat(t, meadow(1).ReadFile, "m.tmx", 64, 45)} {
		post := &s.Settings.Post
		post.Bloom, post.MaxBlur, post.Antialias = 1, 4, true
		check(s)
		s.Keep = s.Width / 2
		for _, view := range []renderer.View{
			{}, {Channel: renderer.Depth}, {Channel: renderer.Overdraw}, {Channel: renderer.Own, Own: "heights"},
		} {
			s.View = view
			check(s)
		}
	}
	for _, file := range strings.Fields("world sky background bloom focus antialias post paint tiles canvas") {
		if !drawn[file] {
			t.Errorf("nothing has drawn with %s.frag, only with %v", file, drawn)
		}
	}
}
