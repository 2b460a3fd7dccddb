//go:build cgo && linux

package panels

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"re2dlab/lab"
	"re2dlab/lab/golden"
	"re2dlab/reports"
)

// check runs a check of the goldens to its end.
func (u *user) check() *goldens {
	u.t.Helper()
	g := contentOf[*goldens](u)
	u.key("ctrl+g")
	u.until("the check", func() bool { return g.check == nil })
	return g
}

func TestGoldens(t *testing.T) {
	scene := writeScene(t, map[string]string{"project.json": threeShots})
	u := startWith(t, scene, Options{Lab: lab.Options{Watch: true}})
	g := u.check()
	wantList := func(want string) {
		t.Helper()
		var got []string
		for _, e := range g.entries {
			word, _ := shotStatus(e)
			got = append(got, word)
		}
		if strings.Join(got, " ") != want {
			t.Fatalf("the shots are %q, want %q (%v)", got, want, g.fault)
		}
	}
	u.click("Goldens/Approve all 3")
	wantList("approved approved approved")

	if err := os.WriteFile(filepath.Join(scene, "map.re2dmap"), []byte(strings.Replace(twoRooms, "#909090", "#2040c0", 1)), 0o644); err != nil {
		t.Fatal(err)
	}
	u.until("the reload", func() bool { return u.lab.Reloader.Reloads() > 0 })
	u.check()
	wantList("changed changed passed")
	worst, c := g.current, &g.comparison
	if worst != g.entries[0] || reports.CompareDiffs(&worst.Diff, &g.entries[1].Diff) > 0 {
		t.Errorf("%s is up, and is not the worst", worst.Name)
	}

	// The golden is grey and orange, and the candidate blue.
	blueAt := func(x float32) bool {
		at := u.at("Goldens/pictures", x, 0.5)
		pixel := u.screen().RGBAAt(int(at.X), int(at.Y))
		return int(pixel.B) > int(pixel.G)+20 && pixel.G > pixel.R/2
	}
	u.click("Goldens/Enlarge")
	u.click("Goldens/Wipe")
	if blueAt(0.4) || !blueAt(0.6) {
		t.Error("the wipe does not have the golden on its left and the candidate on its right")
	}
	if u.drag(u.at("Goldens/pictures", 0.5, 0.5), u.at("Goldens/pictures", 0.3, 0.5)); !blueAt(0.4) {
		t.Error("the wipe does not follow a drag")
	}
	u.click("Goldens/Zoom to worst")
	u.key("ctrl+b")
	u.until("the blink to show the candidate", func() bool { return blueAt(0.5) })
	u.until("the blink to show the golden", func() bool { return !blueAt(0.5) })
	if u.key("ctrl+b"); c.mode != errorMap || c.zoom != 8 || c.painted == nil {
		t.Errorf("the comparison is %s at a zoom of %v", comparisonModes[c.mode].name, c.zoom)
	}
	u.shot("error-map")

	file := filepath.Join(scene, "golden", worst.Name+".png")
	_, before := u.saved(file)
	u.key("ctrl+Return", "ctrl+Delete")
	wantList("approved rejected passed")
	if u.shot("decided"); g.approved() != 1 {
		t.Errorf("the summary counts %d approved shots, want 1", g.approved())
	}
	_, approved := u.saved(file)
	u.key("ctrl+z", "ctrl+z")
	wantList("changed changed passed")
	if _, undone := u.saved(file); approved == before || undone != before {
		t.Errorf("approving has changed the golden: %v; undoing has restored it: %v", approved != before, undone == before)
	}

	u.key("ctrl+Down")
	if u.click("Goldens/Live"); u.lab.Camera().X != u.lab.Project().Shots[g.entries[1].Name].Camera.X || !u.lab.Paused || !u.sees("Viewport/picture") {
		t.Errorf("at %s the camera is %+v", g.entries[1].Name, u.lab.Camera())
	}
	u.click("tab/Log")
	if u.key("ctrl+Return"); g.current.Decision != golden.Undecided {
		t.Error("a key approves a picture that is not on the screen")
	}
	u.click("tab/Goldens")
	u.key("ctrl+shift+Return")
	u.check()
	wantList("passed passed passed")

	// Another scene ends a check that is running, and has nothing to check.
	u.send("key", "ctrl+g")
	u.until("a check", func() bool { return g.check != nil })
	u.drop(writeScene(t, nil))
	if u.check(); g.entries != nil || !strings.Contains(g.fault.Error(), "has no shots") {
		t.Errorf("a scene without shots has %d entries, and the fault %v", len(g.entries), g.fault)
	}
}
