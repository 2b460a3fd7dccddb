package lab_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"re2dlab/debugviews"
	"re2dlab/lab"
	"re2dlab/lab/inspect"
	"re2dlab/lab/project"
	"re2dlab/world"
)

func furnished() map[string]string {
	files := house(`$('#red').open(0.6, 0); $('<light>').at(8, 5, 2); $('<billboard#sign>', {texture: 'art/a.png'}).at(8, 3);
		const hit = $.world.raycast({x: 6, y: 2, h: 2}, {x: 20, y: 2, h: 2});
		$('<decal#mark>', {texture: 'art/a.png'}).onSurface(hit.surface).atUV(hit.u, hit.v);`)
	files["art/a.png"] = solidPNG(0, 255, 0)
	return files
}

// another returns a value of a property other than the one it has.
func another(p inspect.Property) any {
	switch v := p.Value.(type) {
	case bool:
		return !v
	case int:
		return map[bool]int{true: v / 2, false: v + 1}[v > 1]
	case float64:
		return map[bool]float64{true: v + 0.25, false: v - 0.25}[v+0.25 <= p.Max]
	case [2]float64:
		return [2]float64{v[0] + 0.25, v[1]}
	case world.Color:
		return world.Color{R: v.R ^ 128, G: v.G, B: 99}
	}
	return p.Choices[(slices.Index(p.Choices, p.Value.(string))+1)%len(p.Choices)]
}

func TestEveryExperimentResetsAndCopiesAsCode(t *testing.T) {
	l, twin := open(t, furnished()), open(t, furnished())
	original, tried := screenshot(t, l), 0
	for _, thing := range l.Inspector.Outline("") {
		properties, err := l.Inspector.Properties(thing)
		must(t, err)
		for _, p := range properties {
			if err := l.Inspector.Try(thing, p.Name, another(p)); err != nil {
				t.Fatalf("%v %s: %v", thing, p.Name, err)
			}
			tried++
		}
		if len(properties) == 0 {
			continue
		}
		must(t, twin.Stage(project.Shot{Eval: l.Inspector.Code(thing)}))
		wantSamePicture(t, l.Inspector.Code(thing), screenshot(t, twin), screenshot(t, l))
		l.Inspector.Reset(thing, "")
		wantSamePicture(t, "after resetting "+thing.String(), screenshot(t, l), original)
	}
	if tried < 100 || len(l.Inspector.Experiments()) != 0 {
		t.Errorf("%d properties tried, and %v left", tried, l.Inspector.Experiments())
	}
}

func TestResetOneOrAll(t *testing.T) {
	l, lamp := open(t, house("")), world.Object{Kind: world.KindLight, ID: "lamp"}
	must(t, errors.Join(l.Inspector.Try(lamp, "radius", 3.0), l.Inspector.Try(lamp, "radius", 4.0), l.Inspector.Try(lamp, "h", 1.0), l.Inspector.Try(world.Object{Kind: world.KindRoom, ID: "hall"}, "fog.density", 0.5)))
	if want := "$(\"light#lamp\").set({\"h\":1,\"radius\":4});\n$.re2dWorld.span(\"hall\").fog({\"density\":0.5});"; l.Inspector.Code(world.Object{}) != want {
		t.Errorf("code:\n%s", l.Inspector.Code(world.Object{}))
	}
	if l.Inspector.Try(lamp, "radius", -1.0) == nil || l.Inspector.Try(lamp, "mass", 1.0) == nil || l.Inspector.Try(world.Object{Kind: world.KindLight, ID: "none"}, "h", 1.0) == nil {
		t.Error("a bad experiment has passed")
	}
	const values = "[$('#lamp').radius(), $('#lamp').height(), $.re2dWorld.span('hall').fog().density]"
	l.Inspector.Reset(lamp, "radius")
	wantEval(t, l, values, "[8,1,0.5]")
	l.Inspector.Reset(world.Object{}, "")
	wantEval(t, l, values, "[8,2,0]")
	if got := l.Inspector.Outline("LIGHT la"); !slices.Equal(got, []world.Object{lamp}) {
		t.Errorf("the search finds %v", got)
	}
}

