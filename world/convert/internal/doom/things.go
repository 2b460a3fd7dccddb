package doom

import (
	"math"
	"slices"
	"strconv"

	"re2dlab/world"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/wad"
)

const (
	playerStart = 1
	eyeHeight   = 41
)

// The other starts, teleport and spawn spots, map spots, and what slopeSectors has read.
var markers = []int{2, 3, 4, 11, 14, 87, 89, 9001, vertexFloorThing, vertexFloorThing + 1}

func yaw(angle float64) float64 { return math.Mod(math.Mod(90-angle, 360)+360, 360) }

func (c *converter) addThings() {
	for n := range c.level.Things {
		t, where := &c.level.Things[n], place("thing", n)
		in := c.room(c.plan.AreaAt(onGrid(world.Vec2{X: t.X, Y: t.Y})))
		kind, known := kinds[t.Type]
		switch {
		case t.Type == playerStart:
			c.setStart(where, t, in)
		case slices.Contains(markers, t.Type):
			c.Counts["markers"]++
		case !known && !isLight(t):
			c.Skip(where, "thing type "+strconv.Itoa(t.Type))
		case known && !t.Present:
			c.Counts["skipped things of other skills and modes"]++
		case kind.traits&monster != 0 && c.noMonsters:
			c.Counts["skipped monsters"]++
		case in == nil:
			c.Skip(where, "thing outside the map or in a shut sector")
		case known:
			c.addSprite(n, t, kind, in)
		default:
			c.addLight(n, t, in)
		}
	}
	if c.Map.Start == nil {
		c.Warn("", "the map has no player 1 start inside it; the camera starts in the first sector")
	}
}

func (c *converter) setStart(where string, t *wad.Thing, in *sector) {
	if in == nil {
		c.Skip(where, "player 1 start outside the map or in a shut sector")
		return
	}
	if c.Map.Start != nil {
		c.Repair(where, "second player 1 start", "the last one counts")
	}
	at := draft.Point{metres(t.X), metres(t.Y)}
	eye := min(in.planes[floor].At(at)*metre+t.Height+eyeHeight, in.planes[ceiling].At(at)*metre-4)
	c.Map.Start = &draft.Start{X: at[0], Y: at[1], H: new(metres(eye)), Yaw: yaw(t.Angle)}
}

func (c *converter) addSprite(n int, t *wad.Thing, kind kind, in *sector) {
	where := place("thing", n)
	f := c.art.figure(kind, where)
	if f == nil {
		c.Counts["skipped things without pictures"]++
		return
	}
	if len(c.Map.Sprites) == world.MaxSprites {
		c.Skip(where, "thing past the limit of "+strconv.Itoa(world.MaxSprites))
		return
	}
	s := f.sprite
	s.ID, s.Source, s.X, s.Y = "thing-"+strconv.Itoa(n), where, metres(t.X), metres(t.Y)
	if s.Character != "" {
		s.Yaw = yaw(t.Angle)
	}
	if at := (draft.Point{s.X, s.Y}); kind.traits&hangs != 0 {
		s.H = new(metres(in.planes[ceiling].At(at)*metre - t.Height - float64(f.height)))
	} else if t.Height != 0 {
		s.H = new(metres(in.planes[floor].At(at)*metre + t.Height))
	}
	c.Map.Sprites = append(c.Map.Sprites, s)
}
