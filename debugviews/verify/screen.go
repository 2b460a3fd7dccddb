package verify

import (
	"re2dlab/debugviews/internal/cutouts"
	"re2dlab/renderer"
	"re2dlab/world"
)

// gradualOnset is the distance, in metres, over which a cut-out's shadow sets in on a sprite.
const gradualOnset = 0.3

// screened returns the least and the most of a lamp that cut-outs stop on the way to the shown point, and
// the one that surely stops the most. Only 0, 1 and "some" are told apart.
func (p *pixel) screened(l *lamp, softness float64) (least, most float64, caster renderer.Owner) {
	const some = 0.5
	at := p.shown.at
	toLight, distance := l.toward(at)
	open := 1.0
	for i := range l.screens {
		s := &l.screens[i]
		away := s.Centre.Sub(at)
		off, reach := away.Cross(toLight), s.Radius*1.1+0.01
		if s.Owner == p.shown.owner || off.Dot(off) > reach*reach {
			continue
		}
		covered, behind := p.crossScreen(s, l, softness)
		if l.Sun && covered == cutouts.Solid && s.Owner.Surface != world.None {
			// The line may have left through sky, and have come to another part of the world.
			if sky, _ := p.state.TowardSun(l.Light, at); sky.Distance < -s.Plane.At(at)/s.Plane.Dir.Dot(toLight) {
				covered = cutouts.Unsure
			}
		}
		if covered == cutouts.Hole || away.Dot(toLight)-s.Radius > distance {
			continue
		}
		most = max(most, some)
		open *= 1 - min(1, s.Strength+1.0/255)
		strength := s.Strength
		if p.shown.owner.Sprite != world.None {
			strength *= min(1, behind/(gradualOnset+0.01))
		}
		switch {
		case covered == cutouts.Solid && strength == 1:
			return 1, 1, s.Owner
		case covered == cutouts.Solid && strength > 2.0/255:
			least, caster = some, s.Owner
		}
	}
	if open < 1e-6 {
		most = 1
	}
	return least, most, caster
}

// crossScreen judges where the line from the shown point to a lamp passes a screen, and returns how far
// the point is past the start of its shadow.
func (p *pixel) crossScreen(s *cutouts.Screen, l *lamp, softness float64) (cutouts.Cover, float64) {
	onScreen := func(from world.Vec3) world.Vec3 {
		toLight, _ := l.toward(from)
		return s.Crossing(from, toLight)
	}
	at, onset, shrink := p.shown.at, s.Onset, 1.0
	if !l.Sun {
		onset = min(onset, s.Plane.At(l.from)/2)
		shrink = s.Plane.At(l.from) / (s.Plane.At(l.from) - s.Plane.At(at))
	}
	besideX, besideY := p.pointBeside(1, 0), p.pointBeside(0, 1)
	behind := onset - s.Plane.At(at)
	slack := edgeRounding + shadowExcuse*max(besideX.Sub(at).Len(), besideY.Sub(at).Len())
	if behind < -slack {
		return cutouts.Hole, 0
	}
	point, across, down := onScreen(at), onScreen(besideX), onScreen(besideY)
	inside := s.DepthInside(point)
	margin := edgeRounding + shadowExcuse*max(across.Sub(point).Len(), down.Sub(point).Len())
	if inside < -margin {
		return cutouts.Hole, 0
	}
	covered := cutouts.Solid
	if s.Mask != nil {
		// The soft edge is as wide as a step of this length on the receiver, which may be at a slant to the screen.
		toLight, _ := l.toward(at)
		blur := softness * behind * shrink / s.Plane.Dir.Dot(toLight)
		covered = s.Mask.Strict().CoverAt(point, across, down, blur)
	}
	if inside < margin || behind < slack {
		covered = min(covered, cutouts.Unsure)
	}
	return covered, behind
}
