package tiled_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"re2dlab/world/tiled"
)

type folder map[string]string

func (f folder) read(name string) ([]byte, error) {
	if data, ok := f[name]; ok {
		return []byte(data), nil
	}
	return nil, fs.ErrNotExist
}

// sheet is 2x2 tiles of 2x2 pixels, with a margin and spacing of 1. A pixel's red is its x, and its green its y.
func sheet() string {
	picture := image.NewNRGBA(image.Rect(0, 0, 7, 7))
	for i := range 49 {
		picture.SetNRGBA(i%7, i/7, color.NRGBA{uint8(i % 7), uint8(i / 7), 0, 255})
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // a buffer takes all
	return file.String()
}

func packed(cells ...uint32) string {
	data, _ := binary.Append(nil, binary.LittleEndian, cells)
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	return base64.StdEncoding.EncodeToString(encoder.EncodeAll(data, nil))
}

const tmx = `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="9" height="9" tilewidth="2" tileheight="2" infinite="1" backgroundcolor="#102030">
 <tileset firstgid="1" source="../sets/a.tsx"/>
 <group name="g" offsetx="1" opacity="0.5" tintcolor="#ff8000" parallaxx="0.5" visible="0">
  <properties><property name="height" type="int" value="2"/><property name="side" type="file" value="..\sheet.png"/></properties>
  <layer name="l" offsetx="2" opacity="0.5" tintcolor="#80ffffff" parallaxx="0.5">
   <properties><property name="height" type="float" value="3"/></properties>
   <data>
    <chunk x="-2" y="-1" width="2" height="1"><tile gid="2147483649"/><tile/></chunk>
    <chunk x="0" y="0" width="2" height="1"><tile gid="268435456"/><tile gid="4"/></chunk>
   </data>
  </layer>
 </group>
 <objectgroup name="o">
  <object id="1" template="../sets/t.tx" x="4" y="9" width="6"><properties><property name="a" value="own"/></properties></object>
  <object id="2" type="wall" x="1" y="1" rotation="90"><polyline points="0,0 2.5,0"/></object>
 </objectgroup>
 <imagelayer name="i" repeatx="1"><image source="../sheet.png"/></imagelayer>
</map>`

const tmj = `{"type": "map", "orientation": "orthogonal", "width": 9, "height": 9, "tilewidth": 2, "tileheight": 2, "infinite": true,
"backgroundcolor": "#102030", "tilesets": [{"firstgid": 1, "source": "..\\sets\\a.tsj"}], "layers": [
 {"name": "g", "offsetx": 1, "opacity": 0.5, "tintcolor": "#ff8000", "parallaxx": 0.5, "visible": false, "type": "group",
  "properties": [{"name": "height", "type": "int", "value": 2}, {"name": "side", "type": "file", "value": "../sheet.png"}],
  "layers": [{"name": "l", "offsetx": 2, "opacity": 0.5, "tintcolor": "#80ffffff", "parallaxx": 0.5, "type": "tilelayer",
   "properties": [{"name": "height", "type": "float", "value": 3}], "encoding": "base64", "compression": "zstd",
   "chunks": [{"x": -2, "y": -1, "width": 2, "height": 1, "data": "%s"}, {"x": 0, "y": 0, "width": 2, "height": 1, "data": "%s"}]}]},
 {"name": "o", "type": "objectgroup", "objects": [
  {"id": 1, "template": "../sets/t.tj", "x": 4, "y": 9, "width": 6, "properties": [{"name": "a", "type": "string", "value": "own"}]},
  {"id": 2, "type": "wall", "x": 1, "y": 1, "rotation": 90, "polyline": [{"x": 0, "y": 0}, {"x": 2.5, "y": 0}]}]},
 {"name": "i", "type": "imagelayer", "repeatx": true, "image": "../sheet.png"}]}`

func project() folder {
	return folder{
		"sheet.png": sheet(), "maps/m.tmx": tmx, "maps/m.tmj": fmt.Sprintf(tmj, packed(1<<31|1, 0), packed(1<<28, 4)),
		"sets/a.tsx": `<tileset name="a" tilewidth="2" tileheight="2" margin="1" spacing="1"><image source="../sheet.png" trans="010100"/>
			<tile id="3" type="tree"><properties><property name="c" type="class"><properties><property name="d" value="1"/></properties></property></properties>
			<animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile></tileset>`,
		"sets/a.tsj": `{"type": "tileset", "name": "a", "tilewidth": 2, "tileheight": 2, "margin": 1, "spacing": 1, "image": "../sheet.png", "transparentcolor": "#010100",
			"tiles": [{"id": 3, "type": "tree", "properties": [{"name": "c", "type": "class", "value": {"d": 1}}],
			"animation": [{"tileid": 1, "duration": 100}, {"tileid": 2, "duration": 50}]}]}`,
		"sets/t.tx": `<template><tileset firstgid="5" source="a.tsx"/><object gid="1073741832" width="3" height="4">
			<properties><property name="a" value="base"/><property name="b">base</property></properties></object></template>`,
		"sets/t.tj": `{"type": "template", "tileset": {"firstgid": 5, "source": "a.tsj"}, "object": {"gid": 1073741832, "width": 3, "height": 4,
			"properties": [{"name": "a", "value": "base"}, {"name": "b", "value": "base"}]}}`,
	}
}

func describe(m *tiled.Map) string {
	list := func(p tiled.Properties) (all []string) {
		for _, name := range slices.Sorted(maps.Keys(p)) {
			all = append(all, name+"="+p[name].Value)
		}
		return all
	}
	l, wall, tree, picture := m.Layers[0], m.Layers[1].Objects[0], m.Layers[1].Objects[1], m.Layers[2]
	return fmt.Sprintln(m.Bounds, m.Background, l.Visible, l.Offset, l.Opacity, l.Tint, l.Parallax, list(l.Properties)) +
		fmt.Sprintf("%x %v %v\n", l.Cells, m.Tile(1).Picture.NRGBAAt(1, 1), m.Tile(4).Picture.Rect) +
		fmt.Sprintln(m.Tile(4).At(99).ID, m.Tile(4).At(100).ID, m.Tile(4).At(150).ID, wall.Shape == tiled.Polyline, wall.Place(wall.Points[1]).Y) +
		fmt.Sprintln(tree.Tile == m.Tile(4), tree.Class, tree.Flips == tiled.FlipY, tree.Size, tree.Place(tiled.Vec{}), list(tree.Properties)) +
		fmt.Sprint(picture.RepeatX, picture.RepeatY, picture.Picture.Rect)
}

func TestBothFormatsGiveOneModelHoweverSaved(t *testing.T) {
	const want = `(-2,-1)-(2,1) {16 32 48 255} false {3 0} 0.25 {255 128 0 128} {0.25 1} [height=3 side=sheet.png]
[80000001 0 0 0 0 0 0 4] {0 0 0 0} (4,4)-(6,6)
1 2 1 true 3.5
true tree true {6 4} {4 5} [a=own b=base c.d=1]
true false (0,0)-(7,7)`
	for how, save := range map[string]func(string) string{
		"plain":        func(s string) string { return s },
		"BOM and CRLF": func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		"comments, last commas and CR": func(s string) string {
			if s[0] == '{' {
				s = "// é\n" + strings.ReplaceAll(s, "}]", "}, /* more */]")
			}
			return strings.ReplaceAll(s, "\n", "\r")
		},
		"UTF-16": func(s string) string {
			s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(s, "UTF-8", "UTF-16"))
			return s
		},
	} {
		files := project()
		for name, text := range files {
			if name != "sheet.png" {
				files[name] = save(text)
			}
		}
		for _, name := range []string{"maps/m.tmx", "maps/m.tmj"} {
			if m, err := tiled.Read(files.read, name); err != nil {
				t.Errorf("%s, %s: %v", name, how, err)
			} else if got := describe(m); got != want {
				t.Errorf("%s, %s: got\n%s\nwant\n%s", name, how, got, want)
			}
		}
	}
}

