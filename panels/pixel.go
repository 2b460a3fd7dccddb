//go:build cgo

package panels

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews/explain"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/planview/layout"
	"re2dlab/panels/internal/ui"
	"re2dlab/world"
)

// pixelPanel explains the pixel that was clicked last.
type pixelPanel struct {
	*openScene
	pace   *pacer
	status *statusMessage

	explained *explain.Explanation
	// What it was explained in.
	world   *world.World
	eye     world.Vec3
	picture int

	drawnIn int              // the window's frame
	portal  *world.OpeningID // whose row is under the pointer
	ray     *layout.Ray      // likewise, of a light
}

func init() {
	register(func(b *workbench) {
		p := &pixelPanel{openScene: b.openScene, pace: b.pace, status: b.status}
		initial := *p
		b.onScene(func() { *p = initial })
		b.dock.Add(ui.Panel{
			Name:    "Pixel",
			About:   "Why the pixel that you clicked is as it is.",
			Place:   ui.Right,
			Key:     "Ctrl+E",
			Content: p,
		})
		click := func(_ *viewport, x, y int) {
			b.pace.later(func() {
				p.pick(x, y)
				if !b.dock.Shown("Inspector") && !b.dock.Shown("Why") {
					b.dock.ShowWithoutFocus("Pixel")
				}
			})
		}
		b.viewport.addOverlay(overlay{layer: 20, draw: p.overlay, click: click})
		b.plan.AddMarker(p.marks)
	})
}

func (p *pixelPanel) pick(x, y int) {
	if e, err := p.lab.Inspector.Pick(x, y); p.status.report(err) {
		f := p.lab.Present()
		p.explained = e
		p.world = f.State.World
		p.eye = f.Camera.Lens(1, 1).Eye
		p.picture = p.pace.pictures
	}
}

// current reports whether the panel is up, and its numbers are those of the map that is shown.
func (p *pixelPanel) current() bool {
	return p.explained != nil && p.pace.shownLately(p.drawnIn) && p.world == p.lab.Present().State.World
}

func (p *pixelPanel) marks(m *layout.Marks) {
	if p.current() && p.explained.Point != nil && m.Point != nil && m.Point.Sub(*p.explained.Point).Len() < world.Near {
		m.Rays = append(m.Rays, layout.Ray{From: p.eye, To: *p.explained.Point})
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
			v.line(ring[i], ring[(i+1)%len(ring)], ui.ColorWarning, 2)
		}
	}
	if p.ray != nil {
		v.ray(*p.ray)
	}
	x, y := float64(p.explained.X), float64(p.explained.Y)
	if v.zoom > 1 && p.picture == p.pace.pictures {
		v.list.AddRectV(v.pixelToScreen(x, y), v.pixelToScreen(x+1, y+1), ui.Packed(ui.ColorAccent), 0, 0, ui.Px(2))
	}
}

func (p *pixelPanel) Draw() {
	p.drawnIn = p.pace.frames
	p.portal = nil
	p.ray = nil
	e := p.explained
	if e == nil {
		ui.Wrapped(ui.ColorDim, "Click in the viewport to see what a pixel shows, and how it got its colour.")
		return
	}
	p.headline(e)
	if !p.current() {
		ui.Wrapped(ui.ColorWarning, "This is of another version of the map, so its lines and numbers may have moved.")
		ui.Mark("outdated")
	}
	for _, fact := range e.Facts() {
		drawFact(p.status, fact[0], fact[1])
	}
	p.section("Lights", "The suns, and the lights whose radius holds the point. Point at one to see its ray.",
		len(e.Lights), p.lights)
	p.section("Colour", "The order of lighting. Under each term is what it adds to red, green and blue, "+
		"in linear light.", -1, p.terms)
	p.section("Portals", "The openings that the pixel is seen through, from the eye on. Point at one to see it.",
		len(e.Portals), p.portals)
	p.section("Layers", "Decals and translucent things over the pixel, from far to near.", len(e.Layers), p.layers)
}

func (p *pixelPanel) headline(e *explain.Explanation) {
	at := imgui.CursorScreenPos()
	side := 2*imgui.FontSize() + imgui.CurrentStyle().ItemSpacing().Y
	corner := at.Add(imgui.NewVec2(side, side))
	imgui.WindowDrawList().AddRectFilledV(at, corner, ui.Packed(ui.ColorOf(e.Color)), ui.Px(4), 0)
	imgui.WindowDrawList().AddRectV(at, corner, ui.Packed(ui.ColorHover), ui.Px(4), 0, ui.Px(1))
	imgui.Dummy(corner.Sub(at))
	imgui.SameLine()
	imgui.BeginGroup()
	ui.Strong(ui.ColorText, sentence(e.Text))
	ui.Wrapped(ui.ColorDim, fmt.Sprintf("%v at %d, %d", e.Color, e.X, e.Y))
	imgui.EndGroup()
	if ui.Button("Copy", "Copy all of this as text.") {
		p.status.copyText("the explanation", e.Report())
	}
	ui.Flow(ui.ButtonWidth("Copy JSON"))
	if ui.Button("Copy JSON", "Copy it as $.re2dWorld.debug.explain gives it.") {
		if text, err := json.MarshalIndent(e, "", "  "); p.status.report(err) {
			p.status.copyText("the explanation", string(text))
		}
	}
	if p.picture != p.pace.pictures {
		ui.Flow(ui.ButtonWidth("Update"))
		if ui.Toggle("Update", "This is of an earlier picture. Explain the same pixel of the present one.", true) {
			p.pace.later(func() { p.pick(e.X, e.Y) })
		}
	}
}

