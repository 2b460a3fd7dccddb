//go:build cgo

package panels

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
	"re2dlab/world/jsonc"
)

func init() {
	register(func(b *workbench) {
		b.addPanel(panel{
			name: "Problems", about: "The present errors and warnings of the scene's files and script.", place: bottom, key: "Ctrl+M", draw: b.problemsPanel,
			badge: func() string {
				if count := len(b.lab.Problems()); count > 0 {
					return fmt.Sprintf(" (%d)", count)
				}
				return ""
			},
		})
		b.addOverlay(overlay{layer: 100, draw: errorBanner})
	})
}

// errorBanner shows the first error over the picture, which may be of the last good files.
func errorBanner(v *viewport) {
	for _, p := range v.lab.Problems() {
		if !p.Warning {
			v.caption(imgui.NewVec2(v.area.Min.X+v.px(10), v.area.Max.Y-v.px(32)), colorError, p.String())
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
	switch errors := len(problems) - warnings; {
	case errors > 0 && warnings > 0:
		return plural(errors, "error") + ", " + plural(warnings, "warning"), colorError
	case errors > 0:
		return plural(errors, "error"), colorError
	case warnings > 0:
		return plural(warnings, "warning"), colorWarning
	}
	return "No problems", colorDim
}

func (b *workbench) problemsPanel() {
	problems := b.lab.Problems()
	if len(problems) == 0 {
		wrapped(colorDim, "The scene's files and script have no problems.")
		return
	}
	if b.button("Copy all", "Copy every problem, one a line.") {
		var text strings.Builder
		for _, p := range problems {
			text.WriteString(p.String() + "\n")
		}
		b.copyText(plural(len(problems), "problem"), text.String())
	}
	summary, color := problemSummary(problems)
	imgui.SameLine()
	backend.TextColored(color, summary)
	headers := []string{"Kind", "File", "Line", "Column", "Cause"}
	if !imgui.BeginTableV("problems", int32(len(headers)), imgui.TableFlagsRowBg|imgui.TableFlagsScrollY|imgui.TableFlagsPadOuterX, imgui.Vec2{}, 0) {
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
	for i, p := range problems {
		b.problemRow(i, p)
	}
}

func (b *workbench) problemRow(i int, p jsonc.Problem) {
	kind, color := "error", colorError
	if p.Warning {
		kind, color = "warning", colorWarning
	}
	imgui.TableNextColumn()
	imgui.PushStyleColorVec4(imgui.ColText, color)
	clicked := imgui.SelectableBoolV(fmt.Sprint(kind, "##", i), false, imgui.SelectableFlagsSpanAllColumns, imgui.Vec2{})
	imgui.PopStyleColor()
	if b.describe(fmt.Sprint("row ", i+1), p.Source.String()+"\nClick to copy."); clicked {
		b.copyText("the problem", p.String())
	}
	imgui.TableNextColumn()
	backend.Text(elide(p.File, imgui.WindowWidth()/3))
	for _, number := range []int{p.Line, p.Column} {
		if imgui.TableNextColumn(); number > 0 {
			backend.TextColored(colorDim, fmt.Sprint(number))
		}
	}
	imgui.TableNextColumn()
	backend.TextWrapped(p.Message)
}
