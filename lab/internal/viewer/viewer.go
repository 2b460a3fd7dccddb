// Package viewer draws a running scene, or one of its past frames in its place, and answers for the picture.
package viewer

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"re2dlab/lab/history"
	"re2dlab/lab/internal/live"
	"re2dlab/lab/internal/source"
	"re2dlab/lab/logbook"
	"re2dlab/renderer"
	"re2dlab/world/jsonc"
)

// A Viewer draws one scene. It belongs to the goroutine that may use its renderer's device.
type Viewer struct {
	Live
	Renderer *renderer.Renderer // nil if there is no device
	History  history.History
	Last     renderer.Result // of the picture drawn last

	scene        *live.Scene
	log          *logbook.Log
	here         canvas
	beside       beside
	sampler      passSampler
	past         *pastFrame // shown in place of the present, unless nil
	wantedDevice bool

	asked         request // last, unless something else has drawn since
	underWay      request
	underWayPlots history.Plots
	shown         Shown
	failure       error // of the last picture
}

type pastFrame struct {
	*renderer.Frame
	number int // in the History, or 0
}

// New returns a viewer of a scene. Without a renderer, all that would draw fails.
func New(scene *live.Scene, r *renderer.Renderer, log *logbook.Log) *Viewer {
	return &Viewer{Renderer: r, scene: scene, log: log, here: canvas{renderer: r}}
}

// Close frees all that the viewer holds on its devices.
func (v *Viewer) Close() {
	v.beside.close()
	v.Renderer.Close()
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
func (v *Viewer) Present() renderer.Frame { return v.here.dressed(v.frame(), lookOf(v.scene.Display)) }

// frame is Present without its view.
func (v *Viewer) frame() renderer.Frame {
	if v.past != nil {
		return *v.past.Frame
	}
	return *v.scene.Frame()
}

// Draw draws the frame that is shown, on the lab's own device and without moving time.
func (v *Viewer) Draw() error {
	v.Invalidate()
	f, l := v.frame(), lookOf(v.scene.Display)
	result, err := v.here.render(f, l)
	v.failure = err
	if err != nil {
		return err
	}
	v.shown = Shown{Camera: f.Camera, Size: image.Pt(l.width, l.height)}
	v.noteDrops(result.Work.Dropped)
	v.Last = result
	return nil
}

// restore draws the picture again after something else has used the renderer's texture. The counters stay.
func (v *Viewer) restore() {
	if v.shown.Image == nil {
		_, v.failure = v.here.render(v.frame(), lookOf(v.scene.Display))
	}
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
func (v *Viewer) Invalidate() { v.asked = request{} }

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
func (v *Viewer) DrawNext() error {
	moment := v.History.Next(v.scene.Frame())
	if err := v.Draw(); err != nil {
		return err
	}
	v.remember(moment, v.scene.Plots())
	return nil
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
