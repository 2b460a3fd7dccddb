package verify

import (
	"math"
	"runtime"
	"slices"
	"sync"

	"re2dlab/renderer"
	"re2dlab/world"
)

// tileSide is the side, in pixels, of the squares of the picture by which cutouts are listed.
const tileSide = 16

// An oracle knows what each ray of one frame meets. It descends the BSP and tests each surface, and so
// has nothing in common with the portal walk or the rasteriser.
type oracle struct {
	state   *world.State
	lens    world.Lens
	outside bool    // the eye sees a cutaway
	closed  bool    // every ray must meet something
	reach   float64 // of a ray that leaves the world
	cutouts []*cutout
	tiles   [][]*cutout // row by row
}

func newOracle(frame *renderer.Frame) *oracle {
	s := frame.State
	lens := frame.Camera.Lens(frame.Width, frame.Height)
	box := s.World.Bounds()
	o := &oracle{
		state:   s,
		lens:    lens,
		outside: s.Outside(lens.Eye),
		reach:   box.Max.Sub(box.Min).Len() + box.Min.Sub(lens.Eye).Len(),
	}
	o.closed = !o.outside && !o.eyeTouchesSurface()
	o.cutouts = cutoutsOf(frame, &o.lens)
	o.tiles = make([][]*cutout, o.tileOf(lens.Width-1, lens.Height-1)+1)
	for _, c := range o.cutouts {
		bounds := c.screenBounds(&o.lens)
		for y := bounds.Min.Y - bounds.Min.Y%tileSide; y < bounds.Max.Y; y += tileSide {
			for x := bounds.Min.X - bounds.Min.X%tileSide; x < bounds.Max.X; x += tileSide {
				o.tiles[o.tileOf(x, y)] = append(o.tiles[o.tileOf(x, y)], c)
			}
		}
	}
	return o
}

// eyeTouchesSurface reports whether the near plane may cut a surface, and show what is behind it.
func (o *oracle) eyeTouchesSurface() bool {
	s, eye := o.state, o.lens.Eye
	margin := 2 * world.Near * o.lens.Half.At(1).Len()
	nearest, found := s.SurfaceAt(eye)
	if !found || nearest.Distance <= margin {
		return true
	}
	// SurfaceAt leaves out the sky, which an eye can lie on as on any wall.
	return slices.ContainsFunc(s.World.SurfacesNear(nil, eye, margin), func(id world.SurfaceID) bool {
		return s.World.Surfaces[id].Material == world.Sky && math.Abs(s.Facing(id, eye)) <= margin
	})
}

func (o *oracle) tileOf(x, y int) int {
	columns := (o.lens.Width + tileSide - 1) / tileSide
	return y/tileSide*columns + x/tileSide
}

func (o *oracle) cutoutsAt(at world.Vec2) []*cutout { return o.tiles[o.tileOf(int(at.X), int(at.Y))] }

// eachPixel adds what judge finds at each pixel to the findings, on all cores.
func (o *oracle) eachPixel(findings []finding, judge func(p *pixel, index int) finding) {
	var group sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		group.Go(func() {
			p := &pixel{oracle: o, lastCasters: map[int]world.SurfaceID{}}
			for y := worker; y < o.lens.Height; y += workers {
				for x := range o.lens.Width {
					p.at = world.Vec2{X: float64(x) + 0.5, Y: float64(y) + 0.5}
					o.trace(&p.centre, p.at)
					i := y*o.lens.Width + x
					findings[i] = findings[i].worse(judge(p, i))
				}
			}
		})
	}
	group.Wait()
}
