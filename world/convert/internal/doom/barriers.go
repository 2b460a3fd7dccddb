package doom

import (
	"image"

	"re2dlab/world"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/wad"
)

// A barrier is a thin wall with a clear picture, which only stops the walker.

const railingHeight = 32

// addBarriers closes what a blocking line's masked middle, from lo to hi, leaves open.
func (w *wall) addBarriers(other *sector, lo, hi float64) {
	ownBottom, ownTop := w.extent(w.own)
	otherBottom, otherTop := w.extent(other)
	bottom, top := max(ownBottom, otherBottom), min(ownTop, otherTop)
	switch {
	case top-bottom < w.player.height:
	case w.has(wad.Blocking) && lo < hi:
		w.addBarrier(bottom, min(lo, top))
		w.addBarrier(max(hi, bottom), top)
	case w.has(wad.Blocking):
		w.addBarrier(bottom, top)
	case w.has(wad.Railing):
		w.addBarrier(bottom, bottom+max(railingHeight, w.player.height-w.player.step))
	}
}

// addBarrier leaves open a gap that is too low for the walker, whose body starts a step above its feet.
func (w *wall) addBarrier(bottom, top float64) {
	if metres(top)-metres(bottom) < (w.player.height-w.player.step)/metre {
		return
	}
	t := w.thin(bottom, top)
	t.Material, t.OneSided = draft.Face{Material: w.barrierMaterial()}, true
	w.Map.Walls = append(w.Map.Walls, t)
	w.Counts["barriers"]++
}

// barrierMaterial returns the name of a material that is not seen and casts no shadow.
func (c *converter) barrierMaterial() string {
	const name, file = "barrier", "art/clear.png"
	if c.Files[file] == nil {
		c.AddPicture(file, image.NewNRGBA(image.Rect(0, 0, 1, 1)))
		c.Map.Materials[name] = draft.Material{Albedo: file, Blend: world.Masked, Shadow: new(false)}
	}
	return name
}
