//go:build cgo

package panels

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/internal/output"
	"re2dlab/lab"
	"re2dlab/world/convert"
)

const recentScenes = 10

// An opener is the dialog that opens another scene.
type opener struct {
	*workbench
	open        bool
	path, fault string
}

func init() {
	register(func(b *workbench) {
		o := &opener{workbench: b}
		b.rememberScene()
		b.onFrame(o.draw)
		b.addCommands("File", 0,
			command{
				name: "Open…", key: "Ctrl+O", about: "Open a scene folder or a map. You can also drop one on the window.",
				run: func() { o.open, o.fault = true, "" }, enabled: b.mayOpen,
			},
			command{name: "Recent scenes", submenu: func() { b.sceneMenu(b.memory.Recent) }, enabled: b.mayOpen},
			command{name: "Built-in scenes", submenu: func() { b.sceneMenu(lab.BuiltIn()) }, enabled: b.mayOpen},
			command{name: "Reload", key: "F5", about: "Read every file again and start the scene afresh, keeping the camera and the view.", run: func() {
				b.lab.Reload()
				if b.lab.Problems().Err() == nil {
					b.notify("Reloaded.")
				}
			}})
		b.addCommands("File", 20,
			command{name: "Screenshot", key: "F12", about: "Save the picture as a PNG in the working folder.", run: func() { b.saveScreenshot(b.lab.Screenshot()) }},
			command{name: "Screenshot of the window", key: "Shift+F12", about: "Save the whole window as a PNG in the working folder.", run: func() { b.saveScreenshot(b.capture()) }},
			command{name: "Copy as command line", key: "Ctrl+Shift+C", about: "Copy the command that takes a shot of what the viewport shows.", run: b.copyCommandLine})
		b.addCommands("File", 100, command{name: "Quit", key: "Ctrl+Q", about: "Close the workbench.", run: func() { b.quit = true }})
	})
}

func (b *workbench) mayOpen() bool { return !b.driven() }

// openScene puts another scene in the window. If that fails, the present one stays.
func (b *workbench) openScene(path string) error {
	if !b.mayOpen() {
		return errors.New("another scene cannot be opened while --agent drives this one")
	}
	// The flags were about the first scene.
	options := b.options.Lab
	options.Stage, options.Title, options.Convert = nil, "", convert.Options{}
	options.Add = nil
	next, err := lab.Open(path, options)
	if err != nil {
		return err
	}
	b.viewport.endDrag(true)
	b.releaseAll()
	last := b.lab
	b.lab, b.options.Lab = next, options
	for _, hook := range b.sceneHooks {
		hook()
	}
	last.Close()
	b.rememberScene()
	b.notify("Opened " + path + ".")
	return nil
}

func (b *workbench) rememberScene() {
	scene := b.lab.Scene()
	if _, err := os.Stat(scene); err == nil {
		if whole, err := filepath.Abs(scene); err == nil {
			scene = whole
		}
	}
	recent := slices.Insert(slices.DeleteFunc(b.memory.Recent, func(old string) bool { return old == scene }), 0, scene)
	b.memory.Recent = recent[:min(len(recent), recentScenes)]
}

func (b *workbench) sceneMenu(scenes []string) {
	for _, scene := range scenes {
		if b.menuItem(scene, false) {
			b.later(func() { b.report(b.openScene(scene)) })
		}
	}
}

func (o *opener) draw() {
	if path, closed := o.window.Browsed(); path != "" {
		o.try(path)
	} else if closed {
		o.fault = "Nothing was chosen. If no dialog came up, this desktop has none: type the path."
	}
	o.dialog("Open a scene", &o.open, 560, func() {
		wrapped(colorDim, "A scene folder, a map file, or the name of a built-in scene.")
		if imgui.IsWindowAppearing() {
			imgui.SetKeyboardFocusHere()
		}
		entered := o.textField("path", "Path", &o.path, fullWidth, imgui.InputTextFlagsEnterReturnsTrue|imgui.InputTextFlagsAutoSelectAll)
		if entered {
			imgui.SetKeyboardFocusHereV(-1)
		}
		if o.fault != "" {
			wrapped(colorError, o.fault)
			o.mark("fault")
		}
		imgui.Spacing()
		if (o.toggle("Open", "", true) || entered) && strings.TrimSpace(o.path) != "" {
			o.try(typedPath(o.path))
		}
		for _, label := range []string{"Choose a folder…", "Choose a file…"} {
			if flow(buttonWidth(label)); o.button(label, "Use the desktop's dialog.") {
				o.window.Browse(label == "Choose a folder…", o.lab.Dir())
			}
		}
		if flow(buttonWidth("Cancel")); o.button("Cancel", "") {
			o.open = false
		}
	})
}

func (o *opener) try(path string) {
	o.later(func() {
		err := o.openScene(path)
		if o.open = err != nil; o.open {
			o.fault = err.Error()
		}
	})
}

// typedPath reads a path as it is typed or pasted for a shell: perhaps in quotes, perhaps from "~".
func typedPath(text string) string {
	path := strings.Trim(strings.TrimSpace(text), `"'`)
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return home + path[1:]
	}
	return path
}

func (b *workbench) saveScreenshot(picture *image.RGBA, err error) {
	if b.report(err) {
		b.saveOutput(b.lab.View.String(), ".png", func(name string) error { return output.WritePNG(name, picture) })
	}
}

// saveOutput has a new file written in the working folder, and says where.
func (b *workbench) saveOutput(what, extension string, write func(name string) error) {
	stamp := strings.Replace(time.Now().Format("20060102-150405.000"), ".", "-", 1)
	name, err := filepath.Abs(fmt.Sprintf("re2dlab-%s-%s%s", what, stamp, extension))
	if !b.report(err) {
		return
	}
	err = write(name)
	if b.askAboutOutside(err, func() { b.saveOutput(what, extension, write) }) {
		return
	}
	if b.report(err) {
		b.lab.Logf(lab.Info, "saved %s", name)
		b.notify("Saved " + name)
	}
}

func (b *workbench) copyCommandLine() {
	shot := b.lab.ShotNow()
	shot.Width, shot.Height = b.lab.Width, b.lab.Height
	b.copyText("the command line", b.lab.CommandLine(shot))
}
