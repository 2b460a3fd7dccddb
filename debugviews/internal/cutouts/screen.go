package cutouts

import (
	"math"
	"slices"

	"re2dlab/renderer"
	"re2dlab/world"
)

// A Screen is a cut-out in a light's way: a masked pane, or a sprite's silhouette.
type Screen struct {
	Owner    renderer.Owner
	Plane    world.Axis // positive on the light's side
	Mask     *Mask      // nil where it has no holes
	Onset    float64    // how far before its plane its shadow begins
	Strength float64
	// Centre and Radius are a sphere around it.
	Centre world.Vec3
	Radius float64

	ring []world.Vec3 // convex
}

func (s *Screen) setRing(ring []world.Vec3) {
	s.ring = slices.Clone(ring)
	for _, corner := range ring {
		s.Centre = s.Centre.Add(corner.Scale(1 / float64(len(ring))))
	}
	for _, corner := range ring {
		s.Radius = max(s.Radius, corner.Sub(s.Centre).Len())
	}
}

// DepthInside returns how far a point of the plane lies inside the screen's border.
func (s *Screen) DepthInside(point world.Vec3) float64 {
	depth := math.Inf(1)
	for i, from := range s.ring {
		inward := s.Plane.Dir.Cross(s.ring[(i+1)%len(s.ring)].Sub(from))
		if length := inward.Len(); length > 0 {
			inward = inward.Scale(math.Copysign(1/length, inward.Dot(s.Centre.Sub(from))))
			depth = min(depth, inward.Dot(point.Sub(from)))
		}
	}
	return depth
}

// Crossing returns the point of the plane that lies on a line.
func (s *Screen) Crossing(from, dir world.Vec3) world.Vec3 {
	return from.Sub(dir.Scale(s.Plane.At(from) / s.Plane.Dir.Dot(dir)))
}

// Screens lists the screens of one frame.
type Screens struct {
	*Pictures
	panes []Screen
}

// NewScreens returns those of a complete frame.
func NewScreens(frame *renderer.Frame) *Screens {
	s := frame.State
	all := &Screens{Pictures: NewPictures(frame)}
	var outliner world.Outliner
	for id := range world.SurfaceID(len(s.World.Surfaces)) {
		f := &s.World.Surfaces[id]
		if f.Kind != world.Pane || !castsShadow(&s.Materials[f.Material]) {
			continue
		}
		for _, ring := range outliner.Outline(s, id) {
			pane := Screen{
				Owner:    renderer.Owner{Surface: id, Sprite: world.None},
				Plane:    world.Axis{Dir: f.Normal, Offset: s.Facing(id, world.Vec3{})},
				Mask:     all.OfSurface(id),
				Strength: 1,
			}
			pane.setRing(ring)
			all.panes = append(all.panes, pane)
		}
	}
	return all
}

func castsShadow(m *world.Material) bool { return !m.NoShadow && !IsBlended(m) }

// Toward returns the unit direction from a point to a light at its seat, and the distance, which for a sun
// is beyond any map.
func Toward(l *world.Light, seat, p world.Vec3) (world.Vec3, float64) {
	if l.Sun {
		return l.Aim().Scale(-1), 1e12
	}
	way := seat.Sub(p)
	return way.Unit(), way.Len()
}

// Before returns the screens within a light's radius that face it.
func (all *Screens) Before(l *world.Light, seat world.Vec3) (screens []Screen) {
	const edgeOn = 1e-7
	add := func(s Screen) {
		toLight, distance := Toward(l, seat, s.Centre)
		if s.Strength > 0 && s.Plane.Dir.Dot(toLight) > edgeOn && (l.Sun || distance < l.Radius+s.Radius) {
			screens = append(screens, s)
		}
	}
	for _, pane := range all.panes {
		add(pane)
	}
	for i := range all.state.Sprites {
		add(all.silhouette(i, l, seat))
	}
	return screens
}

// silhouette returns a screen without strength for a sprite that casts no shadow.
func (all *Screens) silhouette(index int, l *world.Light, seat world.Vec3) Screen {
	s := all.state
	p, screen := &s.Sprites[index], Screen{Owner: renderer.Owner{Surface: world.None, Sprite: index}}
	var shape world.Silhouette
	var body world.Body
	figure := all.assets.Figure(p.Character)
	switch {
	case !IsShown(p) || p.NoShadow:
		return screen
	case figure != nil:
		var frame int
		shape, frame = figure.Silhouette(p, s.Time, l, seat)
		body = figure.Body(p)
		screen.Mask = all.OfFigure(figure, frame, Card{shape.Corner, shape.Right, shape.Down})
	case p.Character == "" && castsShadow(&s.Materials[p.Material]):
		part := p.Cutout(all.assets.Sheet(p.Flipbook.Sheet), s.Time)
		shape = part.Silhouette(p, l, seat)
		body = part.Body(p)
		screen.Mask = all.OfBillboard(p, &part, Card{shape.Corner, shape.Right, shape.Down})
	default:
		return screen
	}
	screen.Plane = world.Axis{Dir: shape.Normal, Offset: -shape.Normal.Dot(shape.Corner)}
	screen.Onset = shape.Onset
	screen.Strength = p.Opacity * body.ShadowStrength(l, s.Glare(&body))
	screen.setRing(Card{shape.Corner, shape.Right, shape.Down}.Ring())
	return screen
}

// Blocker returns a cut-out that stops all of a light on its way to a point, and where. It is not the point's owner.
func Blocker(
	frame *renderer.Frame, l *world.Light, seat, p world.Vec3, owner renderer.Owner,
) (caster renderer.Owner, at world.Vec3, found bool) {
	toLight, _ := Toward(l, seat, p)
	for _, s := range NewScreens(frame).Before(l, seat) {
		if s.Owner == owner || s.Strength < 1 || s.Plane.At(p) >= s.Onset || s.Plane.Dir.Dot(toLight) <= 0 {
			continue
		}
		at = s.Crossing(p, toLight)
		if s.DepthInside(at) >= 0 && (s.Mask == nil || s.Mask.isSolidAt(at)) {
			return s.Owner, at, true
		}
	}
	return renderer.Nothing, at, false
}
