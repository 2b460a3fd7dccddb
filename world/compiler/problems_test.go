package compiler

import (
	"fmt"
	"strings"
	"testing"

	"re2dlab/world"
	"re2dlab/world/internal/maptest"
)

// Abbreviations that keep a case on one line.
var shorthand = strings.NewReplacer(
	"HALL", `{"id": "hall", "polygon": [[0,0], [10,0], [10,8], [0,8]], "floor": 0, "ceiling": 4}`,
	"LOFT", `{"id": "loft", "polygon": [[0,0], [5,0], [5,8], [0,8]], "floor": 5, "ceiling": 8}`,
	"BOX", `"polygon": [[1,1], [3,1], [3,3], [1,3]]`,
	"AIR", `"floor": 0, "ceiling": 4`,
)

// wantProblems compiles a map, and expects one message for each ^ in its text, at that place.
func wantProblems(t *testing.T, marked string, messages ...string) {
	t.Helper()
	var text string
	var want []string
	for i, part := range strings.Split(shorthand.Replace(marked), "^") {
		if i > 0 {
			column := len([]rune(text[strings.LastIndexByte(text, '\n')+1:])) + 1
			want = append(want, fmt.Sprintf("Re2D World: maps/m.re2dmap:%d:%d: %s", strings.Count(text, "\n")+1, column, messages[i-1]))
		}
		text += part
	}
	w, problems := Compile(maptest.Files{"maps/m.re2dmap": text, "maps/a.png": ""}, "maps/m.re2dmap")
	if got, want := problems.Error(), strings.Join(want, "\n"); got != want {
		t.Errorf("got\n%.2000s\nwant\n%s", got, want)
	}
	if (w == nil) != (problems.Err() != nil) {
		t.Errorf("there must be a world exactly when there is no error")
	}
}

func rooms(list string) string    { return `{"rooms": [` + list + `]}` }
func withHall(rest string) string { return `{"rooms": [HALL], ` + rest + `}` }

func TestFileProblems(t *testing.T) {
	wantProblems(t, rooms("HALL"))
	wantProblems(t, `^[]`, `the value must be an object, not a list of 0`)
	wantProblems(t, `^{}`, `rooms is missing`)
	wantProblems(t, `{"rooms": ^[]}`, `the map has no air: it needs a room that solids do not fill`)
	wantProblems(t, `{"rooms": ^[{"id": "a", BOX, AIR}], "solids": [{BOX, "bottom": 0, "top": 4}]}`, `the map has no air: it needs a room that solids do not fill`)
	wantProblems(t, `{"version": ^1, "cells": []}`, `the map has version 1, and this re2dlab reads version 2`)
	wantProblems(t, `{"version": ^0, "rooms": [HALL]}`, `the map has version 0, and this re2dlab reads version 2`)
	wantProblems(t, `{"version": ^"2", "rooms": [HALL]}`, `version must be a number, not "2"`)
	wantProblems(t, withHall(`^"solid": []`), `warning: unknown key "solid"; did you mean "solids"?`)
	wantProblems(t, withHall(`"start": {"x": 1, "y": 1, "pitch": ^91}`), `start.pitch must be at most 90, not 91`)
	if _, problems := Compile(maptest.Files{}, "no.re2dmap"); problems.Error() != "Re2D World: no.re2dmap: file does not exist" {
		t.Error(problems)
	}
}

