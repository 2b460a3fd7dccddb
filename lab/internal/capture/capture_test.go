package capture

import (
	"strings"
	"testing"

	"re2dlab/world"
)

func wantRefused(t *testing.T, data []byte, want string) {
	t.Helper()
	_, err := Decode(data)
	if err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestBadArchivesNameTheCause(t *testing.T) {
	whole := released(t, "everything.re2dcapture")
	wantRefused(t, whole[:len(whole)/2], "the capture is cut short")
	for head, want := range map[string]string{
		`{"Version": 2, "Title": 7}`:     "the capture has version 2, and this re2dlab reads up to 1",
		`{}`:                             "the capture is damaged: its capture.json has no version",
		`{"Version": 1, "Title": 7}`:     "the capture is damaged: json:",
		`{"Version": 1, "Files": ["a"]}`: "the capture is damaged: it has no files/0",
		`{"Version": 1}`:                 "the capture is damaged: it has no state",
	} {
		data, err := writeArchive([]entry{{headName, []byte(head)}, {worldName, nil}})
		if err != nil {
			t.Fatal(err)
		}
		wantRefused(t, data, want)
	}
}

func TestWhatCannotBeDrawnIsRefused(t *testing.T) {
	const misfit = "its state does not fit its world"
	refused := func(want string, change func(c *Capture)) {
		t.Helper()
		c := releasedCapture(t)
		change(c)
		data, err := c.Encode()
		if err != nil {
			t.Fatal(err)
		}
		wantRefused(t, data, "the capture is damaged: "+want)
	}
	refused("its picture is 0x", func(c *Capture) { c.Width = 0 })
	refused("", func(c *Capture) { c.Frozen.FOV = 180 })
	refused("", func(c *Capture) { c.Settings.Post.Pixel = 0 })
	refused(misfit, func(c *Capture) { c.State.Movers[0].Target = 2 })
	refused(misfit, func(c *Capture) { c.State.Sprites[0].Material = 99 })
	refused(misfit, func(c *Capture) { c.State.Decals[0].Surface = -2 })
	refused(misfit, func(c *Capture) { c.State.Rooms[99] = world.Room{} })
	refused("its scrolling layers", func(c *Capture) { c.Layers.Shown = 99 })
}
