// Package terrain raises a Tiled map into a diorama: tile layers become rooms and solids under an
// open sky, and objects become billboards, lights, solids and walls. See docs/tiles.md.
//
// Each cell of the grid is a column of decks: the ground, and whatever floats over it. All that lies
// on a deck is painted into pictures of many cells, so that only the shape decides what can merge.
package terrain

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"path"

	"re2dlab/world"
	"re2dlab/world/compiler"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/jsonc"
	"re2dlab/world/tiled"
)

// outside is the room that holds the whole diorama, and gives it its light and fog.
const outside = "outside"

type converter struct {
	*draft.Draft
	from compiler.Files
	m    *tiled.Map
	err  error // the first limit that was passed, or file that could not be read

	metres      float64 // of a pixel
	heightScale float64
	defaults    tiled.Properties // what layers take from the map
	background  color.NRGBA

	columns   map[image.Point]column
	marks     int
	pixels    int
	inks      map[inkKey]*ink
	materials map[materialKey]string
	pictures  map[string]string
	ids       map[string]int
	classes   map[string]*tiled.Tile
	misread   map[jsonc.Problem]bool

	plan            bounds // of all that is placed
	lowest, highest float64
	hasStart        bool // an object says where the first camera is
}

// bounds is a rectangle of the plan, in metres.
type bounds struct{ west, south, east, north float64 }

// Convert raises a map.
func Convert(in draft.Input) (*draft.Draft, error) {
	m, err := tiled.Read(in.From.ReadFile, in.Name)
	if err != nil {
		return nil, err
	}
	c := &converter{
		Draft: draft.New(path.Base(in.Name)), from: in.From, m: m, defaults: tiled.Properties{},
		columns: map[image.Point]column{}, inks: map[inkKey]*ink{}, materials: map[materialKey]string{},
		pictures: map[string]string{}, ids: map[string]int{outside: 1}, misread: map[jsonc.Problem]bool{},
		plan: bounds{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)},
	}
	c.Counts["tiles"], c.Counts["gid_sum"] = m.Counts()
	c.Warnings = append(c.Warnings, m.Warnings...)
	if m.StaleTiles > 0 {
		c.Counts["skipped tiles that are in no tileset"] = m.StaleTiles
	}
	c.readSettings()
	var standing []thing
	for _, l := range m.Layers {
		standing = append(standing, c.addLayer(l)...)
	}
	if c.err == nil {
		c.addDecks()
	}
	for i := 0; i < len(standing) && c.err == nil; i++ {
		c.addThing(standing[i])
	}
	c.addOutside()
	if c.err == nil {
		c.Script = c.openingScript()
	}
	return c.Draft, c.err
}

func (c *converter) readSettings() {
	p := c.m.Properties
	c.metres = c.number(p, "tileSize", 1, 0.05, 100) / float64(c.m.Grid.X)
	c.heightScale = c.number(p, "heightScale", 1, 0, 100)
	for _, name := range [...]string{"side", "tint", "align"} {
		if value, ok := p[name]; ok {
			c.defaults[name] = value
		}
	}
	c.background = c.m.Background
	if c.background.A == 0 {
		c.background = color.NRGBA{R: 64, G: 64, B: 72}
	}
	c.background.A = 255
}

// addLayer paints what lies flat, and returns what stands up.
func (c *converter) addLayer(l *tiled.Layer) []thing {
	place := fmt.Sprintf("layer %q", l.Name)
	if !l.Visible || l.Opacity == 0 {
		c.Skip(place, "hidden layers")
		return nil
	}
	if l.Parallax != (tiled.Vec{X: 1, Y: 1}) {
		c.Skip(place, "parallax factors")
	}
	if l.Mode != "" {
		c.Skip(place, "blend modes")
	}
	switch l.Kind {
	case tiled.TileLayer:
		return c.addTiles(l)
	case tiled.ObjectLayer:
		return c.addObjects(l)
	}
	if l.Picture == nil {
		c.Skip(place, "image layers without a picture")
	} else {
		c.addImage(l)
	}
	return nil
}

func (c *converter) fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

