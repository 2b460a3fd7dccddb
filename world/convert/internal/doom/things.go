package doom

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"re2dlab/world"
	"re2dlab/world/convert/internal/areas"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/wad"
)

const playerStart, deathmatchStart = 1, 11

// The ranges of types that are never seen: the other starts, spots for teleports, spawns, cameras and
// patrols, sounds, sector actions, an editor's camera, and what slopes and skies have read.
var markers = [][2]int{
	{2, 4}, {11, 11}, {14, 14}, {87, 87}, {89, 89}, {1400, 1411}, {vertexFloorThing, vertexFloorThing + 1},
	{4001, 4004}, {5080, 5084}, {9001, 9001}, {9013, 9013}, {9024, 9025}, {9040, 9041}, {9043, 9048}, {9070, 9076},
	{viewpointThing, pickerThing}, {9100, 9103}, {lineSlopeThing, tiltThing + 1}, {copySlopeThing, copySlopeThing + 1},
	{9982, 9999}, {14001, 14067}, {14100, 14165}, {32000, 32000},
}

func isMarker(t *wad.Thing) bool {
	return slices.ContainsFunc(markers, func(r [2]int) bool { return r[0] <= t.Type && t.Type <= r[1] })
}

func thingPlace(n int) place {
	const area = 32 * 56
	return place{"thing", n, area}
}

func yaw(angle float64) float64 { return math.Mod(math.Mod(90-angle, 360)+360, 360) }

func (c *converter) areaAt(t *wad.Thing) int {
	return c.plan.AreaAt(onGrid(world.Vec2{X: t.X, Y: t.Y}))
}

// roomAt returns nil for a thing that is outside the map or in a shut sector.
func (c *converter) roomAt(t *wad.Thing) *sector { return c.room(c.areaAt(t)) }

// sectorsWith returns the sectors that some things are in, with repeats.
func (c *converter) sectorsWith(wanted func(*wad.Thing) bool) (found []*sector) {
	for n := range c.level.Things {
		if t := &c.level.Things[n]; wanted(t) && c.areaAt(t) != areas.Void {
			found = append(found, &c.sectors[c.areaAt(t)])
		}
	}
	return found
}

func (c *converter) addThings() {
	var shown []int
	for n := range c.level.Things {
		t, at := &c.level.Things[n], thingPlace(n)
		in := c.roomAt(t)
		kind, known := kinds[t.Type]
		switch {
		case t.Type == playerStart:
			c.setStart(at, t, in)
		case isMarker(t):
			c.Counts["markers"]++
		case !known && !isLight(t):
			c.skipThing(at, t)
		case known && !t.Present:
			c.Counts["skipped things of other skills and modes"]++
		case kind.traits&monster != 0 && c.in.NoMonsters:
			c.Counts["skipped monsters"]++
		case in == nil:
			c.skip(playOnly, at, "thing outside the map or in a shut sector")
		case known:
			shown = append(shown, n)
		default:
			c.addLight(n, t, in)
		}
	}
	ownLights := c.Map.Lights
	for _, n := range shown {
		t := &c.level.Things[n]
		in := c.roomAt(t)
		if f := c.addSprite(n, t, in); f != nil && c.in.Relight {
			c.addLamp(n, t, f.glow, in, ownLights)
		}
	}
	c.findOtherStart()
}

func (c *converter) skipThing(at place, t *wad.Thing) {
	what := "thing type " + strconv.Itoa(t.Type)
	switch {
	case 9300 <= t.Type && t.Type <= 9303:
		c.skipAs(leftOut, at, what, what+" (polyobject)")
	case t.Type == 9077 || t.Type == 9078:
		c.skipAs(leftOut, at, what, what+" (sector portal)")
	default:
		c.skip(hiddenThings, at, what)
	}
}

// findOtherStart starts a map that has no player 1 at its first deathmatch start.
func (c *converter) findOtherStart() {
	for n := range c.level.Things {
		if t := &c.level.Things[n]; c.Map.Start == nil && t.Type == deathmatchStart && c.roomAt(t) != nil {
			c.setStart(thingPlace(n), t, c.roomAt(t))
		}
	}
	if c.Map.Start == nil {
		c.Warn("", "the map has no player 1 start inside it; the camera starts in the first sector")
	}
}

