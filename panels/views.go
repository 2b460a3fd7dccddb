//go:build cgo

package panels

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews"
	"re2dlab/lab"
	"re2dlab/panels/internal/ui"
	"re2dlab/world"
)

func init() {
	register(func(b *workbench) {
		p := &views{openScene: b.openScene, commands: b.commands}
		b.dock.Add(ui.Panel{
			Name:    "Views",
			About:   "The ways of looking at a frame, and how to read them.",
			Place:   ui.Left,
			Content: p,
		})
		for view := range debugviews.Count {
			b.commands.Add("View", 0, ui.Command{
				Name: view.String(), Key: viewKey(view), About: aboutView(view),
				Run: func() { setView(b.lab, view) }, Checked: func() bool { return b.lab.View == view },
			})
		}
		step := func(by debugviews.View) func() {
			return func() { setView(b.lab, (b.lab.View+by)%debugviews.Count) }
		}
		b.commands.Add("View", 10,
			ui.Command{
				Name:  "Previous view",
				Key:   "F3",
				About: "Go up the list of views.",
				Run:   step(debugviews.Count - 1),
			},
			ui.Command{Name: "Next view", Key: "F4", About: "Go down the list of views.", Run: step(1)},
			ui.Command{
				Name:    "Fit the range",
				Key:     "Ctrl+F",
				About:   "Spread the colours over the values that the picture holds now.",
				Run:     func() { b.status.report(b.lab.Viewer.AutoFit()) },
				Enabled: func() bool { return b.lab.View.Scalar() || b.lab.Wipe.On && b.lab.Wipe.View.Scalar() },
			})
	})
}

// viewKey goes along the row of digits, and then along it again with Shift.
func viewKey(view debugviews.View) string {
	if view >= 10 {
		return fmt.Sprintf("Ctrl+Shift+%d", view-9)
	}
	return fmt.Sprintf("Ctrl+%d", (view+1)%10)
}

func aboutView(view debugviews.View) string { return view.Legend(debugviews.Options{}).About }

// setView shows a view, and drops the range, which was in the last view's units.
func setView(l *lab.Lab, view debugviews.View) {
	if view != l.View {
		l.View = view
		l.ViewOptions.Low, l.ViewOptions.High = 0, 0
	}
}

func viewCombo(name, tooltip string, shown debugviews.View, width float32, choose func(debugviews.View)) {
	ui.Combo(name, tooltip, shown.String(), width, func() {
		for view := range debugviews.Count {
			if ui.Choice(view.String(), aboutView(view), view == shown) {
				choose(view)
			}
		}
	})
}

// views is the list of views above the legend. Where both do not fit, the list scrolls.
type views struct {
	*openScene
	commands *ui.Commands

	legendHeight float32
	followed     debugviews.View
}

func (p *views) Draw() {
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, ui.PxVec(6, 4))
	row := imgui.TextLineHeightWithSpacing()
	listHeight := min(max(imgui.ContentRegionAvail().Y-p.legendHeight, 5*row), float32(debugviews.Count)*row)
	if imgui.BeginChildStrV("list", imgui.NewVec2(0, listHeight), 0, 0) {
		p.list()
	}
	imgui.EndChild()
	imgui.PopStyleVar()
	top := imgui.CursorPosY()
	p.legends()
	p.legendHeight = imgui.CursorPosY() - top
}

func (p *views) list() {
	for view := range debugviews.Count {
		if ui.Choice(view.String(), aboutView(view), view == p.lab.View) {
			setView(p.lab, view)
		}
		if view == p.lab.View && view != p.followed {
			p.followed = view
			ui.ScrollToItem()
		}
		imgui.SameLine()
		if imgui.ContentRegionAvail().X >= ui.TextWidth(viewKey(view)) {
			ui.RightAligned(ui.ColorDim, viewKey(view))
		} else {
			imgui.NewLine()
		}
	}
}

func (p *views) legends() {
	ui.Heading("Legend")
	p.viewSettings(p.lab.View, &p.lab.ViewOptions)
	if wipe := &p.lab.Wipe; wipe.On {
		ui.SetScope("Views/wipe")
		imgui.PushIDStr("wipe")
		ui.Heading("Right of the wipe")
		viewCombo("view", "The view right of the wipe.", wipe.View, ui.FullWidth, func(view debugviews.View) {
			wipe.View = view
			wipe.Options.Low = 0
			wipe.Options.High = 0
		})
		p.viewSettings(wipe.View, &wipe.Options)
		imgui.PopID()
	}
}

func (p *views) viewSettings(view debugviews.View, options *debugviews.Options) {
	legend := view.Legend(*options)
	drawLegend(legend)
	if view.Scalar() {
		p.rangeFields(legend, options)
	}
	if view.ByLight() {
		p.lightCombo(&options.Light)
	}
}

func (p *views) rangeFields(l debugviews.Legend, options *debugviews.Options) {
	gap := imgui.CurrentStyle().ItemSpacing().X
	room := imgui.ContentRegionAvail().X - ui.ButtonWidth("Fit") - ui.ButtonWidth("Reset") - 3*gap
	width := max((room)/2-1, 4*imgui.FontSize())
	low, high := l.Scale.Low, l.Scale.High
	field := func(name string, value *float64) bool {
		imgui.SetNextItemWidth(width)
		changed := imgui.InputDoubleV("##"+name, value, 0, 0, "%.4g", imgui.InputTextFlagsAutoSelectAll)
		ui.Describe(name, fmt.Sprintf("The value at the %s end of the scale (%s).", name, l.Unit))
		return changed
	}
	changed := field("low", &low)
	ui.Flow(width)
	changed = field("high", &high) || changed
	finite := !math.IsInf(high-low, 0) && !math.IsNaN(high-low)
	if changed && low != high && finite && (min(low, high) > 0 || !l.Scale.Logarithmic) {
		options.Low, options.High = low, high
	}
	p.commands.FlowButton("Fit the range", "Fit")
	ui.Flow(ui.ButtonWidth("Reset"))
	if ui.Button("Reset", "Go back to the view's usual range.") {
		options.Low, options.High = 0, 0
	}
}

func (p *views) lightCombo(only *world.Key) {
	const all = "All lights"
	lights := p.lab.Present().State.Lights
	shown := all
	name := func(i int) string {
		if lights[i].ID == "" {
			return fmt.Sprintf("light %d", lights[i].Key)
		}
		return lights[i].ID
	}
	if *only != 0 {
		shown = "A light that is gone"
	}
	for i := range lights {
		if lights[i].Key == *only {
			shown = name(i)
		}
	}
	ui.Combo("light", "Narrow the view to one light.", shown, ui.FullWidth, func() {
		if ui.Choice(all, "", *only == 0) {
			*only = 0
		}
		ui.VisibleRows(len(lights), func(i int) {
			imgui.PushIDInt(int32(i))
			if ui.Choice(name(i), "", lights[i].Key == *only) {
				*only = lights[i].Key
			}
			imgui.PopID()
		})
	})
}
