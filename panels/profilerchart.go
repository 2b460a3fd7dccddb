//go:build cgo

package panels

import (
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"

	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
	"re2dlab/renderer"
)

// A frameChart is the profiler's chart in one frame of the window.
type frameChart struct {
	*profiler
	list        *imgui.DrawList
	at, size    imgui.Vec2 // of the bars' area
	left, right float64    // in frames
	top         float64    // in milliseconds
	bars        []bar
}

// A bar stands for one frame or, where they are too many, for the slowest of several, so that no spike is lost.
type bar struct {
	frameRange
	slowest int
}

func (p *profiler) chart(size imgui.Vec2) {
	c := frameChart{profiler: p}
	c.left, c.right = p.edges()
	c.gather(int(math.Ceil(p.span / float64(max(size.X/ui.Px(2), 1)))))
	start := imgui.CursorScreenPos()
	imgui.BeginGroup()
	defer imgui.EndGroup()
	defer ui.PlotStyle()()
	ui.PushMono(12)
	shown := implot.BeginPlotV("##frames", size, implot.FlagsCanvasOnly|implot.FlagsNoInputs|implot.FlagsNoFrame)
	if shown {
		implot.SetupAxesV("", "", implot.AxisFlagsNoGridLines|implot.AxisFlagsNoTickMarks, implot.AxisFlagsNoTickMarks)
		implot.SetupAxesLimitsV(c.left+0.5, c.right+0.5, 0, c.top, implot.CondAlways)
		implot.SetupAxisFormatStr(implot.AxisX1, "%.0f")
		implot.SetupAxisFormatStr(implot.AxisY1, "%4g ms")
		c.at = implot.GetPlotPos()
		c.size = implot.GetPlotSize()
		c.list = implot.GetPlotDrawList()
		implot.PushPlotClipRect()
		c.drawBars()
		c.drawCount()
		c.drawMarks()
		implot.PopPlotClipRect()
		implot.EndPlot()
	}
	imgui.PopFont()
	if shown && c.size.X >= 1 && c.size.Y >= 1 {
		c.followPointer()
		imgui.SetCursorScreenPos(start)
		imgui.Dummy(size)
	}
}

// gather makes bars of some frames each, and a scale that one stall cannot flatten.
func (c *frameChart) gather(each int) {
	h := c.lab.History()
	in := c.inChart()
	var times []float64
	for n := in.first - (in.first-1)%each; n <= in.last; n += each {
		b := bar{c.kept(frameRange{n, n + each - 1}), h.Slowest(n, n+each-1)}
		c.bars = append(c.bars, b)
		if !h.Notes(b.slowest).Cold {
			times = append(times, h.Counters(b.slowest).FrameMS)
		}
	}
	if times == nil {
		times = []float64{h.Counters(in.last).FrameMS}
	}
	slices.Sort(times)
	c.top = max(min(times[len(times)-1], 2.5*times[(len(times)-1)*9/10]), 0.01)
	if budget := float64(c.budgetMS()); budget < 4*c.top {
		c.top = max(c.top, budget)
	}
	c.top *= 1.15
}

// x returns where a frame's bar ends.
func (c *frameChart) x(frame int) float32 {
	return float32(math.Round(float64(c.at.X) + (float64(frame)-c.left)/c.span*float64(c.size.X)))
}

func (c *frameChart) y(ms float64) float32 { return c.at.Y + c.size.Y*float32(1-min(ms/c.top, 1)) }

