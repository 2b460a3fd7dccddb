//go:build cgo && linux

package panels

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab"
	"re2dlab/lab/inspect"
	"re2dlab/world"
)

func TestTheFramePanelMeasuresAndOpensTargets(t *testing.T) {
	t.Chdir(t.TempDir())
	u := startOutdoors(t)
	p := contentOf[*framePanel](u)
	u.menu("Tools", "Measure the frame")
	u.until("the costs", func() bool { return u.sees("Frame/scene") && u.sees("Frame/light day") })
	u.click("Frame/scene")
	u.until("the scene", func() bool { return p.target != nil })
	whole := p.target.Pix
	u.click("Frame/   1: " + p.found.Passes[1].Batches[0].Program)
	u.until("the first batch", func() bool { return !slices.Equal(p.target.Pix, whole) })
	u.shot("frame-batch")
	u.click("Frame/memory/depth")
	u.until("the depths", func() bool { return p.target.Name == "depth" })
	u.click("Frame/R")
	u.moveTo(u.at("Frame/picture", 0.5, 0.5))
	u.shot("frame-target")
	u.click("Frame/EXR")
	u.click("Frame/PNG")
	if saved, _ := filepath.Glob("re2dlab-target-*"); len(saved) != 2 {
		t.Errorf("it has saved %v", saved)
	}
}

func TestTheProfilerStacksThePasses(t *testing.T) {
	u := start(t, writeScene(t, map[string]string{"main.js": `$.re2dWorld.load("map.re2dmap").post({bloom: 1});
		$.update(() => { $("#lamp").at(3 + Math.sin($.time()), 5); $.re2dWorld.debug.plot("100%s", $.time()); });`}))
	u.find("Counters/100%s")
	u.dock.UseLayout("Profile")
	u.until("some frames", func() bool { return u.lab.Frame() > 40 && u.sees("Profiler/  bloom") })
	u.shot("layout-profile")
}

func TestDiffShowsWhatAReloadChanged(t *testing.T) {
	scene := writeScene(t, nil)
	u := startWith(t, scene, Options{Lab: lab.Options{Watch: true}})
	capture := filepath.Join(t.TempDir(), "a"+lab.CaptureExtension)
	if err := u.lab.SaveCapture(capture); err != nil {
		t.Fatal(err)
	}
	u.key("ctrl+shift+d")
	u.find("Diff/fault")
	err := os.WriteFile(filepath.Join(scene, "map.re2dmap"), []byte(strings.Replace(twoRooms, `"radius": 6`, `"radius": 4`, 1)), 0o644)
	if err != nil {
		t.Fatal(err)
	}
	u.until("the reload", func() bool { return u.lab.Reloader.Reloads() == 1 })
	const change = "Diff/light lamp: radius 6 → 4"
	u.key("ctrl+shift+d")
	u.find(change)
	u.click("Diff/Wipe")
	u.shot("diff")
	for source, differs := range map[string]bool{"A past frame": false, "A capture": true} {
		u.click("Diff/from")
		u.click("Diff/" + source)
		if differs {
			u.fill("Diff/from path", capture)
		}
		u.click("Diff/Diff")
		p := contentOf[*diffPanel](u)
		u.until("the diff", func() bool { return p.found != nil && u.sees("Diff/pictures") })
		if u.sees(change) != differs || p.found.Same == differs {
			t.Errorf("%s gives %+v", source, p.found)
		}
	}
}

func TestShadowVolumesNameTheirCasters(t *testing.T) {
	slab := `"solids": [{"id": "slab", "polygon": [[4,4], [5,4], [5,5], [4,5]], "bottom": 0, "top": 1, "material": "grey"}], "lights"`
	u := startAsUsersDo(t, writeScene(t, map[string]string{"map.re2dmap": strings.Replace(twoRooms, `"lights"`, slab, 1)}), Options{})
	u.lab.Inspector.Selection = inspect.Selection{Object: world.Object{Kind: world.KindLight, ID: "lamp"}}
	u.click("Viewport/Shadows")
	corner, _ := u.viewport.toScreen(world.Vec3{X: 5, Y: 4, H: 1})
	u.moveTo(corner.Add(imgui.NewVec2(2, 2)))
	u.find(`Viewport/solid "slab"`)
	u.shot("shadow-volumes")
}

func TestAParameterHasASlider(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../shaders/examples")); err != nil {
		t.Fatal(err)
	}
	u := startAsUsersDo(t, writeScene(t, nil), Options{Lab: lab.Options{Shaders: dir}})
	u.click("Legend/vignette")
	u.click("Viewport/view")
	u.shot("views")
	u.click("Viewport/heights")
	if got := u.lab.Inspector.Code(everything); got != `$.re2dWorld.debug.parameter("vignette", 0.5);` || u.lab.View != "heights" {
		t.Errorf("the view is %v, and the experiments are %s", u.lab.View, got)
	}
}
