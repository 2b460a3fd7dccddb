package shadow

import (
	"re2dlab/renderer/internal/lights"
	"re2dlab/renderer/internal/visible"
	"re2dlab/world"
)

// A receiver is the surface or sprite whose patterns are being looked at.
type receiver struct {
	id    receiverID
	key   patternKey // without its link
	grid  Grid
	hull  []world.Vec3   // a surface's ring, or the corners of a box around a sprite
	plane world.Axis     // of a surface, positive in front; zero for a sprite
	spans []world.SpanID // that it lies in or borders

	corners [8]world.Vec3
	span    [1]world.SpanID
}

// set makes it the nth of the lights' receivers.
func (r *receiver) set(view *visible.Set, lit *lights.Set, n int, shapes *shapes) {
	if card := n - len(view.Drawn.Surfaces); card >= 0 {
		r.setCard(view, &view.Cards[card])
		r.spans = lit.SpansNear(card)
		return
	}
	w, id := view.State.World, view.Drawn.Surfaces[n]
	sh := shapes.of(id)
	r.id = receiverID(id)
	r.hull = sh.hull
	r.span[0] = w.Surfaces[id].Span
	r.spans = r.span[:]
	r.grid = Grid{Columns: 1, Rows: 1}
	if len(sh.hull) > 0 {
		r.plane = planeThrough(sh.hull[0], w.Surfaces[id].Normal)
		r.grid = gridFor(&sh.sheet, tileSide(w.SurfaceBounds(id), &view.Lens), lit, lit.Of(n))
	}
	r.key = patternKey{shape: sh.version, columns: r.grid.Columns, rows: r.grid.Rows}
}

// gridFor returns the grid of a surface with some lights: finer for many small ones, and coarser for
// many that overlap.
func gridFor(sheet *sheet, side float64, lit *lights.Set, paired []int32) Grid {
	most := mostAcross
	if len(paired) > 2*mostAcross {
		most *= 2
	}
	for ; ; most /= 2 {
		grid := sheet.divide(side, most)
		if len(paired)*grid.Tiles() <= mostTileLights {
			return grid
		}
		pairs := 0
		for _, light := range paired {
			size := grid.areaOf(lit.InUse[light].Link).Size()
			pairs += size.X * size.Y
		}
		if pairs <= mostTileLights {
			return grid
		}
	}
}

// setCard takes a box that holds a sprite from any side, so that its patterns do not depend on the eye.
func (r *receiver) setCard(view *visible.Set, card *visible.Card) {
	reach := world.Vec3{X: card.Radius, Y: card.Radius, H: card.Radius}
	box := world.Box{Min: card.Centre.Sub(reach), Max: card.Centre.Add(reach)}
	// What is under its floor is lit as if it were on that.
	box.Min.H = max(box.Min.H, card.Floor)
	box.Max.H = max(box.Max.H, card.Floor)
	if card.Floor >= view.Lens.Eye.H {
		box.Min.H = card.Centre.H - card.Radius // unless it is seen from below
	}
	for i := range r.corners {
		r.corners[i] = box.Farthest(world.Vec3{X: float64(i & 1), Y: float64(i & 2), H: float64(i & 4)})
	}
	r.id = ^receiverID(card.Index)
	r.hull = r.corners[:]
	r.plane = world.Axis{}
	r.grid = Grid{Corner: card.Centre, Columns: 1, Rows: 1}
	r.key = patternKey{box: box, columns: 1, rows: 1}
}
