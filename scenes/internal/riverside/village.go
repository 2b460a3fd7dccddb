package riverside

import (
	"fmt"
	"math"

	"re2dlab/scenes/internal/paint"
)

// houses are the middles of squares of two bays a side.
var houses = [][2]float64{{7, 11.5}, {28, 12.4}}

func (d *document) addVillage() {
	d.group("houses", func() {
		d.house(houses[0][0], houses[0][1], "red-roof")
		d.house(houses[1][0], houses[1][1], "blue-roof")
	}, "height=0")
	d.group("piles", d.addPiles, set("height", riverLevel), "side=timber")
	d.group("railings", d.addRailings, "side=timber")
	d.group("market", d.addMarket, "side=timber")
	d.group("lights", func() {
		lamp := d.props.add("lantern", lantern(), "emissive=lantern-glow", "emissiveStrength=3",
			"light=#ffbc78", "lightHeight=2.05", "radius=6.5", "intensity=2.3", "flicker=0.12")
		d.stand("bridge-west", lamp, 15.2, 18.5)
		d.stand("bridge-east", lamp, 23.8, 15.6)
		d.stand("steps", lamp, 10.3, 14.6)
		d.stand("jetty", lamp, 24.4, 20.5)
		d.stand("gate", lamp, 13.6, 6.4)
		fire := d.props.animate("campfire", 4, 110, campfire, "emissive=#ff7020", "emissiveStrength=0.35",
			"light=#ff8838", "lightHeight=0.7", "radius=5.5", "intensity=2.4", "flicker=0.35")
		d.stand("campfire", fire, 11.5, 22.5)
		for _, h := range houses {
			d.object(`name="porch" type="light"`, h[0], h[1]+3.5, "<point/>",
				"light=#ffb060", "lightHeight=1.3", "radius=4", "intensity=0.8", "shadow=false")
		}
	})
}

// house has its gable to the south.
func (d *document) house(x, y float64, roof string) {
	const half, eaves, pitch, overhang, thick = 2.5, 2.6, 0.8, 0.45, 0.2
	for _, side := range []float64{-1, 1} {
		slope := set("riseEast", -side*pitch)
		d.solid(x+side*half/2, y, half, 2*half, set("height", eaves+pitch*half/2), slope,
			"side=bay", "emissive=bay-glow", "emissiveStrength=1.6")
		// The first edge runs along the eaves, and the rows of shingles with it.
		out, along := side*(half+overhang)*tile, side*(half+overhang)*tile
		const polygon = `<polygon points="%v,%v %[1]v,%[3]v 0,%[3]v 0,%[2]v"/>`
		shape := fmt.Sprintf(polygon, rounded(out), rounded(along), rounded(-along))
		height := set("height", eaves+pitch*(half-overhang)/2+thick)
		d.object(`type="solid"`, x, y, shape, height, slope, set("sideDepth", thick+0.02), "side=timber", "top="+roof)
	}
	ridge := set("height", eaves+pitch*half+thick+0.06)
	d.solid(x, y, 0.25, 2*(half+overhang)+0.1, ridge, "sideDepth=0.25", "side=timber")
	d.solid(x+1.3, y-0.6, 0.75, 0.75, "height=5.2", "side=masonry", "top=#242030")
	d.wall(x-0.5, y+half+0.03, 1, "height=1.875", "side=door", "emissive=door-glow")
	d.wall(x-0.375, y+half+0.03, 0.75, "height=3.75", "sideDepth=0.75",
		"side=attic", "emissive=attic-glow", "emissiveStrength=1.6")
}

func (d *document) addPiles() {
	for _, i := range []int{2, 5} {
		for _, y := range []float64{bridgeY + 0.2, bridgeY + 1.8} {
			d.solid(float64(bridgeX+i), y, 0.3, 0.3, set("height", arch[i]-riverLevel-0.1))
		}
	}
	for _, at := range [][2]float64{{21.15, 21}, {21.15, 22}, {22.8, 21}, {22.8, 22}} {
		d.solid(at[0], at[1], 0.2, 0.2, "height=1")
	}
}

func (d *document) addRailings() {
	for _, y := range []float64{bridgeY + 0.125, bridgeY + 1.875} {
		for i := range arch {
			x := float64(bridgeX + i)
			d.solid(x, y, 0.19, 0.19, "height=0.95")
			if i > 0 {
				d.solid(x-0.5, y, 1, 0.125, "height=0.75", "sideDepth=0.125", set("riseEast", arch[i]-arch[i-1]))
			}
		}
	}
	for _, run := range [][3]float64{{28.5, 19.5, 6}, {28.5, 24.5, 6}, {5, 8.7, 5}, {13.3, 7.7, 3}, {0.5, 18.6, 5}} {
		d.wall(run[0], run[1], run[2], "height=0.75", "side=railing")
		for i := range int(run[2]) + 1 {
			d.solid(run[0]+float64(i), run[1], 0.16, 0.16, "height=0.9")
		}
	}
}

