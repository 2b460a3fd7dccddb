package mapedit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"

	"re2dlab/world"
)

// A Site is the compiled map, in which new things take their heights and looks from the room where they are put.
type Site struct {
	State *world.State
	// Height is that of the storey in hand, in metres. It chooses among stacked rooms.
	Height float64
}

// air is a room's air above one point of the plan.
type air struct {
	room           string
	floor, ceiling float64
}

// airAt returns the air at a point that is nearest to the site's height.
func (s Site) airAt(p world.Vec2) (nearest air, found bool) {
	w := s.State.World
	cell := w.CellAt(p)
	if cell == world.None {
		return air{}, false
	}
	least := math.Inf(1)
	for span := w.Cells[cell].Spans.First; span < w.Cells[cell].Spans.End; span++ {
		floor, ceiling := s.State.SpanHeights(span, p)
		if distance := max(floor-s.Height, s.Height-ceiling); distance < least {
			least = distance
			nearest = air{w.RoomOf(span).ID, millimetres(floor), millimetres(ceiling)}
		}
	}
	return nearest, nearest.room != ""
}

func millimetres(x float64) float64 { return math.Round(x*1000) / 1000 }

// usualAir stands in where no room is near.
var usualAir = air{floor: 0, ceiling: 3}

// airAlong returns the air just inside a polygon's edges, or just outside them. Of several, it takes the lowest floor.
func (s Site) airAlong(corners []world.Vec2, inside bool) (lowest air, found bool) {
	const margin = 0.01
	area := 0.0
	for i, from := range corners {
		area += from.Cross(corners[(i+1)%len(corners)])
	}
	side := margin
	if inside != (area > 0) {
		side = -margin
	}
	lowest = usualAir
	for i, from := range corners {
		along := corners[(i+1)%len(corners)].Sub(from)
		for _, share := range []float64{0.5, 0.1, 0.9, 0.3, 0.7} {
			a, ok := s.airAt(from.Add(along.Scale(share)).Add(along.Left().Scale(side / along.Len())))
			if ok && a.ceiling > a.floor && (!found || a.floor < lowest.floor) {
				lowest, found = a, true
			}
		}
	}
	return lowest, found
}

var trailingNumber = regexp.MustCompile(`-\d+$`)

// freshID returns an id that begins with a word, and that nothing has: not even what a script has made.
func (m Map) freshID(s Site, word string) string {
	taken := map[string]bool{}
	for kind := world.KindMover; kind <= world.KindOpening; kind++ {
		for _, e := range m.entries(kind) {
			taken[m.String(e, "id")] = true
		}
	}
	for _, l := range s.State.Lights {
		taken[l.ID] = true
	}
	for _, p := range s.State.Sprites {
		taken[p.ID] = true
	}
	for n := 1; ; n++ {
		if id := fmt.Sprintf("%s-%d", trailingNumber.ReplaceAllString(word, ""), n); !taken[id] {
			return id
		}
	}
}

// add appends an entry with a fresh id, and with keys and values in turn.
func (m Map) add(s Site, kind world.Kind, word string, pairs ...any) (Entry, error) {
	e := Entry{kind, m.Len(listOf(kind))}
	pairs = append([]any{"id", m.freshID(s, word)}, pairs...)
	if err := m.Append(object(pairs...), listOf(kind)); err != nil {
		return e, err
	}
	return e, m.Wrap(e.Path()...)
}

// outermost returns the entry of a room or, if that is in others, of the first that is in none.
func (m Map) outermost(room string) Entry {
	e, _ := m.Find(world.Object{Kind: world.KindRoom, ID: room})
	for range m.Len(listOf(world.KindRoom)) {
		outer := m.String(e, "in")
		m.Get(&outer, e.Path("in", 0)...)
		if outer == "" {
			break
		}
		e, _ = m.Find(world.Object{Kind: world.KindRoom, ID: outer})
	}
	return e
}

// like returns keys and values in turn, as an entry has them.
func (m Map) like(e Entry, keys ...string) (pairs []any) {
	for _, key := range keys {
		pairs = append(pairs, key, raw(m.Text(e.Path(key)...)))
	}
	return pairs
}

func (m Map) wallMaterialOf(room string) string {
	e := m.outermost(room)
	return cmp.Or(m.Face(e, "wallMaterial"), m.Face(e, "material"))
}

// insetStep is how far the floor of a new room in another lies above that one's, so that it can be seen.
const insetStep = 0.25

