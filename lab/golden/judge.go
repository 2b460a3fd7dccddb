package golden

import (
	"fmt"
	"image"

	"re2dlab/lab"
	"re2dlab/lab/golden/internal/flip"
	"re2dlab/lab/golden/internal/plate"
	"re2dlab/lab/internal/files"
	"re2dlab/reports"
)

// Diff holds one PNG file against another, the golden. Where both are goldens or candidates,
// it judges and explains them as a check does. The tolerance may be nil.
func Diff(golden, candidate string, tolerance *lab.Tolerance) (*reports.Diff, error) {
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
		return nil, fmt.Errorf("the pictures differ in size: %s is %s and %s is %s", golden, size(a), candidate, size(b))
	}
	d := judge(plates[0], plates[1], tolerance)
	d.Name = candidate
	return &d, nil
}

func size(p *image.RGBA) string { return fmt.Sprintf("%dx%d", p.Rect.Dx(), p.Rect.Dy()) }

func judge(golden, candidate *plate.Plate, tolerance *lab.Tolerance) reports.Diff {
	usual := defaultLimits(golden.Device, candidate.Device)
	limit := usual.with(tolerance)
	before, after := golden.Picture, candidate.Picture
	d := reports.Diff{
		Status: reports.DiffChanged, MeanLimit: limit.mean, WorstLimit: limit.worst,
		GoldenDevice: golden.Device, Golden: before, Candidate: after,
	}
	if before.Rect != after.Rect {
		d.Cause, d.CauseKey = fmt.Sprintf("the size changed from %s to %s", size(before), size(after)), "size"
		return d
	}
	all := flip.Compare(before, after)
	if d.ErrorMap = all.Picture(); all.Errors == nil {
		d.Status, d.Pass, d.Cause, d.Golden = reports.DiffPassed, true, "identical", after
		return d
	}

	changed := changedPixels(before, after, rounding)
	// Rounding can score above the usual mean, on bright colours whose channels round apart.
	onlyRounding := len(changed) == 0
	worst, blamed := all, changed
	cracks := findCracks(golden, candidate, changed)
	if onlyRounding {
		blamed = changedPixels(before, after, 0)
	} else if float64(len(changed)) <= limit.drift*float64(len(all.Errors)) {
		rest := forgive(golden, candidate, changed, cracks, limit)
		worst = flip.Compare(before, rest)
		if left := changedPixels(before, rest, rounding); len(left) > 0 {
			blamed = left
		}
	}
	d.Mean, d.Max, d.Worst, d.X, d.Y = all.Mean, all.Max, min(worst.Max, all.Max), worst.Worst.X, worst.Worst.Y
	d.Changed, d.Cracks = len(blamed), len(cracks)
	d.Pass = d.Mean <= limit.mean && d.Worst <= limit.worst && (d.Cracks == 0 || limit.worst == 1) ||
		onlyRounding && limit.mean >= usual.mean && limit.worst >= usual.worst

	why := explain(golden, candidate, blamed, cracks)
	d.Cause, d.CauseKey, d.Moved = why.sentence, why.key, why.moved
	if d.Pass {
		d.Status, d.CauseKey = reports.DiffPassed, ""
	}
	if d.Pass && onlyRounding {
		d.Cause = fmt.Sprintf("%d px differ by rounding", d.Changed)
	}
	return d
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
