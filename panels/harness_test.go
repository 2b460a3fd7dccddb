//go:build cgo && linux

// The harness runs the real workbench on an X server of its own, with validation on, and acts on
// it as a user would, through xdotool:
//
//	u := start(t, writeScene(t, nil))    // or any scene; u is the *workbench too
//	u.click("tab/Log")                   // a widget, by name
//	u.menu("View", "Wipe")
//	u.key("ctrl+o")                      // X key names; also keyDown and keyUp
//	u.fill("Log/filter", "door")         // click a field and type over its text
//	u.drag(u.at("Viewport/picture", 0.2, 0.5), u.at("Viewport/picture", 0.8, 0.5))
//	u.until("the view", func() bool { return u.lab.View == debugviews.Depth })
//	u.shot("log")                        // writes log.png if RE2DLAB_SHOTS names a folder
//
// A widget's name is "Panel/label", "Dialog title/label", "tab/Panel" or "status/…". The helpers
// of package ui name theirs; after a plain ImGui call, use ui.Mark or ui.Describe. Only what can be
// seen has a name, and a wrong one fails with the list of those there are. The main loop turns only
// inside these calls, on the test's goroutine, so between them a test may read and set anything.
// Every window starts from empty settings, at 960x600 in the layout "All"; startWith takes other options.
//
//	RE2DLAB_SHOTS=/tmp/shots .ci/with-software-gpu go test ./panels -run TestLooks

package panels

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/internal/output"
	"re2dlab/panels/internal/ui"
	"re2dlab/panels/internal/xvfb"
	"re2dlab/renderer"
)

func TestMain(m *testing.M) { xvfb.Run(m, 2600, 1500) }

const timeLimit = 60 * time.Second

// A user sits at a workbench.
type user struct {
	*workbench
	t     testing.TB
	id    string                // the X window
	marks map[string]imgui.Rect // where the widgets are
}

// contentOf returns the state of the panel of a type.
func contentOf[T any](u *user) T {
	u.t.Helper()
	for _, p := range u.dock.Panels() {
		if content, ok := p.Content.(T); ok {
			return content
		}
	}
	panic(fmt.Sprintf("no panel is a %T", *new(T)))
}

const twoRooms = `{"version": 2, "start": {"x": 5, "y": 1, "h": 1.65},
"materials": {"grey": {"color": "#909090"}},
"rooms": [
  {"id": "hall", "polygon": [[0,0], [10,0], [10,8], [0,8]], "floor": 0, "ceiling": 4, "material": "grey", "light": {"level": 0.5}},
  {"id": "nook", "polygon": [[4,8], [6,8], [6,12], [4,12]], "floor": 0.2, "ceiling": 3, "material": "grey"}],
"lights": [{"id": "lamp", "x": 3, "y": 5, "h": 2, "radius": 6, "color": "#ff8040"}]}`

