package shadow

import (
	"math"
	"slices"

	"re2dlab/renderer/art"
	"re2dlab/world"
)

// A Cutout is a flat picture in a light's way: a sprite's silhouette, or a grate.
//
// The line from a point to the light crosses it at X/W of its width and at Y/W down its picture, where
// W is 1 + Spread·Behind.
type Cutout struct {
	X, Y   world.Axis
	Behind world.Axis // metres past where its shadow begins
	Spread float64    // 0 for a sun
	// Left and Right are where its sides are across its picture. Top and Bottom are where it ends down
	// its picture, at each of those.
	Left, Right float64
	Top, Bottom [2]float64
	Mask        art.Mask
	Repeats     bool
	Strength    float64 // the share of the light that a solid texel stops
	// One of Surface and Sprite casts it; the other is None.
	Surface world.SurfaceID
	Sprite  int

	sectors sectors
	bounds  [5]world.Axis // positive in its shadow
}

// A Placement says that a cut-out's shadow may fall on a tile.
type Placement uint64

// Tile returns its place in the pattern's Tiles.
func (p Placement) Tile() int { return int(p >> 32) }

// Cutout returns its place in the pattern's Cutouts.
func (p Placement) Cutout() int { return int(uint32(p)) }

// project completes a cut-out from its plane, which is positive on the light's side, and from x and y
// as functions of a point in that. Its shadow begins some metres before the plane.
func (c *Cutout) project(from *source, plane, x, y world.Axis, onset float64) {
	behind := plane.Flipped()
	weight := world.Axis{Offset: 1}
	if from.sun {
		toPlane := from.view.Toward.Scale(1 / plane.Dir.Dot(from.view.Toward))
		c.X = sum(x, behind, x.Dir.Dot(toPlane))
		c.Y = sum(y, behind, y.Dir.Dot(toPlane))
	} else {
		distance := plane.At(from.at)
		onset = min(onset, distance/2)
		c.Spread = 1 / (distance - onset)
		scale := distance * c.Spread // which makes W 1 where the shadow begins
		c.X = sum(world.Axis{}, sum(x, behind, x.At(from.at)/distance), scale)
		c.Y = sum(world.Axis{}, sum(y, behind, y.At(from.at)/distance), scale)
	}
	c.Behind = behind
	c.Behind.Offset += onset
	weight = sum(weight, c.Behind, c.Spread)
	top, bottom := min(c.Top[0], c.Top[1]), max(c.Bottom[0], c.Bottom[1])
	c.bounds = [...]world.Axis{
		c.Behind, c.X, sum(weight, c.X, -1), sum(c.Y, weight, -top), sum(c.Y.Flipped(), weight, bottom),
	}
}

// sum returns a + b·k.
func sum(a, b world.Axis, k float64) world.Axis {
	return world.Axis{Dir: a.Dir.Add(b.Dir.Scale(k)), Offset: a.Offset + b.Offset*k}
}

// cutoutOfSilhouette returns that of a sprite, which shows the part of a picture between two corners.
func cutoutOfSilhouette(from *source, s *world.Silhouette, uv0, uv1 world.Vec2, turned bool) Cutout {
	alongU, alongV := s.Right, s.Down
	if turned {
		alongU, alongV = alongV, alongU
	}
	top, bottom := min(uv0.Y, uv1.Y), max(uv0.Y, uv1.Y)
	c := Cutout{
		Left: uv0.X, Right: uv1.X, Top: [2]float64{top, top}, Bottom: [2]float64{bottom, bottom},
		Surface: world.None,
	}
	x, y := world.AxisAlong(s.Corner, alongU, 0, 1), world.AxisAlong(s.Corner, alongV, uv0.Y, uv1.Y)
	c.project(from, planeThrough(s.Corner, s.Normal), x, y, s.Onset)
	foot := s.Corner.Add(s.Down)
	c.sectors = from.sectorsOf([]world.Vec3{s.Corner, s.Corner.Add(s.Right), foot, foot.Add(s.Right)})
	return c
}

