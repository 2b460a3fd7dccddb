package terrain

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strings"

	"re2dlab/world"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/tiled"
)

// A thing is an object that is placed once the terrain is known.
type thing struct {
	*tiled.Object
	layer  *tiled.Layer
	source string
	size   tiled.Vec        // as it is drawn
	all    tiled.Properties // with those of its tileset, its layer and the map
	lift   float64          // its own height
	flat   bool             // its tile is painted on the terrain
}

func (c *converter) newThing(l *tiled.Layer, o *tiled.Object, source string) thing {
	own := o.Properties
	if o.Tile != nil {
		own = own.Over(o.Tile.Set.Properties)
	}
	lift, _ := c.height(own, "height")
	all := own.Over(l.Properties).Over(c.defaults)
	return thing{Object: o, layer: l, source: source, size: o.DrawnSize(), all: all, lift: lift}
}

// tileThing returns a tile of a tile layer as an object in the middle of its cell.
func (c *converter) tileThing(l *tiled.Layer, cell image.Point, g tiled.GID, stands bool) thing {
	t, size := c.m.Tile(g), c.cellInk(g, tiled.White).frames[0].picture.Rect.Size()
	o := &tiled.Object{
		Tile: t, Flips: g.Flips(), Size: tiled.Vec{X: float64(size.X), Y: float64(size.Y)},
		Opacity: 1, Properties: t.Properties,
	}
	drawn := o.DrawnSize()
	foot := o.Place(tiled.Vec{X: drawn.X / 2, Y: drawn.Y})
	o.At = tiled.Vec{
		X: (float64(cell.X)+0.5)*float64(c.m.Grid.X) - foot.X,
		Y: (float64(cell.Y)+0.5)*float64(c.m.Grid.Y) - foot.Y,
	}
	made := c.newThing(l, o, place(l, cell))
	made.flat = !stands
	if made.flat {
		made.lift = 0 // it has raised the terrain
	}
	return made
}

// addObjects paints the objects that lie flat, and returns all that are visible.
func (c *converter) addObjects(l *tiled.Layer) (things []thing) {
	for _, o := range l.Objects {
		t := c.newThing(l, o, fmt.Sprintf("layer %q, object %d", l.Name, o.ID))
		if !o.Visible {
			c.Skip(t.source, "hidden objects")
			continue
		}
		t.flat = o.Tile != nil && !c.flag(t.all, "billboard", true)
		if t.flat {
			c.paintObject(t)
		}
		things = append(things, t)
	}
	return things
}

// at returns where a point of a thing is on the map.
func (t thing) at(p tiled.Vec) tiled.Vec {
	p = t.Place(p)
	return tiled.Vec{X: p.X + t.layer.Offset.X, Y: p.Y + t.layer.Offset.Y}
}

// paintObject paints a tile object as Tiled shows it.
func (c *converter) paintObject(t thing) {
	var area image.Rectangle
	for _, corner := range [...]tiled.Vec{{}, {X: t.size.X}, {Y: t.size.Y}, t.size} {
		p := round(t.at(corner))
		area = area.Union(image.Rectangle{p, p}.Inset(-1))
	}
	if !c.affords(area, len(t.Tile.Frames)) {
		return
	}
	origin, tile := t.at(tiled.Vec{}), c.tileInk(t.Tile, t.Flips, tiled.White)
	sin, cos := math.Sincos(world.Radians(t.Rotation))
	k := c.newInk(inkKey{tint: c.tint(t.layer, t.all, t.Opacity)}, t.Tile.Frames, func(milliseconds int) *image.NRGBA {
		picture, from := image.NewNRGBA(area), tile.at(milliseconds)
		for p := range points(area) {
			x, y := float64(p.X)+0.5-origin.X, float64(p.Y)+0.5-origin.Y
			if u, v := (x*cos+y*sin)/t.size.X, (y*cos-x*sin)/t.size.Y; u >= 0 && v >= 0 && u < 1 && v < 1 {
				picture.SetNRGBA(p.X, p.Y, from.NRGBAAt(int(u*float64(from.Rect.Dx())), int(v*float64(from.Rect.Dy()))))
			}
		}
		return picture
	})
	c.paint(k, image.Point{}, c.readRise(t.layer, nil), cellsOf(area, c.m.Grid))
}

// base returns the height that a thing stands at: its layer's, or else the terrain's at a place.
func (c *converter) base(t thing, at tiled.Vec) float64 {
	if h, ok := c.height(t.layer.Properties, "height"); ok && (!t.flat || t.layer.Kind == tiled.ObjectLayer) {
		return h
	}
	return c.ground(at)
}

