//go:build cgo

package panels

import (
	"cmp"
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews/dissect"
	"re2dlab/panels/internal/ui"
)

// panelRounds is fewer than the command's, since the window waits for them.
const panelRounds = 5

// framePanel shows what each pass and light of a frame costs, and opens its targets.
type framePanel struct {
	*openScene
	commands *ui.Commands
	dock     *ui.Dock

	found  *dissect.Frame
	err    error
	target targetView
}

func init() {
	register(func(b *workbench) {
		p := &framePanel{openScene: b.openScene, commands: b.commands, dock: b.dock}
		b.onScene(func() { p.found, p.err, p.target = nil, nil, targetView{} })
		b.dock.Add(ui.Panel{
			Name:    "Frame",
			About:   "The passes, lights and targets of one frame, with their cost.",
			Place:   ui.Bottom,
			Content: p,
		})
		b.commands.Add("Tools", 20, ui.Command{
			Name:  "Measure the frame",
			About: "Draw the frame that is shown again in parts, to time each pass and light. The window waits meanwhile.",
			Run: func() {
				p.found, p.err = b.lab.Viewer.Dissect(panelRounds)
				p.target = targetView{}
				b.dock.Show("Frame")
			},
		})
	})
}

func (p *framePanel) Draw() {
	p.commands.Button("Measure the frame", "Measure")
	imgui.SameLine()
	shown := cmp.Or(p.target.name, "No target")
	ui.Combo("Target", "Open a texture of the frame that is shown.", shown, ui.Px(150), p.listTargets)
	imgui.SameLine()
	p.dock.EnlargeButton("Frame")
	switch {
	case p.err != nil:
		ui.Wrapped(ui.ColorError, p.err.Error())
	case p.target.name != "":
		p.target.draw()
	case p.found != nil:
		p.drawCosts()
	default:
		ui.Wrapped(ui.ColorDim, "Measure times each pass and light of the frame that is shown.")
	}
}

func (p *framePanel) listTargets() {
	if ui.Choice("No target", "Show the costs.", p.target.name == "") {
		p.target, p.err = targetView{}, nil
	}
	for _, t := range p.lab.Viewer.Renderer.Targets() {
		about := fmt.Sprintf("%s, %dx%d, %.2f MB", t.Format, t.Width, t.Height, float64(t.Bytes)/(1<<20))
		if !ui.Choice(t.Name, about, p.target.name == t.Name) {
			continue
		}
		values, err := p.lab.Viewer.ReadTarget(t.Name)
		p.err = err
		if err == nil {
			p.target = newTargetView(t.Name, values)
		}
	}
}

func (p *framePanel) drawCosts() {
	f := p.found
	ui.Wrapped(ui.ColorDim, fmt.Sprintf("%.2f ms, of which %s on the GPU", f.FrameMS, f.Text()))
	if !imgui.BeginTableV("costs", 4, imgui.TableFlagsSizingStretchProp, imgui.Vec2{}, 0) {
		return
	}
	defer imgui.EndTable()
	for _, pass := range f.Passes {
		p.costRow(pass.Name, pass.Timing, fmt.Sprintf("%d draws, %d triangles", pass.Draws, pass.Triangles))
	}
	for _, l := range f.Lights[:min(len(f.Lights), dissect.MostTimedLights)] {
		p.costRow("light "+l.ID, l.Timing, fmt.Sprintf("%d pixels, %.2f ms of CPU if it moves", l.Pixels, l.CPUMS))
	}
}

// costRow has a bar for the share of the GPU's whole time.
func (p *framePanel) costRow(name string, t dissect.Timing, details string) {
	imgui.TableNextColumn()
	imgui.TextUnformatted(name)
	ui.Mark(name)
	imgui.TableNextColumn()
	ui.Mono(func() { imgui.TextUnformatted(t.Text() + " ms") })
	imgui.TableNextColumn()
	imgui.TextUnformatted(details)
	imgui.TableNextColumn()
	share := min(max(t.GPUMS/p.found.GPUMS, 0), 1)
	imgui.ProgressBarV(float32(share), imgui.NewVec2(ui.Px(120), imgui.FontSize()), " ")
}