// sentence starts one of our own texts with a capital.
func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// drawFact draws a name and a value, which a click copies.
func drawFact(status *statusMessage, name, value string) {
	backend.TextColored(ui.ColorDim, name)
	imgui.SameLineV(5.4*imgui.FontSize(), 0)
	ui.Wrapped(ui.ColorText, value)
	ui.Describe(name, "Click to copy.")
	if imgui.IsItemClicked() {
		status.copyText("the "+name, value)
	}
}

// section draws a heading that folds, with a count unless that is negative.
func (p *pixelPanel) section(name, about string, count int, content func(*explain.Explanation)) {
	title := name
	if count >= 0 {
		title = fmt.Sprintf("%s (%d)", name, count)
	}
	imgui.PushStyleColorVec4(imgui.ColHeader, ui.ColorField)
	open := imgui.CollapsingHeaderTreeNodeFlagsV(title+"###"+name, imgui.TreeNodeFlagsDefaultOpen)
	imgui.PopStyleColor()
	ui.Describe(name, about)
	if open {
		imgui.PushStyleVarY(imgui.StyleVarItemSpacing, ui.Px(2))
		content(p.explained)
		imgui.PopStyleVar()
		imgui.Spacing()
	}
}

func (p *pixelPanel) terms(e *explain.Explanation) {
	const unseen = 5e-5 // rounds to 0 in four places
	numbers := func(color imgui.Vec4, format string, c explain.RGB) {
		ui.PushMono(12)
		ui.RightAligned(color, fmt.Sprintf(format+" "+format+" "+format, c[0], c[1], c[2]))
		imgui.PopFont()
	}
	var sum explain.RGB
	for _, t := range e.Terms {
		color := ui.ColorDim
		acts := max(math.Abs(t.Adds[0]), math.Abs(t.Adds[1]), math.Abs(t.Adds[2])) >= unseen
		if acts {
			color = ui.ColorText
		}
		imgui.BeginGroup()
		ui.Swatch(ui.ColorOf(t.Result.Encoded()))
		ui.NameAndValue(color, t.Name, color, t.Operand())
		if acts {
			numbers(ui.ColorDim, "%+.4f", t.Adds)
		}
		imgui.EndGroup()
		ui.Describe(t.Name, fmt.Sprintf("After this step the colour is %v.", t.Result.Encoded()))
		for i := range sum {
			sum[i] += t.Adds[i]
		}
	}
	imgui.Separator()
	ui.Swatch(ui.ColorOf(sum.Encoded()))
	ui.NameAndValue(ui.ColorText, "sum", ui.ColorText, sum.Encoded().String())
	numbers(ui.ColorText, "%7.4f", sum)
}

func (p *pixelPanel) lights(e *explain.Explanation) {
	s := p.lab.Present().State
	for i, l := range e.Lights {
		thing := world.Object{Kind: world.KindLight, ID: l.ID, Key: l.Key}.Lasting()
		color := ui.ColorField
		place := lightIndex(s, thing)
		if place >= 0 {
			color = ui.ColorOf(s.Lights[place].Color)
		}
		imgui.BeginGroup()
		ui.Swatch(color)
		if l.Why != nil {
			ui.NameAndValue(ui.ColorDim, l.Name(), ui.ColorWarning, reasonNames[l.Why.Reason])
			ui.Wrapped(ui.ColorDim, sentence(l.Why.Text)+".")
		} else {
			amount := fmt.Sprintf("%.3f   %.0f%%", l.Contribution, 100*l.Share)
			ui.NameAndValue(ui.ColorText, l.Name(), ui.ColorText, amount)
			imgui.PushStyleColorVec4(imgui.ColPlotHistogram, color)
			imgui.ProgressBarV(float32(l.Share), imgui.NewVec2(ui.FullWidth, ui.Px(3)), "")
			imgui.PopStyleColor()
		}
		imgui.EndGroup()
		ui.Describe(fmt.Sprint("light ", i+1),
			"The luminance that arrives, and its share of all dynamic light. Click to select the light.")
		if imgui.IsItemHovered() && place >= 0 {
			p.ray = new(layout.LightRay(s, &s.Lights[place], *e.Point, l.Why))
		}
		if imgui.IsItemClicked() {
			p.lab.Inspector.Selection.Object = thing
		}
		imgui.Spacing()
	}
}

func (p *pixelPanel) portals(e *explain.Explanation) {
	for i, c := range e.Portals {
		color, name := ui.ColorDim, fmt.Sprint("into cell ", c.Cell)
		if c.From != c.To {
			color, name = ui.ColorText, c.From+" → "+c.To
		}
		imgui.BeginGroup()
		ui.NameAndValue(color, name, ui.ColorDim, fmt.Sprintf("%.2f to %.2f m", c.Bottom, c.Top))
		imgui.EndGroup()
		about := fmt.Sprintf("Portal %d, opening %d, into cell %d of %q. The line of sight passes at h %.2f.",
			c.Portal, c.Opening, c.Cell, c.To, c.Point.H)
		ui.Describe(fmt.Sprint("portal ", i+1), about)
		if imgui.IsItemHovered() {
			p.portal = &c.Opening
		}
	}
}

func (p *pixelPanel) layers(e *explain.Explanation) {
	for i, l := range e.Layers {
		ui.Wrapped(ui.ColorText, sentence(l.Text))
		ui.Mark(fmt.Sprint("layer ", i+1))
		ui.Wrapped(ui.ColorDim, fmt.Sprintf("%s, %s, at %.2f m", l.Material, l.Blend, l.Depth))
	}
}
