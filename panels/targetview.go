//go:build cgo

package panels

import (
	"cmp"
	"fmt"
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/internal/picture"
	"re2dlab/panels/internal/ui"
)

// A targetView shows the values that a target had when it was opened.
type targetView struct {
	name   string
	values *picture.Floats
	bounds picture.Bounds

	channel int  // the one that is shown as grey, from 1; 0 is the colours
	stretch bool // its greatest value is white, and not 1
	zoom    float32
	shown   *image.RGBA // nil once the channel or the range has changed
}

func newTargetView(name string, values *picture.Floats) targetView {
	return targetView{name: name, values: values, bounds: values.Bounds(), stretch: name == "depth"}
}

func (v *targetView) draw() {
	v.drawControls()
	if v.shown == nil {
		v.shown = v.paint()
	}
	if imgui.BeginChildStrV("target", imgui.Vec2{}, 0, imgui.WindowFlagsHorizontalScrollbar) {
		v.drawPicture()
	}
	imgui.EndChild()
}

func (v *targetView) drawControls() {
	toggle := func(label, about string, on bool) bool {
		ui.Flow(ui.ButtonWidth(label))
		return ui.Toggle(label, about, on)
	}
	for channel, name := range [...]string{"RGB", "R", "G", "B", "A"} {
		if toggle(name, "Show these channels.", v.channel == channel) {
			v.channel, v.shown = channel, nil
		}
	}
	if toggle("Stretch", "Show the greatest value as white, and not 1.", v.stretch) {
		v.stretch, v.shown = !v.stretch, nil
	}
	if toggle("Fit", "Show all of it.", v.zoom == 0) {
		v.zoom = 0
	}
	for _, zoom := range [...]float32{1, 4, 16} {
		if toggle(fmt.Sprintf("%gx", zoom), "Zoom.", v.zoom == zoom) {
			v.zoom = zoom
		}
	}
	const summary = "%dx%d, from %.4g to %.4g; %d pixels are NaN or infinite, and shown magenta"
	b := v.bounds
	ui.Wrapped(ui.ColorDim, fmt.Sprintf(summary, v.values.Width, v.values.Height, b.Low, b.High, b.NotFinite))
}

func (v *targetView) paint() *image.RGBA {
	values := v.values
	if v.channel > 0 {
		values = values.Channel(v.channel - 1)
	}
	if v.stretch {
		return values.Shown(cmp.Or(values.Bounds().High, 1))
	}
	return values.Shown(1)
}

func (v *targetView) drawPicture() {
	width, height := float32(v.values.Width), float32(v.values.Height)
	room, corner := imgui.ContentRegionAvail(), imgui.CursorScreenPos()
	zoom := cmp.Or(v.zoom, max(min(room.X/width, room.Y/height), 1e-3))
	imgui.Image(ui.Texture(v.shown), imgui.NewVec2(width*zoom, height*zoom))
	at := imgui.MousePos().Sub(corner).Div(zoom)
	x, y := min(max(int(at.X), 0), v.values.Width-1), min(max(int(at.Y), 0), v.values.Height-1)
	ui.Describe("picture", fmt.Sprintf("(%d, %d): %.6g", x, y, v.values.Pix[y*v.values.Width+x]))
}
