package renderer

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"re2dlab/shaders"
	"re2dlab/world"
	"re2dlab/world/compiler"
)

// pillarUnderSky is a map, and the folder that holds only it.
type pillarUnderSky struct{}

func (pillarUnderSky) Check(string) error { return fs.ErrNotExist }

func (pillarUnderSky) ReadFile(string) ([]byte, error) {
	return []byte(`{
		"start": {"x": 4, "y": 0.5},
		"rooms": [{"id": "yard", "polygon": [[0,0], [8,0], [8,8], [0,8]], "floor": 0, "ceiling": 3, "ceilingMaterial": "sky", "light": 0.1}],
		"solids": [{"id": "pillar", "polygon": [[3,4], [4,4], [4,5], [3,5]], "bottom": 0, "top": 2}]
	}`), nil
}

// withColour compiles the shaders with a fragment shader that ends by writing a constant.
func withColour(t *testing.T, file, colour string) *shaders.Set {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../shaders/glsl")); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, file)
	text, err := os.ReadFile(path)
	if err == nil {
		edited := strings.Replace(string(text), "void main()", "void original()", 1) + "void main() { original(); result = " + colour + "; }"
		err = os.WriteFile(path, []byte(edited), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	set, err := shaders.Compile(dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestEditedShadersShowAndUndo(t *testing.T) {
	if _, err := exec.LookPath("glslangValidator"); err != nil && os.Getenv("RE2DLAB_REQUIRE_GPU") == "" {
		t.Skip("glslangValidator is not installed")
	}
	d := openValidated(t)
	r := New(d)
	defer func() {
		r.Close()
		if err := d.Close(); err != nil { // the layer names any pipeline or shader that leaked
			t.Error(err)
		}
	}()
	w, problems := compiler.Compile(pillarUnderSky{}, "yard.re2dmap")
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	frame := Frame{State: world.NewState(w), Camera: w.Start, Width: 96, Height: 54, Settings: new(DefaultSettings())}
	frame.Settings.Post.Tone = true
	lamp := world.NewLight()
	lamp.Key, lamp.At, lamp.Radius = frame.State.NewKey(), world.Vec3{X: 6, Y: 3, H: 1.5}, 10
	frame.State.Lights = append(frame.State.Lights, lamp)

	draw := func(set *shaders.Set, wantShadowUpdates int) []byte {
		t.Helper()
		frame.Shaders = set
		result, err := r.Render(&frame)
		if err != nil {
			t.Fatal(err)
		}
		if got := result.Work.ShadowUpdates; got != wantShadowUpdates {
			t.Errorf("%d lights had their shadows worked out, want %d", got, wantShadowUpdates)
		}
		picture, err := r.Picture()
		if err != nil {
			t.Fatal(err)
		}
		return picture.Pix
	}
	original := draw(nil, 1)
	count := len(r.gpu.Pipelines())
	for _, c := range []struct {
		file, colour string
	}{
		{"sky.frag", "vec4(1, 0, 1, 1)"},
		{"post.frag", "vec4(0.5, 0.5, 0.5, 1)"},
	} {
		set, before := withColour(t, c.file, c.colour), r.gpu.Pipelines()
		r.gpu.UseShaders(set)
		stem := strings.TrimSuffix(c.file, "frag")
		for _, key := range before {
			if kept := slices.Contains(r.gpu.Pipelines(), key); kept == strings.HasPrefix(key.Fragment, stem) {
				t.Errorf("after an edit to %s, the pipeline of %s is kept: %v", c.file, key.Fragment, kept)
			}
		}
		for range 3 {
			edited := draw(set, 0)
			if bytes.Equal(edited, original) || !bytes.Equal(draw(set, 0), edited) {
				t.Errorf("the edit to %s does not show, or not steadily", c.file)
			}
			if !bytes.Equal(draw(nil, 0), original) {
				t.Errorf("undoing the edit to %s does not restore the picture", c.file)
			}
		}
	}
	if len(r.gpu.Pipelines()) != count {
		t.Errorf("%d pipelines, at first %d", len(r.gpu.Pipelines()), count)
	}
}

// The variants that world.vert and world.frag declare must be just those that the passes ask for.
func TestEveryWorldProgramIsCompiledAndUsed(t *testing.T) {
	used := map[string]bool{}
	for _, shared := range []bool{false, true} {
		for _, byNeed := range newScenePrograms(shared) {
			for _, p := range byNeed {
				used[p.Vertex], used[p.Fragment] = true, true
			}
		}
		for _, byBatch := range newViewPrograms(shared) {
			for _, p := range byBatch {
				used[p.Vertex], used[p.Fragment] = true, true
			}
		}
	}
	for name := range used {
		if _, err := (*shaders.Set)(nil).Load(name); err != nil {
			t.Error(err)
		}
	}
	files, _ := filepath.Glob("../shaders/spirv/world.*")
	for _, file := range files {
		if name := strings.TrimSuffix(filepath.Base(file), ".spv"); !used[name] && !strings.Contains(name, "inspect") {
			t.Errorf("no pass uses %s", name)
		}
	}
}
