//go:build cgo

package panels

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews/explain"
	"re2dlab/lab"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/plan"
	"re2dlab/world"
)

// pixelPanel explains the pixel that was clicked last.
type pixelPanel struct {
	*workbench
	explained *explain.Explanation
	// What it was explained in.
	world   *world.World
	eye     world.Vec3
	picture int

	drawnIn int              // the window's frame
	portal  *world.OpeningID // whose row is under the pointer
	ray     *plan.Ray        // likewise, of a light
}

func init() {
	register(func(b *workbench) {
		p := shared[pixelPanel](b)
		p.workbench = b
		b.onScene(func() { *p = pixelPanel{workbench: b} })
		b.addPanel(panel{name: "Pixel", about: "Why the pixel that you clicked is as it is.", place: right, key: "Ctrl+E", draw: p.draw})
		b.addOverlay(overlay{layer: 20, draw: p.overlay, click: func(_ *viewport, x, y int) { b.later(func() { p.pick(x, y) }) }})
		shared[planPanel](b).markers = append(shared[planPanel](b).markers, p.marks)
	})
}

// shownLately reports whether a panel that was drawn in some frame of the window is still up.
func (b *workbench) shownLately(drawnIn int) bool { return b.pace.frames-drawnIn <= 1 }

func (p *pixelPanel) pick(x, y int) {
	if e, err := p.lab.Pick(x, y); p.report(err) {
		f := p.lab.Present()
		p.explained, p.world, p.eye, p.picture = e, f.State.World, f.Camera.Lens(1, 1).Eye, p.pace.pictures
	}
}

// current reports whether the panel is up, and its numbers are those of the map that is shown.
func (p *pixelPanel) current() bool {
	return p.explained != nil && p.shownLately(p.drawnIn) && p.world == p.lab.Present().State.World
}

func (p *pixelPanel) marks(m *plan.Marks) {
	if p.current() && p.explained.Point != nil && m.Point != nil && m.Point.Sub(*p.explained.Point).Len() < world.Near {
		m.Rays = append(m.Rays, plan.Ray{From: p.eye, To: *p.explained.Point})
	}
	if p.current() && p.ray != nil {
		m.Rays = append(m.Rays, *p.ray)
	}
}

func (p *pixelPanel) overlay(v *viewport) {
	if !p.current() {
		return
	}
	if p.portal != nil {
		ring, _ := p.lab.Present().State.OpeningOutline(*p.portal)
		for i := range ring {
			v.line(ring[i], ring[(i+1)%len(ring)], colorWarning, 2)
		}
	}
	if p.ray != nil {
		v.ray(*p.ray)
	}
	if x, y := float64(p.explained.X), float64(p.explained.Y); v.zoom > 1 && p.picture == p.pace.pictures {
		v.list.AddRectV(v.pixelToScreen(x, y), v.pixelToScreen(x+1, y+1), packed(colorAccent), 0, 0, v.px(2))
	}
}

func (p *pixelPanel) draw() {
	p.drawnIn, p.portal, p.ray = p.pace.frames, nil, nil
	e := p.explained
	if e == nil {
		wrapped(colorDim, "Click in the viewport to see what a pixel shows, and how it got its colour.")
		return
	}
	if p.headline(e); !p.current() {
		wrapped(colorWarning, "This is of another version of the map, so its lines and numbers may have moved.")
		p.mark("outdated")
	}
	for _, fact := range e.Facts() {
		p.fact(fact[0], fact[1])
	}
	p.section("Colour", "The order of lighting. Under each term is what it adds to red, green and blue, in linear light.", -1, p.terms)
	p.section("Lights", "The lights whose radius holds the point. Point at one to see its ray.", len(e.Lights), p.lights)
	p.section("Portals", "The openings that the pixel is seen through, from the eye on. Point at one to see it.", len(e.Portals), p.portals)
	p.section("Layers", "Decals and translucent things over the pixel, from far to near.", len(e.Layers), p.layers)
}

func (p *pixelPanel) headline(e *explain.Explanation) {
	at, side := imgui.CursorScreenPos(), 2*imgui.FontSize()+imgui.CurrentStyle().ItemSpacing().Y
	corner := at.Add(imgui.NewVec2(side, side))
	imgui.WindowDrawList().AddRectFilledV(at, corner, packed(colorOf(e.Color)), p.px(4), 0)
	imgui.WindowDrawList().AddRectV(at, corner, packed(colorHover), p.px(4), 0, p.px(1))
	imgui.Dummy(corner.Sub(at))
	imgui.SameLine()
	imgui.BeginGroup()
	p.strong(colorText, sentence(e.Text))
	wrapped(colorDim, fmt.Sprintf("%v at %d, %d", e.Color, e.X, e.Y))
	imgui.EndGroup()
	if p.button("Copy", "Copy all of this as text.") {
		p.copyText("the explanation", e.Report())
	}
	flow(buttonWidth("Copy JSON"))
	if p.button("Copy JSON", "Copy it as $.re2dWorld.debug.explain gives it.") {
		if text, err := json.MarshalIndent(e, "", "  "); p.report(err) {
			p.copyText("the explanation", string(text))
		}
	}
	if p.picture != p.pace.pictures {
		flow(buttonWidth("Update"))
		if p.toggle("Update", "This is of an earlier picture. Explain the same pixel of the present one.", true) {
			p.later(func() { p.pick(e.X, e.Y) })
		}
	}
}

// sentence starts one of our own texts with a capital.
func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

