package convert_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image/jpeg"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"re2dlab/internal/shareddata"
	"re2dlab/world/convert"
	"re2dlab/world/convert/wadtest"
)

var (
	plain  = wadtest.PlainPNG
	middle = at(64, 50, 50) // of the first of twoRooms
)

// showing returns twoRooms with pictures for its first room's west and north walls and its floor.
func showing(westWall, northWall, floor string) *wadtest.Map {
	m, lines := twoRooms(room(0, 128), room(0, 128))
	lines[0].Front.Middle, lines[1].Front.Middle, m.Sectors[0].FloorFlat = westWall, northWall, floor
	return m
}

func pwad(m *wadtest.Map, more ...lumps) []byte {
	return wadtest.File("PWAD", append([]lumps{m.UDMF("MAP01", "zdoom")}, more...)...)
}

// under returns some files inside a folder.
func under(dir string, files folder) folder {
	moved := folder{}
	for name, data := range files {
		moved[dir+"/"+name] = data
	}
	return moved
}

// loadFrom converts one of some files, with the tests' art as the IWAD.
func loadFrom(t *testing.T, files folder, name string, o convert.Options) level {
	t.Helper()
	all := iwad()
	maps.Copy(all, files)
	o.IWAD = "test.wad"
	scene, s := loadAny(t, all, name, o)
	return level{t, scene, s}
}

// loadProject converts a project that holds a map and some more files.
func loadProject(t *testing.T, m *wadtest.Map, files folder) level {
	t.Helper()
	files = under("my", files)
	files["my/maps/MAP01.wad"] = pwad(m)
	return loadFrom(t, files, "my", convert.Options{})
}

