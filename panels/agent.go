//go:build cgo

package panels

import (
	"image"

	"re2dlab/debugviews"
	"re2dlab/lab"
	"re2dlab/lab/agent"
	"re2dlab/lab/display"
	"re2dlab/panels/internal/backend"
	"re2dlab/world"
)

// An agentServer answers JSON lines in the background, and hands the work itself to the main loop.
type agentServer struct {
	*openScene
	jobs  chan func()
	drawn pictureInputs // of the last picture
}

// serveAgent starts to answer the scene's requests. At their end it has the main loop call stop.
func serveAgent(s *openScene, screenshot func() (*image.RGBA, error), stop func(error)) *agentServer {
	a := &agentServer{openScene: s, jobs: make(chan func(), 1)}
	go func(l *lab.Lab, o Options) {
		err := agent.Serve(l, o.Requests, o.Replies, agent.Options{DT: o.FixedDT, Run: a.run, Screenshot: screenshot})
		a.run(func() { stop(err) })
	}(s.lab, s.options)
	return a
}

// run has the main loop do some work, and waits for it.
func (a *agentServer) run(work func()) {
	done := make(chan struct{})
	a.jobs <- func() {
		work()
		close(done)
	}
	backend.Wake()
	<-done
}

// pictureInputs are what the user or a request can change of the picture without a step.
type pictureInputs struct {
	frame, reloads, width, height int
	camera                        world.Camera
	frozen                        *world.Camera
	view                          debugviews.View
	options                       debugviews.Options
	wipe                          display.Wipe
}

// followRequests stands in for Tick. It draws no more than it must, so that the counters that a
// request reads are those of the last step, as they are without a window.
func (a *agentServer) followRequests() (drew bool, err error) {
	l := a.lab
	now := pictureInputs{
		frame: l.Frame(), reloads: l.Reloader.Reloads(), width: l.Width, height: l.Height,
		camera: l.Camera(), frozen: l.Frozen, view: l.View, options: l.ViewOptions, wipe: l.Wipe,
	}
	drew = now != a.drawn
	if drew && now.frame == a.drawn.frame {
		err = l.Viewer.Draw()
	}
	a.drawn = now
	return drew, err
}
