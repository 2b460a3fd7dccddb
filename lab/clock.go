package lab

import (
	"cmp"

	"re2dlab/debugviews"
)

// A live frame is no longer than this, so that a stall does not fling things through walls.
const longestFrame = 0.1

// Advance moves the scene on by dt seconds without drawing: the world, then the script, then the camera.
func (l *Lab) Advance(dt float64) { l.advance(dt, dt) }

// advance gives the camera a time of its own, so that it flies at full speed through slow motion.
func (l *Lab) advance(dt, cameraDT float64) {
	l.state.Advance(dt)
	l.updating = true
	l.reportScript(l.engine.Update(dt))
	l.finishEdits()
	l.updating = false
	l.steer(cameraDT)
	l.Input.nextFrame()
}

// Step advances the scene and draws it as the next frame, whether it is paused or not.
func (l *Lab) Step(dt float64) error {
	l.Resume()
	l.Advance(dt)
	return l.drawNext(l.now(l.history.newest()))
}

func (l *Lab) drawNext(m *moment, left int) error {
	if err := l.Draw(); err != nil {
		return err
	}
	l.frame++
	l.history.add(l.counters, m, left)
	l.history.at(l.frame).refreshed = l.work.Refreshed
	return nil
}

// StepOnce pauses, and makes the next Tick move the scene on by 1/60 s.
func (l *Lab) StepOnce() {
	l.Resume()
	l.Paused, l.stepOnce = true, true
}

// ticked is what the renderer's picture shows, as far as Tick knows.
type ticked struct {
	moment        *moment
	past          *past
	width, height int
	view          debugviews.View
	options       debugviews.Options
	wipe          Wipe
}

// Tick is one turn of a live window, dt seconds after the last. It takes in finished reloads,
// moves the scene on unless it is paused, and draws it if the picture would differ. It reports
// whether it drew. Until the scene is paused, call it about 60 times a second even while it does not.
func (l *Lab) Tick(dt float64) (drew bool, err error) {
	l.takeReloads()
	switch dt = min(dt, longestFrame); {
	case l.past != nil:
		l.Input.nextFrame()
	case l.stepOnce:
		l.advance(shotStep, dt)
	case l.Paused:
		l.camera.driven = l.camera.wasDriven
		l.steer(dt)
		l.Input.nextFrame()
	default:
		l.advance(dt*cmp.Or(l.TimeScale, 1), dt)
	}
	l.stepOnce = false
	l.recorder.sample(dt, l.camera.now)
	want := ticked{l.ticked.moment, l.past, l.Width, l.Height, l.View, l.ViewOptions, l.Wipe}
	if l.past != nil {
		if drew = want != l.ticked; drew {
			err = l.Draw()
		}
		l.ticked = want
		return drew, err
	}
	newest := l.history.newest()
	m, left := l.now(newest)
	if want == l.ticked && want.moment == newest && m.looksLike(newest, l.state, l.layers) && (!l.AlwaysDraw || l.Paused) {
		return false, nil
	}
	err = l.drawNext(m, left)
	want.moment = m
	l.ticked = want
	return true, err
}
