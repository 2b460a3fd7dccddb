package tiled_test

import (
	"fmt"
	"image"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"re2dlab/world/tiled"
)

// small returns a map of 2x1 cells whose first tileset has tiles 1 to 4, with more elements.
func small(body string) folder {
	return folder{"sheet.png": sheet(), "broken.tsx": "<tileset",
		"m.tmx": `<map width="2" height="1" tilewidth="2" tileheight="2">
<tileset firstgid="1" name="a" tilewidth="2" tileheight="2" margin="1" spacing="1"><image source="sheet.png"/></tileset>
` + body + `</map>`}
}

func cells(attributes, list string) string {
	return `<layer name="l" ` + attributes + `><data encoding="csv">` + list + `</data></layer>`
}

// second is a tileset that starts at 10.
func second(body string) string {
	return `<tileset firstgid="10" name="b" tilewidth="2" tileheight="2">` + body + `</tileset>`
}

func mustRead(t *testing.T, files folder, name string) *tiled.Map {
	t.Helper()
	m, err := tiled.Read(files.read, name)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

const (
	goneTileset = `<tileset firstgid="10" source="gone.tsx"/>`
	goneImage   = `<image source="gone.png"/>`
	sheetImage  = `<image source="sheet.png"/>`
)

func TestAHarmlessFlawGivesOneWarningAndTheRest(t *testing.T) {
	plain := cells("", "1,2")
	for _, c := range []struct{ body, cells, warning string }{
		{cells("", "1,312"), "[1 0]",
			`m.tmx:3:18: layer "l", column 1, row 0: tile 312 is in no tileset ("a" ends at 4)`},
		{cells("", "5,6"), "[0 0]",
			`column 0, row 0: tile 5 is in no tileset ("a" ends at 4); it is left out, as are 1 more`},
		{cells("", "1.0,2e0"), "[1 2]", `m.tmx:3:18: layer "l": cell 1 is written 1.0, and is read as tile 1`},
		{cells("", "1,-2147483646"), "[1 80000002]", `cell 2 is written -2147483646, and is read as tile 2`},
		{cells("", ""), "[0 0]", `the data has 0 cells, and its size needs 2; the rest are empty`},
		{`<layer name="l"/>`, "[0 0]", `m.tmx:3:1: layer "l": the data has 0 cells`},
		{`<layer><data><tile gid="3"/></data></layer>`, "[3 0]", `the data has 1 cells`},
		{cells(`opacity="1.5"`, "1,2"), "[1 2]", `has opacity 1.5, which counts as 1`},
		{cells(`offsetx="nan"`, "1,2"), "[1 2]", `has offsetx "nan", which counts as 0`},
		{cells(`tintcolor="#12"`, "1,2"), "[1 2]", `has tintcolor "#12", which is ignored`},
		{cells(`visible="yes"`, "1,2"), "[1 2]", `has visible "yes", which counts as true`},
		{goneTileset + plain, "[1 2]",
			`m.tmx:3:1: cannot read the tileset gone.tsx: file does not exist; the map is drawn`},
		{goneTileset + cells(`visible="0"`, "1,10"), "[1 0]", `cannot read the tileset gone.tsx`},
		{`<tileset firstgid="10" source="broken.tsx"/>` + plain, "[1 2]", `broken.tsx:1:9: the file ends before`},
		{second(goneImage) + plain, "[1 2]", `cannot read the picture gone.png`},
		{second(`<image source="broken.tsx"/>`) + plain, "[1 2]", `not a PNG`},
		{second(`<tile id="0">`+goneImage+`</tile><tile id="1">`+sheetImage+`</tile>`) + cells("", "1,11"),
			"[1 b]", `gone.png`},
		{second(`<tile id="0" x="9">`+sheetImage+`</tile>`) + plain, "[1 2]", `outside its picture of 7x7`},
		{second(sheetImage+`<tile id="0"><animation><frame tileid="99" duration="5"/></animation></tile>`) +
			cells("", "1,10"), "[1 a]", `tile 0 is animated with tile 99, which tileset "b" does not have`},
		{second(`<tileoffset x="0.5"/>`) + plain, "[1 2]", `has x 0.5, which counts as 1`},
		{`<tileset firstgid="10" objectalignment="middle"/>` + plain, "[1 2]", `unknown objectalignment "middle"`},
		{plain + `<imagelayer visible="0">` + goneImage + `</imagelayer>`, "[1 2]", `gone.png`},
		{plain + `<objectgroup><object id="7" gid="99"/></objectgroup>`, "[1 2]", `object 7: tile 99 is in no tileset`},
		{plain + `<objectgroup><object template="gone.tx"/><object template="gone.tx"/></objectgroup>`,
			"[1 2]", `gone.tx`},
		{goneTileset + plain + `<objectgroup><object gid="10" visible="0"/></objectgroup>`, "[1 2]", `gone.tsx`},
	} {
		m, err := tiled.Read(small(c.body).read, "m.tmx")
		if err != nil {
			t.Errorf("%s: %v", c.body, err)
			continue
		}
		got := fmt.Sprintf("%x", m.Layers[0].Cells)
		if got != c.cells || len(m.Warnings) != 1 {
			t.Errorf("%s has the cells %s, want %s, and the warnings %v", c.body, got, c.cells, m.Warnings)
			continue
		}
		if w := m.Warnings[0]; !strings.Contains(fmt.Sprintf("%v: %s", w.Source, w.Message), c.warning) {
			t.Errorf("%s warns %v, want %s", c.body, w, c.warning)
		}
	}
}

func TestALostFileThatShowsIsAnError(t *testing.T) {
	animated := `<tile id="1">` + sheetImage + `<animation><frame tileid="0" duration="5"/></animation></tile>`
	for _, body := range []string{
		goneTileset + cells("", "1,10"),
		goneTileset + `<objectgroup><object gid="12"/></objectgroup>`,
		second(goneImage) + cells("", "1,10"),
		second(`<tile id="0">`+goneImage+`</tile>`) + cells("", "1,10"),
		second(`<tile id="0">`+goneImage+`</tile>`+animated) + cells("", "1,11"),
		second(goneImage) + `<imagelayer>` + goneImage + `</imagelayer>`,
	} {
		_, err := tiled.Read(small(body).read, "m.tmx")
		wantError(t, err, "cannot read the")
	}
}

// A built program would otherwise differ from its folder.
func TestAFileThatMayNotBeReadIsAnErrorEvenIfUnused(t *testing.T) {
	files := small(goneTileset)
	_, err := tiled.Read(func(name string) ([]byte, error) {
		if name == "gone.tsx" {
			return nil, fs.ErrPermission
		}
		return files.read(name)
	}, "m.tmx")
	wantError(t, err, "gone.tsx: permission denied")
}

func TestOldLayersLieAtTheirXAndY(t *testing.T) {
	for body, want := range map[string]tiled.Vec{
		`<imagelayer x="64" y="32"/>`:             {X: 64, Y: 32},
		`<imagelayer x="64" y="32" offsetx="8"/>`: {X: 8},
		cells(`x="3" y="1"`, "1,2"):               {X: 6, Y: 2},
		`<objectgroup x="3" y="1"/>`:              {},
	} {
		if got := mustRead(t, small(body), "m.tmx").Layers[0].Offset; got != want {
			t.Errorf("%s lies at %v, want %v", body, got, want)
		}
	}
}

func TestAnInfiniteMapMayHaveALayerWithoutChunks(t *testing.T) {
	files := small(cells(`width="2" height="1"`, "1,2"))
	files["m.tmx"] = strings.Replace(files["m.tmx"], "<map ", `<map infinite="1" `, 1)
	if m := mustRead(t, files, "m.tmx"); m.Bounds != image.Rect(0, 0, 2, 1) || m.Layers[0].At(1, 0) != 2 {
		t.Errorf("the map covers %v with %v", m.Bounds, m.Layers[0].Cells)
	}
}

func TestAnAnimationStopsOnAFrameOfNoLength(t *testing.T) {
	for durations, want := range map[[3]int]string{
		{100, 100, 100}: "0120", {100, 100, 0}: "0122", {100, 0, 100}: "0111", {0, 100, 100}: "0000",
	} {
		frames := ""
		for id, duration := range durations {
			frames += fmt.Sprintf(`<frame tileid="%d" duration="%d"/>`, id, duration)
		}
		m := mustRead(t, small(second(sheetImage+`<tile id="5"><animation>`+frames+`</animation></tile>`)), "m.tmx")
		got := ""
		for step := range 4 {
			got += fmt.Sprint(m.Tile(15).At(100 * step).ID)
		}
		if got != want {
			t.Errorf("frames of %v ms show %s, want %s", durations, got, want)
		}
	}
}

func TestATileObjectKeepsItsAspectInTheMiddleOfItsBox(t *testing.T) {
	m := mustRead(t, small(`<tileset firstgid="10" tilewidth="2" tileheight="2" fillmode="preserve-aspect-fit">`+
		sheetImage+`<tileoffset x="1" y="0"/></tileset>
		<objectgroup><object gid="10" x="64" y="96" width="96" height="32"/></objectgroup>`), "m.tmx")
	o := m.Layers[0].Objects[0]
	if got := fmt.Sprint(o.Place(tiled.Vec{}), o.DrawnSize(), o.Size); got != "{112 64} {32 32} {96 32}" {
		t.Errorf("its picture's corner and size, and its own size, are %s", got)
	}
}

// list writes properties with their names in order.
func list(p tiled.Properties) string {
	var all []string
	for _, name := range slices.Sorted(maps.Keys(p)) {
		all = append(all, strings.TrimSuffix(name+"="+p[name].Value+"/"+p[name].Choice, "/"))
	}
	return strings.Join(all, " ")
}

const oldMap = `{"width": 1, "height": 1, "tilewidth": 2, "tileheight": 2,
"properties": {"sky": "up.png", "tileSize": 2}, "propertytypes": {"sky": "file", "tileSize": "int"},
"layers": [{"type": "tilelayer", "data": [2], "properties": {}}],
"tilesets": [{"firstgid": 1, "tileproperties": {"1": {"height": 3}},
 "tiles": {"0": {"image": "../sheet.png"},
  "1": {"image": "../sheet.png", "type": "rock", "animation": [{"tileid": 0, "duration": 9}]}}}]}`

func TestJSONFromBeforeTiled12IsRead(t *testing.T) {
	m := mustRead(t, folder{"sheet.png": sheet(), "sets/old.json": oldMap}, "sets/old.json")
	tile := m.Tile(m.Layers[0].At(0, 0))
	got := fmt.Sprintln(list(m.Properties), tile.Class, list(tile.Properties), tile.At(0).ID, len(m.Warnings))
	if want := "sky=sets/up.png tileSize=2 rock height=3 0 0\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
