package maptest

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
)

// Random returns a valid map of columns by rows plots. Each plot is a stack of rooms, with
// rooms in them, and solids and thin walls thrown over all of it.
//
// The seed's remainder by 3 picks the grid: square and along the axes, so that much coincides;
// turned and warped, with corners that miss by under 2 mm; or that again, kilometres from the origin.
func Random(seed uint64, columns, rows int) *Map {
	g := &generator{Map: &Map{}, Rand: rand.New(rand.NewPCG(seed, 0)), square: seed%3 == 0}
	corners := g.grid(columns, rows, seed%3 == 2)
	for y := range rows {
		var west *plot
		for x := range columns {
			quad := [4]Point{corners[y][x], corners[y][x+1], corners[y+1][x+1], corners[y+1][x]}
			p := &plot{generator: g, corners: quad}
			p.build(west)
			p.clutter()
			west = p
		}
	}
	return g.Map
}

type generator struct {
	*Map
	*rand.Rand
	square bool
	count  int
}

const plotSize = 10

func (g *generator) grid(columns, rows int, far bool) [][]Point {
	var origin Point
	east, warp := Point{1, 0}, 0.0
	if !g.square {
		// Some grids are only just off the axes, which the compiler also cuts along.
		east[1], east[0] = math.Sincos(pick(g, 0.0004, g.Float64()*6, g.Float64()*6))
		warp = pick(g, 0.01, 1.2, 1.2)
	}
	if far {
		origin = Point{g.between(-9000, 9000), g.between(-9000, 9000)}
	}
	corners := make([][]Point, rows+1)
	for y := range corners {
		for x := range columns + 1 {
			u, v := float64(x*plotSize)+g.between(-warp, warp), float64(y*plotSize)+g.between(-warp, warp)
			corners[y] = append(corners[y], origin.plus(east, u).plus(east.left(), v))
		}
	}
	return corners
}

func round(x, steps float64) float64 { return math.Round(x*steps)/steps + 0 }

func (g *generator) between(lo, hi float64) float64 { return round(lo+(hi-lo)*g.Float64(), 1000) }
func (g *generator) chance(p float64) bool          { return g.Float64() < p }
func pick[T any](g *generator, of ...T) T           { return of[g.IntN(len(of))] }

func (g *generator) id(kind string) string {
	g.count++
	return kind + strconv.Itoa(g.count)
}

func (g *generator) colour() string { return pick(g, "red", "green", "blue", "sand", "grey", "plum") }

// height returns a multiple of 0.25 m more often than not, so that planes coincide.
func (g *generator) height(lo, hi float64) float64 {
	h := g.between(lo, hi)
	if g.chance(0.7) {
		return min(hi, max(lo, round(h, 4)))
	}
	return h
}

func (g *generator) level(lo, hi float64) *Height { return &Height{C: g.height(lo, hi)} }

// slope returns a plane that stays between two heights over a polygon.
func (g *generator) slope(over []Point, lo, hi float64) *Height {
	var d Point
	d[0], d[1] = math.Sincos(g.Float64() * 2 * math.Pi)
	least, most := reach(over, d)
	k := (hi - lo) * g.between(0.2, 0.9) / (most - least)
	d = Point{round(d[0]*k, 1e4), round(d[1]*k, 1e4)}
	least, most = reach(over, d)
	return &Height{A: d[0], B: d[1], C: round((lo+hi-least-most)/2, 1e4)}
}

// relief returns a level, slope, ramp or stairs between two heights.
func (g *generator) relief(over []Point, lo, hi float64) *Height {
	switch n := len(over); g.IntN(6) {
	case 0:
		return g.slope(over, lo, hi)
	case 1, 2:
		i := g.IntN(n)
		from, to := over[i], over[(i+pick(g, 1, n/2))%n]
		if d := to.sub(from); d.length() > 1 {
			along := [2]Point{millimetres(from.plus(d, pick(g, 0, 0.25))), millimetres(from.plus(d, pick(g, 0.75, 1)))}
			return &Height{From: lo, To: g.height((lo+hi)/2, hi), Along: &along, Steps: pick(g, 0, 0, 3, 5)}
		}
	}
	return g.level(lo, hi)
}

// reach returns the range of a polygon along a direction.
func reach(polygon []Point, d Point) (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	for _, p := range polygon {
		least, most = min(least, p.dot(d)), max(most, p.dot(d))
	}
	return least, most
}

func millimetres(p Point) Point { return Point{round(p[0], 1000), round(p[1], 1000)} }

// A plot is one square of the grid. Its points are given as u and v from 0 to 1.
type plot struct {
	*generator
	corners [4]Point
	storeys []*Room
}

func (p *plot) at(u, v float64) Point {
	c := p.corners
	south, north := c[0].plus(c[1].sub(c[0]), u), c[3].plus(c[2].sub(c[3]), u)
	q := south.plus(north.sub(south), v)
	// Rounding puts each room's copy of a corner somewhere else, within 1.5 mm of the others.
	if !p.square && (u == 0 || u == 1) && (v == 0 || v == 1) {
		return Point{round(q[0]+(p.Float64()-0.5)*0.0007, 4000), round(q[1]+(p.Float64()-0.5)*0.0007, 4000)}
	}
	return millimetres(q)
}

// ring returns a polygon from pairs of u and v, in either winding.
func (p *plot) ring(uv ...float64) (ring []Point) {
	for i := 0; i < len(uv); i += 2 {
		ring = append(ring, p.at(uv[i], uv[i+1]))
	}
	if p.chance(0.5) {
		slices.Reverse(ring)
	}
	return ring
}

func (p *plot) box(u0, v0, u1, v1 float64) []Point { return p.ring(u0, v0, u1, v0, u1, v1, u0, v1) }

// blob returns a box, or a star that may be concave, within a radius of a point.
func (p *plot) blob(u, v, radius float64) []Point {
	if p.chance(0.4) {
		return p.box(u-radius, v-radius, u+radius, v+radius)
	}
	var uv []float64
	for i, n, turn := 0, 4+p.IntN(4), p.Float64(); i < n; i++ {
		sin, cos := math.Sincos(turn + 2*math.Pi*float64(i)/float64(n))
		r := radius * p.between(0.4, 1)
		uv = append(uv, u+r*cos, v+r*sin)
	}
	return p.ring(uv...)
}

// sliver returns a long triangle or strip, some millimetres wide.
func (p *plot) sliver(u, v, radius float64) []Point {
	a, b := p.at(u-radius, v-radius*p.between(-1, 1)), p.at(u+radius, v)
	across := b.sub(a).unit().left()
	ring := []Point{a, b, millimetres(b.plus(across, p.between(0.004, 0.02)))}
	if p.chance(0.5) {
		ring = append(ring, millimetres(a.plus(across, p.between(0.004, 0.01))))
	}
	return ring
}

func (p *plot) room(kind string, polygon []Point, in ...*Room) *Room {
	r := &Room{Area: Area{ID: p.id(kind), Polygon: polygon, Material: p.colour()}}
	for _, outer := range in {
		r.In = append(r.In, outer.ID)
	}
	if len(in) == 0 {
		r.WallMaterial = p.colour()
	}
	if len(in) == 0 || p.chance(0.5) {
		r.Light = new(p.between(0.25, 0.9))
	}
	p.Rooms = append(p.Rooms, r)
	return r
}

func (p *plot) move(kind, room, solid string, to *float64) {
	p.Movers = append(p.Movers, &Mover{ID: p.id(kind), Kind: kind, Room: room, Solid: solid, To: to})
}
