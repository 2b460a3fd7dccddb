package lab_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"re2dlab/lab/logbook"
)

func TestMainThenReadyThenUpdates(t *testing.T) {
	l := open(t, house(`
		const order = globalThis.order = [];
		const stop = $.update((dt) => { order.push(dt); if (dt === 0.5) stop(); });
		$.ready(() => order.push("ready"));
		order.push(await Promise.resolve("main"));`))
	for _, dt := range []float64{0.25, 0.5, 1} {
		l.Advance(dt)
	}
	wantEval(t, l, `$.ready(() => order.push("late")); [order, $.time()]`, `[["main","ready",0.25,0.5,"late"],1.75]`)
	wantThrow(t, l, `$.update(5)`, "$.update takes a function")
}

func TestScriptErrorsShowTheirPlaceAndLeaveTheLabRunning(t *testing.T) {
	for _, c := range [][2]string{
		{"let x = ;", "main.js:2:9: SyntaxError"},
		{"\nnothing();", "main.js:3:1: ReferenceError: 'nothing' is not defined"},
		{"assert(1 > 2, 'sums');", "main.js:2:7: Error: assertion failed: sums"},
		{"$('<light>')\n.radius(-1);", "main.js:3:8: Error: light: radius must be at least 0, not -1"},
		{"$.ready(() => {\nnull.x;\n});", "main.js:3:"},
		{"$.update(() => {\nthrow new Error('at ' + $.time());\n});", "main.js:3:16: Error: at 0.01"},
		{"$.update(async () => {\nawait 0;\nthrow new Error('at ' + $.time());\n});", "main.js:4:16: Error: at 0.01"},
		{"async function open() {\nawait 0;\nthrow new Error('unheard');\n}\nopen();", "main.js:4:16: Error: unheard"},
		{"$.update(() => {\nPromise.resolve().then(() => null.x);\n});", "main.js:3:"},
		{"import('./gone.js');", "main.js:2:8: cannot import gone.js"},
		{"import {fail} from './lib/fail.js'; fail();", "lib/fail.js:2:19: RangeError: no"},
		{"import './lib/broken.js';", "lib/broken.js:1:"},
		{"import './gone.js';", "main.js:2:8: cannot import gone.js: file does not exist"},
		{"$.re2dWorld.load('gone.re2dmap');", "main.js:2:17: Error: gone.re2dmap: file does not exist"},
		{"const down = () => down() + 1; down();", "InternalError: stack overflow"},
		{"const kept = [];\nfor (;;) kept.push(new Uint8Array(1 << 26));", "the script ran out of memory (the limit is 256 MB)"},
		{"\nfor (;;) $.time();", "main.js:3:16: the script ran for more than 2s in one call, and was stopped"},
	} {
		t.Run(c[1], func(t *testing.T) {
			files := house(c[0])
			files["lib/fail.js"], files["lib/broken.js"] = "export function fail() {\n  throw RangeError('no');\n}", "}"
			l := open(t, files)
			advance(l, 3)
			wantProblems(t, l, c[1])
			if err := l.Step(1); err != nil {
				t.Error(err)
			}
			wantEval(t, l, "6 * 7", "42")
		})
	}
}

func TestAHandledRejectionIsNoProblem(t *testing.T) {
	files := house(`const early = Promise.reject(1); await 0; early.catch(() => {});
		await Promise.allSettled(Array.from({length: 200}, (_, i) => Promise.reject(new Error(i))));
		try { await import("./throws.js"); } catch {}`)
	files["throws.js"] = "throw new Error('caught');"
	wantProblems(t, open(t, files))
}

func TestOneFailedFunctionLeavesTheOthers(t *testing.T) {
	l := open(t, house(`globalThis.calls = 0;
		$.ready(() => first()); $.ready(() => calls++);
		$.update(() => second()); $.update(() => calls++);`))
	advance(l, 3)
	wantProblems(t, l, "'first' is not defined", "'second' is not defined")
	wantEval(t, l, "calls", "4")
}

func TestEveryErrorOfAMapIsReportedInTheMap(t *testing.T) {
	var rooms, want []string
	for i := range 12 {
		rooms = append(rooms, fmt.Sprintf(`{"id": "r%d", "polygon": [[%d,0], [%d,0], [%[2]d,1]], "floor": 3, "ceiling": 2}`, i, 2*i, 2*i+1))
		want = append(want, fmt.Sprintf("bad.re2dmap:%d:", i+1))
	}
	files := house("$.re2dWorld.load('bad.re2dmap');")
	files["bad.re2dmap"] = `{"rooms": [` + strings.Join(rooms, ",\n") + "]}"
	l := open(t, files)
	wantProblems(t, l, want...)
	wantEval(t, l, "$.re2dWorld.info().map", `"house.re2dmap"`)
	if _, err := l.Eval("$.re2dWorld.load('bad.re2dmap')"); err == nil || err.Error() != l.Problems().Error() {
		t.Errorf("evaluated code gets %v", err)
	}
}

