//go:build cgo

package panels

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/plan"
)

// mostLabels bounds those that are tried for one picture, since each is held against all before it.
const mostLabels = 300

// paint draws sketches on a rectangle of the screen.
func (b *workbench) paint(origin, size imgui.Vec2, background imgui.Vec4, sketches ...*plan.Sketch) {
	list, scale := imgui.WindowDrawList(), b.px(1)
	at := func(p plan.Point) imgui.Vec2 { return imgui.Vec2{X: origin.X + p.X*scale, Y: origin.Y + p.Y*scale} }
	list.PushClipRectV(origin, origin.Add(size), true)
	defer list.PopClipRect()
	list.AddRectFilled(origin, origin.Add(size), packed(background))
	// Soft edges would show as seams between triangles.
	flags := list.Flags()
	list.SetFlags(flags &^ imgui.DrawListFlagsAntiAliasedFill)
	for _, s := range sketches {
		for _, t := range s.Triangles {
			list.AddTriangleFilled(at(t.A), at(t.B), at(t.C), uint32(t.Ink))
		}
	}
	list.SetFlags(flags)
	var labels []plan.Label
	for _, s := range sketches {
		for _, l := range s.Lines {
			list.AddLineV(at(l.From), at(l.To), uint32(l.Ink), l.Width*scale)
		}
		labels = append(labels, s.Labels...)
	}
	imgui.PushFont(b.window.Fonts.Regular, 12)
	var taken []imgui.Rect
	for _, l := range labels[:min(len(labels), mostLabels)] {
		text := elide(backend.Printable(l.Text), size.X/2)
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
		list.AddRectFilledV(r.Min.Sub(imgui.NewVec2(2*scale, 0)), r.Max.Add(imgui.NewVec2(2*scale, 0)), packed(faded(colorVoid, 0.45)), 3*scale, 0)
		list.AddTextVec2(corner, uint32(l.Ink), text)
	}
	imgui.PopFont()
	rim := packed(colorVoid)
	for _, s := range sketches {
		for _, d := range s.Dots {
			list.AddCircleFilled(at(d.At), (d.Radius+1)*scale, rim)
			list.AddCircleFilled(at(d.At), d.Radius*scale, uint32(d.Ink))
		}
	}
}
