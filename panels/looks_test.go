//go:build cgo && linux

package panels

import (
	"os"
	"strings"
	"testing"

	"re2dlab/debugviews"
	"re2dlab/lab"
	"re2dlab/world"
)

// TestLooks brings up every panel, at both scales. With RE2DLAB_SHOTS it does so in the real scene.
func TestLooks(t *testing.T) {
	for _, scale := range []string{"1", "2"} {
		t.Run(scale, func(t *testing.T) {
			t.Setenv("RE2DLAB_SCALE", scale)
			scene, size := writeScene(t, map[string]string{"project.json": threeShots}), lab.Options{Width: 1280, Height: 720}
			if os.Getenv("RE2DLAB_SHOTS") != "" {
				scene = "final_acceptance"
			}
			if scale == "2" {
				size = lab.Options{Width: 960, Height: 540} // a 1920x1080 display
			}
			u := startAsUsersDo(t, scene, Options{Lab: size})
			u.shot("first-start@" + scale)
			setView(u.lab, debugviews.ShadowMask) // which has the most controls
			u.lab.Paused, u.lab.Inspector.Selection.Object = true, world.Object{Kind: world.KindLighting}
			if err := u.lab.Inspector.Try(u.lab.Inspector.Selection.Object, "maxShadowedLights", 8); err != nil {
				t.Fatal(err)
			}
			g := contentOf[*goldens](u)
			u.key("ctrl+g")
			u.until("the first shot to be judged", func() bool {
				if g.check != nil && g.current != nil {
					g.check.Stop()
				}
				return g.check == nil
			})
			for _, p := range u.dock.Panels() {
				u.dock.Show(p.Name)
				u.settle()
				if names := u.clipped(); names != nil {
					t.Errorf("with %s up, %q are cut off", p.Name, names)
				}
				u.shot(p.Name + "@" + scale)
			}
			for _, name := range []string{"Light", "Profile", "Review", "Sketch", "Look"} {
				u.menu("Window", "Layout: "+name)
				if names := u.clipped(); names != nil && scale == "1" {
					t.Errorf("in the layout %s, %q are cut off", name, names)
				}
				u.shot(name + "-layout@" + scale)
			}
			u.key("F1")
			if u.find("Shortcuts/Move"); scale == "1" {
				u.find("Shortcuts/end")
				for _, c := range u.commands.All() {
					if c.Key != "" && !u.sees("Shortcuts/"+strings.TrimSuffix(c.Name, "…")) {
						t.Errorf("the sheet lacks %s, %s", c.Key, c.Name)
					}
				}
			}
			u.shot("shortcuts@" + scale)
		})
	}
}

func TestEveryPanelIdles(t *testing.T) {
	u := start(t, writeScene(t, map[string]string{"project.json": threeShots}))
	u.check()
	u.lab.Inspector.Selection.Object = theLamp
	for _, names := range [][]string{{"Outliner", "Inspector", "Profiler"}, {"Shots", "Goldens"}} {
		for _, name := range names {
			u.dock.Show(name)
			u.settle()
		}
		u.until("the window to idle with "+strings.Join(names, ", "), func() bool {
			frames := u.pace.frames
			for range 12 {
				u.runOnce()
			}
			return u.pace.frames == frames
		})
	}
}
