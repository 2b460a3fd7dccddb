package windowstest

import (
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"re2dlab/internal/output"
)

// The files of the scene that the tests use. Its script and its map name theirs with backslashes.
const (
	cellMapFile     = `карты\cell.re2dmap`
	cellPictureFile = `art\mur café.png`
)

// cellScript lists in the title the room's light level, and the input that it has seen.
const cellScript = `const world = $.re2dWorld.load("карты\\cell.re2dmap");
$.input.controls("walk");
const seen = new Set();
$.update(() => {
  if (world.camera().y > 1.5) seen.add("walked");
  if ($.input.pressed("e")) seen.add("pressed");
  if ($.input.pressed("mouseleft")) seen.add("clicked");
  $.window.title(["келья", "level " + Math.round(world.span("cell").light().level * 100) + ";", ...seen].join(" "));
});
`

// cellMap returns a map whose room has a light level, in hundredths.
func cellMap(level int) string {
	return fmt.Sprintf(`{
  "start": {"x": 2, "y": 1},
  "materials": {"wall": {"albedo": "..\\art\\mur café.png"}},
  "rooms": [{"id": "cell", "polygon": [[0,0], [4,0], [4,6], [0,6]], "floor": 0, "ceiling": 3,
    "material": "wall", "light": %v}],
  "lights": [{"id": "lamp", "x": 1, "y": 4, "h": 2, "radius": 5}]
}
`, float64(level)/100)
}

// cellProject returns a project.json with some shots. Each runs code that no shell may touch.
func cellProject(shots ...string) string {
	const eval = `$("#lamp").color('#f00');\n// 100%PATH% & more`
	const shot = `%q: {"camera": {"x": 2, "y": 1, "h": 1.6, "yaw": %d}, "eval": "%s", "width": 64, "height": 36}`
	entries := make([]string, len(shots))
	for i, name := range shots {
		entries[i] = fmt.Sprintf(shot, name, 5*i, strings.ReplaceAll(eval, `"`, `\"`))
	}
	return `{"width": 160, "height": 90, "shots": {` + strings.Join(entries, ", ") + "}}"
}

func (u *user) writeCell(dir string) {
	u.Helper()
	u.write(filepath.Join(dir, "main.js"), cellScript)
	u.write(filepath.Join(dir, "project.json"), cellProject("red"))
	u.write(filepath.Join(dir, cellMapFile), cellMap(50))
	checks := &image.Gray{Pix: []byte{255, 90, 90, 255}, Stride: 2, Rect: image.Rect(0, 0, 2, 2)}
	u.must(output.WritePNG(u.path(filepath.Join(dir, cellPictureFile)), checks))
}
