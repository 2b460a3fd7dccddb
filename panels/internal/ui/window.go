//go:build cgo

// Package ui is the workbench's toolkit on top of ImGui: widgets, the theme, fonts, the table of
// commands with their keys, and the dock of panels. It knows nothing of scenes. It needs cgo.
//
//	ui.Attach(window)
//	…
//	if ui.Button("Copy", "Copy all of this as text.") { … }
//
// All calls come from the window's goroutine.
package ui

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
)

// current is the window that the widgets draw in. Like ImGui's own context, there is one at a time.
var current struct {
	window *backend.Window
	marks  map[string]imgui.Rect // where the widgets are; nil unless a test asks
	scope  string                // the first part of the marks' names
}

// Attach makes the widgets draw in a window that has just been opened.
func Attach(window *backend.Window) {
	current.window = window
	current.marks = nil
	io := imgui.CurrentIO()
	io.SetConfigInputTextCursorBlink(false) // it would keep the window from idling
	io.SetConfigWindowsMoveFromTitleBarOnly(true)
	io.SetConfigDragClickToInputText(true)
}

// BeginFrame forgets the marks of the last frame.
func BeginFrame() { clear(current.marks) }

// Px turns a length at scale 1 into pixels.
func Px(length float32) float32 { return length * current.window.Scale() }

// PxVec is [Px] for both axes.
func PxVec(x, y float32) imgui.Vec2 { return imgui.NewVec2(Px(x), Px(y)) }

// Texture returns a picture as ImGui draws it. See [backend.Window.Image].
func Texture(picture *image.RGBA) imgui.TextureRef { return current.window.Image(picture) }

// RecordMarks returns a map that, from the next frame on, holds the place of each visible widget by name.
func RecordMarks() map[string]imgui.Rect {
	current.marks = map[string]imgui.Rect{}
	return current.marks
}

// SetScope sets what the names of the following marks start with. Panels and dialogs set their own.
func SetScope(scope string) { current.scope = scope }

// Mark names the last widget, so that tests find it as "Panel/name".
func Mark(name string) {
	if current.marks != nil && imgui.IsItemVisible() {
		current.marks[current.scope+"/"+name] = imgui.Rect{Min: imgui.ItemRectMin(), Max: imgui.ItemRectMax()}
	}
}

// MarkArea is Mark for something that is no widget.
func MarkArea(name string, area imgui.Rect) {
	if current.marks != nil {
		current.marks[current.scope+"/"+name] = area
	}
}

// Describe marks the last widget and gives it a tooltip, unless that is empty.
func Describe(name, tooltip string) {
	Mark(name)
	if tooltip != "" {
		backend.Tooltip(tooltip)
	}
}
