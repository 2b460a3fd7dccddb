package shaders

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func copyOfSources(t *testing.T) string {
	t.Helper()
	if _, err := exec.LookPath("glslangValidator"); err != nil && os.Getenv("RE2DLAB_REQUIRE_GPU") == "" {
		t.Skip("glslangValidator is not installed")
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	dir := filepath.Join(t.TempDir(), "my shädérs")
	must(t, os.CopyFS(dir, os.DirFS("glsl")))
	return dir
}

// edit replaces text in a file, or with no old text writes the file anew.
func edit(t *testing.T, dir, file, old, text string) {
	t.Helper()
	path := filepath.Join(dir, file)
	if old != "" {
		data, err := os.ReadFile(path)
		must(t, err)
		head, tail, found := strings.Cut(string(data), old)
		if !found {
			t.Fatalf("%s has no %q", file, old)
		}
		text = head + text + tail
	}
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o644))
}

const includes = "#version 450\n#extension GL_GOOGLE_include_directive : require\n"

// nested makes overlay.frag take its colour from two includes down.
func nested(t *testing.T, dir, inner string) {
	t.Helper()
	edit(t, dir, "overlay.frag", "", includes+"#include \"lib/outer.glsl\"\nlayout(location = 0) out vec4 result;\nvoid main() { result = colour(); }\n")
	edit(t, dir, "lib/outer.glsl", "", "\n\n#include \"inner.glsl\"\n")
	edit(t, dir, "lib/inner.glsl", "", inner)
}

func wantRedone(t *testing.T, set, last *Set, want ...string) {
	t.Helper()
	now, _ := set.all()
	before, _ := last.all()
	got := slices.DeleteFunc(slices.Sorted(maps.Keys(before)), func(name string) bool { return now[name] == before[name] })
	if !slices.Equal(got, want) {
		t.Errorf("compiled %q, want %q", got, want)
	}
}

func wantFault(t *testing.T, dir, file string, line, column int, words string) {
	t.Helper()
	set, err := Compile(dir, nil)
	faults, _ := errors.AsType[Faults](err)
	if set != nil || len(faults) == 0 {
		t.Fatalf("got a set and error %v, want faults", err)
	}
	if f := faults[0]; f.File != filepath.Join(dir, file) || f.Line != line || f.Column != column || !strings.Contains(f.Message, words) {
		t.Errorf("got %v\nwant %s:%d:%d with %q", err, file, line, column, words)
	}
}

func TestOnlyWhatChangedIsCompiled(t *testing.T) {
	dir := copyOfSources(t)
	var last *Set
	step := func(want ...string) *Set {
		t.Helper()
		set, err := Compile(dir, last)
		must(t, err)
		wantRedone(t, set, last, want...)
		if (set == last) != (want == nil) {
			t.Errorf("with %q changed, the set is last: %v", want, set == last)
		}
		last = set
		return set
	}
	step()
	nested(t, dir, "vec4 colour() { return vec4(1); }")
	white := step("overlay.frag")
	edit(t, dir, "lib/inner.glsl", "", "\ufeffvec4 colour() {\r\n return vec4(0.5); }")
	grey := step("overlay.frag")
	edit(t, dir, "sky.frag", "void main", "// Only a comment.\nvoid main")
	commented := step("sky.frag")
	step()
	if white.Same(nil, "overlay.frag") || white.Same(grey, "overlay.frag") || !commented.Same(grey, "overlay.frag") || !white.Same(nil, "sky.frag") {
		t.Error("Same does not follow the code")
	}
	must(t, os.RemoveAll(dir))
	must(t, os.CopyFS(dir, os.DirFS("glsl")))
	wantRedone(t, step("overlay.frag", "sky.frag"), nil)
}

func TestFaultsAreLocatedThroughIncludes(t *testing.T) {
	for _, c := range []struct {
		inner        string
		line, column int
		words        string
	}{
		{"\n\n\nvec4 colour() { return vec4(1) }\n", 4, 0, "syntax error"},
		{"\r\nvec4 colour() { return tint; }\r\n", 2, 24, "tint: undeclared identifier"},
		{"\n#include \"gone.glsl\"\n", 2, 11, "there is no file lib/gone.glsl"},
		{"#include \"outer.glsl\"\n", 1, 11, "lib/outer.glsl includes itself"},
		{"#include \"../../far.glsl\"\n", 1, 11, "outside the folder"},
		{"\n  layout(set = 2, binding = 0) uniform sampler2D s;\nvec4 colour() { return texture(s, vec2(0)); }", 2, 3, "binds no sampler at set 2, binding 0"},
		{"layout(push_constant) uniform P { vec4 p; };\nvec4 colour() { return p; }", 1, 8, "no push constants"},
		{"layout(location = 9) in vec4 vNew;\nvec4 colour() { return vNew; }", 1, 30, "no output of overlay.vert gives vec4 vNew at location 9"},
	} {
		dir := copyOfSources(t)
		nested(t, dir, c.inner)
		wantFault(t, dir, "lib/inner.glsl", c.line, c.column, c.words)
	}
}

