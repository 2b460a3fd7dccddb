package queue

import (
	"re2dlab/renderer/art"
	"re2dlab/renderer/internal/lightlist"
	"re2dlab/world"
)

// A Slot is one thing to draw: Slot in slots.glsl.
type Slot struct {
	corners, header, material, ambience uint32
	owner                               float32
	tint, flags                         uint32
	shift                               float32
	listing                             lightlist.Listing
}

// CornerBits is how much of an index numbers a corner. A larger shape takes several slots in a row.
const CornerBits = 6

// These match varyings.glsl.
const (
	flagNearest uint32 = 1 << iota
	flagMasked
	flagBlended
	flagAdditive
	flagClampU
	flagClampV
	flagOnTop
	flagBumpy
	flagBillboard
	flagFigure
	flagSky
	// flagCulled marks what only NoCulling draws. It loses ties in depth, which a hidden wall has
	// along the line where it touches the back of a thin wall or slab.
	flagCulled
)

// Material returns the place of its look.
func (s *Slot) Material() int { return int(s.material) }

// needShift is where the flags hold what the slot's lights need, which no shader reads.
const needShift = 12

func needFlags(need lightlist.Need) uint32 { return uint32(need) << needShift }

func (s *Slot) need() lightlist.Need { return lightlist.Need(s.flags >> needShift) }

// A slot's owner is a surface's id plus 1, or minus that for a sprite's index. 0 is nothing.
func surfaceOwner(id world.SurfaceID) float32 { return float32(id + 1) }
func spriteOwner(index int) float32           { return -float32(index + 1) }

// DecodeOwner returns the surface and the sprite that an owner stands for. At least one is None.
func DecodeOwner(owner float32) (world.SurfaceID, int) {
	return world.SurfaceID(max(owner, 0) - 1), int(max(-owner, 0) - 1)
}

var blendFlags = [...]uint32{
	world.Masked:      flagMasked,
	world.Translucent: flagBlended,
	world.Additive:    flagBlended | flagAdditive,
}

// flagsOf returns the flags of a slot on which its material's blend counts.
func flagsOf(look art.Look) uint32 {
	flags := blendFlags[look.Blend]
	if look.Nearest {
		flags |= flagNearest
	}
	if look.Bumpy {
		flags |= flagBumpy
	}
	return flags
}

// FeaturesOf returns what a look needs of a program.
func FeaturesOf(look art.Look) (features Features) {
	if look.Nearest {
		features |= Nearest
	}
	if look.Emissive {
		features |= Emissive
	}
	if look.Bumpy {
		features |= Bumpy
	}
	return features
}
