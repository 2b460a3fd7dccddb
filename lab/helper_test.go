package lab_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"re2dlab/lab"
	"re2dlab/lab/agent"
	"re2dlab/renderer"
)

// The size of the tests' pictures.
const width, height = 160, 90

var (
	device    *renderer.Device
	deviceErr error
)

func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "re2dlab-test")
	if err != nil {
		panic(err)
	}
	// The driver keeps the user's cache for its shaders; compiled maps go to the tests' own.
	device, deviceErr = renderer.OpenDevice(renderer.DeviceOptions{Software: true})
	if err := os.Setenv("XDG_CACHE_HOME", cache); err != nil {
		panic(err)
	}
	code := m.Run()
	if device != nil {
		if err := device.Close(); err != nil {
			fmt.Fprintln(os.Stderr, err)
			code = 1
		}
	}
	os.RemoveAll(cache)
	os.Exit(code)
}

// houseMap is a hall (x 0 to 10) with a lift and a platform, and east of it, behind the door
// "red", a vault. The camera looks at that door.
const houseMap = `{
  "start": {"x": 6, "y": 4, "yaw": 90},
  "materials": {"grey": {"color": "#808080"}, "brick": {"color": "#a05038"}},
  "rooms": [
    {"id": "hall", "polygon": [[0,0], [10,0], [10,8], [0,8]], "floor": 0, "ceiling": 6, "material": "grey", "light": 0.25},
    {"id": "gate", "polygon": [[10,3], [10.25,3], [10.25,5], [10,5]], "floor": 0, "ceiling": 2.5, "material": "grey", "light": 0.25},
    {"id": "vault", "polygon": [[10.25,0], [16,0], [16,8], [10.25,8]], "floor": 0, "ceiling": 4, "material": "brick", "light": 0.5},
    {"id": "shaft", "in": "hall", "polygon": [[0,0], [2,0], [2,2], [0,2]]}
  ],
  "solids": [{"id": "slab", "polygon": [[0,6], [2,6], [2,8], [0,8]], "bottom": 0.1, "top": 0.3, "material": "grey"}],
  "movers": [
    {"id": "red", "kind": "door", "room": "gate", "seconds": 1},
    {"id": "hoist", "kind": "lift", "room": "shaft", "to": 2, "seconds": 2},
    {"id": "raft", "kind": "platform", "solid": "slab", "to": 3.3}
  ],
  "lights": [{"id": "lamp", "x": 12, "y": 4, "h": 2, "radius": 8, "color": "#ff2020"}]
}`

// house returns the files of a scene that loads houseMap and then runs code, which begins on line 2 of main.js.
func house(code string) map[string]string {
	return map[string]string{"house.re2dmap": houseMap, "main.js": "$.re2dWorld.load('house.re2dmap');\n" + code}
}

// writeFiles puts files, by their slash-separated names, in a folder, and returns that.
func writeFiles(t *testing.T, dir string, files map[string]string) string {
	t.Helper()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// solidPNG returns a picture file of one colour.
func solidPNG(r, g, b uint8) string {
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewPaletted(image.Rect(0, 0, 4, 4), color.Palette{color.RGBA{r, g, b, 255}})) // a buffer takes anything
	return data.String()
}

// open opens a scene made of these files, whose folder is then l.Dir(). The scene may have problems.
func open(t *testing.T, files map[string]string) *lab.Lab {
	t.Helper()
	return openPath(t, writeFiles(t, t.TempDir(), files))
}

// openPath opens a scene. Without a device it skips the test, unless RE2DLAB_REQUIRE_GPU is set.
func openPath(t *testing.T, path string) *lab.Lab {
	t.Helper()
	if deviceErr != nil && os.Getenv("RE2DLAB_REQUIRE_GPU") == "" {
		t.Skip(deviceErr)
	} else if deviceErr != nil {
		t.Fatal(deviceErr)
	}
	l, err := lab.Open(path, lab.Options{Device: device, Width: width, Height: height})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.Close)
	return l
}

// eval returns the value of code as JSON.
func eval(t *testing.T, l *lab.Lab, code string) string {
	t.Helper()
	result, err := l.Eval(code)
	if err != nil {
		t.Fatalf("%s: %v", code, err)
	}
	return string(result)
}

// evalAs returns the value of code as a T.
func evalAs[T any](t *testing.T, l *lab.Lab, code string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(eval(t, l, code)), &value); err != nil {
		t.Fatalf("%s: %v", code, err)
	}
	return value
}

// wantEval checks the value of code, as compact JSON.
func wantEval(t *testing.T, l *lab.Lab, code, want string) {
	t.Helper()
	if got := eval(t, l, code); got != want {
		t.Errorf("%s = %s, want %s", code, got, want)
	}
}

// wantThrow checks that code fails with a message that holds want.
func wantThrow(t *testing.T, l *lab.Lab, code, want string) {
	t.Helper()
	if _, err := l.Eval(code); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: error %v, want one with %q", code, err, want)
	}
}

// wantProblems checks that the scene has one problem for each text, which it holds.
func wantProblems(t *testing.T, l *lab.Lab, want ...string) {
	t.Helper()
	got := l.Problems()
	ok := len(got) == len(want)
	for i := 0; ok && i < len(got); i++ {
		ok = strings.Contains(got[i].String(), want[i])
	}
	if !ok {
		t.Errorf("problems:\n%v\nwant %q", got, want)
	}
}

// advance moves the scene on by frames of 1/60 s without drawing them.
func advance(l *lab.Lab, frames int) {
	for range frames {
		l.Advance(1.0 / 60)
	}
}

// screenshot draws the scene as it is.
func screenshot(t *testing.T, l *lab.Lab) *image.RGBA {
	t.Helper()
	picture, err := l.Screenshot()
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// centre returns the colour in the middle of the picture.
func centre(t *testing.T, l *lab.Lab) color.RGBA {
	t.Helper()
	return screenshot(t, l).RGBAAt(width/2, height/2)
}

// talk runs one session of JSON lines, which begins with a frame. It returns the lines that came
// back: the "ready" event, and then the replies.
func talk(t *testing.T, l *lab.Lab, requests ...string) []string {
	t.Helper()
	var out strings.Builder
	if err := agent.Serve(l, strings.NewReader(strings.Join(requests, "\n")), &out, agent.Options{}); err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
}
