//go:build cgo

package panels

import (
	"cmp"
	"fmt"

	"re2dlab/panels/internal/ui"
)

// The time scale goes by factors of two between these.
const slowest, fastest = 1.0 / 16, 8.0

// A clock has the controls of the scene's time.
type clock struct{ *openScene }

func init() {
	register(func(b *workbench) {
		c := &clock{b.openScene}
		live := func() bool { return !b.driven() }
		scaleBy := func(factor float64) func() {
			return func() { b.lab.TimeScale = min(max(c.timeScale()*factor, slowest), fastest) }
		}
		b.commands.Add("Time", 0,
			ui.Command{
				Name:    "Pause",
				Key:     "F6",
				Tool:    "Pause",
				About:   "Hold the scene's clock. The camera still moves.",
				Enabled: live,
				Run:     c.togglePause,
				Checked: func() bool { return b.lab.Paused || b.lab.Viewer.Replaying() != 0 },
			},
			ui.Command{
				Name:    "Step",
				Key:     "F7",
				Tool:    "Step",
				About:   "Pause, and move the scene on by 1/60 s.",
				Run:     func() { b.lab.StepOnce() },
				Enabled: live,
			})
		b.commands.Add("Time", 10,
			ui.Command{
				Name:    "Slower",
				Key:     "Ctrl+[",
				About:   "Halve the speed of the scene's clock.",
				Run:     scaleBy(0.5),
				Enabled: live,
			},
			ui.Command{
				Name:    "Faster",
				Key:     "Ctrl+]",
				About:   "Double the speed of the scene's clock.",
				Run:     scaleBy(2),
				Enabled: live,
			},
			ui.Command{
				Name:    "Speed",
				Tool:    "Speed",
				About:   "How fast the scene's clock runs. The camera keeps its pace.",
				Submenu: c.speeds,
				Enabled: live,
			})
		b.commands.Add("Time", 20, ui.Command{
			Name:    "Draw every frame",
			About:   "Draw even a scene that stands still, so that the counters keep coming.",
			Enabled: live,
			Run:     func() { b.lab.AlwaysDraw = !b.lab.AlwaysDraw },
			Checked: func() bool { return b.lab.AlwaysDraw },
		})
		b.viewport.addOverlay(overlay{layer: 90, draw: c.badge})
	})
}

func (c *clock) timeScale() float64 { return cmp.Or(c.lab.TimeScale, 1) }

// togglePause holds or releases the clock. It also comes back from a frame of the history.
func (c *clock) togglePause() {
	c.lab.Paused = !c.lab.Paused && c.lab.Viewer.Replaying() == 0
	c.lab.Viewer.Resume()
}

func speedName(scale float64) string {
	if scale < 1 {
		return fmt.Sprintf("1/%g ×", 1/scale)
	}
	return fmt.Sprintf("%g ×", scale)
}

func (c *clock) speeds() {
	for scale := slowest; scale <= fastest; scale *= 2 {
		if ui.MenuItem(speedName(scale), scale == c.timeScale()) {
			c.lab.TimeScale = scale
		}
	}
}

func (c *clock) badge(v *viewport) {
	switch {
	case v.lab.Viewer.Replaying() != 0:
		v.badge(ui.ColorWarning,
			fmt.Sprintf("Frame %d of the history. F6 goes back to the present.", v.lab.Viewer.Replaying()))
	case v.driven():
		v.badge(ui.ColorText, fmt.Sprintf("Driven by --agent: frame %d", v.lab.Frame()))
	case v.lab.Paused:
		v.badge(ui.ColorWarning, fmt.Sprintf("Paused at %.3f s (F6)", v.lab.State().Time))
	case c.timeScale() != 1:
		v.badge(ui.ColorWarning, "Speed "+speedName(c.timeScale()))
	}
}
