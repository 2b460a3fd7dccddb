package pig

import (
	"cmp"
	"image/color"
	"maps"
	"math"
	"slices"
)

// The albedo and normal sheets use indexed colour, which halves their files.

// normalPalette is straight-on followed by a golden-angle spiral over the
// hemisphere, about 7 degrees apart in the middle, where most pixels fall.
func normalPalette() color.Palette {
	encode := func(c float64) uint8 { return uint8(math.Round(255 * (c/2 + 0.5))) }
	palette := make(color.Palette, 256)
	for i := range palette {
		z := math.Pow(1-float64(i)/256, 0.7)
		sin, cos := math.Sincos(float64(i) * math.Pi * (3 - math.Sqrt(5)))
		r := math.Sqrt(1 - z*z)
		palette[i] = color.NRGBA{R: encode(r * cos), G: encode(r * sin), B: encode(z), A: 255}
	}
	return palette
}

// shares divides the albedo palette among the levels of coverage.
var shares = []struct {
	alpha   uint8
	entries int
}{{0, 7}, {64, 10}, {128, 28}, {191, 28}, {255, 182}}

// albedoPalette fits a palette to the colours counted. Entry 0 is empty.
func albedoPalette(counts map[color.NRGBA]int) color.Palette {
	all := slices.SortedFunc(maps.Keys(counts), func(a, b color.NRGBA) int {
		return cmp.Or(cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	palette := color.Palette{color.NRGBA{}}
	for _, share := range shares {
		colors := slices.DeleteFunc(slices.Clone(all), func(c color.NRGBA) bool { return c.A != share.alpha })
		clusters := []cluster{newCluster(colors, counts)}
		for len(clusters) < share.entries {
			slices.SortStableFunc(clusters, func(a, b cluster) int { return cmp.Compare(b.spread, a.spread) })
			low, high := clusters[0].split()
			clusters[0] = newCluster(low, counts)
			clusters = append(clusters, newCluster(high, counts))
		}
		for _, c := range clusters {
			r, g, b := uint8(c.mean[0]+0.5), uint8(c.mean[1]+0.5), uint8(c.mean[2]+0.5)
			palette = append(palette, color.NRGBA{R: r, G: g, B: b, A: share.alpha})
		}
	}
	return palette
}

type cluster struct {
	colors []color.NRGBA
	mean   [3]float64
	axis   int     // the channel that varies most
	spread float64 // the squared error along it
}

func channels(c color.NRGBA) [3]float64 { return [3]float64{float64(c.R), float64(c.G), float64(c.B)} }

func newCluster(colors []color.NRGBA, counts map[color.NRGBA]int) cluster {
	c := cluster{colors: colors}
	for axis := range 3 {
		var weight, sum, squares float64
		for _, member := range colors {
			n, value := float64(counts[member]), channels(member)[axis]
			weight, sum, squares = weight+n, sum+n*value, squares+n*value*value
		}
		c.mean[axis] = sum / max(weight, 1)
		if spread := squares - sum*c.mean[axis]; spread > c.spread {
			c.axis, c.spread = axis, spread
		}
	}
	return c
}

func (c cluster) split() (low, high []color.NRGBA) {
	for _, member := range c.colors {
		if channels(member)[c.axis] < c.mean[c.axis] {
			low = append(low, member)
		} else {
			high = append(high, member)
		}
	}
	return low, high
}

// An indexer finds the nearest entry of equal alpha. color.Palette's own search
// premultiplies, and so cannot tell the apron's colours apart.
type indexer struct {
	palette color.Palette // of color.NRGBA
	known   map[color.NRGBA]uint8
}

func newIndexer(palette color.Palette) indexer { return indexer{palette, map[color.NRGBA]uint8{}} }

func (x indexer) index(c color.NRGBA) uint8 {
	best, ok := x.known[c]
	if ok {
		return best
	}
	least := math.MaxInt
	for i, entry := range x.palette {
		e := entry.(color.NRGBA)
		r, g, b := int(e.R)-int(c.R), int(e.G)-int(c.G), int(e.B)-int(c.B)
		if d := r*r + g*g + b*b; e.A == c.A && d < least {
			best, least = uint8(i), d
		}
	}
	x.known[c] = best
	return best
}
