// Package migrate moves a running State into a new version of its world. Things are matched by id.
// Of each value, what a script has changed stays and the rest follows the file, as in a fresh start.
package migrate

import (
	"maps"
	"slices"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// A migration is one move.
type migration struct {
	running *world.State
	// The two worlds as their files give them, with the movers where they now are.
	base, next *world.State
	keys       []world.Key        // that the running state gave to what its map made, by the key in base
	nextKeys   []world.Key        // the same for the next map
	materials  []world.MaterialID // in next, by the id in running
}

// State returns the running state as it is in another world. mapKeys are the keys that it gave to
// its map's own lights and then sprites; the same list for the other world is returned too.
func State(running *world.State, mapKeys []world.Key, w *world.World) (*world.State, []world.Key) {
	m := &migration{running: running, base: world.NewState(running.World), next: world.NewState(w), keys: mapKeys}
	m.next.Time = running.Time
	m.next.LastKey = running.LastKey
	m.moveMaterials()
	m.moveDecals() // while the doors are shut, and all their faces show
	m.moveMovers()
	m.moveRooms()
	m.moveLights()
	m.moveSprites()
	return m.next, m.nextKeys
}

func (m *migration) moveLights() {
	lights := listKind[world.Light]{name: lightName, key: func(l *world.Light) *world.Key { return &l.Key }}
	m.next.Lights = lights.merge(m, m.base.Lights, m.running.Lights, m.next.Lights)
}

func (m *migration) moveSprites() {
	running := slices.Clone(m.running.Sprites)
	for _, list := range [2][]world.Sprite{m.base.Sprites, running} {
		for i := range list {
			list[i].Material = m.material(list[i].Material)
		}
	}
	sprites := listKind[world.Sprite]{
		name:   spriteName,
		key:    func(s *world.Sprite) *world.Key { return &s.Key },
		settle: m.stand,
	}
	m.next.Sprites = sprites.merge(m, m.base.Sprites, running, m.next.Sprites)
}

// stand keeps a sprite on its floor when the floor has changed.
func (m *migration) stand(now, was *world.Sprite) {
	if now.Raised {
		return
	}
	oldFloor, _ := m.running.LowestFloor(was.At.XY())
	floor, ok := m.next.LowestFloor(now.At.XY())
	if ok && now.At.XY() == was.At.XY() && oldFloor != was.At.H {
		now.At.H = was.At.H + floor - oldFloor // a platform has carried it
	} else {
		m.next.Place(now, now.At.XY())
	}
}

func (m *migration) material(id world.MaterialID) world.MaterialID {
	if id == world.None {
		return id
	}
	return m.materials[id]
}

func (m *migration) moveMaterials() {
	worn := map[world.MaterialID]bool{} // by what a script may have made
	for _, s := range m.running.Sprites {
		if s.Source == (jsonc.Source{}) {
			worn[s.Material] = true
		}
	}
	for _, d := range m.running.Decals {
		worn[d.Material] = true
	}
	list := slices.Clone(m.next.Materials)
	ids := map[string]world.MaterialID{}
	for id, material := range list {
		ids[material.Name] = world.MaterialID(id)
	}
	for i, running := range m.running.Materials {
		fromMap := i < len(m.base.Materials)
		base := world.NewMaterial(running.Name)
		if fromMap {
			base = m.base.Materials[i]
		}
		id, ok := ids[running.Name]
		switch {
		case ok:
			list[id] = merge(base, running, list[id])
		case running != base || !fromMap || worn[world.MaterialID(i)]:
			id = world.MaterialID(len(list))
			list = append(list, running)
		default:
			id = world.None
		}
		m.materials = append(m.materials, id)
	}
	m.next.Materials = list
}

// A decal stays if the new world has a surface this near to where it was, facing the same way.
const decalReach = 0.005

func (m *migration) moveDecals() {
	for _, d := range m.running.Decals {
		d.Material = m.material(d.Material)
		if d.Surface != world.None {
			normal := m.base.World.Surfaces[d.Surface].Normal
			hit, ok := m.next.SurfaceAt(m.base.PointAt(d.Surface, d.U, d.V).Add(normal.Scale(decalReach / 8)))
			if !ok || hit.Distance > decalReach || m.next.World.Surfaces[hit.Surface].Normal.Dot(normal) < 0.999 {
				continue
			}
			d.Surface = hit.Surface
			d.U, d.V = hit.U, hit.V
		}
		m.next.Decals = append(m.next.Decals, d)
	}
}

func (m *migration) moveMovers() {
	motions := map[string]world.Motion{}
	for id, motion := range m.running.Movers {
		motions[m.running.World.Movers[id].ID] = motion
	}
	for _, s := range [2]*world.State{m.base, m.next} {
		for id, mover := range s.World.Movers {
			if motion := motions[mover.ID]; motion != (world.Motion{}) {
				s.Move(world.MoverID(id), motion.Position, 0)
				s.Movers[id] = motion
			}
		}
	}
}

func (m *migration) moveRooms() {
	for _, old := range slices.Sorted(maps.Keys(m.running.Rooms)) {
		if id, err := m.next.World.FindRoom(m.running.World.Rooms[old].ID); err == nil {
			m.next.SetRoom(id, m.running.Rooms[old].Light, m.running.Rooms[old].Fog)
		}
	}
}
