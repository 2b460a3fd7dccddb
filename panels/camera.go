//go:build cgo

package panels

import (
	"re2dlab/lab"
	"re2dlab/world"
)

func init() {
	register(func(b *workbench) {
		steered := func(c lab.Controls) func() bool { return func() bool { return b.lab.Controls() == c } }
		toggle := func(c lab.Controls) func() {
			return func() {
				if b.lab.Controls() == c {
					b.lab.SetControls(lab.Fly)
				} else {
					b.lab.SetControls(c)
				}
			}
		}
		b.addCommands("Camera", 0,
			command{
				name: "Walk", key: "F2", tool: "Walk", about: "Walk, with collision, steps and slopes, instead of flying.", checked: steered(lab.Walk), run: toggle(lab.Walk),
			},
			command{
				name: "Orbit", key: "Ctrl+F2", about: "Turn about the point ahead; the wheel moves in and out.", checked: steered(lab.Orbit), run: toggle(lab.Orbit),
			},
			command{
				name: "Follow script", key: "Shift+F2", about: "Give the camera back to the script that drives it.",
				run: func() { b.lab.FollowScript() }, enabled: func() bool { return b.lab.Overriding() },
			})
		frozen := func() bool { return b.lab.Frozen() != nil }
		b.addCommands("Camera", 10,
			command{
				name: "Freeze visibility", key: "F8", tool: "Freeze", about: "Keep culling as it is from here, and fly out to see what is drawn.",
				run: func() { b.lab.Freeze(!frozen()) }, checked: frozen,
			},
			command{
				name: "Back to the frozen eye", key: "Shift+F8", about: "Put the camera where visibility is frozen.",
				run: func() { b.lab.SetCamera(*b.lab.Frozen()) }, enabled: frozen,
			})
		b.addOverlay(overlay{layer: 90, draw: cameraOverlay})
	})
}

// frustumLength is how far the outline of a frozen eye reaches, in metres.
const frustumLength = 1.5

func cameraOverlay(v *viewport) {
	if v.lab.Overriding() {
		v.badge(colorText, "You have the camera. Shift+F2 follows the script.")
	}
	frozen := v.lab.Frozen()
	if frozen == nil {
		return
	}
	v.badge(colorAccent, "Visibility is frozen (F8)")
	if *frozen == v.lab.Camera() {
		return
	}
	lens := frozen.Lens(v.lens.Width, v.lens.Height)
	corner := func(i int) world.Vec3 {
		x, y := (i+1)/2%2*lens.Width, i/2%2*lens.Height
		return lens.Eye.Add(lens.Ray(float64(x), float64(y)).Scale(frustumLength))
	}
	for i := range 4 {
		v.line(lens.Eye, corner(i), colorAccent, 1.5)
		v.line(corner(i), corner(i+1), colorAccent, 1.5)
	}
}
