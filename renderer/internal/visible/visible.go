// Package visible finds the surfaces and sprites that one frame draws. It needs no GPU.
package visible

import (
	"math"

	"re2dlab/renderer/art"
	"re2dlab/world"
)

// MostLift is how much nearer, in metres, a sprite's pixel may be drawn to keep it out of its own
// floor. It matches card.glsl.
const MostLift = 0.3

// A Set is what a frame draws. The zero value is ready, and each Find reuses its memory.
type Set struct {
	View
	Frustum world.Frustum // of CullLens
	// Sight is what CullLens may see. Drawn is the same or, without culling, the whole world.
	Sight world.Sight
	Drawn *world.Sight
	Cards []Card

	everything world.Sight
	world      *world.World
	marks      []mark // by surface
}

// A View is what decides a Set.
type View struct {
	State     *world.State
	Art       *art.Library
	Lens      world.Lens
	CullLens  world.Lens // differs from Lens while culling is frozen
	NoCulling bool
}

type mark struct {
	place  int32 // in Drawn.Surfaces, plus 1
	inView bool
}

// A Card is a sprite that is drawn.
type Card struct {
	Index  int          // in State.Sprites
	Figure *art.Figure  // nil for a billboard
	Cutout world.Cutout // of a billboard
	// Centre and Radius are a sphere that holds it from any side.
	Centre world.Vec3
	Radius float64
	Span   world.SpanID // whose light and fog it takes
	// Floor is the height to which its pixels are lifted, or minus infinity if it has no span.
	Floor  float64
	Face   Face // a billboard's has no picture yet
	InView bool // false where only NoCulling draws it
}

// Find replaces the set.
func (v *Set) Find(view View) {
	v.clearMarks(view.State.World)
	v.View = view
	v.Frustum = v.CullLens.Frustum()
	v.Sight.Look(v.State, &v.CullLens, true)
	v.Drawn = &v.Sight
	if v.NoCulling {
		v.everything.Look(v.State, &v.Lens, false)
		v.Drawn = &v.everything
	}
	for _, id := range v.Sight.Surfaces {
		v.marks[id].inView = true
	}
	for i, id := range v.Drawn.Surfaces {
		v.marks[id].place = int32(i + 1)
	}
	v.findCards()
}

func (v *Set) clearMarks(w *world.World) {
	if v.world != w {
		v.world = w
		v.marks = make([]mark, len(w.Surfaces))
		return
	}
	for _, sight := range [...]*world.Sight{&v.Sight, v.Drawn} {
		for _, id := range sight.Surfaces {
			v.marks[id] = mark{}
		}
	}
}

// Place returns where a surface is in Drawn.Surfaces, or None.
func (v *Set) Place(id world.SurfaceID) int { return int(v.marks[id].place) - 1 }

// InView reports whether a surface is among those that culling leaves.
func (v *Set) InView(id world.SurfaceID) bool { return v.marks[id].inView }

// findCards lists the sprites whose bounds touch a visible span, or in a cutaway the frustum.
func (v *Set) findCards() {
	v.Cards = v.Cards[:0]
	seen, bounded := v.Sight.Bounds(), !v.Sight.Outside && !v.NoCulling
	for i := range v.State.Sprites {
		if p := &v.State.Sprites[i]; bounded && !seen.Within(p.At, v.Art.Reach(p)+MostLift) {
			continue
		}
		card, shown := CardOf(v.State, v.Art, i)
		if !shown {
			continue
		}
		reach := card.Radius + MostLift
		inFrustum := v.Frustum.MeetsSphere(card.Centre, reach)
		card.InView = inFrustum && (v.Sight.Outside || v.Sight.Touches(card.Centre, reach))
		if card.InView || v.NoCulling {
			card.stand(v.State, &v.Lens)
			v.Cards = append(v.Cards, card)
		}
	}
}

// clearance keeps a sprite's lowest pixels off its floor, in depth and out of that floor's shadow.
const clearance = 0.01

// stand finds the card's face, span and floor.
func (c *Card) stand(s *world.State, lens *world.Lens) {
	p := &s.Sprites[c.Index]
	if c.Figure != nil {
		c.Face = figureFace(c, p, lens, s.Time)
	} else {
		c.Face = billboardFace(c, p, lens)
	}
	c.Span = s.SpanOfSprite(p)
	c.Floor = math.Inf(-1)
	if c.Span != world.None {
		floor, _ := s.SpanHeights(c.Span, p.At.XY())
		c.Floor = floor + clearance
	}
}

// CardOf returns a sprite's card without its Face, Span, Floor and InView, or false if the sprite shows nothing.
func CardOf(s *world.State, library *art.Library, index int) (Card, bool) {
	p := &s.Sprites[index]
	card := Card{Index: index, Centre: p.At}
	switch {
	case p.Hidden || p.Opacity == 0:
		return card, false
	case p.Character != "":
		card.Figure = library.Figure(p.Character)
		if card.Figure == nil {
			return card, false
		}
		card.Centre.H += card.Figure.Center * p.Scale
		card.Radius = card.Figure.Radius * p.Scale
	case p.Material == world.None:
		return card, false
	default:
		card.Cutout = p.Cutout(library.Sheet(p.Flipbook.Sheet), s.Time)
		above, radius := card.Cutout.Bounds(p.Screen)
		card.Centre.H += above
		card.Radius = radius
	}
	return card, true
}
