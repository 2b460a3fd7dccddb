//go:build cgo

package panels

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab/logbook"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
)

// logPanel lists the lab's log.
type logPanel struct {
	*openScene
	status *statusMessage

	filter  string
	serious bool // only warnings and errors
	cleared int  // the number of the last line that Clear has hidden
	lines   []logbook.Line
}

func init() {
	register(func(b *workbench) {
		p := &logPanel{openScene: b.openScene, status: b.status}
		b.dock.Add(ui.Panel{
			Name:    "Log",
			About:   "What the scene's script and the lab have said.",
			Place:   ui.Bottom,
			Key:     "Ctrl+L",
			Content: p,
		})
		b.onScene(func() { p.cleared = 0 })
	})
}

var levelColors = map[logbook.Level]imgui.Vec4{
	logbook.Info:    ui.ColorText,
	logbook.Warning: ui.ColorWarning,
	logbook.Error:   ui.ColorError,
}

func (p *logPanel) Draw() {
	p.lines = p.lines[:0]
	filter := strings.ToLower(p.filter)
	for _, line := range p.lab.Log.Lines() {
		if line.Number <= p.cleared || p.serious && line.Level == logbook.Info {
			continue
		}
		if filter == "" || strings.Contains(strings.ToLower(line.Text), filter) {
			p.lines = append(p.lines, line)
		}
	}
	p.controls()
	if imgui.BeginChildStr("lines") {
		if len(p.lines) == 0 {
			ui.Wrapped(ui.ColorDim, "Nothing to show. A script writes here with console.log.")
		}
		ui.Mono(func() { ui.VisibleRows(len(p.lines), p.row) })
		ui.FollowEnd()
	}
	imgui.EndChild()
}

func (p *logPanel) controls() {
	width := min(14*imgui.FontSize(), imgui.ContentRegionAvail().X)
	ui.TextField("filter", "Filter", &p.filter, width, imgui.InputTextFlagsEscapeClearsAll)
	ui.Flow(ui.ButtonWidth("Only faults") + imgui.FrameHeight())
	ui.Checkbox("Only faults", "Show only warnings and errors.", &p.serious)
	ui.Flow(ui.ButtonWidth("Copy"))
	if ui.Button("Copy", "Copy the lines that are shown. A double click copies one.") {
		var text strings.Builder
		for _, line := range p.lines {
			text.WriteString(line.Text + "\n")
		}
		p.status.copyText("the log", text.String())
	}
	ui.Flow(ui.ButtonWidth("Clear"))
	log := p.lab.Log.Lines()
	if ui.Button("Clear", "Hide all lines so far.") && len(log) > 0 {
		p.cleared = log[len(log)-1].Number
	}
}

func (p *logPanel) row(i int) {
	line := p.lines[i]
	backend.TextColored(ui.ColorDim, fmt.Sprintf("%6d", line.Frame))
	backend.Tooltip("The frame in which it was said.")
	imgui.SameLineV(0, imgui.FontSize())
	shown := ui.Elide(line.Text, imgui.ContentRegionAvail().X)
	backend.TextColored(levelColors[line.Level], shown)
	ui.Mark(line.Text)
	if shown != line.Text {
		backend.Tooltip(line.Text)
	}
	if imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
		p.status.copyText("the line", line.Text)
	}
}