// AddRoom adds a room in the one that it lies in, or else like the one that it touches.
func (m Map) AddRoom(s Site, corners []world.Vec2) (Entry, error) {
	if outer, inside := s.airAlong(corners, true); inside {
		return m.add(s, world.KindRoom, "room", "in", outer.room, "polygon", corners, "floor", outer.floor+insetStep)
	}
	beside, _ := s.airAlong(corners, false)
	model := m.outermost(beside.room)
	pairs := []any{"polygon", corners, "floor", beside.floor, "ceiling", beside.ceiling}
	pairs = append(pairs, "material", m.wallMaterialOf(beside.room))
	for _, key := range []string{"floorMaterial", "ceilingMaterial"} {
		if name := cmp.Or(m.Face(model, key), m.Face(model, "material")); name != m.wallMaterialOf(beside.room) {
			pairs = append(pairs, key, name)
		}
	}
	return m.add(s, world.KindRoom, "room", append(pairs, m.like(model, "light")...)...)
}

// AddSolid adds a block a metre high.
func (m Map) AddSolid(s Site, corners []world.Vec2) (Entry, error) {
	a, inside := s.airAlong(corners, true)
	if !inside {
		return Entry{}, errNoRoom
	}
	return m.add(s, world.KindSolid, "solid",
		"polygon", corners, "bottom", a.floor, "top", min(a.floor+1, a.ceiling), "material", m.wallMaterialOf(a.room))
}

var errNoRoom = errors.New("there is no room there")

// AddWall adds a thin wall from floor to ceiling.
func (m Map) AddWall(s Site, from, to world.Vec2) (Entry, error) {
	a, inside := s.airAt(from.Lerp(to, 0.5))
	if !inside {
		return Entry{}, errNoRoom
	}
	return m.add(s, world.KindWall, "wall",
		"from", from, "to", to, "bottom", a.floor, "top", a.ceiling, "material", m.wallMaterialOf(a.room))
}

// AddLight adds a light at a lamp's height.
func (m Map) AddLight(s Site, at world.Vec2) (Entry, error) {
	a, inside := s.airAt(at)
	if !inside {
		return Entry{}, errNoRoom
	}
	usual := world.NewLight().At.H
	return m.add(s, world.KindLight, "light", "x", at.X, "y", at.Y, "h", min(a.floor+usual, (a.floor+a.ceiling)/2))
}

// AddSprite adds a sprite that looks like the map's last. Without one, it is a billboard of a material with holes.
func (m Map) AddSprite(s Site, at world.Vec2) (Entry, error) {
	a, inside := s.airAt(at)
	if !inside {
		return Entry{}, errNoRoom
	}
	pairs := []any{"x", at.X, "y", at.Y}
	if lowest, _ := s.State.LowestFloor(at); millimetres(lowest) != a.floor {
		pairs = append(pairs, "h", a.floor)
	}
	if sprites := m.entries(world.KindSprite); len(sprites) > 0 {
		looks := m.like(sprites[len(sprites)-1], "character", "material", "size", "scale")
		return m.add(s, world.KindSprite, "sprite", append(pairs, looks...)...)
	}
	materials := s.State.World.Materials
	const plain = 1 // the built-in "default"
	chosen := max(slices.IndexFunc(materials, func(m world.Material) bool { return m.Blend == world.Masked }), plain)
	return m.add(s, world.KindSprite, "sprite", append(pairs, "material", materials[chosen].Name)...)
}

// AddDoor makes a room a door, of the material "door" if the map has one.
func (m Map) AddDoor(s Site, room Entry) (Entry, error) {
	material := ""
	if slices.ContainsFunc(s.State.World.Materials, func(m world.Material) bool { return m.Name == "door" }) {
		material = "door"
	}
	return m.add(s, world.KindMover, "door", "kind", "door", "room", m.String(room, "id"), "material", material)
}

// Copy adds a light or sprite like another, a step beside it.
func (m Map) Copy(s Site, e Entry, step world.Vec2) (Entry, error) {
	twin := Entry{e.Kind, m.Len(listOf(e.Kind))}
	var at world.Vec2
	m.Get(&at.X, e.Path("x")...)
	m.Get(&at.Y, e.Path("y")...)
	at = at.Add(step)
	id := m.freshID(s, cmp.Or(m.String(e, "id"), e.Kind.String()))
	if err := m.Append(m.Text(e.Path()...), listOf(e.Kind)); err != nil {
		return twin, err
	}
	return twin, errors.Join(m.Set(twin, "id", id), m.Set(twin, "x", at.X), m.Set(twin, "y", at.Y))
}
