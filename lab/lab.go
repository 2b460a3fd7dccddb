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
	"image"
	"io"
	"slices"
	"strings"

	"re2dlab/debugviews"
	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/script"
	"re2dlab/renderer"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// Options say how to open a scene. What they leave out comes from its project.json.
type Options struct {
	Device        *renderer.Device
	Width, Height int // of the picture
	Title         string
	Log           io.Writer // gets every line of the log too
	// Stage, if set, chooses a shot at which the scene opens. It may set the picture's size too.
	Stage func(*Lab) (Shot, error)
}

// The picture's size when nothing gives one.
const defaultWidth, defaultHeight = 1280, 720

// A Lab is one open scene. It belongs to the goroutine that may use its device.
// Its exported fields may be changed between calls.
type Lab struct {
	Width, Height int
	Title         string
	View          debugviews.View
	ViewOptions   debugviews.Options
	Settings      renderer.Settings
	Input         Input

	options  Options
	scene    scene
	project  Project
	renderer *renderer.Renderer
	painter  debugviews.Painter

	state    *world.State
	mapName  string // "" until a map is loaded
	assets   *renderer.Assets
	engine   *script.Engine
	updating bool           // the script's $.update functions are running
	thrown   jsonc.Problems // of the last file that the script could not load
	nodes    nodeIndex
	camera   camera
	staged   string // the code of the shot that the scene was started at

	frame    int
	reloads  int
	counters renderer.Counters
	work     renderer.Work
	history  History
	log      log
	problems jsonc.Problems
}

