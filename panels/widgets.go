//go:build cgo

package panels

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
)

// fullWidth, as a width or a height, reaches the edge of the panel.
const fullWidth = -1e-6

// mark names the last widget, so that tests find it as "Panel/name".
func (b *workbench) mark(name string) {
	if b.marks != nil && imgui.IsItemVisible() {
		b.marks[b.scope+"/"+name] = imgui.Rect{Min: imgui.ItemRectMin(), Max: imgui.ItemRectMax()}
	}
}

// describe marks the last widget and gives it a tooltip, unless that is empty.
func (b *workbench) describe(name, tooltip string) {
	if b.mark(name); tooltip != "" {
		backend.Tooltip(tooltip)
	}
}

// px turns a length at scale 1 into pixels.
func (b *workbench) px(length float32) float32 { return length * b.window.Scale() }

func (b *workbench) button(label, tooltip string) bool {
	pressed := imgui.Button(backend.Label(label, label))
	b.describe(strings.TrimSuffix(label, "…"), tooltip)
	return pressed
}

// toggle is a button that is lit while on.
func (b *workbench) toggle(label, tooltip string, on bool) bool {
	if on {
		imgui.PushStyleColorVec4(imgui.ColButton, colorChosen)
		imgui.PushStyleColorVec4(imgui.ColButtonHovered, faded(colorAccent, 0.6))
		defer imgui.PopStyleColorV(2)
	}
	return b.button(label, tooltip)
}

func (b *workbench) checkbox(label, tooltip string, value *bool) bool {
	changed := imgui.Checkbox(backend.Label(label, label), value)
	b.describe(label, tooltip)
	return changed
}

// choice is a row of a list or a combo. Its text may come from outside, and is its id.
func (b *workbench) choice(text, tooltip string, chosen bool) bool {
	clicked := imgui.SelectableBoolV(backend.Label(text, text), chosen, imgui.SelectableFlagsSpanAllColumns, imgui.Vec2{})
	b.describe(text, tooltip)
	return clicked
}

// listRow is a choice in a colour, shortened to fit. Put all of its text in the tooltip.
func (b *workbench) listRow(text, tooltip string, color imgui.Vec4, chosen bool) bool {
	imgui.PushStyleColorVec4(imgui.ColText, color)
	clicked := imgui.SelectableBoolV(backend.Label(elide(text, imgui.ContentRegionAvail().X), text), chosen, 0, imgui.Vec2{})
	imgui.PopStyleColor()
	b.describe(text, tooltip)
	return clicked
}

// swatchRow is a counter's name behind its colour, as a row that can be clicked.
func (b *workbench) swatchRow(name, tooltip string, color imgui.Vec4, height float32) bool {
	start := imgui.CursorPosX()
	clicked := imgui.SelectableBoolV("##"+name, false, 0, imgui.NewVec2(0, height))
	b.describe(name, tooltip)
	imgui.SameLine()
	imgui.SetCursorPosX(start)
	swatch(color)
	imgui.TextUnformatted(name)
	return clicked
}

// plate draws text on a dark ground, whose top left corner is at a point of the screen.
func (b *workbench) plate(list *imgui.DrawList, at imgui.Vec2, color imgui.Vec4, text string) {
	padding := imgui.NewVec2(b.px(6), b.px(3))
	list.AddRectFilledV(at, at.Add(imgui.CalcTextSize(text)).Add(padding.Mul(2)), packed(faded(colorVoid, 0.8)), b.px(4), 0)
	list.AddTextVec2(at.Add(padding), packed(color), text)
}

// combo draws a drop-down list. While that is open, choices draws its rows with choice.
func (b *workbench) combo(name, tooltip, shown string, width float32, choices func()) {
	imgui.SetNextItemWidth(width)
	if imgui.BeginComboV("##"+name, strings.TrimSuffix(backend.Label(shown, ""), "###"), imgui.ComboFlagsHeightLarge) {
		choices()
		imgui.EndCombo()
		return
	}
	b.describe(name, tooltip)
}

// textField reports a change or, with InputTextFlagsEnterReturnsTrue, the Enter key.
func (b *workbench) textField(name, hint string, text *string, width float32, flags imgui.InputTextFlags) bool {
	imgui.SetNextItemWidth(width)
	changed := imgui.InputTextWithHint("##"+name, hint, text, flags, nil)
	b.mark(name)
	return changed
}