func (c *frameChart) drawBars() {
	gap := float32(0)
	if c.size.X/float32(c.span) >= ui.Px(5) {
		gap = 1
	}
	h := c.lab.History()
	size := h.Notes(c.comparable()[0]).Size
	for _, b := range c.bars {
		from := c.x(b.first - 1)
		to := c.x(b.last) - gap
		values := h.Counters(b.slowest).Values()
		opacity := float32(0.85)
		if h.Lost(b.slowest) != nil {
			opacity = 0.3
		}
		parts := c.partsOf(b.slowest)
		if h.Notes(b.slowest).Size != size {
			parts = []passTime{{ms: values[0], color: ui.ColorField}}
		}
		sum := 0.0
		for _, part := range parts {
			low, high := c.y(sum), c.y(sum+part.ms)
			if low-high > 0.05 {
				color := ui.Packed(ui.Faded(part.color, opacity))
				c.list.AddRectFilled(imgui.NewVec2(from, high), imgui.NewVec2(to, low), color)
			}
			sum += part.ms
		}
		if values[0] > c.top {
			tip := imgui.NewVec2((from+to)/2, c.at.Y)
			side := ui.Px(4)
			left := tip.Add(imgui.NewVec2(-side, 1.6*side))
			right := tip.Add(imgui.NewVec2(side, 1.6*side))
			c.list.AddTriangleFilled(tip, right, left, ui.Packed(ui.ColorError))
		}
	}
}

// partsOf returns a frame's stages, with its passes in place of the last if they are known.
func (c *frameChart) partsOf(frame int) (parts []passTime) {
	values := c.lab.History().Counters(frame).Values()
	for i := 1; isTime(renderer.CounterNames[i]); i++ {
		parts = append(parts, passTime{renderer.CounterNames[i], values[i], counterColor(i)})
	}
	if passes := c.passesOf(frame); passes != nil {
		return append(parts[:len(parts)-1], passes...)
	}
	return parts
}

// drawCount draws the chosen count as a line, on a scale of its own from 0.
func (c *frameChart) drawCount() {
	if c.line == 0 {
		return
	}
	highest := make([]float64, len(c.bars))
	most := 1.0
	for i, b := range c.bars {
		for n := b.first; n <= b.last; n++ {
			highest[i] = max(highest[i], c.lab.History().Counters(n).Values()[c.line])
		}
		most = max(most, highest[i])
	}
	for i, b := range c.bars {
		y := c.y(0.8 * c.top * highest[i] / most)
		c.list.PathLineTo(imgui.NewVec2(c.x(b.first-1), y))
		c.list.PathLineTo(imgui.NewVec2(c.x(b.last), y))
	}
	c.list.PathStrokeV(ui.Packed(ui.ColorText), 0, ui.Px(1.5))
	c.label(c.at, ui.ColorText, fmt.Sprintf("%s, up to %.0f", renderer.CounterNames[c.line], slices.Max(highest)))
}

func (c *frameChart) label(at imgui.Vec2, color imgui.Vec4, text string) {
	padding := ui.PxVec(3, 1)
	size := imgui.CalcTextSize(text).Add(padding.Mul(2))
	at = imgui.NewVec2(min(at.X, c.at.X+c.size.X-size.X), max(at.Y-size.Y, c.at.Y))
	c.list.AddRectFilled(at, at.Add(size), ui.Packed(ui.Faded(ui.ColorVoid, 0.75)))
	c.list.AddTextVec2(at.Add(padding), ui.Packed(color), text)
}

func (c *frameChart) band(r frameRange) (from, to imgui.Vec2) {
	return imgui.NewVec2(c.x(r.first-1)-1, c.at.Y), imgui.NewVec2(c.x(r.last)+1, c.at.Y+c.size.Y)
}

// drawMarks draws the budget, the dragged range and the picked frame.
func (c *frameChart) drawMarks() {
	budget := float64(c.budgetMS())
	end := imgui.NewVec2(c.at.X+c.size.X, c.y(budget))
	text := fmt.Sprintf("%.1f ms", budget)
	if budget <= c.top {
		c.list.AddLineV(imgui.NewVec2(c.at.X, end.Y), end, ui.Packed(ui.ColorError), ui.Px(1))
	} else {
		text += " ↑"
	}
	c.label(end, ui.ColorError, text)
	if c.chosen != (frameRange{}) {
		from, to := c.band(c.chosen)
		c.list.AddRectFilled(from, to, ui.Packed(ui.Faded(ui.ColorText, 0.15)))
		c.list.AddRect(from, to, ui.Packed(ui.Faded(ui.ColorText, 0.6)))
	}
	if frame := c.picked(); frame != 0 {
		from, to := c.band(frameRange{frame, frame})
		c.list.AddRectV(from, to, ui.Packed(ui.ColorText), 0, 0, ui.Px(1.5))
	}
}

