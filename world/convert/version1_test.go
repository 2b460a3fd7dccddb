package convert_test

import (
	"strings"
	"testing"

	"re2dlab/world"
	"re2dlab/world/compiler"
	"re2dlab/world/convert"
)

// oldMap is a hall of two storeys. East of it are a store, which a door joins to the lower storey,
// and then stairs and a slope. In the tests y is negated, as it is in the result.
const oldMap = `{
  "version": 1, "name": "depot", "editor": {"grid": 8},
  "cells": [
    {"id": "hall", "rect": [0, 0, 128, 128], "spans": [{"bottom": 0, "top": 128, "floorColor": "#ff0000",
      "lighting": {"level": 0.2, "color": "#00ff00", "fog": {"density": 0.01, "start": 64, "color": "#0000ff"}}}]},
    {"id": "loft", "rect": [0, 0, 128, 128], "spans": [{"bottom": 144, "top": 256}]},
    {"id": "store", "polygon": [[128, 0], [256, 0], [256, 128], [128, 128]], "spans": [{"bottom": 0, "top": 256}]}
  ],
  "portals": [{"id": "door", "cellA": "hall", "cellB": "store", "from": [128, 32], "to": [128, 96], "openings": [{"bottom": 0, "top": 80}]}],
  "walls": [{"id": "screen", "from": [10, 10], "to": [60, 20], "bottom": 0, "top": 40, "color": "#123456"}],
  "stairs": [{"id": "up", "rect": [256, 0, 128, 64], "steps": 4, "base": 0, "rise": 8, "top": 200, "floorColorAlt": "#808080"}],
  "slopes": [{"id": "ramp", "rect": [256, 64, 128, 64], "axis": "y", "dir": -1, "from": 0, "to": 32, "top": 200}],
  "lighting": {"shadows": true},
  "lights": [{"x": 64, "y": 32, "h": 96, "radius": 160, "color": "#ffff00"}],
  "spawns": [{"type": "imp", "x": 1, "y": 1}, {"type": "player", "x": 64, "y": 96, "h": 0, "facing": 90}]
}`

func loadOld(t *testing.T, name, text string) level {
	t.Helper()
	scene, s := load(t, folder{name: []byte(text)}, name, convert.Options{})
	return level{t, scene, s}
}

// runs checks how far a ray goes east.
func (l level) runs(x, y, h, want float64) {
	l.Helper()
	if got := l.look(at(x, y, h), east).Distance * 32; !near(got, want) {
		l.Errorf("from (%v, %v, %v) a ray goes %v east, want %v", x, y, h, got, want)
	}
}

func TestVersion1Map(t *testing.T) {
	for _, text := range []string{oldMap, "\ufeff" + strings.ReplaceAll(oldMap, "\n", "\r\n")} {
		l := loadOld(t, "a.re2dmap", text)
		l.span(64, -64, 0, 0, 128, 51)
		l.span(64, -64, 144, 144, 256, 255)
		l.solid(64, -64, 128)
		l.span(270, -30, 50, 8, 200, 255)
		l.span(380, -30, 50, 32, 200, 255)
		l.span(300, -80, 50, 24, 200, 255)
		l.runs(64, -50, 70, 320) // through the door, and over the stairs
		l.runs(64, -50, 90, 64)
		l.runs(64, -110, 70, 64)
		l.runs(64, -50, 150, 64)
		l.runs(5, -15, 20, 30)
		l.warns(`skipped spawn of type "imp"`)
		for p, want := range map[world.Vec3]world.Color{at(64, -64, 9): {R: 255}, at(300, -30, 50): {R: 128, G: 128, B: 128}, at(270, -30, 50): world.White} {
			if got := l.look(p, down).material.Color; got != want {
				t.Errorf("the floor under %v is %v, want %v", p, got, want)
			}
		}
		if got := l.look(at(5, -15, 20), east).source; got != `a.re2dmap: line 10, wall "screen"` {
			t.Errorf("the wall's source is %q", got)
		}
		if a := l.ambience(64, -64, 9); a.Color != (world.Color{G: 255}) || a.FogColor != (world.Color{B: 255}) || a.FogDensity != 0.32 || a.FogStart != 2 {
			t.Errorf("the hall has %+v", a)
		}
		if lamp := l.Lights[0]; lamp.At != at(64, -32, 96) || lamp.Radius != 5 || lamp.Shadow {
			t.Errorf("the light is %+v", lamp)
		}
		if s := l.World.Start; s.X != 2 || s.Y != -3 || s.H != 1.5 || s.Yaw != 180 {
			t.Errorf("the start is %+v", s)
		}
		if script := string(l.Files["main.js"]); !strings.Contains(script, `mode: "classic", dynamic: true, shadows: true`) {
			t.Errorf("the script is %s", script)
		}
	}
}

