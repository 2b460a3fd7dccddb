package renderer

import (
	"math"
	"slices"

	"re2dlab/world"
)

const (
	// mostLift is how much nearer a pixel may be drawn to keep it out of its own floor, as in card.glsl.
	mostLift = 0.3
	// clearance keeps a sprite's lowest pixels off its floor, in depth and out of that floor's shadow.
	clearance = 0.01
	// Each sprite is this much nearer in depth than the one before it, which orders those in one plane.
	orderStep, orderSteps = 2e-6, 256
)

// A card is a sprite that is drawn in this frame.
type card struct {
	index  int // in State.Sprites
	figure *figure
	cutout world.Cutout // of a billboard
	centre world.Vec3
	radius float64
	span   world.SpanID
	inView bool
	near   world.Range[int32] // in lights.nearCards: the spans that its bounds touch
	pairing
}

func (c *card) within(k *link) bool {
	away, reach := c.centre.Sub(k.seat), k.radius+c.radius
	return len(k.spans) > 0 && away.Dot(away) < reach*reach
}

func (c *card) litBy(k *link) bool { return c.within(k) && k.reaches(c.span) }

// findCards lists the sprites whose bounds touch a visible span, or in a cutaway the frustum.
func (r *Renderer) findCards() {
	s := r.frame.State
	r.cards = r.cards[:0]
	for i := range s.Sprites {
		p := &s.Sprites[i]
		c := card{index: i, centre: p.At}
		switch {
		case p.Hidden || p.Opacity == 0:
			continue
		case p.Character != "":
			if c.figure = r.assets.figures[p.Character]; c.figure == nil {
				continue
			}
			c.centre.H, c.radius = c.centre.H+c.figure.Center*p.Scale, c.figure.radius*p.Scale
		case p.Material == world.None:
			continue
		default:
			c.cutout = r.cutoutOf(p)
			above, radius := c.cutout.Bounds(p.Screen)
			c.centre.H, c.radius = c.centre.H+above, radius
		}
		reach := c.radius + mostLift
		if c.inView = r.frustum.MeetsSphere(c.centre, reach) && (r.sight.Outside || r.sight.Touches(c.centre, reach)); c.inView || r.settings.NoCulling {
			c.span = s.SpanOfSprite(p)
			r.cards = append(r.cards, c)
		}
	}
}

// A cardFace is a rectangle in the world with a picture on it.
type cardFace struct {
	origin, right, down world.Vec3 // its top left corner, and its two sides
	uv0, uv1            world.Vec2 // at the top left and the bottom right, in the material's metres
	normal              world.Vec3
	turned              bool          // u runs down and v across
	cuts                [4]world.Vec2 // the shares of its sides that are cut off at each corner, as in an octagon
}

// queueCards queues the cut-out sprites, and hands the translucent ones to the blender.
func (r *Renderer) queueCards() {
	s, q := r.frame.State, &r.queue
	for i := range r.cards {
		c := &r.cards[i]
		p := &s.Sprites[c.index]
		out := slot{
			header: uint32(len(q.stream.data)), ambience: q.ambience(s, c.span, &r.settings.Lighting), owner: -float32(c.index + 1),
			tint: r.tint(Owner{world.None, c.index}, p.Tint, p.Opacity), pairing: c.pairing,
		}
		var face cardFace
		depthRange := 0.0
		if c.figure != nil {
			out.material, out.flags = uint32(len(s.Materials)+c.figure.number), flagFigure
			face, depthRange = r.figureFace(c, p), c.figure.DepthRange*p.Scale
			r.counters.Re2DSpritesVisible++
		} else {
			out.material, out.flags = uint32(p.Material), flagBillboard|flagClampU|flagClampV
			face = r.billboardFace(&c.cutout, p, r.lookOf(p.Material).flags&flagNearest != 0)
		}
		if out.flags |= r.lookOf(world.MaterialID(out.material)).flags; p.Opacity < 1 || p.NoDepth {
			out.flags |= flagBlended
		}
		var corners [8]world.Vec3
		ring := face.outline(corners[:0])
		distance := r.lens.Eye.Sub(face.origin).Dot(face.normal)
		if distance < 0 {
			face.normal, distance = face.normal.Scale(-1), -distance
			slices.Reverse(ring)
		}
		if distance == 0 || face.right.Len() == 0 || face.down.Len() == 0 {
			continue
		}
		floor := 0.0
		if c.span != world.None {
			floor, _ = s.SpanHeights(c.span, p.At.XY())
			floor += clearance - r.lens.Eye.H
		}
		nearer := 1 + orderStep*float64(c.index%orderSteps)
		alongU, alongV := face.right, face.down
		if face.turned {
			alongU, alongV = alongV, alongU
		}
		q.stream.data = append(q.stream.data,
			axisAlong(face.origin, alongU, face.uv0.X, face.uv1.X), axisAlong(face.origin, alongV, face.uv0.Y, face.uv1.Y),
			point(face.normal, 0), vec4{float32(floor), float32(depthRange), float32(nearer), float32(distance)})
		switch {
		case out.flags&flagBlended != 0:
			q.blendsCards = true
			// One that only NoCulling draws must not divide the others.
			r.blendCard(out, ring, c.centre, c.figure == nil && !p.Screen && c.inView)
		case c.figure != nil:
			q.addRing(batchFigures, out, ring)
		default:
			q.addRing(batchBillboards, out, ring)
		}
	}
}