// heading starts a section of a panel.
func (b *workbench) heading(text string) {
	imgui.PushFont(b.window.Fonts.Bold, 0)
	imgui.SeparatorText(backend.Label(text, ""))
	imgui.PopFont()
}

// mono draws in the fixed-width font, for code and for numbers that change.
func (b *workbench) mono(draw func()) {
	imgui.PushFont(b.window.Fonts.Mono, 14)
	draw()
	imgui.PopFont()
}

// wrapped draws text in a colour, over as many lines as it needs.
func wrapped(color imgui.Vec4, text string) {
	imgui.PushTextWrapPos()
	backend.TextColored(color, text)
	imgui.PopTextWrapPos()
}

// rightAligned draws text at the right edge of its panel or column.
func rightAligned(color imgui.Vec4, text string) {
	imgui.SetCursorPosX(imgui.CursorPosX() + max(imgui.ContentRegionAvail().X-textWidth(text), 0))
	backend.TextColored(color, text)
}

// swatch draws a small square of colour, for text to follow.
func swatch(color imgui.Vec4) {
	at, side := imgui.CursorScreenPos(), imgui.FontSize()
	imgui.WindowDrawList().AddRectFilledV(at.Add(imgui.NewVec2(0, side/8)), at.Add(imgui.NewVec2(side*0.75, side*7/8)), packed(color), side/8, 0)
	imgui.Dummy(imgui.NewVec2(side*0.75, side))
	imgui.SameLine()
}

func textWidth(text string) float32 { return imgui.CalcTextSize(text).X }

func buttonWidth(label string) float32 {
	return textWidth(label) + 2*imgui.CurrentStyle().FramePadding().X
}

// flow puts the next widget beside the last if this width fits there, and else below it.
func flow(width float32) {
	if imgui.SameLine(); imgui.ContentRegionAvail().X < width {
		imgui.NewLine()
	}
}

// elide shortens text to one line of at most a width.
func elide(text string, width float32) string {
	line, _, cut := strings.Cut(text, "\n")
	if !cut && textWidth(line) <= width {
		return line
	}
	runes := []rune(line)
	for len(runes) > 0 && textWidth(string(runes)+"…") > width {
		runes = runes[:len(runes)-1-len(runes)/32]
	}
	return string(runes) + "…"
}

// visibleRows calls row for those of many rows of one height that are scrolled into view.
func visibleRows(count int, row func(i int)) {
	clipper := imgui.NewListClipper()
	defer clipper.Destroy()
	for clipper.Begin(int32(count)); clipper.Step(); {
		for i := clipper.DisplayStart(); i < clipper.DisplayEnd(); i++ {
			row(int(i))
		}
	}
}

// followEnd keeps a list that is scrolled to its end there as it grows. Call it after the last row.
func followEnd() {
	if imgui.ScrollY() >= imgui.ScrollMaxY() {
		imgui.SetScrollHereYV(1)
	}
}

// scrollToItem brings the last widget to the middle of its list, unless it is in full view.
func scrollToItem() {
	if top := imgui.WindowPos().Y; imgui.ItemRectMin().Y < top || imgui.ItemRectMax().Y > top+imgui.WindowHeight() {
		imgui.SetScrollHereYV(0.5)
	}
}

// copyText puts text on the clipboard, and says what it was.
func (b *workbench) copyText(what, text string) {
	imgui.SetClipboardText(text)
	b.notify("Copied " + what + ".")
}

// dialog draws a modal dialog, of a width at scale 1, while *open. Escape closes it.
func (b *workbench) dialog(title string, open *bool, width float32, content func()) {
	if *open && !imgui.IsPopupOpenStr(title) {
		imgui.OpenPopupStr(title)
	}
	screen := imgui.MainViewport()
	most := screen.Size().Mul(0.94)
	most.X = min(most.X, b.px(width))
	imgui.SetNextWindowPosV(screen.Center(), imgui.CondAlways, imgui.NewVec2(0.5, 0.5))
	imgui.SetNextWindowSizeConstraints(imgui.NewVec2(most.X, 0), most)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.NewVec2(b.px(16), b.px(12)))
	visible := imgui.BeginPopupModalV(title, open, imgui.WindowFlagsAlwaysAutoResize|imgui.WindowFlagsNoMove|imgui.WindowFlagsNoSavedSettings)
	imgui.PopStyleVar()
	if !visible {
		return
	}
	b.scope = title
	content()
	if *open = *open && !imgui.IsKeyPressedBool(imgui.KeyEscape); !*open {
		imgui.CloseCurrentPopup()
	}
	imgui.EndPopup()
}