const oldWorld = `{"version": 1, "baked": {"nodes": [1, 2]}, "walls": [],
  "cells": [
    {"x": 64, "y": 64, "w": 64, "h": 64, "spans": [{"bottom": 8, "top": 128, "floorSlope": {"a": 0.25, "b": 0.5}}]},
    {"x": 128, "y": 64, "w": 64, "h": 64, "spans": [{"bottom": 0, "top": 128}]},
    {"x": 192, "y": 64, "w": 64, "h": 64, "spans": [{"bottom": 0, "top": 128}]}],
  "portals": [
    {"cellA": 0, "cellB": 1, "from": [128, 64], "to": [128, 128], "openings": [{"bottom": 0, "top": 128}]},
    {"cellA": 2, "cellB": 1, "from": [192, 64], "to": [192, 128], "openings": [{"bottom": 0, "top": 128}], "closed": true}]}`

func TestVersion1World(t *testing.T) {
	l := loadOld(t, "a.re2dworld", oldWorld)
	l.warns()
	l.span(80, -96, 100, 28, 128, 255)
	l.runs(80, -96, 100, 112)
	if script := string(l.Files["main.js"]); !strings.Contains(script, `mode: "unlit"`) {
		t.Errorf("a world without lighting has the script %s", script)
	}
}

func TestBadVersion1Files(t *testing.T) {
	for _, c := range [][3]string{
		{`"name"`, `"brushes": [], "name"`, `a.re2dmap:2:28: the map has "brushes", and so is in the solid-modelling dialect`},
		{`"cellB": "store"`, `"cellB": "attic"`, `portal "door" names missing cell "attic"`},
		{`"top": 256}]},`, `"top": 100}]},`, `a.re2dmap:6:79: cell "loft" has its top at or under its floor`},
		{`[256, 0], [256, 128]`, `[256, 128], [256, 0]`, `cell "store" needs a "rect" or a "polygon"`},
		{`"steps": 4`, `"steps": 1e9`, "must be at most 10000"},
		{"]\n}", "", "the file ends before"},
	} {
		wantRefusal(t, folder{"a.re2dmap": []byte(strings.Replace(oldMap, c[0], c[1], 1))}, "a.re2dmap", convert.Options{}, c[2])
	}
	// Only the compiler can tell that cells overlap.
	overlapping := strings.Replace(oldMap, `128, 128], "spans": [{"bottom": 144`, `64, 64], "spans": [{"bottom": 100`, 1)
	scene, err := convert.Convert(folder{"a.re2dmap": []byte(overlapping)}, "a.re2dmap", convert.Options{})
	if err != nil {
		t.Fatal(err)
	}
	const want = `room "loft" (a.re2dmap: line 6, cell "loft") overlaps room "hall" (a.re2dmap: line 4, cell "hall")`
	if _, problems := compiler.Compile(folder(scene.Files), convert.MapFile); !strings.Contains(problems.Error(), want) {
		t.Errorf("got %v, want %s", problems, want)
	}
	if convert.Handles("a.re2dmap", []byte(`{"version": 2, "materials": {"old": {"version": 1}}}`)) {
		t.Error("a map of our own is taken for an old one")
	}
}
