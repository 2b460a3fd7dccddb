package terrain_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"re2dlab/world"
	"re2dlab/world/tiled"
)

// stopping is a tileset whose tiles 10 and 11 stop on their second frame, and are clear on the left until then.
const stopping = `<tileset firstgid="10" tilewidth="4" tileheight="4"><image source="tiles.png"/>
<tile id="0"><animation><frame tileid="3" duration="100"/><frame tileid="6" duration="0"/></animation></tile>
<tile id="1"><animation><frame tileid="3" duration="300"/><frame tileid="3" duration="0"/></animation></tile></tileset>`

func csv(cells string) string { return `<layer><data encoding="csv">` + cells + `</data></layer>` }

func TestAnAnimationThatStopsStaysStopped(t *testing.T) {
	files := town(3, 1, stopping, csv("10,10,5"), csv("0,11,0"))
	_, s := load(t, files, "town.tmx")
	m, _ := tiled.Read(files.ReadFile, "town.tmx")
	area := image.Rect(0, 0, 12, 4)
	for _, milliseconds := range []int{0, 150, 320, 450, 3_600_050} {
		s.State.Time = float64(milliseconds) / 1000
		wantPicture(t, fmt.Sprint("at ", milliseconds), fromAbove(s, area, 4), compose(m, area, milliseconds))
	}
}

func TestAnAnimationThatStopsOverOneThatRepeatsShowsItsEnd(t *testing.T) {
	files := town(1, 1, stopping, csv("10"), csv("6"))
	scene, s := load(t, files, "town.tmx")
	m, _ := tiled.Read(files.ReadFile, "town.tmx")
	area := image.Rect(0, 0, 4, 4)
	for _, milliseconds := range []int{150, 320, 520, 3_600_050} {
		s.State.Time = float64(milliseconds) / 1000
		wantPicture(t, fmt.Sprint("at ", milliseconds), fromAbove(s, area, 4), compose(m, area, milliseconds))
	}
	if !strings.Contains(scene.Warnings.Error(), "animations that stop") {
		t.Errorf("the warnings are %v", scene.Warnings)
	}
}

func TestStaleTilesAreCountedAndTheRestIsRaised(t *testing.T) {
	scene, s := raise(t, 3, 1, csv("2,99,99"))
	wantFloors(t, s, 0.5, -0.5, "1")
	skipped := scene.Counts["skipped tiles that are in no tileset"]
	if skipped != 2 || !strings.Contains(scene.Warnings.Error(), "column 1, row 0") {
		t.Errorf("the counts are %v, and the warnings %v", scene.Counts, scene.Warnings)
	}
}

func TestABillboardKeepsItsAspect(t *testing.T) {
	_, s := raise(t, 4, 2, `<tileset firstgid="10" tilewidth="4" tileheight="4" fillmode="preserve-aspect-fit">
		<image source="tiles.png"/></tileset>
		<objectgroup><object gid="10" x="0" y="8" width="16" height="8"/></objectgroup>`)
	if p := s.State.Sprites[0]; p.Size != (world.Vec2{X: 2, Y: 2}) || p.At.XY() != (world.Vec2{X: 2, Y: -2}) {
		t.Errorf("it has the size %v at %v", p.Size, p.At)
	}
}
