package lab_test

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	interfacePattern = regexp.MustCompile(`(?ms)^  interface (\w+)(?:<[^>]*>)?(?: extends ([^{]*))? \{\n(.*?)^  \}`)
	memberPattern    = regexp.MustCompile(`(?m)^    (?:readonly )?(\w+)(\??)[(:]`)
)

// declared returns the members of each interface in re2d.d.ts, and whether each is required.
func declared(t *testing.T) map[string]map[string]bool {
	text, err := os.ReadFile("re2d.d.ts")
	if err != nil {
		t.Fatal(err)
	}
	types := map[string]map[string]bool{}
	for _, m := range interfacePattern.FindAllStringSubmatch(string(text), -1) {
		members := map[string]bool{}
		for parent := range strings.SplitSeq(m[2], ", ") {
			maps.Copy(members, types[parent])
		}
		for _, member := range memberPattern.FindAllStringSubmatch(m[3], -1) {
			members[member[1]] = member[2] == ""
		}
		types[m[1]] = members
	}
	return types
}

func TestTypesDeclareExactlyWhatExists(t *testing.T) {
	files := house("")
	files["dot.png"] = solidPNG(255, 255, 255)
	l := open(t, files)
	eval(t, l, `
		const w = $.re2dWorld, hit = $.world.raycast({x: 6, y: 4, h: 1}, {x: 20, y: 4, h: 1});
		const flat = $.layers.create({tileset: "dot.png", tile: 4, width: 2, height: 2});
		const members = (o) => o === $ || Object.getPrototypeOf(o) === Object.prototype ? Object.keys(o)
			: Object.getOwnPropertyNames(Object.getPrototypeOf(o)).filter((name) => name !== "constructor");`)
	types := declared(t)
	for name, value := range map[string]string{
		"Dollar": `$`, "Nodes": `$("*")`, "Sprites": `$.re2dSprite`, "Queries": `$.world`, "World": `w`, "Debug": `w.debug`,
		"Room": `w.span("hall")`, "Input": `$.input`, "Window": `$.window`, "Console": `console`,

		"LightInfo": `$("<light>").life(1).info()`, "Flicker": `$("light").flicker()`, "MoverInfo": `$("door").info()`,
		"SpriteInfo": `$("<billboard>", {texture: "dot.png", glow: 1}).info()`, "DecalInfo": `$("<decal>", {material: "grey"}).info()`,
		"Span": `$.world.spanAt(6, 4, 1)`, "Hit": `hit`, "Point": `hit.normal`, "WorldInfo": `w.info()`, "Camera": `w.camera()`, "Orbit": `w.orbit()`,
		"Lighting": `w.lighting()`, "Post": `w.post()`, "Flash": `w.post().flash`, "Material": `w.material("grey")`,
		"RoomInfo": `w.span("hall").info()`, "SpanLight": `w.span("hall").light()`, "Fog": `w.span("hall").fog()`,
		"Explanation": `w.debug.explain(80, 45)`, "Answer": `w.debug.whyHidden("vault")`, "Reading": `w.debug.valueAt(80, 45)`,
		"Layers": `$.layers`, "LayerScene": `flat`, "LayerSceneInfo": `flat.info()`,
		"TileLayer": `flat.layer(0)`, "TileLayerInfo": `flat.layer(0).info()`, "LayersInfo": `$.layers.info()`, "Refreshed": `$.layers.info().refreshed`,
		"FlatSprite": `$.layers.sprite({texture: "dot.png"})`, "FlatSpriteInfo": `$.layers.hud({texture: "dot.png"}).info()`,
		"Counters": `w.debug.counters()`, "RenderStats": `w.debug.renderStats()`, "Visibility": `w.debug.visibility()`, "Mouse": `$.input.mouse()`,
	} {
		actual := evalAs[[]string](t, l, "members("+value+")")
		for _, member := range actual {
			if _, ok := types[name][member]; !ok {
				t.Errorf("%s has %q, which interface %s lacks", value, member, name)
			}
		}
		for member, required := range types[name] {
			if required && !slices.Contains(actual, member) {
				t.Errorf("interface %s has %q, which %s lacks", name, member, value)
			}
		}
	}
}

func TestTheGuidesExamplesRun(t *testing.T) {
	guide, err := os.ReadFile("../docs/scripting.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```js\n(.*?)```").FindAllSubmatch(guide, -1)
	if len(examples) == 0 {
		t.Fatal("the guide has no examples")
	}
	for _, example := range examples {
		files := house(string(example[1]))
		files["hole.png"] = solidPNG(0, 0, 0)
		l := open(t, files)
		hold(t, l, "e mouseleft", 2)
		wantProblems(t, l)
		if lines := l.Log.Lines(); len(lines) > 0 {
			t.Errorf("%s logged %v", example[1], lines)
		}
	}
}
