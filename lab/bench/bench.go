// Package bench times a scene: it plays it with a fixed step along a camera's route, several
// times over, and returns a run for package reports to judge.
//
//	run, err := bench.Measure(l, bench.Options{Device: device, Runs: 6})
package bench

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"re2dlab/lab"
	"re2dlab/renderer"
	"re2dlab/reports"
)

const (
	step         = 1.0 / 60
	warmUpFrames = 20
	floorPasses  = 10 // before each run, and again after it
	worstFrames  = 4
	maxRuns      = 1000
	maxDropped   = 100
)

// Options say what to time.
type Options struct {
	Device *renderer.Device // the lab's
	// Shot is where each run starts. With a camera, the camera stays there. Its size is not used.
	Shot   lab.Shot
	Spin   bool // one turn on the spot
	Frames int  // in each run; 0 is the length of the project's path, or 240
	Runs   int  // 0 is 1
	Window bool // shows each frame in a bare window, for which Device must have been opened
	// Progress, if set, is called after each frame, off the clock. Its error ends the benchmark.
	Progress func(done, total int) error
}

type session struct {
	Options
	lab    *lab.Lab
	route  route
	screen *renderer.Screen
	run    *reports.Run
}

// Measure times the scene at the lab's size. It restarts the scene for each run, and leaves it
// somewhere on the route. The first frame's time is a cold one only if the lab has not drawn yet.
func Measure(l *lab.Lab, o Options) (*reports.Run, error) {
	o.Runs = cmp.Or(o.Runs, 1)
	s := &session{Options: o, lab: l}
	if err := s.prepare(); err != nil {
		return nil, err
	}
	if o.Window {
		var err error
		if s.screen, err = renderer.OpenScreen(o.Device, l.Title, l.Width, l.Height); err != nil {
			return nil, err
		}
		defer s.screen.Close()
		s.run.Window = s.screen.Mode()
	}
	for range o.Runs {
		if err := s.repeat(); err != nil {
			return nil, err
		}
	}
	s.run.Summarize()
	if err := s.photographWorst(); err != nil {
		return nil, err
	}
	return s.run, nil
}

func (s *session) prepare() (err error) {
	l := s.lab
	if err := reports.CheckBudgets(l.Project().Budgets); err != nil {
		return fmt.Errorf("project.json: %w", err)
	}
	if err := l.Stage(s.Shot); err != nil {
		return err
	}
	if s.route, err = chooseRoute(l, &s.Options); err != nil {
		return err
	}
	if frames := s.route.frames; s.Runs < 1 || s.Runs > maxRuns || frames < 1 || frames > reports.MaxFrames/s.Runs {
		return fmt.Errorf("cannot time %d runs of %d frames; the limits are 1 to %d runs and %d frames in all", s.Runs, frames, maxRuns, reports.MaxFrames)
	}
	s.run = &reports.Run{
		Version: reports.RunVersion, Setup: setup(l, s.Device, s.route.words), Build: thisBuild(), Budgets: l.Project().Budgets,
		Frames: make([]reports.Frame, 0, s.Runs*s.route.frames),
	}
	s.run.Eval = s.Shot.Eval
	return nil
}

// repeat plays the scene once, between two measurements of the fill floor. The first finds the
// scene freshly staged.
func (s *session) repeat() error {
	if len(s.run.Repeats) > 0 {
		if err := s.lab.Stage(s.Shot); err != nil {
			return err
		}
	}
	s.aim(0)
	if err := s.draw(); err != nil {
		return err
	}
	s.run.FirstFrameMS = cmp.Or(s.run.FirstFrameMS, s.lab.Counters().FrameMS)
	before, err := s.lab.Renderer().FillFloor(floorPasses)
	if err = cmp.Or(err, s.warmUp()); err != nil {
		return err
	}
	repeat := reports.Repeat{Started: time.Now().UTC()}
	for frame := range s.route.frames {
		start := time.Now()
		if err := cmp.Or(s.advance(frame), s.draw()); err != nil {
			return err
		}
		repeat.WallMS += float64(time.Since(start)) / float64(time.Millisecond)
		if s.keep(frame); s.Progress != nil {
			if err := s.Progress(len(s.run.Frames), s.Runs*s.route.frames); err != nil {
				return err
			}
		}
	}
	after, err := s.lab.Renderer().FillFloor(floorPasses)
	if err != nil {
		return err
	}
	repeat.FloorMS = slices.Sorted(slices.Values(append(before, after...)))[floorPasses]
	s.run.Repeats = append(s.run.Repeats, repeat)
	return nil
}

// warmUp looks along the route backward while time stands still, so that pipelines are built
// and the caches are as a frame at the start would have left them.
func (s *session) warmUp() error {
	runtime.GC()
	for i, n := 0, min(warmUpFrames, s.route.frames); i < n; i++ {
		s.aim((n - 1 - i) * s.route.frames / n)
		if err := s.draw(); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) aim(frame int) {
	if s.route.at != nil {
		s.lab.SetCamera(s.route.at(frame))
	}
}

// advance brings the scene to a frame. The script sees the frame's camera, and cannot change it.
func (s *session) advance(frame int) error {
	s.aim(frame)
	s.lab.Advance(step)
	s.aim(frame)
	return s.lab.Problems().Err()
}

func (s *session) draw() error {
	if err := s.lab.Draw(); err != nil || s.screen == nil {
		return err
	}
	return s.screen.Show(s.lab.Renderer())
}

func (s *session) keep(frame int) {
	c, w := s.lab.Counters(), s.lab.Renderer().Work()
	for _, ms := range []*float64{&c.FrameMS, &c.VisibilityMS, &c.SurfaceBuildMS, &c.LightCullMS, &c.ShadowMS, &c.GPUSubmitMS, &c.GPUWaitMS} {
		*ms = math.Round(*ms*1e6) / 1e6 // the clock's nanoseconds, without the digits that sums add
	}
	s.run.Frames = append(s.run.Frames, reports.Frame{Repeat: len(s.run.Repeats), Number: frame + 1, Counters: c, Work: &reports.Work{
		ShadowUpdates: w.ShadowUpdates, ShadowDrawCalls: w.ShadowDrawCalls, LightsLinked: w.LightsLinked,
		LightsDropped: len(w.Dropped), SurfacesReshaped: w.SurfacesReshaped, Passes: w.Passes,
	}})
	for _, d := range w.Dropped {
		if d = (renderer.Drop{ID: d.ID, Budget: d.Budget}); len(s.run.Dropped) < maxDropped && !slices.Contains(s.run.Dropped, d) {
			s.run.Dropped = append(s.run.Dropped, d)
		}
	}
}

// photographWorst plays the scene once more, off the clock, drawing only its slowest frames.
func (s *session) photographWorst() error {
	l, worst := s.lab, s.run.Slowest(worstFrames)
	if err := l.Stage(s.Shot); err != nil {
		return err
	}
	for frame := range slices.Max(worst) {
		if err := s.advance(frame); err != nil {
			return err
		}
		if !slices.Contains(worst, frame+1) {
			continue
		}
		picture, err := l.Screenshot()
		if err != nil {
			return err
		}
		shot := s.Shot
		shot.Camera, shot.Time, shot.Width, shot.Height = new(l.Camera()), shot.Time+float64(frame+1)*step, l.Width, l.Height
		if err := s.run.AddWorst(frame+1, picture, l.CommandLine(shot)); err != nil {
			return err
		}
	}
	return nil
}
