//go:build cgo

package panels

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab"
	"re2dlab/panels/internal/backend"
)

type logPanel struct {
	*workbench
	filter  string
	serious bool // only warnings and errors
	cleared int  // the number of the last line that Clear has hidden
	lines   []lab.Line
}

func init() {
	register(func(b *workbench) {
		p := &logPanel{workbench: b}
		b.addPanel(panel{name: "Log", about: "What the scene's script and the lab have said.", place: bottom, key: "Ctrl+L", draw: p.draw})
		b.onScene(func() { p.cleared = 0 })
	})
}

var levelColors = map[lab.Level]imgui.Vec4{lab.Info: colorText, lab.Warning: colorWarning, lab.Error: colorError}

func (p *logPanel) draw() {
	p.lines = p.lines[:0]
	filter := strings.ToLower(p.filter)
	for _, line := range p.lab.Log() {
		if line.Number > p.cleared && (!p.serious || line.Level != lab.Info) && (filter == "" || strings.Contains(strings.ToLower(line.Text), filter)) {
			p.lines = append(p.lines, line)
		}
	}
	p.controls()
	if imgui.BeginChildStr("lines") {
		if len(p.lines) == 0 {
			wrapped(colorDim, "Nothing to show. A script writes here with console.log.")
		}
		p.mono(func() { visibleRows(len(p.lines), p.row) })
		followEnd()
	}
	imgui.EndChild()
}

func (p *logPanel) controls() {
	p.textField("filter", "Filter", &p.filter, min(14*imgui.FontSize(), imgui.ContentRegionAvail().X), imgui.InputTextFlagsEscapeClearsAll)
	flow(buttonWidth("Only faults") + imgui.FrameHeight())
	p.checkbox("Only faults", "Show only warnings and errors.", &p.serious)
	flow(buttonWidth("Copy"))
	if p.button("Copy", "Copy the lines that are shown. A double click copies one.") {
		var text strings.Builder
		for _, line := range p.lines {
			text.WriteString(line.Text + "\n")
		}
		p.copyText("the log", text.String())
	}
	flow(buttonWidth("Clear"))
	if log := p.lab.Log(); p.button("Clear", "Hide all lines so far.") && len(log) > 0 {
		p.cleared = log[len(log)-1].Number
	}
}

func (p *logPanel) row(i int) {
	line := p.lines[i]
	backend.TextColored(colorDim, fmt.Sprintf("%6d", line.Frame))
	backend.Tooltip("The frame in which it was said.")
	imgui.SameLineV(0, imgui.FontSize())
	shown := elide(line.Text, imgui.ContentRegionAvail().X)
	backend.TextColored(levelColors[line.Level], shown)
	if p.mark(line.Text); shown != line.Text {
		backend.Tooltip(line.Text)
	}
	if imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
		p.copyText("the line", line.Text)
	}
}
