package art

import (
	"image"

	"re2dlab/world"
)

// A Look is what decides which program draws a material or a figure.
type Look struct {
	Blend    world.Blend
	Nearest  bool
	Bumpy    bool // it has a normal map
	Emissive bool
	Texels   image.Point // the size of the picture that it shows now
}

// Blended reports whether it is laid over what is behind it.
func (l *Look) Blended() bool { return l.Blend == world.Translucent || l.Blend == world.Additive }
