//go:build cgo

package panels

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab"
	"re2dlab/panels/internal/backend"
	"re2dlab/world"
)

// The inspector shows the selection, and changes it by experiments.
type inspector struct {
	*workbench
	described detailsKey
	details   lab.Details
}

// A detailsKey changes whenever a selection's details may have.
type detailsKey struct {
	selection lab.Selection
	state     *world.State
	reloads   int
}

var everything = lab.Thing{}

func init() {
	register(func(b *workbench) {
		p := &inspector{workbench: b}
		b.addPanel(panel{
			name: "Inspector", about: "The selection's values. Changes are experiments: no file is rewritten.", place: right, key: "Ctrl+I", draw: p.draw,
		})
		selected := func() bool { return b.lab.Selection.Thing != everything }
		tried := func() bool { return len(b.lab.Experiments()) > 0 }
		b.addCommands("Edit", 0,
			command{
				name: "Go to the selection", key: "Ctrl+T", about: "Put the camera where it has a free view of the selection.",
				run:     func() { b.report(b.lab.LookAt(b.lab.Selection.Thing)) },
				enabled: func() bool { return selected() && groupOf(b.lab.Selection.Thing) != "settings" },
			})
		b.addCommands("Edit", 10,
			command{
				name: "Copy experiments", key: "Ctrl+Shift+E", about: "Copy the $ code that repeats every experiment, for main.js.",
				run: func() { b.copyText("the experiments as code", b.lab.Code(everything)) }, enabled: tried,
			},
			command{name: "Reset experiments", key: "Ctrl+Shift+R", about: "Take back every experiment.", run: func() { b.lab.Reset(everything, "") }, enabled: tried})
		b.addOverlay(overlay{layer: 90, draw: func(v *viewport) {
			if tried() {
				v.badge(colorWarning, plural(len(b.lab.Experiments()), "experiment")+" (Ctrl+Shift+R resets)")
			}
		}})
	})
}

func (p *inspector) draw() {
	if t := p.lab.Selection.Thing; t != everything {
		imgui.PushIDStr(backend.Label("", t.String()) + "/") // a field that is being typed in must not pass to the next thing
		p.selection(t)
		imgui.PopID()
	} else {
		wrapped(colorDim, "Click something in the viewport or the outliner, or choose:")
		p.links([]lab.Thing{{Kind: "lighting"}, {Kind: "post"}})
	}
	p.experiments()
}

func (p *inspector) selection(t lab.Thing) {
	if key := (detailsKey{p.lab.Selection, p.lab.Present().State, p.lab.Reloads()}); key != p.described {
		p.described, p.details = key, p.lab.Details(key.selection)
	}
	imgui.PushFont(p.window.Fonts.Bold, 17)
	wrapped(colorText, thingName(t))
	imgui.PopFont()
	if t.ID != "" {
		flow(textWidth(t.Kind))
		rightAligned(colorDim, t.Kind)
	}
	if p.details.Source.File != "" {
		wrapped(colorDim, p.details.Source.String())
	}
	if p.details.Facts != nil {
		wrapped(colorDim, strings.Join(p.details.Facts, "; "))
	}
	properties, err := p.lab.Properties(t)
	if err != nil {
		wrapped(colorWarning, err.Error()+".")
		return
	}
	p.actions(t, slices.ContainsFunc(properties, func(p lab.Property) bool { return p.Changed }))
	p.pictures()
	group, widest := "", float32(0)
	for _, property := range properties {
		widest = max(widest, textWidth(shortName(property)))
	}
	for _, property := range properties {
		if head, _, grouped := strings.Cut(property.Name, "."); grouped && head != group {
			group = head
			p.heading(head)
		} else if !grouped && group != "" {
			group = ""
			imgui.Separator()
		}
		p.property(t, property, widest)
	}
	if p.details.Related != nil {
		p.heading("See also")
		p.links(p.details.Related)
	}
}

func (p *inspector) actions(t lab.Thing, changed bool) {
	p.commandButton("Go to the selection", "Go to")
	imgui.BeginDisabledV(!changed)
	if flow(buttonWidth("Reset")); p.button("Reset", "Take back the experiments on this.") {
		p.lab.Reset(t, "")
	}
	if flow(buttonWidth("Copy as code")); p.button("Copy as code", "Copy the $ code that repeats the experiments on this.") {
		p.copyText("the code", p.lab.Code(t))
	}
	imgui.EndDisabled()
	imgui.Spacing()
}

func (p *inspector) links(things []lab.Thing) {
	room := imgui.ContentRegionAvail().X - buttonWidth("")
	for i, t := range things {
		label := elide(strings.TrimSpace(t.Kind+" "+t.ID), room)
		if i > 0 {
			flow(buttonWidth(label))
		}
		imgui.PushIDInt(int32(i))
		if p.button(label, "Inspect "+t.String()+".") {
			p.inspect(t)
		}
		imgui.PopID()
	}
}

func (p *inspector) pictures() {
	if p.details.Pictures == nil {
		return
	}
	side := min((imgui.ContentRegionAvail().X-2*imgui.CurrentStyle().ItemSpacing().X)/3, p.px(128))
	show := func(picture lab.Picture, side float32) {
		size := imgui.NewVec2(float32(picture.Size.X), float32(picture.Size.Y))
		imgui.Image(p.window.Image(picture.Thumbnail), size.Mul(side/max(size.X, size.Y)))
	}
	for i, picture := range p.details.Pictures {
		if i > 0 {
			imgui.SameLine()
		}
		imgui.BeginGroup()
		show(picture, side)
		backend.TextColored(colorDim, picture.Role)
		imgui.EndGroup()
		if p.mark(picture.Role); imgui.BeginItemTooltip() {
			backend.Text(fmt.Sprintf("%s, %d × %d", picture.File, picture.Size.X, picture.Size.Y))
			show(picture, p.px(256))
			imgui.EndTooltip()
		}
	}
}

func (p *inspector) experiments() {
	experiments := p.lab.Experiments()
	if len(experiments) == 0 {
		return
	}
	p.heading("Experiments")
	p.commandButton("Reset experiments", "Reset all")
	flow(buttonWidth("Copy all as code"))
	p.commandButton("Copy experiments", "Copy all as code")
	for _, e := range experiments {
		text := fmt.Sprintf("%s: %s", thingName(e.Thing), e.Property)
		imgui.PushIDStr(e.Thing.Kind)
		if p.listRow(text, fmt.Sprintf("%s of %v was %v, and is %v.", e.Property, e.Thing, e.Before, e.Value), colorWarning, false) {
			p.inspect(e.Thing)
		}
		imgui.PopID()
	}
}
