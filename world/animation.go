package world

import (
	"math"
	"slices"
)

// maxFrames bounds the run of materials in one animation.
const maxFrames = 256

// An Animation is a material that shows its own pictures, then those of its Next, of that one's
// Next and so on, and starts over where the run ends or repeats. All else stays its own.
type Animation struct {
	frames []MaterialID
	ends   []float64 // the time at which each frame ends
}

// Animations returns the animation of each material that has one.
func Animations(materials []Material) (all []Animation) {
	var ids map[string]MaterialID
	for i := range materials {
		if materials[i].Next == "" {
			continue
		}
		if ids == nil {
			ids = make(map[string]MaterialID, len(materials))
			for id := range materials {
				ids[materials[id].Name] = MaterialID(id)
			}
		}
		var a Animation
		end := 0.0
		for id, ok := MaterialID(i), true; ok && len(a.frames) < maxFrames && !slices.Contains(a.frames, id); {
			end += materials[id].Seconds
			a.frames, a.ends = append(a.frames, id), append(a.ends, end)
			next := materials[id].Next
			id, ok = ids[next]
			ok = ok && next != ""
		}
		all = append(all, a)
	}
	return all
}

// Material returns the material that is animated.
func (a *Animation) Material() MaterialID { return a.frames[0] }

// At returns the material whose pictures show at a time.
func (a *Animation) At(time float64) MaterialID {
	i, _ := slices.BinarySearch(a.ends, math.Mod(time+timeTolerance, a.ends[len(a.ends)-1]))
	return a.frames[min(i, len(a.frames)-1)]
}
