//go:build cgo

// Package planview is the Plan panel: the map from above, with what the camera sees of it.
//
// This package draws, and follows the pointer; it needs cgo. Under it, layout turns a frame into
// shapes on the screen, and geometry describes the world from above. Neither needs a window.
package planview

import (
	"cmp"
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab"
	"re2dlab/panels/internal/planview/geometry"
	"re2dlab/panels/internal/planview/layout"
	"re2dlab/panels/internal/ui"
	"re2dlab/world"
)

// A Panel shows the map from above.
type Panel struct {
	lab      func() *lab.Lab // the scene that is open now
	commands *ui.Commands
	dock     *ui.Dock

	sketch  sketcher
	builder layout.Builder
	section layout.Shapes
	// markers add what other panels point at.
	markers []func(*layout.Marks)

	showSection bool
	fitted      bool       // the view follows the map and the panel's size, until the user pans or zooms
	origin      imgui.Vec2 // of the map, on the screen
	eye         world.Vec2 // the camera, when the panel was drawn last
	press       press
	clicked     layout.Point // no tooltip covers the answer until the pointer leaves this
}

// Heights at scale 1.
const (
	sectionHeight  = 84
	leastMapHeight = 150
)

// mostProblems bounds the problems that are marked.
const mostProblems = 200

// New returns a panel that shows whichever lab current returns. It tells report how each edit has ended.
func New(
	current func() *lab.Lab, commands *ui.Commands, dock *ui.Dock, report func(name, line string, err error),
) *Panel {
	p := &Panel{lab: current, commands: commands, dock: dock, showSection: true}
	p.sketch = sketcher{
		lab: current, later: commands.Later, report: report, view: &p.builder.View, height: p.storeyHeight, grid: 0.5,
	}
	p.builder.Layers = layout.Layers{Names: true, Cells: true, Field: true, Ranges: true, Lights: true, Sprites: true}
	p.Reset()
	return p
}

// Reset shows the whole map again. Call it when another scene has been opened.
func (p *Panel) Reset() {
	p.fitted = true
	p.builder.Storey = geometry.AllStoreys
	p.builder.Steps = 0
	p.press = press{}
	p.sketch.held = nil
	p.stopSketching()
}

// storeyHeight returns a height in the storey that is shown or, with all of them, the eye's.
func (p *Panel) storeyHeight() float64 {
	if p.builder.Storey == geometry.AllStoreys {
		return p.lab().Camera().H
	}
	return p.builder.Plan.Storeys[p.builder.Storey] + 1
}

// toggleSketch gives the plan room to draw in, unless the map cannot be edited.
func (p *Panel) toggleSketch() {
	if p.sketch.on {
		p.stopSketching()
		return
	}
	if _, err := p.lab().Editor.Map(); err != nil {
		p.sketch.report("", "", err)
		return
	}
	p.sketch.on = true
	p.fitted = true
	const roomy = 26 // lines of text
	if p.dock.Small("Plan", roomy) {
		p.dock.Borrow("Sketch")
	} else {
		p.dock.Show("Plan")
	}
}

func (p *Panel) stopSketching() {
	p.sketch.cancel()
	p.sketch.on = false
	p.dock.GiveBack()
}

// AddMarker has the panel call mark each time that it is drawn, to add what another panel points at.
func (p *Panel) AddMarker(mark func(*layout.Marks)) { p.markers = append(p.markers, mark) }

// Sketching reports whether the user draws on the plan.
func (p *Panel) Sketching() bool { return p.sketch.on }

// Settings returns what the user has chosen to see.
func (p *Panel) Settings() layout.Settings { return p.builder.Settings }

// ToScreen returns where in the window the panel last showed a point of the map.
func (p *Panel) ToScreen(point world.Vec2) imgui.Vec2 {
	return p.origin.Add(imgui.Vec2(p.builder.View.ToScreen(point)).Mul(ui.Px(1)))
}

// Register adds the panel to its dock, and its commands to the menus.
func (p *Panel) Register() {
	p.dock.Add(ui.Panel{
		Name:    "Plan",
		About:   "The map from above, with what the camera sees of it.",
		Place:   ui.BesideCentre,
		Key:     "Ctrl+P",
		Bare:    true,
		Content: p,
	})
	step := func(by int) func() {
		return func() {
			p.builder.Steps = max(p.builder.Steps+by, 1)
			p.dock.Show("Plan")
		}
	}
	p.commands.Add("View", 50, ui.Command{
		Name:  "Fit the plan",
		Key:   "Ctrl+Shift+F",
		About: "Show the whole map in the plan.",
		Run:   func() { p.fitted = true },
	})
	p.commands.Add("Edit", 15, ui.Command{
		Name:    "Sketch in the plan",
		Key:     "Ctrl+Shift+N",
		About:   "Draw rooms, solids, walls, lights and sprites, and drag corners. Each edit is written to the map.",
		Run:     p.toggleSketch,
		Checked: func() bool { return p.sketch.on },
	})
	p.commands.Add("Tools", 10,
		ui.Command{
			Name:    "Step through the walk",
			About:   "Show the BSP walk on the plan, node by node.",
			Checked: func() bool { return p.builder.Steps > 0 },
			Run: func() {
				p.builder.Steps = 1 - min(p.builder.Steps, 1)
				p.dock.Show("Plan")
			},
		},
		ui.Command{Name: "Next node", Key: "Ctrl+.", About: "Take one step of the BSP walk.", Run: step(1)},
		ui.Command{
			Name:    "Previous node",
			Key:     "Ctrl+,",
			About:   "Go one step back in the BSP walk.",
			Run:     step(-1),
			Enabled: func() bool { return p.builder.Steps > 1 },
		})
}

