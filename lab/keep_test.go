package lab_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"re2dlab/lab"
	"re2dlab/world"
	"re2dlab/world/mapedit"
)

const typedMap = "\ufeff// By hand.\r\n{\r\n" + `  "start": {"x": 2, "y": 2},
  "materials": "looks.json",
  "rooms": [
    // The hall.
    {"id": "hall", "polygon": [[0,0], [8,0], [8,8], [0,8]], "floor": 0, "ceiling": 4.0,
     "material": "grey", "light": 0.25}, // dim
    {"id": "nook", "polygon": [[8,0], [10,0], [10,8], [8,8]], "floor": 0, "ceiling": 3},
  ],
  "lights": [{"x": 1, "y": 1, "h": 1}, {"id": "lamp", "x": 4, "y": 4, "h": 2}],
  "sprites": [{"id": "post", "x": 5, "y": 5, "size": [1, 1], "material": "grey"}]
}`

func openTyped(t *testing.T, code string) *lab.Lab {
	t.Helper()
	return open(t, map[string]string{
		"m.re2dmap":  strings.ReplaceAll(strings.ReplaceAll(typedMap, "\r\n", "\n"), "\n", "\r\n"),
		"looks.json": "{\n\t\"grey\": {\n\t\t\"color\": \"#808080\" // mid\n\t}\n}\n",
		"main.js":    `$.re2dWorld.load("m.re2dmap");` + code,
	})
}

