//go:build cgo

package panels

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews"
	"re2dlab/lab"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/plan"
	"re2dlab/world"
)

// planPanel shows the map from above.
type planPanel struct {
	*workbench
	board   plan.Board
	section plan.Sketch
	// markers add what other panels point at.
	markers []func(*plan.Marks)

	showSection bool
	fitted      bool       // the view follows the map and the panel's size, until the user pans or zooms
	origin      imgui.Vec2 // of the map, on the screen
	eye         world.Vec2 // the camera, when the panel was drawn last
	press       planPress
	clicked     plan.Point // no tooltip covers the answer until the pointer leaves this
}

// Heights at scale 1.
const sectionHeight, leastMapHeight = 84, 150

// mostFaults bounds the problems that are marked.
const mostFaults = 200

func init() {
	register(func(b *workbench) {
		p := shared[planPanel](b)
		p.workbench, p.showSection = b, true
		p.board.Layers = plan.Layers{Names: true, Cells: true, Field: true, Ranges: true, Lights: true, Sprites: true}
		reset := func() { p.fitted, p.board.Storey, p.board.Steps, p.press = true, debugviews.AllStoreys, 0, planPress{} }
		reset()
		b.onScene(reset)
		b.addPanel(panel{name: "Plan", about: "The map from above, with what the camera sees of it.", place: besideCentre, key: "Ctrl+P", bare: true, draw: p.draw})
		step := func(by int) func() {
			return func() {
				p.board.Steps = max(p.board.Steps+by, 1)
				b.showPanel("Plan")
			}
		}
		b.addCommands("View", 50, command{name: "Fit the plan", key: "Ctrl+Shift+F", about: "Show the whole map in the plan.", run: func() { p.fitted = true }})
		b.addCommands("Tools", 10,
			command{
				name: "Step through the walk", about: "Show the BSP walk on the plan, node by node.", checked: func() bool { return p.board.Steps > 0 },
				run: func() {
					p.board.Steps = 1 - min(p.board.Steps, 1)
					b.showPanel("Plan")
				},
			},
			command{name: "Next node", key: "Ctrl+.", about: "Take one step of the BSP walk.", run: step(1)},
			command{name: "Previous node", key: "Ctrl+,", about: "Go one step back in the BSP walk.", run: step(-1), enabled: func() bool { return p.board.Steps > 1 }})
	})
}

func (p *planPanel) draw() {
	p.board.Show(p.lab.Present())
	p.toolbar()
	at, size := imgui.CursorScreenPos(), imgui.ContentRegionAvail()
	if size.X < 1 || size.Y < 1 {
		return
	}
	withSection := p.showSection && size.Y >= p.px(sectionHeight+leastMapHeight)
	if withSection {
		size.Y -= p.px(sectionHeight)
	}
	imgui.InvisibleButtonV("map", size, imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonMiddle|imgui.ButtonFlagsMouseButtonRight)
	p.mark("map")
	marks := p.gather()
	p.origin, p.board.Tint = at, p.lab.View
	p.frameMap(size, marks)
	p.followPointer(marks)
	p.paint(at, size, colorVoid, p.board.Sketches(marks)...)
	if p.board.Steps > 0 {
		p.stepCaption(at, size.X)
	}
	if withSection {
		p.board.Section(&p.section, p.sectionPoint(marks), sectionHeight)
		p.paint(at.Add(imgui.NewVec2(0, size.Y)), imgui.NewVec2(size.X, p.px(sectionHeight)), colorChrome, &p.section)
	}
}

func (p *planPanel) gather() *plan.Marks {
	chosen := shared[selected](p.workbench)
	chosen.update(p.lab)
	m := &plan.Marks{Surfaces: chosen.surfaces, Key: chosen.key, Point: p.lab.Selection.Point}
	problems := p.lab.Problems()
	for _, problem := range problems[:min(len(problems), mostFaults)] {
		if place := p.lab.PlaceOf(problem); place != nil {
			m.Faults = append(m.Faults, plan.Fault{Place: place, Warning: problem.Warning, Text: problem.String()})
		}
	}
	for _, add := range p.markers {
		add(m)
	}
	if p.board.Steps > 0 {
		m.Heat = nil
	}
	return m
}

// frameMap fits the view, or else keeps a camera that moves from leaving it.
func (p *planPanel) frameMap(size imgui.Vec2, m *plan.Marks) {
	view, c := &p.board.View, p.lab.Present().Camera
	view.Size = plan.Point(size.Div(p.px(1)))
	eye := world.Vec2{X: c.X, Y: c.Y}
	switch {
	case p.press.held && view.Scale > 0:
	case p.fitted:
		all := p.board.Plan.Bounds(p.board.Plan.World.Root).With(eye)
		for _, f := range m.Faults {
			all = all.With(f.Place...)
		}
		view.Fit(all)
	case eye != p.eye && view.Shows(p.eye) && !view.Shows(eye):
		view.Centre = eye
	}
	p.eye = eye
}

func (p *planPanel) sectionPoint(m *plan.Marks) world.Vec2 {
	switch {
	case m.Hover != nil:
		return m.Hover.At
	case m.Point != nil && !p.press.held:
		return m.Point.XY()
	}
	return p.eye
}

