//go:build cgo

package panels

import (
	"re2dlab/lab"
	"re2dlab/panels/internal/ui"
)

func init() {
	register(func(b *workbench) {
		d := &openDialog{openScene: b.openScene, window: b.window, pace: b.pace, opener: b.opener}
		b.onFrame(d.draw)
		b.onFrame(b.leave.draw)
		b.viewport.addOverlay(overlay{layer: 90, draw: b.opener.badge})
		b.opener.rememberScene()
		b.input.onDrop = b.opener.openLater
		b.commands.Add("File", 0,
			ui.Command{
				Name:  "Open…",
				Key:   "Ctrl+O",
				About: "Open a scene folder or a map. You can also drop one on the window.",
				Run: func() {
					d.open = true
					d.fault = ""
				},
				Enabled: b.mayOpen,
			},
			ui.Command{
				Name:    "Recent scenes",
				Submenu: func() { b.opener.sceneMenu(b.settings.Recent) },
				Enabled: b.mayOpen,
			},
			ui.Command{
				Name:    "Built-in scenes",
				Submenu: func() { b.opener.sceneMenu(lab.BuiltIn()) },
				Enabled: b.mayOpen,
			},
			ui.Command{
				Name:  "Reload",
				Key:   "F5",
				About: "Read every file again and start the scene afresh, keeping the camera and the view.",
				Run: func() {
					b.lab.Reloader.ReloadAll()
					if b.lab.Problems().Err() == nil {
						b.status.notify("Reloaded.")
					}
				},
			})
		b.commands.Add("File", 20,
			ui.Command{
				Name:  "Screenshot",
				Key:   "F12",
				About: "Save the picture as a PNG in the working folder.",
				Run:   func() { b.files.saveScreenshot(b.lab.Screenshot()) },
			},
			ui.Command{
				Name:  "Screenshot of the window",
				Key:   "Shift+F12",
				About: "Save the whole window as a PNG in the working folder.",
				Run:   func() { b.files.saveScreenshot(b.capture()) },
			},
			ui.Command{
				Name:  "Copy as command line",
				Key:   "Ctrl+Shift+C",
				About: "Copy the command that takes a shot of what the viewport shows.",
				Run:   func() { copyCommandLine(b.lab, b.status) },
			})
		b.commands.Add("File", 100, ui.Command{
			Name:  "Quit",
			Key:   "Ctrl+Q",
			About: "Close the workbench.",
			Run:   func() { b.leave.ask("quit", func() { b.quit = true }) },
		})
	})
}

func copyCommandLine(l *lab.Lab, status *statusMessage) {
	shot := l.ShotNow()
	shot.Width, shot.Height = l.Width, l.Height
	status.copyText("the command line", l.CommandLine(shot))
}
