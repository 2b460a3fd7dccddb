package lab_test

import (
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"re2dlab/lab"
	"re2dlab/lab/control"
	"re2dlab/world"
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
			change("maps/town.tmx", replace(t, townMap, " 1,1,1,", " 1,x,1,"))
			wantProblems(t, l, `town.tmx:3:22: layer "ground": cell 5 is "x"`)
			want("2", color.RGBA{0, 0, 200, 255})
			change("maps/town.tmx", replace(t, townMap, " 1,1,1,", " 9,1,1,"))
			wantProblems(t, l, `town.tmx:3:22: warning: layer "ground", column 0, row 1: tile 9 is in no tileset`)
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

// townWith returns the folder of townMap with more elements, whose tiles are green.
func townWith(t *testing.T, elements string) string {
	return writeFiles(t, t.TempDir(), map[string]string{
		"maps/town.tmx":       replace(t, townMap, "</map>", elements+"</map>"),
		"maps/sets/tiles.tsx": townTiles, "maps/sets/tiles.png": solidPNG(0, 200, 0),
	})
}

func TestATiledMapOpensWholeInOrbitWithASun(t *testing.T) {
	const block = `<objectgroup><object type="solid" x="0" y="8" width="4" height="4"/></objectgroup>`
	l := openPath(t, filepath.Join(townWith(t, block), "maps/town.tmx"))
	if l.Rig().Mode() != control.Orbit || len(l.State().Lights) != 1 || !l.State().Lights[0].Sun {
		t.Fatalf("it opens in %s with the lights %+v", l.Rig().Mode(), l.State().Lights)
	}
	lens := l.Camera().Lens(width, height)
	for _, corner := range []world.Vec3{{H: 1}, {X: 3, H: 1}, {Y: -3, H: -1}, {X: 3, Y: -3, H: -1}} {
		x, y, _ := lens.Project(corner)
		if x < 0 || x > width || y < 0 || y > height || y > height/10 && y < height*9/10 {
			t.Errorf("the corner %v is at (%.0f, %.0f), and not just inside the top or bottom", corner, x, y)
		}
	}
	eval(t, l, "$.re2dWorld.camera({x: 2.5, y: -0.5, h: 5, pitch: -90})")
	if got := centre(t, l); got != (color.RGBA{0, 200, 0, 255}) {
		t.Errorf("in the sun the ground is %v, and not as in Tiled", got)
	}
	eval(t, l, "$.re2dWorld.camera({x: 1.3, y: -2.3})")
	if got := centre(t, l); got.G < 110 || got.G > 140 {
		t.Errorf("in the block's shadow the ground is %v", got)
	}
}

func TestATiledMapKeepsItsStartAndMayRefuseTheSun(t *testing.T) {
	dir := townWith(t, `<properties><property name="sun" value="false"/></properties>
		<objectgroup><object type="start" x="4" y="8" rotation="90"/></objectgroup>`)
	l := openPath(t, filepath.Join(dir, "maps/town.tmx"))
	if c := l.Camera(); c.X != 1 || c.Y != -2 || c.Yaw != 90 || len(l.State().Lights) != 0 {
		t.Errorf("it opens at %+v with the lights %+v", c, l.State().Lights)
	}
}

func TestATiledProjectIsFoundFollowedAndCopied(t *testing.T) {
	const project = `{"folders": ["maps"], "propertyTypes": [
		{"type": "class", "name": "light", "members": [{"name": "radius", "type": "float", "value": 3}]}]}`
	dir := townWith(t, `<objectgroup><object name="lamp" type="light" x="4" y="4"/></objectgroup>`)
	name := filepath.Join(dir, "maps/town.tmx")
	wantEval(t, openPath(t, name), `$("#lamp").radius()`, "8")

	writeFiles(t, dir, map[string]string{"game.tiled-project": project})
	l := watchPath(t, name)
	wantEval(t, l, `$("#lamp").radius()`, "3")
	writeFiles(t, dir, map[string]string{"game.tiled-project": replace(t, project, "3", "5")})
	l.Reloader.Settle()
	wantEval(t, l, `$("#lamp").radius()`, "5")

	writeFiles(t, dir, map[string]string{"maps/main.js": `$.re2dWorld.load("town.tmx");`})
	copied := filepath.Join(t.TempDir(), "copy")
	_, err := lab.NewScene(copied, filepath.Join(dir, "maps"), lab.Options{})
	if err == nil || !strings.Contains(err.Error(), "game.tiled-project lies outside") {
		t.Errorf("a copy takes the project unasked: %v", err)
	}
	_, err = lab.NewScene(copied, filepath.Join(dir, "maps"), lab.Options{Add: []string{dir}})
	must(t, err)
	wantEval(t, openPath(t, copied), `$("#lamp").radius()`, "5")
}
