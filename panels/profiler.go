//go:build cgo

package panels

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/internal/output"
	"re2dlab/lab/bench"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
	"re2dlab/renderer"
	"re2dlab/reports"
)

const (
	usualFrames  = 300 // in the chart
	fewestFrames = 12
	usualBudget  = 16.7 // milliseconds: 60 frames a second
)

// A frameRange includes both its ends. The zero one is none.
type frameRange struct{ first, last int }

func (r frameRange) count() int { return r.last - r.first + 1 }

// The profiler shows the history of frames.
type profiler struct {
	*openScene
	pace     *pacer
	status   *statusMessage
	commands *ui.Commands
	dock     *ui.Dock
	files    *fileSaver

	passes bool // the wait for the GPU is divided among the passes

	profilerState
}

// profilerState is what the profiler forgets when another scene is opened.
type profilerState struct {
	span   float64 // how many frames the chart has room for
	end    float64 // the frame at its right edge, or 0 to follow the newest
	chosen frameRange
	lost   int     // a frame that was asked for, and can no longer be drawn
	budget float32 // milliseconds, or 0 for the project's
	line   int     // the count that is drawn over the times, or 0

	pressed    int     // the frame at which the button went down
	endBefore  float64 // likewise; the chart stands still under the button
	summary    map[string]reports.Summary
	summarized frameRange
	passNames  []string // in the order in which they got their colours
}

func init() {
	register(func(b *workbench) {
		p := &profiler{
			openScene: b.openScene,
			pace:      b.pace,
			status:    b.status,
			commands:  b.commands,
			dock:      b.dock,
			files:     b.files,
			passes:    true,
		}
		reset := func() { p.profilerState = profilerState{span: usualFrames} }
		reset()
		b.onScene(reset)
		b.onFrame(func() { b.lab.Viewer.TimePasses = p.passes && b.dock.Shown("Profiler") })
		b.dock.Add(ui.Panel{
			Name:    "Profiler",
			About:   "Where each frame's time went. Click a frame to see it again.",
			Place:   ui.Bottom,
			Key:     "Ctrl+Shift+P",
			Content: p,
		})
		step := func(by int) func() {
			return func() {
				first, last := b.lab.History().Range()
				if p.picked() == 0 {
					p.show(last)
				} else {
					p.show(min(max(p.picked()+by, first), last))
				}
			}
		}
		some := func() bool { return b.lab.Frame() > 0 && !b.driven() }
		b.commands.Add("Time", 15,
			ui.Command{
				Name:    "Earlier frame",
				Key:     "Ctrl+Left",
				About:   "Show the frame before, from the history.",
				Run:     step(-1),
				Enabled: some,
			},
			ui.Command{
				Name:    "Later frame",
				Key:     "Ctrl+Right",
				About:   "Show the frame after, from the history.",
				Run:     step(1),
				Enabled: some,
			},
			ui.Command{
				Name:    "Worst frame",
				Key:     "Ctrl+J",
				About:   "Show the slowest frame of the profiler's range.",
				Enabled: some,
				Run: func() {
					p.show(p.slowest())
				},
			})
		b.commands.Add("File", 30, ui.Command{
			Name:    "Export the profile",
			About:   "Save the profiler's range in the working folder.",
			Submenu: p.exports,
		})
	})
}

// picked returns the frame that the user has picked, or 0.
func (p *profiler) picked() int {
	first, _ := p.lab.History().Range()
	switch {
	case p.lab.Viewer.Replaying() >= first:
		return p.lab.Viewer.Replaying()
	case p.lost >= first:
		return p.lost
	}
	return 0
}

// show has the viewport draw a frame again, or says why it cannot, and brings that into the chart.
func (p *profiler) show(frame int) {
	p.lost = 0
	if !p.status.report(p.lab.Viewer.Replay(frame)) {
		p.lab.Viewer.Resume()
		p.lost = frame
	}
	if in := p.inChart(); frame < in.first || frame > in.last {
		p.end = float64(frame) + p.span/2
	}
}

// edges returns the frames at the chart's two edges. Frame n is the bar from n-1 to n.
func (p *profiler) edges() (left, right float64) {
	first, last := p.lab.History().Range()
	right = float64(last)
	if p.end != 0 {
		right = min(p.end, right)
	}
	right = max(right, float64(first-1)+p.span)
	return right - p.span, right
}

func (p *profiler) kept(r frameRange) frameRange {
	first, last := p.lab.History().Range()
	return frameRange{max(r.first, first), min(r.last, last)}
}

func (p *profiler) inChart() frameRange {
	left, right := p.edges()
	return p.kept(frameRange{int(left) + 1, int(math.Ceil(right))})
}

// measured returns the frames that figures and exports are about: the dragged range, or else those in the chart.
func (p *profiler) measured() frameRange {
	if r := p.kept(p.chosen); r.count() > 0 {
		return r
	}
	return p.inChart()
}

