//go:build cgo && linux

package panels

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"re2dlab/debugviews"
	"re2dlab/internal/output"
	"re2dlab/lab"
	"re2dlab/lab/background"
)

// holdPictures keeps the background device busy, as a very slow scene would, until the test ends.
func holdPictures(u *user) {
	release := make(chan struct{})
	background.Start(u.beside, func() (any, error) { return <-release, nil })
	u.t.Cleanup(func() { close(release) })
}

func TestTypingAndShortcutsDoNotWaitForThePicture(t *testing.T) {
	u := start(t, writeScene(t, nil))
	u.key("ctrl+grave")
	holdPictures(u)
	u.lab.AlwaysDraw = true
	text := strings.Repeat("ab ", 30)
	u.send("type", "--delay", "2", "$.window.title('"+text+"')\r")
	u.send("key", "--delay", "2", "Escape", "F4")
	frames := u.pace.frames
	u.until("the line and the key", func() bool { return u.lab.Title == text && u.lab.View == debugviews.CellID })
	if took := u.pace.frames - frames; took > 5 || !u.lab.Viewer.Busy() {
		t.Errorf("it took %d frames of the window, and the picture is still due: %v", took, u.lab.Viewer.Busy())
	}
}

func TestASlowSceneHasFewerPixelsOnlyWhileItMoves(t *testing.T) {
	dir := writeScene(t, nil)
	dear := `vec3 effect(vec3 c, vec2 uv) { for (int i = 0; i < 300; i++) c += 1e-5 * sceneColor(uv + sin(c.xy * i)); return c; }`
	if err := output.Write(filepath.Join(dir, "effects", "dear.glsl"), []byte(dear)); err != nil {
		t.Fatal(err)
	}
	u := startWith(t, dir, Options{Lab: lab.Options{Shaders: dir}})
	u.viewport.drafts = true
	u.send("keydown", "Left")
	u.until("a draft", func() bool { return u.lab.Viewer.Shown().Draft })
	u.send("keyup", "Left")
	draft := u.lab.Frame()
	u.until("a whole picture", func() bool { return !u.lab.Viewer.Shown().Draft })
	if size := u.lab.Viewer.Shown().Size; size.X != u.lab.Width || slices.Contains(u.lab.History().Comparable(1, u.lab.Frame()), draft) {
		t.Errorf("at rest the picture is %v, or the draft counts in the profiler", size)
	}
}

func TestAScriptReadsComposedText(t *testing.T) {
	useLayout := func(name string) {
		if said, err := exec.Command("setxkbmap", name).CombinedOutput(); err != nil {
			t.Fatalf("setxkbmap: %v: %s", err, said)
		}
	}
	useLayout("de") // which has a dead ^
	t.Cleanup(func() { useLayout("us") })
	u := start(t, writeScene(t, map[string]string{"main.js": `$.re2dWorld.load("map.re2dmap");
		let typed = ""; $.update(() => $.window.title(typed += $.input.text()));`}))
	u.key("dead_circumflex", "e", "F4", "x")
	u.until("the text", func() bool { return strings.HasSuffix(u.lab.Title, "x") })
	if u.lab.Title != "êx" {
		t.Errorf("it has read %q", u.lab.Title)
	}
}

func startAcceptance(b *testing.B) *user {
	u := startAsUsersDo(b, "final_acceptance", Options{Lab: lab.Options{Width: 1280, Height: 720}})
	u.viewport.drafts = true
	u.until("some pictures", func() bool { return u.lab.Frame() > 5 })
	return u
}

// BenchmarkWindowWalking walks forward and turns, by real keys, in the default window.
func BenchmarkWindowWalking(b *testing.B) {
	u := startAcceptance(b)
	walk := func(keys string, duration time.Duration) {
		u.send(append([]string{"keydown"}, strings.Fields(keys)...)...)
		end := time.Now().Add(duration)
		u.until("the time", func() bool { return time.Now().After(end) })
		u.send(append([]string{"keyup"}, strings.Fields(keys)...)...)
	}
	walk("Left", 3300*time.Millisecond) // one turn, which builds the pipelines
	pictures := u.pace.pictures
	for b.Loop() {
		walk("w", 3*time.Second)
		walk("w Left", 3*time.Second)
	}
	b.ReportMetric(float64(u.pace.pictures-pictures)/b.Elapsed().Seconds(), "pictures/s")
	b.ReportMetric(float64(u.lab.Viewer.Shown().Size.X), "pixels-wide")
}

// BenchmarkWindowTyping types 100 characters at once into the console while the scene runs.
func BenchmarkWindowTyping(b *testing.B) {
	u := startAcceptance(b)
	u.key("ctrl+grave")
	c, line := contentOf[*console](u), strings.Repeat("0123 abcd ", 10)
	var late time.Duration
	for b.Loop() {
		before := c.line
		u.send("type", "--delay", "2", line)
		typed := time.Now()
		u.until("the line", func() bool { return c.line == before+line })
		late = max(late, time.Since(typed))
	}
	b.ReportMetric(float64(late.Milliseconds()), "ms-after-last-key")
}
