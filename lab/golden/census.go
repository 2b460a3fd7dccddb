package golden

import (
	"fmt"
	"maps"
	"slices"

	"re2dlab/lab/golden/internal/inputs"
)

// mostShare is the share of the changed pixels that makes one material the place of a change.
const mostShare = 0.9

// A tally counts pixels by a name.
type tally map[string]int

// top returns the commonest name and its share.
func (t tally) top() (name string, share float64) {
	total := 0
	for i, other := range slices.Sorted(maps.Keys(t)) {
		total += t[other]
		if i == 0 || t[other] > t[name] {
			name = other
		}
	}
	return name, float64(t[name]) / float64(max(total, 1))
}

// percent rounds down, so that 100% is never said of less than all.
func percent(share float64) string {
	if share == 1 {
		return "all"
	}
	return fmt.Sprintf("%d%%", int(100*share))
}

// place says whose the changed pixels are, in words such as "all in room hall, material brick".
func (c *comparison) place() string {
	rooms, materials := tally{}, tally{}
	for _, i := range c.blamed {
		owner := nearerOwner(c.golden, c.candidate, i)
		rooms[owner.Room]++
		materials[owner.Material]++
	}
	room, share := rooms.top()
	where := percent(share) + " in room " + room
	if room == "" {
		where = percent(share) + " outside every room"
	}
	material, share := materials.top()
	switch {
	case material == "":
		return where
	case share == 1:
		return where + ", material " + inputs.MaterialName(material)
	case share >= mostShare:
		return fmt.Sprintf("%s, %s material %s", where, percent(share), inputs.MaterialName(material))
	}
	return fmt.Sprintf("%s, %d materials", where, len(materials))
}

// movedThings counts the pixels whose depth has changed by what they belong to: all of them, and
// those that none of the edits explains.
func (c *comparison) movedThings() (all, unexplained tally) {
	all, unexplained = tally{}, tally{}
	explained := map[[2]int32]bool{} // by the owners before and after
	for _, i := range c.geometry.moved {
		owners := [2]int32{c.golden.Owner[i], c.candidate.Owner[i]}
		if _, known := explained[owners]; !known {
			was, is := c.golden.Owners[owners[0]], c.candidate.Owners[owners[1]]
			moves := func(e inputs.Edit) bool { return e.Moves(was) || e.Moves(is) }
			explained[owners] = slices.ContainsFunc(c.edits, moves)
		}
		thing := nearerOwner(c.golden, c.candidate, i).Thing
		all[thing]++
		if !explained[owners] {
			unexplained[thing]++
		}
	}
	return all, unexplained
}

// swappedMaterials lists, as "material a became b", the materials that have taken another's place
// on one thing. Only a golden of format 1 needs it, as it does not know the parts of the map.
func (c *comparison) swappedMaterials() []string {
	swaps := tally{}
	for _, i := range c.changed {
		was, is := c.golden.Owners[c.golden.Owner[i]], c.candidate.Owners[c.candidate.Owner[i]]
		still := abs(c.golden.Depth[i]-c.candidate.Depth[i]) <= depthSlack
		from, to := inputs.MaterialName(was.Material), inputs.MaterialName(is.Material)
		if still && was.Thing == is.Thing && from != to {
			swaps[fmt.Sprintf("material %s became %s", from, to)]++
		}
	}
	// Fewer are pixels that have tipped over the edge between two of the thing's faces.
	few := otherKind.edges.of(c.pixels())
	maps.DeleteFunc(swaps, func(_ string, pixels int) bool { return pixels <= few })
	return slices.Sorted(maps.Keys(swaps))
}
