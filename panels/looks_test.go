//go:build cgo && linux

package panels

import (
	"os"
	"testing"

	"re2dlab/debugviews"
	"re2dlab/lab"
)

// TestLooks brings up every panel, at both scales. With RE2DLAB_SHOTS it does so in the real scene.
func TestLooks(t *testing.T) {
	for _, scale := range []string{"1", "2"} {
		t.Run(scale, func(t *testing.T) {
			t.Setenv("RE2DLAB_SCALE", scale)
			scene, size := writeScene(t, nil), lab.Options{Width: 1280, Height: 720}
			if os.Getenv("RE2DLAB_SHOTS") != "" {
				scene = "final_acceptance"
			}
			if scale == "2" {
				size = lab.Options{Width: 960, Height: 540} // a 1920x1080 display
			}
			u := startWith(t, scene, Options{Lab: size})
			u.shot("first-start@" + scale)
			u.setView(debugviews.ShadowMask) // which has the most controls
			for _, p := range u.layout.panels {
				u.showPanel(p.name)
				u.settle()
				if names := u.clipped(); names != nil {
					t.Errorf("with %s up, %q are cut off", p.name, names)
				}
				u.shot(p.name + "@" + scale)
			}
			u.key("F1")
			u.find("Shortcuts/Move")
			u.shot("shortcuts@" + scale)
		})
	}
}
