package lab_test

import (
	"image/color"
	"os"
	"path/filepath"
	"testing"
)

const townMap = `<map orientation="orthogonal" width="3" height="3" tilewidth="4" tileheight="4">
<tileset firstgid="1" source="sets/tiles.tsx"/>
<layer name="ground"><data encoding="csv">1,1,1, 1,1,1, 1,1,1</data></layer>
</map>`

const townTiles = `<tileset name="tiles" tilewidth="4" tileheight="4"><image source="tiles.png"/>
<tile id="0"><properties><property name="height" value="1"/></properties></tile></tileset>`

func TestATiledMapIsFollowedWithItsTilesetsAndPictures(t *testing.T) {
	for how, entry := range map[string]string{"bare": "maps/town.tmx", "by a script": ""} {
		t.Run(how, func(t *testing.T) {
			dir := writeFiles(t, t.TempDir(), map[string]string{
				"maps/town.tmx": townMap, "maps/sets/tiles.tsx": townTiles, "maps/sets/tiles.png": solidPNG(0, 200, 0), "main.js": `$.re2dWorld.load("maps/town.tmx");`,
			})
			l := watchPath(t, filepath.Join(dir, entry))
			change := func(name, text string) {
				writeFiles(t, dir, map[string]string{name: text})
				l.Reloader.Settle()
			}
			want := func(floor string, c color.RGBA) {
				t.Helper()
				wantEval(t, l, "$.re2dWorld.camera({x: 1.5, y: -1.5, h: 5, pitch: -90}), $.world.spanAt(1.5, -1.5, 4).floor", floor)
				if got := centre(t, l); got != c {
					t.Errorf("the ground is %v, want %v", got, c)
				}
			}
			want("1", color.RGBA{0, 200, 0, 255})
			change("maps/sets/tiles.png", solidPNG(0, 0, 200))
			want("1", color.RGBA{0, 0, 200, 255})
			change("maps/sets/tiles.tsx", replace(t, townTiles, `value="1"`, `value="2"`))
			want("2", color.RGBA{0, 0, 200, 255})
			change("maps/town.tmx", replace(t, townMap, " 1,1,1,", " 1,9,1,"))
			wantProblems(t, l, `town.tmx:3:22: layer "ground", column 1, row 1: tile 9 is in no tileset`)
			want("2", color.RGBA{0, 0, 200, 255})
			change("maps/town.tmx", replace(t, townMap, "</map>", `<objectgroup><object gid="1" x="0" y="4"/></objectgroup></map>`))
			wantEval(t, l, "$('billboard').length", "1")
			must(t, os.Remove(filepath.Join(dir, "maps/sets/tiles.png")))
			l.Reloader.Settle()
			wantProblems(t, l, "cannot read the picture")
			change("maps/sets/tiles.png", solidPNG(200, 0, 0))
			change("maps/town.tmx", townMap)
			wantProblems(t, l)
			wantEval(t, l, "$('billboard').length", "0")
			want("2", color.RGBA{200, 0, 0, 255})

			capture := filepath.Join(t.TempDir(), "town.re2dcapture")
			must(t, l.SaveCapture(capture))
			l = openPath(t, capture)
			want("2", color.RGBA{200, 0, 0, 255})
		})
	}
}
