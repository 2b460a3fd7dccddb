//go:build cgo

package panels

import (
	"fmt"

	"re2dlab/panels/internal/ui"
	"re2dlab/renderer"
)

func init() {
	register(func(b *workbench) {
		showing := func() bool {
			_, _, on := b.lab.Reloader.Before()
			return on
		}
		toggle := func() {
			if showing() {
				b.lab.Viewer.Resume()
			} else {
				b.status.report(b.lab.Reloader.ShowBefore())
			}
		}
		b.commands.Add("View", 20, ui.Command{
			Name:    "Before the reload",
			Key:     "F9",
			About:   "Switch between the scene as it is and as it was before the last reload.",
			Run:     toggle,
			Checked: showing,
		})
		b.viewport.addOverlay(overlay{layer: 95, draw: beforeBadges})
	})
}

// beforeBadges lists frame_ms, and the counts that the reload has changed.
func beforeBadges(v *viewport) {
	before, after, on := v.lab.Reloader.Before()
	if !on {
		return
	}
	v.badge(ui.ColorWarning, "Before the reload (F9)")
	v.badge(ui.ColorText, fmt.Sprintf("frame_ms  %.2f → %.2f", before.FrameMS, after.FrameMS))
	was, is := before.Values(), after.Values()
	for i, name := range renderer.CounterNames {
		if !isTime(name) && was[i] != is[i] {
			v.badge(ui.ColorText, fmt.Sprintf("%s  %.0f → %.0f", name, was[i], is[i]))
		}
	}
}
