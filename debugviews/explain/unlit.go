package explain

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"re2dlab/debugviews/internal/cutouts"
	"re2dlab/debugviews/internal/names"
	"re2dlab/renderer"
	"re2dlab/world"
)

// verdicts are what the renderer has decided about the lights of a frame.
type verdicts struct {
	renderer.Lighting
	dropped []renderer.Drop
	inUse   []renderer.LightInUse
	frame   *renderer.Frame
}

func verdictsOf(found *renderer.Inspection, frame *renderer.Frame) *verdicts {
	return &verdicts{frame.Settings.Lighting, found.Dropped, found.Lights, frame}
}

func (v *verdicts) castsShadows(l *world.Light) bool {
	return l.Shadow && v.Shadows != renderer.NoShadows && !v.cut(l, "maxShadowedLights")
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
		if _, there := slices.BinarySearch(u.Spans, span); there || s.Lights[u.Index].Sun {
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
	return whyUnlit(frame.State, &frame.State.Lights[light], p, renderer.Nothing, verdictsOf(found, &frame)), nil
}

// whyUnlit takes the owner of the point, if it has one, since nothing shades itself.
func whyUnlit(s *world.State, l *world.Light, p world.Vec3, owner renderer.Owner, v *verdicts) *Answer {
	from, seat := s.Seat(l.At)
	if a := whyBeyond(l, from, p); a != nil {
		return a
	}
	_, span := s.Seat(p)
	switch {
	case !v.Shines():
		return &Answer{Reason: LightOff, Text: "dynamic lights are switched off"}
	case l.Power(s.Time) <= 0 || l.Color == world.Color{}:
		return &Answer{Reason: LightOff, Text: names.Light(l) + " has no intensity"}
	case seat == world.None && !l.Sun:
		return buried(s, l.At, names.Light(l))
	case span == world.None:
		return buried(s, p, "the point")
	}
	whyStopped := whyLampIsStopped
	if l.Sun {
		whyStopped = whySunIsStopped
	}
	return cmp.Or(whyStopped(s, l, p, span, v), whyScreened(l, from, p, owner, v), whyCut(s, l, span, v))
}

// whyBeyond answers for a point outside a light's radius or cone.
func whyBeyond(l *world.Light, from, p world.Vec3) *Answer {
	away := p.Sub(from)
	switch {
	case l.Share(from, p) > 0:
		return nil
	case away.Len() >= l.Radius:
		const text = "the point is %.2f m from %s, whose radius is %.4g m"
		return &Answer{Reason: OutOfRadius, Text: fmt.Sprintf(text, away.Len(), names.Light(l), l.Radius)}
	}
	const text = "the point is %.1f° off the aim of %s, whose cone reaches %.4g° to each side"
	degrees := math.Acos(max(-1, min(away.Unit().Dot(l.Aim()), 1))) * 180 / math.Pi
	return &Answer{Reason: OutsideCone, Text: fmt.Sprintf(text, degrees, names.Light(l), l.Cone/2)}
}

func whyLampIsStopped(s *world.State, l *world.Light, p world.Vec3, span world.SpanID, v *verdicts) *Answer {
	from, seat := s.Seat(l.At)
	var sight world.Sight
	sight.Flood(s, from, seat, l.Radius)
	hit, stopped := s.Trace(from, p, true)
	if !sight.Sees(span) {
		within := func(id world.OpeningID) bool {
			ring, _ := s.OpeningOutline(id)
			return nearSegment(from, ring) < l.Radius
		}
		isGoal := func(id world.SpanID) bool { return id == span }
		if a := shutOnPath(s, []world.SpanID{seat}, isGoal, within); a != nil {
			a.Reason = NoOpenPath
			a.Text = "no open path leads there from the light: " + a.Text
			return a
		}
		if stopped {
			const text = "no opening within the light's radius leads there; %s is in the way"
			return blame(s, NoOpenPath, hit.Surface, hit.Point, text)
		}
	}
	if v.castsShadows(l) && !s.Clear(from, p) {
		return blame(s, InShadow, hit.Surface, hit.Point, "the point is in the shadow of %s")
	}
	return nil
}

func whySunIsStopped(s *world.State, l *world.Light, p world.Vec3, span world.SpanID, v *verdicts) *Answer {
	switch {
	case !s.World.HasSky():
		return &Answer{Reason: NoOpenPath, Text: "a sun comes in through sky, and the map has none"}
	case !v.castsShadows(l) && !s.World.UnderSky(span):
		return &Answer{Reason: NoOpenPath, Text: "a sun without shadows lights only what lies under sky"}
	case !v.castsShadows(l) || s.InSun(l, p):
		return nil
	}
	if hit, met := s.TowardSun(l, p); met {
		return blame(s, InShadow, hit.Surface, hit.Point, "the point is in the shadow of %s")
	}
	return &Answer{Reason: InShadow, Text: "the point is at the very edge of a shadow"}
}

// whyScreened blames a sprite or a grate that stops all of a light.
func whyScreened(l *world.Light, from, p world.Vec3, owner renderer.Owner, v *verdicts) *Answer {
	if !v.CutoutShadows || !v.castsShadows(l) {
		return nil
	}
	s := v.frame.State
	caster, at, found := cutouts.Blocker(v.frame, l, from, p, owner)
	switch {
	case !found:
		return nil
	case caster.Surface != world.None:
		return blame(s, InShadow, caster.Surface, at, "the point is in the shadow of %s")
	}
	sprite := &s.Sprites[caster.Sprite]
	text := "the point is in the shadow of " + names.Owner(s, caster)
	a := &Answer{Reason: InShadow, By: sprite.ID, Text: text, At: &at}
	if sprite.Source.File != "" {
		a.Source = new(sprite.Source)
	}
	return a
}

func whyCut(s *world.State, l *world.Light, span world.SpanID, v *verdicts) *Answer {
	budget := "maxLights"
	if v.crowdedOut(s, l, span) {
		budget = "maxLightsPerSpan"
	} else if !v.cut(l, budget) {
		return nil
	}
	text := fmt.Sprintf("%s would reach it, but more important lights have used up %s", names.Light(l), budget)
	return &Answer{Reason: OverBudget, By: budget, Text: text}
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
