//go:build cgo

package panels

import (
	"fmt"
	"image"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews"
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
}

func init() {
	register(func(b *workbench) {
		r := &reader{input: b.input}
		b.viewport.addOverlay(overlay{layer: 110, draw: r.draw})
	})
}

func (r *reader) draw(v *viewport) {
	x, y, ok := v.pixel()
	v.reading = ""
	if !ok || !v.hovered || r.input.looking || v.gesture.drag != nil {
		return
	}
	stale := r.picture != v.pace.pictures
	switch {
	case r.pixel != image.Pt(x, y) || stale && time.Since(r.when) >= readingInterval:
		reading, err := v.lab.Viewer.ValueAt(x, y)
		if err != nil {
			reading.Text = err.Error()
		}
		*r = reader{r.input, image.Pt(x, y), v.pace.pictures, time.Now(), reading.Text}
		v.pace.keepAwake() // the status bar has been drawn already
	case stale:
		v.pace.keepAwake()
	}
	v.reading = fmt.Sprintf("%d, %d:  %s", x, y, r.text)
	if v.lab.View != debugviews.Final || v.lab.Wipe.On || v.zoom > 1 {
		at := imgui.MousePos().Add(ui.PxVec(14, 18))
		at.X = max(min(at.X, v.area.Max.X-ui.TextWidth(r.text)-ui.Px(16)), v.area.Min.X)
		if at.Y > v.area.Max.Y-ui.Px(24) {
			at.Y -= ui.Px(46)
		}
		v.caption(at, ui.ColorText, r.text)
	}
}
