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

	"re2dlab/debugviews/dissect"
	"re2dlab/internal/processor"
	"re2dlab/internal/stopwatch"
	"re2dlab/lab"
	"re2dlab/lab/project"
	"re2dlab/renderer"
	"re2dlab/reports"
)

const (
	step         = 1.0 / 60
	warmUpFrames = 20 // shared among a run's legs
	floorPasses  = 10 // before each run, and again after it
	worstFrames  = 4
	maxDropped   = 100
	// Passes are timed for about so many frames of a run, and for no more than one frame in framesPerSample.
	passSamples, framesPerSample = 8, 5
)

// Options say what to time.
type Options struct {
	Device *renderer.Device // the lab's
	// Shot is where each run starts. With a camera, the camera stays there. Its size is not used.
	Shot   project.Shot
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
	runs, err := MeasureInTurn(Side{l, o})
	if err != nil {
		return nil, err
	}
	return runs[0], nil
}

// A Side is one of the things that are timed against each other.
type Side struct {
	Lab *lab.Lab
	Options
}

// MeasureInTurn is Measure for several labs on one device, whose runs alternate so that a change in the
// machine's speed falls on all alike. The first side's Runs and Window hold for all.
func MeasureInTurn(first Side, others ...Side) ([]*reports.Run, error) {
	var sessions []*session
	for _, side := range append([]Side{first}, others...) {
		s := &session{Options: side.Options, lab: side.Lab}
		s.Runs = cmp.Or(first.Runs, 1)
		if err := s.prepare(); err != nil {
			return nil, err
		}
		sessions = append(sessions, s)
	}
	if first.Window {
		screen, err := renderer.OpenScreen(first.Device, first.Lab.Title, first.Lab.Width, first.Lab.Height)
		if err != nil {
			return nil, err
		}
		defer screen.Close()
		for _, s := range sessions {
			s.screen = screen
			s.run.Window = screen.Mode()
		}
	}
	if err := takeTurns(sessions); err != nil {
		return nil, err
	}
	var runs []*reports.Run
	for _, s := range sessions {
		s.run.Summarize()
		if err := s.photographWorst(); err != nil {
			return nil, err
		}
		runs = append(runs, s.run)
	}
	return runs, nil
}

// takeTurns plays all runs, with each side going first in turn.
func takeTurns(sessions []*session) error {
	for round := range sessions[0].Runs {
		for i := range sessions {
			if err := sessions[(round+i)%len(sessions)].repeat(); err != nil {
				return err
			}
		}
	}
	return nil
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
	frames := s.route.frames
	if s.Runs < 1 || s.Runs > reports.MaxRepeats || frames < 1 || frames > reports.MaxFrames/s.Runs {
		const format = "cannot time %d runs of %d frames; the limits are 1 to %d runs and %d frames in all"
		return fmt.Errorf(format, s.Runs, frames, reports.MaxRepeats, reports.MaxFrames)
	}
	s.run = &reports.Run{
		Version: reports.RunVersion, Setup: setup(l, s.Device, s.route.words), Build: thisBuild(),
		Budgets: l.Project().Budgets, Frames: make([]reports.Frame, 0, s.Runs*frames),
	}
	s.run.Eval = s.Shot.Eval
	s.run.Shaders = l.Present().Shaders.Checksums()
	return nil
}

// repeat plays the route once, between two measurements of the fill floor.
func (s *session) repeat() error {
	if s.screen != nil {
		defer s.screen.Take(s.lab.Viewer.Renderer)()
	}
	var floor []float64
	var repeat reports.Repeat
	for i, leg := range s.route.legs {
		if err := s.enter(leg); err != nil {
			return err
		}
		if i == 0 {
			var err error
			if floor, err = s.lab.Viewer.Renderer.FillFloor(floorPasses); err != nil {
				return err
			}
			repeat.Started = time.Now().UTC()
		}
		if err := s.warmUp(leg); err != nil {
			return err
		}
		if err := s.play(leg, &repeat); err != nil {
			return err
		}
	}
	after, err := s.lab.Viewer.Renderer.FillFloor(floorPasses)
	if err != nil {
		return err
	}
	repeat.FloorMS = slices.Sorted(slices.Values(append(floor, after...)))[floorPasses]
	s.run.Repeats = append(s.run.Repeats, repeat)
	return nil
}

// enter starts the scene afresh for a leg, and draws the frame that uploads it.
func (s *session) enter(leg leg) error {
	if err := s.lab.Stage(leg.shot); err != nil {
		return err
	}
	s.aim(leg, 0)
	err := s.draw()
	s.run.FirstFrameMS = cmp.Or(s.run.FirstFrameMS, s.lab.Counters().FrameMS)
	return err
}

