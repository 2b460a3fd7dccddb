// Package panels is the workbench: one window around a lab.Lab, with a file or a package for each
// panel. Panels only draw; what they show and do is a call on the lab. It needs cgo.
//
//	err := panels.Run("scenes/final_acceptance", panels.Options{Lab: lab.Options{Device: device}})
//
// # Parts
//
// The workbench (workbench.go) makes the parts that panels share, and runs the main loop (loop.go).
// A panel holds the parts that it uses as fields, and never the workbench.
//
//	openScene       the lab that is open now, and the window's options
//	pacer           when the window draws; work that waits for the end of a frame
//	ui.Commands     menu entries, hotkeys and buttons
//	ui.Dock         the panels and their tabs
//	statusMessage   notices and errors in the status bar
//	viewport        the scene's picture, and the overlays on it
//	inputRouter     which events go to a text field, a command or the scene
//	sceneOpener     opening another scene
//	leaveDialog     asking before experiments are dropped
//	fileSaver       new files in the working folder
//	outsideDialog   asking before files from outside the scene are saved with it
//	shotVisitor     putting the scene at a shot
//	selectionShape  the selection's surfaces and outline
//	planview.Panel  the plan, on which other panels put marks
//	settings        what is kept from one run to the next
//
// Under internal/, ui has the widgets, theme and fonts, and knows nothing of the lab. planview is
// all of the plan, outline finds the selection's edges, backend puts ImGui on SDL, and systemfont
// finds fonts for the letters that ours lack.
//
// # Adding a panel
//
// Write a type with a Draw method in a file of its own. The file registers a function, which runs
// once for each window and adds what the file offers:
//
//	// lightsPanel counts the scene's lights.
//	type lightsPanel struct {
//		*openScene
//		status   *statusMessage
//		commands *ui.Commands
//	}
//
//	func init() {
//		register(func(b *workbench) {
//			p := &lightsPanel{openScene: b.openScene, status: b.status, commands: b.commands}
//			b.dock.Add(ui.Panel{Name: "Lights", About: "The scene's lights.", Place: ui.Right, Content: p})
//			b.commands.Add("Tools", 30, ui.Command{Name: "Copy the count", About: "…", Run: p.copy})
//		})
//	}
//
//	func (p *lightsPanel) text() string { return plural(len(p.lab.State().Lights), "light") }
//
//	func (p *lightsPanel) copy() { p.status.copyText("the count", p.text()) }
//
//	func (p *lightsPanel) Draw() {
//		ui.Wrapped(ui.ColorText, p.text())
//		p.commands.Button("Copy the count", "Copy")
//	}
//
// The panel gets its dock place and its entry in the Window menu. A command gets its menu entry,
// hotkey, tooltip, row in the shortcut sheet and, if it has a Tool, a button above the viewport.
// The same function may also call:
//
//	b.viewport.addOverlay  to draw over the picture, and take its clicks and drags
//	b.plan.AddMarker       to mark things on the plan
//	b.onScene              to forget what was about the last scene
//	b.onFrame              to draw a dialog, or to poll while the panel is hidden
//	b.onClose              to end background work
//
// harness_test.go says how to test a panel as a user would.
//
// # Rules
//
//   - Opening another scene replaces the lab, so embed the openScene and never keep its lab.
//   - The window draws only after an event or a new picture. A panel that shows background work
//     calls pacer.keepAwake.
//   - Work that is slow, or that replaces the scene, goes through pacer.later. Pictures and
//     measurements are made on the workbench's background.Device, and are never waited for.
//   - ImGui's text calls are printf calls. Text from a scene goes through package ui, or through
//     backend.Text and backend.Label.
package panels
