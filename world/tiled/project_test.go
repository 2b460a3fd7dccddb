package tiled_test

import (
	"fmt"
	"strings"
	"testing"

	"re2dlab/world/tiled"
)

const classes = `{"folders": ["maps"], "commands": [], "objectTypesFile": "types.xml", "propertyTypes": [
 {"type": "enum", "name": "Align", "storageType": "int", "values": ["screen", "yaw"], "valuesAsFlags": false},
 {"type": "class", "name": "tree", "members": [
  {"name": "radius", "type": "float", "value": 4}, {"name": "height", "type": "int", "value": 1},
  {"name": "side", "type": "file", "value": "art/bark.png"}, {"name": "tint", "type": "color", "value": ""},
  {"name": "align", "type": "int", "propertyType": "Align", "value": 1}]},
 {"type": "class", "name": "Lamp", "members": [
  {"name": "radius", "type": "float", "value": 2.5}, {"name": "shadow", "type": "bool", "value": false}]},
 {"type": "class", "name": "Post", "members": [
  {"name": "lamp", "type": "class", "propertyType": "Lamp", "value": {"radius": 3}},
  {"name": "next", "type": "class", "propertyType": "Post", "value": {}}]}]}`

const objectTypes = `<objecttypes><objecttype name="wall"><property name="height" type="int" default="7"/></objecttype>
</objecttypes>`

// inProject returns a map in a project. Its tile 10 is a tree with a height of its own.
func inProject(body string) folder {
	files := small(second(sheetImage+`<tile id="0" type="tree">`+property("height", "2")+`</tile>`) + body)
	return folder{
		"maps/m.tmx": files["m.tmx"], "maps/sheet.png": files["sheet.png"],

		"maps/t.tx": `<template><object type="Lamp">` + property("radius", "6") + `</object></template>`,

		"maps/" + tiled.ProjectSearch: `[{"Name": "p.tiled-project", "Inner": "maps"}]`,
		"p.tiled-project":             classes, "types.xml": objectTypes,
	}
}

func property(name, value string) string {
	return fmt.Sprintf(`<properties><property name=%q value=%q/></properties>`, name, value)
}

func TestAnObjectHasTheDefaultsOfItsClassUnderAllElse(t *testing.T) {
	for object, want := range map[string]string{
		`type="Lamp">`: "radius=2.5 shadow=false",
		`class="Lamp">` + property("radius", "9"): "radius=9 shadow=false",
		`template="t.tx">`:                        "radius=6 shadow=false",
		`template="t.tx" type="">`:                "radius=6 shadow=false",
		`gid="10">`:                               "align=1/yaw height=2 radius=4 side=art/bark.png",
		`gid="10" type="Lamp">`:                   "height=2 radius=2.5 shadow=false",
		`type="Post">`:                            "lamp.radius=3 lamp.shadow=false",
		`type="wall">`:                            "height=7",
		`type="other">`:                           "",
		`><properties><property name="a" type="int" propertytype="Align" value="0"/></properties>`: "a=0/screen",
		`><properties><property name="a" type="class" propertytype="Lamp">` + property("radius", "1") +
			`</property></properties>`: "a.radius=1 a.shadow=false",
	} {
		m := mustRead(t, inProject(`<objectgroup><object `+object+`</object></objectgroup>`), "maps/m.tmx")
		if got := list(m.Layers[0].Objects[0].Properties); got != want || len(m.Warnings) > 0 {
			t.Errorf("<object %s has %q, want %q; warnings: %v", object, got, want, m.Warnings)
		}
	}
}

func TestMapsLayersTilesetsAndTilesHaveClassesToo(t *testing.T) {
	files := inProject(`<group>` + property("radius", "8") + `<imagelayer class="Lamp"/></group>`)
	withClasses := strings.NewReplacer("<map ", `<map class="Lamp" `, `name="b"`, `class="Lamp"`)
	files["maps/m.tmx"] = withClasses.Replace(files["maps/m.tmx"])
	m := mustRead(t, files, "maps/m.tmx")
	for _, p := range []tiled.Properties{m.Properties, m.Layers[0].Properties, m.Tilesets[1].Properties} {
		if got := list(p); got != "radius=2.5 shadow=false" {
			t.Errorf("got %q", got)
		}
	}
	if got := list(m.Tile(10).Properties); got != "align=1/yaw height=2 radius=4 side=art/bark.png" {
		t.Errorf("the tile has %q", got)
	}
}

func TestTheProjectIsTheNearestThatHoldsTheMap(t *testing.T) {
	for _, c := range []struct{ near, far, radius, warning string }{
		{`["."]`, `["."]`, "1", ""},
		{`["other"]`, `["."]`, "2", ""},
		{`["other"]`, `["maps/"]`, "2", ""},
		{`["other"]`, `["map"]`, "1", ""},
		{`[`, `["other"]`, "", "near.tiled-project:1"},
	} {
		const text = `{"folders": %s, "propertyTypes": [{"name": "tree", "members": [{"name": "radius", "value": %d}]}]}`
		files := inProject("")
		files["maps/"+tiled.ProjectSearch] = `[{"Name": "maps/near.tiled-project", "Inner": "."},
			{"Name": "p.tiled-project", "Inner": "maps"}]`
		files["maps/near.tiled-project"] = fmt.Sprintf(text, c.near, 1)
		files["p.tiled-project"] = fmt.Sprintf(text, c.far, 2)
		m := mustRead(t, files, "maps/m.tmx")
		got := m.Tile(10).Properties["radius"].Value
		warned := (m.Warnings == nil) == (c.warning == "") && strings.Contains(m.Warnings.Error(), c.warning)
		if got != c.radius || !warned {
			t.Errorf("%+v gives the radius %q and the warnings %v", c, got, m.Warnings)
		}
	}
}

func TestAClassOfTooManyMembersIsPassedOver(t *testing.T) {
	types := `{"name": "c0", "members": [{"name": "a", "value": 1}]}`
	for i := 1; i < 12; i++ {
		const doubled = `, {"name": "c%d", "members": [
			{"name": "a", "type": "class", "propertyType": "c%d", "value": {}},
			{"name": "b", "type": "class", "propertyType": "c%[2]d", "value": {}}]}`
		types += fmt.Sprintf(doubled, i, i-1)
	}
	files := inProject(`<imagelayer class="c11"/>`)
	files["p.tiled-project"] = `{"propertyTypes": [` + types + `]}`
	m := mustRead(t, files, "maps/m.tmx")
	wantError(t, m.Warnings, `class "c11" passes the limit of 1024 members`)
}