// warmUp looks along a leg backward while time stands still, so that pipelines are built
// and the caches are as a frame at its start would have left them.
func (s *session) warmUp(leg leg) error {
	runtime.GC()
	n := min(max(warmUpFrames/len(s.route.legs), 2), leg.frames)
	for i := n - 1; i >= 0; i-- {
		s.aim(leg, i*(leg.frames-1)/max(n-1, 1))
		if err := s.draw(); err != nil {
			return err
		}
	}
	s.lab.Viewer.Renderer.AwaitPipelines()
	return nil
}

func (s *session) play(leg leg, repeat *reports.Repeat) error {
	for frame := range leg.frames {
		watch, used := stopwatch.Start(), processor.Used()
		if err := cmp.Or(s.advance(leg, frame), s.draw()); err != nil {
			return err
		}
		repeat.WallMS += watch.Milliseconds()
		repeat.ProcessorMS += float64(processor.Used()-used) / float64(time.Millisecond)
		s.keep()
		if err := s.samplePasses(); err != nil {
			return err
		}
		if s.Progress != nil {
			if err := s.Progress(len(s.run.Frames), s.Runs*s.route.frames); err != nil {
				return err
			}
		}
	}
	return nil
}

// samplePasses times the passes of the frame that was kept last, if it is in the middle of its stretch.
func (s *session) samplePasses() (err error) {
	frame := &s.run.Frames[len(s.run.Frames)-1]
	stretch := min(max(s.route.frames/passSamples, framesPerSample), s.route.frames)
	if (frame.Number-1)%stretch == stretch/2 {
		frame.PassMS, err = dissect.SamplePasses(s.lab.Viewer.Renderer, s.lab.Present())
	}
	return err
}

func (s *session) aim(leg leg, frame int) {
	if leg.at != nil {
		s.lab.SetCamera(leg.at(frame))
	}
}

// advance brings the scene to a leg's next frame. The script sees the frame's camera, and cannot change it.
func (s *session) advance(leg leg, frame int) error {
	s.aim(leg, frame)
	s.lab.Advance(step)
	s.aim(leg, frame)
	return s.lab.Problems().Err()
}

func (s *session) draw() error {
	if err := s.lab.Viewer.Draw(); err != nil || s.screen == nil {
		return err
	}
	return s.screen.Poll()
}

func (s *session) keep() {
	number := len(s.run.Frames)%s.route.frames + 1
	c, w := s.lab.Counters(), s.lab.Viewer.Last.Work
	for _, ms := range []*float64{
		&c.FrameMS, &c.VisibilityMS, &c.SurfaceBuildMS, &c.LightCullMS, &c.ShadowMS, &c.GPUSubmitMS, &c.GPUWaitMS,
	} {
		*ms = math.Round(*ms*1e6) / 1e6 // the clock's nanoseconds, without the digits that sums add
	}
	s.run.Frames = append(s.run.Frames, reports.Frame{
		Repeat: len(s.run.Repeats), Number: number, Counters: c, Plots: s.lab.Plots(),
		Work: &reports.Work{
			ShadowUpdates: w.ShadowUpdates, ShadowDrawCalls: w.ShadowDrawCalls, LightsLinked: w.LightsLinked,
			LightsDropped: len(w.Dropped), SurfacesReshaped: w.SurfacesReshaped, Passes: w.Passes,
		},
	})
	for _, d := range w.Dropped {
		d = renderer.Drop{ID: d.ID, Budget: d.Budget}
		if len(s.run.Dropped) < maxDropped && !slices.Contains(s.run.Dropped, d) {
			s.run.Dropped = append(s.run.Dropped, d)
		}
	}
}

// photographWorst plays up to each of the slowest frames again, off the clock, and draws only that one.
func (s *session) photographWorst() error {
	l := s.lab
	for _, number := range s.run.Slowest(worstFrames) {
		legs, steps := s.route.legs, number
		for steps > legs[0].frames {
			legs, steps = legs[1:], steps-legs[0].frames
		}
		shot := legs[0].shot
		err := l.Stage(shot)
		for frame := 0; frame < steps && err == nil; frame++ {
			err = s.advance(legs[0], frame)
		}
		if err != nil {
			return err
		}
		picture, err := l.Screenshot()
		if err != nil {
			return err
		}
		shot.Camera = new(l.Camera())
		shot.Time += float64(steps) * step
		shot.Width, shot.Height = l.Width, l.Height
		if err := s.run.AddWorst(number, picture, l.CommandLine(shot)); err != nil {
			return err
		}
	}
	return nil
}
