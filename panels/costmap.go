//go:build cgo

package panels

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews/costmap"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/planview"
	"re2dlab/panels/internal/planview/layout"
	"re2dlab/panels/internal/ui"
	"re2dlab/renderer"
)

const (
	hotSpots = 12
	// Until the user gives a budget, it is the count that this share of the places keep.
	usualShare = 0.9
	// Hot spots are at least this many squares apart.
	hotSpotsApart = 4
)

// costPanel samples the level, and colours the plan by the result.
type costPanel struct {
	*openScene
	pace     *pacer
	commands *ui.Commands

	counter int
	budgets map[int]float64 // that the user has given
	onPlan  bool

	of      *costmap.Map // what the rest was worked out from
	heat    layout.Heat
	hot     []int
	over    int
	changed bool // the counter or its budget
}

func init() {
	register(func(b *workbench) {
		p := &costPanel{
			openScene: b.openScene,
			pace:      b.pace,
			commands:  b.commands,
			counter:   slices.Index(renderer.CounterNames[:], "surfaces_visible"),
			budgets:   map[int]float64{},
		}
		b.onScene(func() { clear(p.budgets) })
		b.dock.Add(ui.Panel{
			Name:    "Cost map",
			About:   "What a frame costs at every place of the level.",
			Place:   ui.Bottom,
			Content: p,
		})
		b.commands.Add("Tools", 20, ui.Command{
			Name:  "Map the cost",
			About: "Count a frame from eight headings at every place of the level, in the background.",
			Run: func() {
				b.lab.Inspector.StartCostMap()
				p.onPlan = true
				b.dock.Show("Plan")
				b.dock.Show("Cost map")
			},
		})
		b.plan.AddMarker(func(m *layout.Marks) {
			if p.onPlan && b.lab.Inspector.CostMap() != nil {
				_, _, _ = p.update() // the panel shows them
				m.Heat = &p.heat
			}
		})
	})
}

// update takes in the spots sampled so far.
func (p *costPanel) update() (total int, ended bool, err error) {
	m := p.lab.Inspector.CostMap()
	spots, total, ended, err := m.Progress()
	if !ended {
		p.pace.keepAwake()
	}
	if m != p.of || len(spots) != len(p.heat.Spots) || p.changed {
		budget, given := p.budgets[p.counter]
		if !given {
			budget = costmap.Percentile(spots, p.counter, usualShare)
		}
		p.of = m
		p.changed = false
		p.heat = layout.Heat{Spots: spots, Spacing: m.Spacing, Counter: p.counter, Budget: budget}
		p.hot = costmap.HotSpots(spots, p.counter, hotSpots, hotSpotsApart*m.Spacing)
		p.over = p.heat.Over()
	}
	return total, ended, err
}

func (p *costPanel) Draw() {
	if p.lab.Inspector.CostMap() == nil {
		p.commands.Button("Map the cost", "Map the cost")
		ui.Wrapped(ui.ColorDim, "Counts a frame from eight headings at every place of the level, "+
			"with the doors and lights as they are now, and colours the plan by the worst. "+
			"It runs in the background. A new map ends it.")
		return
	}
	total, ended, err := p.update()
	room := imgui.ContentRegionAvail().X
	beside := room >= 40*imgui.FontSize()
	if beside {
		imgui.BeginChildStrV("controls", imgui.NewVec2(min(room*0.55, 30*imgui.FontSize()), 0), 0, 0)
	}
	p.progress(total, ended)
	if err != nil {
		ui.Wrapped(ui.ColorError, err.Error())
	}
	p.controls()
	if beside {
		imgui.EndChild()
		imgui.SameLineV(0, ui.Px(16))
		imgui.BeginChildStr("hot spots")
		defer imgui.EndChild()
	}
	p.hotSpots()
}

