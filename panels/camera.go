//go:build cgo

package panels

import "re2dlab/lab"

func init() {
	register(func(b *workbench) {
		walking := func() bool { return b.lab.Controls() == lab.Walk }
		b.addCommands("Camera", 0,
			command{name: "Walk", key: "F2", tool: "Walk", about: "Walk, with collision, steps and slopes, instead of flying.", checked: walking, run: func() {
				if walking() {
					b.lab.SetControls(lab.Fly)
				} else {
					b.lab.SetControls(lab.Walk)
				}
			}},
			command{
				name: "Follow script", key: "Shift+F2", about: "Give the camera back to the script that drives it.",
				run: func() { b.lab.FollowScript() }, enabled: func() bool { return b.lab.Overriding() },
			})
	})
}