func TestRoomProblems(t *testing.T) {
	wantProblems(t, rooms(`{"id": "attic", BOX, "floor": 3, "ceiling": ^2}`), `room "attic" has ceiling 2 <= floor 3`)
	wantProblems(t, rooms(`{"id": "a", BOX, "floor": {"a": 2}, "ceiling": ^4}`), `room "a" has ceiling 4 <= floor 6 at (3, 1)`)
	wantProblems(t, rooms(`HALL, ^{"id": "a", "in": "hall", BOX, "floor": 4}`), `room "a" has ceiling 4 <= floor 4`)
	wantProblems(t, rooms(`^{"id": "a", BOX, "floor": 0, "ceiling": {"c": 20000}}`), `room "a" reaches a height of 20000; the limit is 16384 either way`)
	wantProblems(t, rooms(`^{BOX, AIR}`), `room #1 needs an id`)
	wantProblems(t, rooms("HALL,\n"+`{"id": ^"hall", "in": "hall", BOX}`), `room "hall" has the same id as the room on line 1`)
	wantProblems(t, rooms(`^{"id": "a", BOX, "floor": 0}`), `room "a" needs a ceiling, or a room that it is "in"`)
	wantProblems(t, rooms(`^{"id": "a", BOX, "floor": 0, ^"cieling": 3}`), `room "a" needs a ceiling, or a room that it is "in"`, `warning: room "a" has unknown key "cieling"; did you mean "ceiling"?`)
	wantProblems(t, rooms(`HALL, {"id": "a", "in": ^"hal", BOX}`), `room "a" names missing room "hal"; did you mean "hall"?`)
	wantProblems(t, rooms(`{"id": "a", "in": "b", BOX}, {"id": "b", "in": [^"a"], BOX}`), `room "b" is in "a", and so in itself`)
	wantProblems(t, rooms("HALL,\n"+`{"id": "a", "polygon": ^[[1,1], [3,1], [3,3], [1,3]], AIR}`), `room "a" overlaps room "hall" (line 1) at (2, 2); put one "in" the other, or move them apart`)
	wantProblems(t, rooms(`HALL, ^{"id": "far", "polygon": [[20,0], [22,0], [22,2]], AIR}`), `warning: room "far" cannot be reached from the start, nor can any room that it leads to`)
	wantProblems(t, rooms(`{"id": "a", BOX, AIR, "edges": [{"edge": ^4}]}`), `room "a" has no edge 4: its edges are 0 to 3`)
	wantProblems(t, rooms(`{"id": "a", BOX, AIR, "light": {"color": ^"red"}}`), `room "a": light.color: "red" is not a colour: write #rgb or #rrggbb`)
	wantProblems(t, rooms(`{"id": "a", BOX, AIR, "water": ^{"h": 1}}`), `room "a": water.material is missing`)
	wantProblems(t, rooms(`^7`), `room #1 must be an object, not 7`)
}

func TestOutlineProblems(t *testing.T) {
	polygon := func(points string) string { return rooms(`HALL, {"id": "a", "in": "hall", "polygon": ` + points + `}`) }
	wantProblems(t, polygon(`[[0,0], [1,0], [1,0], [1,1], [0,0]]`))
	wantProblems(t, polygon(`^[[0,0], [1,1]]`), `room "a": a polygon needs at least 3 points, not 2`)
	wantProblems(t, polygon(`^[[0,0], [1,1], [2,2]]`), `room "a": the polygon has no area`)
	wantProblems(t, polygon(`[[0,0], [2,2], ^[2,0], [0,2]]`), `room "a": the polygon crosses itself: the edge from [0 0] crosses the edge from [2 0]`)
	wantProblems(t, polygon(`^[[1,1], [2,2], [5,5], [5,0.5], [2,2], [1,2.5]]`), `room "a": the polygon crosses itself at a corner, and is inside out at (1.333, 1.833)`)
	wantProblems(t, polygon(`^[[1,1], [5,1], [3,1.001]]`), `warning: room "a" is nowhere wider than 2 mm, and is left out`)
	wantProblems(t, polygon(`[[0,0], ^[1,0,0], [1,1]]`), `room "a": polygon must be a list of 2, not a list of 3`)
	wantProblems(t, polygon(`[[0,0], [^20000,0], [1,1]]`), `room "a": polygon must be at most 16384, not 20000`)
	wantProblems(t, polygon(`[[0,0], [2,0], [2,2]], "holes": ^[[[5,5], [6,5], [6,6]]]`), `warning: room "a" has a hole that lies outside its polygon or on another hole`)
	wantProblems(t, polygon(`[[0,0], [2,0], [2,2]], "holes": [^[]]`), `room "a": a hole needs at least 3 points, not 0`)
	wantProblems(t, rooms(`^{"id": "a", AIR}`), `room "a": polygon is missing`)
}

