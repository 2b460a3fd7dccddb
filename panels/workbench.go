//go:build cgo

package panels

import (
	"errors"
	"io"
	"time"

	"re2dlab/lab"
	"re2dlab/lab/background"
	"re2dlab/lab/logbook"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/planview"
	"re2dlab/panels/internal/ui"
	"re2dlab/renderer"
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
	if b == nil {
		return nil // the user has closed the window while the scene was loading
	}
	defer b.close()
	for !b.quit {
		b.runOnce()
	}
	return b.failure
}

// A workbench is one window. It connects the parts that panels share, and runs the main loop.
type workbench struct {
	*openScene
	window    *backend.Window
	beside    *background.Device // for slow pictures, and for measuring
	settings  *settings
	pace      *pacer
	commands  *ui.Commands
	dock      *ui.Dock
	status    *statusMessage
	viewport  *viewport
	input     *inputRouter
	opener    *sceneOpener
	leave     *leaveDialog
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
	l, window, err := openWithWindow(scene, o)
	if l == nil {
		return nil, err
	}
	b := &workbench{openScene: &openScene{lab: l, options: o}, window: window}
	b.drawBeside()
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

// drawBeside lets each scene draw its slow pictures on a second device. A player shows nothing else, and
// requests and a fixed step need one picture for each step.
func (b *workbench) drawBeside() {
	software := renderer.IsSoftware(b.options.Lab.Device.Name())
	b.beside = background.New(func() (*renderer.Device, error) {
		return renderer.OpenDevice(renderer.DeviceOptions{Software: software})
	}, backend.Wake)
	if b.options.Player || b.driven() || b.options.FixedDT != 0 {
		return
	}
	attach := func() { b.lab.Viewer.DrawBeside(b.beside, software) }
	attach()
	b.onScene(attach)
}

// connectParts makes the shared parts, each from those before it.
func (b *workbench) connectParts() {
	scene := b.openScene
	b.settings = loadSettings()
	b.pace = &pacer{}
	b.commands = ui.NewCommands(b.pace.later)
	b.dock = ui.NewDock(b.commands, b.settings.Panels, b.pace.redraw)
	b.status = &statusMessage{openScene: scene, pace: b.pace}
	b.viewport = &viewport{
		openScene: scene, window: b.window, pace: b.pace, commands: b.commands, divisor: 1, drafts: true,
	}
	b.viewport.reset()
	b.input = &inputRouter{
		openScene: scene,
		window:    b.window,
		pace:      b.pace,
		commands:  b.commands,
		viewport:  b.viewport,
		held:      map[string]bool{},
		settle:    b.settleInput,
	}
	b.leave = &leaveDialog{openScene: scene, pace: b.pace, status: b.status}
	b.opener = &sceneOpener{
		leave:     b.leave,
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
	b.plan = planview.New(func() *lab.Lab { return scene.lab }, b.commands, b.dock, b.status.edit)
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
	b.opener.abandon()
	if b.player == nil {
		b.dock.GiveBack()
	}
	err := b.window.Close()
	b.lab.Close()
	if err := errors.Join(err, b.beside.Close()); err != nil {
		b.lab.Log.Printf(logbook.Warning, "warning: %v", err)
	}
}
