//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab"
	"re2dlab/panels/internal/backend"
)

// outsideDialog asks before a capture or a copy takes files from outside the scene.
type outsideDialog struct {
	open  bool
	paths []string
	retry func()
}

func init() {
	register(func(b *workbench) {
		d := shared[outsideDialog](b)
		b.onFrame(func() { d.draw(b) })
		b.onScene(func() { d.open = false })
	})
}

// askAboutOutside reports whether an error is about files outside the scene. If so, it asks the
// user, and calls retry once they are allowed.
func (b *workbench) askAboutOutside(err error, retry func()) bool {
	paths := lab.OutsideFiles(err)
	if paths != nil {
		*shared[outsideDialog](b) = outsideDialog{open: true, paths: paths, retry: retry}
	}
	return paths != nil
}

func (d *outsideDialog) draw(b *workbench) {
	b.dialog("Files from outside the scene", &d.open, 620, func() {
		wrapped(colorText, "The scene uses these files from outside its folder. Whoever gets what you save gets them too.")
		const mostRows = 12
		height := float32(min(len(d.paths), mostRows)+1) * imgui.TextLineHeightWithSpacing()
		if imgui.BeginChildStrV("paths", imgui.NewVec2(0, height), 0, imgui.WindowFlagsHorizontalScrollbar) {
			for _, path := range d.paths {
				backend.TextColored(colorWarning, path)
			}
		}
		imgui.EndChild()
		if b.button("Include them", "") {
			d.open = false
			b.lab.Allow(d.paths...)
			b.later(d.retry)
		}
		flow(buttonWidth("Cancel"))
		if b.button("Cancel", "") {
			d.open = false
		}
	})
}
