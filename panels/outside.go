//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
)

// outsideDialog asks before a capture or a copy takes files from outside the scene.
type outsideDialog struct {
	*openScene
	pace *pacer

	open  bool
	paths []string
	retry func()
}

func init() {
	register(func(b *workbench) {
		b.onFrame(b.outside.draw)
		b.onScene(func() { b.outside.open = false })
	})
}

// ask reports whether an error is about files outside the scene. If so, it asks the
// user, and calls retry once they are allowed.
func (d *outsideDialog) ask(err error, retry func()) bool {
	paths := lab.OutsideFiles(err)
	if paths != nil {
		d.open = true
		d.paths = paths
		d.retry = retry
	}
	return paths != nil
}

func (d *outsideDialog) draw() {
	ui.Dialog("Files from outside the scene", &d.open, 620, func() {
		ui.Wrapped(ui.ColorText,
			"The scene uses these files from outside its folder. Whoever gets what you save gets them too.")
		const mostRows = 12
		height := float32(min(len(d.paths), mostRows)+1) * imgui.TextLineHeightWithSpacing()
		if imgui.BeginChildStrV("paths", imgui.NewVec2(0, height), 0, imgui.WindowFlagsHorizontalScrollbar) {
			for _, path := range d.paths {
				backend.TextColored(ui.ColorWarning, path)
			}
		}
		imgui.EndChild()
		if ui.Button("Include them", "") {
			d.open = false
			d.lab.Allow(d.paths...)
			d.pace.later(d.retry)
		}
		ui.Flow(ui.ButtonWidth("Cancel"))
		if ui.Button("Cancel", "") {
			d.open = false
		}
	})
}
