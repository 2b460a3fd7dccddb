package bundle

import (
	"bytes"
	"image/color"
	"os"
	"testing"
)

func TestBuiltLayersLookAsTheirFolderDoes(t *testing.T) {
	tmx := func(picture string) string {
		return `<map width="1" height="1" tilewidth="1" tileheight="1"><tileset firstgid="1" tilewidth="1" tileheight="1"><image source="` + picture + `"/></tileset>
		<layer name="ground"><data encoding="csv">1</data></layer></map>`
	}
	dir := write(t, map[string]string{
		"main.js": `$.layers.load("maps/first.tmx");`, "art/grey.png": dot(color.RGBA{99, 99, 99, 255}),
		"maps/first.tmx": tmx("../art/green.png"), "maps/later.tmx": tmx("../art/синий.png"),
	})
	steps := []string{
		"0", "$.layers.load('maps/later.tmx', 1).show()", "$.layers.sprite({texture: 'art/grey.png', x: 2})",
		"$.layers.create({tileset: 'art/grey.png', tile: 1, width: 2, height: 2}, 1).layer(0).tile(0, 0, 1)", "$.re2dWorld.load('maps/later.tmx')",
	}
	folder, built := open(t, dir), play(t, packed(t, dir, Options{}).Encode(false))
	var pictures [][]byte
	for _, code := range steps {
		wantValue(t, folder, code+", 0", "0")
		picture, err := folder.Screenshot()
		must(t, err)
		pictures = append(pictures, picture.Pix)
	}
	must(t, os.RemoveAll(dir))
	for i, code := range steps {
		wantValue(t, built, code+", 0", "0")
		picture, err := built.Screenshot()
		if must(t, err); !bytes.Equal(picture.Pix, pictures[i]) || i > 0 && bytes.Equal(pictures[i], pictures[i-1]) {
			t.Errorf("after %s the built scene differs from its folder, or nothing has changed", code)
		}
	}
}
