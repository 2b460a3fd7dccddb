package renderer_test

import (
	"runtime"
	"strings"
	"testing"

	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
)

func TestNoPipelineIsBuiltInMidPlay(t *testing.T) {
	s := twoRooms(t)
	s.Renderer = renderer.New(scenetest.Device(t))
	defer s.Close()
	s.PrebuildPipelines()
	s.Draw()
	if s.Work.PipelinesBuilt == 0 {
		t.Fatal("the first frame built no pipeline")
	}
	s.Draw()
	s.AwaitPipelines()
	before := s.Objects()
	s.State.Move(0, 1, 0)
	s.AddLight(s.Eye(), 20)
	s.AddSprite("red", s.Eye().Add(s.Camera.Lens(1, 1).Forward)).Opacity = 0.5
	s.Settings.Post.Flash.Amount = 0.5
	s.Draw()
	if w := s.Work; w.PipelinesBuilt != 0 || w.ShadowUpdates == 0 || s.Objects() == before {
		t.Errorf("a light, a sprite and a flash took %+v", w)
	}
}

// allocations draws frames in which a door and a light move. It returns how many objects our own
// code has allocated, by function, and how many the binding has in each frame.
func allocations(t *testing.T, s *scenetest.Scene) (ours map[string]int64, binding int64) {
	const frames = 8
	play := func() {
		for i := range frames {
			s.State.Advance(0.1)
			s.State.Move(0, float64(i)/frames, 0)
			s.State.Lights[0].At.H += float64(i%2*2-1) / 8
			if _, err := s.Render(&s.Frame); err != nil {
				t.Fatal(err)
			}
		}
	}
	count := func(sign int64) {
		runtime.GC() // which publishes the profile
		records := make([]runtime.MemProfileRecord, 1<<16)
		n, _ := runtime.MemProfile(records, true)
		for _, r := range records[:n] {
			var callers []string
			for stack, more := runtime.CallersFrames(r.Stack()), true; more; {
				var f runtime.Frame
				if f, more = stack.Next(); strings.HasPrefix(f.Function, "re2dlab/") || strings.HasPrefix(f.Function, "github.com/") {
					callers = append(callers, f.Function)
				}
			}
			if all := strings.Join(callers, " "); !strings.Contains(all, "(*Renderer).Render") && !strings.Contains(all, "world.(*State)") {
				continue
			} else if strings.HasPrefix(all, "re2dlab/") {
				ours[callers[0]] += sign * r.AllocObjects
			} else {
				binding += sign * r.AllocObjects
			}
		}
	}
	ours = map[string]int64{}
	play()
	play()
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	count(-1)
	play()
	count(1)
	return ours, binding / frames
}

func TestASteadyFrameAllocatesNothingOfOurs(t *testing.T) {
	s := everything(t)
	s.Settings.Post = allEffects
	ours, binding := allocations(t, s)
	for function, count := range ours {
		// Go itself now and then allocates a goroutine, or a record of one that waits.
		if count != 0 && (!strings.HasSuffix(function, "(*Crew).Run") || count > 4) {
			t.Errorf("%s allocated %d objects", function, count)
		}
	}
	for i := range 200 {
		s.AddSprite("red", s.State.Sprites[0].At.Add(at(0, 0, float64(i)/1000)))
		s.AddLight(s.State.Lights[1].At, 1+float64(i)/100).Shadow = false
	}
	// Another kind of batch may have come into use, at a few calls each.
	if _, more := allocations(t, s); binding == 0 || more > binding+24 {
		t.Errorf("the binding allocated %d objects a frame, and %d with 200 more lights and sprites", binding, more)
	}
}
