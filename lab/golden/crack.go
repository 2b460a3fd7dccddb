package golden

import (
	"image"

	"re2dlab/lab/golden/internal/plate"
)

// findCracks returns those of the listed pixels that see past a whole surface of the golden's,
// between two pixels that still show it. Depth finds a dark crack in a dark wall, which colour cannot.
func findCracks(golden, candidate *plate.Plate, pixels []int) (cracks []int) {
	if golden.Depth == nil || candidate.Depth == nil {
		return nil
	}
	bounds := golden.Picture.Rect
	intact := func(x, y int) bool {
		i := y*bounds.Dx() + x
		return image.Pt(x, y).In(bounds) && abs(candidate.Depth[i]-golden.Depth[i]) <= depthSlack
	}
	// At a silhouette, what shows through may be a real gap that is thinner than a pixel.
	unbroken := func(x, y int) bool {
		for _, d := range [...]image.Point{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
			p, i, step := image.Pt(x, y), y*bounds.Dx()+x, d.Y*bounds.Dx()+d.X
			inside := p.Add(d).In(bounds) && p.Sub(d).In(bounds)
			if inside && abs(golden.Depth[i-step]+golden.Depth[i+step]-2*golden.Depth[i]) > silhouetteDepth {
				return false
			}
		}
		return true
	}
	for _, i := range pixels {
		if candidate.Depth[i] <= golden.Depth[i] || golden.Owners[golden.Owner[i]].Holes {
			continue
		}
		x, y := i%bounds.Dx(), i/bounds.Dx()
		_, farthest := around(golden.Depth, 1, bounds.Max, i)
		showsThrough := int(candidate.Depth[i]) > farthest+crackDepth
		if showsThrough && unbroken(x, y) && (intact(x-1, y) && intact(x+1, y) || intact(x, y-1) && intact(x, y+1)) {
			cracks = append(cracks, i)
		}
	}
	return cracks
}
