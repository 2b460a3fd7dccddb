//go:build cgo

package panels

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab"
	"re2dlab/panels/internal/backend"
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
		b.turn()
	}
	return b.failure
}

// A workbench is one window, and the scene in it.
type workbench struct {
	lab      *lab.Lab
	window   *backend.Window
	viewport *viewport
	player   *player // nil unless the options ask for one

	options  Options
	memory   memory
	layout   layout
	commands []*command
	input    input
	status   status
	pace     pace

	sceneHooks, frameHooks, closeHooks []func()

	shared map[reflect.Type]any
	jobs   chan func() // from other goroutines
	queue  []func()
	marks  map[string]imgui.Rect // where the widgets are; nil unless a test asks
	scope  string                // of the marks being made

	quit    bool
	failure error // why it quits
}

var installers []func(*workbench)

// register has a function run on every new workbench, once its window and scene are open. Call it from init.
func register(install func(*workbench)) { installers = append(installers, install) }

// shared returns the workbench's one value of a type, by which files reach each other's state.
func shared[T any](b *workbench) *T {
	key := reflect.TypeFor[T]()
	if b.shared[key] == nil {
		b.shared[key] = new(T)
	}
	return b.shared[key].(*T)
}

// onScene calls hook whenever another scene has taken the place of b.lab.
func (b *workbench) onScene(hook func()) { b.sceneHooks = append(b.sceneHooks, hook) }

// onFrame calls hook in every frame of the window, after the panels: for dialogs.
func (b *workbench) onFrame(hook func()) { b.frameHooks = append(b.frameHooks, hook) }

// onClose calls hook before the window and the scene are closed.
func (b *workbench) onClose(hook func()) { b.closeHooks = append(b.closeHooks, hook) }

// later runs work between this frame of the window and the next.
func (b *workbench) later(work func()) { b.queue = append(b.queue, work) }

// The window's least size at scale 1, unless a flag says otherwise.
const windowWidth, windowHeight = 1280, 720

func open(scene string, o Options) (*workbench, error) {
	o.Lab.Wake = backend.Wake
	l, err := lab.Open(scene, o.Lab)
	if err != nil {
		return nil, err
	}
	b := &workbench{lab: l, options: o, memory: recall(), shared: map[reflect.Type]any{}, jobs: make(chan func(), 1)}
	window := backend.Options{
		Title: b.title(), IniPath: configFile("layout.ini"), Style: theme,
		Width: cmp.Or(o.Lab.Width, max(l.Width, windowWidth)), Height: cmp.Or(o.Lab.Height, max(l.Height, windowHeight)),
	}
	if o.Player {
		window = playerWindow(b)
	}
	if b.window, err = backend.Open(o.Lab.Device, window); err != nil {
		l.Close()
		return nil, err
	}
	imgui.CurrentIO().SetConfigInputTextCursorBlink(false) // it would keep the window from idling
	imgui.CurrentIO().SetConfigWindowsMoveFromTitleBarOnly(true)
	imgui.CurrentIO().SetConfigDragClickToInputText(true)
	b.input.held = map[string]bool{}
	b.viewport = newViewport(b)
	if o.Player {
		b.player = newPlayer(b)
	} else {
		for _, install := range installers {
			install(b)
		}
		b.arrangePanels()
		b.onClose(b.remember)
	}
	b.pace.ticked = time.Now()
	b.redraw()
	if o.Requests != nil {
		b.serve()
	}
	return b, nil
}

func (b *workbench) close() {
	for _, hook := range b.closeHooks {
		hook()
	}
	if err := b.window.Close(); err != nil {
		b.lab.Logf(lab.Warning, "warning: %v", err)
	}
	b.lab.Close()
}

func (b *workbench) remember() {
	if err := b.memory.save(); err != nil {
		b.lab.Logf(lab.Warning, "warning: %v", err)
	}
}

func (b *workbench) title() string {
	if b.options.Player {
		return cmp.Or(b.options.Lab.Title, b.lab.Title)
	}
	return cmp.Or(b.options.Lab.Title, fmt.Sprintf("%s - re2dlab", b.lab.Title))
}

// build makes the ImGui calls of one frame.
func (b *workbench) build() {
	if b.player != nil {
		b.player.draw()
		return
	}
	clear(b.marks)
	b.menuBar()
	b.statusBar()
	b.drawPanels()
	b.viewport.endFrame()
	for _, hook := range b.frameHooks {
		hook()
	}
	b.followFocus()
}
