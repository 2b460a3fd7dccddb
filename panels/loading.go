//go:build cgo

package panels

import (
	"cmp"
	"runtime"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab"
	"re2dlab/lab/display"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
)

// A loading is a scene that is being opened on another goroutine.
type loading struct {
	path    string
	options lab.Options
	ended   chan struct{}
	lab     *lab.Lab
	err     error
}

func startLoading(path string, options lab.Options) *loading {
	l := &loading{path: path, options: options, ended: make(chan struct{})}
	go func() {
		runtime.LockOSThread() // SDL keeps its errors by thread
		defer runtime.UnlockOSThread()
		l.lab, l.err = lab.Open(path, options)
		close(l.ended)
		backend.Wake()
	}()
	return l
}

func (l *loading) endsWithin(limit time.Duration) bool {
	select {
	case <-l.ended:
		return true
	default:
	}
	select {
	case <-l.ended:
		return true
	case <-time.After(limit):
		return false
	}
}

func (l *loading) wait() (*lab.Lab, error) {
	<-l.ended
	return l.lab, l.err
}

func (l *loading) discard() {
	if opened, err := l.wait(); err == nil {
		opened.Close()
	}
}

// quickLoad is how long a scene may take to open before a window comes up that says so.
const quickLoad = 400 * time.Millisecond

// openWithWindow opens the first scene and its window. It returns neither, and no error, if the user closes
// the window meanwhile.
func openWithWindow(scene string, o Options) (*lab.Lab, *backend.Window, error) {
	load := startLoading(scene, o.Lab)
	var first *lab.Lab
	// A player's window has the scene's size.
	if o.Player || load.endsWithin(quickLoad) {
		var err error
		if first, err = load.wait(); err != nil {
			return nil, nil, err
		}
	}
	window, err := backend.Open(o.Lab.Device, windowOptions(&openScene{lab: first, options: o}))
	if err != nil {
		load.discard()
		return nil, nil, err
	}
	ui.Attach(window)
	for err == nil && !load.endsWithin(0) && !window.CloseRequested() {
		_, err = window.Frame(func() {
			screen := imgui.Rect{Max: imgui.CurrentIO().DisplaySize()}
			ui.CentredText(imgui.BackgroundDrawList(), screen, "Opening "+scene+"…")
		})
		window.Poll(slowFrame, nil)
	}
	if err != nil || window.CloseRequested() {
		window.Abandon()
		load.discard()
		return nil, nil, err
	}
	if first, err = load.wait(); err != nil {
		window.Abandon()
		return nil, nil, err
	}
	return first, window, nil
}

// windowOptions takes a scene whose lab may not be there yet.
func windowOptions(s *openScene) backend.Options {
	o := backend.Options{Title: "re2dlab", Style: ui.Theme, Width: display.DefaultWidth, Height: display.DefaultHeight}
	if s.lab != nil {
		o.Title = s.title()
		o.Width, o.Height = s.lab.Width, s.lab.Height
	}
	if s.options.Player {
		return o // it has the scene's own size, and keeps no layout
	}
	o.IniPath = configFile("layout.ini")
	o.Width = cmp.Or(s.options.Lab.Width, max(o.Width, windowWidth))
	o.Height = cmp.Or(s.options.Lab.Height, max(o.Height, windowHeight))
	return o
}
