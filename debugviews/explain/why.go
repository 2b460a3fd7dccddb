package explain

import (
	"fmt"
	"slices"

	"re2dlab/debugviews/internal/names"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// An Answer says why something is hidden or dark.
type Answer struct {
	Reason Reason `json:"reason"`
	// By is the author's id of the mover, room, solid or wall to blame, or the budget's name; "" if there is none.
	By     string        `json:"by"`
	Text   string        `json:"text"`
	At     *world.Vec3   `json:"at,omitempty"` // where it is stopped
	Source *jsonc.Source `json:"source,omitempty"`
}

// A Reason is the kind of an Answer.
type Reason string

// Why a room is hidden.
const (
	OutsideView Reason = "outside-view"
	BehindWall  Reason = "behind-wall"
	ShutDoor    Reason = "shut-door"
	Clipped     Reason = "clipped-at-opening"
	NoAir       Reason = "no-air" // solids fill it, or other rooms replace all of it
)

// Why a point gets nothing from a light.
const (
	OutOfRadius Reason = "out-of-radius"
	OutsideCone Reason = "outside-cone"
	NoOpenPath  Reason = "no-open-path"
	InShadow    Reason = "in-shadow"
	OverBudget  Reason = "over-budget"
	FacingAway  Reason = "facing-away"
	LightOff    Reason = "light-off"
	Outside     Reason = "outside-world" // the point or the light is not in the air
)

// blame answers with a surface, whose name takes the place of %s in the text.
func blame(s *world.State, reason Reason, id world.SurfaceID, at world.Vec3, text string) *Answer {
	_, by := names.Maker(s.World, id)
	source := s.World.Parts[s.World.Surfaces[id].Part].Source
	return &Answer{reason, by, fmt.Sprintf(text, names.Surface(s, id)), &at, &source}
}

// shutOnPath searches from some spans for a goal, through as few shut openings as it can, and
// blames the mover of the first. It returns nil if there is an open path, or none at all.
func shutOnPath(
	s *world.State, from []world.SpanID, goal func(world.SpanID) bool, usable func(world.OpeningID) bool,
) *Answer {
	w := s.World
	type step struct {
		span world.SpanID
		shut world.OpeningID // the first on the way here
	}
	var now, later []step
	for _, id := range from {
		now = append(now, step{id, world.None})
	}
	for seen := map[world.SpanID]bool{}; len(now) > 0; now, later = later, nil {
		for ; len(now) > 0; now = now[1:] {
			here := now[0]
			if seen[here.span] {
				continue
			}
			seen[here.span] = true
			if goal(here.span) {
				return blameMover(s, here.shut)
			}
			for id, beyond := range w.OpeningsOf(here.span) {
				switch _, open := s.OpeningOutline(id); {
				case !usable(id):
				case open:
					now = append(now, step{beyond, here.shut})
				case here.shut == world.None:
					later = append(later, step{beyond, id})
				default:
					later = append(later, step{beyond, here.shut})
				}
			}
		}
	}
	return nil
}

func blameMover(s *world.State, shut world.OpeningID) *Answer {
	if shut == world.None {
		return nil
	}
	w := s.World
	o := &w.Openings[shut]
	for _, p := range slices.Concat(o.Ceilings, o.Floors) {
		if id := w.Planes[p].Mover; id != world.None {
			ring, _ := s.OpeningOutline(shut)
			return moverAnswer(w, id, ring[0].Lerp(ring[2], 0.5))
		}
	}
	return nil
}

func moverAnswer(w *world.World, id world.MoverID, at world.Vec3) *Answer {
	m, state := &w.Movers[id], "in the way"
	if m.Kind == "door" {
		state = "shut"
	}
	a := &Answer{Reason: ShutDoor, By: m.ID, Text: fmt.Sprintf("%s %q is %s", m.Kind, m.ID, state), At: &at}
	for _, f := range w.Reshaped(id) {
		if w.MoverOf(f) == id {
			a.Source = new(w.Parts[w.Surfaces[f].Part].Source)
		}
	}
	return a
}
