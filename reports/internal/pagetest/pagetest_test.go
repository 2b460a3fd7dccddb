package pagetest

import (
	"slices"
	"strings"
	"testing"
)

func TestAFaultyPageIsCaught(t *testing.T) {
	page := Open(t, []byte(`<!doctype html><style>@media (prefers-color-scheme: dark) { body { background: #111 } }</style>
		<p>black</p><img src="beside.png"><script>console.error("logged"); throw new Error("thrown")</script>`))
	faults := strings.Join(page.Faults(), "\n")
	for _, want := range []string{"logged", "thrown", "asked for file:"} {
		if !strings.Contains(faults, want) {
			t.Errorf("no %q among the faults:\n%s", want, faults)
		}
	}
	if got := page.Unreadable(); len(got) > 0 {
		t.Errorf("unreadable on white: %q", got)
	}
	if page.Scheme("dark"); !slices.Equal(page.Unreadable(), []string{"black"}) {
		t.Error("black on black passed as readable")
	}
}
