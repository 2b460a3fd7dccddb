package golden

import (
	"cmp"

	"re2dlab/lab"
)

// limits say how far a picture may be from its golden.
type limits struct {
	mean, worst float64 // FLIP errors
	// drift is the share of the pixels that may differ while edges that have moved by a pixel
	// are still forgiven in the worst region.
	drift float64
	// slivers is how many pixels of posts and gaps that have come or gone are forgiven with them.
	slivers int
}

// All the defaults. Adding 1 to every channel of a photograph scores 0.038 on the mean and 0.055 at
// worst; one black pixel on mid-grey scores 0.16.
var (
	// One device draws one picture. Only a new BSP's other triangles tip a few pixels over an edge.
	sameDevice = limits{mean: 0.045, worst: 0.12, drift: 0.0005}
	// Vulkan leaves texture filtering, mip levels, lines and the last bits of an edge to the driver.
	otherDevice = limits{mean: 0.06, worst: 0.3, drift: 1, slivers: 32}
	// A plain PNG has no depths to tell a moved edge from a crack.
	unknownDevice = limits{mean: sameDevice.mean, worst: sameDevice.worst}
)

const (
	// rounding is how many levels a channel may differ by and count as unchanged.
	rounding = 1
	// depthSlack is the same for depth, in the plate's steps.
	depthSlack = 1
	// crackDepth is how many steps (about 2%) a crack lies behind all that the golden has around it.
	crackDepth = 4
	// silhouetteDepth is how many steps depth may bend by at a pixel, as it does in a corner, and still be one surface.
	silhouetteDepth = 8
)

func defaultLimits(goldenDevice, device string) limits {
	switch {
	case goldenDevice == "" || device == "":
		return unknownDevice
	case goldenDevice == device:
		return sameDevice
	}
	return otherDevice
}

func (l limits) with(t *lab.Tolerance) limits {
	if t != nil {
		l.mean, l.worst = *cmp.Or(t.Mean, &l.mean), *cmp.Or(t.Max, &l.worst)
	}
	return l
}
