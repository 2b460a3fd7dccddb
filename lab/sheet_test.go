package lab_test

import (
	"path/filepath"
	"testing"

	"re2dlab/lab"
	"re2dlab/scenes/scenetest"
)

// pivotSheet shows "rg/bw" twice: on its middle, and on the middle of its bottom edge.
const pivotSheet = `{"frames": [
	{"frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "pivot": {"x": 0.5, "y": 0.5}},
	{"frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "pivot": {"x": 0.5, "y": 1}}],
	"meta": {"image": "sheet.png", "size": {"w": 4, "h": 2}}}`

// pagedSheet has a frame on each of two pages.
const pagedSheet = `{"textures": [
	{"image": "sheet.png", "size": {"w": 4, "h": 2}, "frames": [{"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}]},
	{"image": "more.png", "size": {"w": 2, "h": 2}, "frames": [{"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}]}]}`

// sheetScene is the scene of poster, with the sheets of this file and no billboard yet.
func sheetScene(t *testing.T) string {
	files := house(`$.re2dWorld.lighting({mode: "unlit"}).camera({x: 4, y: 4, h: 2});
		globalThis.make = (props) => ($("billboard").remove(),
			globalThis.b = $("<billboard>", {texture: "art/sheet.png", filter: "nearest", size: 2, ...props})
				.at(7, 4, 1));`)
	files["art/sheet.png"] = string(scenetest.Texels("rgbr bwwg"))
	files["art/more.png"] = string(scenetest.Texels("wb gr"))
	files["art/pivots.json"] = pivotSheet
	files["art/pages.json"] = pagedSheet
	return writeFiles(t, t.TempDir(), files)
}

func wantQuarters(t *testing.T, l *lab.Lab, code, want string) {
	t.Helper()
	eval(t, l, code)
	if got := quarters(t, l); got != want {
		t.Errorf("after %s the billboard shows %q, want %q", code, got, want)
	}
}

func reopenAsCapture(t *testing.T, l *lab.Lab) *lab.Lab {
	t.Helper()
	name := filepath.Join(t.TempDir(), "frame.re2dcapture")
	must(t, l.SaveCapture(name))
	return openPath(t, name)
}

func TestASheetsPivotsCountUnlessAScriptGivesOne(t *testing.T) {
	const standing, sunk = "rgbw", "..rg"
	l := openPath(t, sheetScene(t))
	for _, c := range [][2]string{
		{`make().sheet("art/pivots.json")`, sunk}, {`b.frame(1)`, standing}, {`b.frame(0).at(7, 4, 1)`, sunk},
		{`b.frameGrid(2, 1)`, standing},
		{`make().sheet("art/pivots.json").pivot(0.5, 0.5).frame(1)`, sunk},
		{`make().pivot(0.5, 1).sheet("art/pivots.json")`, standing},
		{`make({sheet: "art/pivots.json", pivot: [0.5, 1]})`, standing},
		{`make({sheet: "art/pivots.json", frame: 1})`, standing},
	} {
		wantQuarters(t, l, c[0], c[1])
	}
	wantEval(t, l, `b.pivot()`, `[0.5,0.5]`)
	wantEval(t, l, `$.layers.hud({sheet: "art/pivots.json"}).info().pivot`, `[0.5,0.5]`)
	wantEval(t, l, `$.layers.hud({pivot: [0, 0], texture: "art/more.png"})
		.set({sheet: "art/pivots.json"}).info().pivot`, `[0,0]`)
	wantQuarters(t, reopenAsCapture(t, l), "0", standing)
}

func TestASheetOfSeveralPagesIsShownFollowedAndCaptured(t *testing.T) {
	dir := sheetScene(t)
	l := watchPath(t, dir)
	wantQuarters(t, l, `make().sheet("art/pages.json")`, "rgbw")
	wantQuarters(t, l, `b.frame(1)`, "wbgr")
	writeFiles(t, dir, map[string]string{"art/more.png": string(scenetest.Texels("gg rb"))})
	l.Reloader.Settle()
	wantQuarters(t, l, "0", "ggrb")
	wantQuarters(t, reopenAsCapture(t, l), "0", "ggrb")
	writeFiles(t, dir, map[string]string{"art/more.png": solidPNG(0, 0, 0)})
	l.Reloader.Settle()
	wantProblems(t, l, "art/more.png is 4x4, but the sheet says 2x2")
}
