//go:build cgo

package panels

import (
	"os"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
)

// An openDialog asks for the path of a scene, and opens it.
type openDialog struct {
	*openScene
	window *backend.Window
	pace   *pacer
	opener *sceneOpener

	open        bool
	path, fault string
}

func (d *openDialog) draw() {
	if path, closed := d.window.Browsed(); path != "" {
		d.try(path)
	} else if closed {
		d.fault = "Nothing was chosen. If no dialog came up, this desktop has none: type the path."
	}
	ui.Dialog("Open a scene", &d.open, 560, func() {
		ui.Wrapped(ui.ColorDim, "A scene folder, a map file, or the name of a built-in scene.")
		if imgui.IsWindowAppearing() {
			imgui.SetKeyboardFocusHere()
		}
		entered := ui.TextField("path", "Path", &d.path, ui.FullWidth, ui.SubmitOnEnter)
		if entered {
			imgui.SetKeyboardFocusHereV(-1)
		}
		if d.fault != "" {
			ui.Wrapped(ui.ColorError, d.fault)
			ui.Mark("fault")
		}
		imgui.Spacing()
		if (ui.Toggle("Open", "", true) || entered) && strings.TrimSpace(d.path) != "" {
			d.try(typedPath(d.path))
		}
		for _, label := range []string{"Choose a folder…", "Choose a file…"} {
			ui.Flow(ui.ButtonWidth(label))
			if ui.Button(label, "Use the desktop's dialog.") {
				d.window.Browse(label == "Choose a folder…", d.lab.Dir())
			}
		}
		ui.Flow(ui.ButtonWidth("Cancel"))
		if ui.Button("Cancel", "") {
			d.open = false
		}
	})
}

func (d *openDialog) try(path string) {
	d.open = false
	d.pace.later(func() {
		d.opener.ask(path, func(err error) {
			if err != nil {
				d.open = true
				d.fault = err.Error()
			}
		})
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
