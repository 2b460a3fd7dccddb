package maptest

// Heights that keep the rooms of a plot apart: every floor of storey n lies under
// n·storey + floorRoom, and every ceiling over n·storey + headRoom.
const (
	storey    = 4.5
	floorRoom = 1
	headRoom  = 3
)

// build stacks the rooms of a plot. Rooms in them keep to the quarters of the plot, a rug to
// the middle of its west border, and a hole to its centre, so that none overlaps another.
func (p *plot) build(west *plot) {
	inset := 0.0
	if west != nil && p.chance(0.45) {
		inset = 0.03
		p.gate(inset)
	}
	p.stack(inset)
	if west != nil && inset == 0 && p.chance(0.6) {
		ring := []Point{west.at(0.92, 0.45), p.at(0.07, 0.44), p.at(0.08, 0.56), west.at(0.93, 0.55)}
		if rug := p.room("rug", ring, west.storeys[0], p.storeys[0]); p.chance(0.5) {
			rug.Floor = p.level(0, floorRoom)
		}
	}
	for i, quarter := range p.Perm(4) {
		u, v := 0.28+0.44*float64(quarter%2), 0.28+0.44*float64(quarter/2)
		if i+1 < len(p.storeys) {
			p.shaft(p.blob(u, v, 0.15), i)
		} else if p.chance(0.75) {
			p.furnish(u, v, p.IntN(len(p.storeys)))
		}
	}
	if p.Start == (Point{}) {
		p.Start, p.Eye = p.at(0.06, 0.06), 2
	}
}

func (p *plot) gate(width float64) {
	r := p.room("gate", p.box(0, 0.4, width, p.between(0.55, 0.8)))
	r.Floor, r.Ceiling = p.level(0, 0.25), p.level(2.25, pick(p.generator, 2.75, 6))
	if p.chance(0.2) {
		r.Floor = p.slope(r.Polygon, 0, 0.4)
	}
	if p.chance(0.8) {
		p.move("door", r.ID, "", nil)
	}
}

func (p *plot) outline(inset float64) []Point {
	switch p.IntN(4) {
	case 0:
		return p.ring(inset, 0, 0.4, 0, 0.5, p.between(0.05, 0.3), 0.6, 0, 1, 0, 1, 1, inset, 1)
	case 1:
		return p.ring(inset, 0, 1, 0, 1, p.between(0.1, 0.9), 1, 1, p.between(0.1, 0.9), 1, inset, 1)
	}
	return p.box(inset, 0, 1, 1)
}

func (p *plot) stack(inset float64) {
	var below *Room
	whole := p.box(0, 0, 1, 1)
	for n := range pick(p.generator, 1, 1, 2, 2, 3) {
		base, polygon := storey*float64(n), p.outline(inset)
		if n > 0 && p.chance(0.3) {
			polygon = p.box(0.1, 0.1, 0.9, 0.9)
		}
		r := p.room("room", polygon)
		r.Floor, r.Ceiling = p.relief(whole, base, base+floorRoom), p.relief(whole, base+headRoom, base+storey-0.5)
		if below != nil && p.chance(0.35) {
			below.Ceiling = r.Floor
		}
		if p.chance(0.3) {
			r.Holes = append(r.Holes, p.blob(0.5, 0.5, 0.05))
		}
		if below != nil && p.chance(0.15) {
			below.CeilingMaterial = "sky"
		}
		p.storeys, below = append(p.storeys, r), r
	}
	if p.chance(0.5) {
		below.CeilingMaterial = "sky"
		below.Ceiling = &Height{C: storey*float64(len(p.storeys)-1) + p.height(headRoom, 7)}
	}
}

// shaft joins storey n to the next, by a well or a lift.
func (p *plot) shaft(polygon []Point, n int) {
	lower, upper := p.storeys[n], p.storeys[n+1]
	if p.chance(0.6) {
		well := Area{ID: p.id("well"), Polygon: polygon}
		p.Openings = append(p.Openings, &Opening{well, [2]string{lower.ID, upper.ID}})
		return
	}
	r := p.room("shaft", polygon, lower, upper)
	r.Floor = &Height{}
	if n > 0 {
		r.Floor.C = storey*float64(n) + floorRoom // the ceiling below may reach as high
	}
	p.move("lift", r.ID, "", new(storey*float64(n+1)+p.height(0, floorRoom)))
}

