package lab_test

import (
	"bytes"
	"image"
	"testing"

	"re2dlab/lab"
	"re2dlab/lab/background"
	"re2dlab/renderer"
)

// openBeside opens a scene whose live pictures are drawn on a second device. tick waits for the next of those.
func openBeside(t *testing.T, files map[string]string) (l *lab.Lab, tick func()) {
	t.Helper()
	woken := make(chan struct{}, 1000)
	beside := background.New(func() (*renderer.Device, error) {
		return renderer.OpenDevice(renderer.DeviceOptions{Software: true})
	}, func() { woken <- struct{}{} })
	t.Cleanup(func() {
		if err := beside.Close(); err != nil {
			t.Error(err)
		}
	})
	l = open(t, files)
	l.Viewer.DrawBeside(beside, true)
	return l, func() {
		t.Helper()
		for {
			drew, err := l.Tick(0.01)
			if err != nil {
				t.Fatal(err)
			}
			if drew || !l.Viewer.Busy() {
				return
			}
			<-woken
		}
	}
}

func TestPicturesFromTheBackgroundAreTheSame(t *testing.T) {
	files := house(`let n = 0; $.update(() => {
		$("#lamp").at(6 + Math.sin(++n), 4);
		if (n % 3 == 0) $("<sprite>", {texture: "p" + (n % 2) + ".png", x: 8, y: 3 + n / 9, size: [0.3, 0.3]});
		$.re2dWorld.material("grey", {color: n % 2 ? "#808080" : "#909080"});
	});`)
	files["p0.png"], files["p1.png"] = solidPNG(255, 0, 0), solidPNG(0, 255, 0)
	l, tick := openBeside(t, files)
	l.Viewer.TimePasses = true
	measured := l.Viewer.Dissect(2)
	for !measured.Done() || l.Frame() < 6 {
		tick()
	}
	if found, err := measured.Wait(); err != nil || len(found.Passes) != 2 {
		t.Errorf("measured beside them, a frame has %+v (%v)", found, err)
	}
	l.Paused = true
	for tick(); l.Viewer.Busy(); {
		tick()
	}
	shown := l.Viewer.Shown()
	if shown.Image == nil || shown.Size != image.Pt(width, height) || !bytes.Equal(shown.Image.Pix, screenshot(t, l).Pix) {
		t.Error("the last picture is not the scene's")
	}
	wantProblems(t, l)
}
