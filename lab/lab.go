// Package lab opens a scene, and steps, draws, evaluates and reloads it. Everything that the
// workbench and the command line do is a call on a [Lab], which only connects the parts that do the work.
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
	"slices"

	"re2dlab/lab/control"
	"re2dlab/lab/display"
	"re2dlab/lab/edit"
	"re2dlab/lab/inspect"
	"re2dlab/lab/internal/live"
	"re2dlab/lab/internal/reload"
	"re2dlab/lab/internal/script"
	"re2dlab/lab/internal/source"
	"re2dlab/lab/internal/viewer"
	"re2dlab/lab/logbook"
	"re2dlab/lab/project"
	"re2dlab/renderer"
	"re2dlab/world"
	"re2dlab/world/convert"
	"re2dlab/world/jsonc"
)

// Options say how to open a scene. What they leave out comes from its project.json.
type Options struct {
	Device        *renderer.Device
	Width, Height int // of the picture
	Title         string
	Log           io.Writer // gets every line of the log too
	// Stage, if set, chooses a shot at which the scene opens. It may set the picture's size too.
	Stage func(*Lab) (project.Shot, error)
	// Convert chooses what to take from a file of another format, such as a WAD.
	Convert convert.Options
	// Add names the files and folders outside the scene that captures and copies may take.
	Add []string
	// Shaders, if set, is a folder whose GLSL files take the place of the built-in ones of the same name.
	Shaders string

	// Watch follows the scene's files; Tick and Settle then take in what has been saved.
	Watch bool
	// Wake, if set, is called from another goroutine when Tick has something to take in.
	Wake func()
}

// A Lab is one open scene. It belongs to the goroutine that may use its device.
// Its exported fields may be changed between calls.
type Lab struct {
	display.Display
	Clock
	Log      logbook.Log
	Recorder project.Recorder // Tick gives it the camera

	Inspector *inspect.Inspector
	Editor    *edit.Editor
	Viewer    *viewer.Viewer
	Reloader  *reload.Reloader

	run     *script.Run
	scene   *live.Scene
	allowed []string // files outside the scene that may leave with it
	staged  stagedShot
}

// BuiltIn lists the scenes that are part of the program.
func BuiltIn() []string { return source.BuiltIn() }

// Open opens a scene folder, a map file of any format, a capture or a built-in scene. It fails if
// there is no such scene, or the shot to stage is wrong. A scene with faults opens, and lists them in Problems.
func Open(path string, o Options) (*Lab, error) {
	place, err := source.Find(path, o.Convert.Flat)
	if err != nil {
		return nil, err
	}
	from := source.Load(place, source.Options{Title: o.Title, Convert: o.Convert, Shaders: o.Shaders})
	l := &Lab{Log: logbook.Log{Out: o.Log}, allowed: o.Add}
	l.Width = cmp.Or(o.Width, from.Project.Width, display.DefaultWidth)
	l.Height = cmp.Or(o.Height, from.Project.Height, display.DefaultHeight)
	l.run = script.NewRun(from, &l.Display, renderer.New(o.Device), &l.Log)
	l.scene = l.run.Scene
	l.Viewer = l.run.Viewer
	l.Inspector = inspect.New(l.scene, l.Viewer)
	l.Reloader = reload.New(l.run, l.keepingExperiments)
	l.Editor = edit.New(l.scene, l.Inspector, l.Reloader)

	if from.OtherMaps != "" {
		l.Log.Printf(logbook.Info, "%s", from.OtherMaps)
	}
	l.Reloader.LoadShaders()
	if err := l.begin(o); err != nil {
		l.Close()
		return nil, err
	}
	if o.Watch {
		l.Reloader.Watch(o.Wake)
	}
	return l, nil
}

// begin starts the scene, at the shot that the options choose.
func (l *Lab) begin(o Options) (err error) {
	var shot project.Shot
	if o.Stage != nil {
		shot, err = o.Stage(l)
	}
	if err != nil {
		from := &l.scene.Source
		if from.ProjectProblems.Err() == nil && from.Conversion.Err() == nil {
			return err
		}
		shot = project.Shot{} // it may be missing for that reason
	}
	err = l.Stage(shot)
	switch {
	case l.run.Problems().Err() != nil:
		return nil
	case err == nil && o.Convert.Flat && !l.Flat():
		return source.ErrNotFlat
	}
	return err
}

// keepingExperiments makes a change that replaces the State, and repeats the user's experiments on the new one.
func (l *Lab) keepingExperiments(change func()) {
	for _, e := range l.Inspector.Around(change) {
		const message = "the experiment on %s of %v has given way to the files; undo brings back its %v"
		l.Log.Printf(logbook.Info, message, e.Property, e.Object, e.Value)
	}
}

// Close frees the scene and all that it holds on the device.
func (l *Lab) Close() {
	l.Reloader.Close()
	l.Inspector.StopCostMap()
	l.run.Close()
	l.Viewer.Close()
}

// Scene returns the scene as the user named it.
func (l *Lab) Scene() string { return l.scene.Source.Given }

// Dir returns the scene's folder on disk, or "" for a built-in scene or a bare file.
func (l *Lab) Dir() string { return l.scene.Source.DiskDir() }

// ReadFile reads one of the scene's files by its slash-separated name.
func (l *Lab) ReadFile(name string) ([]byte, error) { return l.scene.Source.Read(name) }

// Project returns what the scene's project.json says.
func (l *Lab) Project() *project.Project { return &l.scene.Source.Project }

// Problems returns the present errors and warnings: of the files that could not be reloaded, and
// then of the running scene.
func (l *Lab) Problems() jsonc.Problems {
	return slices.Concat(l.Reloader.Problems(), l.Viewer.Problems())
}

// State returns the present state, for reading. A load replaces it.
func (l *Lab) State() *world.State { return l.scene.State() }

// Flat reports whether the scene shows scrolling layers alone. The camera's x and y are then in their tiles.
func (l *Lab) Flat() bool { return l.scene.Frame().Flat() }

// Eval runs JavaScript beside the scene's script, and returns its value as JSON.
func (l *Lab) Eval(code string) (json.RawMessage, error) { return l.run.Eval(code) }

// Query describes the nodes that a selector finds, as their .info() does. Each value marshals to a JSON object.
func (l *Lab) Query(selector string) ([]any, error) { return l.run.Query(selector) }

// Rig returns the camera with all that moves it.
func (l *Lab) Rig() *control.Rig { return &l.scene.Rig }

// Camera returns the camera that the next picture is drawn from.
func (l *Lab) Camera() world.Camera { return l.scene.Rig.Camera() }

// SetCamera moves the camera on the user's behalf, taking it from a script that drives it.
func (l *Lab) SetCamera(c world.Camera) { l.scene.Rig.MoveByUser(l.State(), c) }

// SetControls chooses how the keys and the mouse move the camera.
func (l *Lab) SetControls(mode control.Mode) { l.scene.Rig.SetMode(l.State(), mode) }

// Freeze keeps visibility as it is from the present camera while the camera moves on, or ends that.
func (l *Lab) Freeze(on bool) { l.scene.Freeze(on) }
