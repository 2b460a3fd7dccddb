package lab_test

import (
	"bytes"
	"image"
	"strings"
	"testing"

	"re2dlab/debugviews"
	"re2dlab/lab"
	"re2dlab/scenes/scenetest"
)

func wantSamePicture(t *testing.T, what string, got, want *image.RGBA) {
	t.Helper()
	scenetest.WantDetail(t, what, want)
	if !bytes.Equal(got.Pix, want.Pix) {
		t.Errorf("%s: the pictures differ", what)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func tick(t *testing.T, l *lab.Lab) bool {
	t.Helper()
	drew, err := l.Tick(1.0 / 60)
	must(t, err)
	return drew
}

func TestReplayDrawsAFrameAgainInAnyView(t *testing.T) {
	l := open(t, house(`$('#red').open(1, 0.1); $('<light>', {life: 0.05}).at(8, 4, 1);
		$.update(() => { $.re2dWorld.camera({yaw: 90 + 100 * $.time()}).span('hall').light({level: 0.2 + $.time()}) })`))
	var finals, depths []*image.RGBA
	for range 6 {
		l.View = debugviews.Final
		must(t, l.Step(1.0/60))
		finals = append(finals, screenshot(t, l))
		l.View = debugviews.Depth
		depths = append(depths, screenshot(t, l))
	}
	for frame := 1; frame <= 6; frame++ {
		must(t, l.Viewer.Replay(frame))
		tick(t, l)
		l.View = debugviews.Final
		wantSamePicture(t, "final", screenshot(t, l), finals[frame-1])
		if got, want := l.Counters().LightsVisible, l.History().Counters(frame).LightsVisible; got != want {
			t.Errorf("frame %d has %d lights again, and had %d", frame, got, want)
		}
		l.View = debugviews.Depth
		wantSamePicture(t, "depth", screenshot(t, l), depths[frame-1])
	}
	if l.Viewer.Resume(); l.Frame() != 6 || l.Viewer.Replay(7) == nil || l.Viewer.Replay(0) == nil {
		t.Errorf("replaying has moved the clock to frame %d, or found frames that never were", l.Frame())
	}
}

func TestHistoryLetsGoOfOldFramesAndSaysWhy(t *testing.T) {
	l := open(t, house(`for (let i = 0; i < 64; i++) $('<light>', {radius: 0}); $.update(() => $('light').height($.time()))`))
	l.Width, l.Height = 8, 8
	const most = 50_000
	l.History().MostBytes = most
	for range 30 {
		must(t, l.Step(1.0/60))
	}
	h := l.History()
	if first, last := h.Range(); first != 1 || last != 30 || h.Bytes() > most || h.Bytes() < most/2 || h.Counters(1).LightsTotal != 65 {
		t.Errorf("history has frames %d to %d in %d bytes", first, last, h.Bytes())
	}
	if err := l.Viewer.Replay(1); err == nil || !strings.Contains(err.Error(), "that history may use") {
		t.Errorf("frame 1: %v", err)
	}
	must(t, l.Viewer.Replay(28))
}

func TestStillFramesShareTheirState(t *testing.T) {
	l := open(t, house(`for (let i = 0; i < 1000; i++) $('<light>', {radius: 0})`))
	l.Width, l.Height = 8, 8
	for range 21 {
		must(t, l.Step(1.0/60))
	}
	if each := l.History().Bytes() / 20; each > 1000 {
		t.Errorf("a still frame takes %d bytes", each)
	}
}

func TestTickDrawsOnlyWhatHasChanged(t *testing.T) {
	l := open(t, house(""))
	for _, c := range []struct {
		what   string
		change func()
		draws  [2]bool
	}{
		{"the start", func() {}, [2]bool{true, false}},
		{"a view", func() { l.View = debugviews.Depth }, [2]bool{true, false}},
		{"a size", func() { l.Width-- }, [2]bool{true, false}},
		{"a light", func() { eval(t, l, "$('#lamp').radius(3)") }, [2]bool{true, false}},
		{"a room", func() { eval(t, l, "$.re2dWorld.span('hall').light(1)") }, [2]bool{true, false}},
		{"a question", func() { eval(t, l, "$.re2dWorld.debug.explain(1, 1)") }, [2]bool{false, false}},
		{"a flicker", func() { eval(t, l, "$('#lamp').flicker({rate: 5})") }, [2]bool{true, true}},
		{"a pause", func() { l.Paused = true }, [2]bool{false, false}},
		{"a step", l.StepOnce, [2]bool{true, false}},
		{"flying", func() { must(t, l.Input.Hold("w")) }, [2]bool{true, true}},
	} {
		if c.change(); [2]bool{tick(t, l), tick(t, l)} != c.draws {
			t.Errorf("after %s, two ticks do not draw %v", c.what, c.draws)
		}
	}
}

func TestTickScalesAndBoundsTime(t *testing.T) {
	l := open(t, house(""))
	l.TimeScale = 0.5
	if _, err := l.Tick(7); err != nil || l.State().Time != 0.05 {
		t.Errorf("a stall of 7 s at half speed has taken %v s, %v", l.State().Time, err)
	}
}