func TestPathsAreRelativeToTheScriptThatGivesThem(t *testing.T) {
	l := open(t, map[string]string{
		"main.js":             `import {build} from "./level/build"; build();`,
		"level/build.js":      `export function build() { $.re2dWorld.load("house.re2dmap").material("grey", {albedo: "../art/red.png"}); $("<billboard>").texture("green.png"); }`,
		"level/house.re2dmap": houseMap, "art/red.png": solidPNG(255, 0, 0), "level/green.png": solidPNG(0, 255, 0),
	})
	wantProblems(t, l)
	wantEval(t, l, `[$.re2dWorld.info().map, $.re2dWorld.material("grey").albedo, $("billboard").texture()]`, `["level/house.re2dmap","art/red.png","level/green.png"]`)
}

func TestScriptsReachOnlyTheirOwnFolder(t *testing.T) {
	dir := writeFiles(t, t.TempDir(), map[string]string{
		"scene/main.js": "", "scene/own.js": "export default 1;",
		"other/house.re2dmap": houseMap, "other/lib.js": "", "other/dot.png": solidPNG(0, 0, 0), "other/pig.json": "{}",
	})
	for link, target := range map[string]string{"linked": "../other", "lib.js": "../other/lib.js", "alias.js": "own.js"} {
		if err := os.Symlink(target, filepath.Join(dir, "scene", link)); err != nil {
			t.Fatal(err)
		}
	}
	l := openPath(t, filepath.Join(dir, "scene"))
	const refusal = "is outside the scene's folder"
	for _, folder := range []string{"../other/", `..\\other\\`, "linked/", filepath.ToSlash(dir) + "/other/"} {
		for _, code := range []string{
			`$.re2dWorld.load("@house.re2dmap")`, `import("@lib.js")`, `$.re2dSprite.from("@pig.json")`,
			`$.re2dWorld.material("m", {albedo: "@dot.png"})`, `$.re2dWorld.material("m", {normal: "@dot.png"})`,
			`$.re2dWorld.material("m", {emissive: "@dot.png"})`, `$("<decal>", {texture: "@dot.png"})`, `$("<billboard>").texture("@dot.png")`,
		} {
			wantThrow(t, l, strings.ReplaceAll(code, "@", folder), refusal)
		}
	}
	wantThrow(t, l, `import("./lib.js")`, refusal)
	wantEval(t, l, `import("./alias.js").then((m) => m.default)`, "1")
	wantThrow(t, l, `import("os")`, "os.js: file does not exist")
	wantEval(t, l, `[typeof std, typeof os, typeof fetch, typeof __host]`, `["undefined","undefined","undefined","undefined"]`)
}

func TestScriptsAsEditorsSaveThem(t *testing.T) {
	const text = "$.window.title(`é\nж`);\n\nnothing();\n"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, saved := range map[string]string{"BOM": "\ufeff" + text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "UTF-16": string(wide)} {
		t.Run(name, func(t *testing.T) {
			l := open(t, map[string]string{"main.js": saved})
			wantProblems(t, l, "main.js:4:1: ReferenceError")
			wantEval(t, l, "$.window.title()", `"é\nж"`)
		})
	}
}

func TestTimeAndChanceAreTheSameInEveryRun(t *testing.T) {
	t.Setenv("TZ", "Asia/Tokyo")
	files := house("globalThis.dice = Array.from({length: 2000}, Math.random);")
	l := open(t, files)
	wantEval(t, l, "dice", eval(t, open(t, files), "dice"))
	wantEval(t, l, "[new Set(dice).size, dice.every((x) => x >= 0 && x < 1), Math.round(dice.reduce((a, b) => a + b) / 200)]", "[2000,true,5]")
	l.Advance(1.5)
	wantEval(t, l, "[Date.now(), performance.now(), new Date(), Date(), new Date().getHours(), new Date(2020, 1, 1), new Date(7) instanceof Date]",
		`[1500,1500,"1970-01-01T00:00:01.500Z","Thu, 01 Jan 1970 00:00:01 GMT",0,"2020-02-01T00:00:00.000Z",true]`)
}

func TestConsoleWritesToTheLog(t *testing.T) {
	l := open(t, house(`const ring = {}; ring.ring = ring;
		console.log("100%s", 1n, {a: [1]}, ring); console.warn(undefined); console.error(new Error("no"));`))
	var got string
	for _, line := range l.Log.Lines() {
		got += fmt.Sprintln(line.Level, line.Text)
	}
	if want := fmt.Sprintf("%d 100%%s 1 {\"a\":[1]} [object Object]\n%d undefined\n%d Error: no\n", logbook.Info, logbook.Warning, logbook.Error); got != want {
		t.Errorf("log:\n%swant:\n%s", got, want)
	}
	wantProblems(t, l)
}
