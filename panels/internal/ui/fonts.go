//go:build cgo

package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"
)

// PushRegular switches to the usual font until imgui.PopFont. The size is at scale 1, and 0 keeps it.
func PushRegular(size float32) { imgui.PushFont(current.window.Fonts.Regular, size) }

// PushBold is [PushRegular] for the bold font.
func PushBold(size float32) { imgui.PushFont(current.window.Fonts.Bold, size) }

// PushMono is [PushRegular] for the fixed-width font.
func PushMono(size float32) { imgui.PushFont(current.window.Fonts.Mono, size) }

// Mono draws in the fixed-width font, for code and for numbers that change.
func Mono(draw func()) {
	PushMono(14)
	draw()
	imgui.PopFont()
}