func TestAProjectOpensInEachForm(t *testing.T) {
	project := folder{
		"Maps/Cellar.WAD":                 pwad(showing("LONGNAME", "ART/deep/Odd.PNG", "tiles")),
		"TEXTURES/stone/LongName_one.png": plain(1), "art/Deep/odd.png": plain(2), "flats/tiles.lmp": plain(3),
		"flats/tiles.xcf": []byte("a painter's file"), "flats/._tiles.png": {0}, "flats/ceil.png.bak": {0},
	}
	windows := folder{}
	for name, data := range project {
		windows[strings.ReplaceAll(name, "/", `\`)] = data
	}
	files := under("my", project)
	files["my.pk3"] = wadtest.ZIP(project)
	files["windows.pk3"] = wadtest.ZIP(windows)
	files["wrapped.zip"] = wadtest.ZIP(under("my-main", project))
	files["download.zip"] = wadtest.ZIP(folder{"readme.txt": nil, "my.pk3": files["my.pk3"]})
	for _, name := range []string{"my", "my/Maps/Cellar.WAD", "my.pk3", "windows.pk3", "wrapped.zip", "download.zip"} {
		t.Run(name, func(t *testing.T) {
			l := loadFrom(t, files, name, convert.Options{})
			l.warns()
			l.shows(middle, west, 1)
			l.shows(middle, north, 2)
			l.shows(middle, down, 3)
			l.shows(middle, up, 210)
			if l.Map != "CELLAR" {
				t.Errorf("the map is called %s", l.Map)
			}
		})
	}
}

func TestAProjectsMapsAreCalledAsTheirFiles(t *testing.T) {
	low, _ := twoRooms(room(-8, 128), room(0, 128))
	m := showing("WALL", "WALL", "FLOOR")
	files := under("my", folder{
		"maps/titlemap.wad": pwad(m), "maps/two.wad": pwad(low), "maps/more/u.wad": pwad(m),
		"old-build.wad": wadtest.File("PWAD", m.Doom("TWO"), m.Doom("E1M1")),
	})
	l := loadFrom(t, files, "my", convert.Options{Map: "two"})
	l.span(64, 50, 50, -8, 128, 160)
	if want := []string{"U", "TITLEMAP", "TWO", "E1M1"}; !slices.Equal(l.Maps, want) {
		t.Errorf("the maps are %v, want %v", l.Maps, want)
	}
	loadFrom(t, files, "my/maps/two.wad", convert.Options{Map: "MAP01"}).span(64, 50, 50, -8, 128, 160)
	wantRefusal(t, files, "my", convert.Options{Map: "nine"}, `the project has no map "nine"; it has U, TITLEMAP`)
}

func TestLaterPacksWin(t *testing.T) {
	files := folder{
		"map.wad": pwad(showing("A", "B", "C"),
			wadtest.Between("TX", wadtest.Lump{Name: "C", Data: plain(9)})),
		"one.pk3":            wadtest.ZIP(folder{"textures/a.png": plain(1), "textures/b.png": plain(2)}),
		"two/textures/b.png": plain(3), "two/textures/c.png": plain(4), "two/textures/ceil.png": plain(5),
	}
	l := loadFrom(t, files, "map.wad", convert.Options{Files: []string{"one.pk3", "two"}})
	l.shows(middle, west, 1)
	l.shows(middle, north, 3)
	l.shows(middle, down, 9)
	l.shows(middle, up, 5) // an override beats the IWAD's flat
	loadFrom(t, files, "map.wad", convert.Options{Files: []string{"two", "one.pk3"}}).shows(middle, north, 2)
	wantRefusal(t, files, "map.wad", convert.Options{Files: []string{"none"}},
		"none: the pack that --file names cannot be read")
}

func TestEachFolderOfAProjectIsRead(t *testing.T) {
	m := showing("WALL", "BARE", "FLOOR")
	m.Sectors[0].CeilingFlat = "INNER"
	m.Things = append(m.Things, thing{X: 9, Y: 9, Type: 2001})
	l := loadProject(t, m, folder{
		"patches/grid.png": wadtest.PNG(16, 12, func(int, int) int { return 1 }), "patches/bare.png": plain(2),
		"hires/floor.png": wadtest.PNG(128, 128, wadtest.Grid), "sprites/guns/shota0.png": plain(4),
		"inner.wad": wadtest.File("PWAD",
			wadtest.Between("F", wadtest.Lump{Name: "INNER", Data: plain(5)})),
		"filter/doom.id/flats/ceil.png": plain(6), "filter/heretic/flats/ceil.png": plain(7),
		"flats/ceil.png": plain(8),
	})
	l.warns()
	l.shows(middle, west, 1)
	l.shows(middle, north, 2)
	l.shows(at(66.25, 62.25, 50), down, wadtest.Grid(4, 3))
	l.shows(middle, up, 5)
	l.shows(at(200, 50, 50), up, 6)
	if got := index(l.picture(l.Materials[l.Sprites[0].Material].Albedo), 0, 0); got != 4 {
		t.Errorf("the sprite shows %d", got)
	}
}

func TestAStandAloneGameNeedsNoIWAD(t *testing.T) {
	var photograph bytes.Buffer
	if err := jpeg.Encode(&photograph, wadtest.Image(8, 8, func(int, int) int { return 100 }), nil); err != nil {
		t.Fatal(err)
	}
	files := under("my", folder{
		"maps/a.wad":        pwad(showing("WALL", "WALL", "FLOOR")),
		"textures/wall.png": photograph.Bytes(), "flats/floor.png": plain(1), "flats/ceil.png": plain(2),
	})
	scene, s := loadAny(t, files, "my", convert.Options{})
	l := level{t, scene, s}
	l.warns()
	if got := index(l.picture(l.look(middle, west).material.Albedo), 0, 0); got < 98 || got > 102 {
		t.Errorf("the JPEG has red %d, want 100 but for its rounding", got)
	}
	bare := folder{"my/maps/a.wad": files["my/maps/a.wad"], "my/gameinfo.txt": []byte(`IWAD="DOOM2.WAD"`)}
	wantRefusal(t, bare, "my", convert.Options{}, `and other packs with --file; its GAMEINFO asks for "DOOM2.WAD"`)
	bare["my/game.wad"], bare["my/flats/ceil.png"] = iwad()["test.wad"], plain(3)
	scene, s = loadAny(t, bare, "my", convert.Options{})
	level{t, scene, s}.shows(middle, up, 3)
}

func TestNoNameLeadsOutOfAnArchive(t *testing.T) {
	long := "textures/" + strings.Repeat("x", 300) + ".png"
	l := loadFrom(t, folder{"secret.png": plain(1), "my.pk3": wadtest.ZIP(folder{
		"maps/a.wad":    pwad(showing("../secret.png", long, "/root.png")),
		"../secret.png": plain(2), "textures/../../up.png": plain(3), "/root.png": plain(4), long: plain(5),
	})}, "my.pk3", convert.Options{})
	l.warns(`the name "../secret.png" leads out of the archive`, `texture "../SECRET.PNG" cannot be shown`)
	l.shows(middle, north, 5)
	for name := range l.Files {
		if !fs.ValidPath(name) || len(path.Base(name)) > 200 {
			t.Errorf("the scene has a file called %q", name)
		}
	}
}

// claiming returns an archive whose files claim sizes, and hold nothing.
func claiming(t *testing.T, count int, size uint64) []byte {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for i := range count {
		if _, err := writer.CreateRaw(&zip.FileHeader{Name: fmt.Sprint(i), UncompressedSize64: size}); err != nil {
			t.Fatal(err)
		}
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	return archive.Bytes()
}

func TestBadArchivesAreRefusedByCause(t *testing.T) {
	good := wadtest.ZIP(folder{"maps/a.wad": pwad(showing("WALL", "WALL", "FLOOR"))})
	nested := good
	for range 3 {
		nested = wadtest.ZIP(folder{"inner.pk3": nested})
	}
	for want, data := range map[string][]byte{
		"the archive is truncated or damaged":       good[:len(good)/2],
		`not a ZIP archive: it starts with "<htm"`:  []byte("<html>"),
		"this is a 7z archive":                      []byte("7z\xbc\xaf\x27\x1c"),
		"the project holds no map":                  wadtest.ZIP(folder{"textures/a.png": plain(1)}),
		"maps/a.wad: the WAD is truncated":          wadtest.ZIP(folder{"maps/a.wad": []byte("PWAD")}),
		`"0" unpacks to more than the limit of 256`: claiming(t, 1, 1<<40),
		"more than the limit of 1024 MB, unpacked":  claiming(t, 5, 250<<20),
		"more than the limit of 200000 files":       claiming(t, 200_001, 0),
		"in one another more than the limit of 3":   nested,
		"in folders more than the limit of 32 deep": wadtest.ZIP(folder{strings.Repeat("a/", 40) + "b": nil}),
	} {
		wantRefusal(t, folder{"bad.pk3": data}, "bad.pk3", convert.Options{}, want)
	}
	wantRefusal(t, folder{"art/a.png": nil}, "art", convert.Options{}, "the folder has no maps folder")
}

func FuzzArchive(f *testing.F) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, name := range []string{"maps/a.wad", "textures/wall.png", "textures.txt"} {
		// Stored, and with no checksum, so that a changed byte reaches the readers.
		data := folder{
			"maps/a.wad":        wadtest.File("PWAD", showing("A", "WALL", "WALL").Doom("A")),
			"textures/wall.png": plain(1), "textures.txt": []byte(`texture A, 4, 4 { patch WALL, 0, 0 }`),
		}[name]
		size := uint64(len(data))
		file, _ := writer.CreateRaw(&zip.FileHeader{Name: name, CompressedSize64: size, UncompressedSize64: size})
		_, _ = file.Write(data) // a buffer takes anything
	}
	_ = writer.Close()
	f.Add(archive.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) { wantSound(t, folder{"test.wad": data}) })
}

// readProject reads a folder of the shared data.
func readProject(t *testing.T, name string) folder {
	files, dir := folder{}, os.DirFS(shareddata.Path(t, "projects/"+name))
	err := fs.WalkDir(dir, ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files["project/"+file], err = fs.ReadFile(dir, file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestRealProjectsHaveAllTheirArt(t *testing.T) {
	for name, o := range map[string]convert.Options{
		"andolga/JST1DOOR": {IWAD: "freedoom2.wad"}, "devilmaze": {}, "vgp": {IWAD: "freedoom2.wad", Map: "VGPDM13"},
	} {
		t.Run(name, func(t *testing.T) {
			files := readProject(t, name)
			maps.Copy(files, freedoom(t, "freedoom2.wad"))
			scene, _ := loadAny(t, files, "project", o)
			if scene.Counts["chequered faces"] > 0 || scene.Counts["faces"] == 0 || len(summary(scene)) > 5 {
				t.Errorf("%v\n%v", scene.Counts, scene.Warnings)
			}
		})
	}
}
