package compiler

import (
	"cmp"
	"slices"
	"strconv"

	"re2dlab/world"
	"re2dlab/world/internal/plan"
	"re2dlab/world/jsonc"
)

// A shape is the outline of a room, opening, solid or opaque thin wall. One of those four is set.
type shape struct {
	jsonc.Place
	number  int32 // its index in compiler.shapes, once the plan is cut
	part    world.PartID
	strokes []stroke
	edges   map[int]edgeFaces
	covers  bool // some face of the plan lies inside it

	room    *room
	opening *opening
	solid   *solid
	wall    *thinWall
}

// A stroke is an edge as the author drew it, turned so that its shape is on the left.
type stroke struct {
	from, to plan.Point
	number   int
}

type opening struct {
	*shape
	between [2]*room
	edge    *face
	used    bool
}

type solid struct {
	*shape
	bottom, top              *relief
	topFace, underFace, side *face
	mover                    world.MoverID
	under                    world.RoomID // the light and fog under it, or None
}

// A thinWall is a stretch of a wall over which its bottom and top are each one plane.
type thinWall struct {
	*shape
	from, to    world.Vec2 // of the stretch
	ends        [2]world.Vec2
	bottom, top world.Plane
	right, left *face // left is nil on a one-sided wall
	passable    bool
}

func (c *compiler) newShape(kind, id, original string, n int, at jsonc.Place) *shape {
	if id == "" {
		id = "#" + strconv.Itoa(n+1)
	}
	return &shape{Place: at, part: c.addPart(kind, id, c.source(original, at))}
}

func (c *compiler) addPart(kind, id string, source jsonc.Source) world.PartID {
	c.w.Parts = append(c.w.Parts, world.Part{Kind: kind, ID: id, Source: source})
	return world.PartID(len(c.w.Parts) - 1)
}

// outline reads a polygon, its holes and its islands into a shape. It returns the number of their edges,
// or 0 when one of them has an error.
func (c *compiler) outline(s *shape, spec *areaSpec) int {
	count, ok := 0, true
	for n, ring := range slices.Concat([]ringSpec{spec.Polygon}, spec.Holes, spec.Islands) {
		what, inside := "polygon", 1
		if n > 0 && n <= len(spec.Holes) {
			what, inside = "hole", -1
		}
		points, turn := c.ring(&ring, what)
		ok = ok && turn != 0
		for i, p := range points {
			k := stroke{p, points[(i+1)%len(points)], count + i}
			if turn != inside {
				k.from, k.to = k.to, k.from
			}
			if k.from != k.to {
				s.strokes = append(s.strokes, k)
			}
		}
		count += len(points)
	}
	if !ok {
		return 0
	}
	return count
}

// ring returns a polygon's points and the way it turns, which is 0 when it has an error.
func (c *compiler) ring(spec *ringSpec, what string) (points []plan.Point, turn int) {
	if spec.Broken() || spec.At().Line == 0 {
		return nil, 0
	}
	if len(spec.Points) < 3 {
		c.problems.Errorf(spec.At(), "%s: a %s needs at least 3 points, not %d", spec.Subject(), what, len(spec.Points))
		return nil, 0
	}
	for _, p := range spec.Points {
		points = append(points, snap(p))
	}
	if i, j, found := plan.Crossing(points); found {
		const format = "%s: the %s crosses itself: the edge from %v crosses the edge from %v"
		c.problems.Errorf(spec.At(j), format, spec.Subject(), what, spec.Points[i], spec.Points[j])
		return nil, 0
	}
	turn = plan.Turn(points)
	if turn == 0 {
		c.problems.Errorf(spec.At(), "%s: the %s has no area", spec.Subject(), what)
	}
	return points, turn
}

func (c *compiler) readOpenings() {
	ids := idTable{noun: "opening"}
	for n := range c.src.Openings {
		spec := &c.src.Openings[n]
		ids.add(&c.problems, spec.ID, spec.Place)
		o := &opening{shape: c.newShape("opening", spec.ID, spec.Source, n, spec.Place)}
		o.opening, o.edge = o, c.face(spec.Material, o.shape, false)
		ok := c.outline(o.shape, &spec.areaSpec) > 0
		for i, id := range spec.Between {
			if r, found := c.roomIDs.find(&c.problems, id, spec.Place, "between", i); found {
				o.between[i] = c.rooms[r]
			}
		}
		if spec.Between[0] == spec.Between[1] && spec.Between[0] != "" {
			c.problems.Errorf(spec.At("between"), "%s lies between %q and itself", spec.Subject(), spec.Between[0])
		} else if ok && o.between[0] != nil && o.between[1] != nil {
			c.openings, c.shapes = append(c.openings, o), append(c.shapes, o.shape)
		}
	}
}