// furnish puts a room in storey n. Only a ground floor has rock enough under it to be dug into.
func (p *plot) furnish(u, v float64, n int) {
	outer, base := p.storeys[n], storey*float64(n)
	raised := base + floorRoom
	switch kind := p.IntN(6); {
	case kind == 0 && n == 0:
		r := p.room("pond", p.blob(u, v, 0.15), outer)
		r.Floor, r.Water = p.relief(r.Polygon, -1.5, -0.25), &Water{p.height(-0.75, 0), "glass"}
	case kind == 1:
		r := p.room("dais", p.box(u-0.15, v-0.15, u+0.15, v+0.15), outer)
		r.Floor = p.relief(r.Polygon, raised, raised+0.75)
		if inner := p.room("throne", p.blob(u, v, 0.08), r); p.chance(0.5) {
			inner.Floor = p.level(raised, raised+1)
		}
	case kind == 2:
		p.room("ridge", p.sliver(u, v, 0.14), outer).Floor = p.level(raised, raised+1)
	case kind == 3 && outer.CeilingMaterial == "":
		r := p.room("hatch", p.blob(u, v, 0.1), outer)
		r.Floor, r.Ceiling = &Height{C: raised}, p.level(base+2.5, base+headRoom)
		p.move("door", r.ID, "", nil)
	case kind == 4:
		r := p.room("canopy", p.blob(u, v, 0.15), outer)
		r.Ceiling, r.CeilingMaterial = p.relief(r.Polygon, base+2, base+headRoom), p.colour()
	default:
		p.room("pool", p.blob(u, v, 0.15), outer)
	}
}

// clutter adds what may overlap anything, a neighbouring plot included. It leaves the start clear.
func (p *plot) clutter() {
	top := storey * float64(len(p.storeys))
	spot := func() float64 { return round(p.between(0.3, 0.95), pick(p.generator, 10.0, 1000)) }
	for range 1 + p.IntN(3) {
		p.solid(spot(), spot(), top)
	}
	for range p.IntN(3) {
		u, v := spot(), spot()
		w := &Wall{ID: p.id("wall"), From: p.at(u, v), Material: pick(p.generator, "glass", p.colour())}
		w.To = pick(p.generator, p.at(u+0.3, v), p.at(u, v-0.25), p.at(u-0.2, v+p.between(-0.2, 0.3)))
		if p.chance(0.2) {
			w.From, w.To = p.at(1, 0.2), p.at(1, 0.4)
		}
		h := p.height(-0.5, top-2)
		ends := []Point{w.From, w.To, w.To.plus(Point{1, 1}, 0.5)}
		w.Bottom, w.Top = p.level(h-1, h), p.relief(ends, h+0.5, h+3)
		p.Walls = append(p.Walls, w)
	}
	at := p.at(p.between(0.1, 0.2), p.between(0.05, 0.1))
	p.Lights = append(p.Lights, &Light{
		X: at[0], Y: at[1], H: p.between(1.5, 2.8), Radius: p.between(5, 14),
		Color: pick(p.generator, "#ffffff", "#ff6040", "#60a0ff", "#ffe0a0"), Shadow: p.chance(0.75),
	})
}

func (p *plot) solid(u, v, top float64) {
	s := &Solid{Area: Area{
		ID: p.id("solid"), Polygon: p.blob(u, v, pick(p.generator, 0.05, 0.1, 0.15)), Material: p.colour(),
	}}
	h := p.height(0, top-1)
	switch p.IntN(7) {
	case 0: // a pillar, or under the sky a tower
		s.Bottom, s.Top = p.level(-2, 0), p.relief(s.Polygon, top, top+8)
	case 1: // a bridge
		s.Polygon = p.box(0, v-0.1, 1, v)
		fallthrough
	case 2:
		s.Bottom, s.Top = p.relief(s.Polygon, h-1, h), p.relief(s.Polygon, h+0.25, h+1.5)
	case 3:
		s.Polygon = p.sliver(u, v, 0.15)
		s.Bottom, s.Top = p.level(h-2, h), p.level(h+1, h+3)
	case 4: // a crate that a sloped floor may cut through
		s.Bottom, s.Top = p.level(-1, 0), p.relief(s.Polygon, 0.25, 1.5)
	default:
		s.Bottom, s.Top = &Height{C: round(h-0.25, 1000)}, &Height{C: h}
		if p.chance(0.3) {
			s.Top = p.slope(s.Polygon, h, h+0.5)
		}
		p.move("platform", "", s.ID, new(p.height(-0.5, top+1)))
	}
	p.Solids = append(p.Solids, s)
}
