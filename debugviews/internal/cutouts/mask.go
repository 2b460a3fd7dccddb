package cutouts

import (
	"image"
	"math"

	"re2dlab/world"
)

// A Cover says whether a cutout stops a ray.
type Cover uint8

// The covers, from the least.
const (
	Hole   Cover = iota
	Unsure       // the filter decides: solid texels and holes are both near
	Solid
)

// A Mask is the alpha of a repeating picture, laid on a plane.
type Mask struct {
	picture *image.NRGBA
	// An alpha, from 0 to 255, between these two is neither a hole nor solid.
	holeBelow, solidFrom float64
	u, v                 world.Axis // in texels
}

// newMask takes axes that run from 0 to 1 over the picture. Without a picture it returns nil.
func newMask(texels *image.NRGBA, cutoff float64, u, v world.Axis) *Mask {
	if texels == nil || cutoff == 0 {
		return nil
	}
	size := texels.Rect.Size()
	return &Mask{
		picture:   texels,
		holeBelow: cutoff*math.MaxUint8 - alphaRounding,
		solidFrom: cutoff*math.MaxUint8 + alphaRounding,
		u:         scaled(u, float64(size.X)),
		v:         scaled(v, float64(size.Y)),
	}
}

func (m *Mask) texelAt(point world.Vec3) world.Vec2 {
	return world.Vec2{X: m.u.At(point), Y: m.v.At(point)}
}

const (
	// Two blended mip levels read texels up to this many footprints of a pixel away.
	mipReach = 2.6
	// A bilinear filter, and the inset at a frame's border, add this many texels.
	filterReach = 1.5
	// widestReach bounds the search, in texels. A pixel that covers more is left to the marker frame.
	widestReach = 24
	// alphaRounding is what building mip levels may do to an alpha of 255.
	alphaRounding = 2
)

// CoverAt judges a point, given the points that the next pixels across and down show, and a blur in metres.
func (m *Mask) CoverAt(point, across, down world.Vec3, blur float64) Cover {
	at := m.texelAt(point)
	footprint := max(m.texelAt(across).Sub(at).Len(), m.texelAt(down).Sub(at).Len())
	footprint = max(footprint, blur*max(m.u.Dir.Len(), m.v.Dir.Len()))
	reach := filterReach
	if footprint > 1 {
		reach += mipReach * footprint
	}
	if !(reach <= widestReach) { // also where a ray runs along the plane
		return Unsure
	}
	size := m.picture.Rect.Size()
	allSolid, allHoles := true, true
	for y := int(math.Floor(at.Y - reach)); float64(y) <= at.Y+reach; y++ {
		row := m.picture.Pix[wrap(y, size.Y)*m.picture.Stride:]
		for x := int(math.Floor(at.X - reach)); float64(x) <= at.X+reach; x++ {
			alpha := float64(row[4*wrap(x, size.X)+3])
			allSolid = allSolid && alpha >= m.solidFrom
			allHoles = allHoles && alpha < m.holeBelow
		}
		if !allSolid && !allHoles {
			return Unsure
		}
	}
	if allSolid {
		return Solid
	}
	return Hole
}

func wrap(x, size int) int { return (x%size + size) % size }

// Strict returns the mask with only an alpha of 0 for a hole, and of 255 for solid. A blurred shadow shows
// the alpha itself, so no other value gives it a sure answer.
func (m Mask) Strict() *Mask {
	m.holeBelow = 1
	m.solidFrom = math.MaxUint8
	return &m
}

// isSolidAt judges a point by its one texel.
func (m *Mask) isSolidAt(point world.Vec3) bool {
	at, size := m.texelAt(point), m.picture.Rect.Size()
	row := m.picture.Pix[wrap(int(math.Floor(at.Y)), size.Y)*m.picture.Stride:]
	return float64(row[4*wrap(int(math.Floor(at.X)), size.X)+3]) >= (m.holeBelow+m.solidFrom)/2
}