func TestStampFlipsAndPlaces(t *testing.T) {
	m, err := tiled.Read(project().read, "maps/m.tmx")
	if err != nil {
		t.Fatal(err)
	}
	// Tile 2 covers x 4 to 5 and y 1 to 2. These are the pixels that end up top left and top right.
	for flips, want := range map[tiled.GID]string{
		0: "41 51", tiled.FlipX: "51 41", tiled.FlipY: "42 52", tiled.FlipDiagonal: "41 42",
		tiled.FlipDiagonal | tiled.FlipX: "42 41", tiled.FlipDiagonal | tiled.FlipY: "51 52",
	} {
		picture, _ := m.Stamp(2|flips, 0)
		if p := picture.Pix; fmt.Sprintf("%d%d %d%d", p[0], p[1], p[4], p[5]) != want {
			t.Errorf("flips %x give %v, want %s", flips, p[:8], want)
		}
	}
	m.Grid, m.Tilesets[0].Offset = image.Pt(8, 4), image.Pt(1, 0)
	for _, c := range []struct {
		fit, keep bool
		want      image.Rectangle
	}{
		{false, false, image.Rect(1, 2, 3, 4)},
		{true, false, image.Rect(4, 0, 12, 4)},
		{true, true, image.Rect(4, 0, 8, 4)},
	} {
		m.Tilesets[0].FitGrid, m.Tilesets[0].KeepAspect = c.fit, c.keep
		if picture, at := m.Stamp(2, 0); picture.Rect.Add(at) != c.want {
			t.Errorf("%+v: got %v", c, picture.Rect.Add(at))
		}
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

func TestErrorsNameFileLineAndCause(t *testing.T) {
	for _, c := range [][4]string{
		{"maps/m.tmx", `"orthogonal"`, `"staggered"`, "m.tmx:2:1: the map is staggered; only orthogonal"},
		{"maps/m.tmx", `<tile/>`, `<tile/><tile/>`, `more than the 2 cells`},
		{"maps/m.tmx", `<data>`, `<data encoding="csv"><chunk width="2" height="1">1</chunk>`,
			`has 1 cells, and its size needs 2`},
		{"maps/m.tmx", `gid="4"`, `gid="1.5"`, `cell 2 is "1.5"`},
		{"maps/m.tmx", `../sheet.png`, `gone.png`, `m.tmx:18:35: cannot read the picture maps/gone.png`},
		{"sets/t.tx", `a.tsx`, `b.tsx`, `t.tx:1:11: cannot read the tileset sets/b.tsx: file does not exist`},
		{"maps/m.tmx", `gid="4"`, `gid="x"`, `cell 2 is "x"`},
		{"maps/m.tmx", `<data>`, `<data encoding="hex">`, `the encoding "hex" is neither`},
		{"maps/m.tmx", `x="-2"`, `x="-90000"`, `m.tmx:6:3: layer "l" spans 90002x2 tiles; the limits are 16384 a side`},
		{"maps/m.tmx", `offsetx="1"`, `offsetx="1,5"`, `m.tmx:4:2: group "g" has offsetx "1,5"; it must be a number`},
		{"maps/m.tmx", `offsetx="1"`, `offsetx="NaN"`, `must be a number`},
		{"maps/m.tmx", `tilewidth="2"`, ``, `m.tmx:2:1: map has no tilewidth`},
		{"maps/m.tmx", `t.tx`, `a.tsx`, `m.tmx:15:3: sets/a.tsx holds a tileset, and a template is needed`},
		{"maps/m.tmx", `</map>`, ``, `m.tmx:19:1: the file ends before`},
		{"maps/m.tmx", `</group>`, ``, `broken XML: element <group> closed by </map>`},
		{"maps/m.tmx", `name="g"`, "name=\"caf\xe9\"", `m.tmx:4:20: the text is not UTF-8`},
		{"maps/m.tmx", `<group `, strings.Repeat("<group>", 99) + "<group ", `nesting is deeper than the limit of 64`},
		{"sets/a.tsx", `../sheet.png`, `t.tx`, `a.tsx:1:71: cannot read the picture sets/t.tx: not a PNG`},
		{"maps/m.tmj", `"zstd"`, `"gzip"`, `m.tmj:7:15: layer "l": the gzip data is damaged`},
		{"maps/m.tmj", `"name": "o",`, `"name": "o"`, `m.tmj:8:15: invalid character`},
		{"maps/m.tmj", `png"}]}`, `png"`, `the file ends before`},
	} {
		files, name := project(), "maps/m.tmx"
		if files[c[0]] = strings.Replace(files[c[0]], c[1], c[2], 1); c[0] == "maps/m.tmj" {
			name = c[0]
		}
		_, err := tiled.Read(files.read, name)
		if wantError(t, err, c[3]); err != nil && strings.Contains(err.Error(), "\n") {
			t.Errorf("one fault gives several errors:\n%v", err)
		}
	}
}

func FuzzRead(f *testing.F) {
	files := project()
	maps.Copy(files, folder{
		"maps/" + tiled.ProjectSearch: `[{"Name": "p.tiled-project", "Inner": "maps"}]`,
		"p.tiled-project":             classes, "types.xml": objectTypes, "sets/old.json": oldMap,
	})
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return name == "sheet.png" })
	for i, name := range names {
		f.Add(uint8(i), files[name])
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		changed := maps.Clone(files)
		changed[names[int(which)%len(names)]] = text
		for _, name := range []string{"maps/m.tmj", "maps/m.tmx", "sets/old.json"} {
			m, err := tiled.Read(changed.read, name)
			if err != nil {
				wantError(t, err, "Re2D World: ")
				continue
			}
			for _, l := range m.Layers {
				if i := slices.IndexFunc(l.Cells, func(g tiled.GID) bool { return g != 0 && m.Tile(g).At(120).Picture.Rect.Empty() }); i >= 0 {
					t.Errorf("cell %d has no picture", i)
				}
			}
		}
	})
}
