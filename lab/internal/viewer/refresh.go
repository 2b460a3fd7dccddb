package viewer

import (
	"image"
	"time"

	"re2dlab/debugviews/dissect"
	"re2dlab/lab/background"
	"re2dlab/lab/history"
	"re2dlab/renderer"
	"re2dlab/world"
)

// Live says how Refresh is to draw. Its fields may be changed between calls.
type Live struct {
	// Moving says that the user moves the camera or drags something. Slow pictures then get fewer pixels.
	Moving bool
	// Here keeps every picture on the lab's own device.
	Here bool
	// TimePasses has a frame drawn again now and then, for its history.Notes.
	TimePasses bool
}

// A Shown is the latest picture.
type Shown struct {
	// Image is nil if the picture is the renderer's texture.
	Image  *image.RGBA
	Camera world.Camera
	Size   image.Point // zero before the first picture
	Draft  bool        // it has fewer pixels than the display
}

// A request is one picture, as far as Refresh tells pictures apart.
type request struct {
	moment  *history.Moment // nil for a past frame
	past    *pastFrame
	look    look
	divisor float64 // above 1 for a draft
	camera  world.Camera
}

// DrawBeside lets slow pictures be drawn on another device. With always, all are.
func (v *Viewer) DrawBeside(device *background.Device, always bool) {
	v.beside.device = device
	v.beside.always = always
}

// Shown returns the latest picture.
func (v *Viewer) Shown() Shown { return v.shown }

// Busy reports whether a picture is being drawn in the background.
func (v *Viewer) Busy() bool { return v.beside.picture != nil }

// Refresh draws if the picture would differ, or if always is set and the present is shown. Where
// pictures are drawn in the background, it takes in the last and starts the next.
// It reports whether there is a new picture. One of the present joins the History.
func (v *Viewer) Refresh(always bool) (drew bool, err error) {
	drew, err = v.collect()
	if v.Busy() {
		return false, nil
	}
	inBackground := v.drawsBeside()
	v.samplePasses(inBackground)
	next, needed := v.nextRequest(always, inBackground)
	if !needed {
		return drew, err
	}
	v.asked = next
	v.underWay = next
	v.underWayPlots = v.scene.Plots()
	if inBackground {
		v.beside.start(v.frame(), shrunk(next.look, next.divisor))
		return drew, err
	}
	result, err := v.here.render(v.frame(), next.look)
	return true, v.finish(drawn{result: result}, err)
}

func (v *Viewer) collect() (drew bool, err error) {
	if !v.beside.picture.Done() {
		return false, nil
	}
	picture, err := v.beside.picture.Wait()
	v.beside.picture = nil
	return true, v.finish(picture, err)
}

// nextRequest returns the picture that is due, and whether it differs from the last.
func (v *Viewer) nextRequest(always, mayDraft bool) (next request, needed bool) {
	f := v.frame()
	next = request{past: v.past, look: lookOf(v.scene.Display), divisor: 1, camera: f.Camera}
	if v.Moving && mayDraft {
		next.divisor = max(v.beside.sized.divisor, 1)
	}
	last := &v.asked
	needed = next.past != last.past || next.look != last.look || next.divisor == 1 && last.divisor > 1
	if v.past != nil {
		return next, needed
	}
	newest := v.History.Newest()
	next.moment = v.History.Next(&f)
	// A picture that has failed is not among the History.
	return next, needed || always || last.moment != newest || !next.moment.LooksLike(newest, &f)
}

// finish takes in the picture that was under way.
func (v *Viewer) finish(picture drawn, err error) error {
	v.failure = err
	if err != nil {
		return err
	}
	r := &v.underWay
	drawnAt := shrunk(r.look, r.divisor)
	v.shown = Shown{picture.image, r.camera, image.Pt(drawnAt.width, drawnAt.height), r.divisor > 1}
	v.noteDrops(picture.result.Work.Dropped)
	v.Last = picture.result
	if picture.result.Work.PipelinesBuilt == 0 {
		v.beside.sized.note(v.Last.FrameMS, r.divisor)
	}
	v.beside.noteTime(v.Last.FrameMS * r.divisor * r.divisor)
	if r.moment != nil {
		v.remember(r.moment, v.underWayPlots)
	}
	return nil
}

// remember adds the picture that was drawn last to the History.
func (v *Viewer) remember(m *history.Moment, plots history.Plots) {
	notes := history.Notes{Size: v.shown.Size, Draft: v.shown.Draft, Cold: v.Last.Work.PipelinesBuilt > 0, Plots: plots}
	v.History.Add(m, &v.Last, notes)
	_, v.log.Frame = v.History.Range()
}

// A passSampler times the passes of a live frame now and then.
type passSampler struct {
	task  *background.Task[map[string]float64]
	frame int // that it is about
	due   time.Time
}

// Passes are timed once a second at most, and take about a tenth of the time at most.
const (
	samplingInterval = time.Second
	framesPerSample  = 10
)

func (v *Viewer) samplePasses(inBackground bool) {
	s := &v.sampler
	first, last := v.History.Range()
	if s.task.Done() {
		times, err := s.task.Wait()
		s.task = nil
		if err == nil && s.frame >= first {
			v.History.Notes(s.frame).PassMS = times
		}
	}
	isWhole := v.past == nil && !v.shown.Draft && !v.Moving && v.asked.look == lookOf(v.scene.Display)
	if !v.TimePasses || !isWhole || s.task != nil || s.frame == last || time.Now().Before(s.due) {
		return
	}
	s.frame = last
	s.due = time.Now().Add(max(samplingInterval, time.Duration(framesPerSample*v.Last.FrameMS)*time.Millisecond))
	s.task = ask(v, inBackground, func(c *canvas, f renderer.Frame, l look) (map[string]float64, error) {
		return dissect.SamplePasses(c.renderer, c.dressed(f, l))
	})
	if !inBackground {
		v.restore()
	}
}

// ask does some short work on the frame that is shown: in the background, or else at once.
func ask[T any](v *Viewer, inBackground bool, work func(*canvas, renderer.Frame, look) (T, error)) *background.Task[T] {
	f, l := v.frame(), lookOf(v.scene.Display)
	if !inBackground {
		return background.Finished(work(&v.here, f, l))
	}
	f = v.beside.detached(f)
	return background.Start(v.beside.device, func() (T, error) { return work(&v.beside.canvas, f, l) })
}