// point returns where a place of the map is on the plan.
func (c *converter) point(p tiled.Vec) draft.Point {
	return draft.Point{tidy(p.X * c.metres), tidy(-p.Y * c.metres)}
}

// corner returns the north-west corner of a cell.
func (c *converter) corner(cell image.Point) draft.Point {
	return c.point(tiled.Vec{X: float64(cell.X * c.m.Grid.X), Y: float64(cell.Y * c.m.Grid.Y)})
}

// tidy rounds away the last bits, in which equal lengths differ when they are worked out in different ways.
func tidy(v float64) float64 { return math.Round(v*1e9)/1e9 + 0 }

// hold makes the outside large enough for a point.
func (c *converter) hold(p draft.Point, h float64) {
	b := c.plan
	c.plan = bounds{min(b.west, p[0]), min(b.south, p[1]), max(b.east, p[0]), max(b.north, p[1])}
	c.lowest, c.highest = min(c.lowest, h), max(c.highest, h)
}

const (
	farthest = 8000 // metres from the origin, which leaves room for the margin
	headroom = 8    // under the written ceiling, where queries end; sight goes on above it
	surround = 32   // an eye within the outside is culled exactly, and one beyond it by its frustum alone
	// The first camera looks north and down, as a diorama is looked at, from far enough to see it all.
	startPitch, startFOV = -45, 50
)

func (c *converter) addOutside() {
	if math.IsInf(c.plan.west, 0) {
		c.hold(c.corner(c.m.Bounds.Min), 0)
		c.hold(c.corner(c.m.Bounds.Max), 0)
	}
	b, p := c.plan, c.m.Properties
	if reach := max(-b.west, -b.south, b.east, b.north, -c.lowest, c.highest); reach > farthest {
		c.fail("the map reaches %.0f m from its origin; the limit is %d", reach, farthest)
	}
	back := math.Ceil(min(max(b.east-b.west, 1.3*(b.north-b.south), 4), farthest))
	if c.Map.Start == nil {
		h := c.highest + back
		x, y := (b.west+b.east)/2, (1.2*b.south+0.8*b.north)/2-back
		c.Map.Start = &draft.Start{X: x, Y: y, H: &h, Pitch: startPitch, FOV: startFOV}
	}
	c.addSky()
	margin, sky := back+surround, draft.Face{Material: "sky"}
	west, south := math.Floor(b.west-margin), math.Floor(b.south-margin)
	east, north := math.Ceil(b.east+margin), math.Ceil(b.north+margin)
	depth := max(c.number(p, "sideDepth", 1, 0, 100), thinnest)
	room := draft.Room{
		ID: outside, Source: "the outside", Floor: draft.Plane{C: tidy(c.lowest - depth)},
		FloorMaterial: sky, CeilingMaterial: sky, WallMaterial: sky,
		Outline: draft.Outline{Polygon: []draft.Point{{west, south}, {east, south}, {east, north}, {west, north}}},
	}
	ambient := c.number(p, "ambient", 1, 0, 1)
	room.Light = &draft.SpanLight{Level: ambient, Color: new(opaque(c.color(p, "ambientColor", tiled.White)))}
	c.Map.Rooms = append([]draft.Room{room}, c.Map.Rooms...)
	for i := range c.Map.Rooms {
		c.Map.Rooms[i].Ceiling.C = math.Ceil(c.highest + headroom)
	}
}

func (c *converter) addSky() {
	if k := c.namedInk(c.m.Properties, "sky", tiled.White); k != nil {
		c.Map.Materials["sky"] = draft.Material{Albedo: c.addPicture("sky", k.frames[0].picture)}
	} else if c.m.Background.A != 0 {
		c.Map.Materials["sky"] = draft.Material{Color: new(opaque(c.background))}
	}
}

func opaque(c color.NRGBA) world.Color { return world.Color{R: c.R, G: c.G, B: c.B} }

// id returns a name, with a number after it if it has been taken.
func (c *converter) id(name string) string {
	if c.ids[name]++; c.ids[name] == 1 || name == "" {
		return name
	}
	return c.id(fmt.Sprintf("%s-%d", name, c.ids[name]))
}
