//go:build cgo && linux

package panels

import (
	"bytes"
	"os"
	"testing"

	"re2dlab/lab"
	"re2dlab/lab/display"
	"re2dlab/scenes/scenetest"
)

func TestPlayerShowsTheSceneAloneAndGivesItAllInput(t *testing.T) {
	u := startWith(t, writeScene(t, map[string]string{"main.js": `$.re2dWorld.load("map.re2dmap");
		$.window.on("resize", ({w, h}) => $.window.title(w + "x" + h));
		$.update(() => {
			if ($.input.pressed("mouseleft")) $.window.title($.input.mouse().x + "," + $.input.mouse().y);
			if ($.input.pressed("f5")) $.window.cursor("hidden");
		});`}), Options{Player: true, Lab: lab.Options{Width: 160, Height: 90}})
	u.xdotool("windowsize", u.id, "200", "100")
	u.until("the new size", func() bool { return u.pace.title == "200x100" })
	want, err := u.lab.Screenshot()
	if err != nil {
		t.Fatal(err)
	}
	scenetest.WantDetail(t, "the scene", want)
	if !bytes.Equal(u.screen().Pix, want.Pix) {
		t.Error("the window does not show exactly the scene's picture")
	}
	u.xdotool("mousemove", "--window", u.id, "30", "20")
	u.until("the pointer", func() bool { return u.lab.Input.X == 30 })
	u.xdotool("click", "1")
	u.until("the click", func() bool { return u.pace.title == "30,20" })
	u.xdotool("key", "F5", "F11")
	u.until("the keys", func() bool { return u.player.asked.Window == display.Window{Fullscreen: true, HideCursor: true} })
	u.restart()
	if kept, _ := os.ReadDir(os.Getenv("XDG_CONFIG_HOME")); len(kept) > 0 {
		t.Errorf("the player has kept %v", kept)
	}
}
