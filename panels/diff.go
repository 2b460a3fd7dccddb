//go:build cgo

package panels

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/internal/output"
	"re2dlab/lab"
	"re2dlab/lab/background"
	"re2dlab/lab/golden"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
	"re2dlab/renderer"
	"re2dlab/reports"
)

// A frameSource is where one side of a diff comes from.
type frameSource int

const (
	liveFrame frameSource = iota
	pastFrame
	frameBeforeReload
	capturedFrame
)

var frameSourceNames = [...]string{"The live frame", "A past frame", "Before the reload", "A capture"}

// A diffSide is one of the two frames that the user has chosen.
type diffSide struct {
	source frameSource
	number int32  // of a past frame
	path   string // of a capture
}

// diffPanel tells how two frames differ.
type diffPanel struct {
	*openScene
	pace     *pacer
	commands *ui.Commands
	dock     *ui.Dock
	files    *fileSaver

	sides      [2]diffSide
	comparison comparison
	task       *background.Task[*reports.FrameDiff] // nil unless one is under way
	found      *reports.FrameDiff
	err        error
}

func init() {
	register(func(b *workbench) {
		p := &diffPanel{openScene: b.openScene, pace: b.pace, commands: b.commands, dock: b.dock, files: b.files}
		p.sides[0].source = frameBeforeReload
		p.comparison.pace = b.pace
		initial := *p
		b.onScene(func() { *p = initial })
		b.dock.Add(ui.Panel{
			Name:    "Diff",
			About:   "How two frames differ: their pixels, inputs, counters and passes.",
			Place:   ui.Bottom,
			Content: p,
		})
		b.commands.Add("Tools", 20, ui.Command{
			Name:    "Diff two frames",
			Key:     "Ctrl+Shift+D",
			About:   "Hold the two frames that the Diff panel names against each other, in the present view.",
			Run:     p.start,
			Enabled: func() bool { return p.task == nil },
		})
	})
}

func (s *diffSide) name() string {
	switch s.source {
	case pastFrame:
		return fmt.Sprint("frame ", s.number)
	case capturedFrame:
		return filepath.Base(typedPath(s.path))
	case frameBeforeReload:
		return "before"
	}
	return "live"
}

func (s *diffSide) frame(l *lab.Lab) (*renderer.Frame, error) {
	switch s.source {
	case pastFrame:
		if err := l.History().Lost(int(s.number)); err != nil {
			return nil, err
		}
		return l.History().Moment(int(s.number)).Frame(), nil
	case frameBeforeReload:
		return l.Reloader.BeforeFrame()
	case capturedFrame:
		if typedPath(s.path) == "" {
			return nil, errors.New("type the capture's path")
		}
		return lab.CapturedFrame(typedPath(s.path))
	}
	return l.LiveFrame(), nil
}

func (p *diffPanel) start() {
	from, fromErr := p.sides[0].frame(p.lab)
	to, toErr := p.sides[1].frame(p.lab)
	p.err = cmp.Or(fromErr, toErr)
	p.found = nil
	p.dock.ShowLarge("Diff")
	if p.err == nil {
		p.task = golden.StartDiff(p.lab, from, to)
		p.comparison.names = [2]string{backend.Printable(p.sides[0].name()), backend.Printable(p.sides[1].name())}
	}
}

func (p *diffPanel) Draw() {
	if p.task.Done() {
		p.found, p.err = p.task.Wait()
		p.task = nil
	}
	p.controls()
	switch {
	case p.task != nil:
		ui.Wrapped(ui.ColorDim, "Drawing both frames…")
	case p.err != nil:
		ui.Wrapped(ui.ColorError, p.err.Error())
		ui.Mark("fault")
	case p.found == nil:
		ui.Wrapped(ui.ColorDim, "Choose two frames. They are drawn in the viewport's view and at its size.")
	default:
		room := imgui.ContentRegionAvail()
		if imgui.BeginChildStrV("changes", imgui.NewVec2(min(22*imgui.FontSize(), room.X/3), 0), 0, 0) {
			p.listChanges()
		}
		imgui.EndChild()
		imgui.SameLine()
		p.comparison.draw(p.found.Pictures, imgui.ContentRegionAvail())
	}
}

func (p *diffPanel) controls() {
	p.chooseSide("from", &p.sides[0])
	imgui.SameLine()
	imgui.TextUnformatted("→")
	ui.Flow(ui.ButtonWidth(frameSourceNames[frameBeforeReload]))
	p.chooseSide("to", &p.sides[1])
	p.commands.FlowButton("Diff two frames", "Diff")
	if p.found != nil {
		p.comparison.controls(p.found.Pictures)
		ui.Flow(ui.ButtonWidth("Export"))
		if ui.Button("Export", "Save this as a page in the working folder.") {
			p.pace.later(func() { p.files.save("diff", ".html", p.export) })
		}
	}
	p.dock.EnlargeButton("Diff")
}

func (p *diffPanel) export(name string) error {
	p.found.From, p.found.To = p.comparison.names[0], p.comparison.names[1]
	page, err := p.found.Page()
	if err != nil {
		return err
	}
	return output.Write(name, page)
}

func (p *diffPanel) chooseSide(name string, s *diffSide) {
	width := ui.ButtonWidth(frameSourceNames[frameBeforeReload]) + imgui.FrameHeight()
	ui.Combo(name, "", frameSourceNames[s.source], width, func() {
		for source, text := range frameSourceNames {
			if ui.Choice(text, "", frameSource(source) == s.source) {
				s.source = frameSource(source)
				s.number = int32(cmp.Or(p.lab.Viewer.Replaying(), p.lab.Frame()))
			}
		}
	})
	switch s.source {
	case pastFrame:
		ui.Flow(ui.Px(70))
		imgui.SetNextItemWidth(ui.Px(70))
		imgui.InputIntV("##number "+name, &s.number, 0, 0, imgui.InputTextFlagsAutoSelectAll)
		ui.Describe(name+" frame", "Its number in the profiler. It starts as the one that is shown.")
	case capturedFrame:
		ui.Flow(ui.Px(200))
		ui.TextField(name+" path", "FILE"+lab.CaptureExtension, &s.path, ui.Px(200), 0)
	}
}

func (p *diffPanel) listChanges() {
	d := p.found
	ui.Wrapped(ui.ColorText, d.Verdict())
	list := func(heading string, lines []string) {
		ui.Heading(heading)
		if len(lines) == 0 {
			ui.Wrapped(ui.ColorDim, "None differs.")
		}
		for _, line := range lines {
			ui.Wrapped(ui.ColorText, line)
			ui.Mark(line)
		}
	}
	list("Inputs", d.Edits())
	list("Counters", changeTexts(d.Counters))
	list("Passes, in ms", changeTexts(d.Passes))
}

func changeTexts(changes []reports.ValueChange) (lines []string) {
	for _, c := range changes {
		lines = append(lines, c.String())
	}
	return lines
}
