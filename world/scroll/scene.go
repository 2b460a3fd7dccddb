// Package scroll owns scrolling tile layers, without a GPU.
//
// A [State] holds the bank of scenes, which is the truth, and the sprites and the fade that go with
// it. A [Scene] never changes: a write makes a new one that shares all else, so keeping a state
// costs no copy of a map. A [Viewport] follows a camera over the scene that is shown, and holds all
// that a renderer needs: one ring of tiles for each layer.
//
//	s := scroll.NewState()
//	s.Bank[0], problems = scroll.Read(files.ReadFile, "town.tmx")
//	s.Shown = 0
//	var v scroll.Viewport
//	v.Follow(&s.Stage, s.Look(camera, 1280, 720, false))
//
// Lengths are pixels of the art, with y downward.
package scroll

import (
	"fmt"
	"image"
	"slices"

	"re2dlab/world"
)

// The sizes of the bank, and its limits.
const (
	Scenes = 16
	Layers = 4

	maxSide     = 16384 // of a scene, in tiles
	maxPlanes   = 256
	maxOverlap  = 128 // how many cells a tile may reach beyond its own
	maxParallax = 16  // of a layer, whose ring it widens
)

// A Tile is a number as Tiled counts them, with three flips in its top bits. 0 is no tile.
type Tile uint32

// The flips: left to right, top to bottom, and the diagonal one, which comes first.
const flips Tile = 7 << 29

// A Scene is four layers on one grid.
type Scene struct {
	Bounds           image.Rectangle // in tiles
	Cell             image.Point     // the size of a tile
	WrapX, WrapY     bool            // it repeats without end, and does not clamp the camera
	Leftward, Upward bool            // the order in which tiles that overlap are drawn
	Background       world.Color
	Origin           world.Vec2 // with the camera here, no layer is shifted by its parallax
	Start            world.Vec2 // where the camera begins
	Art              *Art
	Layers           [Layers]Layer
	Planes           []Plane // lowest first; every layer has one of tiles, or more
	Marks            []Mark
}

// A Layer is what has one ring, and moves as one.
type Layer struct {
	Parallax world.Vec2 // (1, 1) moves with the camera, and (0, 0) stands still
	Offset   world.Vec2
	reach    image.Rectangle // all that its tiles cover, from the corner of their cells
}

// A Plane is one of a map's own layers: a grid of tiles, or pictures that lie anywhere.
type Plane struct {
	Name    string
	Layer   int
	Offset  image.Point
	Tint    world.Color
	Opacity float64
	Hidden  bool
	Cells   grid
	Decor   *decor // nil in a plane of tiles
}

