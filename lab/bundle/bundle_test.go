package bundle

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"re2dlab/lab"
	"re2dlab/lab/internal/payload"
	"re2dlab/lab/internal/script/engine"
	"re2dlab/world"
)

func wantNames(t *testing.T, got map[string][]byte, want string) {
	t.Helper()
	if names := strings.Join(slices.Sorted(maps.Keys(got)), " "); names != want {
		t.Errorf("packed %s\n  want %s", names, want)
	}
}

func TestNoSourceIsPacked(t *testing.T) {
	p := packed(t, write(t, nil), Options{})
	wantNames(t, p.Scripts, "levels/2/go.js lib/count.js lib/paint.js main.js")
	wantNames(t, p.Files, "art/green.png art/red.texture art/синий.png levels/2/second.re2dmap maps/first.re2dmap project.json")
	data := p.Encode(false)
	for _, text := range []string{"a remark", "41 + 1", "count * 1000", "export ", "polygon", "$.re2dWorld", p.Dir} {
		if bytes.Contains(data, []byte(text)) {
			t.Errorf("the payload holds %q", text)
		}
	}
	if len(p.problems) > 0 || !bytes.Equal(data, packed(t, write(t, nil), Options{}).Encode(false)) {
		t.Errorf("the same files in another folder give other bytes, or there are problems: %v", p.problems)
	}
}

func TestBuiltSceneDoesWhatItsFolderDoes(t *testing.T) {
	dir := write(t, nil)
	steps := []string{"0", "paint('green')", "enter(2)", "enter(2)", "import('levels/2/go').then((m) => m.fail())"}
	run := func(l *lab.Lab) (seen []string) {
		must(t, l.Problems().Err())
		for _, code := range steps {
			value, failure := l.Eval(code)
			picture, err := l.Screenshot()
			must(t, err)
			if seen = append(seen, l.Title+string(value)+string(picture.Pix)); failure != nil {
				seen = append(seen, failure.Error())
			}
		}
		return seen
	}
	want, data := run(open(t, dir)), packed(t, dir, Options{}).Encode(true)
	if len(slices.Compact(slices.Clone(want))) != 6 || !strings.HasPrefix(want[3], "Crypt84007") || !strings.Contains(want[5], "levels/2/go.js:2:") {
		t.Fatalf("the folder itself gives %.60q", want)
	}
	must(t, os.RemoveAll(dir))
	l := play(t, data)
	if got := run(l); !slices.Equal(got, want) {
		t.Errorf("built, it gives %.60q\nwant %.60q", got, want)
	}
	wantValue(t, l, "shown.includes('count')", "false")
	_, err := l.Eval("enter(3)")
	wantError(t, err, "levels/3/go.js: it was not built into this program")
	wantError(t, l.CopyTo(dir), "no sources")
	l.Reloader.ReloadAll()
	wantValue(t, l, "enter(2)", "42007")
}

func TestEntryInAFolderOfItsOwn(t *testing.T) {
	dir := write(t, map[string]string{
		"demo/start.js":     `import { step } from "../lib/count.js"; $.re2dWorld.load("../maps/first.re2dmap"); step();`,
		"demo/project.json": `{"title": "Demo"}`, "demo/more.js": "export default 5", "assets/green.png": game["art/green.png"],
	})
	p := packed(t, dir, Options{Entry: "demo/start.js", Add: []string{"levels", filepath.Join(dir, "package.json")}})
	wantNames(t, p.Scripts, "demo/more.js demo/start.js levels/2/go.js lib/count.js lib/paint.js")
	wantNames(t, p.Files, "art/red.texture art/синий.png assets/green.png demo/project.json levels/2/second.re2dmap maps/first.re2dmap package.json")
	l := play(t, p.Encode(false))
	must(t, l.Problems().Err())
	wantValue(t, l, "import('./more.js').then((m) => [m.default, $.window.title()])", `[5,"Demo"]`)
}