func TestBlocksMustFitTheGoCode(t *testing.T) {
	const uniform, storage = "layout(set = 1, binding = 0) uniform Lens ", "layout(std430, set = 0, binding = 0) "
	for declaration, words := range map[string]string{
		uniform + "{ vec4 eye; };":                              "",
		uniform + "{ vec4 renamed; };":                          "",
		storage + "readonly buffer G { vec4 geometry[]; };":     "",
		uniform + "{ vec4 eyeRest, eye; };":                     "eyeRest is at byte 0 of this uniform buffer, but re2dlab writes it at 16",
		uniform + "{ ivec4 eye; };":                             "eye is ivec4, but re2dlab binds vec4",
		uniform + "{ layout(offset = 512) vec4 extra; };":       "writes nothing for extra, at byte 512",
		storage + "readonly buffer G { vec2 geometry[]; };":     "geometry is vec2 in elements of 8 bytes, but re2dlab binds vec4 in elements of 16 bytes",
		storage + "buffer G { vec4 geometry[]; };":              "geometry is writable",
		"layout(set = 1, binding = 3) uniform New { vec4 n; };": "binds no uniform buffer at set 1, binding 3",
		"layout(set = 0, binding = 0) uniform sampler2D s;":     "binds no sampler at set 0, binding 0",
	} {
		dir := copyOfSources(t)
		edit(t, dir, "sky.frag", "", "#version 450\nvoid main() {}\n")
		edit(t, dir, "sky.vert", "", "#version 450\n"+declaration+"\nvoid main() { gl_Position = vec4(0); }\n")
		if words != "" {
			wantFault(t, dir, "sky.vert", 2, 1, words)
		} else if _, err := Compile(dir, nil); err != nil {
			t.Errorf("%s: %v", declaration, err)
		}
	}
}

func TestSamplerMustKeepItsKind(t *testing.T) {
	dir := copyOfSources(t)
	edit(t, dir, "sky.frag", "", "#version 450\nlayout(set = 2, binding = 0) uniform usampler2DArray s;\nvoid main() {}\n")
	wantFault(t, dir, "sky.frag", 2, 1, "s is usampler2DArray, but re2dlab binds sampler2D")
}

func TestHalfSavedFolders(t *testing.T) {
	dir := copyOfSources(t)
	edit(t, dir, "sky.frag", "", "#version 450\n")
	wantFault(t, dir, "sky.frag", 0, 0, "entry point")
	edit(t, dir, "bloom.frag", "// variant blur", "// blur")
	wantFault(t, dir, "bloom.frag", 0, 0, "draws with bloom.blur.frag")
	wantFault(t, t.TempDir(), "", 0, 0, "no file here has the name")
	wantFault(t, filepath.Join(dir, "nowhere"), "", 0, 0, "no such folder")
}

func TestMissingCompilerSaysHowToInstallIt(t *testing.T) {
	dir := copyOfSources(t)
	t.Setenv("PATH", t.TempDir())
	edit(t, dir, "world.frag", "void main", "\nvoid main")
	_, err := Compile(dir, nil)
	if faults, _ := errors.AsType[Faults](err); len(faults) != 1 || !strings.Contains(err.Error(), "apt install glslang-tools") {
		t.Errorf("got %v, want one fault that names the package", err)
	}
}

func TestSourcesListsMissingFilesToo(t *testing.T) {
	dir := copyOfSources(t)
	want, err := filepath.Glob(filepath.Join(dir, "*"))
	must(t, err)
	nested(t, dir, "#include \"later.glsl\"\n")
	must(t, os.Remove(filepath.Join(dir, "ui.frag")))
	for _, file := range []string{"inner", "later", "outer"} {
		want = append(want, filepath.Join(dir, "lib", file+".glsl"))
	}
	slices.Sort(want)
	if got := (Folder{Dir: dir}).Sources(); !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

// onlyEdited returns a folder that holds nothing but one edited file.
func onlyEdited(t *testing.T, file, old, text string) string {
	t.Helper()
	copied, dir := copyOfSources(t), t.TempDir()
	edit(t, copied, file, old, text)
	must(t, os.Rename(filepath.Join(copied, file), filepath.Join(dir, file)))
	return dir
}

func TestAnEditCompilesFirstWhatFramesUse(t *testing.T) {
	dir := onlyEdited(t, "lights.glsl", "0.25 + 0.75", "0.5 + 0.5")
	first, err := Compile(dir, nil)
	must(t, err)
	const used, unused = "world.solid-shaded.frag", "world.masked-shaded.frag"
	first.NoteUses([]string{used})
	edit(t, dir, "lights.glsl", "0.5 + 0.5", "0.75 + 0.25")
	set, err := Compile(dir, first)
	must(t, err)
	if set.programs[used] == nil || set.programs[unused] != nil || set.Same(first, unused) {
		t.Errorf("%d programs are deferred", len(set.deferred))
	}
	edited, err := set.Load(unused)
	must(t, err)
	original, err := (*Set)(nil).Load(unused)
	must(t, err)
	if slices.Equal(edited.SPIRV, original.SPIRV) || edited.Samplers != original.Samplers {
		t.Error("a deferred program lacks the edit, or its samplers")
	}
}

func TestASecondRunNeedsNoCompiler(t *testing.T) {
	dir := onlyEdited(t, "background.frag", "frame.background", "vec4(1)")
	first, err := Compile(dir, nil)
	must(t, err)
	t.Setenv("PATH", t.TempDir())
	second, err := Compile(dir, nil)
	must(t, err)
	if !second.Same(first, "background.frag") || second.Same(nil, "background.frag") {
		t.Error("the cache gave another program")
	}

	kept, err := filepath.Glob(filepath.Join(os.Getenv("XDG_CACHE_HOME"), "re2dlab", "shaders", "*"))
	must(t, err)
	edit(t, filepath.Dir(kept[0]), filepath.Base(kept[0]), `"SPIRV":"AwI`, `"SPIRV":"AAA`)
	if _, err := Compile(dir, nil); err == nil {
		t.Error("a damaged entry was taken")
	}
}

func TestAFaultInABuiltInFileSaysSo(t *testing.T) {
	dir := onlyEdited(t, "frame.glsl", "vec4 background;", "vec4 renamed;")
	if _, err := Compile(dir, nil); err == nil || !strings.Contains(err.Error(), "(in the built-in background.frag)") {
		t.Errorf("got %v", err)
	}
}
