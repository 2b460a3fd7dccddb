//go:build cgo

package panels

import (
	"cmp"
	"fmt"
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/internal/picture"
	"re2dlab/lab"
	"re2dlab/panels/internal/ui"
)

// A targetView shows the values that a target had when it was opened.
type targetView struct {
	lab.Texture
	bounds picture.Bounds

	channel int        // the one that is shown as grey, from 1; 0 is the colours
	span    [2]float32 // the values that are black and white
	zoom    float32
	shown   *image.RGBA // nil once the channel or the range has changed
}

// newTargetView keeps the settings of the last view, which may be nil, if that was of the same target.
func newTargetView(t lab.Texture, last *targetView) *targetView {
	v := &targetView{Texture: t, bounds: t.Bounds(), span: [2]float32{0, 1}}
	if last != nil && last.Name == t.Name {
		v.channel = last.channel
		v.span = last.span
		v.zoom = last.zoom
	} else if t.Name == "depth" { // whose values are all near 0
		v.stretch()
	}
	return v
}

func (v *targetView) chosenValues() *picture.Floats {
	if v.channel > 0 {
		return v.Channel(v.channel - 1)
	}
	return v.Floats
}

// stretch makes the least value black and the greatest white.
func (v *targetView) stretch() {
	if b := v.chosenValues().Bounds(); b.High > b.Low {
		v.span = [2]float32{float32(b.Low), float32(b.High)}
		v.shown = nil
	}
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
	ui.Flow(ui.Px(130))
	imgui.SetNextItemWidth(ui.Px(130))
	span := v.span
	if imgui.InputFloat2V("##range", &span, "%.4g", imgui.InputTextFlagsAutoSelectAll) && span[0] < span[1] {
		v.span, v.shown = span, nil
	}
	ui.Describe("range", "The values that are shown as black and as white.")
	if toggle("Stretch", "Set those to the least and the greatest value.", false) {
		v.stretch()
	}
	if toggle("Fit", "Show all of it.", v.zoom == 0) {
		v.zoom = 0
	}
	for _, zoom := range [...]float32{1, 4, 16} {
		if toggle(fmt.Sprintf("%gx", zoom), "Zoom.", v.zoom == zoom) {
			v.zoom = zoom
		}
	}
	const summary = "%s: %d × %d, from %.4g to %.4g; %d pixels are NaN or infinite, and shown magenta"
	b := v.bounds
	ui.Wrapped(ui.ColorDim, fmt.Sprintf(summary, v.Name, v.Width, v.Height, b.Low, b.High, b.NotFinite))
}

func (v *targetView) paint() *image.RGBA {
	return v.chosenValues().Shown(float64(v.span[0]), float64(v.span[1]))
}

func (v *targetView) drawPicture() {
	width, height := float32(v.Width), float32(v.Height)
	room, corner := imgui.ContentRegionAvail(), imgui.CursorScreenPos()
	zoom := cmp.Or(v.zoom, max(min(room.X/width, room.Y/height), 1e-3))
	imgui.Image(ui.Texture(v.shown), imgui.NewVec2(width*zoom, height*zoom))
	at := imgui.MousePos().Sub(corner).Div(zoom)
	x, y := min(max(int(at.X), 0), v.Width-1), min(max(int(at.Y), 0), v.Height-1)
	ui.Describe("picture", fmt.Sprintf("(%d, %d): %.6g", x, y, v.Pix[y*v.Width+x]))
}