func TestASavedShotShowsWhatWasSeen(t *testing.T) {
	files := furnished()
	files["project.json"] = "{\n  // mine\n  \"title\": \"House\"\n}\n"
	l := open(t, files)
	l.SetCamera(world.Camera{X: 5, Y: 3, H: 2, Yaw: 80})
	eval(t, l, "$('#red').open(1, 0)")
	must(t, l.Inspector.Try(world.Object{Kind: world.KindLight, ID: "lamp"}, "color", world.Color{B: 255}))
	want := screenshot(t, l)
	must(t, l.SaveShot(`a "blue" one`, l.ShotNow()))
	if text, _ := os.ReadFile(filepath.Join(l.Dir(), "project.json")); !strings.Contains(string(text), "// mine") {
		t.Errorf("the comment is gone:\n%s", text)
	}
	again := openPath(t, l.Dir())
	must(t, again.Stage(again.Project().Shots[`a "blue" one`]))
	wantSamePicture(t, "the saved shot", screenshot(t, again), want)

	writeFiles(t, l.Dir(), map[string]string{"project.json": "{ half"})
	if err := l.SaveShot("b", l.ShotNow()); err == nil || !strings.Contains(err.Error(), "is left as it is") {
		t.Errorf("saving into a broken project: %v", err)
	}
}

func TestARecordedPathIsSaved(t *testing.T) {
	l := open(t, house(""))
	l.Recorder.Start(l.Camera())
	must(t, l.Input.Hold("s"))
	for range 6 {
		_, err := l.Tick(0.1)
		must(t, err)
	}
	must(t, l.SavePath(l.Recorder.Stop(l.Camera())))
	if path := openPath(t, l.Dir()).Project().Path; len(path) != 3 || path[0].Camera.X != 6 || path[2].Time != 0.6 || path[2].Camera.X > 4 {
		t.Errorf("path %+v", path)
	}
}

func TestAReadOnlySceneOffersACopy(t *testing.T) {
	bare := filepath.Join(writeFiles(t, t.TempDir(), map[string]string{
		"maps/house.re2dmap": replace(t, houseMap, `{"color": "#808080"}`, `{"albedo": "../art/a.png"}`), "art/a.png": solidPNG(9, 99, 199),
	}), "maps/house.re2dmap")
	for _, scene := range []string{"final_acceptance", bare} {
		l, dir := openPath(t, scene), filepath.Join(t.TempDir(), "mine")
		if err := l.SaveShot("a", l.ShotNow()); !errors.Is(err, project.ErrReadOnly) {
			t.Errorf("%s: %v", scene, err)
		}
		if scene == bare {
			outside := lab.OutsideFiles(l.CopyTo(dir))
			if len(outside) != 1 || filepath.Base(outside[0]) != "a.png" {
				t.Errorf("the files outside the scene are %q", outside)
			}
			l.Allow(outside...)
		}
		must(t, l.CopyTo(dir))
		copied := openPath(t, dir)
		wantSamePicture(t, scene, screenshot(t, copied), screenshot(t, l))
		must(t, copied.SaveShot("a", l.ShotNow()))
		if err := l.CopyTo(dir); err == nil || !strings.Contains(err.Error(), "not empty") {
			t.Errorf("copying over a scene: %v", err)
		}
	}
}

func TestACaptureOpensWithTheSceneGone(t *testing.T) {
	for _, l := range []*lab.Lab{open(t, furnished()), openPath(t, "final_acceptance")} {
		advance(l, 7)
		l.Freeze(true)
		eval(t, l, "$.re2dWorld.camera({yaw: $.re2dWorld.camera().yaw + 20}).post({gamma: 1.3})")
		final := screenshot(t, l)
		l.View = debugviews.ShadowMask
		mask, file := screenshot(t, l), filepath.Join(t.TempDir(), "frame")
		must(t, l.SaveCapture(file))
		must(t, os.RemoveAll(l.Dir()))
		opened := openPath(t, file)
		wantProblems(t, opened)
		wantSamePicture(t, "its own view", screenshot(t, opened), mask)
		opened.View = debugviews.Final
		wantSamePicture(t, "another view", screenshot(t, opened), final)

		data, _ := os.ReadFile(file)
		data[len(data)/2] ^= 1
		for _, bad := range [][]byte{data, data[:len(data)/2]} {
			must(t, os.WriteFile(file, bad, 0o666))
			if _, err := lab.Open(file, lab.Options{Device: device}); err == nil || !strings.Contains(err.Error(), "damaged") {
				t.Errorf("a damaged capture: %v", err)
			}
		}
	}
}
