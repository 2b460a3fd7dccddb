//go:build cgo

package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"

	"re2dlab/world"
)

// The palette: greys without a cast that would tint the picture beside them, and one accent.
var (
	ColorVoid    = hex(0x0e0f12) // behind pictures, and between panels
	ColorChrome  = hex(0x15171b)
	ColorPanel   = hex(0x1d2026)
	ColorField   = hex(0x2a2e37)
	ColorHover   = hex(0x39404d)
	colorLine    = hex(0x30343d)
	ColorText    = hex(0xdde1e8)
	ColorDim     = hex(0x8d95a3)
	ColorAccent  = hex(0x5aa9ff)
	colorChosen  = hex(0x27507f)
	ColorGood    = hex(0x6fd39b)
	ColorWarning = hex(0xf2c14e)
	ColorError   = hex(0xff7373)

	// SeriesColors are Okabe and Ito's, which stay apart with any colour blindness.
	SeriesColors = []imgui.Vec4{
		hex(0x56b4e9), hex(0xe69f00), hex(0x009e73), hex(0xf0e442), hex(0xcc79a7), hex(0xd55e00), hex(0x3a8fd0),
	}
)

func hex(rgb uint32) imgui.Vec4 {
	return ColorOf(world.Color{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb)})
}

// ColorOf returns a colour of the world as ImGui takes it.
func ColorOf(c world.Color) imgui.Vec4 {
	return imgui.NewVec4(float32(c.R)/255, float32(c.G)/255, float32(c.B)/255, 1)
}

// Faded returns a colour with its opacity multiplied.
func Faded(c imgui.Vec4, alpha float32) imgui.Vec4 { return imgui.NewVec4(c.X, c.Y, c.Z, c.W*alpha) }

// Packed returns a colour as draw lists take it.
func Packed(c imgui.Vec4) uint32 { return imgui.ColorConvertFloat4ToU32(c) }

// Theme sets the sizes and colours of a style, at scale 1.
func Theme(s *imgui.Style) {
	s.SetFontSizeBase(15)
	s.SetWindowPadding(imgui.NewVec2(10, 8))
	s.SetFramePadding(imgui.NewVec2(8, 4))
	s.SetItemSpacing(imgui.NewVec2(6, 5))
	s.SetItemInnerSpacing(imgui.NewVec2(5, 4))
	s.SetCellPadding(imgui.NewVec2(6, 2))
	s.SetScrollbarSize(11)
	s.SetWindowBorderSize(0)
	s.SetTabBarBorderSize(0)
	s.SetTabBarOverlineSize(2)
	s.SetDockingSeparatorSize(3)
	s.SetSeparatorTextBorderSize(1)
	s.SetSeparatorTextPadding(imgui.NewVec2(0, 4))
	s.SetWindowRounding(6)
	s.SetPopupRounding(5)
	s.SetChildRounding(4)
	s.SetFrameRounding(4)
	s.SetGrabRounding(3)
	s.SetTabRounding(2)
	s.SetDisabledAlpha(0.45)

	colors := s.Colors()
	paint := func(color imgui.Vec4, parts ...imgui.Col) {
		for _, part := range parts {
			colors[part] = color
		}
	}
	paint(ColorText, imgui.ColText)
	paint(ColorDim, imgui.ColTextDisabled, imgui.ColScrollbarGrabActive)
	paint(ColorVoid, imgui.ColDockingEmptyBg)
	paint(ColorChrome, imgui.ColMenuBarBg, imgui.ColTitleBg, imgui.ColTitleBgActive, imgui.ColTitleBgCollapsed,
		imgui.ColTab, imgui.ColTabDimmed)
	paint(ColorPanel, imgui.ColWindowBg, imgui.ColTabSelected, imgui.ColTabDimmedSelected)
	paint(hex(0x23262d), imgui.ColPopupBg, imgui.ColTableHeaderBg)
	paint(ColorField, imgui.ColFrameBg, imgui.ColButton, imgui.ColTabHovered)
	paint(ColorHover, imgui.ColFrameBgHovered, imgui.ColFrameBgActive, imgui.ColButtonHovered, imgui.ColHeaderHovered,
		imgui.ColScrollbarGrab, imgui.ColResizeGrip)
	paint(colorLine, imgui.ColBorder, imgui.ColSeparator, imgui.ColTableBorderStrong, imgui.ColTableBorderLight,
		imgui.ColTreeLines)
	paint(colorChosen, imgui.ColHeader, imgui.ColHeaderActive, imgui.ColButtonActive, imgui.ColTextSelectedBg)
	paint(ColorAccent, imgui.ColCheckMark, imgui.ColSliderGrabActive, imgui.ColTabSelectedOverline, imgui.ColTextLink,
		imgui.ColNavCursor, imgui.ColPlotLines, imgui.ColPlotHistogram, imgui.ColSeparatorHovered,
		imgui.ColSeparatorActive, imgui.ColResizeGripHovered, imgui.ColResizeGripActive)
	paint(Faded(ColorAccent, 0.55), imgui.ColSliderGrab, imgui.ColDockingPreview)
	paint(Faded(ColorDim, 0.6), imgui.ColScrollbarGrabHovered, imgui.ColTabDimmedSelectedOverline)
	paint(Faded(ColorText, 0.025), imgui.ColTableRowBgAlt)
	paint(Faded(ColorVoid, 0.65), imgui.ColModalWindowDimBg)
	paint(imgui.Vec4{}, imgui.ColScrollbarBg)
	s.SetColors(&colors)
}

// PlotStyle styles ImPlot like the rest, at the window's scale, until undo is called.
func PlotStyle() (undo func()) {
	implot.PushStyleColorVec4(implot.ColPlotBg, ColorChrome)
	implot.PushStyleColorVec4(implot.ColPlotBorder, colorLine)
	implot.PushStyleColorVec4(implot.ColAxisGrid, Faded(ColorDim, 0.18))
	implot.PushStyleColorVec4(implot.ColAxisText, ColorDim)
	implot.PushStyleVarVec2(implot.StyleVarPlotPadding, PxVec(2, 4))
	implot.PushStyleVarVec2(implot.StyleVarPlotMinSize, PxVec(40, 24))
	return func() {
		implot.PopStyleVarV(2)
		implot.PopStyleColorV(4)
	}
}
