package verify

import (
	"math"

	"re2dlab/debugviews/internal/names"
	"re2dlab/renderer"
	"re2dlab/world"
)

// How far the GPU may be from the exact answer.
const (
	edgeExcuse   = 1.0  // pixels from an edge of an opaque surface
	cutoutExcuse = 0.25 // pixels from an edge of a sprite, a pane or water
	// A depth is right within depthShare of itself, plus its change over depthBlur pixels:
	// a rasteriser snaps corners to 1/256 of one.
	depthShare = 1e-4
	depthBlur  = 1.0 / 32
)

// A pixel is the oracle at one point of the picture. Each goroutine has its own.
type pixel struct {
	*oracle
	at     world.Vec2
	centre sightLine
	shown  litPoint // what judgeOwner has found rightly drawn

	beside   sightLine
	outliner world.Outliner
	arrivals []arrival
	near     []world.SurfaceID
	// lastCasters has, for each lamp, the surface whose edge was last found to dim it. It mostly does so again.
	lastCasters map[int]world.SurfaceID
}

// anyBeside reports whether a test holds for some ray within cutoutExcuse of the pixel's own.
func (p *pixel) anyBeside(test func(*sightLine) bool) bool {
	const directions = 8
	for i := range directions {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.3) / directions)
		p.trace(&p.beside, p.at.Add(world.Vec2{X: cos, Y: sin}.Scale(cutoutExcuse)))
		if test(&p.beside) {
			return true
		}
	}
	return false
}

// judgeOwner holds what is drawn at the pixel, and its depth, against the ray.
func (p *pixel) judgeOwner(depth renderer.Value) finding {
	p.shown.owner = renderer.Nothing
	if c := p.centre.blocker(); c != nil {
		c.seen.Store(true)
	}
	owner := depth.Owner()
	surfaces := p.state.World.Surfaces
	if owner.Sprite != world.None || owner.Surface != world.None && !surfaces[owner.Surface].Kind.Opaque() {
		return p.judgeCutout(owner, float64(depth.RGB[1]))
	}
	if c := p.centre.blocker(); c != nil {
		if p.anyBeside(func(l *sightLine) bool { return l.blocker() == nil }) {
			return finding{kind: excused}
		}
		return wrong(notDrawn, "%s shows where a ray meets %s", p.name(owner), p.name(c.owner))
	}
	found := p.judgeOpaque(owner.Surface, float64(depth.RGB[1]))
	mayBeEdge := found.kind != crack || !p.closed
	if found.fails() && mayBeEdge && (p.atEdge(p.centre.opaque) || p.atEdge(owner.Surface)) {
		return finding{kind: excused}
	}
	return found
}

func (p *pixel) name(owner renderer.Owner) string { return names.Owner(p.state, owner) }

func (p *pixel) judgeOpaque(shown world.SurfaceID, depth float64) finding {
	exact := p.centre.opaque
	switch {
	case shown == world.None && exact == world.None && !p.closed:
		return finding{}
	case shown == world.None:
		return wrong(crack, "nothing is drawn where a ray meets %s", names.Surface(p.state, exact))
	case shown != exact:
		return wrong(wrongOwner, "%s shows where a ray meets %s",
			names.Surface(p.state, shown), names.Surface(p.state, exact))
	}
	return p.judgeDepth(shown, depth, p.centre.depth)
}

func (p *pixel) judgeDepth(id world.SurfaceID, drawn, exact float64) finding {
	if math.Abs(drawn-exact) > p.depthSlack(id, exact) {
		return wrong(wrongDepth, "%s is drawn at %.5f m, and is at %.5f m", names.Surface(p.state, id), drawn, exact)
	}
	p.show(renderer.Owner{Surface: id, Sprite: world.None}, exact, p.state.World.Surfaces[id].Normal)
	return finding{}
}

func (p *pixel) judgeCutout(shown renderer.Owner, depth float64) finding {
	c := p.centre.visible(shown)
	switch {
	case c == nil && p.anyBeside(func(l *sightLine) bool { return l.visible(shown) != nil }):
		return finding{kind: excused}
	case c == nil && p.centre.blocker() != nil:
		return wrong(notDrawn, "%s shows where a ray meets %s", p.name(shown), p.name(p.centre.blocker().owner))
	case c == nil:
		met := names.Surface(p.state, p.centre.opaque)
		return wrong(wrongOwner, "%s shows where a ray meets %s", p.name(shown), met)
	case shown.Surface != world.None:
		found := p.judgeDepth(shown.Surface, depth, p.depthOn(shown.Surface, p.at))
		if found.fails() && p.atEdge(shown.Surface) {
			return finding{kind: excused}
		}
		return found
	case !c.lifted && (depth < c.near || depth > c.far):
		return wrong(wrongDepth, "%s is drawn at %.5f m, and is at %.5f m", p.name(shown), depth, (c.near+c.far)/2)
	case !c.lifted && p.inAir(p.pointAt(depth)): // a cutaway also shows what of a sprite is in a wall
		p.show(shown, depth, c.plane.Dir)
	}
	return finding{}
}

func (p *pixel) inAir(at world.Vec3) bool {
	seat, span := p.state.Seat(at)
	return span != world.None && seat == at
}

// depthOn returns the depth of a surface's plane at a point of the picture.
func (p *pixel) depthOn(id world.SurfaceID, at world.Vec2) float64 {
	return p.state.Facing(id, p.lens.Eye) / -p.state.World.Surfaces[id].Normal.Dot(p.lens.Ray(at.X, at.Y))
}

func (p *pixel) depthSlack(id world.SurfaceID, depth float64) float64 {
	across := math.Abs(p.depthOn(id, p.at.Add(world.Vec2{X: depthBlur})) - depth)
	down := math.Abs(p.depthOn(id, p.at.Add(world.Vec2{Y: depthBlur})) - depth)
	// Corners reach the GPU as float32, which moves the plane itself.
	eye := p.lens.Eye
	rounding := (math.Abs(eye.X) + math.Abs(eye.Y) + math.Abs(eye.H) + depth) / (1 << 22)
	return depth*(depthShare+rounding/math.Abs(p.state.Facing(id, eye))) + across + down
}

// atEdge reports whether a surface ends, or is cut by the near plane, within edgeExcuse of the pixel.
func (p *pixel) atEdge(id world.SurfaceID) bool {
	return id != world.None && (p.nearOutline(id) || p.atNearPlane(id))
}

func (p *pixel) atNearPlane(id world.SurfaceID) bool {
	cut := 0
	steps := [...]world.Vec2{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}
	for _, step := range steps {
		depth := p.depthOn(id, p.at.Add(step.Scale(edgeExcuse)))
		if depth >= 0 && depth < world.Near {
			cut++
		}
	}
	return cut > 0 && cut < len(steps)
}

func (p *pixel) nearOutline(id world.SurfaceID) bool {
	for _, ring := range p.outliner.Outline(p.state, id) {
		ring = beyondNearPlane(&p.lens, ring, world.Near)
		for i, corner := range ring {
			var a, b world.Vec2
			a.X, a.Y, _ = p.lens.Project(corner)
			b.X, b.Y, _ = p.lens.Project(ring[(i+1)%len(ring)])
			if p.at.NearestOn(a, b).Sub(p.at).Len() <= edgeExcuse {
				return true
			}
		}
	}
	return false
}
