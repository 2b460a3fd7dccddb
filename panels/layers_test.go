//go:build cgo && linux

package panels

import (
	"fmt"
	"testing"

	"re2dlab/lab"
)

func TestTheLayersPanelShowsItselfAndWhatTheKeysRefresh(t *testing.T) {
	u := startWith(t, writeScene(t, nil), Options{Lab: lab.Options{Width: 1280, Height: 720}})
	if u.settle(); u.dock.Shown("Layers") {
		t.Error("the panel is in front in a scene without layers")
	}
	if err := u.opener.open("parallax"); err != nil {
		t.Fatal(err)
	}
	u.lab.Paused = true
	u.find("Layers/ring")
	u.find("Layers/0 columns")
	v := u.lab.Viewer.Renderer.Viewport()
	totem := v.Totem.Tile
	u.click("Viewport/picture")
	u.t.Cleanup(func() { u.send("keyup", "d") })
	u.send("keydown", "d")
	u.until("the totem to step", func() bool { return v.Totem.Tile.X >= totem.X+3 })
	u.keyUp("d")
	columns := 0
	for n, last := u.lab.History().Range(); n <= last; n++ {
		columns += u.lab.History().Refreshed(n).Columns
	}
	if columns < 3 || !u.sees(fmt.Sprintf("Layers/%d columns", columns)) {
		t.Errorf("the panel does not count the %d columns that were refreshed", columns)
	}
	u.shot("layers")
	u.click("Layers/3")
	u.click("Layers/As stored")
	if p := contentOf[*layersPanel](u); p.layer != 3 || !p.stored || u.clipped() != nil {
		t.Errorf("layer %d, as stored %v, clipped %q", p.layer, p.stored, u.clipped())
	}
	u.click("Layers/2")
	u.click("Layers/Enlarge")
	u.moveTo(u.at("Layers/ring", 0.3, 0.7))
	u.shot("layers-stored")
}
