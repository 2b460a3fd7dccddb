// Package riverside paints the art of the scene hd2d_riverside, and lays out its Tiled map.
package riverside

import (
	"fmt"
	"image"
	"strings"

	"re2dlab/scenes/internal/paint"
)

// MapFile is the name of the map among the files.
const MapFile = "riverside.tmx"

// plan is the land. Grass is . at the height of the village, : on the terrace and ^ on the hill.
// Paths are + and *, and steps the digits. The river is ~ and, above the fall, w. A field is f.
var plan = strings.Fields(`
^^^^^^^^^^^^^^^::::www::::^^^^^^^^^^
^^^^^^^^^^^^^^:::::www:::::^^^^^^^^^
^^^^^^^^^:::::::::wwww:::::::^^^^^^^
^^^^^^::::****::::www::::::::::^^^^^
^^^^::::::****::::www:::::::::::::^^
:::::::::::**:::::www:::::::::::::::
:::::::::::**:::::www:::::::::::::::
:::::::::::**::::~~~~~::::::::::::::
:::::::::::66::.~~~~~~~..:::::::::::
::::.......55...~~~~~~~........:::::
::.........44...~~~~~~~...........::
...........33....~~~~~..............
...........22....~~~~~..............
...........11....~~~~~..............
......++...++....~~~~~..............
.....+++++++++...~~~~~.....++.......
+++++++++++++++++~~~~~++++++++++++++
+++++++++++++++++~~~~~++++++++++++++
.......+++++++...~~~~~...++.........
........+++++....~~~~~...++.........
.................~~~~~~..++..fffff..
................~~~~~~~~+++..fffff..
................~~~~~~~~.....fffff..
...............~~~~~~~~~.....fffff..
..............~~~~~~~~~.............
.............~~~~~~~~~..............
.............~~~~~~~~...............
.............~~~~~~~~...............`)

const (
	terrace, hill         = 2.1, 3.6
	riverLevel, fallLevel = -0.75, terrace - 0.3
	// The bridge's north-west cell. It is two cells wide, and has a cell between each two of arch.
	bridgeX, bridgeY = 16, 16
)

var arch = []float64{0, 0.4, 0.7, 0.85, 0.85, 0.7, 0.4, 0}

// is reports whether a cell, or the nearest that is on the map, has one of some letters.
func is(x, y int, letters string) bool {
	return strings.IndexByte(letters, plan[max(0, min(y, len(plan)-1))][max(0, min(x, len(plan[0])-1))]) >= 0
}

// beside returns the sides of a cell that touch one of some letters.
func beside(x, y int, letters string) (sides int) {
	for i, step := range [4][2]int{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
		if is(x+step[0], y+step[1], letters) {
			sides |= 1 << i
		}
	}
	return sides
}

const green = ".:^"

// Files returns the pictures and the texts of the scene's art folder, by name.
func Files() (pictures map[string]*image.NRGBA, texts map[string][]byte) {
	d := &document{
		ground: &tileset{name: "ground", first: 1, columns: 16, classes: map[string]int{}},
		props:  &tileset{name: "props", first: 1001, classes: map[string]int{}},
	}
	d.addSides()
	d.addLand()
	d.addVillage()
	d.addPlants()
	pictures = map[string]*image.NRGBA{
		"sky.png": sky().NRGBA, "smoke.png": ball(0xffffff).NRGBA,
		"firefly.png": ball(0xc8f050).NRGBA, "shade.png": shade(tile).NRGBA,
	}
	for name, o := range costumes {
		pictures[name+".png"] = o.sheet().NRGBA
	}
	head := xmlHeader + fmt.Sprintf(`<map version="1.10" orientation="orthogonal" renderorder="right-down" `+
		`width="%d" height="%d" tilewidth="%d" tileheight="%[3]d" infinite="0" nextlayerid="%d" nextobjectid="%d">`,
		len(plan[0]), len(plan), tile, d.layers+1, d.objects+1)
	defaults := properties("side=cliff", "sideDepth=1.75", "align=yaw",
		"sky=sky.png", "ambient=0.58", "ambientColor=#9ca8ff")
	head += "\n " + defaults + "\n"
	texts = map[string][]byte{}
	for _, s := range []*tileset{d.ground, d.props} {
		text, sheet := s.write()
		texts[s.name+".tsx"], pictures[s.name+".png"] = []byte(text), sheet.NRGBA
		head += fmt.Sprintf(" <tileset firstgid=\"%d\" source=\"%s.tsx\"/>\n", s.first, s.name)
	}
	texts[MapFile] = []byte(head + d.String() + "</map>\n")
	return pictures, texts
}

