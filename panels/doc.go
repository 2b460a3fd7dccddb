// Package panels is the workbench: one window around a lab.Lab, with a file for each panel.
// Panels only draw; what they show and do is a call on the lab. It needs cgo.
//
//	err := panels.Run("scenes/final_acceptance", panels.Options{Lab: lab.Options{Device: device}})
//
// # Adding to it
//
// A file registers a function, which runs once for each window and adds what the file offers:
//
//	func init() {
//		register(func(b *workbench) {
//			p := &plan{workbench: b}
//			b.addPanel(panel{name: "Plan", about: "The map from above.", place: besideCentre, draw: p.draw})
//			b.addCommands("View", 50, command{name: "Fit the plan", key: "Ctrl+H", about: "…", run: p.fit})
//			b.addOverlay(overlay{draw: p.outlineSelection, click: p.pick})
//			b.onScene(p.forget)
//		})
//	}
//
// A panel (layout.go) gets its dock place and its entry in the Window menu. A command (command.go)
// gets its menu entry, hotkey, tooltip, row in the shortcut sheet and, if it wants, a button above
// the viewport. An overlay (overlay.go) draws over the picture and takes its clicks and drags.
// widgets.go and theme.go have the common parts, and harness_test.go drives it all as a user.
//
// Opening another scene replaces b.lab, so never keep it. The window draws only after an event or
// a new picture: a panel that shows background work calls b.keepAwake. Work that is slow, or that
// replaces the scene, goes through b.later. Text from a scene goes through backend.Text and its kin.
package panels
