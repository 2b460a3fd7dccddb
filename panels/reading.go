//go:build cgo

package panels

import (
	"fmt"
	"image"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews"
)

// Reading a pixel waits for the GPU, so under a resting pointer it is done no oftener than this.
const readingInterval = 150 * time.Millisecond

// A reader shows the view's exact value under the pointer.
type reader struct {
	pixel   image.Point
	picture int
	when    time.Time
	text    string
}

func init() {
	register(func(b *workbench) { b.addOverlay(overlay{layer: 110, draw: new(reader).draw}) })
}

func (r *reader) draw(v *viewport) {
	x, y, ok := v.pixel()
	if v.reading = ""; !ok || !v.hovered || v.input.looking || v.gesture.drag != nil {
		return
	}
	switch stale := r.picture != v.pace.pictures; {
	case r.pixel != image.Pt(x, y) || stale && time.Since(r.when) >= readingInterval:
		reading, err := v.lab.ValueAt(x, y)
		if err != nil {
			reading.Text = err.Error()
		}
		*r = reader{image.Pt(x, y), v.pace.pictures, time.Now(), reading.Text}
		v.keepAwake() // the status bar has been drawn already
	case stale:
		v.keepAwake()
	}
	v.reading = fmt.Sprintf("%d, %d:  %s", x, y, r.text)
	if v.lab.View != debugviews.Final || v.lab.Wipe.On || v.zoom > 1 {
		at := imgui.MousePos().Add(imgui.NewVec2(v.px(14), v.px(18)))
		at.X = max(min(at.X, v.area.Max.X-textWidth(r.text)-v.px(16)), v.area.Min.X)
		if at.Y > v.area.Max.Y-v.px(24) {
			at.Y -= v.px(46)
		}
		v.caption(at, colorText, r.text)
	}
}