func TestOutsideFilesComeOnlyFromAdd(t *testing.T) {
	for name, changes := range map[string]map[string]string{
		"a picture": {"maps/materials.json": `{"wall": {"albedo": "../../outside/wall.png"}}`},
		"materials": {"maps/first.re2dmap": cell("hall", `"../../outside/materials.json"`)},
		"a link":    {"maps/materials.json": `{"wall": {"albedo": "../linked/wall.png"}}`},
		"later":     {"levels/2/second.re2dmap": cell("vault", `{"wall": {"albedo": "../../../outside/wall.png"}}`)},
	} {
		changes["../outside/wall.png"], changes["../outside/materials.json"] = game["art/green.png"], `{"wall": {"albedo": "wall.png"}}`
		dir := write(t, changes)
		must(t, os.Symlink("../outside", filepath.Join(dir, "linked")))
		must(t, os.Symlink("..", filepath.Join(dir, "art", "round")))
		_, err := pack(dir, Options{})
		wantError(t, err, "outside the project", "--add")
		p := packed(t, dir, Options{Add: []string{filepath.Join(dir, "../outside")}})
		must(t, os.RemoveAll(filepath.Dir(dir)))
		l := play(t, p.Encode(false))
		if wantValue(t, l, "enter(2)", "42007"); l.Problems().Err() != nil {
			t.Errorf("%s: %v", name, l.Problems())
		}
	}
	dir := write(t, map[string]string{"../private.png": "private"})
	must(t, os.Symlink("../private.png", filepath.Join(dir, "link.png")))
	if p := packed(t, dir, Options{}); p.Files["link.png"] != nil || !slices.Contains(p.leftOut, "link.png") {
		t.Errorf("a link out of the project is packed, or left out in silence: %v", p.leftOut)
	}
}

func TestFaultsStopTheBuildUnlessNothingNamesTheFile(t *testing.T) {
	for want, changes := range map[string]map[string]string{
		"main.js:2:1: ReferenceError": {"main.js": "\nnothing()"},
		"lib/count.js:1:12: Syntax":   {"lib/count.js": "export let = ;"},
		"levels/2/go.js:2:5: Syntax":  {"levels/2/go.js": "\nlet 5;"},
		"levels/2/gone.js: file does": {"levels/2/go.js": "import './gone.js';"},
		"../up.js is outside":         {"levels/2/go.js": "import '../../../up.js';", "../up.js": ""},
		"levels/2/second.re2dmap:1:":  {"levels/2/second.re2dmap": "{]"},
		"project.json:1:11: ":         {"project.json": `{"width": 0}`},
	} {
		_, err := pack(write(t, changes), Options{})
		wantError(t, err, want)
	}
	p := packed(t, write(t, map[string]string{"tools/a.js": `import "./b.js"`, "tools/b.js": `import "./a.js"; import "node:fs"`, "draft.re2dmap": "{"}), Options{})
	if wantNames(t, p.Scripts, "levels/2/go.js lib/count.js lib/paint.js main.js"); len(p.problems) != 3 || !strings.Contains(p.problems[0].String(), "left out") {
		t.Errorf("warnings: %v", p.problems)
	}
}

func TestBadOptionsWriteNothing(t *testing.T) {
	dir := write(t, map[string]string{"../other.js": ""})
	out := filepath.Join(t.TempDir(), "out")
	for want, o := range map[string]Options{
		"either --out":            {Project: dir},
		"no folder, file":         {Project: dir + "s", Out: out},
		"no start.js":             {Project: dir, Out: out, Entry: "start.js"},
		"outside the project":     {Project: dir, Out: out, Entry: "../other.js"},
		"--add: there is no fish": {Project: dir, Out: out, Add: []string{"fish"}},
		"which it is made from":   {Project: dir, Out: filepath.Join(dir, "main.js")},
		"not an ordinary file":    {Project: dir, Out: filepath.Join(dir, "art")},
		"is not empty":            {Project: dir, Relink: dir},
		"--source DIR":            {Project: dir, Relink: out, Source: dir},
	} {
		_, err := Build(o)
		wantError(t, err, want)
	}
	if _, err := os.Stat(out); err == nil || string(read(t, filepath.Join(dir, "main.js"))) != game["main.js"] {
		t.Error("a refused build has written something")
	}
}

