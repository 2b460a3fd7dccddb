package bundle

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/color"
	"maps"
	"slices"
	"testing"

	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/payload"
	"re2dlab/lab/internal/script/engine"
	"re2dlab/world/scroll"
)

// The first release packed this, unencrypted, with every kind of file in it. It starts with
// scrolling layers; its function load adds a map, a sheet and a character. Never make it again.
const layersPayload = "testdata/v1-layers.re2dpayload"

func TestAReleasedPayloadOpensWithTheSameContent(t *testing.T) {
	data := read(t, layersPayload)
	p, err := payload.Decode(data)
	must(t, err)
	got := fmt.Sprintln(p.Name, p.Entry, p.Dialect, slices.Sorted(maps.Keys(p.Scripts))) +
		fmt.Sprintln(slices.Sorted(maps.Keys(p.Files)))
	const want = "town main.js QuickJS 2026-06-04, bytecode 5 [lib/later.js main.js]\n" +
		"[art/green.png art/hero.json art/pig.character.json art/pig.png art/red.texture art/синий.png " +
		"maps/first.re2dmap maps/town.tmx/layers.json project.json]\n"
	if got != want {
		t.Errorf("it holds\n%swant\n%s", got, want)
	}
	// This holds for as long as Encode writes version 1.
	if !bytes.Equal(p.Encode(false), data) {
		t.Error("it is written with other bytes, though the version is the same")
	}

	stored := p.Files[files.PackedLayers("maps/town.tmx")]
	scene := &scroll.Scene{}
	must(t, json.Unmarshal(stored, scene))
	written, err := json.Marshal(scene)
	must(t, err)
	if !bytes.Equal(written, stored) {
		t.Errorf("its layers are now\n%s\nand were\n%s", written, stored)
	}
}

func TestAReleasedPayloadPlays(t *testing.T) {
	data := read(t, layersPayload)
	p, err := payload.Decode(data)
	must(t, err)
	if p.Dialect != engine.Dialect {
		t.Skipf("its scripts are for %s", p.Dialect)
	}
	l := play(t, data)
	picture, err := l.Screenshot()
	must(t, err)
	if got := picture.RGBAAt(24, 13); got != (color.RGBA{0, 200, 0, 255}) {
		t.Errorf("its green tiles are %v", got)
	}
	wantValue(t, l, "load(), [$.world.spanAt(1, 1, 1).room, $('*').length]", `["hall",2]`)
	must(t, l.Problems().Err())
}
