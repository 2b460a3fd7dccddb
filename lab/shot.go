package lab

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"re2dlab/lab/inspect"
	"re2dlab/lab/project"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// A stagedShot is the code of the shot that one start of the scene was brought to.
type stagedShot struct {
	code  string
	start int
}

// stagedCode returns the code of the shot that the scene was started at, or "".
func (l *Lab) stagedCode() string {
	if l.staged.start != l.run.Starts() {
		return ""
	}
	return l.staged.code
}

// Stage starts the scene afresh and brings it to the moment of a shot, leaving the picture's size
// as it is. The error holds the scene's problems, or what the shot's own code has thrown.
func (l *Lab) Stage(s project.Shot) error {
	l.run.Start()
	if l.scene.Source.Capture != nil {
		l.Paused = true
	}
	if s.Camera != nil {
		l.SetCamera(*s.Camera)
		l.scene.Rig.Pinned = true
		defer func() { l.scene.Rig.Pinned = false }()
	}
	if s.View != nil {
		if err := l.scene.SetView(*s.View); err != nil {
			return cmp.Or(l.Problems().Err(), err) // shaders that do not compile have no views
		}
	}
	if err := l.run.Problems().Err(); err != nil {
		return err
	}
	if s.Eval != "" {
		l.staged = stagedShot{s.Eval, l.run.Starts()}
		if _, err := l.Eval(s.Eval); err != nil {
			return err
		}
	}
	for left := s.Time; left > 1e-9 && l.run.Problems().Err() == nil; left -= fixedStep {
		l.Advance(min(left, fixedStep))
	}
	return l.run.Problems().Err()
}

// Take stages a shot and returns its picture.
func (l *Lab) Take(s project.Shot) (*image.RGBA, error) {
	l.Width, l.Height = s.Size()
	if err := l.Stage(s); err != nil {
		return nil, err
	}
	return l.Screenshot()
}

// Visit stages one of the project's shots and pauses there. Experiments stay, unless the shot sets the same value.
func (l *Lab) Visit(name string) (err error) {
	shot, ok := l.Project().Shots[name]
	if !ok {
		return fmt.Errorf("%s has no shot %q", project.File, name)
	}
	l.keepingExperiments(func() { err = l.Stage(shot) })
	l.Paused = true
	return err
}

// ShotNow returns a shot of the frame that is shown: its camera and view, with the movers'
// positions and the experiments as code. It has the frame's time only while the clock is held.
func (l *Lab) ShotNow() project.Shot {
	f := l.Present()
	time := 0.0
	if l.Viewer.ShowsPast() || l.Paused {
		time = f.State.Time
	}
	staged := l.stagedCode()
	var lines []string
	if staged != "" {
		lines = append(lines, staged+"\n;")
	}
	for i, m := range f.State.Movers {
		mover := &f.State.World.Movers[i]
		object := world.Object{Kind: world.KindMover, ID: mover.ID}
		isMover := func(e inspect.Experiment) bool { return e.Object == object }
		if (m.Position != 0 || staged != "") && !slices.ContainsFunc(l.Inspector.Experiments(), isMover) {
			lines = append(lines, moverCode(mover, project.Round(m.Position)))
		}
	}
	lines = append(lines, l.Inspector.Code(world.Object{}))
	shot := project.NewShot(f.Camera, l.View, time)
	shot.Eval = strings.TrimSpace(strings.Join(lines, "\n"))
	return shot
}

// moverCode returns the script that puts a mover at a position at once.
func moverCode(m *world.Mover, position float64) string {
	return fmt.Sprintf("$(%s).open(%v, 0);", jsonc.Literal("<"+m.Kind+"#"+m.ID+">"), position)
}

// SaveShot adds a shot to project.json or replaces one, and keeps the file's comments.
func (l *Lab) SaveShot(name string, s project.Shot) (err error) {
	if strings.TrimSpace(name) == "" {
		return errors.New("a shot needs a name")
	}
	if s.Tolerance == nil {
		s.Tolerance = l.Project().Shots[name].Tolerance
	}
	l.scene.Source, err = l.scene.Source.SaveProject(project.SetShot(name, s))
	return err
}

// SavePath makes a path the one in project.json that benchmarks fly along.
func (l *Lab) SavePath(path []project.Waypoint) (err error) {
	l.scene.Source, err = l.scene.Source.SaveProject(project.SetPath(path))
	return err
}
