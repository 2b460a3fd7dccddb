package world

import (
	"re2dlab/world/jsonc"
)

// A Sprite is a picture that stands in the world: a flat billboard of a material, or a
// Re2DSprite, whose frames come from a character file.
type Sprite struct {
	Key Key
	ID  string
	// Source is where the map has it; a script's sprite has none.
	Source jsonc.Source
	At     Vec3 // of the pivot; for a character, of its feet
	// Raised says that the height was given. Otherwise Place puts the sprite on the floor.
	Raised   bool
	Yaw      float64 // the way a character faces
	Tint     Color
	Hidden   bool
	NoShadow bool    // it casts none
	Dies     float64 // the time after which it is gone; 0 is never

	Character string  // path of the character file; "" for a billboard
	Motion    string  // "" is the character's "idle", or else its first
	Since     float64 // when the motion or clip began
	Scale     float64

	Material MaterialID
	Size     Vec2 // metres
	Pivot    Vec2 // the point of the picture that stands at At: (0, 0) is top left, (1, 1) bottom right
	Screen   bool // parallel to the screen rather than upright
	FlipX    bool
	FlipY    bool
	Opacity  float64
	NoDepth  bool // it writes no depth, and so is ordered among what is blended
	Flipbook Flipbook
}

// NewSprite returns a sprite with the default settings and nothing to show yet.
func NewSprite() Sprite {
	return Sprite{Tint: White, Scale: 1, Material: None, Size: Vec2{1, 1}, Pivot: Vec2{0.5, 1}, Opacity: 1}
}

// SpriteShape is the part of a sprite's properties that maps can write too.
type SpriteShape struct {
	X      float64     `json:"x" is:"min=-100000,max=100000" doc:"Metres to the east."`
	Y      float64     `json:"y" is:"min=-100000,max=100000" doc:"Metres to the north."`
	H      *float64    `json:"h" is:"min=-100000,max=100000" doc:"Metres up. Default: the lowest floor there."`
	Yaw    float64     `json:"yaw" is:"min=-1e9,max=1e9" doc:"The way a character faces, in degrees from north."`
	Scale  float64     `json:"scale" is:"positive,max=100" doc:"A factor on its size."`
	Size   *[2]float64 `json:"size" is:"positive,max=200" doc:"A billboard's width and height, in metres."`
	Pivot  [2]float64  `json:"pivot" is:"min=-10,max=10" doc:"The point of the picture at x, y, h. Default [0.5, 1]."`
	Align  string      `json:"align" enum:"yaw,screen" doc:"Upright (the default), or parallel to the screen."`
	FlipX  bool        `json:"flipX" doc:"Mirror the picture left to right."`
	Shadow bool        `json:"shadow" doc:"Whether its cut-out casts shadows. Default true."`
}

// SpriteProps is the table of a sprite's properties. Maps, `$`, the inspector and goldens all go by it.
type SpriteProps struct {
	SpriteShape
	FlipY      bool    `json:"flipY" doc:"Mirror the picture top to bottom."`
	Color      Color   `json:"color" doc:"It multiplies the picture."`
	Opacity    float64 `json:"opacity" is:"min=0,max=1" doc:"1 hides what is behind, and 0 is not seen."`
	Visible    bool    `json:"visible" doc:"Whether it is drawn."`
	DepthWrite bool    `json:"depthWrite" doc:"Without it, it is blended, and leaves depth and owner to what is behind."`
}

// Props returns the sprite's properties.
func (s *Sprite) Props() SpriteProps {
	shape := SpriteShape{
		X: s.At.X, Y: s.At.Y, H: new(s.At.H), Yaw: s.Yaw, Scale: s.Scale,
		Size: new(s.Size.Pair()), Pivot: s.Pivot.Pair(), Align: "yaw", FlipX: s.FlipX, Shadow: !s.NoShadow,
	}
	if s.Screen {
		shape.Align = "screen"
	}
	return SpriteProps{
		SpriteShape: shape,
		FlipY:       s.FlipY, Color: s.Tint, Opacity: s.Opacity, Visible: !s.Hidden, DepthWrite: !s.NoDepth,
	}
}

// SetShape gives the sprite these properties. A nil height or size stays as it is.
func (s *Sprite) SetShape(p *SpriteShape) {
	s.At.X, s.At.Y = p.X, p.Y
	if p.H != nil {
		s.At.H = *p.H
		s.Raised = true
	}
	if p.Size != nil {
		s.Size = VecOf(*p.Size)
	}
	s.Yaw = p.Yaw
	s.Scale = p.Scale
	s.Pivot = VecOf(p.Pivot)
	s.Screen = p.Align == "screen"
	s.FlipX = p.FlipX
	s.NoShadow = !p.Shadow
}

// SetProps is SetShape, and sets the other properties too.
func (s *Sprite) SetProps(p *SpriteProps) {
	s.SetShape(&p.SpriteShape)
	s.FlipY = p.FlipY
	s.Tint = p.Color
	s.Opacity = p.Opacity
	s.Hidden = !p.Visible
	s.NoDepth = !p.DepthWrite
}

// Place moves a sprite on the plan. Unless it is Raised, it stands on the lowest floor there.
func (s *State) Place(sprite *Sprite, at Vec2) {
	sprite.At.X, sprite.At.Y = at.X, at.Y
	if sprite.Raised {
		return
	}
	if floor, ok := s.LowestFloor(at); ok {
		sprite.At.H = floor
	}
}

// ankle is the height above its feet or pivot at which a sprite takes its span.
const ankle = 0.05

// SpanOfSprite returns the span whose light and fog a sprite takes, or None outside every cell.
func (s *State) SpanOfSprite(sprite *Sprite) SpanID {
	_, span := s.AmbienceAt(sprite.At.Add(Vec3{H: ankle}))
	return span
}
