package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"re2dlab/scenes/scenetest"
)

// gallery is a scene that names a file in every way that there is. Each is in the folder "art".
var gallery = map[string]string{
	"main.js": `import "./art/lib.js";
		$.re2dWorld.load("art/m.re2dmap");
		$.re2dSprite.from("art/p.character.json").at(1, 3.5);
		$("<billboard>", {sheet: "art/sheet.json"}).at(2, 3.5);
		$("<billboard>").texture("art/card.png").at(3, 3.5);`,
	"project.json":  `{"width": 32, "height": 18}`,
	"art/lib.js":    `$.re2dWorld.load("../art/m.tmx");`,
	"art/m.re2dmap": strings.NewReplacer(`"start"`, `"materials": "../art/all.json", "start"`, `"light"`, `"material": "m", "light"`).Replace(cellMap),
	"art/all.json":  `{"m": {"albedo": "../art/wall.png"}}`,
	"art/p.character.json": `{"albedo": "../art/pig.png", "frame": [2, 1], "size": [1, 1], "center": 1.5, "directions": 1,
		"motions": {"idle": {"poses": [0]}}}`,
	"art/sheet.json": `{"frames": [{"frame": {"w": 2, "h": 1}}], "meta": {"image": "../art/frames.png", "size": {"w": 2, "h": 1}}}`,
	"art/m.tmx": `<map width="1" height="1" tilewidth="1" tileheight="1"><tileset firstgid="1" source="../art/set.tsx"/>
		<layer><data encoding="csv">1</data></layer></map>`,
	"art/set.tsx":  `<tileset tilewidth="1" tileheight="1"><image source="../art/tiles.png"/></tileset>`,
	"art/wall.png": string(scenetest.Texels("rg")), "art/pig.png": string(scenetest.Texels("bw")), "art/frames.png": string(scenetest.Texels("wk")),
	"art/card.png": string(scenetest.Texels("kb")), "art/tiles.png": string(scenetest.Texels("gg")),
}

func TestFilesAsPeopleNameAndSaveThem(t *testing.T) {
	u := newUser(t).withGPU()
	const folder = "мой café"
	for name, text := range gallery {
		u.write("clean/"+name, text)
		switch ext := filepath.Ext(name); ext {
		case ".png":
		case ".tmx", ".tsx":
			text = "\ufeff<!-- é -->\r\n" + strings.ReplaceAll(text, "/art/", `\`+folder+`\`)
		default:
			text = "\ufeff// é\r\n" + strings.NewReplacer("art/", folder+`\\`, "\n", "\r\n").Replace(text)
		}
		// A Mac stores the accent apart from its letter.
		u.write("сцена/"+strings.Replace(name, "art", norm.NFD.String(folder), 1), text)
	}
	u.run("shot clean -o clean.png", 0)
	scenetest.WantDetail(t, "the clean scene", u.picture("clean.png"))
	u.run("shot сцена -o folder.png", 0)
	u.run("build --project сцена --out game", 0)
	u.as("game").run("shot -o built.png", 0)
	if clean := u.read("clean.png"); !bytes.Equal(clean, u.read("folder.png")) || !bytes.Equal(clean, u.read("built.png")) {
		t.Error("the pictures differ")
	}
}

func TestAWrongLetterCaseGetsTheRightName(t *testing.T) {
	u := newUser(t).withGPU()
	if _, err := os.Stat(filepath.Join(u.dir, "CELL")); err == nil {
		t.Skip("this file system ignores case")
	}
	for name, text := range gallery {
		u.write("g/"+name, text)
	}
	for name := range gallery {
		right := filepath.Dir(name) + "/" + strings.ToUpper(filepath.Base(name))
		u.must(os.Rename(filepath.Join(u.dir, "g", name), filepath.Join(u.dir, "g", right)))
		u.run("shot g -o a.png", badInput, `did you mean "`+filepath.Clean(right)+`"? Letter case counts`)
		u.must(os.Rename(filepath.Join(u.dir, "g", right), filepath.Join(u.dir, "g", name)))
	}
	for line, right := range map[string]string{
		"shot G -o a.png":               "g",
		"shot g/Art/M.re2dmap -o a.png": "g/art/m.re2dmap",
		"shot final_acceptance -o a.png --eval import('./Main.js')": "main.js",
		"compile " + u.dir + "/CELL/cell.re2dmap":                   u.dir + "/cell/cell.re2dmap",
		"import g/art/M.tmx -o out":                                 "g/art/m.tmx",
		"golden diff g/art/Pig.png g/art/pig.png":                   "g/art/pig.png",
		"report g/Project.json":                                     "g/project.json",
		"build --project G --out game":                              "g",
		"build --project g --entry Main.js --out game":              "main.js",
		"build --project g --add Cell --out game":                   "cell",
	} {
		u.run(line, badInput, `did you mean "`+right+`"?`)
	}
}