// comparable lists the measured frames that have one size. Figures are about those alone.
func (p *profiler) comparable() []int {
	return p.lab.History().Comparable(p.measured().first, p.measured().last)
}

func (p *profiler) slowest() int {
	h := p.lab.History()
	return slices.MaxFunc(p.comparable(), func(a, b int) int {
		return cmp.Compare(h.Counters(a).FrameMS, h.Counters(b).FrameMS)
	})
}

func (p *profiler) budgetMS() float32 {
	if p.budget > 0 {
		return p.budget
	}
	for _, figure := range []string{"max", "p99", "p95", "p50", "mean"} {
		if ms := p.lab.Project().Budgets["frame_ms."+figure]; ms > 0 {
			return float32(ms)
		}
	}
	return usualBudget
}

func (p *profiler) Draw() {
	p.controls()
	in := p.measured()
	if in.count() < 1 {
		ui.Wrapped(ui.ColorDim, "No frame has been drawn yet.")
		return
	}
	// While new frames keep coming, a long range is not sorted again for each.
	streaming := p.pace.moving && p.end == 0 && in.last > p.summarized.last
	if in != p.summarized && (!streaming || in.last-p.summarized.last >= in.count()/50) {
		p.summary = bench.Summarize(p.lab.History(), in.first, in.last)
		p.summarized = in
	} else if in != p.summarized {
		p.pace.keepAwake()
	}
	em := imgui.FontSize()
	room := imgui.ContentRegionAvail()
	room.Y = max(room.Y, 4*em)
	table := imgui.NewVec2(min(30*em, room.X), room.Y)
	if room.X < 42*em {
		p.chart(room)
	} else {
		p.chart(imgui.NewVec2(room.X-table.X-imgui.CurrentStyle().ItemSpacing().X, room.Y))
		imgui.SameLine()
	}
	p.table(table)
}

func (p *profiler) controls() {
	p.commands.Button("Pause", "Pause")
	ui.Flow(ui.ButtonWidth("Latest"))
	if ui.Toggle("Latest", "Follow the newest frames, and drop the range.", p.end == 0 && p.picked() == 0) {
		p.end = 0
		p.span = usualFrames
		p.chosen = frameRange{}
		p.lost = 0
		p.lab.Viewer.Resume()
	}
	ui.Flow(ui.ButtonWidth("All"))
	first, last := p.lab.History().Range()
	megabytes := float64(p.lab.History().Bytes()) / (1 << 20)
	about := fmt.Sprintf("Fit all %d frames of the history into the chart. They hold %.1f MB.", last-first+1, megabytes)
	if ui.Button("All", about) {
		p.end = 0
		p.span = float64(max(last-first+1, fewestFrames))
	}
	p.commands.FlowButton("Worst frame", "Worst")
	p.commands.FlowButton("Earlier frame", "←")
	p.commands.FlowButton("Later frame", "→")
	p.commands.FlowButton("Draw every frame", "Keep drawing")
	ui.Flow(ui.ButtonWidth("Passes"))
	const aboutPasses = "Divide the wait for the GPU among the passes. " +
		"To time them, a frame is drawn again once a second."
	if ui.Toggle("Passes", aboutPasses, p.passes) {
		p.passes = !p.passes
	}
	p.commands.FlowButton("Export the profile", "Export")
	width := ui.ButtonWidth("budget 000.0 ms")
	budget := p.budgetMS()
	ui.Flow(width)
	imgui.SetNextItemWidth(width)
	if imgui.DragFloatV("##budget", &budget, budget/100, 0.1, 1000, "budget %.1f ms", imgui.SliderFlagsAlwaysClamp) {
		p.budget = budget
	}
	ui.Describe("budget", "Where the line is. It starts at the frame_ms budget of project.json.")
	p.dock.EnlargeButton("Profiler")
	in := p.measured()
	color, text := ui.ColorDim, fmt.Sprintf("Frames %d to %d, %d over budget", in.first, in.last, p.overBudget())
	if others := in.count() - len(p.comparable()); others > 0 {
		text += fmt.Sprintf("; %d of another size are grey, and left out", others)
	}
	if p.lost != 0 && p.picked() == p.lost {
		color, text = ui.ColorWarning, p.lab.History().Lost(p.lost).Error()
	}
	ui.Flow(10 * imgui.FontSize()) // whatever it says, so that the chart stays where it is
	backend.TextColored(color, ui.Elide(text, imgui.ContentRegionAvail().X))
	ui.Describe("range", text)
}

func (p *profiler) overBudget() (count int) {
	budget := float64(p.budgetMS())
	for _, n := range p.comparable() {
		if p.lab.History().Counters(n).FrameMS > budget {
			count++
		}
	}
	return count
}

