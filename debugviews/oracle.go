package debugviews

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"

	"re2dlab/renderer"
	"re2dlab/world"
)

// How far the GPU may be from the exact answer.
const (
	edgeExcuse   = 1.0 // pixels from an edge of the geometry
	shadowExcuse = 0.5 // degrees, seen from the light, from the edge of a shadow
	// A depth is right within this share of itself, plus its change over depthBlur pixels:
	// a rasteriser snaps corners to 1/256 of one.
	depthShare, depthBlur = 1e-4, 1.0 / 32
	// Where less than this is left of a light, nobody can tell whether it reaches.
	faintest = 1e-4
)

// An oracle judges pixels by rays through the BSP, with nothing of the portal walk or the rasteriser.
type oracle struct {
	state   *world.State
	lens    world.Lens
	outside bool
	reach   float64 // of a ray that leaves the world
	lamps   []lamp
	// closed says that every ray must meet something.
	closed bool
}

// A lamp is a light whose shadows are checked.
type lamp struct {
	*world.Light
	from  world.Vec3
	layer int // None if the renderer has culled it, and so says that it lights nothing in view
}

func newOracle(s *world.State, lens world.Lens, r *renderer.Renderer, set *renderer.Lighting) *oracle {
	box := s.World.Bounds()
	o := &oracle{state: s, lens: lens, outside: r.Sight().Outside, reach: box.Max.Sub(box.Min).Len() + box.Min.Sub(lens.Eye).Len()}
	nearest, found := s.SurfaceAt(lens.Eye)
	margin := 2 * world.Near * lens.Half.At(1).Len()
	// SurfaceAt leaves out the sky, which an eye can lie on as on any wall.
	onSky := slices.ContainsFunc(s.World.SurfacesNear(nil, lens.Eye, margin), func(id world.SurfaceID) bool {
		return s.World.Surfaces[id].Material == world.Sky && math.Abs(s.Facing(id, lens.Eye)) <= margin
	})
	o.closed = !o.outside && found && nearest.Distance > margin && !onSky
	for i := range s.Lights {
		l := &s.Lights[i]
		from, span := s.Seat(l.At)
		cut := slices.ContainsFunc(r.Work().Dropped, func(d renderer.Drop) bool { return d.Key == l.Key })
		if cut || !l.Shadow || l.Intensity == 0 || span == world.None || !set.Dynamic || set.Mode == "unlit" || set.Shadows == renderer.NoShadows {
			continue
		}
		o.lamps = append(o.lamps, lamp{l, from, world.None})
		if n := slices.IndexFunc(r.Lights(), func(u renderer.LightInUse) bool { return u.Index == i }); n >= 0 {
			o.lamps[len(o.lamps)-1].layer = r.Lights()[n].Layer
		}
	}
	return o
}

func (o *oracle) judge(depths, shadows []renderer.Value) []finding {
	findings := make([]finding, len(depths))
	var group sync.WaitGroup
	for worker, workers := 0, runtime.GOMAXPROCS(0); worker < workers; worker++ {
		group.Go(func() {
			var outliner world.Outliner
			for y := worker; y < o.lens.Height; y += workers {
				for x := range o.lens.Width {
					i := y*o.lens.Width + x
					p := pixel{o, &outliner, world.Vec2{X: float64(x) + 0.5, Y: float64(y) + 0.5}}
					findings[i] = p.judge(depths[i], shadows[i])
				}
			}
		})
	}
	group.Wait()
	return findings
}

type pixel struct {
	*oracle
	outliner *world.Outliner
	at       world.Vec2
}

func (p pixel) judge(depth, shadow renderer.Value) finding {
	s, ray := p.state, p.lens.Ray(p.at.X, p.at.Y)
	hit, met := s.Trace(p.lens.Eye.Add(ray.Scale(world.Near)), p.lens.Eye.Add(ray.Scale(p.reach)), !p.outside)
	exact, exactDepth := renderer.Owner{Surface: world.None, Sprite: world.None}, math.Inf(1)
	if met {
		exact.Surface, exactDepth = hit.Surface, hit.Point.Sub(p.lens.Eye).Dot(p.lens.Forward)
	}
	shown, shownDepth := depth.Owner(), float64(depth.RGB[1])
	wrong := func(kind findingKind, format string, args ...any) finding {
		if (kind != crack || !p.closed) && (p.nearEdge(exact.Surface) || p.nearEdge(shown.Surface) || p.atNearPlane(shown.Surface) || p.atNearPlane(exact.Surface)) {
			return finding{kind: excused}
		}
		return finding{kind: kind, detail: fmt.Sprintf(format, args...)}
	}
	switch {
	case shown.Sprite != world.None:
		// Only its own picture knows where a sprite has holes. It must not show through anything.
		if shownDepth > exactDepth+p.depthSlack(exact.Surface, exactDepth)+spriteLift {
			return wrong(wrongOwner, "%s shows through %s", nameOwner(s, shown), nameOwner(s, exact))
		}
		return finding{}
	case shown.Surface == world.None && !met && !p.closed:
		return finding{}
	case shown.Surface == world.None:
		return wrong(crack, "nothing is drawn where a ray meets %s", nameOwner(s, exact))
	case !s.World.Surfaces[shown.Surface].Kind.Opaque():
		// The same goes for a grate.
		at := p.depthOn(shown.Surface, p.at)
		if at > exactDepth*(1+flushShare) || !p.inside(shown.Surface) {
			return wrong(wrongOwner, "%s shows where a ray meets %s", nameOwner(s, shown), nameOwner(s, exact))
		}
		exact, exactDepth = shown, at
	case shown != exact:
		return wrong(wrongOwner, "%s shows where a ray meets %s", nameOwner(s, shown), nameOwner(s, exact))
	}
	if math.Abs(shownDepth-exactDepth) > p.depthSlack(exact.Surface, exactDepth) {
		return wrong(wrongDepth, "%s is drawn at %.5f m, and is at %.5f m", nameOwner(s, shown), shownDepth, exactDepth)
	}
	f := p.judgeShadows(exact.Surface, p.lens.Eye.Add(ray.Scale(exactDepth)), shadow)
	if f.kind == wrongShadow && p.nearEdge(exact.Surface) {
		f.kind = excused
	}
	return f
}

