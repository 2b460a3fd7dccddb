package lab

import (
	"image"
	"slices"

	"re2dlab/debugviews"
	"re2dlab/renderer"
	"re2dlab/world"
)

// A Wipe splits the picture between the lab's view on the left and a second one on the right.
type Wipe struct {
	On      bool
	At      float64 // from 0 at the left edge to 1
	View    debugviews.View
	Options debugviews.Options
}

// Present returns the frame that is shown: the scene as it is, unless Replay or ShowBefore says
// otherwise. It is good until the next call on the Lab.
func (l *Lab) Present() renderer.Frame {
	f := l.live()
	if l.past != nil {
		f = *l.past.Frame
		f.Width, f.Height = l.Width, l.Height
	}
	f.View = l.painter.View(l.View, f.State, l.ViewOptions)
	return f
}

// live returns the final picture of the scene as it is.
func (l *Lab) live() renderer.Frame {
	return renderer.Frame{
		State: l.state, Scroll: l.layers, Assets: l.assets, Camera: l.camera.now, CullFrom: l.frozen, Width: l.Width, Height: l.Height, Settings: &l.Settings, Shaders: l.shaders,
	}
}

// Draw draws the frame that is shown, without moving time.
func (l *Lab) Draw() error {
	l.ticked = ticked{}
	frame := l.Present()
	result, err := l.renderer.Render(&frame)
	if err != nil {
		return err
	}
	l.noteDrops(result.Work.Dropped)
	l.counters, l.work = result.Counters, result.Work
	if frame.Keep = l.wipeColumn(); frame.Keep < l.Width {
		frame.View = l.painter.View(l.Wipe.View, frame.State, l.Wipe.Options)
		_, err = l.renderer.Render(&frame)
	}
	return err
}

// wipeColumn returns the first column of the second view, which is the width without one.
func (l *Lab) wipeColumn() int {
	if !l.Wipe.On {
		return l.Width
	}
	return int(min(max(l.Wipe.At, 0), 1)*float64(l.Width) + 0.5)
}

// noteDrops says in the log when a budget begins to cut lights.
func (l *Lab) noteDrops(drops []renderer.Drop) {
	for _, d := range drops {
		if !slices.ContainsFunc(l.work.Dropped, func(old renderer.Drop) bool { return old.Budget == d.Budget }) {
			l.log.once(l.frame, Warning, "more lights are in view than "+d.Budget+" allows, so the least important are cut; $.re2dWorld.debug.renderStats().dropped lists them")
		}
	}
}

// Screenshot draws the frame that is shown, and returns the picture.
func (l *Lab) Screenshot() (*image.RGBA, error) {
	if err := l.Draw(); err != nil {
		return nil, err
	}
	return l.renderer.Picture()
}

// Freeze keeps visibility as it is from the present camera while the camera moves on, or ends that.
func (l *Lab) Freeze(on bool) {
	if !on {
		l.frozen = nil
	} else if l.frozen == nil {
		l.frozen = new(l.camera.now)
	}
}

// Frozen returns the camera that visibility is frozen at, or nil.
func (l *Lab) Frozen() *world.Camera { return l.frozen }

// Work returns what the picture drawn last took.
func (l *Lab) Work() renderer.Work { return l.work }
