package world

import (
	"cmp"
	"math"
)

// usualFPS is the pace of frames that have no durations.
const usualFPS = 12

// A Flipbook says which part of its picture a billboard shows. The zero value shows all of it.
type Flipbook struct {
	Sheet         string // the path of a sheet, whose frames take the place of the grid
	Columns, Rows int    // of a grid of frames, numbered row by row; 0 is 1
	// Part, unless it is zero, is shown in place of a frame: left, top, right and bottom, from 0 to 1.
	Part    [4]float64
	Frame   int // shown unless it is Playing
	Clip    FrameRun
	Playing bool
	Pivots  PivotSource
}

// A PivotSource says whether the pivots of a sheet take the place of the sprite's. Captures store the numbers.
type PivotSource int

// The sources.
const (
	PlainPivot  PivotSource = iota // the sprite's, which no script has set
	GivenPivot                     // the sprite's, which a script has set and no sheet replaces
	SheetPivots                    // each frame's own, where it has one
)

// pivotOf returns the point of a frame that stands at a sprite's place. A sheet's pivot marks a point of
// the figure, such as its feet, and so is mirrored with it.
func (p *Sprite) pivotOf(sheet *Sheet, frame int) Vec2 {
	book := &p.Flipbook
	if book.Pivots != SheetPivots || sheet == nil || sheet.Frames[frame].Pivot == nil || book.Part != [4]float64{} {
		return p.Pivot
	}
	pivot := *sheet.Frames[frame].Pivot
	if p.FlipX {
		pivot.X = 1 - pivot.X
	}
	if p.FlipY {
		pivot.Y = 1 - pivot.Y
	}
	return pivot
}

// A FrameRun is a clip to play: a sheet's tag, or else From to To, either way round.
type FrameRun struct {
	Tag      string
	From, To int
	FPS      float64 // 0 takes the sheet's durations
	Once     bool    // it holds its last frame instead of looping
}

// Count returns the number of frames. Here and below, sheet is the flipbook's, or nil if it has none.
func (b *Flipbook) Count(sheet *Sheet) int {
	if sheet != nil {
		return len(sheet.Frames)
	}
	return max(b.Columns, 1) * max(b.Rows, 1)
}

// At returns the frame that shows some seconds after the clip began, and whether more are to come.
func (b *Flipbook) At(sheet *Sheet, elapsed float64) (frame int, playing bool) {
	last := b.Count(sheet) - 1
	if !b.Playing {
		return min(max(b.Frame, 0), last), false
	}
	c := &b.Clip
	from, to := min(max(c.From, 0), last), min(max(c.To, 0), last)
	count, run := max(from, to)-min(from, to)+1, tag{}
	if sheet != nil && len(sheet.tags[c.Tag].frames) > 0 {
		run = sheet.tags[c.Tag]
		count = len(run.frames)
	}
	frameAt := func(step int) int {
		if run.frames != nil {
			return run.frames[step%count]
		}
		return from + step%count*cmp.Compare(to, from)
	}
	elapsed = max(0, elapsed) + timeTolerance
	step := int(math.Min(elapsed*cmp.Or(c.FPS, usualFPS), 1<<53))
	if sheet != nil && c.FPS == 0 {
		round := 0.0
		for i := range count {
			round += sheet.Frames[frameAt(i)].seconds
		}
		rounds := math.Floor(math.Min(elapsed/round, 1<<31))
		step, elapsed = int(rounds)*count, math.Mod(elapsed, round)
		for ; elapsed >= sheet.Frames[frameAt(step)].seconds; step++ {
			elapsed -= sheet.Frames[frameAt(step)].seconds
		}
	}
	if run.steps == 0 && c.Once {
		run.steps = count
	}
	if run.steps > 0 && step >= run.steps {
		return frameAt(run.steps - 1), false
	}
	return frameAt(step), true
}