// addSides adds the pictures that properties name.
func (d *document) addSides() {
	p := d.props
	p.add("cliff", cliff())
	p.add("depths", depths())
	p.add("bay", bay())
	p.add("bay-glow", bay().only(flame))
	p.animate("waterfall", riverFrames, riverBeat/2, waterfall)
	p.add("masonry", masonry())
	p.add("red-roof", shingles(ramp{0x4c2430, 0x7c3434, 0xa4483a, 0xc46244, 0xdc8454}))
	p.add("blue-roof", shingles(ramp{0x202c48, 0x2e4866, 0x3e6482, 0x54829a, 0x78a4b0}))
	p.add("door", door())
	p.add("door-glow", door().only(flame))
	p.add("attic", attic())
	p.add("attic-glow", attic().only(flame))
	p.add("lantern-glow", lantern().only(flame))
	p.add("timber", timber())
	p.add("railing", railing())
	p.add("crate", crate())
	p.add("staves", staves())
	p.add("awning", awning())
}

func (d *document) addLand() {
	on := func(letters string, gid func(x, y int) int) func(x, y int) int {
		return func(x, y int) int {
			if !is(x, y, letters) {
				return 0
			}
			return gid(x, y)
		}
	}
	d.tiles("village", on(".+f123456", d.soil))
	d.tiles("terrace", on(":*", d.soil), set("height", terrace))
	d.tiles("hill", on("^", d.soil), set("height", hill))
	d.tiles("river", on("~", d.stream), set("height", riverLevel), "side=depths")
	d.tiles("brook", on("w", d.stream), set("height", fallLevel), "side=waterfall")
	d.tiles("edges", d.edge)
	d.tiles("flowers", d.flowers)
	d.tiles("bridge", d.deck, "sideDepth=0.2", "side=timber")
}

func (d *document) soil(x, y int) int {
	part, variant := x%2+y%2*2, int(12*paint.Hash(x, y, 1))
	switch letter := plan[y][x]; {
	case is(x, y, green):
		return d.ground.add(fmt.Sprint("grass-", variant/2), lawn(variant/2)) | variant%2*flipX
	case letter == 'f':
		return d.ground.add("furrows", furrows())
	case letter == '*':
		return d.ground.add(fmt.Sprint("paving-", part), cobbles(part), "side=masonry")
	case letter >= '1' && letter <= '6':
		step := cobbles(1)
		step.box(0, tile-2, tile, 2, stone[5])
		height := set("height", terrace*float64(letter-'0')/7)
		return d.ground.add(fmt.Sprintf("step-%c", letter), step, height, "side=masonry") | x%2*flipX
	}
	return d.ground.add(fmt.Sprint("cobbles-", part), cobbles(part))
}

func (d *document) stream(x, y int) int {
	part := x%2 + y%2*2
	water := func(frame int) canvas { return river(part, frame) }
	return d.ground.animate(fmt.Sprint("river-", part), riverFrames, riverBeat, water)
}

func (d *document) edge(x, y int) int {
	switch banks, lawns := beside(x, y, green+"+"), beside(x, y, green); {
	case is(x, y, "~") && is(x, y-1, "w"):
		return d.ground.animate("churn", riverFrames, riverBeat, churn)
	case is(x, y, "~w") && banks != 0:
		water := func(frame int) canvas { return shallows(banks, frame) }
		return d.ground.animate(fmt.Sprint("shallows-", banks), riverFrames, riverBeat, water)
	case is(x, y, "+*f") && lawns != 0:
		return d.ground.add(fmt.Sprint("verge-", lawns), verge(lawns))
	}
	return 0
}

func (d *document) flowers(x, y int) int {
	luck := paint.Hash(x, y, 2)
	variant := int(1000*luck) % 4
	switch {
	case is(x, y, green) && luck < 0.4*paint.Hash(x/3, y/3, 3)-0.08:
		return d.ground.add(fmt.Sprint("blossoms-", variant), blossoms(variant))
	case is(x, y, "~") && y > 9 && beside(x, y, green) != 0 && luck < 0.3:
		return d.ground.add("lilies", lilies(1)) | variant%2*flipX
	}
	return 0
}

// deck is the bridge, and the jetty below it.
func (d *document) deck(x, y int) int {
	if i := x - bridgeX; i >= 0 && i < len(arch)-1 && (y == bridgeY || y == bridgeY+1) {
		height, rise := set("height", (arch[i]+arch[i+1])/2), set("riseEast", arch[i+1]-arch[i])
		return d.ground.add(fmt.Sprint("bridge-", i), planks(), height, rise)
	}
	if y == 21 && x >= 21 && x <= 23 {
		return d.ground.add("jetty", planks(), "height=-0.15")
	}
	return 0
}