func TestPlaneProblems(t *testing.T) {
	const forms = `room "a": floor must be a height, {"from", "to", "along"} or {"a", "b", "c"}`
	floor := func(plane string) string { return rooms(`{"id": "a", BOX, "ceiling": 4, "floor": ` + plane + `}`) }
	wantProblems(t, floor(`^{}`), forms)
	wantProblems(t, floor(`^{"from": 0, "to": 1}`), forms)
	wantProblems(t, floor(`^{"a": 1, "steps": 3}`), forms)
	wantProblems(t, floor(`^"0"`), `room "a": floor must be a number, not "0"`)
	wantProblems(t, floor(`{"from": 0, "to": 1, "along": ^[[1,1], [1,1]]}`), `room "a": the two points of floor.along are the same`)
	wantProblems(t, floor(`{"from": 0, "to": 1, "along": [[1,1], [3,1]], "steps": ^2.5}`), `room "a": floor.steps must be a whole number of at most 2147483647, not 2.5`)
}

func TestOpeningSolidAndWallProblems(t *testing.T) {
	const wall = `"id": "w", "from": [1,1], "bottom": 0`
	wantProblems(t, withHall(`"openings": [{"id": "o", BOX, "between": ["hall", ^"roof"]}]`), `opening "o" names missing room "roof"`)
	wantProblems(t, withHall(`"openings": [{BOX, "between": ^["hall", "hall"]}]`), `opening #1 lies between "hall" and itself`)
	wantProblems(t, withHall(`"openings": [^{BOX}]`), `opening #1: between is missing`)
	wantProblems(t, withHall(`"openings": [{BOX, "between": ["hall", ^3]}]`), `opening #1: between must be a string, not 3`)
	wantProblems(t, `{"rooms": [HALL, LOFT], "openings": [{"polygon": [[7,1], [8,1], [8,2]], "between": ^["hall", "loft"]}]}`, `opening #1 does not lie over both room "hall" and room "loft"`)
	wantProblems(t, withHall(`"solids": [{"id": "s", BOX, "bottom": 2, "top": ^1}]`), `solid "s" has top 1 <= bottom 2`)
	wantProblems(t, withHall(`"solids": [^{"id": "s", BOX, "bottom": 2}]`), `solid "s": top is missing`)
	wantProblems(t, withHall(`"walls": [{`+wall+`, "to": ^[1,1.001], "top": 2}]`), `wall "w" has no length`)
	wantProblems(t, withHall(`"walls": [{`+wall+`, "to": [2,2], "top": ^0}]`), `wall "w" has top 0 <= bottom 0`)
	wantProblems(t, withHall(`"materials": {"g": {"blend": "masked"}}, "walls": [{`+wall+`, "to": [2,2], "top": 2, "backMaterial": ^"g"}]`), `wall "w" can be seen through from one side only`)
	wantProblems(t, withHall(`"materials": {"g": {"blend": "masked"}}, "walls": [{`+wall+`, "to": [2,2], "top": 2, "material": "g", "backMaterial": ^"nil"}]`), `wall "w" names missing material "nil"`)
}

