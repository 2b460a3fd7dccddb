//go:build cgo

package panels

import (
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"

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
		times = append(times, h.Counters(b.slowest).FrameMS)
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
	var tints [2][]uint32 // of each stage, for frames that can and cannot be drawn again
	for i := 0; isTime(renderer.CounterNames[i]); i++ {
		tints[0] = append(tints[0], ui.Packed(ui.Faded(counterColor(i), 0.85)))
		tints[1] = append(tints[1], ui.Packed(ui.Faded(counterColor(i), 0.3)))
	}
	for _, b := range c.bars {
		from := c.x(b.first - 1)
		to := c.x(b.last) - gap
		values := c.lab.History().Counters(b.slowest).Values()
		tint := tints[0]
		if c.lab.History().Lost(b.slowest) != nil {
			tint = tints[1]
		}
		for stage, sum := 1, 0.0; stage < len(tint); stage++ {
			low, high := c.y(sum), c.y(sum+values[stage])
			if low-high > 0.05 {
				c.list.AddRectFilled(imgui.NewVec2(from, high), imgui.NewVec2(to, low), tint[stage])
			}
			sum += values[stage]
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
	text := fmt.Sprintf("Frame %d: %.2f ms", b.slowest, values[0])
	if b.count() > 1 {
		text += fmt.Sprintf(", the slowest of %d", b.count())
	}
	imgui.TextUnformatted(text)
	ui.Mono(func() {
		for i, name := range renderer.CounterNames {
			if i > 0 && isTime(name) {
				ui.Swatch(counterColor(i))
				imgui.TextUnformatted(fmt.Sprintf("%-17s%7.2f", name, values[i]))
			}
		}
	})
	if err := c.lab.History().Lost(b.slowest); err != nil {
		ui.Wrapped(ui.ColorWarning, err.Error())
	}
	imgui.TextDisabled("Click: draw it again. Drag: a range.\nWheel: zoom. Right drag: scroll.")
}
