package bundle

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"re2dlab/internal/output"
	"re2dlab/lab"
	"re2dlab/lab/internal/payload"
	"re2dlab/scenes/scenetest"
)

func TestMain(m *testing.M) { scenetest.Main(m) }

func dot(c color.RGBA) string {
	picture := image.NewRGBA(image.Rect(0, 0, 1, 1))
	picture.SetRGBA(0, 0, c)
	var data bytes.Buffer
	_ = png.Encode(&data, picture)
	return data.String()
}

func cell(id, materials string) string {
	return `{"start": {"x": 2, "y": 1}, "materials": ` + materials + `, // a remark in the map
	"rooms": [{"id": "` + id + `", "polygon": [[0,0], [4,0], [4,4], [0,4]], "floor": 0, "ceiling": 3, "material": "wall"}]}`
}

// game is a project that loads in every way that one can.
var game = map[string]string{
	"project.json": `{"title": "Crypt", "width": 48, "height": 27}`,
	"main.js": "\ufeff" + `import { count, step } from "./lib/count"; // a remark in the script` + "\r\n" + `
		$.re2dWorld.load("maps/first.re2dmap");
		const { paint } = await import("./lib/paint.js");
		globalThis.enter = async (n) => { (await import("./levels/" + n + "/go.js")).go(); step(); return count * 1000 + 7; };
		globalThis.paint = paint;
		globalThis.shown = String(step);`,
	"lib/count.js":            `import "./paint.js"; export let count = 0; export function step() { count += 41 + 1; }`,
	"lib/paint.js":            `import "./count.js"; export const paint = (name) => void $.re2dWorld.material("wall", {albedo: "../art/" + name + ".png"});`,
	"levels/2/go.js":          "export const go = () => $.re2dWorld.load('second.re2dmap');\nexport const fail = () => nothing();",
	"levels/2/second.re2dmap": cell("vault", `{"wall": {"albedo": "../../art/синий.png"}}`),
	"maps/first.re2dmap":      cell("hall", `"materials.json"`),
	"maps/materials.json":     `{"wall": {"albedo": "..\\art\\red.texture"}}`,
	"art/red.texture":         dot(color.RGBA{200, 0, 0, 255}),
	"art/green.png":           dot(color.RGBA{0, 200, 0, 255}),
	"art/синий.png":           dot(color.RGBA{0, 0, 200, 255}),
	"main.js.bak":             "// a remark in a copy",
	"package.json":            `{"private": "a remark in other data"}`,
	"golden/hall.png":         dot(color.RGBA{}),
	".git/logo.png":           dot(color.RGBA{}),
}

// write makes the folder of game, with files added or replaced. Their names may lead out of it.
func write(t *testing.T, changes map[string]string) (dir string) {
	t.Helper()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	dir, all := filepath.Join(t.TempDir(), "game"), maps.Clone(game)
	maps.Copy(all, changes)
	for name, text := range all {
		must(t, output.Write(filepath.Join(dir, name), []byte(text)))
	}
	return dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func packed(t *testing.T, dir string, o Options) *packer {
	t.Helper()
	p, err := pack(dir, o)
	must(t, err)
	return p
}

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("got %v, want an error with %q", err, word)
		}
	}
}

func open(t *testing.T, scene string) *lab.Lab {
	t.Helper()
	l, err := lab.Open(scene, lab.Options{Device: scenetest.Device(t)})
	must(t, err)
	t.Cleanup(l.Close)
	return l
}

// play opens a payload as the test program's own.
func play(t *testing.T, data []byte) *lab.Lab {
	t.Helper()
	before := payload.Carried
	t.Cleanup(func() { payload.Carried = before })
	Link(data)
	scene, err := Carried()
	must(t, err)
	return open(t, scene)
}

func wantValue(t *testing.T, l *lab.Lab, code, want string) {
	t.Helper()
	if got, err := l.Eval(code); err != nil || string(got) != want {
		t.Errorf("%s gives %s, %v; want %s", code, got, err, want)
	}
}

func read(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	must(t, err)
	return data
}