func (b *workbench) strong(color imgui.Vec4, text string) {
	imgui.PushFont(b.window.Fonts.Bold, 0)
	wrapped(color, text)
	imgui.PopFont()
}

// fact is a name and a value, which a click copies.
func (b *workbench) fact(name, value string) {
	backend.TextColored(colorDim, name)
	imgui.SameLineV(5.4*imgui.FontSize(), 0)
	wrapped(colorText, value)
	if b.describe(name, "Click to copy."); imgui.IsItemClicked() {
		b.copyText("the "+name, value)
	}
}

// section draws a heading that folds, with a count unless that is negative.
func (p *pixelPanel) section(name, about string, count int, content func(*explain.Explanation)) {
	title := name
	if count >= 0 {
		title = fmt.Sprintf("%s (%d)", name, count)
	}
	imgui.PushStyleColorVec4(imgui.ColHeader, colorField)
	open := imgui.CollapsingHeaderTreeNodeFlagsV(title+"###"+name, imgui.TreeNodeFlagsDefaultOpen)
	imgui.PopStyleColor()
	if p.describe(name, about); open {
		imgui.PushStyleVarY(imgui.StyleVarItemSpacing, p.px(2))
		content(p.explained)
		imgui.PopStyleVar()
		imgui.Spacing()
	}
}

// pair draws a name, and a value at the right edge: on the next line if there is no room.
func pair(nameColor imgui.Vec4, name string, valueColor imgui.Vec4, value string) {
	backend.TextColored(nameColor, elide(name, imgui.ContentRegionAvail().X))
	flow(textWidth(value))
	rightAligned(valueColor, value)
}

func (p *pixelPanel) terms(e *explain.Explanation) {
	const unseen = 5e-5 // rounds to 0 in four places
	numbers := func(color imgui.Vec4, format string, c explain.RGB) {
		imgui.PushFont(p.window.Fonts.Mono, 12)
		rightAligned(color, fmt.Sprintf(format+" "+format+" "+format, c[0], c[1], c[2]))
		imgui.PopFont()
	}
	var sum explain.RGB
	for _, t := range e.Terms {
		color, acts := colorDim, max(math.Abs(t.Adds[0]), math.Abs(t.Adds[1]), math.Abs(t.Adds[2])) >= unseen
		if acts {
			color = colorText
		}
		imgui.BeginGroup()
		swatch(colorOf(t.Result.Encoded()))
		if pair(color, t.Name, color, t.Operand()); acts {
			numbers(colorDim, "%+.4f", t.Adds)
		}
		imgui.EndGroup()
		p.describe(t.Name, fmt.Sprintf("After this step the colour is %v.", t.Result.Encoded()))
		for i := range sum {
			sum[i] += t.Adds[i]
		}
	}
	imgui.Separator()
	swatch(colorOf(sum.Encoded()))
	pair(colorText, "sum", colorText, sum.Encoded().String())
	numbers(colorText, "%7.4f", sum)
}

func (p *pixelPanel) lights(e *explain.Explanation) {
	s := p.lab.Present().State
	for i, l := range e.Lights {
		thing, color := lab.NodeThing("light", l.ID, l.Key), colorField
		place := lightNamed(s, thing)
		if place >= 0 {
			color = colorOf(s.Lights[place].Color)
		}
		imgui.BeginGroup()
		if swatch(color); l.Why != nil {
			pair(colorDim, l.Name(), colorWarning, reasonNames[l.Why.Reason])
			wrapped(colorDim, sentence(l.Why.Text)+".")
		} else {
			pair(colorText, l.Name(), colorText, fmt.Sprintf("%.3f   %.0f%%", l.Contribution, 100*l.Share))
			imgui.PushStyleColorVec4(imgui.ColPlotHistogram, color)
			imgui.ProgressBarV(float32(l.Share), imgui.NewVec2(fullWidth, p.px(3)), "")
			imgui.PopStyleColor()
		}
		imgui.EndGroup()
		p.describe(fmt.Sprint("light ", i+1), "The luminance that arrives, and its share of all dynamic light. Click to select the light.")
		if imgui.IsItemHovered() && place >= 0 {
			p.ray = &plan.Ray{From: s.Lights[place].At, To: *e.Point}
			if l.Why != nil {
				p.ray.Stop = l.Why.At
			}
		}
		if imgui.IsItemClicked() {
			p.lab.Selection.Thing = thing
		}
		imgui.Spacing()
	}
}

func (p *pixelPanel) portals(e *explain.Explanation) {
	for i, c := range e.Portals {
		color, name := colorDim, fmt.Sprint("into cell ", c.Cell)
		if c.From != c.To {
			color, name = colorText, c.From+" → "+c.To
		}
		imgui.BeginGroup()
		pair(color, name, colorDim, fmt.Sprintf("%.2f to %.2f m", c.Bottom, c.Top))
		imgui.EndGroup()
		p.describe(fmt.Sprint("portal ", i+1), fmt.Sprintf("Portal %d, opening %d, into cell %d of %q. The line of sight passes at h %.2f.", c.Portal, c.Opening, c.Cell, c.To, c.Point.H))
		if imgui.IsItemHovered() {
			p.portal = &c.Opening
		}
	}
}

func (p *pixelPanel) layers(e *explain.Explanation) {
	for i, l := range e.Layers {
		wrapped(colorText, sentence(l.Text))
		p.mark(fmt.Sprint("layer ", i+1))
		wrapped(colorDim, fmt.Sprintf("%s, %s, at %.2f m", l.Material, l.Blend, l.Depth))
	}
}
