package export

import (
	"slices"

	"re2dlab/world"
)

// Pictures lists the pictures of a state's materials: those that are in use, and the others.
// A material is in use if the sky, a surface, a sprite or a decal wears it, if named is true of its
// name, or if one of those turns into it.
func Pictures(s *world.State, named func(material string) bool) (used, unused []string) {
	ids := make(map[string]world.MaterialID, len(s.Materials))
	for id := range s.Materials {
		ids[s.Materials[id].Name] = world.MaterialID(id)
	}
	worn := make([]bool, len(s.Materials))
	wear := func(id world.MaterialID) {
		for known := id != world.None; known && !worn[id]; id, known = ids[s.Materials[id].Next] {
			worn[id] = true
		}
	}
	wear(world.Sky)
	for i := range s.World.Surfaces {
		wear(s.World.Surfaces[i].Material)
	}
	for i := range s.Sprites {
		wear(s.Sprites[i].Material)
	}
	for i := range s.Decals {
		wear(s.Decals[i].Material)
	}
	for name, id := range ids {
		if named(name) {
			wear(id)
		}
	}

	inUse := map[string]bool{}
	for id, m := range s.Materials {
		for _, picture := range [...]string{m.Albedo, m.Normal, m.Emissive} {
			inUse[picture] = inUse[picture] || worn[id]
		}
	}
	delete(inUse, "")
	for picture, isUsed := range inUse {
		if isUsed {
			used = append(used, picture)
		} else {
			unused = append(unused, picture)
		}
	}
	slices.Sort(used)
	slices.Sort(unused)
	return used, unused
}