func TestAnySceneBuilds(t *testing.T) {
	bare := filepath.Join(write(t, nil), "maps/first.re2dmap")
	for _, scene := range []string{bare, "final_acceptance"} {
		dir := filepath.Join(t.TempDir(), "player")
		_, err := Build(Options{Project: scene, Relink: dir, Add: []string{filepath.Join(filepath.Dir(bare), "../art")}})
		must(t, err)
		want, got := open(t, scene), play(t, read(t, filepath.Join(dir, payloadFile)))
		if must(t, got.Problems().Err()); got.Title != want.Title || len(got.State().World.Surfaces) != len(want.State().World.Surfaces) {
			t.Errorf("%s: built, it is %q with %d surfaces", scene, got.Title, len(got.State().World.Surfaces))
		}
		_, err = lab.Open(filepath.Join(dir, payloadFile), lab.Options{})
		wantError(t, err, "only the built program opens its scene")
	}
}

// testdata/v1.re2dpayload is game, encrypted, as format 1 first wrote it. It is never made again.
func TestFirstPayloadStillOpens(t *testing.T) {
	data := read(t, "testdata/v1.re2dpayload")
	p, err := payload.Decode(data)
	must(t, err)
	w, err := world.Decode("maps/first.re2dmap", p.Files["maps/first.re2dmap"])
	must(t, err)
	l := play(t, data)
	if w.Rooms[0].ID != "hall" || l.Title != "Crypt" {
		t.Errorf("it holds room %q and the title %q", w.Rooms[0].ID, l.Title)
	}
	if p.Dialect != engine.Dialect {
		wantError(t, l.Problems().Err(), p.Dialect, "build the scene again")
		return
	}
	must(t, l.Problems().Err())
	wantValue(t, l, "enter(2).then((n) => [n, $.world.spanAt(1, 1, 1).room])", `[42007,"vault"]`)
}

func TestAnotherQuickJSIsRefusedByName(t *testing.T) {
	p := packed(t, write(t, nil), Options{})
	p.Dialect = "QuickJS 2019-07-09, bytecode 1"
	wantError(t, play(t, p.Encode(false)).Problems().Err(), "main.js", p.Dialect, engine.Dialect, "build the scene again")
}

func TestTiledMapsAndSheetsLoadedLater(t *testing.T) {
	dir := write(t, map[string]string{
		"town/town.tmx": `<map orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1"><tileset firstgid="1" source="../../sets/tiles.tsx"/>
			<layer name="ground" width="2" height="1"><data encoding="csv">1,1</data></layer></map>`,
		"../sets/tiles.tsx": `<tileset name="tiles" tilewidth="1" tileheight="1" tilecount="1" columns="1"><image source="tiles.png" width="1" height="1"/></tileset>`,
		"../sets/tiles.png": game["art/green.png"],
		"town/visit.js":     `$.re2dWorld.load("town.tmx"); $("<sprite>", {sheet: "../art/hero.json"}).at(0.5, 0.5);`,
		"art/hero.json":     `{"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}], "meta": {"image": "hero.sheet", "size": {"w": 1, "h": 1}}}`,
		"art/hero.sheet":    game["art/синий.png"],
	})
	visit := func(l *lab.Lab) []byte {
		wantValue(t, l, "import('town/visit').then(() => $('sprite').length)", "1")
		picture, err := l.Screenshot()
		must(t, err)
		return picture.Pix
	}
	want := visit(open(t, dir))
	_, err := pack(dir, Options{})
	wantError(t, err, "tiles.tsx lies outside the project", "--add")
	data := packed(t, dir, Options{Add: []string{"../sets"}}).Encode(false)
	must(t, os.RemoveAll(filepath.Dir(dir)))
	if !bytes.Equal(visit(play(t, data)), want) || bytes.Contains(data, []byte("tilewidth")) {
		t.Error("built, the town has other pixels, or still its XML")
	}
}