func (d *document) addMarket() {
	round := func(x, y, across float64, list ...string) {
		d.object(sized(`type="solid"`, across, across), x-across/2, y-across/2, "<ellipse/>", list...)
	}
	for _, at := range [][2]float64{{4, 14.5}, {9.2, 14.5}, {25, 14.9}, {24.6, 22.6}} {
		round(at[0], at[1], 0.7, "height=0.875", "side=staves", "top=crate")
	}
	for _, at := range [][2]float64{{3.6, 13.4}, {30.9, 15.3}, {31.8, 15.1}, {13.8, 19.3}} {
		d.solid(at[0], at[1], 0.75, 0.75, "height=0.75", "side=crate")
	}
	round(10, 18.9, 1.4, "height=0.7", "side=masonry", "top=#183048")
	for _, side := range []float64{-1, 1} {
		d.solid(10+side*0.78, 18.9, 0.14, 0.14, "height=1.9")
		d.solid(10, 18.9+side*0.35, 2, 0.7, "height=1.9", "sideDepth=0.1", set("riseNorth", side*0.7), "top=blue-roof")
		d.solid(11.5+side*1.5, 22.3, 0.35, 1.3, "height=0.35")
		d.solid(14.8+side*1.05, 14.6, 0.12, 0.12, "height=1.85")
		d.solid(14.8+side*1.05, 13.4, 0.12, 0.12, "height=2.2")
		d.solid(12+side*1.25, 3.5, 0.4, 0.4, "height=2.2", "side=masonry")
	}
	d.solid(12, 3.5, 3.5, 0.55, "height=2.6", "sideDepth=0.4", "side=masonry")
	d.solid(14.8, 14.3, 2, 0.75, "height=0.75", "side=crate")
	d.solid(14.8, 14, 2.4, 1.6, "height=2.1", "sideDepth=0.1", "riseNorth=0.3", "side=awning")
}

type planting struct {
	class  string
	places [][2]float64
}

func (d *document) addPlants() {
	p := d.props
	p.add("oak", tree(oakLeaves, 1))
	p.add("cherry", tree(cherryLeaves, 2))
	p.add("maple", tree(mapleLeaves, 3))
	p.add("pine", pine(4))
	p.add("bush", bush(oakLeaves, 5, grass[5]))
	p.add("azalea", bush(oakLeaves, 6, cherryLeaves[3]))
	p.add("boulder", boulder(7))
	p.add("pumpkin", pumpkin())
	p.animate("reeds", 4, 300, func(frame int) canvas { return blades(20, 7, wood[2], 8, frame) })
	plantings := []planting{
		{"pine", [][2]float64{
			{1.2, 3.2}, {3.6, 1.6}, {6.2, 2.2}, {9.4, 1.2}, {12.4, 1.3}, {16.3, 1.8}, {23.6, 1.7},
			{27.6, 1.4}, {30.4, 2.3}, {33, 3.2}, {34.8, 1.6}, {1, 8.4}, {34.6, 8.8}, {26.5, 4.6},
		}},
		{"oak", [][2]float64{{3.8, 6.8}, {30.6, 6.9}, {1.6, 13.4}, {34, 13.6}, {2.2, 24.6}}},
		{"cherry", [][2]float64{{15.8, 5.6}, {24, 11.8}, {5.2, 22.2}}},
		{"maple", [][2]float64{{7.6, 5.8}, {23.6, 6.2}, {34.4, 26.6}}},
		{"bush", [][2]float64{
			{14, 10}, {25.6, 8.6}, {3, 10.8}, {31.8, 11.2}, {7.6, 25.8},
			{27, 26.2}, {17.2, 3.6}, {1.4, 20.6}, {28.4, 7.8},
		}},
		{"azalea", [][2]float64{
			{15.4, 11.6}, {23.2, 19.2}, {15.6, 20.4}, {9.4, 7.2}, {6.4, 19.8}, {22.4, 26.2}, {32.8, 15.6},
		}},
		{"boulder", [][2]float64{
			{17.2, 8.8}, {21.6, 9.4}, {19.2, 23.4}, {22.6, 13.8}, {11.6, 26.2}, {21.6, 5.8}, {25.6, 24.6},
		}},
		{"reeds", [][2]float64{
			{17.3, 12.6}, {17.4, 19.6}, {16.4, 21.6}, {16.6, 22.3}, {22.5, 20.5}, {22.4, 24.4},
			{21.5, 25.3}, {14.4, 24.6}, {13.5, 26.4}, {22.5, 10.6}, {21.6, 14.5},
		}},
	}
	dark := p.add("shade", shade(3*tile))
	d.group("shade", func() {
		for _, kind := range plantings[:4] {
			for _, at := range kind.places {
				x := min(max(at[0], 1.5), float64(len(plan[0]))-1.5)
				y := min(max(at[1]+1.5, 3), float64(len(plan)))
				d.stand("", dark, x, y)
			}
		}
	}, "billboard=false")
	d.group("plants", func() {
		for _, kind := range plantings {
			for _, at := range kind.places {
				d.stand(kind.class, p.classes[kind.class], at[0], at[1])
			}
		}
		for _, x := range []float64{14.2, 14.8, 15.4} {
			d.stand("pumpkin", p.classes["pumpkin"], x, 14.4, "height=0.75")
		}
	})
	d.tiles("undergrowth", d.undergrowth, "billboard=true")
}

func (d *document) undergrowth(x, y int) int {
	luck := paint.Hash(x, y, 4)
	for _, h := range houses {
		if max(math.Abs(float64(x)+0.5-h[0]), math.Abs(float64(y)+0.5-h[1])) < 3 {
			return 0
		}
	}
	switch variant := int(1000*luck) % 4; {
	case is(x, y, "f") && luck < 0.7:
		return d.props.classes["pumpkin"] | variant%2*flipX
	case is(x, y, green) && luck < 0.2:
		head := []uint32{none, none, 0xf6f0e0, 0xc8a0f0}[variant]
		tuft := func(frame int) canvas { return blades(8, 6, head, variant, frame) }
		return d.props.animate(fmt.Sprint("tuft-", variant), 4, 300, tuft)
	}
	return 0
}