func (c *frameChart) followPointer() {
	imgui.SetCursorScreenPos(c.at)
	imgui.InvisibleButtonV("chart", c.size, ui.AnyMouseButton)
	imgui.SetItemKeyOwner(imgui.KeyMouseWheelY)
	ui.Mark("chart")
	if !imgui.IsItemHovered() && !imgui.IsItemActive() {
		return
	}
	io := imgui.CurrentIO()
	in := c.inChart()
	share := float64(min(max((imgui.MousePos().X-c.at.X)/c.size.X, 0), 1))
	under := min(max(int(c.left+share*c.span)+1, in.first), in.last)
	b := c.bars[slices.IndexFunc(c.bars, func(b bar) bool { return under <= b.last })]
	dragged := io.MouseDragMaxDistanceSqr()[imgui.MouseButtonLeft] > ui.Px(4)*ui.Px(4)
	first, last := c.lab.History().Range()
	switch {
	case io.MouseWheel() != 0:
		widest := float64(max(last-first+1, usualFrames))
		span := min(max(c.span*math.Pow(1.5, -float64(io.MouseWheel())), fewestFrames), widest)
		if c.end != 0 || !c.pace.moving {
			c.end = max(c.right+(1-share)*(span-c.span), 1)
		}
		c.span = span
	case imgui.IsItemActivated():
		c.endBefore = c.end
		c.end = c.right
		c.pressed = under
	case imgui.IsItemActive() && !imgui.IsMouseDown(imgui.MouseButtonLeft):
		c.end = max(c.right-float64(io.MouseDelta().X/c.size.X)*c.span, 1)
	case imgui.IsItemActive() && dragged:
		c.chosen = frameRange{min(c.pressed, under), max(c.pressed, under)}
	case imgui.IsItemDeactivated() && imgui.IsMouseReleased(imgui.MouseButtonLeft) && !dragged && !c.driven():
		c.end = c.endBefore
		c.pace.later(func() { c.show(b.slowest) })
	case !imgui.IsItemActive():
		from, to := c.band(b.frameRange)
		imgui.WindowDrawList().AddRectFilled(from, to, ui.Packed(ui.Faded(ui.ColorText, 0.3)))
		c.frameTooltip(b)
	}
}

func (c *frameChart) frameTooltip(b bar) {
	if top := c.at.Y - ui.Px(6); top > 12*imgui.FontSize() { // clear of the bars
		left := max(imgui.MousePos().X-8*imgui.FontSize(), 0)
		imgui.SetNextWindowPosV(imgui.NewVec2(left, top), imgui.CondAlways, imgui.NewVec2(0, 1))
	}
	if !imgui.BeginTooltip() {
		return
	}
	defer imgui.EndTooltip()
	values := c.lab.History().Counters(b.slowest).Values()
	size := c.lab.History().Notes(b.slowest).Size
	text := fmt.Sprintf("Frame %d: %.2f ms at %d × %d", b.slowest, values[0], size.X, size.Y)
	if b.count() > 1 {
		text += fmt.Sprintf(", the slowest of %d", b.count())
	}
	imgui.TextUnformatted(text)
	ui.Mono(func() {
		for _, part := range c.partsOf(b.slowest) {
			ui.Swatch(part.color)
			backend.Text(fmt.Sprintf("%-17s%7.2f", part.name, part.ms))
		}
	})
	if err := c.lab.History().Lost(b.slowest); err != nil {
		ui.Wrapped(ui.ColorWarning, err.Error())
	}
	imgui.TextDisabled("Click: draw it again. Drag: a range.\nWheel: zoom. Right drag: scroll.")
}
