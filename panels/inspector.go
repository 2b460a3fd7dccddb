//go:build cgo

package panels

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab"
	"re2dlab/lab/inspect"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/planview"
	"re2dlab/panels/internal/ui"
	"re2dlab/world"
)

// The inspector shows the selection, and changes it by experiments.
type inspector struct {
	*openScene
	status   *statusMessage
	commands *ui.Commands
	dock     *ui.Dock
	plan     *planview.Panel

	described detailsKey
	details   inspect.Details
	inFile    entryEditor
}

// A detailsKey changes whenever a selection's details may have.
type detailsKey struct {
	selection inspect.Selection
	state     *world.State
	reloads   int
	subkind   string
}

// everything is the zero Object: no selection or, for experiments, all things.
var everything = world.Object{}

func init() {
	register(func(b *workbench) {
		p := &inspector{openScene: b.openScene, status: b.status, commands: b.commands, dock: b.dock, plan: b.plan}
		p.inFile = entryEditor{openScene: b.openScene, pace: b.pace, status: b.status, commands: b.commands}
		b.dock.Add(ui.Panel{
			Name:    "Inspector",
			About:   "The selection's values. Changes to them are experiments until you keep them.",
			Place:   ui.Right,
			Key:     "Ctrl+I",
			Content: p,
		})
		selected := func() bool { return b.lab.Inspector.Selection.Object != everything }
		tried := func() bool { return len(b.lab.Inspector.Experiments()) > 0 }
		b.commands.Add("Edit", 0,
			ui.Command{
				Name:  "Go to the selection",
				Key:   "Ctrl+T",
				About: "Put the camera where it has a free view of the selection.",
				Run:   func() { b.status.report(b.lab.Inspector.LookAt(b.lab.Inspector.Selection.Object)) },
				Enabled: func() bool {
					return selected() && b.lab.Inspector.Selection.Object.Kind > world.KindParameter
				},
			})
		b.commands.Add("Edit", 10,
			ui.Command{
				Name:    "Copy experiments",
				Key:     "Ctrl+Shift+E",
				About:   "Copy the $ code that repeats every experiment, for main.js.",
				Run:     func() { b.status.copyText("the experiments as code", b.lab.Inspector.Code(everything)) },
				Enabled: tried,
			},
			ui.Command{
				Name:    "Reset experiments",
				Key:     "Ctrl+Shift+R",
				About:   "Take back every experiment.",
				Run:     func() { b.lab.Inspector.Reset(everything, "") },
				Enabled: tried,
			})
		b.viewport.addOverlay(overlay{layer: 90, draw: func(v *viewport) {
			if tried() {
				count := plural(len(b.lab.Inspector.Experiments()), "experiment")
				v.badge(ui.ColorWarning, count+" (Ctrl+Shift+K keeps, Ctrl+Shift+R resets)")
			}
		}})
	})
}

func (p *inspector) Draw() {
	if t := p.lab.Inspector.Selection.Object; t != everything {
		// A field that is being typed in must not pass to the next thing.
		imgui.PushIDStr(backend.Label("", t.String()) + "/")
		p.selection(t)
		imgui.PopID()
	} else {
		ui.Wrapped(ui.ColorDim, "Click something in the viewport or the outliner, or choose:")
		p.links([]world.Object{{Kind: world.KindLighting}, {Kind: world.KindPost}})
	}
	p.experiments()
}

func (p *inspector) selection(t world.Object) {
	subkind := p.lab.Inspector.Subkind(t)
	key := detailsKey{p.lab.Inspector.Selection, p.lab.Present().State, p.lab.Reloader.Reloads(), subkind}
	if key != p.described {
		p.described = key
		p.details = p.lab.Inspector.Details(key.selection)
		if t.Kind == world.KindMover || t.Kind == world.KindLight {
			p.details.Source, _ = p.lab.Editor.SourceOf(t) // a compiled world has no place for these
		}
	}
	ui.PushBold(17)
	ui.Wrapped(ui.ColorText, thingName(t))
	imgui.PopFont()
	if t.ID != "" || subkind != "" {
		kind := cmp.Or(subkind, t.Kind.String())
		ui.Flow(ui.TextWidth(kind))
		ui.RightAligned(ui.ColorDim, kind)
	}
	if p.details.Source.File != "" {
		ui.Wrapped(ui.ColorDim, p.details.Source.String())
	}
	if p.details.Facts != nil {
		ui.Wrapped(ui.ColorDim, strings.Join(p.details.Facts, "; "))
	}
	properties, err := p.lab.Inspector.Properties(t)
	if err != nil {
		ui.Wrapped(ui.ColorWarning, err.Error()+".")
		return
	}
	p.actions(t, isChanged(p.lab, t))
	if p.plan.Sketching() {
		p.inFile.draw(t)
		imgui.Separator()
	}
	p.pictures()
	group := ""
	widest := float32(0)
	for _, property := range properties {
		widest = max(widest, ui.TextWidth(shortName(property)))
	}
	for _, property := range properties {
		if head, _, grouped := strings.Cut(property.Name, "."); grouped && head != group {
			group = head
			ui.Heading(head)
		} else if !grouped && group != "" {
			group = ""
			imgui.Separator()
		}
		propertyRow(p.lab, p.status, t, property, widest)
	}
	if !p.plan.Sketching() {
		p.inFile.draw(t)
	}
	if p.details.Related != nil {
		ui.Heading("See also")
		p.links(p.details.Related)
	}
}

