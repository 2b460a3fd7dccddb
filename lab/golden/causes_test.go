package golden

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func TestSeveralEditsAreSeveralCauses(t *testing.T) {
	s := copyScene(t, "testdata/scene")
	s.write("main.js", s.read("main.js")+`$("<billboard#plant>", {material: "steel", shadow: false}).at(4.5, 2.2);`)
	r := s.review(Options{})
	must(t, r.Approve(r.Entries()...))
	s.write("main.js", `$.re2dWorld.load("map.re2dmap");`)
	s.edit("map.re2dmap", `"intensity": 0.5`, `"intensity": 0.3`)

	r = s.review(Options{})
	keys := map[string]string{}
	for _, e := range r.Entries() {
		keys[e.Name] = e.CauseKey
		if e.Name == "north" && len(r.SameCause(e)) != 1 {
			t.Errorf("approving the lamp takes %d shots, and so the lost sprite too", len(r.SameCause(e)))
		}
	}
	if keys["east"] != "sprite plant removed, light alarm" || keys["north"] != "light alarm" {
		t.Errorf("the causes are %q", keys)
	}
}

func TestEditedShadersAreACause(t *testing.T) {
	if _, err := exec.LookPath("glslangValidator"); err != nil && os.Getenv("RE2DLAB_REQUIRE_GPU") == "" {
		t.Skip(err)
	}
	s := copyScene(t, "testdata/scene")
	s.edit("main.js", ";", ".post({tone: true, exposure: 3});")
	east := Options{Shots: []string{"east"}}
	r := s.review(east)
	must(t, r.Approve(r.Entries()...))

	glsl := copyScene(t, "../../shaders/glsl")
	glsl.edit("post.frag", "KNEE = 0.6", "KNEE = 0.1")
	s.edit("map.re2dmap", "#ffffff", "#fffffe")
	east.Shaders = glsl.dir
	if e := s.review(east).Entries()[0]; e.Pass || e.CauseKey != "light alarm, shader post.frag" {
		t.Errorf("pass is %v, and the causes are %q: %s", e.Pass, e.CauseKey, e.Cause)
	}
}

func TestTheVersionIsTheLastSuspect(t *testing.T) {
	s := approvedScene(t)
	golden := s.review(Options{Shots: []string{"east"}}).Entries()[0].candidate
	candidate := s.review(Options{Shots: []string{"east"}}).Entries()[0].candidate
	golden.Program, candidate.Program = "1.0", "1.1"
	clear(candidate.Picture.Pix[:3])
	clear(candidate.Picture.Pix[4*500:][:3])
	for i := 4 * 1000; i < 4*1100; i += 4 {
		candidate.Picture.Pix[i] = 255
	}
	if d := judge(golden, candidate, nil); d.CauseKey != "re2dlab" || !strings.Contains(d.Cause, "version 1.0 → 1.1") {
		t.Errorf("the cause is %q: %s", d.CauseKey, d.Cause)
	}
}

// The folders under testdata/released hold the goldens of testdata/scene as a release approved them.
// They are never made again.
func TestReleasedGoldensStillOpen(t *testing.T) {
	for format, cause := range map[string]string{"1": "light alarm: changed", "2": "light alarm: intensity 0.5 → 0.2"} {
		s := copyScene(t, "testdata/scene")
		must(t, os.CopyFS(s.path("golden"), os.DirFS("testdata/released/"+format)))
		for _, e := range s.review(Options{}).Entries() {
			if e.Name == "vault" && !e.Pass || e.Moved > 0 || len(e.Inputs) > 0 {
				t.Errorf("format %s, %s: %s: %s", format, e.Name, e.Status, e.Cause)
			}
		}
		s.edit("map.re2dmap", `"intensity": 0.5`, `"intensity": 0.2`)
		e := s.review(Options{Shots: []string{"east"}}).Entries()[0]
		if e.CauseKey != "light alarm" || !strings.Contains(e.Cause, cause) {
			t.Errorf("format %s: the cause is %q: %s", format, e.CauseKey, e.Cause)
		}
	}
}

func TestNoLinkLeadsOutOfTheGoldens(t *testing.T) {
	private := testScene{t, t.TempDir()}
	private.write("photo.png", "private")

	s := approvedScene(t)
	must(t, os.Remove(s.path("golden/east.png")))
	must(t, os.Symlink(private.path("photo.png"), s.path("golden/east.png")))
	r := s.review(Options{})
	wantError(t, r.Approve(r.Entries()...), "it is a link")
	if r.Entries()[0].Golden != nil {
		t.Error("the picture behind the link would be shown on the review page")
	}

	must(t, os.RemoveAll(s.path("golden")))
	must(t, os.Symlink(private.dir, s.path("golden")))
	s.wantOpenError(Options{}, "it is a link")
	if left, _ := fs.Glob(os.DirFS(private.dir), "*"); len(left) != 1 || private.read("photo.png") != "private" {
		t.Errorf("the linked folder now holds %v", left)
	}
}

func TestApprovalsAtOnceLoseNoName(t *testing.T) {
	s := copyScene(t, "testdata/scene")
	goldens := s.review(Options{}).store
	const count = 40
	var group sync.WaitGroup
	for i := range count {
		group.Go(func() {
			if err := goldens.put(fmt.Sprint(i, ".png"), stored{[]byte("x"), true}); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if names := strings.Fields(s.read(filepath.Join(folder, ledger))); len(names) != count {
		t.Errorf("the ledger has %d names of %d", len(names), count)
	}
}
