package shadow

import (
	"re2dlab/renderer/internal/lights"
	"re2dlab/renderer/internal/visible"
	"re2dlab/world"
)

// A receiver is a surface or sprite that lights fall on, with what is kept of it between frames.
type receiver struct {
	id receiverID
	// hull is a surface's ring, or the corners of a box that holds a sprite from any side.
	hull  []world.Vec3
	block block          // around the hull
	spans []world.SpanID // that it lies in or borders
	grid  Grid
	ring  []world.Vec2 // what it fills of that
	// These change with the hull, and with the hull or the grid.
	hullVersion, gridVersion int

	patterns map[*lightCache]*Pattern
	shape    int       // the version of a surface's
	box      world.Box // of a sprite
	used     int       // the last frame that drew it with lights
}

// A receiverID is a surface's id, or the complement of a sprite's index.
type receiverID int32

// updateSurface brings the receiver up to date with a surface that has some lights.
func (r *receiver) updateSurface(s *inputs, paired []int32) {
	id, w := world.SurfaceID(r.id), s.view.State.World
	sh := s.shapes.of(id)
	if r.shape != sh.version {
		r.shape = sh.version
		r.hullVersion++
		r.hull = sh.hull
		r.block = blockOfSheet(&sh.sheet)
		r.spans = append(r.spans[:0], w.Surfaces[id].Span)
		r.grid = Grid{}
	}
	if len(r.hull) == 0 {
		r.grid = Grid{Columns: 1, Rows: 1}
		return
	}
	grid := gridFor(&sh.sheet, tileSide(w.SurfaceBounds(id), &s.view.Lens), s.lights, paired)
	if grid == r.grid {
		return
	}
	r.grid = grid
	r.gridVersion++
	r.ring = r.ring[:0]
	for _, corner := range r.hull {
		r.ring = append(r.ring, grid.flatten(corner))
	}
}

// gridFor returns the grid of a sheet with some lights: finer for many small ones, and coarser for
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

// updateCard brings the receiver up to date with a sprite that has some lights.
func (r *receiver) updateCard(s *inputs, card *visible.Card, paired []int32) {
	lens := &s.view.Lens
	// A pixel under its floor is lit as if it were on that, unless the eye is below it too.
	floor := card.Floor
	if floor >= lens.Eye.H {
		floor = -world.MaxCoordinate * 1e3
	}
	reach := world.Vec3{X: card.Radius, Y: card.Radius, H: card.Radius}
	box := world.Box{Min: card.Centre.Sub(reach), Max: card.Centre.Add(reach)}
	box.Min.H = max(box.Min.H, floor)
	box.Max.H = max(box.Max.H, floor)
	if box != r.box || len(r.hull) == 0 {
		r.box = box
		r.block = blockOfBox(&box)
		r.hullVersion++
		r.hull = r.hull[:0]
		for i := range 8 {
			r.hull = append(r.hull, box.Farthest(world.Vec3{X: float64(i & 1), Y: float64(i & 2), H: float64(i & 4)}))
		}
		r.spans = s.view.State.World.SpansNear(r.spans[:0], card.Centre, card.Radius)
	}
	sheet := sheetAroundCard(&card.Face, lens.Eye, floor)
	grid := gridFor(&sheet, cardTileShare*tileSide(&box, lens), s.lights, paired)
	if grid != r.grid {
		r.grid = grid
		r.gridVersion++
		width, height := float64(grid.Columns), float64(grid.Rows)
		r.ring = append(r.ring[:0],
			world.Vec2{}, world.Vec2{X: width}, world.Vec2{X: width, Y: height}, world.Vec2{Y: height})
	}
}

// cardTileShare makes a sprite's tiles smaller than a surface's. Sprites hide each other, and each is lit whole.
const cardTileShare = 0.5

// sheetAroundCard returns a slab that holds all the points at which a sprite's pixels are lit.
func sheetAroundCard(face *visible.Face, eye world.Vec3, floor float64) sheet {
	var memory [16]world.Vec3
	points := memory[:0]
	distance := greater(eye.Sub(face.Origin).Dot(face.Normal), Tolerance)
	for _, depth := range [2]float64{face.Nearest, face.Farthest} {
		for _, offset := range [4]world.Vec3{{}, face.Right, face.Down, face.Right.Add(face.Down)} {
			// Baked depth moves a pixel along its ray.
			points = append(points, face.Origin.Add(offset).Lerp(eye, lesser(depth/distance, 1)))
		}
	}
	for _, p := range points {
		if p.H < floor {
			points = append(points, p.XY().At(floor))
		}
	}
	s := sheet{corner: face.Origin, toAcross: face.Across}
	s.toAlong = face.Normal.Cross(s.toAcross)
	s.across, s.along = s.toAcross, s.toAlong
	s.enclose(points)
	back, front := rangeOf(new(planeThrough(s.corner, face.Normal)), points)
	s.corner = s.corner.Add(face.Normal.Scale((back + front) / 2))
	s.depth = face.Normal.Scale((front - back) / 2)
	return s
}
