package verify

import (
	"image"
	"math"
	"slices"

	"re2dlab/debugviews/internal/names"
	"re2dlab/renderer"
	"re2dlab/world"
)

const (
	shadowExcuse = 0.5 // degrees, seen from the light, from the edge of a shadow
	// Where less than this is left of a light, nobody can tell whether it reaches.
	faintest = 1e-4
)

// drawnShadows are the shadows of one frame, as the GPU has them.
type drawnShadows struct {
	values []renderer.Value
	lamps  []lamp
	cut    []world.Key // the lights that a budget has cut
}

// A lamp is a light whose shadows are checked.
type lamp struct {
	*world.Light
	from  world.Vec3
	layer int // None if the renderer has culled it, and so says that it lights nothing in view
}

func castsShadows(l *world.Light, set *renderer.Lighting) bool {
	return l.Shadow && set.Shadows != renderer.NoShadows
}

func shines(l *world.Light, set *renderer.Lighting) bool {
	return l.Intensity > 0 && set.Shines()
}

func (v *verifier) probeShadows(frame renderer.Frame) (*drawnShadows, error) {
	sabotaged := frame
	sabotaged.View.Channel = renderer.Shadow
	if v.sabotage != nil {
		v.sabotage(&sabotaged)
	}
	found, err := v.renderer.Inspect(&sabotaged, image.Rect(0, 0, frame.Width, frame.Height))
	if err != nil {
		return nil, err
	}
	drawn := &drawnShadows{values: found.Values}
	for _, drop := range found.Dropped {
		drawn.cut = append(drawn.cut, drop.Key)
	}
	layers := map[int]int{}
	for _, used := range found.Lights {
		layers[used.Index] = used.Layer
	}
	s, set := frame.State, &frame.Settings.Lighting
	for i := range s.Lights {
		l := &s.Lights[i]
		from, span := s.Seat(l.At)
		if span == world.None || !shines(l, set) || !castsShadows(l, set) || slices.Contains(drawn.cut, l.Key) {
			continue
		}
		layer, used := layers[i]
		if !used {
			layer = world.None
		}
		drawn.lamps = append(drawn.lamps, lamp{l, from, layer})
	}
	return drawn, nil
}

// judgeShadows holds each light on the surface that judgeOwner has found against a straight line.
func (p *pixel) judgeShadows(drawn *drawnShadows, index int) finding {
	s, id := p.state, p.shown
	var found finding
	if id == world.None || s.World.Surfaces[id].Material == world.Sky {
		return found
	}
	point := p.lens.Eye.Add(p.lens.Ray(p.at.X, p.at.Y).Scale(p.shownDepth))
	for _, l := range drawn.lamps {
		if world.Falloff(point.Sub(l.from).Len(), l.Radius) < faintest {
			continue
		}
		found.shadowRays++
		lit := s.Facing(id, l.from) > 0 && s.Clear(l.from, point)
		drawnLit := l.layer != world.None && drawn.values[index].Lit(l.layer)
		switch {
		case lit == drawnLit:
		case p.nearShadowEdge(l, id, point, lit) || p.nearOutline(id):
			found.kind = excused
		case lit:
			return found.worse(wrong(wrongShadow, "%s is drawn dark, and is lit by %s",
				names.Surface(s, id), names.Light(l.Light)))
		default:
			return found.worse(wrong(wrongShadow, "%s is drawn lit, and is not reached by %s",
				names.Surface(s, id), names.Light(l.Light)))
		}
	}
	return found
}

// nearShadowEdge reports whether a ray from the light within shadowExcuse of the point gets the
// other answer: it is stopped by something that lies between the light and the point's surface,
// or it is not. A corner where two lit surfaces meet is no such edge.
func (p *pixel) nearShadowEdge(l lamp, id world.SurfaceID, point world.Vec3, lit bool) bool {
	s, toPoint := p.state, point.Sub(l.from)
	axis, widest := toPoint.Unit(), math.Tan(world.Radians(shadowExcuse))
	if facing := s.Facing(id, l.from); math.Abs(facing) <= widest*toPoint.Len() {
		return true // the surface is edge-on to the light
	} else if facing < 0 {
		return false
	}
	across := axis.Cross(world.Vec3{X: 0.36, Y: 0.48, H: 0.8}).Unit()
	const rays, goldenAngle = 600, 2.39996323
	for i := range rays {
		// A sunflower covers the disc evenly; the widest rays, which mostly decide, come first.
		sin, cos := math.Sincos(goldenAngle * float64(i))
		off := widest * math.Sqrt(1-float64(i)/rays)
		dir := axis.Add(across.Scale(off * cos)).Add(axis.Cross(across).Scale(off * sin))
		hit, met := s.Trace(l.from, l.from.Add(dir.Scale(l.Radius)), true)
		if stopped := met && s.Facing(hit.Surface, point) < -world.HeightTolerance && s.Facing(id, hit.Point) > world.HeightTolerance; stopped == lit {
			return true
		}
	}
	return false
}
