package main

import (
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"re2dlab/scenes/scenetest"
)

func (u *user) text(name string) string {
	u.Helper()
	data, err := os.ReadFile(filepath.Join(u.dir, name))
	u.must(err)
	return string(data)
}

func (u *user) has(name string) bool {
	_, err := os.Lstat(filepath.Join(u.dir, name))
	return err == nil
}

func redPNG() string {
	return string(scenetest.PNG(2, 2, func(int, int) color.NRGBA { return color.NRGBA{R: 255, A: 255} }))
}

// paint gives the scene "cell" a wall picture, and names one more that nothing uses.
func (u *user) paint(picture string) {
	materials := `"materials": {"wall": {"albedo": "` + picture + `"}, "spare": {"albedo": "../private/spare.png"}}, "rooms"`
	u.write("cell/cell.re2dmap", strings.NewReplacer(`"rooms"`, materials, `"light"`, `"material": "wall", "light"`).Replace(cellMap))
	u.write(filepath.Join("cell", picture), redPNG())
	u.write("private/spare.png", redPNG())
}

func TestNoOutputReplacesASource(t *testing.T) {
	u := newUser(t).withGPU()
	u.paint("wall.png")
	u.must(os.Symlink("cell/wall.png", filepath.Join(u.dir, "link.png")))
	before := map[string]string{}
	for _, name := range []string{"cell/wall.png", "cell/main.js", "cell/project.json", "cell/cell.re2dmap"} {
		before[name] = u.text(name)
	}
	for _, line := range []string{
		"shot cell -o cell/wall.png", "shot cell -o link.png", "shot cell -o cell/main.js", "shot cell -o x.exr",
		"bench cell --frames 1 -o cell/project.json", "compile cell/cell.re2dmap -o cell/cell.re2dmap",
		"golden diff cell/wall.png private/spare.png -o cell/wall.png", "golden check cell --html cell/main.js",
	} {
		u.run(line, 2)
	}
	for name, text := range before {
		if u.text(name) != text {
			t.Errorf("%s has been replaced", name)
		}
	}
	if u.has("x.exr") {
		t.Error("a PNG was written as x.exr")
	}
	u.run("shot cell -o cell/picture.png", 0)
	u.run("shot cell -o cell/picture.png", 0)
}

func TestOutsideFilesTravelOnlyWhenNamed(t *testing.T) {
	u := newUser(t).withGPU()
	u.paint("../art/wall.png")
	u.run("new copy --from cell", 2, "--add")
	if u.has("copy") {
		t.Error("a refused command has written something")
	}
	u.run("new copy --from cell --add art", 0)
	for _, folder := range []string{"art", "private", "cell"} {
		u.must(os.RemoveAll(filepath.Join(u.dir, folder)))
	}
	u.run("shot copy -o a.png", 0)
	if u.has("copy/spare.png") || u.has("copy/private") {
		t.Error("an unused picture has been copied")
	}
}

func TestEveryBuiltInFolderCanBeCopied(t *testing.T) {
	u := newUser(t).withGPU()
	folder, err := filepath.Abs("../../scenes/stress_a")
	u.must(err)
	u.run("new copy --from "+folder, 0)
	u.run("shot copy -o a.png --width 32 --height 18", 0)
}
