//go:build cgo

package panels

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews"
	"re2dlab/lab"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
	"re2dlab/shaders"
	"re2dlab/world"
)

func init() {
	register(func(b *workbench) {
		p := &legendPanel{openScene: b.openScene, commands: b.commands, status: b.status}
		b.dock.Add(ui.Panel{
			Name:    "Legend",
			About:   "How to read the view, and the sliders of your own shaders.",
			Place:   ui.Left,
			Content: p,
		})
		b.onFrame(func() { p.comeUp(b.dock) })
		for _, view := range debugviews.All(nil) {
			b.commands.Add("View", 0, ui.Command{
				Name: view.String(), Key: viewKey(view), About: aboutView(view), Unlisted: true,
				Run: func() { setView(b.lab, view) },
			})
		}
		step := func(by int) func() {
			return func() {
				all := debugviews.All(b.lab.Present().Shaders)
				setView(b.lab, all[(slices.Index(all, b.lab.View)+by+len(all))%len(all)])
			}
		}
		b.commands.Add("View", 10,
			ui.Command{
				Name:  "Previous view",
				Key:   "F3",
				About: "Go up the list of views.",
				Run:   step(-1),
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

// viewKey goes along the row of digits, and then along it again with Shift. The user's own views have none.
func viewKey(view debugviews.View) string {
	switch place := slices.Index(debugviews.All(nil), view); {
	case place < 0:
		return ""
	case place >= 10:
		return fmt.Sprintf("Ctrl+Shift+%d", place-9)
	default:
		return fmt.Sprintf("Ctrl+%d", (place+1)%10)
	}
}

func aboutView(view debugviews.View) string { return view.Legend(debugviews.Options{}).About }

// setView shows a view, and drops the range, which was in the last view's units.
func setView(l *lab.Lab, view debugviews.View) {
	if view != l.View {
		l.View = view
		l.ViewOptions.Low, l.ViewOptions.High = 0, 0
	}
}

func viewCombo(l *lab.Lab, tooltip string, shown debugviews.View, width float32, choose func(debugviews.View)) {
	ui.Combo("view", tooltip, shown.String(), width, func() {
		for _, view := range debugviews.All(l.Present().Shaders) {
			if ui.Choice(view.String(), aboutView(view), view == shown) {
				choose(view)
			}
			imgui.SameLineV(width, 0)
			backend.TextColored(ui.ColorDim, viewKey(view))
		}
	})
}

// A legendPanel says how to read the view, and has the sliders of the user's shaders.
type legendPanel struct {
	*openScene
	commands *ui.Commands
	status   *statusMessage

	wasNeeded bool
}

// comeUp brings the panel to the front when it first has something to say.
func (p *legendPanel) comeUp(dock *ui.Dock) {
	needed := p.lab.View != debugviews.Final || p.lab.Wipe.On || p.lab.Present().Shaders.Parameters() != nil
	if !dock.Settled() {
		return
	}
	if needed && !p.wasNeeded && !dock.SharesTabs("Legend", "Inspector") {
		dock.ShowWithoutFocus("Legend")
	}
	p.wasNeeded = needed
}

func (p *legendPanel) Draw() {
	p.legends()
	if parameters := p.lab.Present().Shaders.Parameters(); parameters != nil {
		ui.SetScope("Legend")
		ui.Heading("Parameters")
		for _, parameter := range parameters {
			p.slider(parameter)
		}
	}
}

func (p *legendPanel) slider(parameter shaders.Parameter) {
	value := float32(p.lab.Present().Settings.Parameters.Of(parameter))
	ui.Wrapped(ui.ColorText, cmp.Or(parameter.Label, parameter.Name))
	imgui.SetNextItemWidth(ui.FullWidth)
	low, high := float32(parameter.Min), float32(parameter.Max)
	moved := imgui.SliderFloatV("##"+parameter.Name, &value, low, high, "%.4g", imgui.SliderFlagsAlwaysClamp)
	ui.Describe(parameter.Name, parameter.Name+". Ctrl+click to type.")
	if moved {
		object := world.Object{Kind: world.KindParameter, ID: parameter.Name}
		p.status.report(p.lab.Inspector.Try(object, "value", parameter.Nearest(toFloat64(value))))
	}
}

func (p *legendPanel) legends() {
	ui.Heading(p.lab.View.String())
	p.viewSettings(p.lab.View, &p.lab.ViewOptions)
	if wipe := &p.lab.Wipe; wipe.On {
		ui.SetScope("Legend/wipe")
		imgui.PushIDStr("wipe")
		ui.Heading("Right of the wipe")
		width := 0.7 * imgui.ContentRegionAvail().X
		viewCombo(p.lab, "The view right of the wipe.", wipe.View, width, func(view debugviews.View) {
			wipe.View = view
			wipe.Options.Low = 0
			wipe.Options.High = 0
		})
		p.viewSettings(wipe.View, &wipe.Options)
		imgui.PopID()
	}
}

func (p *legendPanel) viewSettings(view debugviews.View, options *debugviews.Options) {
	legend := view.Legend(*options)
	drawLegend(legend)
	if view.Scalar() {
		p.rangeFields(legend, options)
	}
	if view.ByLight() {
		p.lightCombo(&options.Light)
	}
}

func (p *legendPanel) rangeFields(l debugviews.Legend, options *debugviews.Options) {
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

func (p *legendPanel) lightCombo(only *world.Key) {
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
