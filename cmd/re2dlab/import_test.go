package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"re2dlab/world/convert/wadtest"
)

func TestImport(t *testing.T) {
	u := newUser(t)
	m := wadtest.Map{Things: []wadtest.Thing{{X: 9, Y: 9, Type: 1}, {X: 99, Y: 9, Type: 3001}}}
	m.Box(0, 0, 128, 128, wadtest.Room(0, 128))[2].Special = 11
	for name, data := range map[string][]byte{
		"base.wad": wadtest.File("IWAD", wadtest.Art()), "my.wad": wadtest.File("PWAD", m.Doom("E1M1"), m.Doom("E1M2")), "my.pk3": []byte("PK\x03\x04"),
	} {
		if err := os.WriteFile(filepath.Join(u.dir, name), data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	const others = "That is E1M1; --map takes one of the others: E1M2"
	if out := u.run("import my.wad --iwad base.wad -o out", 0, "my.wad E1M1: linedef 2: warning: skipped line special 11"); !strings.Contains(out, others) {
		t.Errorf("it printed %q", out)
	}
	result := u.result("import my.wad --iwad base.wad --map e1m2 --no-monsters -o out", 0)
	if counts := result["counts"].(map[string]any); result["map"] != "E1M2" || counts["skipped monsters"] != 1.0 || len(result["warnings"].([]any)) != 1 {
		t.Errorf("it printed %v", result)
	}
	u.run("import my.wad -o none", 2, "this PWAD needs its IWAD")
	u.run("import my.pk3 -o none", 2, "the archive is truncated or damaged")
	u.run("import cell/cell.re2dmap -o none", 2, "not a file that can be imported")
	u.run("compile my.wad -o none", 2, `"re2dlab import" makes a scene of it`)
	if _, err := os.Stat(filepath.Join(u.dir, "none")); err == nil {
		t.Error("a refusal left something behind")
	}
	u.withGPU().run("shot my.wad --iwad base.wad -o a.png --width 32 --height 18", 0, others)
	u.run("shot my.wad -o a.png", 2, "this PWAD needs its IWAD")
}

func TestImportOfAProject(t *testing.T) {
	u := newUser(t)
	m := wadtest.Map{Things: []wadtest.Thing{{X: 9, Y: 9, Type: 1}}}
	lines := m.Box(0, 0, 128, 128, wadtest.Room(0, 128))
	lines[0].Special, lines[1].Special, m.Sectors[0].CeilingFlat = 11, 97, "F_SKY1"
	u.write("my/maps/a.wad", string(wadtest.File("PWAD", m.Doom("MAP01"))))
	u.write("my/textures/sky1.png", string(wadtest.PlainPNG(1)))
	u.write("a,b.pk3", string(wadtest.ZIP(map[string][]byte{"textures/wall.png": wadtest.PlainPNG(2)})))
	u.write("more/flats/floor.png", string(wadtest.PlainPNG(3)))
	const packs = " --file a,b.pk3 --file more"
	out := u.run("import my -o out"+packs, 0, "at rest: line special 11, line special 97")
	if !strings.Contains(out, "--json lists the 2 warnings") {
		t.Errorf("it printed %q", out)
	}
	result := u.result("import my/ --relight -o out"+packs, 0)
	counts, warnings := result["counts"].(map[string]any), result["warnings"].([]any)
	if counts["lights"] != 1.0 || counts["chequered faces"] != nil || len(warnings) != 3 {
		t.Errorf("it printed %v", result)
	}
	u.run("import my --iwad a.wad --iwad b.wad -o none", 2, "--iwad is given twice")
	u.run("import more -o none", 2, "the folder has no maps folder")
	u.run("new copy --from my"+packs, 0)
	u.run("build --project my --out game"+packs, 0)
}