func (c *converter) addThing(t thing) {
	foot := t.at(tiled.Vec{X: t.size.X / 2, Y: t.size.Y / 2})
	if t.Tile != nil && !t.flat {
		foot = t.at(tiled.Vec{X: t.size.X / 2, Y: t.size.Y})
	}
	at, h, class := c.point(foot), tidy(c.base(t, foot)+t.lift), strings.ToLower(t.Class)
	shines := class == "light" || t.all["light"].Value != ""
	switch {
	case class == "start":
		eye := h + world.EyeHeight
		pitch := c.number(t.all, "pitch", 0, -90, 90)
		c.Map.Start = &draft.Start{X: at[0], Y: at[1], H: &eye, Yaw: t.Rotation, Pitch: pitch}
		c.hasStart = true
		c.hold(at, h)
	case t.flat:
	case t.Tile != nil:
		c.addBillboard(t, at, h)
	case class == "solid":
		c.addSolid(t)
	case class == "wall":
		c.addWalls(t)
	case !shines:
		c.Skip(t.source, "objects that are no tile, light, solid, wall or start")
	}
	if shines {
		c.addLight(t, at, h)
	}
}

// largestBillboard is the map format's limit, in metres.
const largestBillboard = 200

func (c *converter) addBillboard(t thing, at draft.Point, h float64) {
	size := draft.Point{tidy(t.size.X * c.metres), tidy(t.size.Y * c.metres)}
	if min(size[0], size[1]) <= 0 || max(size[0], size[1]) > largestBillboard {
		c.Skip(t.source, "billboards of no size or of more than 200 m")
		return
	}
	if math.Mod(t.Rotation, 360) != 0 {
		c.Skip(t.source, "rotations of billboards")
	}
	tint := c.tint(t.layer, t.all, t.Opacity)
	key := c.look(t, c.tileInk(t.Tile, t.Flips, tint), t.Flips)
	key.blend = c.blend(t)
	if key.blend == world.Masked && tint.A < 255 {
		key.blend = world.Translucent
	}
	c.Map.Sprites = append(c.Map.Sprites, draft.Sprite{
		ID: c.id(t.Name), Source: t.source, X: at[0], Y: at[1], H: &h,
		Material: c.material("billboard", key), Size: size,
		Align: [...]string{"screen", "yaw"}[c.choice(t.all, "align", "screen", "yaw")],
	})
	c.hold(at, h)
	c.hold(at, h+size[1])
}

// look returns the opaque material of an ink, with what a thing says of its glow.
func (c *converter) look(t thing, albedo *ink, flips tiled.GID) materialKey {
	key := materialKey{albedo: albedo, emissive: c.namedInk(t.all, "emissive", tiled.White)}
	if glow := key.emissive; glow != nil && flips != 0 {
		picture := &tiled.Tile{Picture: glow.frames[0].picture}
		flipped := inkKey{name: fmt.Sprintf("%p", glow), flips: flips, tint: tiled.White}
		key.emissive = c.newInk(flipped, nil, func(int) *image.NRGBA {
			return picture.Flipped(flips, picture.Picture.Rect.Size())
		})
	}
	key.strength = c.number(t.all, "emissiveStrength", 1, 0, 1000)
	return key
}

func (c *converter) blend(t thing) world.Blend {
	blends := [...]world.Blend{world.Masked, world.Translucent, world.Additive, world.Opaque}
	return blends[c.choice(t.all, "blend", "masked", "translucent", "additive", "opaque")]
}

func (c *converter) addLight(t thing, at draft.Point, h float64) {
	l := draft.Light{
		X: at[0], Y: at[1], H: tidy(h + c.number(t.all, "lightHeight", 1.5, -100, 100)),
		Color:     opaque(c.color(t.all, "light", tiled.White)),
		Radius:    c.number(t.all, "radius", 8, 0, 1000),
		Intensity: c.number(t.all, "intensity", 1, 0, 1000),
		Shadow:    c.flag(t.all, "shadow", true),
	}
	l.ID = cmp.Or(t.Name, "light")
	if t.Name != "" && !strings.EqualFold(t.Class, "light") {
		l.ID += "-light"
	}
	if depth := c.number(t.all, "flicker", 0, 0, 1); depth > 0 {
		l.Flicker = &draft.Flicker{Min: tidy(1 - depth), Rate: 6, Seed: len(c.Map.Lights) + 1}
	}
	l.ID = c.id(l.ID)
	c.Map.Lights = append(c.Map.Lights, l)
	c.hold(at, l.H)
}
