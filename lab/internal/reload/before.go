package reload

import (
	"errors"

	"re2dlab/lab/history"
	"re2dlab/renderer"
)

// before is the scene just before the last reload.
type before struct {
	moment *history.Moment
	starts int // of the run, then
	// The counters on both sides, from when it was last shown.
	was, is renderer.Counters
}

// BeforeFrame returns the scene as it was before the last reload, from the present camera.
func (r *Reloader) BeforeFrame() (*renderer.Frame, error) {
	if r.before == nil {
		return nil, errors.New("nothing has been reloaded yet")
	}
	scene := r.run.Scene
	f := r.before.moment.Frame()
	f.Camera = scene.Rig.Camera()
	f.CullFrom = scene.Display.Frozen
	f.State.Time = scene.State().Time
	if r.before.starts == r.run.Starts() {
		f.State = scene.Snapshot().In(f.State.World)
		f.Settings = &scene.Display.Settings
	}
	return f, nil
}

// ShowBefore shows the BeforeFrame until the viewer resumes.
func (r *Reloader) ShowBefore() error {
	viewer := r.run.Viewer
	viewer.Resume()
	f, err := r.BeforeFrame()
	if err != nil {
		return err
	}
	r.before.is, err = r.settledCounters()
	if err != nil {
		return err
	}
	viewer.Substitute(f)
	r.before.was, err = r.settledCounters()
	return err
}

// settledCounters draws twice, so that the counters do not pay for a change of sides.
func (r *Reloader) settledCounters() (renderer.Counters, error) {
	viewer := r.run.Viewer
	err := errors.Join(viewer.Draw(), viewer.Draw())
	return viewer.Last.Counters, err
}

// Before reports whether ShowBefore is on, with the counters of the same view before and after the reload.
func (r *Reloader) Before() (before, after renderer.Counters, on bool) {
	if !r.run.Viewer.ShowsPast() || r.run.Viewer.Replaying() != 0 {
		return before, after, false
	}
	return r.before.was, r.before.is, true
}
