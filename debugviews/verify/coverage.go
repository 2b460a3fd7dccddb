package verify

import (
	"fmt"
	"slices"

	"re2dlab/debugviews/internal/cutouts"
	"re2dlab/renderer"
	"re2dlab/world"
)

// A coverage keeps track of what the poses have put to the test.
type coverage struct {
	seen      map[renderer.Owner]bool // the cutouts that some pixel had to show
	cutLights map[world.Key]bool
}

func newCoverage() coverage {
	return coverage{seen: map[renderer.Owner]bool{}, cutLights: map[world.Key]bool{}}
}

func (c *coverage) note(all []*cutout) {
	for _, one := range all {
		if one.seen.Load() {
			c.seen[one.owner] = true
		}
	}
}

func (c *coverage) noteCutLights(keys []world.Key) {
	for _, key := range keys {
		c.cutLights[key] = true
	}
}

// gaps lists what a frame has and the poses did not check.
func (c *coverage) gaps(frame *renderer.Frame) []string {
	s := frame.State
	gaps := []string{"whether pictures, normal maps, span light and fog are the ones meant: goldens check those"}
	add := func(applies bool, format string, args ...any) {
		if applies {
			gaps = append(gaps, fmt.Sprintf(format, args...))
		}
	}
	add(frame.Settings.Post != renderer.DefaultSettings().Post, "post effects")
	add(s.World.HasSky(), "the sky's picture")
	add(frame.Scroll != nil && frame.Scroll.Scene() != nil, "scrolling layers")
	add(len(s.Decals) > 0, "decals (%d)", len(s.Decals))

	add(len(c.cutLights) > 0, "lights in the poses where a budget cut them (%d)", len(c.cutLights))

	sprites, unseenSprites := c.countSprites(s)
	add(slices.ContainsFunc(s.Materials, func(m world.Material) bool { return cutouts.IsBlended(&m) }),
		"the colour, light and order of translucent things")
	add(unseenSprites > 0, "sprites that no pose had in plain sight (%d of %d)", unseenSprites, sprites)
	parts, unseenParts := c.countPanes(s.World)
	add(unseenParts > 0, "panes and water that no pose had in plain sight (%d of %d)", unseenParts, parts)
	return gaps
}

func (c *coverage) countSprites(s *world.State) (all, unseen int) {
	for i := range s.Sprites {
		if !cutouts.IsShown(&s.Sprites[i]) {
			continue
		}
		all++
		if !c.seen[renderer.Owner{Surface: world.None, Sprite: i}] {
			unseen++
		}
	}
	return all, unseen
}

// countPanes counts the parts of the map that have panes or water.
func (c *coverage) countPanes(w *world.World) (all, unseen int) {
	seen := map[world.PartID]bool{}
	for id := range world.SurfaceID(len(w.Surfaces)) {
		if f := &w.Surfaces[id]; !f.Kind.Opaque() {
			seen[f.Part] = seen[f.Part] || c.seen[renderer.Owner{Surface: id, Sprite: world.None}]
		}
	}
	for _, wasSeen := range seen {
		if !wasSeen {
			unseen++
		}
	}
	return len(seen), unseen
}
