package world

import "slices"

// MaxDecals is the size of the pool of decals.
const MaxDecals = 512

// A Decal is a picture stuck on a surface. It rides with the surface's own picture.
type Decal struct {
	Key      Key
	ID       string
	Surface  SurfaceID // None until it is placed
	U, V     float64   // of its centre, as Raycast gives them
	Size     Vec2      // metres
	Angle    float64   // degrees, counter-clockwise
	Material MaterialID
	Tint     Color
	Dies     float64 // the time after which it is gone; 0 is never
}

// NewDecal returns a decal with the default settings, on no surface yet.
func NewDecal() Decal {
	return Decal{Surface: None, Material: None, Size: Vec2{0.25, 0.25}, Tint: White}
}

// DecalProps is the table of a decal's properties.
type DecalProps struct {
	U     float64    `json:"u" is:"min=-1e6,max=1e6" doc:"Metres along its surface."`
	V     float64    `json:"v" is:"min=-1e6,max=1e6" doc:"Metres up its surface."`
	Size  [2]float64 `json:"size" is:"min=0.001,max=100" doc:"Width and height, in metres."`
	Angle float64    `json:"angle" is:"min=-1e9,max=1e9" doc:"Degrees, counter-clockwise."`
	Color Color      `json:"color" doc:"It multiplies the picture."`
}

// Props returns the decal's properties.
func (d *Decal) Props() DecalProps {
	return DecalProps{U: d.U, V: d.V, Size: d.Size.Pair(), Angle: d.Angle, Color: d.Tint}
}

// SetProps gives the decal these properties.
func (d *Decal) SetProps(p *DecalProps) {
	d.U, d.V = p.U, p.V
	d.Size = VecOf(p.Size)
	d.Angle = p.Angle
	d.Tint = p.Color
}

// AddDecal adds a decal, taking the place of the oldest when the pool is full.
func (s *State) AddDecal(d Decal) {
	if len(s.Decals) == MaxDecals {
		s.Decals = slices.Delete(s.Decals, 0, 1)
	}
	s.Decals = append(s.Decals, d)
}
