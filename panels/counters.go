//go:build cgo

package panels

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"

	"re2dlab/panels/internal/ui"
	"re2dlab/renderer"
)

// chartFrames is how many of the latest frames the charts show.
const chartFrames = 240

// counters shows every counter of the last picture, and charts those that are chosen.
type counters struct {
	*openScene

	charted map[string]bool
	values  []float64
}

func init() {
	register(func(b *workbench) {
		c := &counters{openScene: b.openScene, charted: map[string]bool{}}
		for _, name := range []string{"frame_ms", "gpu_submit_ms", "cells_visible", "surfaces_visible", "draw_calls"} {
			c.charted[name] = true
		}
		b.dock.Add(ui.Panel{
			Name:    "Counters",
			About:   "What the last picture cost. Click a counter to chart it.",
			Place:   ui.Bottom,
			Content: c,
		})
	})
}

func isTime(counter string) bool { return strings.HasSuffix(counter, "_ms") }

func counterText(counter string, value float64) string {
	if isTime(counter) && value < 1000 {
		return fmt.Sprintf("%.2f", value)
	}
	return fmt.Sprintf("%.0f", value)
}

func counterColor(i int) imgui.Vec4 { return ui.SeriesColors[i%len(ui.SeriesColors)] }

func (c *counters) Draw() {
	room := imgui.ContentRegionAvail()
	cell := ui.TextWidth("re2dsprites_visible") + 5.2*imgui.FontSize()
	columns := min(max(int(room.X*0.68/cell), 1), 3)
	if imgui.BeginChildStrV("values", imgui.NewVec2(float32(columns)*cell, 0), 0, 0) {
		c.table(columns)
	}
	imgui.EndChild()
	imgui.SameLine()
	imgui.BeginGroup()
	ui.PushMono(12) // so that both axes are as wide
	size := imgui.NewVec2(-1, (room.Y-imgui.CurrentStyle().ItemSpacing().Y)/2)
	c.chart("times", "%4g ms", true, size)
	c.chart("counts", "%7g", false, size)
	imgui.PopFont()
	imgui.EndGroup()
}

// table lists the counters down each column in turn.
func (c *counters) table(columns int) {
	const flags = imgui.TableFlagsSizingStretchSame | imgui.TableFlagsBordersInnerV
	if !imgui.BeginTableV("counters", int32(columns), flags, imgui.Vec2{}, 0) {
		return
	}
	defer imgui.EndTable()
	last, names := c.lab.Counters(), c.names()
	rows := (len(names) + columns - 1) / columns
	for cell := range rows * columns {
		place := cell%columns*rows + cell/columns
		imgui.TableNextColumn()
		if place >= len(names) {
			continue
		}
		i := (place + len(renderer.CounterNames)) % len(names) // the plots come first
		name, color := names[i], ui.ColorField
		if c.isCharted(i, name) {
			color = counterColor(i)
		}
		about, text := "A plot of the script's.", fmt.Sprintf("%.4g", c.lab.Plots()[name])
		if !isPlot(i) {
			about, text = renderer.CounterDocs[i], counterText(name, last.Values()[i])
		}
		if ui.SwatchRow(name, about, color, imgui.FontSize()+ui.Px(2)) {
			c.charted[name] = !c.isCharted(i, name)
		}
		imgui.SameLine()
		ui.Mono(func() { ui.RightAligned(ui.ColorText, text) })
	}
}

// names lists the renderer's counters, and then the script's plots.
func (c *counters) names() []string {
	return slices.Concat(renderer.CounterNames[:], c.lab.Plots().Names())
}

func isPlot(place int) bool { return place >= len(renderer.CounterNames) }

// isCharted is true for a plot until the user says otherwise.
func (c *counters) isCharted(place int, name string) bool {
	charted, chosen := c.charted[name]
	return charted || !chosen && isPlot(place)
}

func (c *counters) valueIn(frame, place int, name string) float64 {
	if isPlot(place) {
		return c.lab.History().Notes(frame).Plots[name]
	}
	return c.lab.History().Counters(frame).Values()[place]
}

func (c *counters) chart(name, format string, times bool, size imgui.Vec2) {
	first, last := c.lab.History().Range()
	first = max(first, last-chartFrames+1)
	c.values = c.values[:0]
	var series []int
	names := c.names()
	for i, counter := range names {
		if c.isCharted(i, counter) && isTime(counter) == times && first <= last {
			series = append(series, i)
			for frame := first; frame <= last; frame++ {
				c.values = append(c.values, c.valueIn(frame, i, counter))
			}
		}
	}
	defer ui.PlotStyle()()
	if !implot.BeginPlotV("##"+name, size, implot.FlagsCanvasOnly|implot.FlagsNoInputs|implot.FlagsNoFrame) {
		return
	}
	bottom, top := 0.0, 1.0
	if len(c.values) > 0 {
		bottom = min(bottom, slices.Min(c.values))
		top = max(top, c.highest(first, last, times))
	}
	implot.SetupAxesV("", "", implot.AxisFlagsNoDecorations, implot.AxisFlagsNoTickMarks|implot.AxisFlagsOpposite)
	implot.SetupAxesLimitsV(float64(last-chartFrames+1), float64(last), 1.15*bottom, 1.15*top, implot.CondAlways)
	implot.SetupAxisFormatStr(implot.AxisY1, format)
	c.shadeDrafts(first, last)
	count := last - first + 1
	for n, i := range series {
		values := &c.values[n*count]
		implot.SetNextFillStyleV(counterColor(i), 0.1)
		implot.PlotShadeddoublePtrIntV(fmt.Sprint("##", i), values, int32(count), 0, 1, float64(first), 0, 0, 8)
		implot.SetNextLineStyleV(counterColor(i), ui.Px(1.5))
		implot.PlotLinedoublePtrIntV(fmt.Sprint("##", i), values, int32(count), 1, float64(first), 0, 0, 8)
	}
	implot.EndPlot()
	ui.Mark(name)
}

// highest returns the top of the values in hand. A frame that built pipelines would flatten the times of the others.
func (c *counters) highest(first, last int, times bool) (top float64) {
	count := last - first + 1
	for i, value := range c.values {
		if !times || !c.lab.History().Notes(first+i%count).Cold {
			top = max(top, value)
		}
	}
	return cmp.Or(top, slices.Max(c.values))
}

// shadeDrafts marks the frames that had fewer pixels.
func (c *counters) shadeDrafts(first, last int) {
	top, height := implot.GetPlotPos().Y, implot.GetPlotSize().Y
	edge := func(frame int, y float32) imgui.Vec2 {
		return imgui.NewVec2(implot.PlotToPixelsdouble(float64(frame), 0).X, y)
	}
	for frame := max(first, last-chartFrames+2); frame <= last; frame++ {
		if c.lab.History().Notes(frame).Draft {
			shade := ui.Packed(ui.Faded(ui.ColorWarning, 0.12))
			implot.GetPlotDrawList().AddRectFilled(edge(frame-1, top), edge(frame, top+height), shade)
		}
	}
}
