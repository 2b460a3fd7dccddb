package lab_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"re2dlab/debugviews/explain"
	"re2dlab/lab"
	"re2dlab/world/convert"
	"re2dlab/world/convert/wadtest"
)

// depot is a yard under the sky, with a low wall round its west, a monster and a light. East of it
// are a door and then a ramp under a bridge. The player looks at the door.
func depot() *wadtest.Map {
	m := &wadtest.Map{Things: []wadtest.Thing{
		{X: 80, Y: 64, Type: 1}, {X: 100, Y: 74, Height: 39, Type: 3001},
		{X: 64, Y: 32, Height: 64, Type: 9800, Args: [5]int{255, 200, 100, 128}},
	}}
	yard, rim, ramp := wadtest.Room(0, 160), wadtest.Room(24, 24), wadtest.Room(32, 200)
	yard.CeilingFlat, rim.CeilingFlat, ramp.Tag = "F_SKY1", "F_SKY1", 1
	door := m.Box(0, 0, 128, 128, yard)[2]
	door.Special, door.Args = 12, [5]int{0, 16}
	m.Box(128, 0, 144, 128, wadtest.Room(0, 0))
	slope := m.Box(144, 0, 272, 128, ramp)[0]
	slope.Special, slope.Args = 181, [5]int{2}
	m.Box(-16, 0, 0, 128, rim)
	bridge := m.Box(0, -200, 64, -136, wadtest.Room(90, 100))[0]
	bridge.Special, bridge.Args = 160, [5]int{1, 1, 0, 255}
	return m
}

func pwad(m *wadtest.Map) string {
	return string(wadtest.File("PWAD", m.UDMF("MAP01", "zdoom"), m.Hexen("MAP02")))
}

// wads writes my.wad, which holds a map, and the IWAD that the options name.
func wads(t *testing.T, m *wadtest.Map) (string, convert.Options) {
	dir := writeFiles(t, t.TempDir(), map[string]string{"my.wad": pwad(m), "base.wad": string(wadtest.File("IWAD", wadtest.Art()))})
	return filepath.Join(dir, "my.wad"), convert.Options{IWAD: filepath.Join(dir, "base.wad")}
}

func openWAD(t *testing.T, name string, o convert.Options) *lab.Lab {
	t.Helper()
	open(t, house("")) // or skip
	l, err := lab.Open(name, lab.Options{Device: device, Width: width, Height: height, Watch: true, Convert: o})
	must(t, err)
	t.Cleanup(l.Close)
	l.Reloader.Settle()
	return l
}

func TestAWADIsFollowedAsItIsSaved(t *testing.T) {
	m := depot()
	name, o := wads(t, m)
	l := openWAD(t, name, o)
	wantProblems(t, l)
	if first := l.Log.Lines()[0].Text; first != "That is MAP01; --map takes one of the others: MAP02" {
		t.Errorf("the log starts with %q", first)
	}
	store := func(file, text string) {
		writeFiles(t, filepath.Dir(name), map[string]string{file: text})
		l.Reloader.Settle()
	}
	const floor = "$.world.spanAt(1, 1, 1).floor"
	eval(t, l, "$.re2dWorld.camera({x: 1, y: 3, yaw: 60})")
	camera := l.Camera()

	m.Sectors[0].Floor = 8
	store("my.wad", pwad(m))
	wantEval(t, l, floor, "0.25")

	store("my.wad", pwad(m)[:100])
	wantProblems(t, l, "my.wad: the WAD is truncated")
	wantEval(t, l, floor, "0.25")

	m.Sectors[0].Floor, m.Lines[1].Front.Sector = 16, 65535
	store("my.wad", pwad(m))
	wantProblems(t, l, "warning: repaired: ", "linedef 1: warning: side with a missing sector",
		"warning: unclosed sector")
	wantEval(t, l, floor, "0.5")

	before := screenshot(t, l)
	store("base.wad", string(wadtest.File("IWAD", wadtest.Art(), wadtest.Between("P", wadtest.Lump{Name: "GRID", Data: wadtest.Plain(16, 12, 9)}))))
	if bytes.Equal(before.Pix, screenshot(t, l).Pix) {
		t.Error("the IWAD's new picture does not show")
	}
	if l.Camera() != camera {
		t.Errorf("the camera has gone from %v to %v", camera, l.Camera())
	}
	fresh := openWAD(t, name, o)
	fresh.SetCamera(camera)
	wantSamePicture(t, "after four saves", screenshot(t, l), screenshot(t, fresh))
}

