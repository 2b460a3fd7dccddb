// Package viewer draws a running scene, or one of its past frames in its place, and answers for the picture.
package viewer

import (
	"errors"
	"fmt"
	"slices"

	"re2dlab/debugviews"
	"re2dlab/lab/display"
	"re2dlab/lab/history"
	"re2dlab/lab/internal/live"
	"re2dlab/lab/internal/source"
	"re2dlab/lab/logbook"
	"re2dlab/renderer"
	"re2dlab/world/jsonc"
)

// A Viewer draws one scene. It belongs to the goroutine that may use its renderer's device.
type Viewer struct {
	failure error // of the last picture

	Renderer *renderer.Renderer // nil if there is no device
	History  history.History
	Last     renderer.Result // of the picture drawn last

	scene        *live.Scene
	log          *logbook.Log
	painter      debugviews.Painter
	past         *pastFrame // shown in place of the present, unless nil
	shown        drawing
	wantedDevice bool
}

type pastFrame struct {
	*renderer.Frame
	number int // in the History, or 0
}

// A drawing is what the renderer's target shows, as far as Refresh knows.
type drawing struct {
	moment        *history.Moment
	past          *pastFrame
	width, height int
	view          debugviews.View
	options       debugviews.Options
	wipe          display.Wipe
}

// New returns a viewer of a scene. Without a renderer, all that would draw fails.
func New(scene *live.Scene, r *renderer.Renderer, log *logbook.Log) *Viewer {
	return &Viewer{Renderer: r, scene: scene, log: log}
}

func (v *Viewer) needDevice() error {
	if v.Renderer == nil {
		v.wantedDevice = true
		return errors.New("there is no device yet")
	}
	return nil
}

// WantedDevice reports whether something has failed for want of a renderer.
func (v *Viewer) WantedDevice() bool { return v.wantedDevice }

// Present returns the frame that is shown. It is good until the scene changes.
func (v *Viewer) Present() renderer.Frame {
	d := v.scene.Display
	f := *v.scene.Frame()
	if v.past != nil {
		f = *v.past.Frame
		f.Width, f.Height = d.Width, d.Height
	}
	f.View = v.painter.View(d.View, f.State, d.ViewOptions)
	return f
}

// Draw draws the frame that is shown, without moving time.
func (v *Viewer) Draw() error {
	v.Invalidate()
	result, err := v.render()
	v.failure = err
	if err != nil {
		return err
	}
	v.noteDrops(result.Work.Dropped)
	v.Last = result
	return nil
}

// Problems returns why the last picture could not be drawn, if it could not. A failure of the GPU
// itself is no problem of the scene's.
func (v *Viewer) Problems() jsonc.Problems {
	if v.failure == nil || v.Renderer.Err() != nil {
		return nil
	}
	return source.ShaderProblems(v.failure)
}

// Invalidate says that something else has drawn with the renderer, so that Refresh draws again.
func (v *Viewer) Invalidate() { v.shown = drawing{} }

// render draws both sides of a wipe, and returns the result of the first.
func (v *Viewer) render() (renderer.Result, error) {
	wipe := &v.scene.Display.Wipe
	frame := v.Present()
	result, err := v.Renderer.Render(&frame)
	frame.Keep = wipe.Column(frame.Width)
	if err == nil && frame.Keep < frame.Width {
		frame.View = v.painter.View(wipe.View, frame.State, wipe.Options)
		_, err = v.Renderer.Render(&frame)
	}
	return result, err
}

// noteDrops says in the log when a budget begins to cut lights.
func (v *Viewer) noteDrops(drops []renderer.Drop) {
	for _, d := range drops {
		sameBudget := func(old renderer.Drop) bool { return old.Budget == d.Budget }
		if !slices.ContainsFunc(v.Last.Work.Dropped, sameBudget) {
			v.log.WarnOnce(fmt.Sprintf("more lights are in view than %s allows, so the least important are cut; "+
				"$.re2dWorld.debug.renderStats().dropped lists them", d.Budget))
		}
	}
}

// DrawNext draws the scene as the next frame of the History.
func (v *Viewer) DrawNext() error { return v.drawNext(v.History.Next(v.scene.Frame())) }

func (v *Viewer) drawNext(m *history.Moment) error {
	if err := v.Draw(); err != nil {
		return err
	}
	v.History.Add(m, &v.Last)
	_, v.log.Frame = v.History.Range()
	return nil
}

// Refresh draws if the picture would differ, or if always is set and the present is shown.
// It reports whether it drew. A picture of the present joins the History.
func (v *Viewer) Refresh(always bool) (drew bool, err error) {
	d := v.scene.Display
	want := drawing{v.shown.moment, v.past, d.Width, d.Height, d.View, d.ViewOptions, d.Wipe}
	if v.past != nil {
		drew = want != v.shown
		if drew {
			err = v.Draw()
		}
		v.shown = want
		return drew, err
	}
	frame := v.scene.Frame()
	newest := v.History.Newest()
	now := v.History.Next(frame)
	if !always && want == v.shown && want.moment == newest && now.LooksLike(newest, frame) {
		return false, nil
	}
	err = v.drawNext(now)
	want.moment = now
	v.shown = want
	return true, err
}

// Replay shows a frame of the History in place of the present, until Resume.
func (v *Viewer) Replay(frame int) error {
	if err := v.History.Lost(frame); err != nil {
		return err
	}
	v.past = &pastFrame{v.History.Moment(frame).Frame(), frame}
	return nil
}

// Substitute shows any frame in place of the present, until Resume.
func (v *Viewer) Substitute(f *renderer.Frame) { v.past = &pastFrame{Frame: f} }

// Resume shows the present again.
func (v *Viewer) Resume() { v.past = nil }

// Replaying returns the frame that Replay shows, or 0.
func (v *Viewer) Replaying() int {
	if v.past == nil {
		return 0
	}
	return v.past.number
}

// ShowsPast reports whether another frame is shown in place of the present.
func (v *Viewer) ShowsPast() bool { return v.past != nil }
