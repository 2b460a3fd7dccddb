// Package lab owns one open scene: its files, its script, the clock, the camera and the frames
// drawn so far. Everything that the workbench and the command line do is a call on a [Lab].
//
//	l, err := lab.Open("scenes/final_acceptance", lab.Options{Device: device})
//	defer l.Close()
//	l.Step(1.0 / 60)
//	picture, err := l.Screenshot()
package lab

import (
	"cmp"
	"encoding/json"
	"io"
	"path/filepath"

	"re2dlab/debugviews"
	"re2dlab/debugviews/costmap"
	"re2dlab/hotreload"
	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/script"
	"re2dlab/renderer"
	"re2dlab/renderer/art"
	"re2dlab/shaders"
	"re2dlab/world"
	"re2dlab/world/convert"
	"re2dlab/world/jsonc"
	"re2dlab/world/scroll"
)

// Options say how to open a scene. What they leave out comes from its project.json.
type Options struct {
	Device        *renderer.Device
	Width, Height int // of the picture
	Title         string
	Log           io.Writer // gets every line of the log too
	// Stage, if set, chooses a shot at which the scene opens. It may set the picture's size too.
	Stage func(*Lab) (Shot, error)
	// Convert chooses what to take from a file of another format, such as a WAD.
	Convert convert.Options
	// Add names the files and folders outside the scene that captures and copies may take.
	Add []string
	// Shaders, if set, is a folder like shaders/glsl to draw with in place of the built-in ones.
	Shaders string

	// Watch follows the scene's files; Tick and Settle then take in what has been saved.
	Watch bool
	// Wake, if set, is called from another goroutine when Tick has something to take in.
	Wake func()
}

// The picture's size when nothing gives one.
const defaultWidth, defaultHeight = 1280, 720

// A Lab is one open scene. It belongs to the goroutine that may use its device.
// Its exported fields may be changed between calls.
type Lab struct {
	Width, Height int
	Title         string
	Window        Window
	View          debugviews.View
	ViewOptions   debugviews.Options
	Wipe          Wipe
	Settings      renderer.Settings
	Input         Input
	Selection     Selection

	// These steer Tick. A TimeScale of 0 counts as 1; AlwaysDraw draws even a still scene, to profile it.
	Paused, AlwaysDraw bool
	TimeScale          float64

	options  Options
	renderer *renderer.Renderer
	painter  debugviews.Painter
	source
	run
	watch

	experiments []Experiment
	frozen      *world.Camera
	past        *past
	before      *snapshot
	costMap     *costmap.Map
	recorder    recorder
	places      map[string]*files.Places

	frame    int
	stepOnce bool
	ticked   ticked
	counters renderer.Counters
	work     renderer.Work
	history  History
	log      log
}

// A Window is what the script asks of a window that shows the scene alone.
type Window struct{ Fullscreen, HideCursor bool }

// source is what has been made of the scene's files.
type source struct {
	scene      scene
	reads      *files.Reads
	conversion jsonc.Problems
	project    Project
	level      level // the map loaded last
	assets     *art.Library
	shaders    *shaders.Set
}

// A run is what one start of the scene's script has made.
type run struct {
	state    *world.State
	layers   *scroll.State
	bank     [scroll.Scenes]banked
	mapName  string      // "" until a map is loaded
	mapKeys  []world.Key // of the map's own lights, and then of its sprites
	engine   *script.Engine
	host     *binding
	nodes    nodeIndex
	edits    edits
	camera   camera
	staged   string // the code of the shot that the scene was started at
	problems jsonc.Problems
	thrown   jsonc.Problems // of the last file that the script could not load

	starting, updating bool // the script's top level and $.ready, or its $.update functions, are running
	wantedDevice       bool

	// What the script's start left, to tell what the user has changed since.
	start struct {
		camera   world.Camera
		controls Controls
		view     debugviews.View
	}
}

