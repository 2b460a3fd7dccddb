//go:build cgo

package panels

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews/dissect"
	"re2dlab/internal/output"
	"re2dlab/lab"
	"re2dlab/lab/background"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
	"re2dlab/renderer"
)

// panelRounds is how often the panel times each part.
const panelRounds = 7

// framePanel lists a frame's passes, batches, lights and memory with their cost, and opens its targets.
type framePanel struct {
	*openScene
	pace     *pacer
	commands *ui.Commands
	dock     *ui.Dock
	files    *fileSaver

	frameState
}

// frameState is what the panel forgets when another scene is opened.
type frameState struct {
	found   *dissect.Frame
	listing *background.Task[*dissect.Frame] // nil unless one is under way
	timed   bool                             // found has, or is to have, times
	err     error

	chosen  renderer.Reading
	reading *background.Task[lab.Texture] // likewise
	target  *targetView                   // nil unless one is open
}

func init() {
	register(func(b *workbench) {
		p := &framePanel{openScene: b.openScene, pace: b.pace, commands: b.commands, dock: b.dock, files: b.files}
		b.onScene(func() { p.frameState = frameState{} })
		b.dock.Add(ui.Panel{
			Name:    "Frame",
			About:   "The passes, batches, lights and targets of one frame, with their cost.",
			Place:   ui.Bottom,
			Content: p,
		})
		b.commands.Add("Tools", 20, ui.Command{
			Name:    "Measure the frame",
			Key:     "Ctrl+Shift+M",
			About:   "Draw the frame that is shown again in parts, to time each pass and light.",
			Enabled: func() bool { return p.listing == nil || !p.timed },
			Run: func() {
				p.frameState = frameState{timed: true, listing: b.lab.Viewer.Dissect(panelRounds)}
				b.dock.ShowLarge("Frame")
			},
		})
	})
}

// list asks anew what the frame that is shown is made of, and for the open target.
func (p *framePanel) list() {
	p.timed = false
	p.listing = p.lab.Viewer.Contents()
	if p.target != nil {
		p.open(p.chosen)
	}
}

func (p *framePanel) open(reading renderer.Reading) {
	p.chosen = reading
	p.pace.later(func() { p.reading = p.lab.Viewer.Read(reading) })
}

// poll takes in what has been found.
func (p *framePanel) poll() {
	if p.listing.Done() {
		p.found, p.err = p.listing.Wait()
		p.listing = nil
	}
	if p.reading.Done() {
		var texture lab.Texture
		texture, p.err = p.reading.Wait()
		p.reading = nil
		if p.err == nil {
			p.target = newTargetView(texture, p.target)
		}
	}
	if p.found == nil && p.listing == nil && p.err == nil {
		p.pace.later(p.list)
	}
}

func (p *framePanel) Draw() {
	p.poll()
	p.controls()
	switch {
	case p.err != nil:
		ui.Wrapped(ui.ColorError, p.err.Error())
	case p.listing != nil && p.timed:
		ui.Wrapped(ui.ColorDim, "Measuring, between the live pictures…")
	}
	if p.found == nil {
		return
	}
	width := imgui.ContentRegionAvail().X
	if p.target != nil {
		width = min(width*0.45, 29*imgui.FontSize())
	}
	if imgui.BeginChildStrV("parts", imgui.NewVec2(width, 0), 0, 0) {
		p.drawParts()
	}
	imgui.EndChild()
	if p.target != nil {
		imgui.SameLine()
		if imgui.BeginChildStrV("opened", imgui.Vec2{}, 0, 0) {
			p.target.draw()
		}
		imgui.EndChild()
	}
}

func (p *framePanel) controls() {
	p.commands.Button("Measure the frame", "Measure")
	ui.Flow(ui.ButtonWidth("Refresh"))
	if ui.Button("Refresh", "List the frame that is shown now, without times.") {
		p.pace.later(p.list)
	}
	if p.target != nil {
		p.targetControls()
	}
	p.dock.EnlargeButton("Frame")
}

func (p *framePanel) targetControls() {
	target := p.target
	for _, format := range []struct {
		label, extension string
		write            func(name string) error
	}{
		{"PNG", ".png", func(name string) error { return output.WritePNG(name, target.paint()) }},
		{"EXR", ".exr", func(name string) error { return output.Write(name, target.EXR()) }},
	} {
		ui.Flow(ui.ButtonWidth(format.label))
		if ui.Button(format.label, "Save it in the working folder: a PNG as it is shown, or an EXR with its values.") {
			p.pace.later(func() { p.files.save("target", format.extension, format.write) })
		}
	}
	if levels := p.levelsOf(target.Name); levels > 1 {
		level := int32(p.chosen.Level)
		ui.Flow(ui.Px(120))
		imgui.SetNextItemWidth(ui.Px(120))
		if imgui.SliderIntV("##level", &level, 0, int32(levels-1), "mip level %d", imgui.SliderFlagsAlwaysClamp) {
			p.open(renderer.Reading{Target: target.Name, Level: int(level)})
		}
		ui.Mark("level")
	}
	ui.Flow(ui.ButtonWidth("Close"))
	if ui.Button("Close", "Close the target.") {
		p.target = nil
		p.chosen = renderer.Reading{}
	}
}

