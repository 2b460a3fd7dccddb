//go:build cgo

package panels

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
	"re2dlab/renderer"
)

func drawLegend(l debugviews.Legend) {
	ui.Wrapped(ui.ColorDim, l.About)
	if l.Scale.Stops != nil {
		colorBar(l.Scale, l.Unit)
	}
	for i, key := range l.Keys {
		if i > 0 {
			ui.Flow(ui.TextWidth(key.Means) + 2*imgui.FontSize())
		}
		ui.Swatch(ui.ColorOf(key.Color))
		backend.Text(key.Means + " ")
	}
}

// colorBar draws a scale across the panel, with its values at both ends and in the middle.
func colorBar(s renderer.Scale, unit string) {
	at := imgui.CursorScreenPos()
	size := imgui.NewVec2(max(imgui.ContentRegionAvail().X, 1), ui.Px(12))
	list := imgui.WindowDrawList()
	part := size.X / float32(len(s.Stops)-1)
	for i := range len(s.Stops) - 1 {
		from, to := ui.Packed(ui.ColorOf(s.Stops[i])), ui.Packed(ui.ColorOf(s.Stops[i+1]))
		topLeft := at.Add(imgui.NewVec2(part*float32(i), 0))
		bottomRight := at.Add(imgui.NewVec2(part*float32(i+1), size.Y))
		list.AddRectFilledMultiColor(topLeft, bottomRight, from, to, to, from)
	}
	middle := (s.Low + s.High) / 2
	if s.Logarithmic {
		middle = math.Sqrt(s.Low * s.High)
	}
	labels := []string{fmt.Sprintf("%.4g", s.Low), fmt.Sprintf("%.3g", middle), fmt.Sprintf("%.4g %s", s.High, unit)}
	for i, text := range labels {
		x := float32(int((size.X - ui.TextWidth(text)) * float32(i) / 2))
		list.AddTextVec2(at.Add(imgui.NewVec2(x, size.Y+ui.Px(3))), ui.Packed(ui.ColorText), text)
	}
	imgui.Dummy(size.Add(imgui.NewVec2(0, ui.Px(3)+imgui.FontSize())))
	ui.Mark("scale")
}
