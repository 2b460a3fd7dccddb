package verify

import (
	"math"

	"re2dlab/debugviews/internal/names"
	"re2dlab/renderer"
	"re2dlab/world"
)

const (
	// Where less than this is left of a light, nobody can tell whether it reaches.
	faintest = 1e-4
	// edgeOn is the sine of the angle below which a surface takes next to nothing of a light.
	edgeOn = 1e-3
	// shadowExcuse is how many pixels a shadow's edge may be from where it belongs.
	shadowExcuse = 1.0 / 16
)

// A litPoint is the point that a pixel has been found to show.
type litPoint struct {
	owner renderer.Owner // Nothing if its light cannot be judged
	at    world.Vec3
	plane world.Axis // through it, positive on the eye's side
	span  world.SpanID
}

func (p *pixel) pointAt(depth float64) world.Vec3 {
	return p.lens.Eye.Add(p.lens.Ray(p.at.X, p.at.Y).Scale(depth))
}

func (p *pixel) show(owner renderer.Owner, depth float64, normal world.Vec3) {
	at := p.pointAt(depth)
	p.shown = litPoint{owner, at, world.Axis{Dir: normal, Offset: -normal.Dot(at)}, owner.Span(p.state)}
}

// pointBeside returns the point of the shown plane that lies some pixels from the shown one.
func (p *pixel) pointBeside(x, y float64) world.Vec3 {
	point, _ := p.onPlane(p.shown.plane, p.at.X+x, p.at.Y+y)
	return point
}

// anyPointBeside reports whether a test holds for some point within shadowExcuse of the shown one.
func (p *pixel) anyPointBeside(test func(world.Vec3) bool) bool {
	const directions = 8
	for _, radius := range [...]float64{shadowExcuse, shadowExcuse / 4, shadowExcuse / 16} {
		for i := range directions {
			sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.3) / directions)
			if test(p.pointBeside(radius*cos, radius*sin)) {
				return true
			}
		}
	}
	return false
}

// judgeLight holds each light on the point that judgeOwner has found against a straight line, and then their sum.
func (p *pixel) judgeLight(drawn *drawnLight, index int) finding {
	var found finding
	if p.shown.owner == renderer.Nothing || isSky(p.state, p.shown.owner) {
		return found
	}
	p.arrivals = p.arrivals[:0]
	for i := range drawn.lamps {
		l := &drawn.lamps[i]
		share := l.Share(l.from, p.shown.at)
		if share == 0 && !l.IsSpot() {
			continue
		}
		some, all := drawn.arrival(l, index)
		p.arrivals = append(p.arrivals, arrival{l, some, all})
		toLight, _ := l.toward(p.shown.at)
		facing := p.shown.plane.Dir.Dot(toLight)
		onSurface := p.shown.owner.Surface != world.None
		if share < faintest || onSurface && math.Abs(facing) < edgeOn {
			continue
		}
		found.shadowRays++
		if onSurface && facing < 0 {
			if some {
				return found.worse(p.wrongLight("is drawn lit, and faces away from", l))
			}
			continue
		}
		found = found.worse(p.judgeLamp(drawn, i, some, all))
	}
	if len(drawn.cut) > 0 {
		return found
	}
	return found.worse(p.judgeStrength(drawn.sums[index]))
}

func (p *pixel) wrongLight(what string, l *lamp) finding {
	return wrong(wrongShadow, "%s %s %s", p.name(p.shown.owner), what, names.Light(l.Light))
}

// judgeLamp holds how much of one light is drawn against what lies in its way.
func (p *pixel) judgeLamp(drawn *drawnLight, n int, some, all bool) finding {
	l := &drawn.lamps[n]
	reaches := func(at world.Vec3) bool { return l.reaches(p.state, at, p.shown.span) }
	if !reaches(p.shown.at) {
		switch {
		case !some:
			return finding{}
		case p.anyPointBeside(reaches):
			return finding{kind: excused}
		}
		return p.wrongLight("is drawn lit, and is not reached by", l)
	}
	least, most, caster := p.screened(l, drawn.softness)
	switch {
	case least > 0 && all, least == 1 && some:
		return p.wrongLight("lacks the shadow that "+p.name(caster)+" casts from", l)
	case all, most == 1, most > 0 && some:
		return finding{}
	case some && p.nearEdge(drawn, n, drawn.softness):
		return finding{kind: softEdge}
	case p.nearEdge(drawn, n, 0), p.anyPointBeside(func(at world.Vec3) bool { return l.Share(l.from, at) == 0 }):
		return finding{kind: excused}
	case some:
		return p.wrongLight("is drawn dim, and is well clear of any shadow from", l)
	}
	return p.wrongLight("is drawn dark, and is lit by", l)
}
