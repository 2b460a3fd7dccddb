package control

import (
	"math"

	"re2dlab/world"
	"re2dlab/world/scroll"
)

// scrollSpeed is the pace of the keys, in widths of the view a second.
const scrollSpeed = 0.5

// Scroll moves the camera over scrolling layers by one frame's input. While a script that drives
// the camera is running, the keys are the script's; a drag still takes the camera from it.
func (r *Rig) Scroll(scene *scroll.Scene, look scroll.Sight, in *Input, dt float64, scriptRuns bool) {
	if !r.beginFrame() {
		return
	}
	move := world.Vec2{
		X: in.axis("a", "d") + in.axis("left", "right"),
		Y: in.axis("w", "s") + in.axis("up", "down"),
	}
	if r.wasDriven && !r.overridden && scriptRuns {
		move = world.Vec2{}
	}
	if move != (world.Vec2{}) {
		pace := scrollSpeed * float64(look.Size.X) * dt * in.haste()
		move = move.Scale(pace / math.Hypot(move.X, move.Y))
	}
	if in.down("mouseright") {
		move = move.Sub(world.Vec2{X: in.DX, Y: in.DY}.Scale(1 / float64(look.Zoom)))
	}
	if move != (world.Vec2{}) {
		r.camera = scene.Aim(r.camera, look.Camera.Add(move))
		r.overridden = true
	}
}
