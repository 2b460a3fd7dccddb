package golden

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"re2dlab/lab/golden/internal/plate"
)

const (
	// mostShare is the share of the changed pixels that makes one room or material the place of a change.
	mostShare = 0.9
	// movedShare is the share of them that must have moved for geometry to be the cause.
	// A door that opens changes more by its light than by itself.
	movedShare = 0.02
	// maxNamed bounds a list of names in a sentence.
	maxNamed = 3
)

// A cause is why two pictures differ, as a sentence and as a key to group by.
type cause struct {
	sentence, key string
	moved         int
}

// A tally counts pixels by a name.
type tally map[string]int

// top returns the commonest name and its share.
func (t tally) top() (name string, share float64) {
	total := 0
	for i, n := range slices.Sorted(maps.Keys(t)) {
		if total += t[n]; i == 0 || t[n] > t[name] {
			name = n
		}
	}
	return name, float64(t[name]) / float64(max(total, 1))
}

// A census says whose the changed pixels are.
type census struct {
	rooms, materials tally
	movers           tally // the things of the pixels whose depth has changed
	swaps            tally // "material a became b"
	moved            int
}

func takeCensus(golden, candidate *plate.Plate, pixels []int) census {
	type change struct {
		was, is int32
		moved   int // the sign of the change in depth
	}
	changes := map[change]int{}
	for _, i := range pixels {
		c := change{was: golden.Owner[i], is: candidate.Owner[i]}
		if abs(candidate.Depth[i]-golden.Depth[i]) > depthSlack {
			c.moved = cmp.Compare(candidate.Depth[i], golden.Depth[i])
		}
		changes[c]++
	}
	all := census{rooms: tally{}, materials: tally{}, movers: tally{}, swaps: tally{}}
	for c, n := range changes {
		was, owner := golden.Owners[c.was], candidate.Owners[c.is]
		if c.moved > 0 {
			owner = was // the nearer of the two is what came or went
		}
		all.rooms[owner.Room] += n
		all.materials[owner.Material] += n
		if c.moved != 0 {
			all.movers[owner.Thing] += n
			all.moved += n
		} else if was.Material != owner.Material && was.Thing == owner.Thing {
			all.swaps[fmt.Sprintf("material %s became %s", was.Material, owner.Material)] += n
		}
	}
	return all
}

// place returns words such as "all in room hall, material brick".
func (c *census) place() string {
	room, share := c.rooms.top()
	where := "in room " + room
	if room == "" {
		where = "outside every room"
	}
	if len(c.rooms) == 1 {
		where = "all " + where
	} else {
		where = percent(share) + " " + where
	}
	switch material, share := c.materials.top(); {
	case material == "":
		return where
	case len(c.materials) == 1:
		return where + ", material " + material
	case share >= mostShare:
		return fmt.Sprintf("%s, %s material %s", where, percent(share), material)
	}
	return fmt.Sprintf("%s, %d materials", where, len(c.materials))
}

// percent rounds down, so that 100% is never said of less than all.
func percent(share float64) string { return fmt.Sprintf("%d%%", int(100*share)) }

// explain names the cause of the changed pixels, of which there is at least one.
func explain(golden, candidate *plate.Plate, changed, cracks []int) cause {
	sentence := fmt.Sprintf("%d px changed", len(changed))
	if golden.Depth == nil || candidate.Depth == nil {
		return cause{sentence: sentence, key: "colour"}
	}
	c := takeCensus(golden, candidate, changed)
	edits := editedInputs(golden, candidate, &c)
	material, materialShare := c.materials.top()
	room, roomShare := c.rooms.top()
	mover, moverShare := c.movers.top()
	swap, _ := c.swaps.top()

	parts := []string{sentence + ", " + c.place(), "geometry unchanged"}
	geometry := "geometry"
	if c.moved > 0 {
		parts[1] = fmt.Sprintf("geometry changed in %d px", c.moved)
		if moverShare > 0.5 {
			parts[1] += fmt.Sprintf(", %s of them %s", strings.Replace(percent(moverShare), "100%", "all", 1), mover)
			geometry += " of " + mover
		}
	}
	if len(cracks) > 0 {
		width, first := golden.Picture.Rect.Dx(), cracks[0]
		parts[1] = fmt.Sprintf("a crack of %d px, from (%d, %d) in %s", len(cracks), first%width, first/width, golden.Owners[golden.Owner[first]].Thing)
	}
	swapped := 2*c.swaps[swap] > len(changed)
	if swapped {
		parts = append(parts, swap)
	}
	if len(edits) > 0 {
		parts = append(parts, "edited: "+list(edits))
	}
	if golden.Device != candidate.Device {
		parts = append(parts, "approved on "+golden.Device)
	}

	key := "shading"
	switch {
	case len(edits) > 0 && (edits[0] == cameraInput || edits[0] == viewInput):
		key = edits[0]
	case len(cracks) > 0 && 2*len(cracks) >= c.moved:
		key = "crack"
	case float64(c.moved) >= movedShare*float64(len(changed)):
		key = geometry
	case swapped:
		key = swap
	case len(edits) > 0:
		key = strings.Join(edits, ", ")
	case materialShare >= mostShare && material != "":
		key = materialInput + material
	case roomShare >= mostShare && room != "":
		key = "room " + room
	}
	return cause{strings.Join(parts, "; "), key, c.moved}
}

// editedInputs lists what went into the two pictures differently. Another camera or view changes
// what else goes in, so it is named alone.
func editedInputs(golden, candidate *plate.Plate, c *census) (names []string) {
	for _, name := range []string{cameraInput, viewInput} {
		if golden.Inputs[name] != candidate.Inputs[name] {
			return []string{name}
		}
	}
	all := map[string]uint32{}
	maps.Copy(all, golden.Inputs)
	maps.Copy(all, candidate.Inputs)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		was, before := golden.Inputs[name]
		is, after := candidate.Inputs[name]
		// Other things come and go with what is in view, or with the version that approved.
		comesAndGoes := c.moved == 0 && strings.HasPrefix(name, lightInput)
		if was != is && (before && after || comesAndGoes) {
			names = append(names, name)
		}
	}
	return names
}

func list(names []string) string {
	if len(names) > maxNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNamed], ", "), len(names)-maxNamed)
	}
	return strings.Join(names, ", ")
}
