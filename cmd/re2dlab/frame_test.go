package main

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestFrameListsPassesAndWritesTargets(t *testing.T) {
	u := newUser(t).withGPU()
	const bloom = " --eval $.re2dWorld.post({bloom:1})"
	text := u.run("frame cell --rounds 3"+bloom, 0)
	for _, want := range []string{"\nscene ", "\nbloom ", "\npost ", "\nbloom-0 ", "rgba16f", "64x36"} {
		if !strings.Contains(text, want) {
			t.Errorf("there is no %q in\n%s", want, text)
		}
	}
	if passes, _ := u.result("frame cell --rounds 3 --view depth", 0)["passes"].([]any); len(passes) != 2 {
		t.Errorf("a view has the passes %v", passes)
	}

	written := u.result("frame cell --target depth -o d.exr", 0)
	file, err := os.ReadFile(filepath.Join(u.dir, "d.exr"))
	u.must(err)
	last := float64(math.Float32frombits(binary.LittleEndian.Uint32(file[len(file)-4:])))
	if last <= 0 || last < written["min"].(float64) || last > written["max"].(float64) {
		t.Errorf("the last depth is %g, and the command says %v", last, written)
	}

	u.run("shot cell -o shot.png", 0)
	u.run("frame cell --target picture -o target.png", 0)
	if text := u.run("golden diff shot.png target.png", 0); !strings.Contains(text, "identical") {
		t.Errorf("the target is not the picture: %s", text)
	}
	u.run("frame cell --target scene -o s.png", 2, `no target "scene"`)
	u.run("frame cell --target depth", 2, "go together")
}

func TestFrameShowsAPassAndALightsShadows(t *testing.T) {
	u := newUser(t).withGPU()
	const bright = " --eval $.re2dWorld.post({exposure:2})"
	if after := u.result("frame cell --after scene -o s.exr"+bright, 0); after["target"] != "scene" {
		t.Errorf("after the scene pass it writes %v", after)
	}
	u.run("frame cell --after bloom -o s.png"+bright, 2, "bloom")
	u.run("frame cell --target depth --level 1 -o d.png", 2, "mip levels 0 to 0")

	u.write("post.re2dmap", strings.Replace(cellMap, `"rooms"`, `
		"lights": [{"id": "lamp", "x": 2, "y": 1.5, "h": 2, "radius": 8}],
		"solids": [{"id": "post", "polygon": [[2.6,1.9], [2.8,1.9], [2.8,2.1], [2.6,2.1]], "bottom": 0, "top": 1}],
		"rooms"`, 1))
	const look = " --camera 0.5,2,1.65,90,-20"
	u.run("shot post.re2dmap -o plain.png"+look, 0)
	if text := u.run("frame post.re2dmap --shadows lamp -o v.png"+look, 0); !strings.Contains(text, `solid "post"`) {
		t.Errorf("the caster is not named in\n%s", text)
	}
	u.run("golden diff plain.png v.png", 1)
	u.run("frame post.re2dmap --shadows lump", 2, "lamp")
}

func TestShadersWritesAFolderThatDrawsTheSame(t *testing.T) {
	u := newUser(t).withGPU()
	u.run("shaders glsl", 0)
	u.run("shaders glsl", 2, "is not empty")
	u.run("shot cell -o a.png", 0)
	u.run("shot cell -o b.png --shaders glsl", 0)
	u.run("golden diff a.png b.png", 0)
	u.run("shot cell -o c.png --shaders cell", 2, "no file here has the name")
}

func TestDiffTellsWhatDiffers(t *testing.T) {
	u := newUser(t).withGPU()
	if same := u.result("diff cell cell", 0); same["same"] != true || same["pixels"] != 0.0 {
		t.Errorf("a scene against itself gives %v", same)
	}
	d := u.result("diff cell --eval $.re2dWorld.post({exposure:2}) --html d.html", 1)
	input := d["inputs"].([]any)[0].(map[string]any)
	if input["property"] != "exposure" || input["from"] != "1" || input["to"] != "2" || d["pixels"].(float64) < 64*36/2 {
		t.Errorf("got %v", d)
	}
	if text := fmt.Sprint(d["counters"], d["passes"]); !strings.Contains(text, "draw_calls") || !strings.Contains(text, "post") {
		t.Errorf("the counters and passes are %s", text)
	}
	if page := string(u.read("d.html")); strings.Count(page, "data:image/png") != 3 || !strings.Contains(page, "exposure 1 → 2") {
		t.Error("the page lacks its pictures or the input")
	}
	if depth := u.result("diff cell --eval $.re2dWorld.post({exposure:2}) --view depth", 0); len(depth["inputs"].([]any)) != 1 {
		t.Errorf("in the depth view it gives %v", depth)
	}
	u.run("diff cell", 2, "only one frame")
}

func TestABenchHasItsPassesAndPlots(t *testing.T) {
	u := newUser(t).withGPU()
	const code = ` --eval $.re2dWorld.post({bloom:1}).debug.plot('<mine>',7)`
	run := u.result("bench cell --runs 1 --frames 10 -o run.json"+code, 0)
	if passes := slices.Sorted(maps.Keys(run["pass_ms"].(map[string]any))); fmt.Sprint(passes) != "[bloom post scene upload]" {
		t.Errorf("the passes are %v", passes)
	}
	u.run("report run.json -o r.html --trace t.json --csv r.csv", 0)
	for _, name := range []string{"r.html", "t.json", "r.csv"} {
		if text := string(u.read(name)); !strings.Contains(text, "pass scene") || !strings.Contains(text, "mine") {
			t.Errorf("%s lacks the scene pass or the plot", name)
		}
	}
	if strings.Contains(string(u.read("r.html")), "<mine>") {
		t.Error("a plot's name is markup in the page")
	}
}
