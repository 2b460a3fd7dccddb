package explain

import (
	"fmt"
	"image"
	"slices"

	"re2dlab/debugviews/internal/names"
	"re2dlab/renderer"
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

// verdicts are what the renderer has decided about the lights of a frame.
type verdicts struct {
	renderer.Lighting
	dropped []renderer.Drop
	inUse   []renderer.LightInUse
}

func verdictsOf(found *renderer.Inspection, settings *renderer.Settings) *verdicts {
	return &verdicts{settings.Lighting, found.Dropped, found.Lights}
}

func (v *verdicts) cut(l *world.Light, budget string) bool {
	return slices.ContainsFunc(v.dropped, func(d renderer.Drop) bool { return d.Key == l.Key && d.Budget == budget })
}

// crowdedOut reports whether more important lights have used up a span's budget.
func (v *verdicts) crowdedOut(s *world.State, l *world.Light, span world.SpanID) bool {
	ahead := 0
	for _, u := range v.inUse {
		if s.Lights[u.Index].Key == l.Key {
			return ahead >= v.MaxLightsPerSpan
		}
		if _, there := slices.BinarySearch(u.Spans, span); there {
			ahead++
		}
	}
	return false
}

// WhyUnlit tells why one of a frame's lights, given by its place in State.Lights, gives nothing to
// a point of the air. It returns nil if it does give.
func WhyUnlit(r *renderer.Renderer, frame renderer.Frame, light int, p world.Vec3) (*Answer, error) {
	frame = frame.Complete()
	frame.View = renderer.View{Channel: renderer.Depth}
	found, err := r.Inspect(&frame, image.Rect(0, 0, 1, 1))
	if err != nil {
		return nil, err
	}
	return whyUnlit(frame.State, &frame.State.Lights[light], p, verdictsOf(found, frame.Settings)), nil
}

func whyUnlit(s *world.State, l *world.Light, p world.Vec3, v *verdicts) *Answer {
	from, seat := s.Seat(l.At)
	_, span := s.Seat(p)
	switch distance := p.Sub(from).Len(); {
	case distance >= l.Radius:
		return &Answer{Reason: OutOfRadius, Text: fmt.Sprintf("the point is %.2f m from %s, whose radius is %.4g m", distance, names.Light(l), l.Radius)}
	case !v.Shines():
		return &Answer{Reason: LightOff, Text: "dynamic lights are switched off"}
	case l.Power(s.Time) <= 0 || l.Color == world.Color{}:
		return &Answer{Reason: LightOff, Text: names.Light(l) + " has no intensity"}
	case seat == world.None:
		return buried(s, l.At, names.Light(l))
	case span == world.None:
		return buried(s, p, "the point")
	}
	var sight world.Sight
	sight.Flood(s, from, seat, l.Radius)
	hit, stopped := s.Trace(from, p, true)
	if !sight.Sees(span) {
		within := func(id world.OpeningID) bool {
			ring, _ := s.OpeningOutline(id)
			return nearSegment(from, ring) < l.Radius
		}
		if a := shutOnPath(s, []world.SpanID{seat}, func(id world.SpanID) bool { return id == span }, within); a != nil {
			a.Reason, a.Text = NoOpenPath, "no open path leads there from the light: "+a.Text
			return a
		}
		if stopped {
			return blame(s, NoOpenPath, hit.Surface, hit.Point, "no opening within the light's radius leads there; %s is in the way")
		}
	}
	if l.Shadow && v.Shadows != renderer.NoShadows && !v.cut(l, "maxShadowedLights") && !s.Clear(from, p) {
		return blame(s, InShadow, hit.Surface, hit.Point, "the point is in the shadow of %s")
	}
	budget := "maxLights"
	if v.crowdedOut(s, l, span) {
		budget = "maxLightsPerSpan"
	} else if !v.cut(l, budget) {
		return nil
	}
	return &Answer{Reason: OverBudget, By: budget, Text: fmt.Sprintf("%s would reach it, but more important lights have used up %s", names.Light(l), budget)}
}

func buried(s *world.State, p world.Vec3, what string) *Answer {
	a := &Answer{Reason: Outside, Text: what + " is not in any room's air"}
	if near, ok := s.SurfaceAt(p); ok {
		a = blame(s, Outside, near.Surface, near.Point, "%s")
		a.Text = fmt.Sprintf("%s is not in any room's air: it is %.2f m behind %s", what, near.Distance, a.Text)
	}
	return a
}

// nearSegment returns the distance on the plan from a point to an opening.
func nearSegment(p world.Vec3, ring [4]world.Vec3) float64 {
	a, d := ring[0].XY(), ring[1].XY().Sub(ring[0].XY())
	t := min(1, max(0, p.XY().Sub(a).Dot(d)/max(d.Dot(d), 1e-18)))
	return a.Add(d.Scale(t)).Sub(p.XY()).Len()
}

// shutOnPath searches from some spans for a goal, through as few shut openings as it can, and
// blames the mover of the first. It returns nil if there is an open path, or none at all.
func shutOnPath(s *world.State, from []world.SpanID, goal func(world.SpanID) bool, usable func(world.OpeningID) bool) *Answer {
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
			if seen[here.span] = true; goal(here.span) {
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
