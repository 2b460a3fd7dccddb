package lab

import (
	"errors"

	"re2dlab/lab/internal/script"
	"re2dlab/renderer"
	"re2dlab/world"
)

// A snapshot is the scene just before a reload.
type snapshot struct {
	*moment
	engine *script.Engine // only to tell whether the script has started afresh since
	// The counters on both sides, from when it was last shown.
	was, is renderer.Counters
}

func (l *Lab) snapshot() *snapshot {
	m, _ := l.now(l.history.newest())
	return &snapshot{moment: m, engine: l.engine}
}

// ShowBefore shows the scene as it was before the last reload, from the present camera, and holds
// the clock; or it ends that.
func (l *Lab) ShowBefore(on bool) error {
	if l.Resume(); !on {
		return nil
	}
	if l.before == nil {
		return errors.New("nothing has been reloaded yet")
	}
	f := l.before.frame()
	f.Camera, f.CullFrom, f.State.Time = l.camera.now, l.frozen, l.state.Time
	if l.before.engine == l.engine {
		f.State, f.Settings = l.stateIn(l.before.world), &l.Settings
	}
	// Twice each, so that neither side's counters pay for the change of sides.
	for _, counters := range [...]*renderer.Counters{&l.before.is, &l.before.is, &l.before.was, &l.before.was} {
		if counters == &l.before.was {
			l.past = &past{Frame: f}
		}
		if err := l.Draw(); err != nil {
			return err
		}
		*counters = l.counters
	}
	return nil
}

// stateIn returns the present state as it would be in another version of its world.
func (l *Lab) stateIn(w *world.World) *world.State {
	if w == l.state.World {
		return l.state.Clone()
	}
	state, _ := carry(l.state, l.mapKeys, w)
	return state
}

// Before reports whether ShowBefore is on, with the counters of the same view before and after the reload.
func (l *Lab) Before() (before, after renderer.Counters, on bool) {
	if l.past == nil || l.past.number != 0 {
		return before, after, false
	}
	return l.before.was, l.before.is, true
}
