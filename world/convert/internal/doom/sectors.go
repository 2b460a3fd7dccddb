package doom

import (
	"fmt"
	"iter"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"re2dlab/world"
	"re2dlab/world/convert/internal/areas"
	"re2dlab/world/convert/internal/art"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/wad"
	"re2dlab/world/internal/plan"
)

// A sector's two planes.
const (
	floor = iota
	ceiling
)

var planeNames = [2]string{"floor", "ceiling"}

type sector struct {
	*wad.Sector
	number  int
	lines   []*line
	outline draft.Outline
	halves  []int // of the plan, one for each edge of the outline

	planes [2]draft.Plane // in metres, as the map has them
	// written are the heights that the room gets, which differ from the map's for some movers.
	written [2]float64
	movers  [2]*mover // a lift and a door
	slabs   []*slab
	// fakes are the sectors at whose heights its planes are drawn, where those are not its own.
	fakes    [2]*sector
	controls bool // it gives a 3D floor or a fake plane its heights

	ambience draft.Ambience
	lights   [2]int        // of its planes
	flows    [2]world.Vec2 // how far their pictures move over the plan in a tic
	skies    [2]bool       // which of them are sky
	// skyLine is the line whose upper texture is its sky, or nil.
	skyLine     *line
	skyMirrored bool
	area        float64
	open        bool // it is a room, and not solid
	omitted     bool // it is no room although it has air
}

func (s *sector) place() place { return place{"sector", s.number, s.area} }

func (s *sector) id() string { return "sector-" + strconv.Itoa(s.number) }

func (s *sector) sky(plane int) bool { return s.skies[plane] }

// sloped reports whether a plane lies anywhere but at its nominal height. A copied one may do so and be level.
func (s *sector) sloped() bool {
	return s.planes != [2]draft.Plane{{C: s.Heights[floor] / metre}, {C: s.Heights[ceiling] / metre}}
}

// neighbours yields the other sectors across its lines, with repeats.
func (s *sector) neighbours() iter.Seq[*sector] {
	return func(yield func(*sector) bool) {
		for _, l := range s.lines {
			for _, other := range l.sectors {
				if other != nil && other != s && !yield(other) {
					return
				}
			}
		}
	}
}

// joinedTo returns some sectors, and all that two-sided lines lead to from them.
func joinedTo(todo []*sector) map[*sector]bool {
	joined := map[*sector]bool{}
	for i := 0; i < len(todo); i++ {
		if s := todo[i]; !joined[s] {
			joined[s] = true
			todo = slices.AppendSeq(todo, s.neighbours())
		}
	}
	return joined
}

// lowestAround returns the least of some value over a sector's neighbours, and +Inf without any.
func (s *sector) lowestAround(value func(*sector) float64) float64 {
	lowest := math.Inf(1)
	for other := range s.neighbours() {
		lowest = min(lowest, value(other))
	}
	return lowest
}

func (c *converter) readSectors() error {
	c.sectors, c.byTag = make([]sector, len(c.level.Sectors)), map[int][]*sector{}
	for n := range c.sectors {
		s := &c.sectors[n]
		s.Sector, s.number = &c.level.Sectors[n], n
		for i, h := range s.Heights {
			if math.Abs(h) > farthest {
				const format = "sector %d has its %s at %g; the limit is %d either way"
				return fmt.Errorf(format, n, planeNames[i], h, farthest)
			}
			s.planes[i].C, s.written[i] = h/metre, h
			s.skies[i] = c.isSkyFlat(s.Flats[i])
		}
		for _, tag := range s.Tags {
			if tagged := c.byTag[tag]; tag != 0 && (tagged == nil || tagged[len(tagged)-1] != s) {
				c.byTag[tag] = append(tagged, s)
			}
		}
	}
	return nil
}

// isSkyFlat also knows a sky's flat by its full path.
func (c *converter) isSkyFlat(name string) bool {
	return slices.Contains(c.skyFlats, name) ||
		slices.Contains(c.skyFlats, strings.TrimSuffix(path.Base(name), path.Ext(name)))
}

// tagged returns the sectors that a line's special names.
func (c *converter) tagged(l *line, tag int) []*sector {
	if len(c.byTag[tag]) == 0 {
		c.repair(l.place(), "special whose tag matches no sector", "it is ignored")
	}
	if !c.spend(len(c.byTag[tag])) {
		return nil
	}
	return c.byTag[tag]
}

func (s *sector) setOutline(p *areas.Plan, rings [][]int) {
	var holes, islands []int
	for _, ring := range rings {
		corners := p.Corners(ring)
		points := make([]draft.Point, len(ring))
		for i, at := range corners {
			points[i] = inMetres(at)
			s.area += inUnits(at).Cross(inUnits(corners[(i+1)%len(corners)])) / 2
		}
		switch o := &s.outline; {
		case plan.Turn(corners) < 0:
			o.Holes, holes = append(o.Holes, points), append(holes, ring...)
		case o.Polygon == nil:
			o.Polygon, s.halves = points, ring
		default:
			o.Islands, islands = append(o.Islands, points), append(islands, ring...)
		}
	}
	s.halves = slices.Concat(s.halves, holes, islands)
}

// parted reports whether one plane is above another anywhere over a sector.
func (c *converter) parted(s *sector, lower, upper draft.Plane) bool {
	const least = 1e-3 // metres
	return slices.ContainsFunc(s.halves, func(h int) bool {
		at := inMetres(c.plan.Halves[h].From)
		return upper.At(at)-lower.At(at) > least
	})
}

