package capture

import (
	"encoding/json"
	"testing"

	"re2dlab/internal/fieldtest"
	"re2dlab/renderer"
	"re2dlab/world"
)

func decodeText(t *testing.T, text []byte) *Capture {
	t.Helper()
	head, err := decodeHead(text)
	if err != nil {
		t.Fatal(err)
	}
	return new(head.live())
}

// If this fails for a field that you have added, see the top of records.go.
func TestEveryFieldIsStored(t *testing.T) {
	store := func(c *Capture) *Capture {
		text, err := json.Marshal(newHeadRecord(*c))
		if err != nil {
			t.Fatal(err)
		}
		return decodeText(t, text)
	}
	fieldtest.RoundTrip(t, store,
		"Capture.Files", "State.World", // other entries of the archive
		"Stage.Bank",   // package scroll has this test for a scene
		"Light.static", // only makes a light faster to draw
	)
}

func TestMissingFieldsKeepTheirDefaults(t *testing.T) {
	c := decodeText(t, []byte(`{"Version": 1, "Settings": {"Post": {"bloom": 2}},
		"State": {"Lights": [{"ID": "lamp"}], "Sprites": [{"ID": "sign"}], "Materials": [{"Name": "brick"}]}}`))
	settings := renderer.DefaultSettings()
	settings.Post.Bloom = 2
	wantEqual(t, c.Settings, settings)
	light := world.NewLight()
	light.ID = "lamp"
	wantEqual(t, c.State.Lights[0], light)
	sprite := world.NewSprite()
	sprite.ID = "sign"
	wantEqual(t, c.State.Sprites[0], sprite)
	wantEqual(t, c.State.Materials[0], world.NewMaterial("brick"))
}

func wantEqual[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestEveryReleasedViewStillOpens(t *testing.T) {
	for _, name := range []string{
		"final", "cell-id", "span-id", "bsp", "portals", "depth", "owner", "light-level",
		"dynamic-light-count", "shadow-mask", "normal", "emissive", "overdraw",
	} {
		c := decodeText(t, []byte(`{"Version": 1, "View": "`+name+`"}`))
		wantEqual(t, c.View.String(), name)
	}
}

func TestEveryReleasedQualityOfShadowsStillOpens(t *testing.T) {
	for _, name := range []string{"none", "fast", "quality"} {
		c := decodeText(t, []byte(`{"Version": 1, "Settings": {"Lighting": {"shadows": "`+name+`"}}}`))
		wantEqual(t, c.Settings.Lighting.Shadows.String(), name)
	}
}

// The first release stored no checksums, so its fixture has none.
func TestChecksumsOfShadersAreOptional(t *testing.T) {
	with := decodeText(t, []byte(`{"Version": 1, "Shaders": {"post.frag": "0123abcd"}}`))
	wantEqual(t, with.Shaders["post.frag"], "0123abcd")
	if without := releasedCapture(t); without.Shaders != nil {
		t.Errorf("a released capture has the checksums %v", without.Shaders)
	}
}
