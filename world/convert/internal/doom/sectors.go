package doom

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"

	"re2dlab/world/convert/internal/areas"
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
	// controls says that it gives a 3D floor its heights, and upturned that its ceiling is that one's bottom.
	controls, upturned bool

	ambience draft.Ambience
	lights   [2]int // of its planes
	open     bool   // it is a room, and not solid
}

func (s *sector) place() string { return place("sector", s.number) }

func (s *sector) id() string { return "sector-" + strconv.Itoa(s.number) }

const skyFlat = "F_SKY1"

func (s *sector) sky(plane int) bool { return s.Flats[plane] == skyFlat }

func (s *sector) sloped() bool { return !s.planes[floor].Level() || !s.planes[ceiling].Level() }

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
				return fmt.Errorf("sector %d has its %s at %g; the limit is %d either way", n, planeNames[i], h, farthest)
			}
			s.planes[i].C, s.written[i] = h/metre, h
		}
		for _, tag := range s.Tags {
			if tagged := c.byTag[tag]; tag != 0 && (tagged == nil || tagged[len(tagged)-1] != s) {
				c.byTag[tag] = append(tagged, s)
			}
		}
	}
	return nil
}

// tagged returns the sectors that a line's special names.
func (c *converter) tagged(l *line, tag int) []*sector {
	if len(c.byTag[tag]) == 0 {
		c.Repair(l.place(), "special whose tag matches no sector", "it is ignored")
	}
	if c.work += len(c.byTag[tag]); c.work > maxWork {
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

func (c *converter) addRooms() {
	for n := range c.sectors {
		s := &c.sectors[n]
		if s.Heights[ceiling] < s.Heights[floor] && !s.sloped() && !s.upturned {
			c.Repair(s.place(), "ceiling below floor", "the sector is shut")
		}
		if s.open = c.parted(s, s.plane(floor), s.plane(ceiling)); len(s.lines) == 0 {
			c.Repair(s.place(), "unused sector", "it is left out")
		} else if !s.open && len(s.halves) > 0 {
			c.Counts["shut sectors"]++
		}
	}
	var edges []draft.Edge
	c.Map.Rooms = make([]draft.Room, 0, len(c.sectors))
	for n := range c.sectors {
		s := &c.sectors[n]
		if !s.open {
			continue
		}
		r := draft.Room{
			ID: s.id(), Source: s.place(), Floor: s.plane(floor), Ceiling: s.plane(ceiling),
			FloorMaterial: c.flat(s, floor, s), CeilingMaterial: c.flat(s, ceiling, s), Ambience: s.ambience, Water: c.waters(s), Outline: s.outline,
		}
		edges = edges[:0]
		for i, h := range s.halves {
			if e := c.edge(s, h); e != (draft.Edge{}) {
				if e.Edge = i; c.plan.LineOf(h) >= 0 {
					e.Source = place("linedef", c.plan.LineOf(h))
				}
				edges = append(edges, e)
			}
		}
		r.Edges = append(r.Edges, edges...)
		c.Map.Rooms = append(c.Map.Rooms, r)
	}
}

// flat returns the face of a sector's floor or ceiling, where it stands in the light of another.
func (c *converter) flat(s *sector, plane int, in *sector) draft.Face {
	return c.flatAs(s, plane, look{light: relight(in.Light, in.Light+s.lights[plane]-s.Light)})
}

func (c *converter) flatAs(s *sector, plane int, how look) draft.Face {
	if s.sky(plane) {
		return c.art.sky()
	}
	name := planeNames[plane]
	how.Name, how.scale = wad.Name{Text: s.Flats[plane], Flat: true}, c.scale(s.More, "scale"+name, s.place)
	m := c.art.material(how, s.place)
	return draft.Face{
		Material: m.name, Angle: math.Mod(-s.More.Number("rotation"+name, 0), 360) + 0,
		Offset: m.wrap(-s.More.Number("xpanning"+name, 0), s.More.Number("ypanning"+name, 0)),
	}
}
