// Package script starts a scene and runs its script. It holds the operations behind `$`, each of
// which only checks its arguments, converts them, and asks or edits the running scene.
package script

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"re2dlab/lab/display"
	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/live"
	"re2dlab/lab/internal/script/engine"
	"re2dlab/lab/internal/source"
	"re2dlab/lab/internal/viewer"
	"re2dlab/lab/logbook"
	"re2dlab/renderer"
	"re2dlab/world/jsonc"
)

// MaxProblems is how many problems a list of them keeps.
const MaxProblems = 2000

// A Run is a scene with its script and its viewer. Scene and Viewer stay the same objects through
// every start, so other parts may keep them.
type Run struct {
	Scene  *live.Scene
	Viewer *viewer.Viewer
	Log    *logbook.Log

	engine   *engine.Engine // nil before the first start
	host     *host
	starts   int
	problems jsonc.Problems
	thrown   jsonc.Problems // of the last file that the script could not load
}

// NewRun returns a run that has not started. Without a renderer, its script cannot ask about pictures.
func NewRun(from source.Source, d *display.Display, r *renderer.Renderer, log *logbook.Log) *Run {
	scene := live.New(from, d, log)
	return &Run{Scene: scene, Viewer: viewer.New(scene, r, log), Log: log}
}

// Start runs the scene from its beginning.
func (r *Run) Start() {
	r.Close()
	r.starts++
	r.problems, r.thrown = nil, nil
	r.Viewer.Resume()
	r.Scene.BeginStart()
	from := &r.Scene.Source
	r.Report(from.Conversion)
	r.Report(from.ProjectProblems)

	r.host = &host{r}
	var err error
	r.engine, err = engine.New(r.host)
	if err != nil {
		panic("script: the prelude does not run: " + err.Error())
	}
	main := ""
	switch {
	case from.Capture != nil:
		r.Report(r.Scene.Restore(from.Capture))
	case from.Flat:
		r.Report(r.Scene.LoadLayers(0, source.Recipe{Name: from.BareMap}))
	case from.BareMap != "":
		r.Report(r.Scene.LoadMap(from.BareMap))
	case from.Conversion.Err() == nil:
		main = filepath.Base(from.Main())
	}
	r.reportFailure(r.engine.Start(main))
	r.Scene.EndStart()
}

// Starts counts the starts that the run has made or adopted.
func (r *Run) Starts() int { return r.starts }

// Adopt takes over another run of the same scene that has just started, which must not be used again.
func (r *Run) Adopt(next *Run) {
	r.Close()
	r.starts++
	r.engine = next.engine
	r.host = next.host
	r.host.run = r
	r.problems, r.thrown = next.problems, next.thrown
	r.Scene.Adopt(next.Scene)
	for _, line := range next.Log.Lines() {
		r.Log.Printf(line.Level, "%s", line.Text)
	}
}

// Close frees the script's memory. It may be called again.
func (r *Run) Close() {
	if r.engine != nil {
		r.engine.Close()
	}
}

// Advance moves the world on by dt seconds, and then calls the script's updates.
func (r *Run) Advance(dt float64) {
	r.Scene.Advance(dt)
	r.Scene.Phase = live.Updating
	r.reportFailure(r.engine.Update(dt))
	r.Scene.FinishEdits()
	r.Scene.Phase = live.Idle
}

// Eval runs JavaScript beside the scene's script, and returns its value as JSON.
func (r *Run) Eval(code string) (json.RawMessage, error) {
	result, err := r.engine.Eval(code)
	r.Scene.FinishEdits()
	return result, r.problemsOf(err).Err()
}

// Problems returns the errors and warnings of this start.
func (r *Run) Problems() jsonc.Problems { return r.problems }

// Report adds problems to the list and to the log.
func (r *Run) Report(problems jsonc.Problems) {
	for _, p := range problems {
		if !slices.Contains(r.problems, p) && len(r.problems) < MaxProblems {
			r.problems = append(r.problems, p)
			if !p.Detail {
				r.Log.Problem(p)
			}
		}
	}
}

// Withdraw takes problems off the list.
func (r *Run) Withdraw(problems jsonc.Problems) {
	isWithdrawn := func(p jsonc.Problem) bool { return slices.Contains(problems, p) }
	r.problems = slices.DeleteFunc(slices.Clone(r.problems), isWithdrawn)
}

// Failures returns the errors of the script, and of the files that it asked for.
func (r *Run) Failures() (failures jsonc.Problems) {
	for _, p := range r.problems {
		if !p.Warning && !slices.Contains(r.Scene.Source.ProjectProblems, p) {
			failures = append(failures, p)
		}
	}
	return failures
}

func (r *Run) reportFailure(err error) {
	from := &r.Scene.Source
	for _, p := range r.problemsOf(err) {
		if p.File == "" && from.BareMap == "" && !slices.Contains(r.thrown, p) {
			p.File = from.Main()
		}
		r.Report(jsonc.Problems{p})
	}
}

// problemsOf returns the problems of a script's failure. One that is only a file's problems, thrown
// on by the call that loaded the file, gives way to those.
func (r *Run) problemsOf(err error) (problems jsonc.Problems) {
	for _, p := range files.Problems(err) {
		if r.thrown != nil && strings.HasSuffix(p.Message, r.thrown.Error()) {
			problems = append(problems, r.thrown...)
		} else {
			problems = append(problems, p)
		}
	}
	return problems
}
