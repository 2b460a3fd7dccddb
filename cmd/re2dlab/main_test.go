package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
)

// asProgram, in the environment, makes the test binary be re2dlab.
const asProgram = "RE2DLAB_TEST_AS_PROGRAM"

// cacheHome stands in for the user's cache. The runs share it, so that the driver compiles each shader once.
var cacheHome string

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	var err error
	if cacheHome, err = os.MkdirTemp("", "re2dlab-test"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(cacheHome)
	m.Run()
}

const cellMap = `{
  "start": {"x": 2, "y": 2},
  "rooms": [{"id": "cell", "polygon": [[0,0], [4,0], [4,4], [0,4]], "floor": 0, "ceiling": 3, "light": 0.5}]
}`

// A user runs the program in a folder of their own, with no display.
type user struct {
	*testing.T
	dir string
	env []string

	program string // that they run, unless it is re2dlab
	before  string // shell commands that come first
	input   string
}

// newUser makes a folder that holds the scene "cell", which turns red after a second, and some faulty files.
func newUser(t *testing.T) *user {
	u := &user{T: t, dir: t.TempDir()}
	u.env = []string{asProgram + "=1", "XDG_CACHE_HOME=" + cacheHome, "XDG_RUNTIME_DIR=" + u.dir, "R2D_GPU=vulkan"}
	for name, text := range map[string]string{
		"cell/cell.re2dmap": cellMap,
		"cell/main.js": `const world = $.re2dWorld.load("cell.re2dmap"); console.log("loaded");
			$.update(() => $.time() >= 1 && world.span("cell").light({color: "#ff0000"}));`,
		"cell/project.json": `{"width": 64, "height": 36, "shots": {"late": {"time": 1.1, "width": 32, "height": 20}}}`,
		"broken/main.js":    "\nnothing();",
		"bad.re2dmap":       strings.NewReplacer(`"floor": 0`, `"floor": 5`, `"light"`, `"ligth"`).Replace(cellMap),
	} {
		u.write(name, text)
	}
	return u
}

func (u *user) write(name, text string) {
	u.Helper()
	name = filepath.Join(u.dir, name)
	u.must(os.MkdirAll(filepath.Dir(name), 0o777))
	u.must(os.WriteFile(name, []byte(text), 0o666))
}

var deviceError = sync.OnceValue(func() error {
	device, err := renderer.OpenDevice(renderer.DeviceOptions{})
	if err != nil {
		return err
	}
	return device.Close()
})

// withGPU skips the test where there is no device, unless RE2DLAB_REQUIRE_GPU is set.
func (u *user) withGPU() *user {
	if os.Getenv("RE2DLAB_REQUIRE_GPU") == "" && deviceError() != nil {
		u.Skip(deviceError())
	}
	return u
}

func (u *user) command(line string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		u.Fatal(err)
	}
	cmd := exec.CommandContext(u.Context(), cmp.Or(u.program, self), strings.Fields(line)...)
	if u.before != "" {
		cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-ec", u.before + `; exec "$@"`, "sh"}, cmd.Args...)
	}
	for _, setting := range os.Environ() {
		if name, _, _ := strings.Cut(setting, "="); name != "DISPLAY" && name != "WAYLAND_DISPLAY" && name != "SDL_VIDEO_DRIVER" {
			cmd.Env = append(cmd.Env, setting)
		}
	}
	cmd.Dir, cmd.Env = u.dir, append(cmd.Env, u.env...)
	return cmd
}

// run checks a command's exit code and what its standard error holds, and returns its standard output.
func (u *user) run(line string, code int, messages ...string) string {
	u.Helper()
	var stdout, stderr strings.Builder
	cmd := u.command(line)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(u.input), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != code {
		u.Fatalf("re2dlab %s: %v, want exit code %d\n%s%s", line, err, code, &stdout, &stderr)
	}
	for _, message := range messages {
		if strings.Count(stderr.String(), message) != 1 {
			u.Errorf("re2dlab %s said %q, want %q once", line, &stderr, message)
		}
	}
	return stdout.String()
}

