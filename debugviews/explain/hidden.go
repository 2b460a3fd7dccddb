package explain

import (
	"fmt"
	"slices"

	"re2dlab/world"
)

// SpansOfRoom lists the spans of a room and of the rooms in it.
func SpansOfRoom(w *world.World, room world.RoomID) (spans []world.SpanID) {
	for id := range w.Spans {
		for zone := w.Spans[id].Zone; zone != world.None; zone = w.Zones[zone].Outer {
			if w.Zones[zone].Room == room {
				spans = append(spans, world.SpanID(id))
				break
			}
		}
	}
	return spans
}

// mostSamples bounds the rays that look for what hides a place.
const mostSamples = 4000

// WhyHidden tells why the walk from a lens lists none of some spans, or returns nil if it lists one.
func WhyHidden(s *world.State, lens *world.Lens, spans []world.SpanID) *Answer {
	if len(spans) == 0 {
		return &Answer{Reason: NoAir, Text: "it has no air of its own"}
	}
	var sight world.Sight
	if sight.Look(s, lens, true); slices.ContainsFunc(spans, sight.Sees) {
		return nil
	}
	samples := samplesInView(s, lens, spans)
	if len(samples) == 0 || sight.Outside {
		return &Answer{Reason: OutsideView, Text: "it lies outside the field of view"}
	}
	goal := func(id world.SpanID) bool { return slices.Contains(spans, id) }
	var hits []world.Hit
	for _, p := range samples {
		if hit, ok := s.Trace(lens.Eye, p, true); ok {
			hits = append(hits, hit)
		}
	}
	if a := doorThatHides(s, lens, hits, goal); a != nil {
		return a
	}
	_, home := s.AmbienceAt(lens.Eye)
	door := shutOnPath(s, []world.SpanID{home}, goal, func(world.OpeningID) bool { return true })
	if len(hits) == 0 {
		return door // it is itself a shut door, whose samples have no air around them
	}
	hit := commonest(s.World, hits)
	if a := clippedAt(s, lens, &sight, hit, goal); a != nil {
		return a
	}
	a := blame(s, BehindWall, hit.Surface, hit.Point, "it is behind %s")
	if door != nil {
		a.Text += "; besides, on the way there " + door.Text
	}
	return a
}

// samplesInView returns points spread through the spans that lie in the frustum.
func samplesInView(s *world.State, lens *world.Lens, spans []world.SpanID) (samples []world.Vec3) {
	w, frustum := s.World, lens.Frustum()
	for _, id := range spans {
		cell := w.Cells[w.Spans[id].Cell]
		for _, height := range [...]float64{0.02, 0.25, 0.5, 0.75, 0.98} {
			var ring []world.Vec3
			for _, e := range w.Edges[cell.Edges.First:cell.Edges.End] {
				floor, ceiling := s.SpanHeights(id, w.Vertices[e.From])
				ring = append(ring, w.Vertices[e.From].At(floor+max(ceiling-floor, 0.1)*height))
			}
			for _, side := range frustum {
				ring = world.Clip(nil, ring, 0, side.At)
			}
			var middle world.Vec3
			for _, p := range ring {
				middle = middle.Add(p.Scale(1 / float64(len(ring))))
			}
			for i, p := range ring {
				side := p.Lerp(ring[(i+1)%len(ring)], 0.5)
				samples = append(samples, middle.Lerp(p, 0.95), middle.Lerp(p, 0.4))
				samples = append(samples, middle.Lerp(side, 0.95), middle.Lerp(side, 0.2))
			}
		}
	}
	if len(samples) <= mostSamples {
		return samples
	}
	for i := range mostSamples {
		samples[i] = samples[i*len(samples)/mostSamples]
	}
	return samples[:mostSamples]
}

