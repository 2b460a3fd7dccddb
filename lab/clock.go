package lab

import "cmp"

// A Clock says how Tick moves time.
type Clock struct {
	Paused     bool
	TimeScale  float64 // 0 counts as 1
	AlwaysDraw bool    // draw even a still scene, to profile it

	stepOnce bool
}

const (
	// fixedStep is the seconds of a single step, and of each that leads up to a shot.
	fixedStep = 1.0 / 60
	// A live frame is no longer than this, so that a stall does not fling things through walls.
	longestFrame = 0.1
)

// Advance moves the scene on by dt seconds without drawing: the world, then the script, then the camera.
func (l *Lab) Advance(dt float64) { l.advance(dt, dt) }

// advance gives the camera a time of its own, so that it flies at full speed through slow motion.
func (l *Lab) advance(dt, cameraDT float64) {
	l.run.Advance(dt)
	l.scene.Steer(cameraDT, l.Paused)
}

// Step advances the scene and draws it as the next frame, whether it is paused or not.
func (l *Lab) Step(dt float64) error {
	l.Viewer.Resume()
	l.Advance(dt)
	return l.Viewer.DrawNext()
}

// StepOnce pauses, and makes the next Tick move the scene on by 1/60 s.
func (l *Lab) StepOnce() {
	l.Viewer.Resume()
	l.Paused = true
	l.stepOnce = true
}

// Tick is one turn of a live window, dt seconds after the last. It takes in finished reloads, moves
// the scene on unless it is paused or a past frame is shown, and draws it if the picture would differ.
// It reports whether it drew. Until the scene is paused, call it about 60 times a second even while it does not.
func (l *Lab) Tick(dt float64) (drew bool, err error) {
	l.Reloader.Poll()
	dt = min(dt, longestFrame)
	switch {
	case l.Viewer.ShowsPast():
		l.Input.NextFrame()
	case l.stepOnce:
		l.advance(fixedStep, dt)
	case l.Paused:
		l.scene.Rig.SkipUpdate()
		l.scene.Steer(dt, true)
	default:
		l.advance(dt*cmp.Or(l.TimeScale, 1), dt)
	}
	l.stepOnce = false
	l.Recorder.Sample(dt, l.Camera())
	return l.Viewer.Refresh(l.AlwaysDraw && !l.Paused)
}
