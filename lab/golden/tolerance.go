package golden

import (
	"cmp"
	"math"
	"strings"

	"re2dlab/lab/golden/internal/inputs"
	"re2dlab/lab/golden/internal/plate"
	"re2dlab/lab/project"
)

// limits say how far a picture may be from its golden.
type limits struct {
	mean, worst float64 // FLIP errors
	// changed bounds the pixels whose colour differs by more than rounding.
	changed allowance
	// forgives says that edges which have moved by a pixel are left out of the worst region.
	forgives bool
	// edges bounds the pixels whose depth has changed as by an edge that has moved by a pixel, and
	// slivers the rest: posts and gaps thinner than a pixel that have come or gone.
	edges, slivers allowance
	// ignoresGeometry lets depths and cracks pass.
	ignoresGeometry bool
}

// An allowance is a number of pixels: a share of the picture's, and at least a few.
type allowance struct {
	share float64
	least int
}

func (a allowance) of(pixels int) int { return max(a.least, int(math.Round(a.share*float64(pixels)))) }

var anyNumber = allowance{share: 1}

// The defaults. docs/goldens.md has the measurements that they come from.
var (
	// One kind of device draws one picture, up to rounding. Another processor or version of its driver,
	// or the triangles of a new BSP, tip a few pixels over an edge.
	sameKind = limits{
		mean: 0.008, worst: 0.12, changed: allowance{0.0006, 8}, forgives: true,
		edges: allowance{0.0002, 6}, slivers: allowance{0.00002, 3},
	}
	// Vulkan leaves texture filtering, lines and the last bits of an edge to the driver.
	otherKind = limits{
		mean: 0.06, worst: 0.3, changed: anyNumber, forgives: true,
		edges: allowance{0.0003, 8}, slivers: allowance{0.00003, 4},
	}
	// A plain PNG has no device, and no depths to tell a moved edge from a crack. Adding 1 to every
	// channel of a photograph scores 0.038 on the mean and 0.055 at worst; one black pixel on
	// mid-grey scores 0.16.
	unknownKind = limits{mean: 0.045, worst: 0.12, changed: anyNumber}
)

const (
	// rounding is how many levels a channel may differ by and count as unchanged.
	rounding = 1
	// worstAtLines bounds the worst region of a view with lines. Versions of lavapipe end a clipped
	// line at different pixels.
	worstAtLines = 0.25
	// depthSlack is the same for depth, in the plate's steps.
	depthSlack = 1
	// crackDepth is how many steps (about 2%) a crack lies behind all that the golden has around it.
	crackDepth = 4
	// silhouetteDepth is how many steps depth may bend by at a pixel, as it does in a corner, and
	// still be one surface.
	silhouetteDepth = 8
)

// deviceKind returns what devices that draw alike have in common. A lavapipe's name also holds its
// version of LLVM and the width of the processor's vectors, which change only the rounding.
func deviceKind(name string) string {
	const lavapipe = "llvmpipe"
	if strings.HasPrefix(name, lavapipe) {
		return lavapipe
	}
	return name
}

func defaultLimits(golden, candidate *plate.Plate) limits {
	switch {
	case golden.Device == "" || candidate.Device == "":
		return unknownKind
	case deviceKind(golden.Device) != deviceKind(candidate.Device):
		return otherKind
	case golden.Device != candidate.Device && inputs.DrawsLines(candidate):
		withLines := sameKind
		withLines.worst = worstAtLines
		return withLines
	}
	return sameKind
}

// with returns the limits of a shot that has its own tolerance, which may be nil. One that is
// wider than the default means that pixels may change, however many.
func (l limits) with(t *project.Tolerance) limits {
	if t == nil {
		return l
	}
	own := l
	own.mean = *cmp.Or(t.Mean, &l.mean)
	own.worst = *cmp.Or(t.Max, &l.worst)
	if own.mean > l.mean || own.worst > l.worst {
		own.changed = anyNumber
	}
	own.ignoresGeometry = own.worst == 1
	return own
}