// appendPane appends the cut-outs of a masked pane that faces the light: one between each two of its
// corners, from left to right.
func appendPane(out []Cutout, from *source, id world.SurfaceID, shapes *shapes, mask art.Mask) []Cutout {
	s, sh := shapes.state, shapes.of(id)
	if len(sh.hull) == 0 {
		return out
	}
	f := &s.World.Surfaces[id]
	if toLight := from.toward(sh.hull[0]); f.Normal.Dot(toLight) < edgeOnSine*toLight.Len() {
		return out
	}
	size := s.Materials[f.Material].Size
	u, v := s.Axes(id)
	u, v = sum(world.Axis{}, u, 1/size.X), sum(world.Axis{}, v, 1/size.Y)
	u.Offset -= math.Floor(u.At(sh.hull[0])) // whole pictures, which float32 could not carry
	v.Offset -= math.Floor(v.At(sh.hull[0]))

	var cornerMemory [8]world.Vec2
	var stopMemory [8]float64
	corners, stops := cornerMemory[:0], stopMemory[:0]
	for _, p := range sh.hull {
		corners = append(corners, world.Vec2{X: u.At(p), Y: v.At(p)})
		stops = append(stops, u.At(p))
	}
	slices.Sort(stops)
	overlap := Tolerance / size.X // so that no light passes between two pieces of a grate
	for i := 1; i < len(stops); i++ {
		if stops[i]-stops[i-1] < overlap {
			continue
		}
		c := Cutout{
			Left: stops[i-1] - overlap, Right: stops[i] + overlap, Mask: mask, Repeats: true, Strength: 1,
			Surface: id, Sprite: world.None, sectors: from.sectorsOf(sh.hull),
		}
		c.Top[0], c.Bottom[0] = extentAt(corners, stops[i-1], overlap)
		c.Top[1], c.Bottom[1] = extentAt(corners, stops[i], overlap)
		x := sum(world.Axis{Offset: -c.Left / (c.Right - c.Left)}, u, 1/(c.Right-c.Left))
		c.project(from, planeThrough(sh.hull[0], f.Normal), x, v, -Tolerance)
		out = append(out, c)
	}
	return out
}

// extentAt returns the least and greatest Y of a convex ring within some slack of an X.
func extentAt(ring []world.Vec2, x, slack float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for i, from := range ring {
		to := ring[(i+1)%len(ring)]
		y := from.Y
		if math.Abs(from.X-x) > slack {
			if (from.X < x) == (to.X < x) {
				continue
			}
			y = from.Lerp(to, (x-from.X)/(to.X-from.X)).Y
		}
		low, high = min(low, y), max(high, y)
	}
	return low, high
}

// mayShade reports whether the cut-out's shadow may fall on a block.
func (c *Cutout) mayShade(in *block) bool {
	for i := range c.bounds {
		if _, high := in.rangeOf(&c.bounds[i]); high <= 0 {
			return false
		}
	}
	return true
}

// A placer is the memory for finding the tiles on which cut-outs fall.
type placer struct{ ring, spare []world.Vec2 }

// placeAll replaces the placements of a pattern's cut-outs on its lit tiles.
func (k *placer) placeAll(p *Pattern, on *receiver) {
	p.Placed = p.Placed[:0]
	for i := 0; p.lit && i < len(p.Cutouts); i++ {
		k.place(p, i, on)
	}
	slices.Sort(p.Placed)
}

func (k *placer) place(p *Pattern, cutout int, on *receiver) {
	c := &p.Cutouts[cutout]
	k.ring = append(k.ring[:0], on.ring...)
	var bounds [len(c.bounds)]line
	for i := range bounds {
		bounds[i] = on.grid.lineOf(&c.bounds[i])
		bounds[i].offset += on.grid.spreadOf(c.bounds[i].Dir)
		k.ring, k.spare = clip(k.spare[:0], k.ring, &bounds[i]), k.ring
		if len(k.ring) == 0 {
			return
		}
		// From here on it gives, at a tile's middle, the greatest value in that tile.
		bounds[i].offset += (math.Abs(bounds[i].x) + math.Abs(bounds[i].y)) * (0.5 + tileMargin)
	}
	low, high := k.ring[0], k.ring[0]
	for _, at := range k.ring {
		low = world.Vec2{X: lesser(low.X, at.X), Y: lesser(low.Y, at.Y)}
		high = world.Vec2{X: greater(high.X, at.X), Y: greater(high.Y, at.Y)}
	}
	area := on.grid.tilesOf(low, high).Intersect(p.Area)
	for row := area.Min.Y; row < area.Max.Y; row++ {
		for column := area.Min.X; column < area.Max.X; column++ {
			middle, tile := world.Vec2{X: float64(column) + 0.5, Y: float64(row) + 0.5}, p.place(column, row)
			misses := func(bound line) bool { return bound.at(middle) < 0 }
			if p.Tiles[tile].Reach == Lit && !slices.ContainsFunc(bounds[:], misses) {
				p.Placed = append(p.Placed, Placement(tile)<<32|Placement(cutout))
			}
		}
	}
}