func (c *converter) setStart(where place, t *wad.Thing, in *sector) {
	if in == nil {
		c.skip(playOnly, where, "player 1 start outside the map or in a shut sector")
		return
	}
	if c.Map.Start != nil {
		c.repair(where, "second player 1 start", "the last one counts")
	}
	at := draft.Point{metres(t.X), metres(t.Y)}
	feet := in.overSlabs(at, in.planes[floor].At(at)*metre+t.Height)
	eye := min(feet+c.player.eye, in.planes[ceiling].At(at)*metre-4)
	c.start = in
	c.Map.Start = &draft.Start{X: at[0], Y: at[1], H: new(metres(eye)), Yaw: yaw(t.Angle)}
}

// styleOf returns how a thing is blended, and whether it is seen at all.
func (c *converter) styleOf(t *wad.Thing, at place) (how look, seen bool) {
	style := strings.ToLower(t.More.Text("renderstyle"))
	opacity := t.Opacity
	switch style {
	case "", "normal":
	case "none":
		opacity = 0
	case "add", "translucent", "soultrans":
		if alpha := t.More.Number("alpha", 1); alpha >= 0 {
			opacity = min(alpha, 1)
		}
	default:
		c.skip(leftOut, at, "thing key renderstyle")
	}
	return seeThrough(opacity, style == "add"), opacity > 0
}

// scaleOf returns the factors on a thing's width and height. A negative one mirrors.
func scaleOf(t *wad.Thing) world.Vec2 {
	both := cmp.Or(t.More.Number("scale", 0), 1)
	return world.Vec2{X: cmp.Or(t.More.Number("scalex", 0), both), Y: cmp.Or(t.More.Number("scaley", 0), both)}
}

// addSprite returns the figure that it has shown, or nil.
func (c *converter) addSprite(n int, t *wad.Thing, in *sector) *figure {
	where, kind := thingPlace(n), kinds[t.Type]
	how, seen := c.styleOf(t, where)
	if !seen {
		c.Counts["invisible things"]++
		return nil
	}
	f := c.art.figure(kind, how, where)
	if f == nil {
		c.Counts["skipped things without pictures"]++
		return nil
	}
	if len(c.Map.Sprites) == world.MaxSprites {
		c.skip(hiddenThings, where, "thing past the limit of "+strconv.Itoa(world.MaxSprites))
		return nil
	}
	s := f.sprite
	s.ID, s.Source, s.X, s.Y = "thing-"+strconv.Itoa(n), where.String(), metres(t.X), metres(t.Y)
	if s.Character != "" {
		s.Yaw = yaw(t.Angle)
		if how.blend != world.Masked {
			c.skip(leftOut, where, "translucency of a thing with eight sides")
		}
	}
	if own := tintOf(rgb(in.More.Int("color_sprites", white))); own.given {
		s.Tint = &own.Color
	}
	height := f.height * c.scaleSprite(&s, f, scaleOf(t), where)
	at := draft.Point{s.X, s.Y}
	ground := in.planes[floor].At(at) * metre
	if kind.traits&hangs != 0 {
		s.H = new(metres(in.planes[ceiling].At(at)*metre - t.Height - height))
	} else if t.Height != 0 {
		s.H = new(metres(in.overSlabs(at, ground+t.Height)))
	}
	c.Map.Sprites = append(c.Map.Sprites, s)
	return f
}

// scaleSprite returns the factor on the sprite's height.
func (c *converter) scaleSprite(s *draft.Sprite, f *figure, scale world.Vec2, at place) float64 {
	const least, most, largestSprite = 0.01, 100, 200
	x, y := clamp(math.Abs(scale.X), least, most), clamp(math.Abs(scale.Y), least, most)
	if scale.Y < 0 || s.Character != "" && scale.X != y {
		c.skip(leftOut, at, "uneven or mirroring scale of a thing")
	}
	s.FlipX = scale.X < 0 && s.Character == ""
	switch {
	case x != y && s.Character == "":
		s.Size = draft.Point{min(f.size[0]*x, largestSprite), min(f.size[1]*y, largestSprite)}
	case y != 1:
		s.Scale = y
	}
	return y
}
