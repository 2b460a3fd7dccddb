package lab_test

import (
	"fmt"
	"testing"

	"re2dlab/world"
)

// A call's 2 s of processor time are the measure here. Beside a full list, a call takes a small part
// of them if a step's cost is constant, and more than all if a step goes through the list.
func TestMakingFindingAndRemovingAreLinear(t *testing.T) {
	const full, perCall = 65000, 13000
	for _, c := range []struct {
		name, make  string
		steps       []string // each for the same scattered fifth of the things
		count, want string
	}{
		{
			name: "sprites",
			make: `$("<billboard#s" + i + ">", {material: "grey"})`,
			steps: []string{
				`assert($("#s" + i).length === 1)`,
				`$("<billboard#s" + i + ">")`,
				`assert($("light").length === 1)`,
				`$("<light#s" + i + ">").remove()`,
				`$("<decal#d" + i + ">")`,
				`$("#s" + i).remove(); $.time()`,
			},
			count: `$("sprite").length`, want: "52000",
		},
		{
			name:  "materials",
			make:  `$.re2dWorld.material("m" + i, {opacity: 0})`,
			steps: []string{`$.re2dWorld.material("m" + i, {opacity: 1})`, `$("<billboard>", {material: "m" + i})`},
			count: `[7919, 1].map((i) => $.re2dWorld.material("m" + i).opacity)`, want: "[1,0]",
		},
		{
			name:  "layer sprites",
			make:  `kept[i] = $.layers.sprite({texture: "a.png"})`,
			steps: []string{`kept[i].remove()`},
			count: `[7919, 1].map((i) => { try { return kept[i].info().visible } catch { return false } })`,
			want:  "[false,true]",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			files := house(`globalThis.kept = []`)
			files["a.png"] = solidPNG(1, 2, 3)
			l := open(t, files)
			for from := 0; from < full; from += perCall {
				eval(t, l, fmt.Sprintf(`for (let i = %d; i < %d; i++) { %s }; 0`, from, from+perCall, c.make))
			}
			for _, step := range c.steps {
				const loop = `for (let n = 0; n < %d; n++) { const i = n * 7919 %% %d; %s }; 0`
				eval(t, l, fmt.Sprintf(loop, perCall, full, step))
			}
			wantEval(t, l, c.count, c.want)
		})
	}
}

func TestNodesAreFoundWhileOthersComeAndGo(t *testing.T) {
	l := open(t, house(`
		let seed = 1, model = [], made = 0;
		const random = (n) => (seed = seed * 16807 % 2147483647) % n;
		const tags = ["light", "billboard", "decal"];
		$("#lamp").remove();
		const mark = (node) => node.info().radius ?? node.info().yaw ?? node.info().angle;
		const same = (nodes, want) => assert([...nodes].map(mark).join() === want.map((m) => m.mark).join());
		const ordered = (wanted) => tags.flatMap((tag) => model.filter((m) => m.tag === tag && wanted(m)));
		globalThis.checks = 0;
		$.update(() => {
			model = model.filter((m) => m.dies > $.time());
			for (let step = 0; step < 20; step++) {
				const tag = tags[random(3)], id = "n" + random(30), life = (random(9) + 0.5) / 60;
				const old = model.find((m) => m.tag === tag && m.id === id);
				model = model.filter((m) => m !== old);
				if (random(3) > 0) {
					const mark = made++ % 1000, key = {light: "radius", billboard: "yaw", decal: "angle"}[tag];
					const node = $("<" + tag + ">", {id, life, [key]: mark});
					model.push({tag, id, mark, node, dies: $.time() + life});
				} else old?.node.remove().remove();
				assert(!old?.node.exists());
				same($("#n1, #" + id + ", decal"), ordered((m) => m.id === id || m.id === "n1" || m.tag === "decal"));
				same($(tag), ordered((m) => m.tag === tag));
				checks++;
			}
		});
		globalThis.sprites = () => model.filter((m) => m.tag === "billboard").length;`))
	for range 40 {
		advance(l, 1)
		wantEval(t, l, `sprites()`, fmt.Sprint(len(l.State().Sprites)))
	}
	wantProblems(t, l)
	wantEval(t, l, `checks`, `800`)
}

func TestRemovedSpritesLeaveRoomAtOnce(t *testing.T) {
	l := open(t, house(``))
	for range 8 {
		eval(t, l, `for (let i = 0; i < 8192; i++) last = $("<billboard>"); 0`)
	}
	wantThrow(t, l, `$("<billboard>")`, "the limit of 65536 sprites")
	wantEval(t, l, `last.remove(); $("<billboard>").exists()`, `true`)
}

func TestADrawingInTheMiddleOfACallSeesItsEdits(t *testing.T) {
	l := open(t, house(`const {material, debug} = $.re2dWorld;
		globalThis.seen = () => JSON.stringify(debug.valueAt(80, 45));
		globalThis.paint = (color) => (material("grey", {color}), seen());`))
	wantEval(t, l, `new Set(["#f00", "#0f0", "#f00", "#0f0", "#00f"].map(paint)).size`, `3`)
	wantEval(t, l, `const bare = seen(), s = $("<billboard>", {x: 8, y: 4, size: 4, material: "brick"});
		[seen() === bare, (s.remove(), seen() === bare)]`, `[false,true]`)
}

func TestAClonedStateKeepsItsMaterials(t *testing.T) {
	l := open(t, house(`$.re2dWorld.material("a", {opacity: 0.25})`))
	clone := l.State().Clone()
	eval(t, l, `$.re2dWorld.material("b", {}).material("a", {opacity: 0.5})`)
	if got := clone.Materials[clone.Material("a")].Opacity; got != 0.25 {
		t.Errorf("the clone's opacity is %v", got)
	}
	if clone.Material("b") != world.None {
		t.Error("the clone has gained a material")
	}
}