func TestExplainLeadsBackToTheEditor(t *testing.T) {
	name, o := wads(t, depot())
	dir := t.TempDir()
	_, err := lab.Import(name, dir, o, false)
	must(t, err)
	for _, l := range []*lab.Lab{openWAD(t, name, o), openPath(t, dir)} {
		eval(t, l, "$.re2dWorld.camera({x: 0.5, y: 2.3125, h: 1.28})")
		for pixel, want := range map[string]string{"100, 45": "linedef 2", "80, 88": "sector 0", "80, 45": "thing 1"} {
			if e := evalAs[explain.Explanation](t, l, "$.re2dWorld.debug.explain("+pixel+")"); e.Source == nil || e.Source.String() != "my.wad MAP01: "+want {
				t.Errorf("the %s at %s comes from %v, want %s", e.Kind, pixel, e.Source, want)
			}
		}
	}
}

func TestEOpensAnImportedDoor(t *testing.T) {
	name, o := wads(t, depot())
	l := openWAD(t, name, o)
	const inDoor = "$.world.spanAt(4.25, 2, 1)?.ceiling ?? null"
	wantEval(t, l, inDoor, "null")
	talk(t, l, `{"cmd": "key", "key": "e", "action": "tap"}`, `{"cmd": "step"}`)
	advance(l, 180)
	wantEval(t, l, inDoor, "4.875")
}

func TestSlopesAndBridgesVerify(t *testing.T) {
	name, o := wads(t, depot())
	l := openWAD(t, name, o)
	l.Width, l.Height = 48, 27
	if verdict, err := l.Verify(20, 1, func() {}); err != nil || !verdict.Pass || verdict.ShadowRays == 0 {
		t.Errorf("%v: %+v", err, verdict)
	}
}

// An eye that lies on a wall of sky sees nothing beyond it, and that is no crack.
func TestAnEyeOnTheSkyVerifies(t *testing.T) {
	l := open(t, map[string]string{"main.js": "$.re2dWorld.load('a.re2dmap')",
		"a.re2dmap": `{"rooms": [{"id": "yard", "polygon": [[0,0], [4,0], [4,4], [0,4]], "floor": 0, "ceiling": 3, "wallMaterial": "sky"}]}`})
	l.Width, l.Height = 32, 18
	if verdict, err := l.Verify(30, 1, func() {}); err != nil || !verdict.Pass {
		t.Errorf("%v: %+v", err, verdict)
	}
}

func TestImportReplacesOnlyWhatItWrote(t *testing.T) {
	name, o := wads(t, depot())
	dir := writeFiles(t, t.TempDir(), map[string]string{"notes.txt": "mine"})
	has := func(file string) bool { _, err := os.Stat(filepath.Join(dir, file)); return err == nil }
	_, err := lab.Import(name, dir, o, false)
	if must(t, err); !has("characters/TROO-AB.png") {
		t.Error("the monster has no picture")
	}
	o.NoMonsters = true
	_, err = lab.Import(name, dir, o, false)
	if must(t, err); has("characters/TROO-AB.png") || !has("notes.txt") {
		t.Error("want the monster's picture gone, and the notes kept")
	}
	writeFiles(t, dir, map[string]string{"main.js": "// edited"})
	if _, err = lab.Import(name, dir, o, false); err == nil || !strings.Contains(err.Error(), "main.js was not written by an import, or has been changed since") {
		t.Errorf("over an edited script: %v", err)
	}
	_, err = lab.Import(name, dir, o, true)
	must(t, err)
	wantEval(t, openPath(t, dir), "$.world.spanAt(1, 1, 1).room", `"sector-0"`)
}

func TestVersion1OpensAndImports(t *testing.T) {
	const old = `{"version": 1, "cells": [{"id": "a", "rect": [0, 0, 128, 128], "spans": [{"bottom": 16, "top": 128}]}]}`
	dir := writeFiles(t, t.TempDir(), map[string]string{"map.re2dmap": old, "main.js": "$.re2dWorld.load('map.re2dmap')"})
	name, out := filepath.Join(dir, "map.re2dmap"), t.TempDir()
	if _, err := lab.Import(name, dir, convert.Options{}, true); err == nil || !strings.Contains(err.Error(), "which it is made from") {
		t.Errorf("an import over its own source: %v", err)
	}
	_, err := lab.Import(name, out, convert.Options{}, false)
	must(t, err)
	for _, l := range []*lab.Lab{openPath(t, name), openPath(t, out)} {
		wantProblems(t, l)
		wantEval(t, l, "$.world.spanAt(1, -1, 1).floor", "0.5")
	}
	const advice = `"re2dlab import" makes a scene of it`
	if _, problems := lab.Compile(name, ""); !strings.Contains(problems.Error(), advice) || !strings.Contains(openPath(t, dir).Problems().Error(), advice) {
		t.Errorf("compiling it, or loading it from a script, does not say %s: %v", advice, problems)
	}
}