// doorThatHides blames the nearest mover in the way, if the place would be seen with it, or with
// it and all other doors, moved.
func doorThatHides(s *world.State, lens *world.Lens, hits []world.Hit, goal func(world.SpanID) bool) *Answer {
	w := s.World
	var sight world.Sight
	sight.Look(s, lens, true)
	var suspects []world.Hit
	suspect := func(h world.Hit) {
		m := w.MoverOf(h.Surface)
		sameMover := func(o world.Hit) bool { return w.MoverOf(o.Surface) == m }
		if m != world.None && !slices.ContainsFunc(suspects, sameMover) {
			suspects = append(suspects, h)
		}
	}
	for _, h := range hits {
		suspect(h)
	}
	// A narrow door may be missed by every ray.
	for _, id := range sight.Surfaces {
		box := w.SurfaceBounds(id)
		suspect(world.Hit{Surface: id, Point: box.Min.Lerp(box.Max, 0.5)})
	}
	seen := func(moved *world.State) bool {
		sight.Look(moved, lens, true)
		return slices.ContainsFunc(sight.Spans, goal)
	}
	for _, others := range [2]bool{false, true} {
		for _, h := range suspects {
			id, moved := w.MoverOf(h.Surface), s.Clone()
			for other := range w.Movers {
				if others && world.MoverID(other) != id && w.Movers[other].Kind == "door" {
					moved.Move(world.MoverID(other), 1, 0)
				}
			}
			if others && seen(moved) {
				continue // not this one's doing
			}
			for _, position := range [2]float64{1, 0} {
				if moved.Move(id, position, 0); seen(moved) {
					a := moverAnswer(w, id, h.Point)
					if at := s.Movers[id].Position; w.Movers[id].Kind == "door" && at > 0 {
						a.Text = fmt.Sprintf("door %q is only %.0f%% open", a.By, 100*at)
					}
					return a
				}
			}
		}
	}
	return nil
}

// commonest returns a hit on the thing that stops the most rays.
func commonest(w *world.World, hits []world.Hit) world.Hit {
	type thing struct {
		part world.PartID
		kind world.SurfaceKind
	}
	counts, best, most := map[thing]int{}, hits[0], 0
	for _, h := range hits {
		key := thing{w.Surfaces[h.Surface].Part, w.Surfaces[h.Surface].Kind}
		if counts[key]++; counts[key] > most {
			best, most = h, counts[key]
		}
	}
	return best
}

// clippedAt blames an opening between two rooms if the way to the place leads through it, the eye
// sees through it, and yet its edges leave the place out.
func clippedAt(
	s *world.State, lens *world.Lens, sight *world.Sight, hit world.Hit, goal func(world.SpanID) bool,
) *Answer {
	w := s.World
	_, home := s.AmbienceAt(lens.Eye)
	// Each span remembers the last doorway in sight on its shortest open path.
	doorway, queue := map[world.SpanID]Crossing{home: {Opening: world.None}}, []world.SpanID{home}
	for ; len(queue) > 0 && !goal(queue[0]); queue = queue[1:] {
		for id, beyond := range w.OpeningsOf(queue[0]) {
			ring, open := s.OpeningOutline(id)
			if _, seen := doorway[beyond]; seen || !open {
				continue
			}
			doorway[beyond] = doorway[queue[0]]
			queue = append(queue, beyond)
			from, to := outermost(w, queue[0]), outermost(w, beyond)
			if from == to || !slices.Contains(sight.Passed, id) {
				continue
			}
			if last := doorway[beyond].Opening; last == world.None || narrower(s, id, last, lens.Eye) {
				middle := ring[0].Lerp(ring[2], 0.5)
				doorway[beyond] = Crossing{Opening: id, From: w.Rooms[from].ID, To: w.Rooms[to].ID, Point: middle}
			}
		}
	}
	if len(queue) == 0 || doorway[queue[0]].Opening == world.None {
		return nil
	}
	c := doorway[queue[0]]
	a := blame(s, Clipped, hit.Surface, c.Point, "%s")
	const format = "it is outside what the opening from %q into %q lets through; the line to it meets %s"
	a.By = c.To
	a.Text = fmt.Sprintf(format, c.From, c.To, a.Text)
	return a
}

// outermost returns the room that a span's room lies in, or that room itself.
func outermost(w *world.World, span world.SpanID) world.RoomID {
	zone := w.Zones[w.Spans[span].Zone]
	for zone.Outer != world.None {
		zone = w.Zones[zone.Outer]
	}
	return zone.Room
}

// narrower reports whether one opening fills clearly less of the view than another.
func narrower(s *world.State, a, b world.OpeningID, eye world.Vec3) bool {
	size := func(id world.OpeningID) float64 {
		ring, _ := s.OpeningOutline(id)
		return ring[0].Sub(eye).Unit().Sub(ring[2].Sub(eye).Unit()).Len()
	}
	return size(a) < 0.7*size(b)
}