// outline appends the corners, counter-clockwise from the top left.
func (f *cardFace) outline(ring []world.Vec3) []world.Vec3 {
	for i, corner := range [4]world.Vec2{{}, {Y: 1}, {X: 1, Y: 1}, {X: 1}} {
		at := f.origin.Add(f.right.Scale(corner.X)).Add(f.down.Scale(corner.Y))
		if f.cuts[i] == (world.Vec2{}) {
			ring = append(ring, at)
			continue
		}
		first, second := at.Add(f.right.Scale((1-2*corner.X)*f.cuts[i].X)), at.Add(f.down.Scale((1-2*corner.Y)*f.cuts[i].Y))
		if i%2 == 1 {
			first, second = second, first
		}
		ring = append(ring, first, second)
	}
	return ring
}

// axisAlong returns the axis that runs from one value at origin to another at the end of side.
func axisAlong(origin, side world.Vec3, from, to float64) vec4 {
	dir := side.Scale((to - from) / side.Dot(side))
	return point(dir, from-dir.Dot(origin))
}

// figureFace turns a character's card square to the eye, and picks the frame baked from nearest there.
func (r *Renderer) figureFace(c *card, p *world.Sprite) cardFace {
	f, toEye := c.figure, r.lens.Eye.Sub(c.centre)
	if toEye.XY().Len() < 1e-6 {
		// From straight above or below, the bottom of the screen counts as the viewer's side.
		toEye = r.lens.Right.XY().Left().Scale(-1e-6).At(math.Copysign(1, toEye.H))
	}
	normal := toEye.Unit()
	right := normal.XY().Left().At(0).Unit()
	frame := f.FrameOf(p, r.frame.State.Time, normal)
	across := right.Scale(f.Size[0] * p.Scale / float64(f.Frame[0]))
	down := right.Cross(normal).Scale(f.Size[1] * p.Scale / float64(f.Frame[1]))
	filled := &f.filled[frame]
	onSheet := filled.Add(f.corner(frame))
	var cuts [4]world.Vec2
	for i, cut := range filled.cuts {
		cuts[i] = share(cut, cut, filled.Dx(), filled.Dy())
	}
	return cardFace{
		cuts:   cuts,
		origin: c.centre.Add(across.Scale(float64(filled.Min.X) - float64(f.Frame[0])/2)).Add(down.Scale(float64(filled.Min.Y) - float64(f.Frame[1])/2)),
		right:  across.Scale(float64(filled.Dx())), down: down.Scale(float64(filled.Dy())), normal: normal,
		uv0: world.Vec2{X: float64(onSheet.Min.X) / float64(f.sheet.X), Y: float64(onSheet.Min.Y) / float64(f.sheet.Y)},
		uv1: world.Vec2{X: float64(onSheet.Max.X) / float64(f.sheet.X), Y: float64(onSheet.Max.Y) / float64(f.sheet.Y)},
	}
}
