package golden

import (
	"bytes"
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
	if onlyRounding {
		changed = changedPixels(before, after, 0)
		blamed = changed
	} else if float64(len(changed)) <= limit.drift*float64(len(all.Errors)) {
		rest := withoutDrift(before, after, changed)
		worst = flip.Compare(before, rest)
		if left := changedPixels(before, rest, rounding); len(left) > 0 {
			blamed = left
		}
	}
	var cracks []int
	if !onlyRounding {
		cracks = findCracks(golden, candidate, changed)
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

// around returns the lowest and the highest value among a pixel and its eight neighbours.
// A pixel's value is plane[pixel*stride].
func around[T uint8 | int32](plane []T, stride int, size image.Point, pixel int) (low, high int) {
	x, y := pixel%size.X, pixel/size.X
	low, high = int(plane[pixel*stride]), int(plane[pixel*stride])
	for j := max(y-1, 0); j <= min(y+1, size.Y-1); j++ {
		for i := max(x-1, 0); i <= min(x+1, size.X-1); i++ {
			v := int(plane[(j*size.X+i)*stride])
			low, high = min(low, v), max(high, v)
		}
	}
	return low, high
}

// beyondDrift returns the part of a pixel's change that no shift by one pixel explains: how far
// its value in either plane lies outside what the other has around it. So an edge may move and a
// texture may blur, but no line may come or go.
func beyondDrift[T uint8 | int32](before, after []T, stride int, size image.Point, pixel int) int {
	was, is := int(before[pixel*stride]), int(after[pixel*stride])
	low, high := around(before, stride, size, pixel)
	came := is - min(max(is, low), high)
	low, high = around(after, stride, size, pixel)
	if went := min(max(was, low), high) - was; abs(went) > abs(came) {
		return went
	}
	return came
}

// withoutDrift returns the picture after, with the listed pixels changed only as far as they are beyond drift.
func withoutDrift(before, after *image.RGBA, pixels []int) *image.RGBA {
	rest := &image.RGBA{Pix: bytes.Clone(after.Pix), Stride: after.Stride, Rect: after.Rect}
	for _, i := range pixels {
		for c := range 3 {
			rest.Pix[4*i+c] = before.Pix[4*i+c] + uint8(beyondDrift(before.Pix[c:], after.Pix[c:], 4, after.Rect.Max, i))
		}
	}
	return rest
}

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
	for _, i := range pixels {
		if candidate.Depth[i] <= golden.Depth[i] || golden.Owners[golden.Owner[i]].Holes {
			continue
		}
		x, y := i%bounds.Dx(), i/bounds.Dx()
		_, farthest := around(golden.Depth, 1, bounds.Max, i)
		if int(candidate.Depth[i]) > farthest+crackDepth && (intact(x-1, y) && intact(x+1, y) || intact(x, y-1) && intact(x, y+1)) {
			cracks = append(cracks, i)
		}
	}
	return cracks
}