// result runs a command with --json, which must print one object and nothing else.
func (u *user) result(line string, code int, messages ...string) (value map[string]any) {
	u.Helper()
	out := u.run(line+" --json", code, messages...)
	if err := json.Unmarshal([]byte(out), &value); err != nil {
		u.Fatalf("re2dlab %s --json printed %q: %v", line, out, err)
	}
	return value
}

func (u *user) read(name string) []byte {
	u.Helper()
	data, err := os.ReadFile(filepath.Join(u.dir, name))
	if err != nil {
		u.Fatal(err)
	}
	return data
}

func (u *user) picture(name string) image.Image {
	u.Helper()
	picture, err := png.Decode(bytes.NewReader(u.read(name)))
	if err != nil {
		u.Fatal(err)
	}
	return picture
}

func TestShot(t *testing.T) {
	u := newUser(t).withGPU()
	for flags, want := range map[string]string{
		"":                                     "64x36 grey",
		"--time 1.1 --width 20 --height 10":    "20x10 red",
		"--camera late":                        "32x20 red",
		"--camera late --time 0 --width 8":     "8x20 grey",
		"--camera -1,-1,1,225,-5,30":           "64x36 black",
		"--eval $.re2dWorld.post({flash:1})":   "64x36 red",
		"--device software --view light-level": "64x36 other",
	} {
		result := u.result("shot cell -o out/a.png "+flags, 0, "loaded")
		picture := u.picture("out/a.png")
		size, hue := picture.Bounds().Size(), "other"
		switch r, g, b, _ := picture.At(size.X/2, size.Y/2).RGBA(); {
		case max(r, g, b) < 0x2000:
			hue = "black"
		case r == g && g == b:
			hue = "grey"
		case g == 0 && b == 0:
			hue = "red"
		}
		if got := fmt.Sprintf("%dx%d %s", size.X, size.Y, hue); got != want || result["width"] != float64(size.X) || result["path"] != "out/a.png" {
			t.Errorf("%q: %s, want %s; %v", flags, got, want, result)
		}
	}
}

func TestACompiledMapIsRepeatableAndLooksTheSame(t *testing.T) {
	u := newUser(t).withGPU()
	if counts := u.result("compile cell/cell.re2dmap -o a.re2dworld", 0)["counts"].(map[string]any); counts["surfaces"] != 6.0 {
		t.Errorf("counts: %v", counts)
	}
	u.run("compile cell/cell.re2dmap -o b.re2dworld", 0)
	u.run("shot cell/cell.re2dmap -o a.png --width 64 --height 36", 0)
	u.run("shot a.re2dworld -o b.png --width 64 --height 36", 0)
	if !bytes.Equal(u.read("a.re2dworld"), u.read("b.re2dworld")) || !bytes.Equal(u.read("a.png"), u.read("b.png")) {
		t.Error("the worlds or their pictures differ")
	}
	scenetest.WantDetail(t, "the map", u.picture("a.png"))
}

func TestCompileReportsEveryFaultAndWritesNothing(t *testing.T) {
	u := newUser(t)
	u.env = append(u.env, "VK_DRIVER_FILES=none", "VK_ICD_FILENAMES=none")
	result := u.result("compile bad.re2dmap -o bad.re2dworld", badInput, `room "cell" has ceiling 3 <= floor 5`, `did you mean "light"?`)
	if errs := result["errors"].([]any); len(errs) != 1 || errs[0].(map[string]any)["line"] != 3.0 || len(result["warnings"].([]any)) != 1 {
		t.Errorf("result: %v", result)
	}
	if _, err := os.Stat(filepath.Join(u.dir, "bad.re2dworld")); err == nil {
		t.Error("a faulty map was written")
	}
	u.run("compile cell/cell.re2dmap -o cell/cell.re2dmap", badInput, "which it is made from")
	if out := u.run("compile cell/cell.re2dmap", 0); !strings.Contains(out, "1 rooms") {
		t.Errorf("a check printed %q", out)
	}
}

func TestVerify(t *testing.T) {
	u := newUser(t).withGPU()
	result := u.result("verify cell --poses 3 --seed 7 --width 64 --height 36", 0)
	if got := fmt.Sprint(result["poses"], result["pixels"], result["wrong_owner"], result["wrong_depth"], result["wrong_shadow"], result["cracks"], result["culling_changed"]); got != "3 6912 0 0 0 0 0" {
		t.Errorf("result: %v", result)
	}
}

