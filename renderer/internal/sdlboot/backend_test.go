package sdlboot

import (
	"strings"
	"testing"
)

func TestChooseBackend(t *testing.T) {
	built := map[string][]string{"linux": {vulkan}, "windows": {"direct3d12", vulkan}, "darwin": {metal, vulkan}}
	for _, c := range []struct {
		system        string
		options       Options
		want, refusal string
	}{
		{"linux", Options{}, vulkan, ""},
		{"windows", Options{}, vulkan, ""},
		{"darwin", Options{}, metal, ""},
		{"darwin", Options{Backend: "Vulkan"}, vulkan, ""},
		{"darwin", Options{Software: true}, vulkan, ""},
		{"darwin", Options{Backend: metal, Software: true}, "", "no software device"},
		{"darwin", Options{Backend: "glide"}, "", "use --gpu metal"},
		{"linux", Options{Backend: metal}, "", "not available on linux"},
		{"linux", Options{Backend: "d3d12"}, "", "have not been compiled for it"},
		{"windows", Options{Backend: "direct3d12"}, "", "on Windows it uses Vulkan"},
	} {
		got, err := chooseBackend(c.options, built[c.system], c.system)
		if got != c.want || (err != nil) != (c.refusal != "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s, %+v: %q, %v; want %q, %q", c.system, c.options, got, err, c.want, c.refusal)
		}
	}
}