// Open opens a scene folder, a map file of any format, a capture or a built-in scene. It fails if
// there is no such scene, or the shot to stage is wrong. A scene with faults opens, and lists them in Problems.
func Open(path string, o Options) (*Lab, error) {
	s, err := findScene(path, o.Convert.Flat)
	if err != nil {
		return nil, err
	}
	s.given = path
	l := &Lab{options: o, renderer: renderer.New(o.Device), log: log{out: o.Log}, history: History{cap: historyBytes}}
	l.scene, l.reads, l.stale = s, &files.Reads{}, dirt{}
	_ = l.convert() // restart reports it
	if l.scene.others != "" {
		l.Logf(Info, "%s", l.scene.others)
	}
	l.project, l.assets = l.readProject(), art.NewLibrary(l.from(files.Asset).ReadFile)
	l.Width, l.Height = cmp.Or(o.Width, l.project.Width, defaultWidth), cmp.Or(o.Height, l.project.Height, defaultHeight)
	if o.Shaders != "" {
		l.faults = l.compileShaders()
	}
	if l.faults != nil {
		l.stale[files.Shader] = []string{}
	}
	for _, p := range l.faults {
		l.logProblem(p)
	}
	if err = l.begin(); err == nil && o.Convert.Flat && !l.Flat() && l.problems.Err() == nil {
		err = errNotFlat
	}
	if err != nil {
		l.Close()
		return nil, err
	}
	if o.Watch {
		l.watcher, l.pending = hotreload.New(o.Wake), map[string]bool{}
		l.takeReloads()
	}
	return l, nil
}

func (l *Lab) begin() error {
	if l.options.Stage == nil {
		l.restart()
		return nil
	}
	shot, err := l.options.Stage(l)
	if err != nil && (l.project.problems.Err() != nil || l.conversion.Err() != nil) {
		shot, err = Shot{}, nil // the shot may be missing for that reason
	}
	if err == nil {
		err = l.Stage(shot)
	}
	if l.problems.Err() != nil {
		return nil
	}
	return err
}

// Close frees the scene and all that it holds on the device.
func (l *Lab) Close() {
	if l.watcher != nil {
		l.watcher.Close()
	}
	if l.job != nil {
		(<-l.job).discard()
	}
	l.dropCostMap()
	if l.engine != nil {
		l.engine.Close()
	}
	l.renderer.Close()
	l.watch = watch{}
}

// restart runs the scene from its beginning.
func (l *Lab) restart() {
	if l.engine != nil {
		l.engine.Close()
	}
	l.run = run{state: world.NewState(nowhere()), layers: scroll.NewState(), camera: newCamera(), host: &binding{l}, starting: true}
	l.Input, l.Title, l.Settings = Input{}, l.projectTitle(), renderer.DefaultSettings()
	l.View, l.ViewOptions, l.Wipe.On = debugviews.Final, debugviews.Options{}, false
	l.experiments, l.frozen, l.past = nil, nil, nil
	l.report(l.conversion)
	l.report(l.project.problems)
	var err error
	if l.engine, err = script.New(l.host); err != nil {
		panic("lab: the script prelude does not run: " + err.Error())
	}
	main := ""
	switch {
	case l.scene.capture != nil:
		l.report(l.restore(l.scene.capture))
	case l.scene.flat:
		l.report(l.loadLayers(0, recipe{name: l.scene.bareMap}))
	case l.scene.bareMap != "":
		l.report(l.loadMap(l.scene.bareMap))
	case l.conversion.Err() == nil:
		main = filepath.Base(l.scene.main())
	}
	l.reportScript(l.engine.Start(main))
	l.finishEdits()
	l.starting, l.start.camera, l.start.controls, l.start.view = false, l.camera.now, l.camera.controls, l.View
}

func (l *Lab) projectTitle() string { return cmp.Or(l.options.Title, l.project.Title, l.scene.name) }

// State returns the present state. A load replaces it.
func (l *Lab) State() *world.State { return l.state }

// Project returns what the scene's project.json says.
func (l *Lab) Project() *Project { return &l.project }

// Frame returns how many frames Step and Tick have drawn.
func (l *Lab) Frame() int { return l.frame }

// Renderer returns the renderer, for its last picture and what it found.
func (l *Lab) Renderer() *renderer.Renderer { return l.renderer }

// Counters returns the measurements of the picture drawn last.
func (l *Lab) Counters() renderer.Counters { return l.counters }

// History returns the frames drawn so far.
func (l *Lab) History() *History { return &l.history }

// Eval runs JavaScript beside the scene's script, and returns its value as JSON.
func (l *Lab) Eval(code string) (json.RawMessage, error) {
	result, err := l.engine.Eval(code)
	l.finishEdits()
	return result, l.unthrown(err).Err()
}
