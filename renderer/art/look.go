package art

import (
	"re2dlab/world"
)

// A Look is what decides which program draws a material or a figure.
type Look struct {
	Blend    world.Blend
	Nearest  bool
	Bumpy    bool // it has a normal map
	Emissive bool
	// Binding numbers the textures that hold its pictures. One draw call can show all that has the same.
	Binding int
	Mask    Mask
}

// A Mask is the picture whose alpha casts the shadow of a pane or a sprite. It is zero for one that casts none.
type Mask struct {
	Casts     bool
	Entry     int        // whose look it belongs to
	Rect      [4]float32 // its first texel in the atlas, and its size
	Cutoff    float64
	LastLevel int // of its mip levels
	Nearest   bool
}

// Blended reports whether it is laid over what is behind it.
func (l *Look) Blended() bool { return l.Blend == world.Translucent || l.Blend == world.Additive }