// Draw makes the panel's content.
func (p *Panel) Draw() {
	p.builder.Show(p.lab().Present())
	ui.Toolbar(p.toolbar)
	at := imgui.CursorScreenPos()
	size := imgui.ContentRegionAvail()
	if size.X < 1 || size.Y < 1 {
		return
	}
	withSection := p.showSection && size.Y >= ui.Px(sectionHeight+leastMapHeight)
	if withSection {
		size.Y -= ui.Px(sectionHeight)
	}
	imgui.InvisibleButtonV("map", size, ui.AnyMouseButton)
	ui.Mark("map")
	marks := p.gatherMarks()
	p.origin = at
	p.builder.Tint = p.lab().View
	p.frameMap(size, marks)
	hovered := imgui.IsItemHovered()
	p.followPointer(marks)
	pointer := p.builder.View.ToWorld(p.pointer())
	if p.sketch.on {
		marks.Sketch = p.sketch.marks(pointer, hovered)
		pointer = *cmp.Or(marks.Sketch.Pointer, &pointer)
	}
	paint(at, size, ui.ColorVoid, p.builder.Build(marks)...)
	if hovered || p.sketch.held != nil {
		text := fmt.Sprintf("x %.2f  y %.2f", pointer.X, pointer.Y)
		corner := at.Add(size).Sub(imgui.NewVec2(ui.TextWidth(text)+ui.Px(18), ui.Px(46)))
		ui.BoxedText(imgui.WindowDrawList(), corner, ui.ColorText, text)
	}
	switch {
	case p.builder.Steps > 0:
		caption(at, size.X, ui.ColorText, p.builder.Walk.Describe(p.builder.Walk.Steps[p.builder.Steps-1]))
	case p.sketch.reason != "":
		caption(at, size.X, ui.ColorError, p.sketch.reason)
		ui.Mark("reason")
	case p.sketch.on:
		caption(at, size.X, ui.ColorDim, tools[p.sketch.tool].how)
	}
	if withSection {
		p.builder.Section(&p.section, p.sectionPoint(marks), sectionHeight)
		paint(at.Add(imgui.NewVec2(0, size.Y)), imgui.NewVec2(size.X, ui.Px(sectionHeight)), ui.ColorChrome, &p.section)
	}
}

func (p *Panel) gatherMarks() *layout.Marks {
	m := &layout.Marks{Point: p.lab().Inspector.Selection.Point}
	problems := p.lab().Problems()
	for _, problem := range problems[:min(len(problems), mostProblems)] {
		if place := p.lab().Reloader.PlaceOf(problem); place != nil {
			mark := layout.Problem{Place: place, Warning: problem.Warning, Text: problem.String()}
			m.Problems = append(m.Problems, mark)
		}
	}
	for _, add := range p.markers {
		add(m)
	}
	if p.builder.Steps > 0 {
		m.Heat = nil
	}
	return m
}

// frameMap fits the view, or else keeps a camera that moves from leaving it.
func (p *Panel) frameMap(size imgui.Vec2, m *layout.Marks) {
	view := &p.builder.View
	c := p.lab().Present().Camera
	view.Size = layout.Point(size.Div(ui.Px(1)))
	eye := world.Vec2{X: c.X, Y: c.Y}
	switch {
	case (p.press.held || p.sketch.held != nil) && view.Scale > 0:
	case p.fitted:
		all := p.builder.Plan.Bounds(p.builder.Plan.World.Root).With(eye)
		for _, f := range m.Problems {
			all = all.With(f.Place...)
		}
		view.Fit(all)
		if p.sketch.on {
			const roomAround = 0.7
			view.Scale *= roomAround
			p.fitted = !p.dock.Settled() // the map must not jump with each room that is added
		}
	case eye != p.eye && view.Shows(p.eye) && !view.Shows(eye):
		view.Centre = eye
	}
	p.eye = eye
}

func (p *Panel) sectionPoint(m *layout.Marks) world.Vec2 {
	switch {
	case m.Hover != nil:
		return m.Hover.At
	case m.Point != nil && !p.press.held:
		return m.Point.XY()
	}
	return p.eye
}