// Open opens a scene folder, a map file or a built-in scene. It fails if there is no such scene,
// or the shot to stage is wrong. A scene with faults opens, and lists them in Problems.
func Open(path string, o Options) (*Lab, error) {
	s, err := findScene(path)
	if err != nil {
		return nil, err
	}
	s.given = path
	l := &Lab{options: o, scene: s, renderer: renderer.New(o.Device), log: log{out: o.Log}}
	l.readFiles()
	l.Width, l.Height = cmp.Or(o.Width, l.project.Width, defaultWidth), cmp.Or(o.Height, l.project.Height, defaultHeight)
	if o.Stage == nil {
		l.restart()
		return l, nil
	}
	shot, err := o.Stage(l)
	if err != nil && l.project.problems.Err() != nil {
		shot, err = Shot{}, nil // the shot may be missing for that reason
	}
	if err == nil {
		err = l.Stage(shot)
	}
	if err != nil && l.problems.Err() == nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// Close frees the scene and all that it holds on the device.
func (l *Lab) Close() {
	if l.engine != nil {
		l.engine.Close()
	}
	l.renderer.Close()
}

// Reload reads every file again and starts the scene afresh, keeping the camera and the view.
func (l *Lab) Reload() {
	camera, view, loaded := l.camera, l.View, l.mapName != ""
	l.readFiles()
	l.restart()
	if l.reloads++; loaded {
		l.camera, l.View = camera, view
		l.camera.walker = world.Walker{}
	}
}

func (l *Lab) readFiles() {
	l.assets = renderer.NewAssets(l.scene.ReadFile)
	l.project = readProject(l.scene)
}

// restart runs the scene from its beginning.
func (l *Lab) restart() {
	if l.engine != nil {
		l.engine.Close()
	}
	l.problems, l.Input, l.nodes, l.staged = nil, Input{}, nil, ""
	l.report(l.project.problems)
	l.Title = cmp.Or(l.options.Title, l.project.Title, l.scene.name)
	l.View, l.ViewOptions, l.Settings = debugviews.Final, debugviews.Options{}, renderer.DefaultSettings()
	l.state, l.mapName, l.camera = world.NewState(nowhere()), "", newCamera()
	var err error
	if l.engine, err = script.New(binding{l}); err != nil {
		panic("lab: the script prelude does not run: " + err.Error())
	}
	main := mainScript
	if l.scene.bareMap != "" {
		main = ""
		l.report(l.loadMap(l.scene.bareMap))
	}
	l.reportScript(l.engine.Start(main))
}

// State returns the present state. A load replaces it.
func (l *Lab) State() *world.State { return l.state }

// Project returns what the scene's project.json says.
func (l *Lab) Project() *Project { return &l.project }

// Frame returns how many frames Step has drawn.
func (l *Lab) Frame() int { return l.frame }

// Reloads returns how often the scene has been reloaded.
func (l *Lab) Reloads() int { return l.reloads }

// Renderer returns the renderer, for its last picture and what it found.
func (l *Lab) Renderer() *renderer.Renderer { return l.renderer }

// Counters returns the measurements of the picture drawn last.
func (l *Lab) Counters() renderer.Counters { return l.counters }

// History returns the frames drawn so far.
func (l *Lab) History() *History { return &l.history }

// Problems returns the present errors and warnings of the scene's files and script.
func (l *Lab) Problems() jsonc.Problems { return l.problems }

// Advance moves the scene on by dt seconds without drawing: the world, then the script, then the camera.
func (l *Lab) Advance(dt float64) {
	l.state.Advance(dt)
	l.updating = true
	l.reportScript(l.engine.Update(dt))
	l.updating = false
	l.camera.steer(l.state, &l.Input, dt)
	l.Input.nextFrame()
}

// Step advances the scene and draws it as the next frame.
func (l *Lab) Step(dt float64) error {
	l.Advance(dt)
	if err := l.Draw(); err != nil {
		return err
	}
	l.frame++
	l.history.add(l.counters)
	return nil
}

// Present returns the frame that shows the scene as it is. It is good until the next call on the Lab.
func (l *Lab) Present() renderer.Frame {
	return renderer.Frame{
		State: l.state, Assets: l.assets, Camera: l.camera.now, Width: l.Width, Height: l.Height,
		Settings: &l.Settings, View: l.painter.View(l.View, l.state, l.ViewOptions),
	}
}

// Draw draws the scene as it is, without moving time.
func (l *Lab) Draw() error {
	frame := l.Present()
	counters, err := l.renderer.Render(&frame)
	if err != nil {
		return err
	}
	work := l.renderer.Work()
	l.noteDrops(work.Dropped)
	work.Dropped = append(l.work.Dropped[:0], work.Dropped...)
	l.counters, l.work = counters, work
	return nil
}

// noteDrops says in the log when a budget begins to cut lights.
func (l *Lab) noteDrops(drops []renderer.Drop) {
	for _, d := range drops {
		if !slices.ContainsFunc(l.work.Dropped, func(old renderer.Drop) bool { return old.Budget == d.Budget }) {
			l.log.once(l.frame, Warning, "more lights are in view than "+d.Budget+" allows, so the least important are cut; $.re2dWorld.debug.renderStats().dropped lists them")
		}
	}
}

// Screenshot draws the scene as it is, and returns the picture.
func (l *Lab) Screenshot() (*image.RGBA, error) {
	if err := l.Draw(); err != nil {
		return nil, err
	}
	return l.renderer.Picture()
}

// Eval runs JavaScript beside the scene's script, and returns its value as JSON.
func (l *Lab) Eval(code string) (json.RawMessage, error) { return l.engine.Eval(code) }

// report adds problems to the list and to the log.
func (l *Lab) report(problems jsonc.Problems) {
	for _, p := range problems {
		if slices.Contains(l.problems, p) || len(l.problems) >= maxProblems {
			continue
		}
		level := Error
		if p.Warning {
			level = Warning
		}
		l.problems = append(l.problems, p)
		l.log.add(l.frame, level, p.String())
	}
}

const maxProblems = 2000

// reportScript reports a script's failure. One that is only a file's problems, thrown on by the
// call that loaded the file, is reported as those.
func (l *Lab) reportScript(err error) {
	for _, p := range files.Problems(err) {
		if l.thrown != nil && strings.HasSuffix(p.Message, l.thrown.Error()) {
			l.report(l.thrown)
			continue
		}
		if p.File == "" && l.scene.bareMap == "" {
			p.File = mainScript
		}
		l.report(jsonc.Problems{p})
	}
}