func (p *costPanel) progress(total int, ended bool) {
	done := len(p.heat.Spots)
	if !ended {
		if ui.Button("Stop", "Keep the places sampled so far.") {
			p.pace.later(p.of.Stop)
		}
		imgui.SameLine()
		share := float32(done) / float32(max(total, 1))
		imgui.ProgressBarV(share, imgui.NewVec2(ui.FullWidth, 0), fmt.Sprintf("%d of %d places", done, total))
		ui.Mark("progress")
		return
	}
	p.commands.Button("Map the cost", "Map again")
	text := fmt.Sprintf("%s, %g m apart", plural(done, "place"), p.heat.Spacing)
	if done < total {
		text = fmt.Sprintf("Stopped at %d of %d places", done, total)
	}
	ui.Flow(ui.TextWidth(text))
	backend.TextColored(ui.ColorDim, text)
}

func (p *costPanel) controls() {
	comboWidth := ui.ButtonWidth("light_surface_pairs") + 1.5*imgui.FrameHeight()
	ui.Combo("count", "The count that colours the plan.", renderer.CounterNames[p.counter], comboWidth, func() {
		for i, name := range renderer.CounterNames {
			if !isTime(name) && ui.Choice(name, renderer.CounterDocs[i], i == p.counter) {
				p.counter = i
				p.changed = true
			}
		}
	})
	width := 5 * imgui.FontSize()
	budget := int32(p.heat.Budget)
	ui.Flow(ui.TextWidth("Budget") + width + imgui.CurrentStyle().ItemSpacing().X)
	imgui.AlignTextToFramePadding()
	backend.Text("Budget")
	imgui.SameLine()
	imgui.SetNextItemWidth(width)
	if imgui.InputIntV("##budget", &budget, 0, 0, imgui.InputTextFlagsAutoSelectAll) {
		p.budgets[p.counter] = float64(max(budget, 0))
		p.changed = true
	}
	ui.Describe("budget", "Places that pass it are red. It starts at what nine places in ten keep.")
	colorBar(p.heat.Scale(), "")
	ui.Checkbox("Colour the plan", "While it is coloured, a click on the plan stands there.", &p.onPlan)
	over := fmt.Sprintf("■ %d over budget (%.0f%%)", p.over, 100*float64(p.over)/float64(max(len(p.heat.Spots), 1)))
	ui.Flow(ui.TextWidth(over))
	ui.RightAligned(ui.ColorOf(layout.OverBudget), over)
}

func (p *costPanel) hotSpots() {
	const flags = imgui.TableFlagsRowBg | imgui.TableFlagsSizingFixedFit | imgui.TableFlagsPadOuterX
	if !imgui.BeginTableV("hot", 4, flags, imgui.Vec2{}, 0) {
		return
	}
	defer imgui.EndTable()
	imgui.TableSetupColumn("Worst")
	imgui.TableSetupColumnV("Room", imgui.TableColumnFlagsWidthStretch, 0, 0)
	imgui.TableSetupColumn("x, y, h")
	imgui.TableSetupColumn("Yaw")
	imgui.TableHeadersRow()
	for row, i := range p.hot {
		spot := &p.heat.Spots[i]
		color := ui.ColorText
		if spot.Worst[p.heat.Counter] > p.heat.Budget {
			color = ui.ColorError
		}
		imgui.TableNextColumn()
		imgui.PushStyleColorVec4(imgui.ColText, color)
		label := fmt.Sprintf("%.0f##%d", spot.Worst[p.heat.Counter], row)
		standingThere := p.lab.Camera().Lens(1, 1).Eye == spot.Eye
		if imgui.SelectableBoolV(label, standingThere, imgui.SelectableFlagsSpanAllColumns, imgui.Vec2{}) {
			planview.StandOn(p.lab, spot, p.heat.Counter)
		}
		imgui.PopStyleColor()
		ui.Describe(fmt.Sprint("spot ", row+1), "Click to stand there.")
		imgui.TableNextColumn()
		backend.Text(ui.Elide(p.lab.State().World.RoomOf(spot.Span).ID, imgui.ContentRegionAvail().X))
		imgui.TableNextColumn()
		backend.TextColored(ui.ColorDim, fmt.Sprintf("%.1f, %.1f, %.1f", spot.Eye.X, spot.Eye.Y, spot.Eye.H))
		imgui.TableNextColumn()
		backend.TextColored(ui.ColorDim, fmt.Sprintf("%.0f°", spot.Yaw[p.heat.Counter]))
	}
}
