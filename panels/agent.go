//go:build cgo

package panels

import (
	"image"

	"re2dlab/debugviews"
	"re2dlab/lab"
	"re2dlab/lab/agent"
	"re2dlab/panels/internal/backend"
	"re2dlab/world"
)

// serve answers JSON lines in the background. The work itself is done by the main loop.
func (b *workbench) serve() {
	run := func(work func()) {
		done := make(chan struct{})
		b.jobs <- func() {
			work()
			close(done)
		}
		backend.Wake()
		<-done
	}
	go func(o Options) {
		err := agent.Serve(b.lab, o.Requests, o.Replies, agent.Options{DT: o.FixedDT, Run: run, Screenshot: b.capture})
		run(func() { b.quit, b.failure = true, err })
	}(b.options)
}

// A showing is what the user or a request can change of the picture without a step.
type showing struct {
	frame, reloads, width, height int
	camera                        world.Camera
	frozen                        *world.Camera
	view                          debugviews.View
	options                       debugviews.Options
	wipe                          lab.Wipe
}

// followRequests stands in for Tick. It draws no more than it must, so that the counters that a
// request reads are those of the last step, as they are without a window.
func (b *workbench) followRequests() (drew bool, err error) {
	l, last := b.lab, shared[showing](b)
	now := showing{l.Frame(), l.Reloads(), l.Width, l.Height, l.Camera(), l.Frozen(), l.View, l.ViewOptions, l.Wipe}
	if drew = now != *last; drew && now.frame == last.frame {
		err = l.Draw()
	}
	*last = now
	return drew, err
}

// capture returns a picture of the whole window, with the scene drawn afresh.
func (b *workbench) capture() (picture *image.RGBA, err error) {
	for range settleFrames {
		b.viewport.sizePicture()
		if err := b.lab.Draw(); err != nil {
			return nil, err
		}
		if picture, err = b.window.Capture(b.build); err != nil {
			return nil, err
		}
	}
	return picture, nil
}
