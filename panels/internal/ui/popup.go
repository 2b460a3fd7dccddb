//go:build cgo

package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"
)

// Dialog draws a modal dialog, of a width at scale 1, while *open. Escape closes it.
func Dialog(title string, open *bool, width float32, content func()) {
	if *open && !imgui.IsPopupOpenStr(title) {
		imgui.OpenPopupStr(title)
	}
	screen := imgui.MainViewport()
	most := screen.Size().Mul(0.94)
	most.X = min(most.X, Px(width))
	imgui.SetNextWindowPosV(screen.Center(), imgui.CondAlways, imgui.NewVec2(0.5, 0.5))
	imgui.SetNextWindowSizeConstraints(imgui.NewVec2(most.X, 0), most)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, PxVec(16, 12))
	const flags = imgui.WindowFlagsAlwaysAutoResize | imgui.WindowFlagsNoMove | imgui.WindowFlagsNoSavedSettings
	visible := imgui.BeginPopupModalV(title, open, flags)
	imgui.PopStyleVar()
	if !visible {
		return
	}
	SetScope(title)
	content()
	*open = *open && !imgui.IsKeyPressedBool(imgui.KeyEscape)
	if !*open {
		imgui.CloseCurrentPopup()
	}
	imgui.EndPopup()
}

// DropDown draws the popup of the last button, and opens it below that button if it was pressed.
func DropDown(name string, pressed bool, content func()) {
	if pressed {
		imgui.OpenPopupStr(name)
		imgui.SetNextWindowPos(imgui.NewVec2(imgui.ItemRectMin().X, imgui.ItemRectMax().Y))
	}
	if imgui.BeginPopup(name) {
		content()
		imgui.EndPopup()
	}
}
