package reports

import (
	"bytes"
	"cmp"
	"image"
	"image/jpeg"
	"math"
	"slices"

	"golang.org/x/image/draw"
)

// A Summary describes one counter over all frames. Percentiles are by nearest rank, so each is a
// value that some frame had.
type Summary struct {
	Mean float64 `json:"mean"`
	P50  float64 `json:"p50"`
	P95  float64 `json:"p95"`
	P99  float64 `json:"p99"`
	Max  float64 `json:"max"`
}

// Summarize sets Summary, PassMS, FloorMS and FPS from Frames and Repeats.
func (r *Run) Summarize() {
	r.Summary, r.FloorMS, r.FPS = map[string]Summary{}, 0, 0
	r.PassMS = meanPasses(r.Frames)
	if len(r.Frames) == 0 {
		return
	}
	for i, name := range r.recorded() {
		r.Summary[name] = summarize(column(r.Frames, i))
	}
	r.FloorMS = median(r.each(func(i int) float64 { return r.Repeats[i].FloorMS }))
	if wall := mean(r.each(r.wallTime)); wall > 0 {
		r.FPS = 1000 / wall
	}
}

// wallTime is a repeat's milliseconds a frame by the wall clock.
func (r *Run) wallTime(repeat int) float64 { return r.Repeats[repeat].WallMS / float64(r.length()) }

// processorTime is a repeat's milliseconds a frame on all processors together.
func (r *Run) processorTime(repeat int) float64 {
	return r.Repeats[repeat].ProcessorMS / float64(r.length())
}

// each returns one value for each repeat.
func (r *Run) each(value func(repeat int) float64) []float64 {
	values := make([]float64, len(r.Repeats))
	for i := range values {
		values[i] = value(i)
	}
	return values
}

func column(frames []Frame, index int) []float64 {
	values := make([]float64, len(frames))
	for i := range frames {
		values[i] = frames[i].value(index)
	}
	return values
}

// middle returns each frame as the repeat with its median time drew it, which keeps the scene's
// own spikes and drops the machine's.
func (r *Run) middle() []Frame {
	frames, drawn := make([]Frame, r.length()), make([]*Frame, len(r.Repeats))
	for n := range frames {
		for i := range drawn {
			drawn[i] = &r.repeat(i)[n]
		}
		slices.SortFunc(drawn, func(a, b *Frame) int { return cmp.Compare(a.FrameMS, b.FrameMS) })
		frames[n] = *drawn[(len(drawn)-1)/2]
	}
	return frames
}

// typical returns one sample for each repeat: a column's mean without the highest tenth.
// A median would miss a slowdown on under half of the path; a mean would follow every stall.
func (r *Run) typical(index int) []float64 {
	return r.each(func(i int) float64 { return mean(sorted(column(r.repeat(i), index))[:r.length()-r.length()/10]) })
}

func sorted(values []float64) []float64 { return slices.Sorted(slices.Values(values)) }

func summarize(values []float64) Summary {
	s := sorted(values)
	rank := func(percent int) float64 { return s[(len(s)*percent+99)/100-1] }
	return Summary{Mean: mean(s), P50: rank(50), P95: rank(95), P99: rank(99), Max: rank(100)}
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

func mean(values []float64) float64 { return sum(values) / float64(len(values)) }

func median(values []float64) float64 {
	s := sorted(values)
	return (s[(len(s)-1)/2] + s[len(s)/2]) / 2
}

// Slowest returns the numbers of up to n frames, the slowest first, by their median over the
// repeats. It passes over the neighbours of those it has taken, which would show the same picture.
func (r *Run) Slowest(n int) (numbers []int) {
	if len(r.Frames) == 0 {
		return nil
	}
	times := column(r.middle(), frameTime)
	order := make([]int, len(times))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(times[b], times[a]) })
	for _, i := range order {
		if len(numbers) >= n {
			break
		}
		number, apart := r.Frames[i].Number, len(times)/(4*n)
		if !slices.ContainsFunc(numbers, func(taken int) bool { return max(taken-number, number-taken) <= apart }) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

const thumbnailSide = 560

// AddWorst keeps a frame for the report to show, with a small copy of its picture if there is one.
func (r *Run) AddWorst(frame int, picture image.Image, command string) error {
	var data bytes.Buffer
	if picture != nil {
		from := picture.Bounds()
		scale := min(1, thumbnailSide/float64(max(from.Dx(), from.Dy())))
		width, height := int(math.Ceil(float64(from.Dx())*scale)), int(math.Ceil(float64(from.Dy())*scale))
		small := image.NewRGBA(image.Rect(0, 0, width, height))
		draw.BiLinear.Scale(small, small.Rect, picture, from, draw.Src, nil)
		if err := jpeg.Encode(&data, small, &jpeg.Options{Quality: 85}); err != nil {
			return err
		}
	}
	r.Worst = append(r.Worst, Worst{Frame: frame, Command: command, JPEG: data.Bytes()})
	return nil
}
