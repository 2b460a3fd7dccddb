package scroll

import (
	"encoding/json"
	"testing"

	"re2dlab/internal/fieldtest"
)

func TestEveryFieldOfASceneIsStored(t *testing.T) {
	store := func(s *Scene) *Scene {
		text, err := json.Marshal(s)
		if err != nil {
			t.Fatal(err)
		}
		// Scene.UnmarshalJSON would refuse these made-up values.
		var record sceneRecord
		if err := json.Unmarshal(text, &record); err != nil {
			t.Fatal(err)
		}
		return new(record.live())
	}
	fieldtest.RoundTrip(t, store,
		"Plane.Cells", // stored as Tiles, which the released scene's tests check
		// Reading works these out again.
		"Layer.reach", "Art.byTile", "Art.reach", "Art.animated", "Art.bytes", "decor.buckets", "decor.large",
	)
}