func (p *framePanel) levelsOf(target string) int {
	for i := 0; p.found != nil && i < len(p.found.Targets); i++ {
		if t := p.found.Targets[i]; t.Name == target {
			return t.Levels
		}
	}
	return 1
}

func (p *framePanel) drawParts() {
	f := p.found
	if p.timed {
		ui.Wrapped(ui.ColorDim, fmt.Sprintf("%.2f ms, of which %s on the GPU", f.FrameMS, f.Text()))
	}
	if !imgui.BeginTableV("parts", 3, imgui.TableFlagsSizingStretchProp, imgui.Vec2{}, 0) {
		return
	}
	defer imgui.EndTable()
	imgui.TableSetupColumnV("", imgui.TableColumnFlagsWidthStretch, 1, 0)
	imgui.TableSetupColumnV("", imgui.TableColumnFlagsWidthFixed, 8*imgui.FontSize(), 0)
	details := imgui.TableColumnFlagsWidthStretch
	if p.target != nil {
		details |= imgui.TableColumnFlagsDisabled // the tooltips have them
	}
	imgui.TableSetupColumnV("", details, 1, 0)
	p.heading("Passes")
	for _, pass := range f.Passes {
		p.passRows(&pass)
	}
	if p.timed {
		p.heading("Lights")
	}
	for i, l := range f.Lights[:min(len(f.Lights), dissect.MostTimedLights)] {
		imgui.PushIDInt(int32(i))
		p.row("light "+l.ID, nil, &l.Timing, fmt.Sprintf("%d pixels, %.2f ms of CPU if it moves", l.Pixels, l.CPUMS))
		imgui.PopID()
	}
	p.memoryRows()
}

func (p *framePanel) heading(text string) {
	imgui.TableNextRow()
	imgui.TableNextColumn()
	ui.Strong(ui.ColorText, text)
}

func (p *framePanel) passRows(pass *dissect.Pass) {
	var after *renderer.Reading
	if pass.Draws > 0 {
		after = &renderer.Reading{After: pass.Name}
	}
	work := plural(pass.Draws, "draw") + ", " + plural(pass.Triangles, "triangle")
	p.row(pass.Name, after, &pass.Timing, work)
	// Only the chosen pass shows its batches.
	isChosen := func(b renderer.Batch) bool { return p.chosen.After == strconv.Itoa(b.Number) }
	if p.chosen.After != pass.Name && !slices.ContainsFunc(pass.Batches, isChosen) {
		return
	}
	for _, b := range pass.Batches {
		name := fmt.Sprintf("   %d: %s", b.Number, b.Program)
		work := plural(b.Triangles, "triangle") + " to " + b.Target
		p.row(name, &renderer.Reading{After: strconv.Itoa(b.Number)}, nil, work)
	}
}

func (p *framePanel) memoryRows() {
	total := 0
	for _, t := range p.found.Targets {
		total += t.Bytes
	}
	for _, b := range p.found.Buffers {
		total += b.Bytes
	}
	p.heading("Memory: " + megabytes(total))
	imgui.PushIDStr("memory")
	defer imgui.PopID()
	ui.SetScope("Frame/memory")
	defer ui.SetScope("Frame")
	for _, t := range p.found.Targets {
		about := fmt.Sprintf("%s, %d × %d, %s", t.Format, t.Width, t.Height, megabytes(t.Bytes))
		p.row(t.Name, &renderer.Reading{Target: t.Name}, nil, about)
	}
	for _, b := range p.found.Buffers {
		p.row(b.Name, nil, nil, "a buffer, "+megabytes(b.Bytes))
	}
}

func megabytes(bytes int) string { return fmt.Sprintf("%.2f MB", float64(bytes)/(1<<20)) }

// row draws one part. A click opens its reading, if it has one, and its time has a bar for its share of the whole.
func (p *framePanel) row(name string, opens *renderer.Reading, t *dissect.Timing, details string) {
	imgui.TableNextRow()
	imgui.TableNextColumn()
	chosen := opens != nil && opens.After == p.chosen.After && opens.Target == p.chosen.Target
	if ui.Choice(name, name+": "+details, chosen) && opens != nil {
		p.open(*opens)
	}
	imgui.TableNextColumn()
	if t != nil && p.timed {
		share := float32(min(max(t.GPUMS/p.found.GPUMS, 0), 1))
		from, size := imgui.CursorScreenPos(), imgui.NewVec2(share*imgui.ContentRegionAvail().X, imgui.FontSize())
		imgui.WindowDrawList().AddRectFilled(from, from.Add(size), ui.Packed(ui.Faded(ui.ColorAccent, 0.35)))
		ui.Mono(func() { ui.RightAligned(ui.ColorText, t.Text()) })
	}
	if imgui.TableNextColumn() {
		backend.TextColored(ui.ColorDim, ui.Elide(details, imgui.ContentRegionAvail().X))
	}
}
