//go:build cgo

package planview

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/planview/geometry"
	"re2dlab/panels/internal/planview/layout"
	"re2dlab/panels/internal/ui"
)

func (p *Panel) toolbar() {
	imgui.BeginDisabledV(len(p.builder.Plan.Storeys) == 1)
	oneStorey := p.builder.Storey != geometry.AllStoreys
	pressed := ui.Toggle("Storey", "Show one storey. A map that stacks no rooms has only one.", oneStorey)
	imgui.EndDisabled()
	ui.DropDown("storeys", pressed, p.storeys)
	ui.Flow(ui.ButtonWidth("Show"))
	ui.DropDown("layers", ui.Button("Show", "Choose what the plan shows, and see what its colours mean."), p.layers)
	p.commands.FlowButton("Step through the walk", "BSP")
	p.commands.FlowButton("Fit the plan", "Fit")
	p.commands.FlowButton("Sketch in the plan", "Sketch")
	p.dock.EnlargeButton("Plan")
	if p.sketch.on {
		p.sketch.toolbar()
	}
	if p.builder.Steps > 0 {
		p.stepper()
	}
}

func (p *Panel) storeys() {
	if ui.MenuItem("All storeys", p.builder.Storey == geometry.AllStoreys) {
		p.builder.Storey = geometry.AllStoreys
	}
	for storey, floor := range slices.Backward(p.builder.Plan.Storeys) {
		if ui.MenuItem(fmt.Sprintf("Floor at %.4g m", floor), storey == p.builder.Storey) {
			p.builder.Storey = storey
		}
	}
}

func (p *Panel) layers() {
	l := &p.builder.Layers
	imgui.BeginGroup()
	ui.Checkbox("Room names", "Where a room is large enough in the panel.", &l.Names)
	ui.Checkbox("Cells", "The borders of the convex cells.", &l.Cells)
	ui.Checkbox("BSP lines", "Each node's line, across the region that it divides. Those near the root are stronger.",
		&l.BSP)
	ui.Checkbox("Portals", "Open borders of cells. Zoom in for the heights of their openings.", &l.Portals)
	ui.Checkbox("Field of view", "The part of each cell and wall that the walk has found visible.", &l.Field)
	ui.Checkbox("Wall angles", "In the field of view, an arc round the eye for each wall. "+
		"Point at a wall for its figures.", &l.Ranges)
	ui.Checkbox("Lights", "Point at one, or select it, for the cells that it reaches. "+
		"Suns are in the top right corner.", &l.Lights)
	ui.Checkbox("Reach of lights", "What the 32 lights nearest to the middle of the plan reach.", &l.Reach)
	ui.Checkbox("Sprites", "Billboards and Re2DSprites.", &l.Sprites)
	ui.Checkbox("Side section", "A cut from west to east through the pointer, or else the selection or the camera.",
		&p.showSection)
	imgui.EndGroup()
	imgui.SameLineV(0, ui.Px(20))
	imgui.BeginGroup()
	for _, key := range layout.Legend() {
		ui.Swatch(imgui.ColorConvertU32ToFloat4(uint32(key.Color)))
		backend.TextColored(ui.ColorDim, key.Means)
	}
	backend.TextColored(ui.ColorDim, "Higher floors are lighter.")
	imgui.EndGroup()
}

func (p *Panel) stepper() {
	p.commands.Button("Previous node", "◄")
	imgui.SameLine()
	p.commands.Button("Next node", "►")
	imgui.SameLine()
	step := int32(p.builder.Steps)
	last := len(p.builder.Walk.Steps)
	imgui.SetNextItemWidth(ui.FullWidth)
	imgui.SliderIntV("##step", &step, 1, int32(last), fmt.Sprintf("%%d of %d", last), imgui.SliderFlagsAlwaysClamp)
	ui.Describe("step", "The step of the BSP walk that is shown.")
	p.builder.Steps = int(step)
}

// caption lies over the map, which would otherwise jump with the length of the text.
func caption(at imgui.Vec2, width float32, color imgui.Vec4, text string) {
	text = backend.Printable(text)
	padding := ui.PxVec(8, 4)
	list := imgui.WindowDrawList()
	room := width - 2*padding.X
	height := imgui.CalcTextSizeV(text, false, room).Y + 2*padding.Y
	list.AddRectFilled(at, at.Add(imgui.NewVec2(width, height)), ui.Packed(ui.Faded(ui.ColorChrome, 0.85)))
	imgui.SetCursorScreenPos(at.Add(padding))
	imgui.PushTextWrapPosV(width - padding.X)
	backend.TextColored(color, text)
	imgui.PopTextWrapPos()
}
