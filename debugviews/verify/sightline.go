package verify

import (
	"math"

	"re2dlab/debugviews/internal/cutouts"
	"re2dlab/renderer"
	"re2dlab/world"
)

// depthTie is the share of their depth within which either of two things may be in front. It takes in
// what the renderer adds to order sprites in one plane, and a pane on its wall.
const depthTie = 1e-3

// A sightLine is all that one ray from the eye meets.
type sightLine struct {
	opaque    world.SurfaceID // None where it leaves the world
	depth     float64         // of that, or infinity
	crossings []crossing      // in no order, and some of them hidden
}

// A crossing is where a ray passes through a cutout.
type crossing struct {
	*cutout
	cover     cutouts.Cover
	near, far float64 // between which depths the renderer may draw it
	lifted    bool
}

// trace fills a sight line with what the ray through a point of the picture meets.
func (o *oracle) trace(line *sightLine, at world.Vec2) {
	lens := &o.lens
	ray := lens.Ray(at.X, at.Y)
	*line = sightLine{opaque: world.None, depth: math.Inf(1), crossings: line.crossings[:0]}
	hit, met := o.state.Trace(lens.Eye.Add(ray.Scale(world.Near)), lens.Eye.Add(ray.Scale(o.reach)), !o.outside)
	if met {
		line.opaque = hit.Surface
		line.depth = hit.Point.Sub(lens.Eye).Dot(lens.Forward)
	}
	for _, c := range o.cutoutsAt(at) {
		if crossed, ok := o.cross(c, at); ok {
			line.crossings = append(line.crossings, crossed)
		}
	}
}

// onPlane returns the point of a plane that a point of the picture shows, and its depth.
func (o *oracle) onPlane(plane world.Axis, x, y float64) (world.Vec3, float64) {
	ray := o.lens.Ray(x, y)
	depth := plane.At(o.lens.Eye) / -plane.Dir.Dot(ray)
	return o.lens.Eye.Add(ray.Scale(depth)), depth
}

func (o *oracle) cross(c *cutout, at world.Vec2) (crossing, bool) {
	point, depth := o.onPlane(c.plane, at.X, at.Y)
	if !(depth > world.Near/2) || math.IsInf(depth, 0) || !c.holds(point) {
		return crossing{}, false
	}
	relief := depth * c.relief / c.plane.At(o.lens.Eye)
	crossed := crossing{cutout: c, cover: cutouts.Solid, near: depth - relief, far: depth + relief}
	ray := o.lens.Ray(at.X, at.Y)
	if point.H-relief*math.Abs(ray.H) < c.floor {
		crossed.near -= spriteLift
		crossed.lifted = true
	}
	crossed.near *= 1 - depthTie
	crossed.far *= 1 + depthTie
	if c.mask != nil {
		across, _ := o.onPlane(c.plane, at.X+1, at.Y)
		down, _ := o.onPlane(c.plane, at.X, at.Y+1)
		crossed.cover = c.mask.CoverAt(point, across, down, 0)
	}
	if crossed.near < 2*world.Near {
		crossed.cover = min(crossed.cover, cutouts.Unsure)
	}
	return crossed, crossed.cover != cutouts.Hole
}

// blocker returns the cutout that surely stops the ray first, before any opaque surface, or nil.
func (l *sightLine) blocker() *crossing {
	var first *crossing
	for i := range l.crossings {
		c := &l.crossings[i]
		if !c.blended && c.cover == cutouts.Solid && c.far < l.depth && (first == nil || c.far < first.far) {
			first = c
		}
	}
	return first
}

// end returns the depths between which the ray stops.
func (l *sightLine) end() (soonest, latest float64) {
	soonest, latest = l.depth, l.depth
	for _, c := range l.crossings {
		if !c.blended {
			soonest = min(soonest, c.near)
		}
	}
	if c := l.blocker(); c != nil {
		latest = c.far
	}
	return soonest, latest
}

// visible returns the crossing of an owner if it may be the nearest solid thing, and else nil.
func (l *sightLine) visible(owner renderer.Owner) *crossing {
	_, latest := l.end()
	for i := range l.crossings {
		c := &l.crossings[i]
		if c.owner == owner && !c.blended && c.near <= latest {
			return c
		}
	}
	return nil
}

// layers returns how many blended things lie over the end of the ray.
func (l *sightLine) layers() (least, most int) {
	soonest, latest := l.end()
	for _, c := range l.crossings {
		if c.blended && c.near <= latest {
			most++
		}
		if c.isSureLayer(soonest) {
			least++
		}
	}
	return least, most
}

func (c *crossing) isSureLayer(end float64) bool {
	return c.blended && c.cover == cutouts.Solid && c.far < end
}

// someLayer returns one of the blended things that must show.
func (l *sightLine) someLayer() renderer.Owner {
	soonest, _ := l.end()
	for _, c := range l.crossings {
		if c.isSureLayer(soonest) {
			return c.owner
		}
	}
	return renderer.Nothing
}

// confirmLayers notes that the blended things that must show have been looked for.
func (l *sightLine) confirmLayers() {
	soonest, _ := l.end()
	for _, c := range l.crossings {
		if c.isSureLayer(soonest) {
			c.seen.Store(true)
		}
	}
}
