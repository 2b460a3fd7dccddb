//go:build cgo

package panels

import (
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
	last := c.lab.Counters()
	values := last.Values()
	rows := (len(values) + columns - 1) / columns
	for cell := range rows * columns {
		i := cell%columns*rows + cell/columns
		imgui.TableNextColumn()
		if i >= len(values) {
			continue
		}
		name := renderer.CounterNames[i]
		color := ui.ColorField
		if c.charted[name] {
			color = counterColor(i)
		}
		if ui.SwatchRow(name, renderer.CounterDocs[i], color, imgui.FontSize()+ui.Px(2)) {
			c.charted[name] = !c.charted[name]
		}
		imgui.SameLine()
		ui.Mono(func() { ui.RightAligned(ui.ColorText, counterText(name, values[i])) })
	}
}

func (c *counters) chart(name, format string, times bool, size imgui.Vec2) {
	first, last := c.lab.History().Range()
	first = max(first, last-chartFrames+1)
	c.values = c.values[:0]
	var series []int
	for i, counter := range renderer.CounterNames {
		if c.charted[counter] && isTime(counter) == times && first <= last {
			series = append(series, i)
			for frame := first; frame <= last; frame++ {
				c.values = append(c.values, c.lab.History().Counters(frame).Values()[i])
			}
		}
	}
	defer ui.PlotStyle()()
	if !implot.BeginPlotV("##"+name, size, implot.FlagsCanvasOnly|implot.FlagsNoInputs|implot.FlagsNoFrame) {
		return
	}
	top := 1.0
	if len(c.values) > 0 {
		top = max(top, slices.Max(c.values))
	}
	implot.SetupAxesV("", "", implot.AxisFlagsNoDecorations, implot.AxisFlagsNoTickMarks|implot.AxisFlagsOpposite)
	implot.SetupAxesLimitsV(float64(last-chartFrames+1), float64(last), 0, 1.15*top, implot.CondAlways)
	implot.SetupAxisFormatStr(implot.AxisY1, format)
	count := last - first + 1
	for n, i := range series {
		values := &c.values[n*count]
		implot.SetNextFillStyleV(counterColor(i), 0.1)
		implot.PlotShadeddoublePtrIntV(renderer.CounterNames[i], values, int32(count), 0, 1, float64(first), 0, 0, 8)
		implot.SetNextLineStyleV(counterColor(i), ui.Px(1.5))
		implot.PlotLinedoublePtrIntV(renderer.CounterNames[i], values, int32(count), 1, float64(first), 0, 0, 8)
	}
	implot.EndPlot()
	ui.Mark(name)
}
