package golden

import (
	"fmt"
	"image"
	"image/draw"

	"re2dlab/lab/golden/internal/flip"
	"re2dlab/lab/golden/internal/inputs"
	"re2dlab/lab/golden/internal/plate"
	"re2dlab/lab/internal/files"
	"re2dlab/lab/project"
	"re2dlab/reports"
)

// Diff holds one PNG file against another, the golden. Where both are goldens or candidates,
// it judges and explains them as a check does. The tolerance may be nil.
func Diff(golden, candidate string, tolerance *project.Tolerance) (*reports.Diff, error) {
	var plates [2]*plate.Plate
	for i, name := range []string{golden, candidate} {
		data, err := files.Folder{}.ReadFile(name)
		if err == nil {
			plates[i], err = plate.Decode(data)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	if a, b := plates[0].Picture, plates[1].Picture; a.Rect != b.Rect {
		const format = "the pictures differ in size: %s is %s and %s is %s"
		return nil, fmt.Errorf(format, golden, size(a), candidate, size(b))
	}
	d := judge(plates[0], plates[1], tolerance)
	d.Name = candidate
	return &d, nil
}

func size(p *image.RGBA) string { return fmt.Sprintf("%dx%d", p.Rect.Dx(), p.Rect.Dy()) }

// judge holds a candidate against its golden. Transparent pictures are judged over black and over
// white, and the worse counts.
func judge(golden, candidate *plate.Plate, tolerance *project.Tolerance) reports.Diff {
	if golden.Picture.Opaque() && candidate.Picture.Opaque() {
		return judgeOpaque(golden, candidate, tolerance)
	}
	dark := judgeOpaque(over(image.Black, golden), over(image.Black, candidate), tolerance)
	light := judgeOpaque(over(image.White, golden), over(image.White, candidate), tolerance)
	if reports.CompareDiffs(&light, &dark) < 0 {
		return light
	}
	return dark
}

func over(backdrop image.Image, p *plate.Plate) *plate.Plate {
	opaque := *p
	opaque.Picture = image.NewRGBA(p.Picture.Rect)
	draw.Draw(opaque.Picture, p.Picture.Rect, backdrop, image.Point{}, draw.Src)
	draw.Draw(opaque.Picture, p.Picture.Rect, p.Picture, image.Point{}, draw.Over)
	return &opaque
}

func judgeOpaque(golden, candidate *plate.Plate, tolerance *project.Tolerance) reports.Diff {
	usual := defaultLimits(golden, candidate)
	limit := usual.with(tolerance)
	edits := inputs.Compare(golden, candidate)
	d := reports.Diff{
		Status: reports.DiffChanged, MeanLimit: limit.mean, WorstLimit: limit.worst,
		GoldenDevice: golden.Device, Golden: golden.Picture, Candidate: candidate.Picture,
	}
	for _, edit := range edits {
		d.Inputs = append(d.Inputs, edit.Changes...)
	}
	if golden.Picture.Rect != candidate.Picture.Rect {
		explainSize(&d, edits)
		return d
	}

	c := measure(golden, candidate, edits, usual.forgives)
	d.ErrorMap = c.errors.Picture()
	if c.errors.Errors == nil && len(c.geometry.moved) == 0 {
		d.Status = reports.DiffPassed
		d.Pass = true
		d.Cause = "identical"
		d.Golden = candidate.Picture
		return d
	}
	d.Mean, d.Max, d.Worst = c.errors.Mean, c.errors.Max, c.worst
	d.X, d.Y = c.worstAt.X, c.worstAt.Y
	d.Changed, d.Moved, d.Cracks = len(c.blamed), len(c.geometry.moved), len(c.geometry.cracks)
	d.Pass = c.passes(usual, tolerance)
	explain(&d, c, !c.geometry.within(limit, c.pixels()))
	if !d.Pass {
		return d
	}
	d.Status = reports.DiffPassed
	d.CauseKey = ""
	if len(c.changed) == 0 && d.Moved == 0 {
		d.Cause = fmt.Sprintf("%d px differ by rounding", d.Changed)
	}
	if usual == otherKind && !c.passes(sameKind, tolerance) {
		d.WideLimits = true
		d.Cause += "; it passes only by the wider limits for another kind of device"
	}
	return d
}

// A comparison is the measurements of two plates of one size, before any limit is applied.
type comparison struct {
	golden, candidate *plate.Plate
	edits             []inputs.Edit
	geometry          geometryChange

	errors  flip.Map
	worst   float64 // the highest error that is not forgiven
	worstAt image.Point
	// changed lists the pixels that differ by more than rounding, and blamed those that a cause speaks of.
	changed, blamed []int
}

func measure(golden, candidate *plate.Plate, edits []inputs.Edit, forgives bool) *comparison {
	before, after := golden.Picture, candidate.Picture
	c := &comparison{
		golden: golden, candidate: candidate, edits: edits, geometry: compareGeometry(golden, candidate, edits),
		errors: flip.Compare(before, after), changed: changedPixels(before, after, rounding),
	}
	c.worst = c.errors.Max
	c.worstAt = c.errors.Worst
	c.blamed = c.changed
	switch {
	case len(c.changed) == 0:
		c.blamed = changedPixels(before, after, 0)
		if moved := c.geometry.moved; len(moved) > 0 {
			middle := moved[len(moved)/2]
			c.worstAt = image.Pt(middle%before.Rect.Dx(), middle/before.Rect.Dx())
		}
	case forgives && c.geometry.within(otherKind, c.pixels()):
		rest := flip.Compare(before, forgive(before, after, c.changed, c.geometry.slivers))
		c.worst = min(rest.Max, c.errors.Max)
		c.worstAt = rest.Worst
	}
	return c
}

func (c *comparison) pixels() int { return len(c.golden.Picture.Pix) / 4 }

// passes applies the limits for a kind of device, and a shot's tolerance.
func (c *comparison) passes(usual limits, tolerance *project.Tolerance) bool {
	limit := usual.with(tolerance)
	if !c.geometry.within(limit, c.pixels()) {
		return false
	}
	// Rounding can score above the usual mean, on bright colours whose channels round apart.
	stricter := limit.mean < usual.mean || limit.worst < usual.worst
	if len(c.changed) == 0 && !stricter {
		return true
	}
	return c.errors.Mean <= limit.mean && c.worst <= limit.worst && len(c.changed) <= limit.changed.of(c.pixels())
}

// changedPixels lists the pixels in which a channel differs by more than slack.
func changedPixels(a, b *image.RGBA, slack int) (pixels []int) {
	for i := 0; i < len(a.Pix); i += 4 {
		for c := i; c < i+3; c++ {
			if abs(int(a.Pix[c])-int(b.Pix[c])) > slack {
				pixels = append(pixels, i/4)
				break
			}
		}
	}
	return pixels
}

func abs[T int | int32](v T) T { return max(v, -v) }