// plane returns a plane as the room gets it.
func (s *sector) plane(i int) draft.Plane {
	p := s.planes[i]
	if s.written[i] != s.Heights[i] {
		p.C += (s.written[i] - s.Heights[i]) / metre
	}
	return p
}

// room returns the sector that is a room in an area of the plan, or nil.
func (c *converter) room(area int) *sector {
	if area == areas.Void || !c.sectors[area].open {
		return nil
	}
	return &c.sectors[area]
}

// openSectors finds the sectors that are rooms.
func (c *converter) openSectors() {
	for n := range c.sectors {
		s := &c.sectors[n]
		if s.Heights[ceiling] < s.Heights[floor] && !s.sloped() && !s.controls {
			c.repair(s.place(), "ceiling below floor", "the sector is shut")
		}
		if slices.Contains(s.Flats[:], "") && !s.controls {
			c.repair(s.place(), "floor or ceiling without a flat", "it is plain grey")
		}
		s.open = !s.omitted && c.parted(s, s.plane(floor), s.plane(ceiling))
		if len(s.lines) == 0 {
			c.repair(s.place(), "unused sector", "it is left out")
		} else if !s.open && !s.omitted && len(s.halves) > 0 {
			c.Counts["shut sectors"]++
		}
	}
}

// addRooms takes the sector whose floor the sky is painted with, or nil.
func (c *converter) addRooms(ground *sector) {
	var edges []draft.Edge
	c.Map.Rooms = make([]draft.Room, 0, len(c.sectors))
	for n := range c.sectors {
		s := &c.sectors[n]
		if !s.open {
			continue
		}
		r := draft.Room{
			ID: s.id(), Source: s.place().String(), Floor: s.plane(floor), Ceiling: s.plane(ceiling),
			FloorMaterial: c.realFlat(s, floor), CeilingMaterial: c.realFlat(s, ceiling),
			Ambience: s.ambience, Water: append(c.fakeSurfaces(s), c.waters(s)...), Outline: s.outline,
		}
		edges = edges[:0]
		for i, h := range s.halves {
			e := c.edge(s, h, ground)
			if e == (draft.Edge{}) {
				continue
			}
			e.Edge = i
			if number := c.plan.LineOf(h); number >= 0 {
				e.Source = place{kind: "linedef", number: number}.String()
			}
			edges = append(edges, e)
		}
		r.Edges = append(r.Edges, edges...)
		c.Map.Rooms = append(c.Map.Rooms, r)
	}
}

// flat returns the face of a sector's floor or ceiling, where it stands in the light of another.
func (c *converter) flat(s *sector, plane int, in *sector) draft.Face {
	return c.flatAs(s, plane, look{light: ownLevel(in.Light, in.Light+s.lights[plane]-s.Light)}, in)
}

// flatAs returns the face of one sector's plane, where it is shown in a sector.
func (c *converter) flatAs(s *sector, plane int, how look, in *sector) draft.Face {
	if s.sky(plane) {
		return skyFace
	}
	at := s.place()
	at.area = in.area
	how.texture = c.art.texture(s.Flats[plane], art.Flat, at)
	if how.texture == nil && how.blend == world.Opaque {
		return draft.Face{Material: "default"}
	}
	if how.texture == nil {
		return draft.Face{Material: c.barrierMaterial()}
	}
	var angle, east, north float64
	if name := planeNames[plane]; s.More != nil {
		how.stretch = stretchOf(s.More.Number("xscale"+name, 1), s.More.Number("yscale"+name, 1))
		how.tint = tintOf(rgb(s.More.Int("color_"+name, white)))
		angle = math.Mod(-s.More.Number("rotation"+name, 0), 360) + 0
		east, north = -s.More.Number("xpanning"+name, 0), s.More.Number("ypanning"+name, 0)
	}
	sin, cos := math.Sincos(world.Radians(angle))
	right := world.Vec2{X: cos, Y: sin}
	how.scroll = scrollOf(s.flows[plane].Dot(right), -s.flows[plane].Dot(right.Left()))
	m := c.art.material(how, at)
	return draft.Face{Material: m.name, Angle: angle, Offset: m.wrap(east, north)}
}

// overSlabs returns a height or, if that is inside solid 3D floors, the top of those.
func (s *sector) overSlabs(at draft.Point, h float64) float64 {
	for moved := true; moved; {
		moved = false
		for _, b := range s.slabs {
			bottom, top := b.planes[floor].At(at)*metre, b.planes[ceiling].At(at)*metre
			if b.solid && bottom <= h && h < top {
				h, moved = top, true
			}
		}
	}
	return h
}

// heightInAir returns the height so far over the floor, or the nearest to it that is not in a solid.
func (s *sector) heightInAir(at draft.Point, overFloor float64) float64 {
	const margin = 1.0 / 4
	bottom, top := s.plane(floor).At(at)*metre, s.plane(ceiling).At(at)*metre
	if s.sky(ceiling) {
		top = math.Inf(1)
	}
	h := min(max(s.planes[floor].At(at)*metre+overFloor, bottom), top-margin)
	over := s.overSlabs(at, h)
	if over < top {
		return over
	}
	for _, b := range s.slabs {
		if under := b.planes[floor].At(at) * metre; b.solid && under > bottom && b.planes[ceiling].At(at)*metre >= h {
			over = min(over, under-margin)
		}
	}
	return over
}
