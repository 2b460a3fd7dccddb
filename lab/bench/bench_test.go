package bench

import (
	"bytes"
	"fmt"
	"image/jpeg"
	"math"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"re2dlab/lab"
	"re2dlab/lab/project"
	"re2dlab/renderer"
	"re2dlab/reports"
	"re2dlab/world"
)

var (
	device    *renderer.Device
	deviceErr error
	windowed  = os.Getenv("RE2DLAB_REQUIRE_GPU") != "" // the display is then a virtual one
)

// Windows belong to the main thread, so it runs what the tests send it.
var onMain = make(chan func())

func init() { runtime.LockOSThread() }

func TestMain(m *testing.M) {
	device, deviceErr = renderer.OpenDevice(renderer.DeviceOptions{Software: true, Window: windowed})
	go func() {
		defer close(onMain)
		m.Run()
	}()
	for work := range onMain {
		work()
	}
	if deviceErr == nil {
		if err := device.Close(); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
	}
}

func openTiny(t *testing.T) *lab.Lab {
	t.Helper()
	if deviceErr != nil && !windowed {
		t.Skip(deviceErr)
	} else if deviceErr != nil {
		t.Fatal(deviceErr)
	}
	l, err := lab.Open("testdata/tiny", lab.Options{Device: device})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.Close)
	return l
}

func measure(l *lab.Lab, o Options) (run *reports.Run, err error) {
	done := make(chan struct{})
	o.Device = device
	onMain <- func() {
		defer close(done)
		run, err = Measure(l, o)
	}
	<-done
	return run, err
}

func TestRunsRepeatExactly(t *testing.T) {
	l, calls := openTiny(t), 0
	run, err := measure(l, Options{Frames: 7, Runs: 2, Window: windowed, Progress: func(int, int) error { calls++; return nil }})
	if err != nil {
		t.Fatal(err)
	}
	if len(run.Frames) != 14 || calls != 14 || min(run.FloorMS, run.FPS, run.FirstFrameMS) <= 0 || run.Scene != "tiny" || (run.Window != "") != windowed {
		t.Fatalf("%d frames, %d calls, floor %v, fps %v, first frame %v, %+v", len(run.Frames), calls, run.FloorMS, run.FPS, run.FirstFrameMS, run.Setup)
	}
	for i, f := range run.Frames[:7] {
		a, b := f.Values(), run.Frames[i+7].Values()
		if !slices.Equal(a[7:], b[7:]) || *f.Work != *run.Frames[i+7].Work {
			t.Errorf("frame %d counts %v %+v, then %v %+v", f.Number, a[7:], f.Work, b[7:], run.Frames[i+7].Work)
		}
	}
	if run.Summary["shadow_updates"].Max == 0 {
		t.Error("the opening door changed no shadow")
	}
	if _, err := run.JSON(); err != nil {
		t.Error(err)
	}

	// A worst frame's command must give its picture, and the counts that were timed.
	for _, w := range run.Worst {
		words := regexp.MustCompile(`--camera=(\S+) --time (\S+)`).FindStringSubmatch(w.Command)
		shot, err := l.Project().FindShot(words[1])
		if err != nil {
			t.Fatal(err)
		}
		shot.Width, shot.Height = run.Width, run.Height
		shot.Time, _ = strconv.ParseFloat(words[2], 64)
		picture, err := l.Take(shot)
		if err != nil {
			t.Fatal(err)
		}
		var again reports.Run
		if err := again.AddWorst(w.Frame, picture, ""); err != nil || !bytes.Equal(again.Worst[0].JPEG, w.JPEG) {
			t.Errorf("%s draws another picture than frame %d (%v)", w.Command, w.Frame, err)
		}
		if _, err := jpeg.Decode(bytes.NewReader(w.JPEG)); err != nil || l.Counters().SurfacesVisible != run.Frames[w.Frame-1].SurfacesVisible {
			t.Errorf("%s is not frame %d (%v)", w.Command, w.Frame, err)
		}
	}
	if len(run.Worst) != worstFrames {
		t.Errorf("%d worst frames", len(run.Worst))
	}
}

func TestRoutes(t *testing.T) {
	l := openTiny(t)
	wantYaws := func(o Options, want ...float64) {
		t.Helper()
		r, err := chooseRoute(l, &o)
		var got []float64
		for _, leg := range r.legs {
			for frame := range leg.frames {
				got = append(got, leg.at(frame).Yaw)
			}
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: yaws %v, want %v (%v)", r.words, got, want, err)
		}
	}
	wantYaws(Options{Frames: 3}, 85, 115, 55)
	wantYaws(Options{Frames: 4, Spin: true}, 45, 135, 225, 315)
	wantYaws(Options{Frames: 2, Shot: project.Shot{Camera: new(l.Camera())}}, 45, 45)
	l.Project().Path = []project.Waypoint{{Time: 1, Camera: world.Camera{Yaw: 350}}, {Time: 1 + 4*step, Camera: world.Camera{Yaw: 10}}}
	wantYaws(Options{}, 355, 0, 5, 10)
	wantYaws(Options{Frames: 2}, 0, 10)
}

func TestRefusals(t *testing.T) {
	l := openTiny(t)
	refuse := func(o Options, want string) {
		t.Helper()
		if _, err := measure(l, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
	refuse(Options{Frames: math.MaxInt, Runs: 2}, "the limits are")
	refuse(Options{Frames: 1, Shot: project.Shot{Eval: `$.update(() => { throw new Error("midway") })`}}, "midway")
	l.Project().Path = []project.Waypoint{{Time: 2}, {Time: 1}}
	refuse(Options{}, "waypoint 2")
	l.Project().Budgets["frame.p95"] = 1
	refuse(Options{}, `did you mean "frame_ms.p95"`)
}

func TestFromHistory(t *testing.T) {
	l := openTiny(t)
	for range 3 {
		if err := l.Step(step); err != nil {
			t.Fatal(err)
		}
	}
	run, err := FromHistory(l, device, 2, 99)
	if err != nil || len(run.Frames) != 2 || run.Frames[1].Number != 3 || run.Frames[1].Counters != *l.History().Counters(3) {
		t.Fatalf("%+v, %v", run, err)
	}
	if w := run.Worst[0]; w.Frame != l.History().Slowest(2, 99) || len(w.JPEG) == 0 || w.Command == "" || l.Viewer.Replaying() != 0 {
		t.Errorf("the worst frame is %d, with %d bytes of picture and the command %q; frame %d is left on show", w.Frame, len(w.JPEG), w.Command, l.Viewer.Replaying())
	}
	if got, want := Summarize(l.History(), -5, 1)["frame_ms"].Max, l.History().Counters(1).FrameMS; got != want {
		t.Errorf("the first frame alone has a maximum of %v, want %v", got, want)
	}
	if _, err := FromHistory(l, device, 4, 9); err == nil {
		t.Error("frames that were never drawn made a run")
	}
}
