// Package volumes shows a light's shadows as geometry: what casts each, its sides, and where its edges land.
// It needs no GPU.
package volumes

import (
	"cmp"
	"slices"

	"re2dlab/debugviews/internal/names"
	"re2dlab/renderer"
	"re2dlab/world"
)

// A Volume is the shadow of one convex caster, or of the whole rectangle of a cut-out.
type Volume struct {
	Caster string       `json:"caster"` // such as `solid "pillar"`
	Cutout bool         `json:"cutout"` // its picture decides which light passes
	Ring   []world.Vec3 `json:"ring"`   // the caster's outline, as the light sees it
	// Sides run from the ring's corners away from the light, and Edges are where the sides land on the world.
	Sides []Segment `json:"sides"`
	Edges []Segment `json:"edges"`
	// Lines are the sides, the ring and the edges, cut where they pass out of the eye's sight.
	Lines []Line `json:"-"`
}

// A Segment is a straight line between two points.
type Segment [2]world.Vec3

// Middle returns the middle of the caster.
func (v *Volume) Middle() (middle world.Vec3) {
	for _, p := range v.Ring {
		middle = middle.Add(p.Scale(1 / float64(len(v.Ring))))
	}
	return middle
}

// Outline returns the sides of the ring.
func (v *Volume) Outline() []Segment {
	sides := make([]Segment, len(v.Ring))
	for i, corner := range v.Ring {
		sides[i] = Segment{corner, v.Ring[(i+1)%len(v.Ring)]}
	}
	return sides
}

// Most is how many volumes Find returns: those nearest to the eye.
const Most = 256

// Find returns the volumes that shade something in a frame from one of its lights, the nearest first, and
// how many there are in all.
func Find(survey *renderer.Survey, f renderer.Frame, light *world.Light) (found []Volume, total int, err error) {
	casters, err := survey.Casters(&f, light.Key)
	found = []Volume{}
	for _, c := range casters {
		found = append(found, Volume{Caster: names.Thing(f.State, c.Owner), Cutout: c.Cutout, Ring: c.Ring})
	}
	eye := world.Vec3{X: f.Camera.X, Y: f.Camera.Y, H: f.Camera.H}
	slices.SortStableFunc(found, func(a, b Volume) int {
		return cmp.Compare(a.Middle().Sub(eye).Len(), b.Middle().Sub(eye).Len())
	})
	found = found[:min(len(found), Most)]
	t := tracer{state: f.State, light: light}
	if !light.Sun {
		t.seat, _ = f.State.Seat(light.At)
	}
	for i := range found {
		t.extrude(&found[i])
		found[i].Lines = linesOf(&found[i], f.State, eye)
	}
	return found, len(casters), err
}

// A tracer follows a light past its casters.
type tracer struct {
	state *world.State
	light *world.Light
	seat  world.Vec3
}

// A landing is where the light that grazes a point ends.
type landing struct {
	at      world.Vec3
	surface world.SurfaceID // None if it ends at the light's radius
	blocked bool            // no light passes the point
}

const (
	// clearance is how far outside a caster a ray passes, in metres.
	clearance = 0.002
	// sunReach is how far a sun's shadow is followed, in metres.
	sunReach = 200
	// A side is halved this often at most, to find where its edge passes from one surface to another.
	mostHalvings = 7
	// It is halved this often in any case, since something may stand between two rays that land alike.
	leastHalvings = 2
)

func (t *tracer) extrude(v *Volume) {
	middle := v.Middle()
	outside := func(p world.Vec3) world.Vec3 { return p.Add(p.Sub(middle).Unit().Scale(clearance)) }
	for i, corner := range v.Ring {
		from, to := outside(corner), outside(v.Ring[(i+1)%len(v.Ring)])
		first := t.land(from)
		if !first.blocked {
			v.Sides = append(v.Sides, Segment{corner, first.at})
		}
		v.Edges = t.appendEdges(v.Edges, Segment{from, to}, [2]landing{first, t.land(to)}, 0)
	}
}

func (t *tracer) land(past world.Vec3) landing {
	way, length := t.light.Aim(), float64(sunReach)
	source := past.Sub(way.Scale(sunReach))
	if !t.light.Sun {
		source = t.seat
		way = past.Sub(t.seat).Unit()
		length = t.light.Radius - past.Sub(t.seat).Len()
	}
	if length <= 0 || t.state.SpanAt(past) == world.None || !t.reaches(past, source) {
		return landing{blocked: true}
	}
	end := past.Add(way.Scale(length))
	if hit, ok := t.state.Trace(past, end, true); ok {
		return landing{at: hit.Point, surface: hit.Surface}
	}
	return landing{at: end, surface: world.None}
}

// reaches reports whether the light gets to a point in the air from its source.
func (t *tracer) reaches(point, source world.Vec3) bool {
	hit, met := t.state.Trace(point, source, true)
	return !met || t.light.Sun && t.state.World.Surfaces[hit.Surface].Material == world.Sky
}

// appendEdges appends where the light that grazes a side of a caster lands.
func (t *tracer) appendEdges(edges []Segment, side Segment, ends [2]landing, halvings int) []Segment {
	alike := ends[0].blocked == ends[1].blocked && ends[0].surface == ends[1].surface
	switch {
	case alike && halvings >= leastHalvings && !ends[0].blocked && ends[0].surface != world.None:
		return appendJoined(edges, Segment{ends[0].at, ends[1].at})
	case alike && halvings >= leastHalvings, halvings == mostHalvings:
		return edges
	}
	half := side[0].Add(side[1]).Scale(0.5)
	between := t.land(half)
	edges = t.appendEdges(edges, Segment{side[0], half}, [2]landing{ends[0], between}, halvings+1)
	return t.appendEdges(edges, Segment{half, side[1]}, [2]landing{between, ends[1]}, halvings+1)
}

// appendJoined lengthens the last segment if the next goes straight on from it.
func appendJoined(segments []Segment, next Segment) []Segment {
	const straight = 1 - 1e-9 // a cosine
	if n := len(segments) - 1; n >= 0 && segments[n][1] == next[0] {
		before, after := segments[n][1].Sub(segments[n][0]), next[1].Sub(next[0])
		if before.Unit().Dot(after.Unit()) > straight {
			segments[n][1] = next[1]
			return segments
		}
	}
	return append(segments, next)
}
