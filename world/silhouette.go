package world

import "math"

// A Silhouette is the flat picture that a sprite puts in the way of one light. It is turned to the
// light, so that its shadow never thins to a line.
type Silhouette struct {
	Corner, Right, Down Vec3 // its top left corner, and its two sides
	Normal              Vec3 // toward the light
	// Onset is how far before its plane its shadow begins: a character's near legs stand there.
	Onset float64
}

// Silhouette returns that of a billboard, whose picture is the cutout's, for a light at its seat.
func (c *Cutout) Silhouette(p *Sprite, l *Light, seat Vec3) Silhouette {
	middle := c.Body(p).Middle
	return turnedTo(l.toward(seat, middle), middle, 0, Vec2{c.Min.X, (c.Min.Y - c.Max.Y) / 2}, c.Max.Sub(c.Min))
}

// Silhouette returns that of a character for a light at its seat, and the frame that is its picture.
func (c *Character) Silhouette(p *Sprite, time float64, l *Light, seat Vec3) (Silhouette, int) {
	toLight := l.toward(seat, c.Body(p).Middle)
	frame := c.FrameOf(p, time, toLight)
	baked := Radians(c.Elevations[frame/c.Directions%len(c.Elevations)])

	// The picture lies as it was baked, in the plane through the feet, so that the shadow starts there.
	sin, cos := math.Sincos(baked)
	middle := p.At.Add(heading(toLight).Scale(-sin).At(cos).Scale(c.Center * p.Scale * cos))
	size := VecOf(c.Size).Scale(p.Scale)
	s := turnedTo(toLight, middle, baked, size.Scale(-0.5), size)
	s.Onset = onsetShare * size.X
	return s, frame
}

// onsetShare is how far before its middle a character's shadow begins, in widths of its frame.
const onsetShare = 0.3

// toward returns the unit direction from a point to the light.
func (l *Light) toward(seat, from Vec3) Vec3 {
	if l.Sun {
		return l.Aim().Scale(-1)
	}
	if seat == from {
		return Vec3{H: 1}
	}
	return seat.Sub(from).Unit()
}

// heading returns a direction's unit vector on the plan. Straight up counts as south.
func heading(d Vec3) Vec2 {
	length := d.XY().Len()
	if length < onLine {
		return Vec2{Y: -1}
	}
	return d.XY().Scale(1 / length)
}

// uprightUntil is the elevation of a light up to which a silhouette stays upright. From there it leans
// back, and under a light straight above it lies flat.
const uprightUntil = math.Pi / 6

// turnedTo returns a rectangle that faces a light, with a corner and a size in metres right and down
// from a middle. It leans back by at least tilt.
func turnedTo(toLight, middle Vec3, tilt float64, corner, size Vec2) Silhouette {
	elevation := math.Atan2(toLight.H, toLight.XY().Len())
	lean := (math.Abs(elevation) - uprightUntil) / (1 - uprightUntil/(math.Pi/2))
	if lean > math.Abs(tilt) {
		tilt = math.Copysign(lean, elevation)
	}
	sin, cos := math.Sincos(tilt)
	ahead := heading(toLight)
	right, down := ahead.Left().At(0), ahead.Scale(sin).At(-cos)
	return Silhouette{
		Corner: middle.Add(right.Scale(corner.X)).Add(down.Scale(corner.Y)),
		Right:  right.Scale(size.X),
		Down:   down.Scale(size.Y),
		Normal: ahead.Scale(cos).At(sin),
	}
}
