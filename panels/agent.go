//go:build cgo

package panels

import (
	"image"

	"re2dlab/lab/agent"
	"re2dlab/panels/internal/backend"
)

// serve answers JSON lines in the background. The work itself is done by the main loop.
func (b *workbench) serve() {
	closed := make(chan struct{})
	b.onClose(func() { close(closed) })
	run := func(work func()) {
		done := make(chan struct{})
		b.jobs <- func() {
			work()
			close(done)
		}
		select {
		case <-closed: // SDL may be gone, and the process is ending
		default:
			backend.Wake()
		}
		<-done
	}
	go func(o Options) {
		err := agent.Serve(b.lab, o.Requests, o.Replies, agent.Options{DT: o.FixedDT, Run: run, Screenshot: b.capture})
		run(func() { b.quit, b.failure = true, err })
	}(b.options)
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