// writeScene writes a scene that stands still, of twoRooms as "map.re2dmap", with files added or replaced.
func writeScene(t *testing.T, files map[string]string) (folder string) {
	t.Helper()
	folder = t.TempDir()
	all := map[string]string{"map.re2dmap": twoRooms, "main.js": `$.ready(() => { $.re2dWorld.load("map.re2dmap"); });`}
	maps.Copy(all, files)
	for name, text := range all {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func start(t *testing.T, scene string) *user {
	t.Helper()
	return startWith(t, scene, Options{})
}

func startWith(t *testing.T, scene string, o Options) *user {
	t.Helper()
	u := startAsUsersDo(t, scene, o)
	if !o.Player {
		u.dock.UseLayout("All")
		u.settle()
	}
	return u
}

// startAsUsersDo leaves the default layout. Only a benchmark goes without validation.
func startAsUsersDo(t testing.TB, scene string, o Options) *user {
	t.Helper()
	_, timed := t.(*testing.B)
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	runtime.LockOSThread()
	device, err := renderer.OpenDevice(renderer.DeviceOptions{Window: true, Software: true, Validate: !timed})
	if err != nil {
		t.Fatal(err)
	}
	u := &user{t: t}
	t.Cleanup(func() {
		if u.workbench != nil {
			u.close()
		}
		if err := device.Close(); err != nil {
			t.Error(err)
		}
		runtime.UnlockOSThread()
	})
	o.Lab.Device, o.Lab.Width, o.Lab.Height = device, cmp.Or(o.Lab.Width, 960), cmp.Or(o.Lab.Height, 600)
	u.launch(scene, o)
	t.Cleanup(func() { u.xdotool("mouseup", "1", "mouseup", "2", "mouseup", "3") })
	return u
}

func (u *user) launch(scene string, o Options) {
	u.t.Helper()
	var err error
	if u.workbench, err = open(scene, o); err != nil {
		u.t.Fatal(err)
	}
	u.marks = ui.RecordMarks()
	u.viewport.drafts = false // they depend on the machine's speed
	windows, err := sdl.GetWindows()
	if err != nil {
		u.t.Fatal(err)
	}
	properties, err := windows[0].Properties()
	if err != nil {
		u.t.Fatal(err)
	}
	u.id = fmt.Sprint(properties.NumberProperty("SDL.window.x11.window", 0))
	u.xdotool("mousemove", "0", "0", "windowfocus", "--sync", u.id)
	u.until("focus", func() bool { return windows[0].Flags()&sdl.WINDOW_INPUT_FOCUS != 0 })
}

// restart closes the workbench and opens it again, with the settings that it saved.
func (u *user) restart() {
	u.t.Helper()
	scene, options := u.lab.Scene(), u.options
	u.close()
	u.launch(scene, options)
}

// until turns the main loop, at least once, until done.
func (u *user) until(what string, done func() bool) {
	u.t.Helper()
	deadline := time.Now().Add(timeLimit)
	for u.runOnce(); !done(); u.runOnce() {
		if u.failure != nil || time.Now().After(deadline) {
			u.shot("failed-" + filepath.Base(u.t.Name()))
			u.t.Fatalf("gave up waiting for %s (%v); the widgets are %q", what, u.failure, slices.Sorted(maps.Keys(u.marks)))
		}
	}
}

// settle turns the main loop until it has answered all that has happened.
func (u *user) settle() {
	u.t.Helper()
	idle := func() bool { return u.pace.pendingFrames == 0 && len(u.pace.queue) == 0 && u.opener.loading == nil }
	u.until("the window to settle", idle)
	drawing := func() bool { return u.lab.Viewer.Busy() && !u.pace.hidden }
	// The picture that is under way may be from before; the one after it is not.
	for enough := u.pace.pictures + 2; drawing() && u.pace.pictures < enough; {
		seen := u.pace.pictures
		u.until("a picture", func() bool { return u.pace.pictures > seen || !drawing() })
	}
	if !idle() {
		u.until("the window to settle", idle)
	}
}

// xdotool runs one command line, and lets the workbench answer.
func (u *user) xdotool(args ...string) {
	u.t.Helper()
	u.send(args...)
	u.settle()
}

// send is xdotool without waiting, for when events do not stop.
func (u *user) send(args ...string) {
	u.t.Helper()
	var said bytes.Buffer
	command := exec.Command("xdotool", args...)
	command.Stderr = &said
	if err := command.Run(); err != nil {
		u.t.Fatalf("%s: %v: %s", command, err, &said)
	}
}

// sees reports whether a widget was on the screen in the last frame.
func (u *user) sees(name string) bool {
	_, ok := u.marks[name]
	return ok
}

// find waits for a widget, and returns where it is in the window.
func (u *user) find(name string) imgui.Rect {
	u.t.Helper()
	if !u.sees(name) {
		u.until(fmt.Sprintf("%q", name), func() bool { return u.sees(name) })
	}
	return u.marks[name]
}

// at returns a point of a widget, by shares of its width and height.
func (u *user) at(name string, x, y float32) imgui.Vec2 {
	u.t.Helper()
	r := u.find(name)
	return imgui.NewVec2(r.Min.X+(r.Max.X-r.Min.X)*x, r.Min.Y+(r.Max.Y-r.Min.Y)*y)
}

// moveTo moves the pointer to a point of the window, and then does more with xdotool.
func (u *user) moveTo(p imgui.Vec2, more ...string) {
	u.t.Helper()
	u.xdotool(append([]string{"mousemove", "--window", u.id, "--", fmt.Sprint(int(p.X)), fmt.Sprint(int(p.Y))}, more...)...)
}

func (u *user) clickAt(p imgui.Vec2) {
	u.t.Helper()
	u.moveTo(p) // a tab must see the pointer before the press
	u.xdotool("click", "--delay", "0", "1")
}

func (u *user) click(name string) {
	u.t.Helper()
	u.clickAt(u.at(name, 0.5, 0.5))
}

// menu clicks a menu of the bar, and then its entries.
func (u *user) menu(menu string, entries ...string) {
	u.t.Helper()
	u.click("menu/" + menu)
	for _, entry := range entries {
		u.click("menu/" + menu + "/" + entry)
	}
}

// drag presses the left button at the first point, moves through the others and lets go.
func (u *user) drag(points ...imgui.Vec2) {
	u.t.Helper()
	u.moveTo(points[0], "mousedown", "1")
	for _, p := range points[1:] {
		u.moveTo(p)
	}
	u.xdotool("mouseup", "1")
}

// key taps keys one at a time: SDL takes two taps in one millisecond for a repeat.
func (u *user) key(keys ...string) {
	u.t.Helper()
	for _, key := range keys {
		u.xdotool("key", "--delay", "0", key)
	}
}

// keyDown holds a key until keyUp, or the end of the test.
func (u *user) keyDown(key string) {
	u.t.Helper()
	u.t.Cleanup(func() { u.keyUp(key) })
	u.xdotool("keydown", key)
}

func (u *user) keyUp(key string) { u.t.Helper(); u.xdotool("keyup", key) }

// write types text, in which "\n" is Enter.
func (u *user) write(text string) {
	u.t.Helper()
	u.xdotool("type", "--delay", "0", "--", strings.ReplaceAll(text, "\n", "\r"))
}

// fill clicks a text field and types over what it holds.
func (u *user) fill(name, text string) {
	u.t.Helper()
	u.click(name)
	u.key("ctrl+a")
	u.write(text)
}

// screen returns the window's pixels.
func (u *user) screen() *image.RGBA {
	u.t.Helper()
	picture, err := u.window.Capture(u.build)
	if err != nil {
		u.t.Fatal(err)
	}
	return picture
}

// shot writes the window to a PNG of this name, if RE2DLAB_SHOTS names a folder.
func (u *user) shot(name string) {
	u.t.Helper()
	if folder := os.Getenv("RE2DLAB_SHOTS"); folder != "" {
		if err := output.WritePNG(filepath.Join(folder, name+".png"), u.screen()); err != nil {
			u.t.Fatal(err)
		}
	}
}

// clipped lists the widgets that reach past the right edge of the window or of their panel.
func (u *user) clipped() (names []string) {
	for name, r := range u.marks {
		edge := imgui.CurrentIO().DisplaySize().X
		panel, _, _ := strings.Cut(strings.TrimPrefix(name, "tab/"), "/")
		if window := imgui.InternalFindWindowByName("###" + panel); window.CData != nil {
			edge = window.Pos().X + window.Size().X
		}
		if r.Max.X > edge {
			names = append(names, name)
		}
	}
	return names
}
