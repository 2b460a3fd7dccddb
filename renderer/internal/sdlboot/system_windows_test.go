package sdlboot

import (
	"slices"
	"testing"

	"golang.org/x/sys/windows/registry"
)

func TestLavapipeIsFoundInTheRegistry(t *testing.T) {
	const path = `Software\re2dlab-test-drivers`
	key, _, err := registry.CreateKey(registry.CURRENT_USER, path, registry.SET_VALUE)
	must(t, err)
	t.Cleanup(func() {
		must(t, key.Close())
		must(t, registry.DeleteKey(registry.CURRENT_USER, path))
	})
	const enabled = `C:\Mesa 25\x64\lvp_icd.x86_64.json`
	must(t, key.SetDWordValue(enabled, 0))
	must(t, key.SetDWordValue(`C:\disabled\lvp_icd.x86_64.json`, 1))
	must(t, key.SetDWordValue(`C:\Mesa 25\x64\dzn_icd.x86_64.json`, 0))
	if got := onlyLavapipe(enabledDrivers(registry.CURRENT_USER, path)); !slices.Equal(got, []string{enabled}) {
		t.Errorf("found %q, want %s", got, enabled)
	}
}