func (p *planPanel) toolbar() {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.NewVec2(p.px(6), p.px(5)))
	imgui.BeginChildStrV("toolbar", imgui.Vec2{}, imgui.ChildFlagsAutoResizeY|imgui.ChildFlagsAlwaysUseWindowPadding, imgui.WindowFlagsNoScrollbar)
	imgui.PopStyleVar()
	imgui.BeginDisabledV(len(p.board.Plan.Storeys) == 1)
	pressed := p.toggle("Storey", "Show one storey. A map that stacks no rooms has only one.", p.board.Storey != debugviews.AllStoreys)
	imgui.EndDisabled()
	dropDown("storeys", pressed, p.storeys)
	flow(buttonWidth("Show"))
	dropDown("layers", p.button("Show", "Choose what the plan shows, and see what its colours mean."), p.layers)
	flow(buttonWidth("BSP"))
	p.commandButton("Step through the walk", "BSP")
	flow(buttonWidth("Fit"))
	p.commandButton("Fit the plan", "Fit")
	p.enlargeButton("Plan")
	if p.board.Steps > 0 {
		p.stepper()
	}
	imgui.EndChild()
	imgui.SetCursorPosY(imgui.CursorPosY() - imgui.CurrentStyle().ItemSpacing().Y)
}

func (p *planPanel) storeys() {
	if p.menuItem("All storeys", p.board.Storey == debugviews.AllStoreys) {
		p.board.Storey = debugviews.AllStoreys
	}
	for storey, floor := range slices.Backward(p.board.Plan.Storeys) {
		if p.menuItem(fmt.Sprintf("Floor at %.4g m", floor), storey == p.board.Storey) {
			p.board.Storey = storey
		}
	}
}

func (p *planPanel) layers() {
	l := &p.board.Layers
	imgui.BeginGroup()
	p.checkbox("Room names", "Where a room is large enough in the panel.", &l.Names)
	p.checkbox("Cells", "The borders of the convex cells.", &l.Cells)
	p.checkbox("BSP lines", "Each node's line, across the region that it divides. Those near the root are stronger.", &l.BSP)
	p.checkbox("Portals", "Open borders of cells. Zoom in for the heights of their openings.", &l.Portals)
	p.checkbox("Field of view", "The part of each cell and wall that the walk has found visible.", &l.Field)
	p.checkbox("Wall angles", "In the field of view, an arc round the eye for each wall. Point at a wall for its figures.", &l.Ranges)
	p.checkbox("Lights", "Point at one, or select it, for the cells that it reaches.", &l.Lights)
	p.checkbox("Reach of lights", "What the 32 lights nearest to the middle of the plan reach.", &l.Reach)
	p.checkbox("Sprites", "Billboards and Re2DSprites.", &l.Sprites)
	p.checkbox("Side section", "A cut from west to east through the pointer, or else the selection or the camera.", &p.showSection)
	imgui.EndGroup()
	imgui.SameLineV(0, p.px(20))
	imgui.BeginGroup()
	for _, key := range plan.Legend() {
		swatch(imgui.ColorConvertU32ToFloat4(uint32(key.Ink)))
		backend.TextColored(colorDim, key.Means)
	}
	backend.TextColored(colorDim, "Higher floors are lighter.")
	imgui.EndGroup()
}

func (p *planPanel) stepper() {
	p.commandButton("Previous node", "◄")
	imgui.SameLine()
	p.commandButton("Next node", "►")
	imgui.SameLine()
	step, last := int32(p.board.Steps), len(p.board.Walk.Steps)
	imgui.SetNextItemWidth(fullWidth)
	imgui.SliderIntV("##step", &step, 1, int32(last), fmt.Sprintf("%%d of %d", last), imgui.SliderFlagsAlwaysClamp)
	p.describe("step", "The step of the BSP walk that is shown.")
	p.board.Steps = int(step)
}

// stepCaption lies over the map, which would otherwise jump with the length of the text.
func (p *planPanel) stepCaption(at imgui.Vec2, width float32) {
	text, padding := backend.Printable(p.board.Walk.Describe(p.board.Walk.Steps[p.board.Steps-1])), imgui.NewVec2(p.px(8), p.px(4))
	list, room := imgui.WindowDrawList(), width-2*padding.X
	list.AddRectFilled(at, at.Add(imgui.NewVec2(width, imgui.CalcTextSizeV(text, false, room).Y+2*padding.Y)), packed(faded(colorChrome, 0.85)))
	imgui.SetCursorScreenPos(at.Add(padding))
	imgui.PushTextWrapPosV(width - padding.X)
	backend.Text(text)
	imgui.PopTextWrapPos()
}

// standAt moves the camera on the user's behalf, in the live scene.
func standAt(l *lab.Lab, eye world.Vec3, yaw, pitch float64) {
	l.Resume()
	l.SetCamera(world.Camera{X: eye.X, Y: eye.Y, H: eye.H, Yaw: yaw, Pitch: pitch, FOV: l.Camera().FOV})
}
