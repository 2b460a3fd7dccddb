package shadow

import (
	"math"
	"sync"
	"sync/atomic"

	"re2dlab/world"
)

// shapes keeps the outlines of surfaces, from when they are first asked for until a mover changes them.
// Several workers may ask at once.
type shapes struct {
	state     *world.State
	world     *world.World
	all       []*shape      // by surface
	fresh     []atomic.Bool // whether each is up to date
	positions []float64     // of the movers, as last seen
	reshaping sync.Mutex    // held for all that follows, and while a shape is made
	outliner  world.Outliner
	versions  int
}

// A shape is a surface's present outline, with only its true corners.
type shape struct {
	version int
	corners []world.Vec3
	rings   []stretch
	hull    []world.Vec3 // a convex ring around all of them; empty where there are none
	sheet   sheet
}

// A sheet is a rectangle in a surface's plane that holds the surface.
type sheet struct {
	corner world.Vec3
	// across and along are a step of one metre, as the plan or an elevation measures it.
	across, along world.Vec3
	// toAcross and toAlong give those steps for a vector in the plane.
	toAcross, toAlong world.Vec3
	size              world.Vec2
	depth             world.Vec3 // half the thickness of one around a sprite
}

func (c *shapes) update(s *world.State) {
	c.state = s
	if c.world != s.World {
		c.world = s.World
		c.all = make([]*shape, len(s.World.Surfaces))
		c.fresh = make([]atomic.Bool, len(c.all))
		c.positions = make([]float64, len(s.Movers))
	}
	for id := range s.Movers {
		if s.Movers[id].Position == c.positions[id] {
			continue
		}
		c.positions[id] = s.Movers[id].Position
		for _, surface := range s.World.Reshaped(world.MoverID(id)) {
			c.fresh[surface].Store(false)
		}
	}
}

func (c *shapes) of(id world.SurfaceID) *shape {
	if c.fresh[id].Load() {
		return c.all[id]
	}
	c.reshaping.Lock()
	defer c.reshaping.Unlock()
	if c.all[id] == nil {
		c.all[id] = &shape{}
	}
	if !c.fresh[id].Load() {
		c.reshape(c.all[id], id)
		c.fresh[id].Store(true)
	}
	return c.all[id]
}

func (c *shapes) reshape(sh *shape, id world.SurfaceID) {
	c.versions++
	*sh = shape{version: c.versions, corners: sh.corners[:0], rings: sh.rings[:0], hull: sh.hull[:0]}
	for _, ring := range c.outliner.Outline(c.state, id) {
		ring = withoutStraights(ring)
		if len(ring) >= 3 {
			sh.rings = append(sh.rings, extend(&sh.corners, ring...))
		}
	}
	if len(sh.rings) == 0 {
		return
	}
	sh.sheet = sheetAround(&c.world.Surfaces[id], sh.corners)
	if len(sh.rings) == 1 {
		sh.hull = append(sh.hull, sh.corners...)
		return
	}
	width, height := sh.sheet.size.X, sh.sheet.size.Y
	sh.hull = append(sh.hull,
		sh.sheet.at(0, 0), sh.sheet.at(width, 0), sh.sheet.at(width, height), sh.sheet.at(0, height))
}

func sheetAround(f *world.Surface, points []world.Vec3) sheet {
	s := sheet{corner: points[0]}
	if f.Kind.Upright() {
		s.toAcross, s.toAlong = f.Normal.XY().Left().At(0), world.Vec3{H: 1}
		s.across, s.along = s.toAcross, s.toAlong
	} else {
		s.toAcross, s.toAlong = world.Vec3{X: 1}, world.Vec3{Y: 1}
		s.across = world.Vec3{X: 1, H: -f.Normal.X / f.Normal.H}
		s.along = world.Vec3{Y: 1, H: -f.Normal.Y / f.Normal.H}
	}
	s.enclose(points)
	return s
}

// enclose moves the corner within the sheet's plane, and sets the size, so that it holds some points.
func (s *sheet) enclose(points []world.Vec3) {
	left, right := rangeOf(new(planeThrough(s.corner, s.toAcross)), points)
	bottom, top := rangeOf(new(planeThrough(s.corner, s.toAlong)), points)
	s.corner = s.at(left, bottom)
	s.size = world.Vec2{X: math.Max(right-left, Tolerance), Y: math.Max(top-bottom, Tolerance)}
}

func (s *sheet) at(across, along float64) world.Vec3 {
	return s.corner.Add(s.across.Scale(across)).Add(s.along.Scale(along))
}
