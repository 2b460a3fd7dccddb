package world

import (
	"slices"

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
	Raised bool
	Yaw    float64 // the way a character faces
	Tint   Color
	Hidden bool
	Dies   float64 // the time after which it is gone; 0 is never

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

// AddDecal adds a decal, taking the place of the oldest when the pool is full.
func (s *State) AddDecal(d Decal) {
	if len(s.Decals) == MaxDecals {
		s.Decals = slices.Delete(s.Decals, 0, 1)
	}
	s.Decals = append(s.Decals, d)
}

// ankle is the height above its feet or pivot at which a sprite takes its span.
const ankle = 0.05

// SpanOfSprite returns the span whose light and fog a sprite takes, or None outside every cell.
func (s *State) SpanOfSprite(sprite *Sprite) SpanID {
	_, span := s.AmbienceAt(sprite.At.Add(Vec3{H: ankle}))
	return span
}