// What the renderer is documented to move in depth: a sprite's feet out of its floor, and a pane off its wall.
const (
	spriteLift = 0.31
	flushShare = 1.0 / 4000
)

// depthOn returns the depth of a surface's plane at a point of the picture.
func (p pixel) depthOn(id world.SurfaceID, at world.Vec2) float64 {
	return p.state.Facing(id, p.lens.Eye) / -p.state.World.Surfaces[id].Normal.Dot(p.lens.Ray(at.X, at.Y))
}

func (p pixel) depthSlack(id world.SurfaceID, depth float64) float64 {
	if id == world.None {
		return 0
	}
	change := func(dx, dy float64) float64 {
		return math.Abs(p.depthOn(id, p.at.Add(world.Vec2{X: dx, Y: dy})) - depth)
	}
	// Corners reach the GPU as float32, which moves the plane itself.
	rounding := (math.Abs(p.lens.Eye.X) + math.Abs(p.lens.Eye.Y) + math.Abs(p.lens.Eye.H) + depth) / (1 << 22)
	return depth*(depthShare+rounding/math.Abs(p.state.Facing(id, p.lens.Eye))) + change(depthBlur, 0) + change(0, depthBlur)
}

// atNearPlane reports whether the near plane cuts a surface's plane within edgeExcuse of the pixel.
func (p pixel) atNearPlane(id world.SurfaceID) bool {
	before, behind := false, false
	for i := 0; id != world.None && i < 4; i++ {
		depth := p.depthOn(id, p.at.Add([4]world.Vec2{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}[i].Scale(edgeExcuse)))
		before, behind = before || depth >= 0 && depth < world.Near, behind || depth >= world.Near || depth < 0
	}
	return before && behind
}

// edges yields the edges of a surface in the picture, cut at the near plane.
func (p pixel) edges(id world.SurfaceID, visit func(a, b world.Vec2)) {
	var cut []world.Vec3
	for _, ring := range p.outliner.Outline(p.state, id) {
		cut = world.Clip(cut[:0], ring, 0, func(v world.Vec3) float64 { return v.Sub(p.lens.Eye).Dot(p.lens.Forward) - world.Near })
		for i, v := range cut {
			var a, b world.Vec2
			a.X, a.Y, _ = p.lens.Project(v)
			b.X, b.Y, _ = p.lens.Project(cut[(i+1)%len(cut)])
			visit(a, b)
		}
	}
}

func (p pixel) nearEdge(id world.SurfaceID) (near bool) {
	if id == world.None {
		return false
	}
	p.edges(id, func(a, b world.Vec2) {
		t := p.at.Sub(a).Dot(b.Sub(a)) / max(b.Sub(a).Dot(b.Sub(a)), 1e-18)
		near = near || a.Lerp(b, min(1, max(0, t))).Sub(p.at).Len() <= edgeExcuse
	})
	return near
}

func (p pixel) inside(id world.SurfaceID) (odd bool) {
	p.edges(id, func(a, b world.Vec2) {
		if (a.Y > p.at.Y) != (b.Y > p.at.Y) && p.at.X < a.X+(b.X-a.X)*(p.at.Y-a.Y)/(b.Y-a.Y) {
			odd = !odd
		}
	})
	return odd
}

func (p pixel) judgeShadows(id world.SurfaceID, point world.Vec3, shadow renderer.Value) (f finding) {
	s := p.state
	if s.World.Surfaces[id].Material == world.Sky {
		return f
	}
	for _, l := range p.lamps {
		if world.Falloff(point.Sub(l.from).Len(), l.Radius) < faintest {
			continue
		}
		f.shadowRays++
		lit := s.Facing(id, l.from) > 0 && s.Clear(l.from, point)
		if lit == (l.layer != world.None && shadow.Lit(l.layer)) {
			continue
		}
		if !p.nearShadowEdge(l, id, point, lit) {
			f.kind = wrongShadow
			f.detail = fmt.Sprintf("%s is drawn %s by %s", nameOwner(s, renderer.Owner{Surface: id}), map[bool]string{true: "dark, and is lit", false: "lit, and is not reached"}[lit], nameLight(l.Light))
			return f
		}
		f.kind = excused
	}
	return f
}

// nearShadowEdge reports whether a ray from the light within shadowExcuse of the point gets the
// other answer: it is stopped by something that lies between the light and the point's surface,
// or it is not. A corner where two lit surfaces meet is no such edge.
func (p pixel) nearShadowEdge(l lamp, id world.SurfaceID, point world.Vec3, lit bool) bool {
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