func (c *compiler) readSolids() {
	c.solidIDs.noun = "solid"
	for n := range c.src.Solids {
		spec := &c.src.Solids[n]
		c.solidIDs.add(&c.problems, spec.ID, spec.Place)
		outline := c.newShape("solid", spec.ID, spec.Source, n, spec.Place)
		s := &solid{shape: outline, mover: world.None, under: world.None}
		if spec.Light != (world.LightSpec{}) || spec.Fog != (world.FogSpec{}) {
			s.under = world.RoomID(len(c.w.Rooms))
			c.w.Rooms = append(c.w.Rooms, world.Room{ID: c.w.Parts[s.part].ID, Light: spec.Light, Fog: spec.Fog})
		}
		s.solid, s.bottom, s.top = s, c.relief(spec.Bottom, "bottom"), c.relief(spec.Top, "top")
		all := cmp.Or(c.face(spec.Material, s.shape, true), c.plainFace(s.shape, true))
		s.topFace = cmp.Or(c.face(spec.TopMaterial, s.shape, true), all)
		s.underFace = cmp.Or(c.face(spec.BottomMaterial, s.shape, true), all)
		s.side = cmp.Or(c.face(spec.SideMaterial, s.shape, true), all)
		edges := c.outline(s.shape, &spec.areaSpec)
		c.readEdges(s.shape, spec.Edges, edges)
		c.solids = append(c.solids, s)
		if edges > 0 && s.bottom != nil && s.top != nil {
			c.shapes = append(c.shapes, s.shape)
		} else {
			c.checkLevels(spec.Bottom, spec.Top, spec.Place, "bottom", "top")
		}
	}
}

func (c *compiler) readWalls() {
	ids := idTable{noun: "wall"}
	for n := range c.src.Walls {
		spec := &c.src.Walls[n]
		ids.add(&c.problems, spec.ID, spec.Place)
		s := c.newShape("wall", spec.ID, spec.Source, n, spec.Place)
		right := cmp.Or(c.anyFace(spec.Material, s, true), c.plainFace(s, true))
		left := cmp.Or(c.anyFace(spec.BackMaterial, s, true), right)
		if c.opaque(right) != c.opaque(left) && c.known(spec.Material) && c.known(spec.BackMaterial) {
			c.problems.Errorf(spec.At("backMaterial"), "%s can be seen through from one side only", spec.Subject())
		}
		if c.opaque(right) && c.known(spec.Material) && (spec.OneSided || spec.Passable) {
			c.problems.Errorf(spec.At(), `%s is opaque, and so cannot be "oneSided" or "passable"`, spec.Subject())
		} else if spec.OneSided && !c.opaque(right) {
			left = nil
		}
		bottom, top := c.relief(spec.Bottom, "bottom"), c.relief(spec.Top, "top")
		if bottom == nil || top == nil || spec.From == nil || spec.To == nil || spec.From.Broken() || spec.To.Broken() {
			continue
		}
		ends := [2]world.Vec2{metres(snap(spec.From.XY)), metres(snap(spec.To.XY))}
		if ends[0].Sub(ends[1]).Len() <= weldDistance {
			c.problems.Errorf(spec.At("to"), "%s has no length", spec.Subject())
			continue
		}
		c.addWall(thinWall{shape: s, ends: ends, right: right, left: left, passable: spec.Passable}, bottom, top)
	}
}

func (c *compiler) opaque(f *face) bool { return c.w.Materials[f.material].Blend == world.Opaque }

// addWall cuts a wall into stretches where its bottom or top bends or steps.
func (c *compiler) addWall(whole thinWall, bottom, top *relief) {
	cuts := []float64{0, 1}
	for _, r := range [2]*relief{bottom, top} {
		first, last := r.borders(whole.ends[:])
		for n := first; n <= last; n++ {
			t0, t1 := r.progress(whole.ends[0]), r.progress(whole.ends[1])
			cuts = append(cuts, (float64(n)-t0)/(t1-t0))
		}
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	var heights thickness
	for i, t := range cuts[1:] {
		w, s := whole, *whole.shape
		w.from, w.to = whole.ends[0].Lerp(whole.ends[1], cuts[i]), whole.ends[0].Lerp(whole.ends[1], t)
		middle := w.from.Lerp(w.to, 0.5)
		w.shape, w.bottom, w.top = &s, bottom.at(middle), top.at(middle)
		c.measure(&heights, w.bottom, w.top, []world.Vec2{w.from, w.to})
		s.wall, c.walls = &w, append(c.walls, &w)
		if c.opaque(w.right) {
			s.strokes = []stroke{{from: plan.Snap(w.from.X, w.from.Y), to: plan.Snap(w.to.X, w.to.Y)}}
			c.shapes = append(c.shapes, &s)
		}
	}
	c.checkThickness(&heights, whole.Place, "bottom", "top")
}
