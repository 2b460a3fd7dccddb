//go:build cgo

package panels

import (
	"re2dlab/lab/control"
	"re2dlab/panels/internal/ui"
	"re2dlab/world"
)

func init() {
	register(func(b *workbench) {
		steered := func(c control.Mode) func() bool { return func() bool { return b.lab.Rig().Mode() == c } }
		toggle := func(c control.Mode) func() {
			return func() {
				if b.lab.Rig().Mode() == c {
					b.lab.SetControls(control.Fly)
				} else {
					b.lab.SetControls(c)
				}
			}
		}
		b.commands.Add("Camera", 0,
			ui.Command{
				Name:    "Walk",
				Key:     "F2",
				Tool:    "Walk",
				About:   "Walk, with collision, steps and slopes, instead of flying.",
				Checked: steered(control.Walk),
				Run:     toggle(control.Walk),
			},
			ui.Command{
				Name:    "Orbit",
				Key:     "Ctrl+F2",
				About:   "Turn about the point ahead; the wheel moves in and out.",
				Checked: steered(control.Orbit),
				Run:     toggle(control.Orbit),
			},
			ui.Command{
				Name: "Follow script", Key: "Shift+F2", About: "Give the camera back to the script that drives it.",
				Run: func() { b.lab.Rig().FollowScript() }, Enabled: func() bool { return b.lab.Rig().Overriding() },
			})
		frozen := func() bool { return b.lab.Frozen != nil }
		b.commands.Add("Camera", 10,
			ui.Command{
				Name:    "Freeze visibility",
				Key:     "F8",
				Tool:    "Freeze",
				About:   "Keep culling as it is from here, and fly out to see what is drawn.",
				Run:     func() { b.lab.Freeze(!frozen()) },
				Checked: frozen,
			},
			ui.Command{
				Name: "Back to the frozen eye", Key: "Shift+F8", About: "Put the camera where visibility is frozen.",
				Run: func() { b.lab.SetCamera(*b.lab.Frozen) }, Enabled: frozen,
			})
		b.viewport.addOverlay(overlay{layer: 90, draw: cameraOverlay})
	})
}

// frustumLength is how far the outline of a frozen eye reaches, in metres.
const frustumLength = 1.5

func cameraOverlay(v *viewport) {
	if v.lab.Rig().Overriding() {
		v.badge(ui.ColorText, "You have the camera. Shift+F2 follows the script.")
	}
	frozen := v.lab.Frozen
	if frozen == nil {
		return
	}
	v.badge(ui.ColorAccent, "Visibility is frozen (F8)")
	if *frozen == v.lab.Camera() {
		return
	}
	lens := frozen.Lens(v.lens.Width, v.lens.Height)
	corner := func(i int) world.Vec3 {
		x, y := (i+1)/2%2*lens.Width, i/2%2*lens.Height
		return lens.Eye.Add(lens.Ray(float64(x), float64(y)).Scale(frustumLength))
	}
	for i := range 4 {
		v.line(lens.Eye, corner(i), ui.ColorAccent, 1.5)
		v.line(corner(i), corner(i+1), ui.ColorAccent, 1.5)
	}
}
