//go:build cgo

package panels

import (
	"cmp"
	"fmt"
)

// The time scale goes by factors of two between these.
const slowest, fastest = 1.0 / 16, 8.0

func init() {
	register(func(b *workbench) {
		live := func() bool { return !b.driven() }
		scaleBy := func(factor float64) func() {
			return func() { b.lab.TimeScale = min(max(b.timeScale()*factor, slowest), fastest) }
		}
		b.addCommands("Time", 0,
			command{
				name: "Pause", key: "F6", tool: "Pause", about: "Hold the scene's clock. The camera still moves.", enabled: live,
				run: b.togglePause, checked: func() bool { return b.lab.Paused || b.lab.Replaying() != 0 },
			},
			command{name: "Step", key: "F7", tool: "Step", about: "Pause, and move the scene on by 1/60 s.", run: func() { b.lab.StepOnce() }, enabled: live})
		b.addCommands("Time", 10,
			command{name: "Slower", key: "Ctrl+[", about: "Halve the speed of the scene's clock.", run: scaleBy(0.5), enabled: live},
			command{name: "Faster", key: "Ctrl+]", about: "Double the speed of the scene's clock.", run: scaleBy(2), enabled: live},
			command{name: "Speed", tool: "Speed", about: "How fast the scene's clock runs. The camera keeps its pace.", submenu: b.speeds, enabled: live})
		b.addCommands("Time", 20, command{
			name: "Draw every frame", about: "Draw even a scene that stands still, so that the counters keep coming.", enabled: live,
			run: func() { b.lab.AlwaysDraw = !b.lab.AlwaysDraw }, checked: func() bool { return b.lab.AlwaysDraw },
		})
		b.addOverlay(overlay{layer: 90, draw: clockBadge})
	})
}

func (b *workbench) timeScale() float64 { return cmp.Or(b.lab.TimeScale, 1) }

// togglePause also comes back from a frame of the history.
func (b *workbench) togglePause() {
	b.lab.Paused = !b.lab.Paused && b.lab.Replaying() == 0
	b.lab.Resume()
}

func speedName(scale float64) string {
	if scale < 1 {
		return fmt.Sprintf("1/%g ×", 1/scale)
	}
	return fmt.Sprintf("%g ×", scale)
}

func (b *workbench) speeds() {
	for scale := slowest; scale <= fastest; scale *= 2 {
		if b.menuItem(speedName(scale), scale == b.timeScale()) {
			b.lab.TimeScale = scale
		}
	}
}

func clockBadge(v *viewport) {
	switch {
	case v.lab.Replaying() != 0:
		v.badge(colorWarning, fmt.Sprintf("Frame %d of the history. F6 goes back to the present.", v.lab.Replaying()))
	case v.driven():
		v.badge(colorText, fmt.Sprintf("Driven by --agent: frame %d", v.lab.Frame()))
	case v.lab.Paused:
		v.badge(colorWarning, fmt.Sprintf("Paused at %.3f s (F6)", v.lab.State().Time))
	case v.timeScale() != 1:
		v.badge(colorWarning, "Speed "+speedName(v.timeScale()))
	}
}
