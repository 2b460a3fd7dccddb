package main

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"re2dlab/scenes/scenetest"
)

// capped returns the same user, whose programs die past 1 GB of memory or 20 s of processor time.
func (u *user) capped() *user {
	other := *u
	other.before = "ulimit -d 1048576; ulimit -t 20"
	return &other
}

// claiming returns a PNG that says it has a size, and holds one pixel.
func claiming(width, height uint32) string {
	file := scenetest.PNG(1, 1, func(int, int) color.NRGBA { return color.NRGBA{} })
	binary.BigEndian.PutUint32(file[16:], width)
	binary.BigEndian.PutUint32(file[20:], height)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return string(file)
}

func TestMapsPastALimitAreRefusedUnderACap(t *testing.T) {
	u := newUser(t).capped()
	const air = `"floor": 0, "ceiling": 3, "polygon": [[0,0], [4,0], [4,4]]`
	many := func(key string, count int) string {
		return fmt.Sprintf(`{%q: [%s]}`, key, strings.Repeat("{},", count))
	}
	for _, c := range [][2]string{
		{strings.Replace(cellMap, "[4,4]", "[NaN,4]", 1), "NaN is not JSON"},
		{strings.Replace(cellMap, "[4,4]", "[1e999,4]", 1), "1e999"},
		{strings.Replace(cellMap, "[4,4]", "[1e300,4]", 1), "16384"},
		{strings.Replace(cellMap, `"floor": 0`, `"floor": {"a": 1e300, "b": 0, "c": 0}`, 1), "floor"},
		{strings.Replace(cellMap, `"floor": 0`, `"floor": {"from": 0, "to": 1, "along": [[0,0], [4,0]], "steps": 1e9}`, 1), "at most 10000"},
		{strings.Repeat("[", 10_000_000), "nesting is deeper than the limit of 64"},
		{"[" + strings.Repeat("0,", 32_000_000) + "]", "more than the limit of 32000000 values"},
		{`{"rooms": [{"id": "a", "in": "b", ` + air + `}, {"id": "b", "in": "a", ` + air + `}]}`, `"a"`},
		{many("rooms", 1_000_001), "the limit is 1000000"},
		{many("lights", 4097), "the limit is 4096"},
		{many("sprites", 65537), "the limit is 65536"},
		{`{"materials": "/dev/zero"}`, "not an ordinary file"},
	} {
		u.write("m.re2dmap", c[0])
		u.run("compile m.re2dmap", badInput, c[1])
	}
	u.must(os.Truncate(filepath.Join(u.dir, "m.re2dmap"), 1<<32))
	for _, line := range []string{"compile m.re2dmap", "import m.re2dmap -o out", "golden diff m.re2dmap m.re2dmap", "report m.re2dmap"} {
		u.run(line, badInput, " 256")
	}
}

func TestTiledMapsPastALimitAreRefusedUnderACap(t *testing.T) {
	u := newUser(t).capped()
	u.write("huge.png", claiming(60000, 60000))
	for _, c := range [][2]string{
		{`<imagelayer><image source="huge.png"/></imagelayer>`, "60000x60000; the limits are"},
		{`<objectgroup><object x="NaN"/></objectgroup>`, "it must be a number"},
		{`<layer width="16384" height="16384"><data encoding="csv">1</data></layer>`, "limit"},
		{strings.Repeat("<group>", 1_000_000), "nesting is deeper than the limit of 64"},
	} {
		u.write("m.tmx", `<map width="1" height="1" tilewidth="4" tileheight="4">`+c[0]+`</map>`)
		u.run("import m.tmx -o out", badInput, c[1])
	}
	u.write("m.tmj", `{"layers": `+strings.Repeat("[", 10_000_000))
	u.run("import m.tmj -o out", badInput, "nesting is deeper than the limit of 64")
	u.run("golden diff huge.png huge.png", badInput, "60000x60000 pixels; the limits are")
}

// The object is a ramp of thousands of pieces, each of which takes its sides' colour from the whole picture.
func TestAStretchedTileIsImportedUnderACap(t *testing.T) {
	u := newUser(t).capped()
	u.write("tile.png", string(scenetest.Texels("rrrr rrrr rrrr rrrr")))
	u.write("m.tmx", `<map width="1" height="1" tilewidth="4" tileheight="4">
		<tileset firstgid="1" tilewidth="4" tileheight="4"><image source="tile.png"/></tileset>
		<objectgroup><properties><property name="riseEast" value="0.5"/></properties>
		<object gid="1" width="24000" height="160"><properties><property name="billboard" value="false"/></properties></object></objectgroup></map>`)
	u.run("import m.tmx -o out", 0)
}

func TestScenesPastALimitAreRefusedUnderACap(t *testing.T) {
	u := newUser(t).withGPU().capped()
	u.write("cell/huge.png", claiming(60000, 60000))
	u.write("cell/wide.png", claiming(16384, 4097))
	var materials []string
	for i := range 5 {
		u.write(fmt.Sprintf("cell/%d.png", i), claiming(8192, 8192))
		materials = append(materials, fmt.Sprintf(`"m%d": {"albedo": "%[1]d.png"}`, i))
	}
	u.write("cell/gallery.re2dmap", strings.Replace(cellMap, "{", `{"materials": {`+strings.Join(materials, ",")+"},", 1))
	u.must(os.Symlink("..", filepath.Join(u.dir, "cell/up")))
	for _, c := range [][2]string{
		{`$("<billboard>").texture("huge.png")`, "60000x60000; the limits are"},
		{`$("<billboard>").texture("wide.png")`, "16384x4097; the limits are"},
		{`$.re2dWorld.load("gallery.re2dmap")`, "with 4.png the pictures pass the limit of 256 megapixels"},
		{`$("<light>").at(NaN, 0)`, "not NaN"},
		{`$.re2dWorld.camera({x: 1e300})`, "x must be at most"},
		{`for (;;) $("<light>")`, "4096"},
		{`let deep = []; for (let i = 0; i < 100; i++) deep = [deep]; $.re2dWorld.post({tint: deep})`, "nesting is deeper than the limit of 64"},
		{`for (const kept = []; ; ) kept.push(new Uint8Array(1 << 26))`, "the limit is 256 MB"},
		{`for (;;);`, "ran for more than 2s"},
		{`const a = []; a[4e9] = 1; a.indexOf(2)`, "ran for more than 2s"},
		{`throw null`, "the script threw null"},
		{`$.re2dWorld.load("../bad.re2dmap")`, "outside the scene's folder"},
		{`import "./up/broken/main.js"`, "outside the scene's folder"},
	} {
		u.write("cell/main.js", `$.re2dWorld.load("cell.re2dmap");`+c[0])
		u.run("shot cell -o a.png", badInput, c[1])
	}
	u.run("shot cell/cell.re2dmap -o a.png --width 16384 --height 16384", badInput, "64 megapixels")
	u.input = strings.Repeat(" ", 17<<20) + "{}\n" + `{"cmd": "ping"}`
	if out := u.run("cell/cell.re2dmap --agent --headless --width 8 --height 8", 0); !strings.Contains(out, "limit of 16 MB") || !strings.Contains(out, `"ok":true`) {
		t.Errorf("the agent said %q", out)
	}
}
