package terrain

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/internal/plan"
	"re2dlab/world/tiled"
)

const ellipseCorners = 12

var plainSide = color.NRGBA{128, 128, 128, 255}

// corners returns the outline of a shape on the plan, and the middle of its bounds on the map.
func (c *converter) corners(t thing) (ring []draft.Point, middle tiled.Vec) {
	local := t.Points
	switch t.Shape {
	case tiled.Rectangle:
		local = []tiled.Vec{{Y: t.Size.Y}, t.Size, {X: t.Size.X}, {}}
	case tiled.Ellipse:
		for i := range ellipseCorners {
			sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / ellipseCorners)
			local = append(local, tiled.Vec{X: t.Size.X * (1 + cos) / 2, Y: t.Size.Y * (1 + sin) / 2})
		}
	}
	low, high := tiled.Vec{X: math.Inf(1), Y: math.Inf(1)}, tiled.Vec{X: math.Inf(-1), Y: math.Inf(-1)}
	for _, p := range local {
		p = t.at(p)
		low = tiled.Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y)}
		high = tiled.Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
		ring = append(ring, c.point(p))
	}
	return distinct(ring), tiled.Vec{X: (low.X + high.X) / 2, Y: (low.Y + high.Y) / 2}
}

// distinct drops the corners that are so near the one before that the compiler could weld the two.
func distinct(ring []draft.Point) (kept []draft.Point) {
	for _, p := range ring {
		if n := len(kept); n == 0 || math.Hypot(p[0]-kept[n-1][0], p[1]-kept[n-1][1]) >= thinnest {
			kept = append(kept, p)
		}
	}
	return kept
}

// extent returns the planes of a solid or wall, and false if it has no height somewhere.
func (c *converter) extent(t thing, ring []draft.Point, middle tiled.Vec) (bottom, top draft.Plane, ok bool) {
	bottom.C = c.base(t, middle)
	r := c.readRise(t.layer, t.Properties)
	if _, given := c.height(t.Properties, "height"); !given {
		t.lift = c.heightScale
	}
	r.height = bottom.C + t.lift
	top = r.plane(c.point(middle))
	if r.depth > 0 {
		bottom = draft.Plane{A: top.A, B: top.B, C: tidy(top.C - r.depth)}
	}
	if slices.ContainsFunc(ring, func(p draft.Point) bool { return top.At(p)-bottom.At(p) < thinnest/2 }) {
		c.Skip(t.source, "solids and walls whose top is not above their foot")
		return bottom, top, false
	}
	for _, p := range ring {
		c.hold(p, bottom.At(p))
		c.hold(p, top.At(p))
	}
	return bottom, top, true
}

func (c *converter) sideOf(t thing) *ink {
	tint := c.tint(t.layer, t.all, t.Opacity)
	return cmp.Or(c.namedInk(t.all, "side", tint), c.colorInk(plainSide, tint))
}

func (c *converter) addSolid(t thing) {
	ring, middle := c.corners(t)
	snapped := make([]plan.Point, len(ring))
	for i, p := range ring {
		snapped[i] = plan.Snap(p[0], p[1])
	}
	if _, _, crosses := plan.Crossing(snapped); crosses || plan.Turn(snapped) == 0 {
		c.Skip(t.source, "solids that have no area or cross themselves")
		return
	}
	bottom, top, ok := c.extent(t, ring, middle)
	if !ok {
		return
	}
	side := draft.Face{Material: c.material("side", c.look(t, c.sideOf(t), 0))}
	lid := side
	if k := c.namedInk(t.all, "top", c.tint(t.layer, t.all, 1)); k != nil {
		lid.Material = c.material("side", materialKey{albedo: k})
	}
	c.Map.Solids = append(c.Map.Solids, draft.Solid{
		ID: c.id(t.Name), Source: t.source, Bottom: bottom, Top: top,
		SideMaterial: side, TopMaterial: lid, BottomMaterial: side, Outline: draft.Outline{Polygon: ring},
	})
}

func (c *converter) addWalls(t thing) {
	line, middle := c.corners(t)
	if len(line) < 2 {
		c.Skip(t.source, "walls without a length")
		return
	}
	bottom, top, ok := c.extent(t, line, middle)
	if !ok {
		return
	}
	if t.Shape != tiled.Polyline && len(line) > 2 {
		line = distinct(append(line, line[0]))
	}
	key := c.look(t, c.sideOf(t), 0)
	key.blend = c.blend(t)
	face := draft.Face{Material: c.material("side", key)}
	for i := range line[1:] {
		c.Map.Walls = append(c.Map.Walls, draft.Wall{
			ID: c.id(t.Name), Source: t.source, From: line[i], To: line[i+1], Bottom: bottom, Top: top, Material: face,
		})
	}
}
