package verify

import (
	"math"

	"re2dlab/renderer"
	"re2dlab/world"
)

// A screen is a cut-out in a lamp's way: a masked pane, or a sprite's silhouette.
type screen struct {
	owner    renderer.Owner
	ring     []world.Vec3 // convex
	plane    world.Axis   // positive on the light's side
	mask     *mask        // nil where it has no holes
	onset    float64      // how far before its plane its shadow begins
	strength float64

	centre world.Vec3
	radius float64
}

// A screenBuilder lists the screens of a frame.
type screenBuilder struct {
	cutoutBuilder
	panes []screen
}

func newScreenBuilder(frame *renderer.Frame) *screenBuilder {
	s := frame.State
	b := &screenBuilder{cutoutBuilder: newCutoutBuilder(frame, nil)}
	for id := range world.SurfaceID(len(s.World.Surfaces)) {
		f := &s.World.Surfaces[id]
		if f.Kind != world.Pane || !castsShadow(&s.Materials[f.Material]) {
			continue
		}
		c := b.surface(id)
		for _, ring := range c.rings {
			b.panes = append(b.panes, newScreen(screen{owner: c.owner, ring: ring, plane: c.plane, mask: c.mask, strength: 1}))
		}
	}
	return b
}

func castsShadow(m *world.Material) bool { return !m.NoShadow && !isBlended(m) }

func newScreen(s screen) screen {
	for _, corner := range s.ring {
		s.centre = s.centre.Add(corner.Scale(1 / float64(len(s.ring))))
	}
	for _, corner := range s.ring {
		s.radius = max(s.radius, corner.Sub(s.centre).Len())
	}
	if s.mask != nil {
		// A blurred shadow shows the alpha itself, so only these two values give a sure answer.
		s.mask = new(*s.mask)
		s.mask.holeBelow, s.mask.solidFrom = 1, math.MaxUint8
	}
	return s
}

// before returns the screens within a lamp's radius that face it.
func (b *screenBuilder) before(l *lamp) (screens []screen) {
	add := func(s screen) {
		toLight, distance := l.toward(s.centre)
		if s.plane.Dir.Dot(toLight) > 0 && (l.Sun || distance < l.Radius+s.radius) {
			screens = append(screens, s)
		}
	}
	for _, pane := range b.panes {
		add(pane)
	}
	for i := range b.state.Sprites {
		if s, casts := b.silhouette(i, l); casts {
			add(s)
		}
	}
	return screens
}

func (b *screenBuilder) silhouette(index int, l *lamp) (screen, bool) {
	p := &b.state.Sprites[index]
	if !isShown(p) || p.NoShadow {
		return screen{}, false
	}
	var shape world.Silhouette
	var holes *mask
	var body world.Body
	if p.Character == "" {
		if !castsShadow(&b.state.Materials[p.Material]) {
			return screen{}, false
		}
		part := p.Cutout(b.assets.Sheet(p.Flipbook.Sheet), b.state.Time)
		body = part.Body(p)
		shape = part.Silhouette(p, l.Light, l.from)
		holes = b.billboardMask(p, &part, card{shape.Corner, shape.Right, shape.Down})
	} else if character := b.assets.Character(p.Character); character != nil {
		var frame int
		body = character.Body(p)
		shape, frame = character.Silhouette(p, b.state.Time, l.Light, l.from)
		holes = b.figureMask(p, character, frame, card{shape.Corner, shape.Right, shape.Down})
	}
	strength := p.Opacity * body.ShadowStrength(l.Light, b.state.Glare(&body))
	return newScreen(screen{
		owner:    renderer.Owner{Surface: world.None, Sprite: index},
		ring:     card{shape.Corner, shape.Right, shape.Down}.ring(),
		plane:    world.Axis{Dir: shape.Normal, Offset: -shape.Normal.Dot(shape.Corner)},
		mask:     holes,
		onset:    shape.Onset,
		strength: strength,
	}), strength > 0
}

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
		away := s.centre.Sub(at)
		off, reach := away.Cross(toLight), s.radius*1.1+0.01
		if s.owner == p.shown.owner || off.Dot(off) > reach*reach {
			continue
		}
		covered, behind := p.crossScreen(s, l, softness)
		if l.Sun && covered == solid && s.owner.Surface != world.None {
			// The line may have left through sky, and have come to another part of the world.
			if sky, _ := p.state.TowardSun(l.Light, at); sky.Distance < -s.plane.At(at)/s.plane.Dir.Dot(toLight) {
				covered = unsure
			}
		}
		if covered == hole || away.Dot(toLight)-s.radius > distance {
			continue
		}
		most = max(most, some)
		open *= 1 - min(1, s.strength+1.0/255)
		strength := s.strength
		if p.shown.owner.Sprite != world.None {
			strength *= min(1, behind/(gradualOnset+0.01))
		}
		switch {
		case covered == solid && strength == 1:
			return 1, 1, s.owner
		case covered == solid && strength > 2.0/255:
			least, caster = some, s.owner
		}
	}
	if open < 1e-6 {
		most = 1
	}
	return least, most, caster
}

// crossScreen judges where the line from the shown point to a lamp passes a screen, and returns how far
// the point is past the start of its shadow.
func (p *pixel) crossScreen(s *screen, l *lamp, softness float64) (cover, float64) {
	onScreen := func(from world.Vec3) world.Vec3 {
		toLight, _ := l.toward(from)
		return from.Sub(toLight.Scale(s.plane.At(from) / s.plane.Dir.Dot(toLight)))
	}
	at, onset, shrink := p.shown.at, s.onset, 1.0
	if !l.Sun {
		onset = min(onset, s.plane.At(l.from)/2)
		shrink = s.plane.At(l.from) / (s.plane.At(l.from) - s.plane.At(at))
	}
	besideX, besideY := p.pointBeside(1, 0), p.pointBeside(0, 1)
	behind := onset - s.plane.At(at)
	slack := edgeRounding + shadowExcuse*max(besideX.Sub(at).Len(), besideY.Sub(at).Len())
	if behind < -slack {
		return hole, 0
	}
	point, across, down := onScreen(at), onScreen(besideX), onScreen(besideY)
	inside := s.depthInside(point)
	margin := edgeRounding + shadowExcuse*max(across.Sub(point).Len(), down.Sub(point).Len())
	if inside < -margin {
		return hole, 0
	}
	covered := solid
	if s.mask != nil {
		// The soft edge is as wide as a step of this length on the receiver, which may be at a slant to the screen.
		toLight, _ := l.toward(at)
		blur := softness * behind * shrink / s.plane.Dir.Dot(toLight)
		covered = s.mask.coverAt(point, across, down, blur)
	}
	if inside < margin || behind < slack {
		covered = min(covered, unsure)
	}
	return covered, behind
}

// depthInside returns how far a point of the plane lies inside the ring.
func (s *screen) depthInside(point world.Vec3) float64 {
	depth := math.Inf(1)
	for i, from := range s.ring {
		inward := s.plane.Dir.Cross(s.ring[(i+1)%len(s.ring)].Sub(from))
		if length := inward.Len(); length > 0 {
			depth = min(depth, math.Copysign(1, inward.Dot(s.centre.Sub(from)))*inward.Dot(point.Sub(from))/length)
		}
	}
	return depth
}