func TestMoverProblems(t *testing.T) {
	mover := func(rest string) string { return withHall(`"movers": [` + rest + `]`) }
	wantProblems(t, mover(`{"id": "m", "kind": ^"dor", "room": "hall"}`), `mover "m": kind must be one of door, lift, platform, not "dor"; did you mean "door"?`)
	wantProblems(t, mover(`^{"id": "m", "kind": "door"}`), `mover "m" is a door, and needs a "room"`)
	wantProblems(t, mover(`{"id": "m", "kind": "door", "room": ^3}`), `mover "m": room must be a string, not 3`)
	wantProblems(t, mover(`{"id": "m", "kind": "platform", "solid": ^"s", "to": 1}`), `mover "m" names missing solid "s"`)
	wantProblems(t, mover(`^{"id": "m", "kind": "lift", "room": "hall"}`), `mover "m" is a lift, and needs the height that it travels "to"`)
	wantProblems(t, mover(`{"id": "m", "kind": "door", "room": "hall", "to": ^3}`), `mover "m" is a door, which opens to its room's ceiling and takes no "to"`)
	wantProblems(t, mover(`{"id": "m", "kind": "door", "room": "hall"}, ^{"id": "n", "kind": "door", "room": "hall"}`), `mover "n" moves what mover "m" moves already`)
	wantProblems(t, `{"rooms": [{"id": "a", BOX, AIR, "ceilingMaterial": "sky"}], "movers": [{"id": "m", "kind": "door", "room": ^"a"}]}`, `mover "m" is a door, but room "a" has the sky for a ceiling`)
	wantProblems(t, `{"rooms": [HALL, LOFT, {"id": "car", "in": "loft", "polygon": ^[[1,1], [3,1], [3,3], [1,3]]}], "movers": [{"id": "m", "kind": "lift", "room": "car", "to": 0}]}`,
		`room "car" overlaps room "hall" (line 1) at (2, 2); lift "m" needs a room that is "in" all those it passes`)
}

func TestMaterialLightAndSpriteProblems(t *testing.T) {
	wantProblems(t, `{"materials": {"brick": {}}, "rooms": [{"id": "a", BOX, AIR, "material": ^"brik"}]}`, `room "a" names missing material "brik"; did you mean "brick"?`)
	wantProblems(t, `{"materials": ^"lost.json", "rooms": [{"id": "a", BOX, AIR, "material": "brick"}]}`, `materials: maps/lost.json: file does not exist`)
	wantProblems(t, withHall(`"materials": {"m": {"albedo": "a.png", "normal": ^"..\\n.png"}}`), `material "m": normal: n.png: file does not exist`)
	wantProblems(t, withHall(`"materials": {"m": {"emissive": ^"#12"}}`), `material "m": emissive: "#12" is not a colour: write #rgb or #rrggbb`)
	wantProblems(t, withHall(`"materials": {"m": {}, ^"m": {}}`), `material "m" is given twice`)
	wantProblems(t, `{"materials": {"g": {"blend": "masked"}}, "rooms": [{"id": "a", BOX, AIR, "material": ^"g"}]}`,
		`warning: room "a": material "g" is masked, but only thin walls, water, sprites and decals can be seen through; here it is opaque`)
	wantProblems(t, withHall(`"lights": [^{"id": "l", "x": 1, "y": 1, "h": 5}]`), `warning: light "l" is not in any room's air, and lights nothing`)
	wantProblems(t, withHall(`"solids": [{BOX, "bottom": 0, "top": {"a": 1}}], "lights": [^{"x": 2.9, "y": 2, "h": 2}]`), `warning: light #1 is not in any room's air, and lights nothing`)
	wantProblems(t, withHall(`"lights": [{"x": 1, "y": 1, "h": 4}]`))
	wantProblems(t, withHall(`"lights": [{"x": 1, "y": 1, "h": 1, "shadow": ^1}]`), `light #1: shadow must be true or false, not 1`)
	wantProblems(t, withHall(`"sprites": [^{"id": "s", "x": 1, "y": 1}]`), `sprite "s" needs either a "character" or a "material"`)
	wantProblems(t, withHall(`"sprites": [{"x": 1, "y": 1, "character": ^"pig.json"}]`), `sprite #1: character: maps/pig.json: file does not exist`)
	wantProblems(t, withHall(`"sprites": [^{"x": -1, "y": 1, "material": "default"}]`), `warning: sprite #1 stands outside every room`)
}

