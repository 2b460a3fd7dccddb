package golden

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"re2dlab/lab"
)

func TestAFailureNamesItsCause(t *testing.T) {
	approved := approvedScene(t)
	for _, c := range []struct{ key, file, old, next, cause string }{
		{"material brick", "map.re2dmap", "#a05038", "#5080a0", "N px changed, all in room hall, material brick; geometry unchanged; edited: material brick: color #a05038 → #5080a0"},
		{"room hall", "map.re2dmap", `"wallMaterial": "brick"`, `"wallMaterial": "steel"`,
			"N px changed, all in room hall, material steel; geometry unchanged; edited: room hall: wall material brick → steel"},
		{"light alarm", "map.re2dmap", "#ffffff", "#ff2020", "N px changed, N% in room hall, 3 materials; geometry unchanged; edited: light alarm: color #ffffff → #ff2020"},
		{"light or fog of room hall", "map.re2dmap", "0.6", "0.3", "N px changed, N% in room hall, 3 materials; geometry unchanged; edited: light or fog of room hall: light.level 0.6 → 0.3"},
		{"geometry of door red", "main.js", ";", `; $("#red").open(1, 0);`, "N px changed, all in room gate, material steel; geometry changed in N px, all of them door red; edited: door red: fraction 0 → 1"},
		{"solid crate added", "map.re2dmap", `"solids": [`, `"solids": [{"id": "crate", "polygon": [[4,2], [5,2], [5,3], [4,3]], "bottom": 0, "top": 1, "material": "brick"}`,
			"N px changed, N% in room hall, 3 materials; geometry changed in N px, all of them solid crate; edited: solid crate: added"},
		{"post effects", "main.js", ";", ".post({saturation: 0});", "N px changed, N% in room hall, 2 materials; geometry unchanged; edited: post effects: saturation 1 → 0"},
		{"camera", "map.re2dmap", `"yaw": 70`, `"yaw": 80`, "N px changed, N% in room hall, 3 materials; geometry changed in N px, N% of them room hall; edited: camera: yaw 70 → 80"},
		{"size", "project.json", "160", "200", "the size changed from 160x90 to 200x90"},
	} {
		t.Run(c.key, func(t *testing.T) {
			s := copyScene(t, approved.dir)
			s.edit(c.file, c.old, c.next)
			e := s.review(Options{Shots: []string{"east"}}).Entries()[0]
			if wantCause(t, e.Cause, c.cause); e.Pass || e.CauseKey != c.key {
				t.Errorf("pass is %v, and the key %q", e.Pass, e.CauseKey)
			}
		})
	}
}

func TestANewBSPChangesNothing(t *testing.T) {
	s := approvedScene(t)
	east := Options{Shots: []string{"east"}}
	before := s.review(east)
	s.edit("map.re2dmap", `"rooms": [`, `"rooms": [{"id": "far", "polygon": [[20,1], [24,2], [21,5]], "floor": 0, "ceiling": 3, "material": "grey"},`)
	s.edit("map.re2dmap", `"solids": [`, `"solids": [{"id": "behind", "polygon": [[0.2,0.2], [0.6,0.4], [0.3,0.5]], "bottom": 0, "top": 0.2, "material": "grey"}`)
	after := s.review(east)
	if a, b := len(before.lab.State().World.Cells), len(after.lab.State().World.Cells); b < a+3 {
		t.Fatalf("%d cells became only %d", a, b)
	}
	was, is := before.Entries()[0], after.Entries()[0]
	if !is.Pass || is.Moved > 0 || !slices.Equal(was.candidate.Owners, is.candidate.Owners) || is.Cause != "identical" {
		t.Errorf("%s: %s\nowners %v, were %v", is.Status, is.Cause, is.candidate.Owners, was.candidate.Owners)
	}
}

func TestEveryStatusFailsUntilApproved(t *testing.T) {
	s := approvedScene(t)
	if r := s.review(Options{}); !r.Report().Pass || r.Entries()[0].Cause != "identical" {
		t.Fatalf("just approved, and %+v", r.Entries()[0].Diff)
	}
	s.edit("project.json", `"vault"`, `"../a <new> one"`)
	s.write("golden/east.png", s.read("golden/east.png")[:200])
	must(t, os.Remove(s.path("golden/north.png")))
	before := s.goldens()

	r := s.review(Options{})
	wantEntries(t, r.Entries(), "east unreadable, north missing, ../a <new> one new, vault orphaned")
	if r.Report().Pass || !maps.Equal(s.goldens(), before) {
		t.Error("the check has passed, or changed a golden")
	}
	must(t, r.Approve(r.Entries()...))
	wantEntries(t, s.review(Options{}).Entries(), "../a <new> one passed, east passed, north passed")
	if got := s.read("golden/approved.txt"); got != "%2E.%2Fa%20%3Cnew%3E%20one.png\neast.png\nnorth.png\n" {
		t.Errorf("the ledger is %q", got)
	}
	if undone, err := r.Undo(); err != nil || len(undone) != 4 || !maps.Equal(s.goldens(), before) || r.CanUndo() {
		t.Errorf("undoing gave %d entries and %v, or other files", len(undone), err)
	}
}