// table is the chart's legend too.
func (p *profiler) table(size imgui.Vec2) {
	frame := p.picked()
	if frame == 0 {
		_, frame = p.lab.History().Range()
	}
	headers := []string{"", fmt.Sprint("#", frame), "p50", "p95", "p99", "max"}
	imgui.PushStyleVarVec2(imgui.StyleVarCellPadding, ui.PxVec(3, 1.5))
	defer imgui.PopStyleVar()
	const flags = imgui.TableFlagsScrollY | imgui.TableFlagsRowBg | imgui.TableFlagsPadOuterX
	if !imgui.BeginTableV("figures", int32(len(headers)), flags, size, 0) {
		return
	}
	defer imgui.EndTable()
	nameWidth := ui.TextWidth("re2dsprites_visible") + 1.3*imgui.FontSize()
	imgui.TableSetupColumnV("", imgui.TableColumnFlagsWidthFixed, nameWidth, 0)
	imgui.TableSetupScrollFreeze(0, 1)
	for _, header := range headers {
		imgui.TableNextColumn()
		ui.RightAligned(ui.ColorDim, header)
	}
	for i, value := range p.lab.History().Counters(frame).Values() {
		name := renderer.CounterNames[i]
		color := ui.ColorField
		about := renderer.CounterDocs[i]
		switch {
		case !isTime(name):
			about += " Click to draw it over the times."
			if i == p.line {
				color = ui.ColorText
			}
		case i > 0:
			color = counterColor(i)
		}
		imgui.TableNextColumn()
		if ui.SwatchRow(name, about, color, 0) && !isTime(name) {
			if p.line == i {
				p.line = 0
			} else {
				p.line = i
			}
		}
		s := p.summary[name]
		for column, figure := range []float64{value, s.P50, s.P95, s.P99, s.Max} {
			tint := ui.ColorText
			if i == 0 && figure > float64(p.budgetMS()) {
				tint = ui.ColorWarning
			} else if column == 0 {
				tint = ui.ColorAccent
			}
			imgui.TableNextColumn()
			ui.RightAligned(tint, counterText(name, figure))
		}
		if name == "gpu_wait_ms" {
			p.passRows(frame)
		}
	}
}

// A passTime is a pass's part of a frame's wait for the GPU.
type passTime struct {
	name  string
	ms    float64
	color imgui.Vec4
}

// passesOf divides a frame's wait as that of the nearest frame of its size whose passes were timed, or returns nil.
func (p *profiler) passesOf(frame int) (passes []passTime) {
	times := p.lab.History().NearestPasses(frame)
	if !p.passes || times == nil {
		return nil
	}
	names, total := slices.Sorted(maps.Keys(times)), 0.0
	for _, name := range names {
		total += times[name]
	}
	for _, name := range names {
		if !slices.Contains(p.passNames, name) {
			p.passNames = append(p.passNames, name)
		}
		ms := p.lab.History().Counters(frame).GPUWaitMS * times[name] / max(total, 1e-9)
		passes = append(passes, passTime{name, ms, passColor(slices.Index(p.passNames, name))})
	}
	return passes
}

// passColor goes through the hues from cyan to violet, in steps that keep neighbours apart.
// The other hues are those of the CPU's stages.
func passColor(place int) (c imgui.Vec4) {
	const goldenAngle = 0.381966
	const cyan, violet = 0.5, 0.78
	hue := cyan + (violet-cyan)*math.Mod(goldenAngle*float64(place), 1)
	brightness := [...]float32{0.95, 0.6, 0.8}[place%3]
	imgui.ColorConvertHSVtoRGB(float32(hue), 0.5, brightness, &c.X, &c.Y, &c.Z)
	c.W = 1
	return c
}

func (p *profiler) passRows(frame int) {
	for _, pass := range p.passesOf(frame) {
		imgui.TableNextRow()
		imgui.TableNextColumn()
		const about = "Its part of the wait, from the nearest frame that was drawn again."
		ui.SwatchRow("  "+pass.name, about, pass.color, 0)
		imgui.TableNextColumn()
		ui.RightAligned(ui.ColorAccent, fmt.Sprintf("%.2f", pass.ms))
	}
	imgui.TableNextRow()
}

func (p *profiler) exports() {
	for _, kind := range []struct {
		name, extension string
		render          func(*reports.Report) ([]byte, error)
	}{
		{"HTML report", ".html", (*reports.Report).HTML},
		{"CSV", ".csv", (*reports.Report).CSV},
		{"Trace for Perfetto", ".json", (*reports.Report).Trace},
	} {
		if ui.MenuItem(kind.name, false) {
			p.pace.later(func() {
				p.files.save("profile", kind.extension, func(name string) error { return p.export(name, kind.render) })
			})
		}
	}
}

func (p *profiler) export(name string, render func(*reports.Report) ([]byte, error)) error {
	run, err := bench.FromHistory(p.lab, p.options.Lab.Device, p.measured().first, p.measured().last)
	if err != nil {
		return err
	}
	report, err := reports.New([]*reports.Run{run}, nil, reports.DefaultThreshold)
	if err != nil {
		return err
	}
	data, err := render(report)
	if err != nil {
		return err
	}
	return output.Write(name, data)
}
