//go:build cgo

package planview

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/planview/layout"
	"re2dlab/panels/internal/ui"
)

// mostLabels bounds the labels that are tried for one picture, since each is held against all before it.
const mostLabels = 300

// paint draws layers of shapes on a rectangle of the screen.
func paint(origin, size imgui.Vec2, background imgui.Vec4, layers ...*layout.Shapes) {
	list := imgui.WindowDrawList()
	scale := ui.Px(1)
	at := func(p layout.Point) imgui.Vec2 { return imgui.Vec2{X: origin.X + p.X*scale, Y: origin.Y + p.Y*scale} }
	list.PushClipRectV(origin, origin.Add(size), true)
	defer list.PopClipRect()
	list.AddRectFilled(origin, origin.Add(size), ui.Packed(background))
	// Soft edges would show as seams between triangles.
	flags := list.Flags()
	list.SetFlags(flags &^ imgui.DrawListFlagsAntiAliasedFill)
	for _, s := range layers {
		for _, t := range s.Triangles {
			list.AddTriangleFilled(at(t.A), at(t.B), at(t.C), uint32(t.Color))
		}
	}
	list.SetFlags(flags)
	var labels []layout.Label
	for _, s := range layers {
		for _, l := range s.Lines {
			list.AddLineV(at(l.From), at(l.To), uint32(l.Color), l.Width*scale)
		}
		labels = append(labels, s.Labels...)
	}
	ui.PushRegular(12)
	var taken []imgui.Rect
	for _, l := range labels[:min(len(labels), mostLabels)] {
		text := ui.Elide(backend.Printable(l.Text), size.X/2)
		extent := imgui.CalcTextSize(text)
		corner := at(l.At).Sub(imgui.NewVec2(extent.X*l.Align, extent.Y/2))
		corner = imgui.NewVec2(float32(int(corner.X)), float32(int(corner.Y)))
		r := imgui.Rect{Min: corner, Max: corner.Add(extent)}
		cut := r.Min.X < origin.X || r.Min.Y < origin.Y || r.Max.X > origin.X+size.X || r.Max.Y > origin.Y+size.Y
		if cut || slices.ContainsFunc(taken, func(o imgui.Rect) bool {
			return r.Min.X < o.Max.X && o.Min.X < r.Max.X && r.Min.Y < o.Max.Y && o.Min.Y < r.Max.Y
		}) {
			continue
		}
		taken = append(taken, r)
		padding := imgui.NewVec2(2*scale, 0)
		list.AddRectFilledV(r.Min.Sub(padding), r.Max.Add(padding), ui.Packed(ui.Faded(ui.ColorVoid, 0.45)), 3*scale, 0)
		list.AddTextVec2(corner, uint32(l.Color), text)
	}
	imgui.PopFont()
	rim := ui.Packed(ui.ColorVoid)
	for _, s := range layers {
		for _, d := range s.Dots {
			list.AddCircleFilled(at(d.At), (d.Radius+1)*scale, rim)
			list.AddCircleFilled(at(d.At), d.Radius*scale, uint32(d.Color))
		}
	}
}