func TestAShotRenamedInCaseLeavesOneGolden(t *testing.T) {
	s := approvedScene(t)
	s.edit("project.json", `"east"`, `"East"`)
	r := s.review(Options{Shots: []string{"East"}})
	must(t, r.Approve(r.Entries()...))
	// Where case counts, the old file is still there, with the same bytes.
	if entries, files := len(s.review(Options{}).Entries()), len(s.goldens())-1; entries != files {
		t.Errorf("%d entries for %d pictures", entries, files)
	}
}

func TestDecisions(t *testing.T) {
	s := approvedScene(t)
	s.edit("map.re2dmap", "#a05038", "#5080a0")
	before := s.goldens()
	r, err := Open(s.dir, Options{Device: device})
	must(t, err)
	defer r.Close()
	for i := range 3 {
		if done, total := r.Progress(); done != i || total != 3 || r.Report().Pass || !r.Step() {
			t.Fatalf("step %d: %d of %d", i, done, total)
		}
	}
	all := r.Entries()
	if r.Step() || all[0].Worst+all[0].Mean < all[1].Worst+all[1].Mean || !all[2].Pass {
		t.Fatal("the entries are not three, worst first")
	}
	group := r.SameCause(all[1])
	if !slices.Equal(group, all[:2]) || group[0].Golden == nil || group[0].Candidate == nil || group[0].ErrorMap == nil {
		t.Fatalf("%d entries share the cause, or a picture is missing", len(group))
	}
	want := func(first, second Decision) {
		t.Helper()
		for i, decision := range []Decision{first, second} {
			e := group[i]
			if replaced := s.goldens()[e.file] != before[e.file]; e.Decision != decision || replaced != (decision == Approved) {
				t.Errorf("entry %d has decision %d, want %d; its golden is replaced: %v", i, e.Decision, decision, replaced)
			}
		}
	}
	undo := func() {
		_, err := r.Undo()
		must(t, err)
	}
	must(t, r.Reject(group[0]))
	want(Rejected, Undecided)
	must(t, r.Approve(group...))
	want(Approved, Approved)
	must(t, r.Reject(group[1]))
	want(Approved, Rejected)
	undo()
	want(Approved, Approved)
	undo()
	want(Rejected, Undecided)
	undo()
	undo()
	want(Undecided, Undecided)
}

func TestKeptCandidatesAreInstalledExactly(t *testing.T) {
	s, out := approvedScene(t), t.TempDir()
	s.edit("map.re2dmap", "#a05038", "#5080a0")
	checked := s.review(Options{Shots: []string{"east", "vault"}})
	wantError(t, checked.Keep(s.path("golden/../golden")), "only an approval")
	must(t, checked.Keep(out))
	s.edit("map.re2dmap", "#5080a0", "#00ff00")

	r := s.review(Options{From: out})
	wantEntries(t, r.Entries(), "east changed, vault passed")
	must(t, r.Approve(r.Entries()[0]))
	if kept, err := os.ReadFile(filepath.Join(out, "east.png")); err != nil || string(kept) != s.read("golden/east.png") {
		t.Errorf("the golden is not the kept file (%v)", err)
	}

	must(t, os.Rename(filepath.Join(out, "vault.png"), filepath.Join(out, "east.png")))
	for name, text := range map[string]string{"east": "not the file that the check wrote", "north": "holds no candidate"} {
		r = s.review(Options{From: out, Shots: []string{name}})
		wantError(t, r.Approve(r.Entries()...), text)
	}
	s.wantOpenError(Options{From: s.dir}, "has no candidates.json")
	s.edit("project.json", `"vault"`, `"other"`)
	s.wantOpenError(Options{From: out}, "another scene or commit")
}

func TestAShotsOwnTolerance(t *testing.T) {
	s := approvedScene(t)
	s.edit("map.re2dmap", "#a05038", "#5080a0")
	s.edit("project.json", `"north": {`, `"north": {"tolerance": {"mean": 1, "max": 1}, `)
	wantEntries(t, s.review(Options{}).Entries(), "east changed, north passed, vault passed")
}

func TestBadScenes(t *testing.T) {
	s := copyScene(t, "testdata/scene")
	s.wantOpenError(Options{Shots: []string{"nort"}}, `did you mean "north"?`)

	s.edit("project.json", `"east": {`, `"east": {"eval": "nonsense()", `)
	r := s.review(Options{})
	wantEntries(t, r.Entries(), "east error, north new, vault new")
	if wantError(t, r.Approve(r.Entries()...), "nonsense"); len(s.goldens()) > 0 {
		t.Error("something was approved")
	}
	wantError(t, r.Keep(s.path("golden")), "only an approval")

	s.edit("project.json", `"north"`, `"East"`)
	s.wantOpenError(Options{}, "differ only in case")
	s.write("project.json", "{}")
	s.wantOpenError(Options{}, "has no shots")
	s.write("main.js", "throw new Error('no good')")
	s.wantOpenError(Options{}, "no good")
}

func TestABuiltInSceneCannotBeApproved(t *testing.T) {
	needDevice(t)
	r, err := Open(lab.BuiltIn()[0], Options{Device: device})
	must(t, err)
	defer r.Close()
	if wantError(t, r.Approve(), "needs a scene's folder"); !r.Report().BuiltIn {
		t.Error("the report does not say that it is built in")
	}
}
