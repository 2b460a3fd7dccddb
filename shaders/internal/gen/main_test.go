package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"re2dlab/shaders/internal/catalog"
)

const preamble = "#version 450\n#extension GL_GOOGLE_include_directive : require\n"

func write(t *testing.T, root, file, text string) {
	t.Helper()
	path := filepath.Join(root, file)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func newRoot(t *testing.T) string {
	t.Helper()
	if _, err := exec.LookPath("glslangValidator"); err != nil && os.Getenv("RE2DLAB_REQUIRE_GPU") == "" {
		t.Skip("glslangValidator is not installed")
	}
	return t.TempDir()
}

// generated returns a current tree whose variants differ in unused bindings.
func generated(t *testing.T) string {
	t.Helper()
	root := newRoot(t)
	write(t, root, "glsl/inner.glsl", "layout(set = 3, binding = 1) uniform U { vec4 u; };\n")
	write(t, root, "glsl/outer.glsl", "#include \"inner.glsl\"\n")
	write(t, root, "glsl/a.frag", preamble+`// variant plain:
// variant rich: TEXTURES BUFFERS
#include "outer.glsl"
#if defined(TEXTURES) && defined(BUFFERS)
layout(set = 2, binding = 1) uniform sampler2DArray pictures;
layout(set = 2, binding = 2) readonly buffer A { vec4 a[]; };
layout(set = 2, binding = 4) readonly buffer B { vec4 b[]; };
#endif
void main() {}
`)
	if err := generate(root); err != nil {
		t.Fatal(err)
	}
	return root
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("error = %v, want one with %q", err, text)
	}
}

func TestUnusedBindingsCount(t *testing.T) {
	manifest, err := catalog.Read(os.DirFS(generated(t)))
	if err != nil || len(manifest) != 2 {
		t.Fatalf("manifest = %v, %v; want two programs", manifest, err)
	}
	for name, want := range map[string]catalog.Resources{
		"a.plain.frag": {UniformBuffers: 2},
		"a.rich.frag":  {Samplers: 2, StorageBuffers: 3, UniformBuffers: 2},
	} {
		if got := manifest[name].Resources; got != want {
			t.Errorf("%s: %+v, want %+v", name, got, want)
		}
	}
}

func TestStaleFormsAreFoundAndMended(t *testing.T) {
	root := generated(t)
	for _, c := range []struct{ file, text, want string }{
		{"glsl/inner.glsl", "\n", "a.rich.frag is older than glsl/a.frag"},
		{"spirv/a.rich.frag.spv", "x", "spirv/a.rich.frag.spv was edited"},
		{"msl/programs.json.zst", "x", "msl/programs.json.zst: "},
		{"spirv/b.vert.spv", "x", "spirv/b.vert.spv is not in the manifest"},
		{"glsl/b.vert", preamble + "void main() {}\n", "b.vert is not compiled"},
		{"glsl/a.frag", preamble + "void main() {}\n", "a.rich.frag has no source"},
	} {
		write(t, root, c.file, c.text)
		wantError(t, catalog.Check(os.DirFS(root)), c.want)
		if err := generate(root); err != nil {
			t.Fatal(err)
		}
		if err := catalog.Check(os.DirFS(root)); err != nil {
			t.Errorf("after changing %s and generating: %v", c.file, err)
		}
	}
}

func TestBadSourcesAreRefused(t *testing.T) {
	for source, want := range map[string]string{
		"layout(set = 0, binding = 0) uniform sampler2D s;":          "the sampler at binding 0 is in set 0; SDL_GPU wants set 2",
		"layout(set = 2, binding = 1) readonly buffer B { int b; };": "storage buffers start at binding 1",
		"layout(set = 2, binding = 0) uniform sampler2D s[2];":       "is not a single sampler",
		"layout(set = 3, binding = 4) uniform U { int u; };":         "SDL_GPU allows 16, 8 and 4",
		"// variant a:\n// variant a: X":                             "a.a.frag is defined twice",
		"nonsense;":                                                  "a.frag:3",
	} {
		root := newRoot(t)
		write(t, root, "glsl/a.frag", preamble+source+"\nvoid main() {}\n")
		wantError(t, generate(root), want)
	}
}

func TestMetalOfAnotherVersionIsStale(t *testing.T) {
	root := generated(t)
	old, err := os.ReadFile(filepath.Join(root, "msl/programs.json.zst"))
	write(t, root, "glsl/a.frag", preamble+"// variant plain:\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(1); }\n")
	if err := errors.Join(err, generate(root)); err != nil {
		t.Fatal(err)
	}
	write(t, root, "msl/programs.json.zst", string(old))
	wantError(t, catalog.Check(os.DirFS(root)), "has another a.plain.frag than the manifest")
}

// Slots that are unused or left out still count, as SDL binds by the declared numbers.
func TestMetalOrderWithGaps(t *testing.T) {
	root := newRoot(t)
	write(t, root, "glsl/a.frag", preamble+`
layout(set = 2, binding = 1) uniform sampler2D picture;
layout(set = 2, binding = 2) readonly buffer A { vec4 v[]; } unused;
layout(set = 2, binding = 4) readonly buffer B { vec4 v[]; } stored;
layout(set = 3, binding = 1) uniform U { vec4 v; } pushed;
layout(location = 0) out vec4 c;
void main() { c = texture(picture, pushed.v.xy) + stored.v[0]; }
`)
	if err := generate(root); err != nil {
		t.Fatal(err)
	}
	programs, err := catalog.Read(os.DirFS(root))
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"picture [[texture(1)]]", "pictureSmplr [[sampler(1)]]", "pushed [[buffer(1)]]", "stored [[buffer(4)]]"} {
		if msl := programs["a.frag"].MSL; !strings.Contains(msl, want) {
			t.Errorf("no %q in\n%s", want, msl)
		}
	}
}