func TestAllProblemsComeAtOnce(t *testing.T) {
	wantProblems(t, `{
		"rooms": [HALL,
			{"id": "чердак", BOX, "floor": 6, "ceiling": ^5, "material": ^"tin"},
			{"id": "b", "polygon": ^[[5,5], [7,5], [7,7], [5,7]], AIR, ^"fogg": {}},
			{"id": "c", "polygon": ^[[0,0]], "floor": 3, "ceiling": ^1}],
		"solids": [{"polygon": ^[], "bottom": 3, "top": ^1}],
		"lights": [{"x": 1, "y": 1, "h": 1, "radius": ^-1}]}`,
		`room "чердак" has ceiling 5 <= floor 6`,
		`room "чердак" names missing material "tin"`,
		`room "b" overlaps room "hall" (line 2) at (6, 6); put one "in" the other, or move them apart`,
		`warning: room "b" has unknown key "fogg"; did you mean "fog"?`,
		`room "c": a polygon needs at least 3 points, not 1`,
		`room "c" has ceiling 1 <= floor 3`,
		`solid #1: a polygon needs at least 3 points, not 0`,
		`solid #1 has top 1 <= bottom 3`,
		`light #1: radius must be at least 0, not -1`)
}

func TestProblemInMaterialFileNamesThatFile(t *testing.T) {
	files := maptest.Files{"a/m.re2dmap": shorthand.Replace(withHall(`"materials": "../art/all.json"`)), "art/all.json": "{\n \"m\": {\"albedo\": \"x.png\"}}"}
	if _, problems := Compile(files, "a/m.re2dmap"); problems.Error() != `Re2D World: art/all.json:2:18: material "m": albedo: art/x.png: file does not exist` {
		t.Error(problems)
	}
}

// repeat joins n copies of a format, which gets each number and the next.
func repeat(n int, format string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, i, i+1)
	}
	return strings.Join(items, ", ")
}

func TestLimits(t *testing.T) {
	zeros := func(n int) string { return "^[" + strings.Repeat("0,", n) + "]" }
	wantProblems(t, `{"rooms": `+zeros(1_000_001)+`}`, `rooms has 1000001 entries; the limit is 1000000`)
	wantProblems(t, withHall(`"lights": `+zeros(world.MaxLights+1)), fmt.Sprint(`lights has 4097 entries; the limit is `, world.MaxLights))
	wantProblems(t, withHall(`"sprites": `+zeros(world.MaxSprites+1)), fmt.Sprint(`sprites has 65537 entries; the limit is `, world.MaxSprites))
	wantProblems(t, rooms(`{"id": "r0", BOX, AIR}, `+repeat(64, `{"in": "r%d", "id": "r%d", BOX}`)+`, {"id": "deep", BOX, "in": ^"r64"}`), `room "deep" lies more rooms deep than the limit of 64`)
}

// Each platform that can pass all the others doubles the ways in which the air may lie.
func TestTooManySpansAreRefused(t *testing.T) {
	platforms := func(polygon string, marked int) string {
		solids := repeat(40, `{"id": "s%d", "polygon": `+polygon+`, "bottom": 0.%02d, "top": 0.%02[2]d5}`)
		id := fmt.Sprintf(`{"id": "s%d"`, marked)
		return withHall(`"solids": [` + strings.Replace(solids, id, "^"+id, 1) + `], "movers": [` + repeat(40, `{"solid": "s%d", "id": "m%d", "kind": "platform", "to": 3}`) + `]`)
	}
	wantProblems(t, platforms(`[[1,1], [3,1], [3,3], [1,3]]`, 12), `solid "s12" and the solids that it passes make more than the limit of 4096 spans at (2, 2)`)
	wantProblems(t, platforms(`[[10,1], [12,1], [12,3], [10,3]]`, 27), `solid "s27" and the solids that it passes make more than the limit of 4096 spans at (10, 2)`)
}

func TestLightProblems(t *testing.T) {
	const yard = `{"rooms": [{"id": "yard", BOX, AIR, "ceilingMaterial": "sky"}], `
	wantProblems(t, yard+`"lights": [{"type": "sun"}]}`)
	wantProblems(t, yard+`"lights": [^{"cone": 40, "x": 2, "y": 2}]}`, `light #1: h is missing`)
	wantProblems(t, yard+`"lights": [{"type": "sun", "pitch": ^-91}]}`, `light #1: pitch must be at least -90, not -91`)
	wantProblems(t, withHall(`"lights": [^{"id": "day", "type": "sun"}]`),
		`warning: light "day" is a sun, and the map has no sky to let it in`)
}
