package shell

import "testing"

func TestAPathIsNeverAFlag(t *testing.T) {
	for name, want := range map[string]string{"-o": "./-o", "a-b": "a-b", "/tmp/-a": "/tmp/-a"} {
		if got := Path(name); got != want {
			t.Errorf("Path(%q) = %q, want %q", name, got, want)
		}
	}
}
