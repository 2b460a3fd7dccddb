//go:build cgo

package panels

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
	"re2dlab/world/jsonc"
)

// problemsPanel lists the errors and warnings of the scene.
type problemsPanel struct {
	*openScene
	status *statusMessage
}

func init() {
	register(func(b *workbench) {
		p := &problemsPanel{openScene: b.openScene, status: b.status}
		b.dock.Add(ui.Panel{
			Name:    "Problems",
			About:   "The present errors and warnings of the scene's files and script.",
			Place:   ui.Bottom,
			Key:     "Ctrl+M",
			Content: p,
			Badge: func() string {
				if count := len(b.lab.Problems()); count > 0 {
					return fmt.Sprintf(" (%d)", count)
				}
				return ""
			},
		})
		b.viewport.addOverlay(overlay{layer: 100, draw: errorBanner})
	})
}

// errorBanner shows the first error over the picture, which may be of the last good files.
func errorBanner(v *viewport) {
	for _, p := range v.lab.Problems() {
		if !p.Warning {
			v.caption(imgui.NewVec2(v.area.Min.X+ui.Px(10), v.area.Max.Y-ui.Px(32)), ui.ColorError, p.String())
			return
		}
	}
}

func plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}

func problemSummary(problems jsonc.Problems) (string, imgui.Vec4) {
	warnings := 0
	for _, p := range problems {
		if p.Warning {
			warnings++
		}
	}
	errors := len(problems) - warnings
	switch {
	case errors > 0 && warnings > 0:
		return plural(errors, "error") + ", " + plural(warnings, "warning"), ui.ColorError
	case errors > 0:
		return plural(errors, "error"), ui.ColorError
	case warnings > 0:
		return plural(warnings, "warning"), ui.ColorWarning
	}
	return "No problems", ui.ColorDim
}

func (p *problemsPanel) Draw() {
	problems := p.lab.Problems()
	if len(problems) == 0 {
		ui.Wrapped(ui.ColorDim, "The scene's files and script have no problems.")
		return
	}
	if ui.Button("Copy all", "Copy every problem, one a line.") {
		var text strings.Builder
		for _, problem := range problems {
			text.WriteString(problem.String() + "\n")
		}
		p.status.copyText(plural(len(problems), "problem"), text.String())
	}
	summary, color := problemSummary(problems)
	imgui.SameLine()
	backend.TextColored(color, summary)
	headers := []string{"Kind", "File", "Line", "Column", "Cause"}
	const flags = imgui.TableFlagsRowBg | imgui.TableFlagsScrollY | imgui.TableFlagsPadOuterX
	if !imgui.BeginTableV("problems", int32(len(headers)), flags, imgui.Vec2{}, 0) {
		return
	}
	defer imgui.EndTable()
	for _, header := range headers {
		sizing := imgui.TableColumnFlagsWidthFixed
		if header == "Cause" {
			sizing = imgui.TableColumnFlagsWidthStretch
		}
		imgui.TableSetupColumnV(header, sizing, 0, 0)
	}
	imgui.TableSetupScrollFreeze(0, 1)
	imgui.TableHeadersRow()
	for i, problem := range problems {
		p.row(i, problem)
	}
}

func (p *problemsPanel) row(i int, problem jsonc.Problem) {
	kind, color := "error", ui.ColorError
	if problem.Warning {
		kind, color = "warning", ui.ColorWarning
	}
	imgui.TableNextColumn()
	imgui.PushStyleColorVec4(imgui.ColText, color)
	label := fmt.Sprint(kind, "##", i)
	clicked := imgui.SelectableBoolV(label, false, imgui.SelectableFlagsSpanAllColumns, imgui.Vec2{})
	imgui.PopStyleColor()
	ui.Describe(fmt.Sprint("row ", i+1), problem.Source.String()+"\nClick to copy.")
	if clicked {
		p.status.copyText("the problem", problem.String())
	}
	imgui.TableNextColumn()
	backend.Text(ui.Elide(problem.File, imgui.WindowWidth()/3))
	for _, number := range []int{problem.Line, problem.Column} {
		imgui.TableNextColumn()
		if number > 0 {
			backend.TextColored(ui.ColorDim, fmt.Sprint(number))
		}
	}
	imgui.TableNextColumn()
	backend.TextWrapped(problem.Message)
}
