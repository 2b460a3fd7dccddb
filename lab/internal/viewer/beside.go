package viewer

import (
	"image"
	"math"
	"sync/atomic"

	"re2dlab/lab/background"
	"re2dlab/renderer"
	"re2dlab/renderer/art"
)

// The times, in milliseconds, by which pictures move between the devices.
const (
	// After slowInARow frames over slowMS, a window would feel sluggish. A single one may only have built a pipeline.
	slowMS, slowInARow = 20, 3
	// After quickInARow under quickMS, copying each picture between the devices is no longer worth it.
	quickMS, quickInARow = 8, 60
)

// beside draws a viewer's pictures on a background device, while they are slow.
type beside struct {
	device *background.Device // nil if there is none
	always bool               // the device draws with the processors, so even a still window competes with it
	canvas canvas             // only tasks use it

	slow    bool
	inARow  int // frames that speak against slow
	picture *background.Task[drawn]
	sized   draftSizer

	measuring atomic.Int32 // long tasks that time something
	closing   atomic.Bool

	// A copy of the scene's library, which tasks may read while the scene loads more.
	assets, assetsOf *art.Library
	assetsLoaded     int
}

// drawn is a picture from the background.
type drawn struct {
	result renderer.Result
	image  *image.RGBA
}

// ready reports whether there is a background device, and opens it.
func (b *beside) ready() bool {
	if b.device == nil {
		return false
	}
	gpu, err := b.device.Open()
	if err == nil && b.canvas.renderer == nil {
		b.canvas.renderer, _ = background.Start(b.device, func() (*renderer.Renderer, error) {
			return renderer.New(gpu), nil
		}).Wait()
	}
	return err == nil
}

// wanted reports whether pictures are to be drawn here. While something is being timed, they take turns with that.
func (b *beside) wanted() bool { return (b.always || b.slow || b.measuring.Load() > 0) && b.ready() }

// noteTime follows the time of a picture with all its pixels.
func (b *beside) noteTime(ms float64) {
	against, needed := ms > slowMS, slowInARow
	if b.slow {
		against, needed = ms < quickMS, quickInARow
	}
	b.inARow++
	if !against {
		b.inARow = 0
	}
	if b.inARow >= needed {
		b.slow = !b.slow
		b.inARow = 0
	}
}

// detached returns a copy of a frame that shares nothing changeable with the scene.
func (b *beside) detached(f renderer.Frame) renderer.Frame {
	f = f.Complete()
	if b.assetsOf != f.Assets || b.assetsLoaded != f.Assets.Loaded() {
		b.assetsOf = f.Assets
		b.assetsLoaded = f.Assets.Loaded()
		b.assets = f.Assets.Clone()
	}
	f.Assets = b.assets
	f.State = f.State.Clone()
	f.Scroll = f.Scroll.Clone()
	f.Settings = new(*f.Settings)
	f.View = renderer.View{}
	return f
}

func (b *beside) start(f renderer.Frame, l look) {
	f = b.detached(f)
	b.picture = background.Start(b.device, func() (d drawn, err error) {
		d.result, err = b.canvas.render(f, l)
		if err == nil {
			d.image, err = b.canvas.renderer.Picture()
		}
		return d, err
	})
}

func (b *beside) close() {
	b.closing.Store(true)
	if r := b.canvas.renderer; r != nil {
		_, _ = background.Start(b.device, func() (any, error) {
			r.Close()
			return nil, nil
		}).Wait()
		b.canvas.renderer = nil
	}
}

// A draftSizer chooses how many times smaller, on each side, a picture is drawn while the user moves.
type draftSizer struct {
	divisor float64
}

const (
	// draftMS is what a draft should take, so that a window shows 20 a second with time left for itself.
	draftMS = 22
	// No picture that takes less than this is made smaller.
	leastDraftedMS = 33
	mostDivisor    = 6
)

// note follows the time of a picture that was drawn with a divisor. The time is taken to go with the pixels.
func (s *draftSizer) note(ms, divisor float64) {
	ideal := divisor * math.Sqrt(ms/draftMS)
	switch {
	case ms*divisor*divisor < leastDraftedMS:
		s.divisor = 1
	case divisor == 1 && s.divisor > 1:
		// Drafts tell better than a whole picture what a draft takes.
	case divisor == 1 || math.Abs(ideal-s.divisor) > 0.4: // a new size costs new targets
		s.divisor = min(max(math.Round(2*ideal)/2, 1.5), divisor+1, mostDivisor)
	}
}

// shrunk returns a look with fewer pixels.
func shrunk(l look, divisor float64) look {
	l.width = max(int(math.Round(float64(l.width)/divisor)), 1)
	l.height = max(int(math.Round(float64(l.height)/divisor)), 1)
	return l
}