func textOf(t *testing.T, l *lab.Lab, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(l.Dir(), name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func try(t *testing.T, l *lab.Lab, kind world.Kind, id, property string, value any) {
	t.Helper()
	if err := l.Inspector.Try(world.Object{Kind: kind, ID: id}, property, value); err != nil {
		t.Fatal(err)
	}
	l.Editor.Commit()
}

func mustDo(t *testing.T, step func() (string, error)) {
	t.Helper()
	if name, err := step(); err != nil {
		t.Fatalf("%s: %v", name, err)
	}
}

func TestKeepWritesOnlyTheValues(t *testing.T) {
	l := openTyped(t, "")
	before, looks := textOf(t, l, "m.re2dmap"), textOf(t, l, "looks.json")
	try(t, l, world.KindLight, "lamp", "x", 4.5)
	try(t, l, world.KindLight, "lamp", "flicker.rate", 3.0)
	try(t, l, world.KindLight, "lamp", "flicker.min", 0.25)
	try(t, l, world.KindSprite, "post", "color", world.Color{R: 255})
	try(t, l, world.KindRoom, "hall", "light.color", world.Color{B: 255})
	try(t, l, world.KindRoom, "nook", "light.level", 0.5)
	try(t, l, world.KindMaterial, "grey", "size", [2]float64{2, 0.5})
	if err := l.Inspector.Try(l.State().Lights[0].Object(), "radius", 3.0); err != nil {
		t.Fatal(err)
	}
	l.Editor.Commit()
	tried := screenshot(t, l)
	kept, err := l.Editor.Keep(world.Object{})
	if err != nil || kept.Left != nil || kept.Count != 8 || kept.Where != "m.re2dmap:8" {
		t.Fatalf("got %+v and %v", kept, err)
	}
	want := strings.NewReplacer(
		`"x": 4, "y": 4, "h": 2}`, `"x": 4.5, "y": 4, "h": 2, "flicker": {"rate": 3, "min": 0.25}}`,
		`"h": 1}`, `"h": 1, "radius": 3}`,
		`"material": "grey"}]`, `"material": "grey", "tint": "#ff0000"}]`,
		`"light": 0.25}`, `"light": {"level": 0.25, "color": "#0000ff"}}`,
		`"ceiling": 3}`, `"ceiling": 3, "light": 0.5}`,
	).Replace(before)
	if got := textOf(t, l, "m.re2dmap"); got != want {
		t.Errorf("the map is\n%s\nwant\n%s", got, want)
	}
	if got := textOf(t, l, "looks.json"); !strings.Contains(got, "\"#808080\", // mid\n\t\t\"size\": [2, 0.5]\n") {
		t.Errorf("the materials are\n%s", got)
	}
	if len(l.Inspector.Experiments()) > 0 || string(screenshot(t, openPath(t, l.Dir())).Pix) != string(tried.Pix) {
		t.Errorf("the files do not give the picture, or there are still %v", l.Inspector.Experiments())
	}

	mustDo(t, l.Editor.Undo)
	sameFiles := textOf(t, l, "m.re2dmap") == before && textOf(t, l, "looks.json") == looks
	if !sameFiles || len(l.Inspector.Experiments()) != 8 || string(screenshot(t, l).Pix) != string(tried.Pix) {
		t.Errorf("after an undo the files are as before: %v, with %v", sameFiles, l.Inspector.Experiments())
	}
	mustDo(t, l.Editor.Redo)
	if textOf(t, l, "m.re2dmap") != want || len(l.Inspector.Experiments()) > 0 {
		t.Error("a redo does not keep them again")
	}
}

func TestWhatCannotBeKeptSaysWhatToDo(t *testing.T) {
	l := openTyped(t, `$("<light#wisp>"); $("#lamp").radius(2);`)
	for want, prepare := range map[string]func(){
		"a script made it; copy it as code": func() { try(t, l, world.KindLight, "wisp", "x", 1.0) },
		"only a script sets it":             func() { try(t, l, world.KindPost, "", "bloom", 1.0) },
		"a map has no key for it":           func() { try(t, l, world.KindSprite, "post", "opacity", 0.5) },
		"the script sets it too":            func() { try(t, l, world.KindLight, "lamp", "radius", 5.0) },
	} {
		l.Inspector.Reset(world.Object{}, "")
		prepare()
		kept, _ := l.Editor.Keep(world.Object{})
		if !strings.Contains(fmt.Sprint(kept.Left), want) || len(l.Inspector.Experiments()) != 1 {
			t.Errorf("got %+v with %v, want %q", kept, l.Inspector.Experiments(), want)
		}
	}
	if _, err := openPath(t, "stress_a").Editor.Keep(world.Object{}); !strings.Contains(fmt.Sprint(err), "re2dlab new") {
		t.Errorf("a built-in scene gives %v", err)
	}
}

func TestNothingOfASaveMeanwhileIsLost(t *testing.T) {
	l := openTyped(t, "")
	save := func(old, with string) {
		writeFiles(t, l.Dir(), map[string]string{"m.re2dmap": strings.Replace(textOf(t, l, "m.re2dmap"), old, with, 1)})
	}
	wantText := func(parts ...string) {
		t.Helper()
		for _, part := range parts {
			if text := textOf(t, l, "m.re2dmap"); !strings.Contains(text, part) {
				t.Fatalf("there is no %s in\n%s", part, text)
			}
		}
	}
	try(t, l, world.KindLight, "lamp", "x", 6.0)
	save(`"lights": [`, `"lights": [{"id": "new", "x": 2, "y": 2, "h": 1}, `)
	if _, err := l.Editor.Keep(world.Object{}); err != nil {
		t.Fatal(err)
	}
	wantText(`"id": "new", "x": 2,`, `"id": "lamp", "x": 6,`)
	save("By hand", "By me")
	mustDo(t, l.Editor.Undo)
	wantText("By me", `"id": "lamp", "x": 4,`)

	save(`"x": 4,`, `"x": 3,`)
	if _, err := l.Editor.Keep(world.Object{}); !strings.Contains(fmt.Sprint(err), "undo brings yours back") {
		t.Errorf("with the same value saved, it gives %v", err)
	}
	mustDo(t, l.Editor.Undo)
	wantText(`"id": "lamp", "x": 3,`)
	wantEval(t, l, `$("#lamp").info().x`, "6")

	if _, err := l.Editor.Keep(world.Object{}); err != nil {
		t.Fatal(err)
	}
	save(`"x": 6,`, `"x": 7,`)
	if _, err := l.Editor.Undo(); !strings.Contains(fmt.Sprint(err), "has since been changed") {
		t.Errorf("an undo of a line that has been changed gives %v", err)
	}
	wantText(`"id": "lamp", "x": 7,`)
}

func TestAnEditThatBreaksTheMapIsNotWritten(t *testing.T) {
	l := openTyped(t, "")
	before := textOf(t, l, "m.re2dmap")
	_, err := l.Editor.ApplyTo(world.Object{Kind: world.KindRoom, ID: "nook"}, "a ceiling",
		func(m mapedit.Map, e mapedit.Entry) (mapedit.Entry, error) { return e, m.Set(e, "ceiling", -1.0) })
	if !strings.Contains(fmt.Sprint(err), `room "nook" has ceiling -1`) || textOf(t, l, "m.re2dmap") != before || l.Editor.CanUndo() {
		t.Errorf("got %v", err)
	}
}

// randomChange makes one of the edits that the plan and the inspector can.
func randomChange(r *rand.Rand, site mapedit.Site, m mapedit.Map) (mapedit.Entry, error) {
	point := func() world.Vec2 { return world.Vec2{X: float64(r.IntN(24)) / 2, Y: float64(r.IntN(16)) / 2} }
	p := point()
	box := []world.Vec2{p, {X: p.X + 1, Y: p.Y}, {X: p.X + 1, Y: p.Y + 1.5}, {X: p.X, Y: p.Y + 1.5}}
	pick := func(kind world.Kind) mapedit.Entry {
		return mapedit.Entry{Kind: kind, Index: r.IntN(max(m.Len(kind.String()+"s"), 1))}
	}
	room := pick(world.KindRoom)
	switch r.IntN(11) {
	case 0:
		return m.AddRoom(site, box)
	case 1:
		return m.AddSolid(site, box)
	case 2:
		return m.AddWall(site, p, point())
	case 3:
		return m.AddLight(site, p)
	case 4:
		return m.AddSprite(site, p)
	case 5:
		return m.AddDoor(site, room)
	case 6:
		return m.Copy(site, pick(world.KindLight), world.Vec2{X: 0.5})
	case 7:
		return mapedit.Entry{}, m.Delete(pick(world.KindLight + world.Kind(r.IntN(6))))
	case 8:
		return room, m.Set(room, "id", fmt.Sprint("r", r.IntN(99)))
	case 9:
		return room, m.Set(room, "ceiling", 2+3*r.Float64())
	}
	outlines := m.Outlines()
	corner := outlines[r.IntN(len(outlines))].Corners[0]
	return mapedit.Entry{}, m.MoveCorner(corner, corner.Add(world.Vec2{X: 0.25, Y: -0.25}))
}

func TestRandomEditsAreUndoneToTheByte(t *testing.T) {
	for seed := range uint64(4) {
		r := rand.New(rand.NewPCG(seed, 18))
		l := openTyped(t, "")
		original, picture := textOf(t, l, "m.re2dmap"), screenshot(t, l)
		written := 0
		for range 60 {
			if lights := l.State().Lights; r.IntN(4) == 0 && len(lights) > 0 {
				if err := l.Inspector.Try(lights[r.IntN(len(lights))].Object(), "radius", 1+9*r.Float64()); err != nil {
					t.Fatal(err)
				}
			}
			if r.IntN(5) == 0 {
				if _, err := l.Editor.Keep(world.Object{}); err != nil {
					t.Fatal(err)
				}
			}
			change := func(m mapedit.Map) (mapedit.Entry, error) { return randomChange(r, l.Editor.Site(1), m) }
			if line, _ := l.Editor.Apply("a change", change); line != "" {
				written++
			}
		}
		edited := textOf(t, l, "m.re2dmap")
		if written < 20 || l.Problems().Err() != nil || strings.Count(edited, "\n") != strings.Count(edited, "\r\n") {
			t.Fatalf("seed %d: %d edits gave %v\n%s", seed, written, l.Problems(), edited)
		}
		for l.Editor.CanUndo() {
			mustDo(t, l.Editor.Undo)
		}
		if got := textOf(t, l, "m.re2dmap"); got != original || string(screenshot(t, l).Pix) != string(picture.Pix) {
			t.Errorf("seed %d: undone, the picture differs or the map is\n%s", seed, got)
		}
		for l.Editor.CanRedo() {
			mustDo(t, l.Editor.Redo)
		}
		if got := textOf(t, l, "m.re2dmap"); got != edited {
			t.Errorf("seed %d: redone, the map is\n%s\nwant\n%s", seed, got, edited)
		}
	}
}
