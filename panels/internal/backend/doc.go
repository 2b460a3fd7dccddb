// Package backend is Dear ImGui's back end on SDL3 and SDL_GPU. It owns the
// window, the ImGui and ImPlot contexts, the fonts and the saved layout, and
// knows nothing of what the panels show. It needs cgo.
//
//	device, err := renderer.OpenDevice(renderer.DeviceOptions{Window: true})
//	…
//	window, err := backend.Open(device, backend.Options{Title: "re2dlab", Width: 1280, Height: 720})
//	…
//	for !window.CloseRequested() {
//		window.Poll(0, route) // or a timeout, when nothing moves
//		_, err := window.Frame(func() {
//			imgui.DockSpaceOverViewport()
//			if imgui.Begin("Viewport") {
//				size := imgui.ContentRegionAvail()
//				imgui.Image(window.Picture(render(size)), size)
//			}
//			imgui.End()
//		})
//		…
//	}
//
// Close the window before the device. There is one window at a time, and all
// calls come from the goroutine that opened the device: the main one.
//
// # Pixels
//
// One ImGui unit is one pixel on every platform. ImGui's mouse position is in
// pixels too, and a picture as large as the content region is shown one to one.
// Fonts and style follow the display's scale; multiply sizes of your own by
// [Window.Scale]. RE2DLAB_SCALE overrides the scale, for Xvfb and for desktops
// that report none.
//
// # Input
//
// [Window.Poll] gives every event to ImGui and to the caller, who decides by
// imgui.CurrentIO().WantTextInput() and the like whether to act on it. ImGui's
// keys follow the layout; take physical ones from the event's Scancode. Text
// events come only from the frame in which a field becomes active, so that an
// input method never swallows WASD. ImGui may take a few frames to work through
// a burst of events: draw some more after the last one before going idle.
//
// # Outside text
//
// imgui.Text, TextWrapped, SetTooltip and their kin are printf calls, and a
// label ends at "##". Names, paths and messages go through [Text],
// [TextColored], [TextWrapped], [Tooltip] or [Label].
package backend
