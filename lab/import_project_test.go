package lab_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"re2dlab/lab"
	"re2dlab/lab/project"
	"re2dlab/world/convert"
	"re2dlab/world/convert/wadtest"
)

// doomProject writes a stand-alone game of one room, and returns its folder.
func doomProject(t *testing.T, m *wadtest.Map) string {
	return writeFiles(t, t.TempDir(), map[string]string{
		"maps/hall.wad":     string(wadtest.File("PWAD", m.UDMF("MAP01", "zdoom"))),
		"textures/wall.png": string(wadtest.PlainPNG(1)),
		"flats/floor.png":   string(wadtest.PlainPNG(2)),
		"flats/ceil.png":    string(wadtest.PlainPNG(3)),
	})
}

func doomHall() *wadtest.Map {
	m := &wadtest.Map{Things: []wadtest.Thing{{X: 32, Y: 64, Type: 1}}}
	m.Box(0, 0, 128, 128, wadtest.Room(0, 256))
	return m
}

func TestAProjectIsFollowedAsItIsSaved(t *testing.T) {
	for _, scene := range []string{".", "maps/hall.wad"} {
		m := doomHall()
		m.Lines[2].Front.Middle = "NEW"
		dir := doomProject(t, m)
		l := openWAD(t, filepath.Join(dir, scene), convert.Options{})
		wantProblems(t, l, "needs its IWAD", `texture "NEW" cannot be shown`)
		wantChange := func(file string, data []byte) {
			t.Helper()
			before := screenshot(t, l)
			writeFiles(t, dir, map[string]string{file: string(data)})
			l.Reloader.Settle()
			wantProblems(t, l)
			if bytes.Equal(before.Pix, screenshot(t, l).Pix) {
				t.Errorf("%s: saving %s changes nothing", scene, file)
			}
		}
		wantChange("textures/more/new.png", wadtest.PlainPNG(90))
		wantChange("textures/more/new.png", wadtest.PlainPNG(200))
		wantChange("textures.txt", []byte("texture NEW, 8, 8 { patch FLOOR, 0, 0 }"))
		m.Sectors[0].Light = 255
		wantChange("maps/hall.wad", wadtest.File("PWAD", m.UDMF("MAP01", "zdoom")))
		fresh := openWAD(t, filepath.Join(dir, scene), convert.Options{})
		wantSamePicture(t, "after four saves", screenshot(t, l), screenshot(t, fresh))
	}
}

func TestTheCacheSeesANewFileInAProject(t *testing.T) {
	dir := doomProject(t, doomHall())
	before := screenshot(t, openWAD(t, dir, convert.Options{}))
	writeFiles(t, dir, map[string]string{"textures/z/wall.png": string(wadtest.PlainPNG(200))})
	if bytes.Equal(before.Pix, screenshot(t, openWAD(t, dir, convert.Options{})).Pix) {
		t.Error("the new picture does not show")
	}
}

func TestOnlyAProjectsOwnFilesAndNamedPacksLeaveWithIt(t *testing.T) {
	dir := doomProject(t, doomHall())
	name := filepath.Join(dir, "maps", "hall.wad")
	art := writeFiles(t, t.TempDir(), map[string]string{"hires/wall.png": string(wadtest.PlainPNG(9))})
	o := convert.Options{Files: []string{art}}
	imported, err := lab.Import(name, t.TempDir(), o, false)
	must(t, err)
	if len(imported.Outside) > 0 {
		t.Errorf("these count as outside: %v", imported.Outside)
	}
	if err := os.Symlink(filepath.Join(art, "hires"), filepath.Join(dir, "hires")); err != nil {
		t.Skip("no links here:", err)
	}
	for _, scene := range []string{dir, name} {
		imported, err = lab.Import(scene, t.TempDir(), convert.Options{}, false)
		must(t, err)
		_, refusal := lab.NewScene(filepath.Join(t.TempDir(), "copy"), scene, lab.Options{})
		if len(imported.Outside) != 1 || refusal == nil || !strings.Contains(refusal.Error(), "outside the project") {
			t.Errorf("%s: outside are %v, and a copy gives %v", scene, imported.Outside, refusal)
		}
	}
}

func TestTheLogHasTheSummaryAndProblemsTheDetails(t *testing.T) {
	m := doomHall()
	m.Lines[0].Special, m.Lines[1].Special = 70, 80
	o := convert.Options{Relight: true, Files: []string{doomProject(t, m)}}
	l := openWAD(t, doomProject(t, m), o)
	wantProblems(t, l, "no effect on the picture", "linedef 0: warning: skipped", "linedef 1: warning: skipped")
	if lines := l.Log.Lines(); len(lines) != 1 {
		t.Errorf("the log is %v", lines)
	}
	words := strings.Fields(l.CommandLine(project.Shot{}))
	if !slices.Contains(words, "--relight") || !slices.Contains(words, "--file="+o.Files[0]) {
		t.Errorf("the command is %v", words)
	}
}

func TestTheWalkerClimbsItsGamesSteps(t *testing.T) {
	m := doomHall()
	m.Box(128, 0, 192, 128, wadtest.Room(24, 256))
	m.Box(192, 0, 256, 128, wadtest.Room(49, 256))
	l := openWAD(t, doomProject(t, m), convert.Options{})
	talk(t, l, `{"cmd": "key", "key": "w", "action": "down"}`, `{"cmd": "step"}`)
	advance(l, 240)
	if x := l.Camera().X * 32; x < 160 || x > 176 {
		t.Errorf("the walker stops at %v, want it on the step of 24 and 16 units before that of 25", x)
	}
	if h := l.Camera().H * 32; h != 24+41 {
		t.Errorf("the eye is at %v", h)
	}
}

func TestTheSkyFollowsTheCamera(t *testing.T) {
	m := doomHall()
	m.Box(128, 0, 256, 128, wadtest.Room(0, 256))
	m.Sectors[0].CeilingFlat, m.Sectors[1].CeilingFlat = "F_SKY1", "F_SKY1"
	m.Sectors[1].More = `skyceiling = "CEIL";`
	dir := writeFiles(t, doomProject(t, m), map[string]string{"textures/sky1.png": string(wadtest.PlainPNG(90))})
	l := openWAD(t, dir, convert.Options{})
	for _, c := range []struct{ x, red int }{{1, 90}, {6, 3}, {2, 90}} {
		eval(t, l, fmt.Sprintf("$.re2dWorld.camera({x: %d, y: 2, h: 1, pitch: 90})", c.x))
		advance(l, 1)
		if got := screenshot(t, l).Pix[4*(height/2*width+width/2)]; int(got) != c.red {
			t.Errorf("at x %d the sky has red %d, want %d", c.x, got, c.red)
		}
	}
}
