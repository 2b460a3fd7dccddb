package world

import "math"

// Near is the distance of the near plane, in metres.
const Near = 0.01

// A Camera is an eye. Yaw 0 looks along +Y and 90 along +X; positive pitch looks up.
type Camera struct {
	X     float64 `json:"x" is:"min=-100000,max=100000"`
	Y     float64 `json:"y" is:"min=-100000,max=100000"`
	H     float64 `json:"h" is:"min=-100000,max=100000" doc:"The height of the eye."`
	Yaw   float64 `json:"yaw" is:"min=-1e9,max=1e9" doc:"Degrees: 0 looks along +Y, 90 along +X."`
	Pitch float64 `json:"pitch" is:"min=-90,max=90" doc:"Degrees: positive looks up."`
	FOV   float64 `json:"fov" is:"min=1,max=170" doc:"The horizontal field of view in degrees. Default 90."`
}

// DefaultFOV is the field of view of a camera that gives none.
const DefaultFOV = 90

// A Lens is a camera in front of a picture of a given size.
type Lens struct {
	Eye, Right, Up, Forward Vec3
	// Half is the half width and half height of the picture at distance 1.
	Half          Vec2
	Width, Height int
}

// Lens returns the camera's projection onto width by height pixels.
func (c Camera) Lens(width, height int) Lens {
	sinYaw, cosYaw := math.Sincos(Radians(c.Yaw))
	sinPitch, cosPitch := math.Sincos(Radians(c.Pitch))
	if c.FOV == 0 {
		c.FOV = DefaultFOV
	}
	half := math.Tan(Radians(c.FOV) / 2)
	return Lens{
		Eye:     Vec3{c.X, c.Y, c.H},
		Right:   Vec3{cosYaw, -sinYaw, 0},
		Up:      Vec3{-sinYaw * sinPitch, -cosYaw * sinPitch, cosPitch},
		Forward: Vec3{sinYaw * cosPitch, cosYaw * cosPitch, sinPitch},
		Half:    Vec2{half, half * float64(height) / float64(width)},
		Width:   width, Height: height,
	}
}

// Radians converts degrees.
func Radians(degrees float64) float64 { return math.Mod(degrees, 360) * math.Pi / 180 }

// Ray returns the direction through a point of the picture, scaled to depth 1.
// The centre of the top left pixel is (0.5, 0.5).
func (l *Lens) Ray(x, y float64) Vec3 {
	right, up := 2*x/float64(l.Width)-1, 1-2*y/float64(l.Height)
	return l.Forward.Add(l.Right.Scale(right * l.Half.X)).Add(l.Up.Scale(up * l.Half.Y))
}

// Project returns the place of a point in the picture, and its depth along Forward.
func (l *Lens) Project(p Vec3) (x, y, depth float64) {
	d := p.Sub(l.Eye)
	depth = d.Dot(l.Forward)
	x = (1 + d.Dot(l.Right)/depth/l.Half.X) * float64(l.Width) / 2
	y = (1 - d.Dot(l.Up)/depth/l.Half.Y) * float64(l.Height) / 2
	return x, y, depth
}

// A Frustum is the four side planes of a view, with their normals pointing inward.
type Frustum [4]Axis

// Frustum returns the sides of what the lens shows.
func (l *Lens) Frustum() (f Frustum) {
	x, y := l.Forward.Scale(l.Half.X), l.Forward.Scale(l.Half.Y)
	for i, n := range [4]Vec3{x.Add(l.Right), x.Sub(l.Right), y.Add(l.Up), y.Sub(l.Up)} {
		n = n.Unit()
		f[i] = Axis{n, -n.Dot(l.Eye)}
	}
	return f
}

// Clip returns the part of a line that the lens shows, if there is one.
func (l *Lens) Clip(from, to Vec3) (start, end Vec3, shown bool) {
	sides := l.Frustum()
	near := Axis{l.Forward, -l.Forward.Dot(l.Eye) - Near}
	enter, leave := 0.0, 1.0
	for _, inside := range append(sides[:], near) {
		p, q := inside.At(from), inside.At(to)
		switch {
		case p < 0 && q < 0:
			return from, to, false
		case p < 0:
			enter = max(enter, p/(p-q))
		case q < 0:
			leave = min(leave, p/(p-q))
		}
	}
	along := to.Sub(from)
	return from.Add(along.Scale(enter)), from.Add(along.Scale(leave)), enter < leave
}

// meets reports whether a box may reach into the frustum.
func (f *Frustum) meets(b *Box) bool {
	for i := range f {
		corner := b.Farthest(f[i].Dir)
		if f[i].At(corner) < -floatSlack(corner.XY()) {
			return false
		}
	}
	return true
}

// MeetsSphere reports whether a sphere may reach into the frustum.
func (f *Frustum) MeetsSphere(centre Vec3, radius float64) bool {
	return f[0].At(centre) > -radius && f[1].At(centre) > -radius &&
		f[2].At(centre) > -radius && f[3].At(centre) > -radius
}

// floatSlack bounds how far a point near p moves on its way to the GPU: by welding of
// heights, and by rounding to float32 of itself and of the eye.
func floatSlack(p Vec2) float64 {
	return 2*HeightTolerance + (math.Abs(p.X)+math.Abs(p.Y))/(1<<22)
}
