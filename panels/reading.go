//go:build cgo

package panels

import (
	"fmt"
	"image"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews"
	"re2dlab/lab/background"
	"re2dlab/panels/internal/ui"
)

// Reading a pixel waits for the GPU, so under a resting pointer it is done no oftener than this.
const readingInterval = 150 * time.Millisecond

// A reader shows the view's exact value under the pointer.
type reader struct {
	input *inputRouter

	pixel   image.Point
	picture int
	when    time.Time
	text    string
	task    *background.Task[debugviews.Reading] // nil unless one is under way
}

func init() {
	register(func(b *workbench) {
		r := &reader{input: b.input}
		b.onScene(func() { r.task = nil })
		b.viewport.addOverlay(overlay{layer: 110, draw: r.draw})
	})
}

// follow asks for the value at a pixel if need be, and takes it in once it has come.
func (r *reader) follow(v *viewport, pixel image.Point) {
	stale := r.picture != v.pace.pictures
	due := r.pixel != pixel || stale && time.Since(r.when) >= readingInterval
	if r.task == nil && due && !v.lab.Viewer.Moving {
		r.pixel = pixel
		r.picture = v.pace.pictures
		r.task = v.lab.Viewer.StartValueAt(pixel.X, pixel.Y)
	}
	if r.task.Done() {
		reading, err := r.task.Wait()
		if err != nil {
			reading.Text = err.Error()
		}
		r.task = nil
		r.when = time.Now()
		r.text = reading.Text
	}
	if (stale || due || r.task != nil) && !v.lab.Viewer.Busy() {
		v.pace.keepAwake() // the status bar has been drawn already, and no picture is coming to draw it again
	}
}

func (r *reader) draw(v *viewport) {
	x, y, ok := v.pixel()
	v.reading = ""
	if !ok || !v.hovered || r.input.looking || v.gesture.drag != nil {
		return
	}
	r.follow(v, image.Pt(x, y))
	if r.text == "" {
		return
	}
	v.reading = fmt.Sprintf("%d, %d:  %s", r.pixel.X, r.pixel.Y, r.text)
	if v.lab.View != debugviews.Final || v.lab.Wipe.On || v.zoom > 1 {
		at := imgui.MousePos().Add(ui.PxVec(14, 18))
		at.X = max(min(at.X, v.area.Max.X-ui.TextWidth(r.text)-ui.Px(16)), v.area.Min.X)
		if at.Y > v.area.Max.Y-ui.Px(24) {
			at.Y -= ui.Px(46)
		}
		v.caption(at, ui.ColorText, r.text)
	}
}