func TestBadInputSaysWhatToDo(t *testing.T) {
	u := newUser(t).withGPU()
	for line, message := range map[string]string{
		"shot cell":                             "missing flags: --output",
		"shot cell -o a.png --widht 5":          `did you mean "--width"?`,
		"shot cell -o a.png --width 0":          "from 1 to 16384",
		"shot cell -o a.png --time -1":          "from 0 to 3600",
		"shot cell -o a.png --view deph":        `did you mean "depth"?`,
		"shot cell -o a.png --camera lat":       `did you mean "late"?`,
		"shot cell -o a.png --eval oops":        "'oops' is not defined",
		"shot cell -o a.png --gpu glide":        "use --gpu vulkan, or see --list-gpu",
		"shot cell -o cell":                     "cell would overwrite cell",
		"shot final_aceptance -o a.png":         `did you mean "final_acceptance"?`,
		"shot . -o a.png":                       "it has no main.js",
		"shot broken -o a.png":                  "main.js:2:1: ReferenceError",
		"verify bad.re2dmap":                    "has ceiling 3 <= floor 5",
		"verify cell --poses 0":                 "at least 1",
		"compile gone.re2dmap":                  "gone.re2dmap: file does not exist",
		"compile a.re2dworld":                   "compiled already",
		"cell":                                  "no display: run from a desktop",
		"cell --headless":                       "--headless needs --agent",
		"cell --agent --headless --fixed-dt -1": "--fixed-dt must be from 0",
	} {
		if result := u.result(line, badInput, message); result["ok"] != false {
			t.Errorf("re2dlab %s: %v", line, result)
		}
	}
	if _, err := os.Stat(filepath.Join(u.dir, "a.png")); err == nil {
		t.Error("a failed shot left a picture")
	}
}

func TestChoosingAGPU(t *testing.T) {
	u := newUser(t).withGPU()
	if out := u.run("--list-gpu", 0); !strings.Contains(out, "vulkan     ready") {
		t.Errorf("--list-gpu printed %q", out)
	}
	u.env = append(u.env, "R2D_GPU=glide")
	u.run("shot cell -o a.png", badInput, `unknown GPU back end "glide"`)
	u.env = append(u.env, "VK_DRIVER_FILES=none", "VK_ICD_FILENAMES=none")
	u.run("shot cell -o a.png --gpu vulkan", badInput, "sudo apt install libvulkan1 mesa-vulkan-drivers")
	if out := u.run("--list-gpu --json", 0); !strings.Contains(out, `{"name":"vulkan","usable":false,"detail":"no usable Vulkan driver`) {
		t.Errorf("--list-gpu printed %q", out)
	}
}

func TestHelpNamesTheCommands(t *testing.T) {
	if out := newUser(t).run("--help", 0); !strings.Contains(out, "shot --output=FILE.png <scene>") {
		t.Errorf("--help printed %q", out)
	}
	if out := newUser(t).run("help bench", 0); !strings.HasPrefix(out, "Usage: re2dlab bench") {
		t.Errorf("help bench printed %q", out)
	}
}

func TestAnAgentGetsEachReplyAtOnceAndNothingElse(t *testing.T) {
	cmd := newUser(t).withGPU().command("cell --agent --headless --fixed-dt 0.25")
	in, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewScanner(out)
	for _, e := range [][2]string{
		{"", `"event":"ready"`},
		{`{"cmd": "step", "frames": 3}`, `{"frame":4,"ok":true,"time":1}`},
		{`{"cmd": "eval", "code": "console.log('aside'); $.window.size().width"}`, `{"ok":true,"result":64}`},
	} {
		fmt.Fprintln(in, e[0])
		if !lines.Scan() || !strings.Contains(lines.Text(), e[1]) {
			t.Fatalf("%s: got %q, want %s", e[0], lines.Text(), e[1])
		}
	}
	if err := in.Close(); err != nil || lines.Scan() {
		t.Errorf("after the end of the input: %v, %q", err, lines.Text())
	}
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}