func (p *inspector) actions(t world.Object, changed bool) {
	p.commands.Button("Go to the selection", "Go to")
	imgui.BeginDisabledV(!changed)
	ui.Flow(ui.ButtonWidth("Keep"))
	if ui.Button("Keep", "Write the experiments on this to the line that made it.") {
		p.inFile.pace.later(func() { keep(p.lab, p.status, t) })
	}
	ui.Flow(ui.ButtonWidth("Reset"))
	if ui.Button("Reset", "Take back the experiments on this.") {
		p.lab.Inspector.Reset(t, "")
	}
	ui.Flow(ui.ButtonWidth("Copy as code"))
	if ui.Button("Copy as code", "Copy the $ code that repeats the experiments on this.") {
		p.status.copyText("the code", p.lab.Inspector.Code(t))
	}
	imgui.EndDisabled()
	imgui.Spacing()
}

func (p *inspector) links(things []world.Object) {
	room := imgui.ContentRegionAvail().X - ui.ButtonWidth("")
	for i, t := range things {
		label := ui.Elide(strings.TrimSpace(t.Kind.String()+" "+t.ID), room)
		if i > 0 {
			ui.Flow(ui.ButtonWidth(label))
		}
		imgui.PushIDInt(int32(i))
		if ui.Button(label, "Inspect "+t.String()+".") {
			showInInspector(p.lab, p.dock, t)
		}
		imgui.PopID()
	}
}

func (p *inspector) pictures() {
	if p.details.Pictures == nil {
		return
	}
	side := min((imgui.ContentRegionAvail().X-2*imgui.CurrentStyle().ItemSpacing().X)/3, ui.Px(128))
	show := func(picture inspect.Picture, side float32) {
		size := imgui.NewVec2(float32(picture.Size.X), float32(picture.Size.Y))
		imgui.Image(ui.Texture(picture.Thumbnail), size.Mul(side/max(size.X, size.Y)))
	}
	for i, picture := range p.details.Pictures {
		if i > 0 {
			imgui.SameLine()
		}
		imgui.BeginGroup()
		show(picture, side)
		backend.TextColored(ui.ColorDim, picture.Role)
		imgui.EndGroup()
		ui.Mark(picture.Role)
		if imgui.BeginItemTooltip() {
			backend.Text(fmt.Sprintf("%s, %d × %d", picture.File, picture.Size.X, picture.Size.Y))
			show(picture, ui.Px(256))
			imgui.EndTooltip()
		}
	}
}

func (p *inspector) experiments() {
	experiments := p.lab.Inspector.Experiments()
	if len(experiments) == 0 {
		return
	}
	ui.Heading("Experiments")
	p.commands.Button("Keep experiments", "Keep all")
	p.commands.FlowButton("Reset experiments", "Reset all")
	p.commands.FlowButton("Copy experiments", "Copy all as code")
	for _, e := range experiments {
		text := fmt.Sprintf("%s: %s", thingName(e.Object), e.Property)
		imgui.PushIDStr(e.Object.Kind.String())
		about := fmt.Sprintf("%s of %v was %v, and is %v.", e.Property, e.Object, e.Before, e.Value)
		if ui.ListRow(text, about, ui.ColorWarning, false) {
			showInInspector(p.lab, p.dock, e.Object)
		}
		imgui.PopID()
	}
}

// isChanged reports whether there is an experiment on a thing.
func isChanged(l *lab.Lab, t world.Object) bool {
	return slices.ContainsFunc(l.Inspector.Experiments(), func(e inspect.Experiment) bool { return e.Object == t })
}

// showInInspector selects a thing and brings up the inspector.
func showInInspector(l *lab.Lab, dock *ui.Dock, t world.Object) {
	l.Inspector.Selection = inspect.Selection{Object: t}
	dock.Show("Inspector")
}