// A Mark is an object of the map, for scripts to place things by.
type Mark struct {
	Name   string  `json:"name"`
	Class  string  `json:"class"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Edit returns a copy whose fields, layers and planes may be set.
func (s *Scene) Edit() *Scene {
	next := *s
	next.Planes = slices.Clone(s.Planes)
	return &next
}

// Tile returns a cell of a plane. Outside the scene there is none, unless it wraps.
func (s *Scene) Tile(plane int, at image.Point) Tile { return s.tile(plane, at, s.WrapX) }

func (s *Scene) tile(plane int, at image.Point, wrapX bool) Tile {
	at, size := at.Sub(s.Bounds.Min), s.Bounds.Size()
	if wrapX {
		at.X = mod(at.X, size.X)
	}
	if s.WrapY {
		at.Y = mod(at.Y, size.Y)
	}
	if !at.In(image.Rectangle{Max: size}) {
		return 0
	}
	return s.Planes[plane].Cells.at(at)
}

// Write returns the scene with a region of a plane replaced, or an error if the region is not
// inside it or a tile is not in its art. It costs what the region does, whatever the scene's size.
func (s *Scene) Write(plane int, area image.Rectangle, tile func(at image.Point) Tile) (*Scene, error) {
	if p := &s.Planes[plane]; p.Decor != nil {
		return nil, fmt.Errorf("%q holds pictures, not tiles", p.Name)
	} else if !area.In(s.Bounds) {
		const format = "%dx%d tiles at (%d, %d) are not inside the scene, which has columns %d to %d and rows %d to %d"
		first, last := s.Bounds.Min, s.Bounds.Max.Sub(image.Pt(1, 1))
		return nil, fmt.Errorf(format, area.Dx(), area.Dy(), area.Min.X, area.Min.Y, first.X, last.X, first.Y, last.Y)
	}
	next := s.Edit()
	if err := next.write(plane, area, tile); err != nil {
		return nil, err
	} else if next.Planes[plane].Cells == s.Planes[plane].Cells {
		return s, nil
	}
	return next, nil
}

// write changes a scene that nothing else holds yet. It leaves out the tiles that it has an error for.
func (s *Scene) write(plane int, area image.Rectangle, tile func(at image.Point) Tile) (err error) {
	p, last := &s.Planes[plane], Tile(0)
	p.Cells = p.Cells.write(area.Intersect(s.Bounds).Sub(s.Bounds.Min), func(at image.Point) Tile {
		t := tile(at.Add(s.Bounds.Min))
		if t&^flips == 0 {
			return 0
		}
		if t != last {
			if fault := s.admit(p, t); fault != nil {
				err = fault
				return 0
			}
		}
		last = t
		return t
	})
	return err
}

// admit widens a plane's layer for a tile.
func (s *Scene) admit(p *Plane, t Tile) error {
	i, ok := s.Art.byTile[t&^flips]
	if !ok {
		return fmt.Errorf("tile %d is in none of the scene's tilesets", t&^flips)
	}
	box := s.Art.reach[i][t>>29&1]
	if limit := s.Cell.Mul(maxOverlap); !box.In(image.Rectangle{limit.Mul(-1), limit}) {
		return fmt.Errorf("tile %d reaches more than the limit of %d cells beyond its own", t&^flips, maxOverlap)
	}
	_, rest := s.split(p.Offset)
	s.Layers[p.Layer].reach = s.Layers[p.Layer].reach.Union(box.Add(rest))
	return nil
}

// split returns an offset as whole cells and the pixels that are left.
func (s *Scene) split(offset image.Point) (cells, rest image.Point) {
	cells = image.Pt(floorDiv(offset.X, s.Cell.X), floorDiv(offset.Y, s.Cell.Y))
	rest = image.Pt(mod(offset.X, s.Cell.X), mod(offset.Y, s.Cell.Y))
	return cells, rest
}

func (s *Scene) pixels(cells image.Point) image.Point {
	return image.Pt(cells.X*s.Cell.X, cells.Y*s.Cell.Y)
}

// Carry returns the next reading of a scene's files with what a script has changed since base, the last one.
func Carry(base, running, next *Scene) *Scene {
	s := next.Edit()
	keep(&s.WrapX, base.WrapX, running.WrapX)
	keep(&s.WrapY, base.WrapY, running.WrapY)
	keep(&s.Background, base.Background, running.Background)
	for i := range s.Layers {
		keep(&s.Layers[i].Parallax, base.Layers[i].Parallax, running.Layers[i].Parallax)
		keep(&s.Layers[i].Offset, base.Layers[i].Offset, running.Layers[i].Offset)
	}
	taken := make([]bool, len(s.Planes))
	for from, was := range base.Planes {
		for to := range s.Planes {
			p, now := &s.Planes[to], &running.Planes[from]
			sameKind := (p.Decor == nil) == (was.Decor == nil)
			if taken[to] || p.Name != was.Name || !sameKind || p.Name == "" && p.Layer != was.Layer {
				continue
			}
			taken[to] = true
			keep(&p.Tint, was.Tint, now.Tint)
			keep(&p.Opacity, was.Opacity, now.Opacity)
			keep(&p.Hidden, was.Hidden, now.Hidden)
			was.Cells.compare(now.Cells, func(area image.Rectangle) {
				// A tile that the tilesets have lost is left out.
				_ = s.write(to, area.Add(base.Bounds.Min).Intersect(base.Bounds), func(at image.Point) Tile {
					t := next.Tile(to, at)
					keep(&t, base.Tile(from, at), running.Tile(from, at))
					return t
				})
			})
			break
		}
	}
	return s
}

func keep[T comparable](next *T, base, running T) {
	if running != base {
		*next = running
	}
}

func mod(a, n int) int { return (a%n + n) % n }

func floorDiv(a, n int) int { return (a - mod(a, n)) / n }
