//go:build cgo

package panels

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews"
	"re2dlab/panels/internal/backend"
	"re2dlab/renderer"
	"re2dlab/world"
)

func init() {
	register(func(b *workbench) {
		b.addPanel(panel{name: "Views", about: "The ways of looking at a frame, and how to read them.", place: left, draw: (&views{workbench: b}).draw})
		for view := range debugviews.Count {
			b.addCommands("View", 0, command{
				name: view.String(), key: viewKey(view), about: aboutView(view),
				run: func() { b.setView(view) }, checked: func() bool { return b.lab.View == view },
			})
		}
		step := func(by debugviews.View) func() {
			return func() { b.setView((b.lab.View + by) % debugviews.Count) }
		}
		b.addCommands("View", 10,
			command{name: "Previous view", key: "F3", about: "Go up the list of views.", run: step(debugviews.Count - 1)},
			command{name: "Next view", key: "F4", about: "Go down the list of views.", run: step(1)},
			command{
				name: "Fit the range", key: "Ctrl+F", about: "Spread the colours over the values that the picture holds now.",
				run:     func() { b.report(b.lab.AutoFit()) },
				enabled: func() bool { return b.lab.View.Scalar() || b.lab.Wipe.On && b.lab.Wipe.View.Scalar() },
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

// setView drops the range, which was in the last view's units.
func (b *workbench) setView(view debugviews.View) {
	if view != b.lab.View {
		b.lab.View, b.lab.ViewOptions.Low, b.lab.ViewOptions.High = view, 0, 0
	}
}

func (b *workbench) viewCombo(name, tooltip string, shown debugviews.View, width float32, choose func(debugviews.View)) {
	b.combo(name, tooltip, shown.String(), width, func() {
		for view := range debugviews.Count {
			if b.choice(view.String(), aboutView(view), view == shown) {
				choose(view)
			}
		}
	})
}

// views is the list of views above the legend. Where both do not fit, the list scrolls.
type views struct {
	*workbench
	legendHeight float32
	followed     debugviews.View
}

func (p *views) draw() {
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.NewVec2(p.px(6), p.px(4)))
	row := imgui.TextLineHeightWithSpacing()
	if imgui.BeginChildStrV("list", imgui.NewVec2(0, min(max(imgui.ContentRegionAvail().Y-p.legendHeight, 5*row), float32(debugviews.Count)*row)), 0, 0) {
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
		if p.choice(view.String(), aboutView(view), view == p.lab.View) {
			p.setView(view)
		}
		if view == p.lab.View && view != p.followed {
			p.followed = view
			scrollToItem()
		}
		if imgui.SameLine(); imgui.ContentRegionAvail().X >= textWidth(viewKey(view)) {
			rightAligned(colorDim, viewKey(view))
		} else {
			imgui.NewLine()
		}
	}
}

func (b *workbench) legends() {
	b.heading("Legend")
	b.viewSettings(b.lab.View, &b.lab.ViewOptions)
	if wipe := &b.lab.Wipe; wipe.On {
		b.scope += "/wipe"
		imgui.PushIDStr("wipe")
		b.heading("Right of the wipe")
		b.viewCombo("view", "The view right of the wipe.", wipe.View, fullWidth, func(view debugviews.View) {
			wipe.View, wipe.Options.Low, wipe.Options.High = view, 0, 0
		})
		b.viewSettings(wipe.View, &wipe.Options)
		imgui.PopID()
	}
}

func (b *workbench) viewSettings(view debugviews.View, options *debugviews.Options) {
	legend := view.Legend(*options)
	b.legend(legend)
	if view.Scalar() {
		b.rangeFields(legend, options)
	}
	if view.ByLight() {
		b.lightCombo(&options.Light)
	}
}

func (b *workbench) legend(l debugviews.Legend) {
	wrapped(colorDim, l.About)
	if l.Scale.Stops != nil {
		b.colorBar(l.Scale, l.Unit)
	}
	for i, key := range l.Keys {
		if i > 0 {
			flow(textWidth(key.Means) + 2*imgui.FontSize())
		}
		swatch(colorOf(key.Color))
		backend.Text(key.Means + " ")
	}
}

// colorBar draws a scale across the panel, with its values at both ends and in the middle.
func (b *workbench) colorBar(s renderer.Scale, unit string) {
	at, size, list := imgui.CursorScreenPos(), imgui.NewVec2(max(imgui.ContentRegionAvail().X, 1), b.px(12)), imgui.WindowDrawList()
	part := size.X / float32(len(s.Stops)-1)
	for i := range len(s.Stops) - 1 {
		from, to := packed(colorOf(s.Stops[i])), packed(colorOf(s.Stops[i+1]))
		list.AddRectFilledMultiColor(at.Add(imgui.NewVec2(part*float32(i), 0)), at.Add(imgui.NewVec2(part*float32(i+1), size.Y)), from, to, to, from)
	}
	middle := (s.Low + s.High) / 2
	if s.Logarithmic {
		middle = math.Sqrt(s.Low * s.High)
	}
	for i, text := range []string{fmt.Sprintf("%.4g", s.Low), fmt.Sprintf("%.3g", middle), fmt.Sprintf("%.4g %s", s.High, unit)} {
		list.AddTextVec2(at.Add(imgui.NewVec2(float32(int((size.X-textWidth(text))*float32(i)/2)), size.Y+b.px(3))), packed(colorText), text)
	}
	imgui.Dummy(size.Add(imgui.NewVec2(0, b.px(3)+imgui.FontSize())))
	b.mark("scale")
}

func (b *workbench) rangeFields(l debugviews.Legend, options *debugviews.Options) {
	gap := imgui.CurrentStyle().ItemSpacing().X
	width := max((imgui.ContentRegionAvail().X-buttonWidth("Fit")-buttonWidth("Reset")-3*gap)/2-1, 4*imgui.FontSize())
	low, high := l.Scale.Low, l.Scale.High
	field := func(name string, value *float64) bool {
		imgui.SetNextItemWidth(width)
		changed := imgui.InputDoubleV("##"+name, value, 0, 0, "%.4g", imgui.InputTextFlagsAutoSelectAll)
		b.describe(name, fmt.Sprintf("The value at the %s end of the scale (%s).", name, l.Unit))
		return changed
	}
	changed := field("low", &low)
	flow(width)
	changed = field("high", &high) || changed
	if changed && low != high && !math.IsInf(high-low, 0) && !math.IsNaN(high-low) && (min(low, high) > 0 || !l.Scale.Logarithmic) {
		options.Low, options.High = low, high
	}
	flow(buttonWidth("Fit"))
	b.commandButton("Fit the range", "Fit")
	flow(buttonWidth("Reset"))
	if b.button("Reset", "Go back to the view's usual range.") {
		options.Low, options.High = 0, 0
	}
}

func (b *workbench) lightCombo(only *world.Key) {
	const all = "All lights"
	lights, shown := b.lab.Present().State.Lights, all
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
	b.combo("light", "Narrow the view to one light.", shown, fullWidth, func() {
		if b.choice(all, "", *only == 0) {
			*only = 0
		}
		visibleRows(len(lights), func(i int) {
			imgui.PushIDInt(int32(i))
			if b.choice(name(i), "", lights[i].Key == *only) {
				*only = lights[i].Key
			}
			imgui.PopID()
		})
	})
}
