package lab

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// A carrier moves a running state into a new version of its world. Things are matched by id. Of
// each value, what a script has changed stays and the rest follows the file, as in a fresh start.
type carrier struct {
	running *world.State
	// The two worlds as their files give them, with the movers where they now are.
	base, next *world.State
	keys       []world.Key        // that the running state gave to what its map made, by the key in base
	materials  []world.MaterialID // in next, by the id in running
}

// carry returns the state in another world, and the keys of what that world's map makes.
func carry(running *world.State, keys []world.Key, w *world.World) (*world.State, []world.Key) {
	c := &carrier{running: running, base: world.NewState(running.World), next: world.NewState(w), keys: keys}
	next := c.next
	next.Time, next.LastKey = running.Time, running.LastKey
	c.carryMaterials()
	c.carryDecals() // while the doors are shut, and all their faces show
	c.carryMovers()
	c.carryRooms()
	keys = nil
	next.Lights = carryList(c, &keys, c.base.Lights, running.Lights, next.Lights, lightName, func(l *world.Light) *world.Key { return &l.Key }, nil)
	sprites := slices.Clone(running.Sprites)
	for _, list := range [2][]world.Sprite{c.base.Sprites, sprites} {
		for i := range list {
			list[i].Material = c.material(list[i].Material)
		}
	}
	next.Sprites = carryList(c, &keys, c.base.Sprites, sprites, next.Sprites, spriteName, func(s *world.Sprite) *world.Key { return &s.Key }, c.stand)
	return next, keys
}

// What has no id is known by all that it is.
func lightName(l world.Light) string {
	if l.ID != "" {
		return "#" + l.ID
	}
	return fmt.Sprint(propsOfLight(&l))
}

func spriteName(s world.Sprite) string {
	if s.ID != "" {
		return "#" + s.ID
	}
	return fmt.Sprint(s.At.XY(), s.Character, s.Material)
}

// carryList merges the lights or sprites of the next map with the running ones, and appends the
// keys of the map's to keys. settle, if set, sees each that a script has made or changed.
func carryList[T comparable](c *carrier, keys *[]world.Key, base, running, next []T, name func(T) string, key func(*T) *world.Key, settle func(now, was *T)) (merged []T) {
	byName, byKey, scripted := map[string][]T{}, map[world.Key]T{}, map[string]bool{}
	for _, r := range running {
		byKey[*key(&r)] = r
	}
	fromMap := map[world.Key]bool{}
	for _, b := range base {
		*key(&b) = c.keys[*key(&b)-1]
		byName[name(b)], fromMap[*key(&b)] = append(byName[name(b)], b), true
	}
	keep := func(now, was T, changed bool) {
		if settle != nil && changed {
			settle(&now, &was)
		}
		merged = append(merged, now)
	}
	for _, r := range running {
		if !fromMap[*key(&r)] {
			scripted[name(r)] = name(r)[0] == '#'
			keep(r, r, true)
		}
	}
	for _, n := range next {
		if same := byName[name(n)]; len(same) > 0 {
			byName[name(n)], *key(&n) = same[1:], *key(&same[0])
			if r, ok := byKey[*key(&n)]; ok { // else a script has removed it
				keep(merge(same[0], r, n), r, r != same[0])
			}
		} else if *key(&n) = c.next.NewKey(); !scripted[name(n)] {
			merged = append(merged, n)
		}
		*keys = append(*keys, *key(&n))
	}
	slices.SortFunc(merged, func(a, b T) int { return cmp.Compare(*key(&a), *key(&b)) })
	return merged
}

// merge returns next with each value in which running differs from base.
func merge[T any](base, running, next T) T {
	var walk func(base, running, next reflect.Value)
	walk = func(base, running, next reflect.Value) {
		switch {
		case !next.CanSet() || base.Equal(running):
		case next.Kind() == reflect.Struct && next.Type() != reflect.TypeFor[world.Color]():
			for i := range next.NumField() {
				walk(base.Field(i), running.Field(i), next.Field(i))
			}
		default:
			next.Set(running)
		}
	}
	walk(reflect.ValueOf(base), reflect.ValueOf(running), reflect.ValueOf(&next).Elem())
	return next
}

// stand keeps a sprite on its floor when the floor has changed.
func (c *carrier) stand(now, was *world.Sprite) {
	if now.Raised {
		return
	}
	old, _ := c.running.LowestFloor(was.At.XY())
	if floor, ok := c.next.LowestFloor(now.At.XY()); ok && now.At.XY() == was.At.XY() && old != was.At.H {
		now.At.H = was.At.H + floor - old // a platform has carried it
	} else {
		c.next.Place(now, now.At.XY())
	}
}

func (c *carrier) material(id world.MaterialID) world.MaterialID {
	if id == world.None {
		return id
	}
	return c.materials[id]
}

func (c *carrier) carryMaterials() {
	worn := map[world.MaterialID]bool{} // by what a script may have made
	for _, s := range c.running.Sprites {
		worn[s.Material] = worn[s.Material] || s.Source == jsonc.Source{}
	}
	for _, d := range c.running.Decals {
		worn[d.Material] = true
	}
	list, ids := slices.Clone(c.next.Materials), map[string]world.MaterialID{}
	for id, m := range list {
		ids[m.Name] = world.MaterialID(id)
	}
	for i, m := range c.running.Materials {
		base := world.NewMaterial(m.Name)
		if i < len(c.base.Materials) {
			base = c.base.Materials[i]
		}
		id, ok := ids[m.Name]
		switch {
		case ok:
			list[id] = merge(base, m, list[id])
		case m != base || i >= len(c.base.Materials) || worn[world.MaterialID(i)]:
			id, list = world.MaterialID(len(list)), append(list, m)
		default:
			id = world.None
		}
		c.materials = append(c.materials, id)
	}
	c.next.Materials = list
}

// A decal stays if the new world has a surface this near to where it was, facing the same way.
const decalReach = 0.005

func (c *carrier) carryDecals() {
	for _, d := range c.running.Decals {
		if d.Material = c.material(d.Material); d.Surface != world.None {
			normal := c.base.World.Surfaces[d.Surface].Normal
			hit, ok := c.next.SurfaceAt(c.base.PointAt(d.Surface, d.U, d.V).Add(normal.Scale(decalReach / 8)))
			if !ok || hit.Distance > decalReach || c.next.World.Surfaces[hit.Surface].Normal.Dot(normal) < 0.999 {
				continue
			}
			d.Surface, d.U, d.V = hit.Surface, hit.U, hit.V
		}
		c.next.Decals = append(c.next.Decals, d)
	}
}

func (c *carrier) carryMovers() {
	motions := map[string]world.Motion{}
	for id, m := range c.running.Movers {
		motions[c.running.World.Movers[id].ID] = m
	}
	for _, s := range [2]*world.State{c.base, c.next} {
		for id, mover := range s.World.Movers {
			if m := motions[mover.ID]; m != (world.Motion{}) {
				s.Move(world.MoverID(id), m.Position, 0)
				s.Movers[id] = m
			}
		}
	}
}

func (c *carrier) carryRooms() {
	for _, old := range slices.Sorted(maps.Keys(c.running.Rooms)) {
		if id, err := findRoom(c.next.World, c.running.World.Rooms[old].ID); err == nil {
			c.next.SetRoom(id, c.running.Rooms[old].Light, c.running.Rooms[old].Fog)
		}
	}
}
