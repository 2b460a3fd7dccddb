//go:build cgo

package panels

import (
	"cmp"
	"io"
	"time"

	"re2dlab/lab"
	"re2dlab/lab/logbook"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/planview"
	"re2dlab/panels/internal/ui"
)

// Options say how to run the workbench.
type Options struct {
	// Lab opens the scene. Its device must have been opened for a window, and its size is the window's.
	Lab lab.Options
	// Player shows the scene alone, without panels, and remembers nothing.
	Player bool
	// FixedDT, unless 0, is the length of every frame in seconds.
	FixedDT float64
	// Requests, if set, are JSON lines, which are answered on Replies. Time then moves only on
	// their "step", and the window closes at their end.
	Requests io.Reader
	Replies  io.Writer
}

// Run opens a scene in a window, and returns when the user closes it. Call it on the main goroutine.
func Run(scene string, o Options) error {
	b, err := open(scene, o)
	if err != nil {
		return err
	}
	defer b.close()
	for !b.quit && !b.window.CloseRequested() {
		b.runOnce()
	}
	return b.failure
}

// A workbench is one window. It connects the parts that panels share, and runs the main loop.
type workbench struct {
	*openScene
	window    *backend.Window
	settings  *settings
	pace      *pacer
	commands  *ui.Commands
	dock      *ui.Dock
	status    *statusMessage
	viewport  *viewport
	input     *inputRouter
	opener    *sceneOpener
	outside   *outsideDialog
	files     *fileSaver
	visitor   *shotVisitor
	selection *selectionShape
	plan      *planview.Panel

	statusBar *statusBar
	player    *player      // nil unless the options ask for one
	agent     *agentServer // nil unless the options have requests

	frameHooks, closeHooks []func()

	quit    bool
	failure error // why it quits
}

var installers []func(*workbench)

// register has a function run on every new workbench, once its window and scene are open. Call it from init.
func register(install func(*workbench)) { installers = append(installers, install) }

// onFrame calls hook in every frame of the window, after the panels: for dialogs.
func (b *workbench) onFrame(hook func()) { b.frameHooks = append(b.frameHooks, hook) }

// onClose calls hook before the window and the scene are closed.
func (b *workbench) onClose(hook func()) { b.closeHooks = append(b.closeHooks, hook) }

// The window's least size at scale 1, unless a flag says otherwise.
const windowWidth, windowHeight = 1280, 720

func open(scene string, o Options) (*workbench, error) {
	o.Lab.Wake = backend.Wake
	l, err := lab.Open(scene, o.Lab)
	if err != nil {
		return nil, err
	}
	b := &workbench{openScene: &openScene{lab: l, options: o}}
	b.window, err = backend.Open(o.Lab.Device, windowOptions(b.openScene))
	if err != nil {
		l.Close()
		return nil, err
	}
	ui.Attach(b.window)
	b.connectParts()
	if o.Player {
		b.player = newPlayer(b.viewport)
	} else {
		for _, install := range installers {
			install(b)
		}
		b.dock.Arrange()
	}
	b.pace.ticked = time.Now()
	b.pace.redraw()
	if o.Requests != nil {
		b.agent = serveAgent(b.openScene, b.capture, b.stop)
	}
	return b, nil
}

func windowOptions(s *openScene) backend.Options {
	o := backend.Options{Title: s.title(), Style: ui.Theme, Width: s.lab.Width, Height: s.lab.Height}
	if s.options.Player {
		return o // it has the scene's own size, and keeps no layout
	}
	o.IniPath = configFile("layout.ini")
	o.Width = cmp.Or(s.options.Lab.Width, max(o.Width, windowWidth))
	o.Height = cmp.Or(s.options.Lab.Height, max(o.Height, windowHeight))
	return o
}

// connectParts makes the shared parts, each from those before it.
func (b *workbench) connectParts() {
	scene := b.openScene
	b.settings = loadSettings()
	b.pace = &pacer{}
	b.commands = ui.NewCommands(b.pace.later)
	b.dock = ui.NewDock(b.commands, b.settings.Panels, b.pace.redraw)
	b.status = &statusMessage{openScene: scene, pace: b.pace}
	b.viewport = &viewport{openScene: scene, window: b.window, pace: b.pace, commands: b.commands, divisor: 1}
	b.viewport.reset()
	b.input = &inputRouter{
		openScene: scene,
		window:    b.window,
		pace:      b.pace,
		commands:  b.commands,
		viewport:  b.viewport,
		held:      map[string]bool{},
	}
	b.opener = &sceneOpener{
		openScene: scene,
		pace:      b.pace,
		status:    b.status,
		input:     b.input,
		viewport:  b.viewport,
		settings:  b.settings,
	}
	b.outside = &outsideDialog{openScene: scene, pace: b.pace}
	b.files = &fileSaver{openScene: scene, status: b.status, outside: b.outside}
	b.visitor = &shotVisitor{openScene: scene, status: b.status, input: b.input}
	b.selection = &selectionShape{}
	b.plan = planview.New(func() *lab.Lab { return scene.lab }, b.commands, b.dock)
	b.statusBar = &statusBar{openScene: scene, pace: b.pace, status: b.status, viewport: b.viewport, dock: b.dock}
}

// stop ends the main loop, with the error that Run is to return.
func (b *workbench) stop(err error) {
	b.quit = true
	b.failure = err
}

func (b *workbench) close() {
	for _, hook := range b.closeHooks {
		hook()
	}
	if err := b.window.Close(); err != nil {
		b.lab.Log.Printf(logbook.Warning, "warning: %v", err)
	}
	b.lab.Close()
}
