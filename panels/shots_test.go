//go:build cgo && linux

package panels

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews"
	"re2dlab/lab"
	"re2dlab/world"
)

const threeShots = `{"shots": { // all small
  "north": {"camera": {"x": 5, "y": 1, "h": 1.65}, "width": 64, "height": 36},
  "west":  {"camera": {"x": 7, "y": 5, "h": 1.65, "yaw": 270}, "width": 64, "height": 36},
  "depth": {"camera": {"x": 2, "y": 2, "h": 1}, "view": "depth", "width": 64, "height": 36}}}`

func TestShots(t *testing.T) {
	t.Chdir(t.TempDir())
	scene := writeScene(t, map[string]string{"project.json": threeShots})
	u := startWith(t, scene, Options{FixedDT: 0.1})
	u.click("tab/Shots")
	if u.click("Shots/depth"); u.lab.Camera().X != 2 || u.lab.View != debugviews.Depth {
		t.Errorf("at the shot the camera is %+v and the view %v", u.lab.Camera(), u.lab.View)
	}
	u.moveTo(u.at("Shots/west", 0.5, 0.5), "click", "--delay", "0", "3")
	if got := imgui.ClipboardText(); !strings.HasSuffix(got, "--width 64 --height 36 --camera=7,5,1.65,270,0,90") {
		t.Errorf("the shot's command line is %q", got)
	}

	u.click("Shots/Save this as a shot")
	u.write("west")
	u.find("Save to project.json/Replace")
	u.write("ern\n")
	u.find("Shots/western")
	u.key("ctrl+r")
	u.lab.SetCamera(world.Camera{X: 8, Y: 2, H: 1})
	u.click("Shots/Record a path")
	u.click("Save to project.json/Save")
	if _, text := u.saved(filepath.Join(scene, "project.json")); !strings.Contains(text, "// all small") || !strings.Contains(text, `"western": {"camera": {"x": 2`) {
		t.Errorf("project.json is\n%s", text)
	}
	if path := u.lab.Project().Path; len(path) < 2 || path[0].Camera.X != 2 || path[len(path)-1].Camera.X != 8 {
		t.Errorf("the path is %+v", path)
	}

	u.click("Shots/Capture")
	capture, _ := u.saved("re2dlab-frame-*" + lab.CaptureExtension)
	if u.drop(capture); u.lab.Scene() != capture || u.lab.Camera().X != 8 {
		t.Errorf("the capture opens as %s, at %+v", u.lab.Scene(), u.lab.Camera())
	}

	// A bare map has no project.json to write.
	u.drop(filepath.Join(scene, "map.re2dmap"))
	u.lab.SetCamera(world.Camera{X: 3, Y: 3, H: 1})
	u.key("ctrl+s")
	u.shot("read-only")
	u.fill("Save to project.json/folder", scene+"\n")
	u.find("Save to project.json/fault")
	u.fill("Save to project.json/folder", "mine\n")
	if _, text := u.saved("mine/project.json"); u.lab.Dir() != "mine" || u.lab.Camera().X != 3 || !strings.Contains(text, `"shot_01": {"camera": {"x": 3`) || u.input.typing {
		t.Errorf("the scene is %s, at %+v, with\n%s", u.lab.Dir(), u.lab.Camera(), text)
	}
}
