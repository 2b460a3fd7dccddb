package live

import (
	"fmt"
	"slices"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// Frames choose the part of its picture that a billboard shows. They apply in this order.
type Frames struct {
	Sheet     *string     `json:"sheet,omitempty"`
	FrameGrid *[2]int     `json:"frameGrid,omitempty" is:"min=1,max=4096"`
	Frame     *int        `json:"frame,omitempty"`
	FrameName *string     `json:"frameName,omitempty"`
	FrameRect *[4]float64 `json:"frameRect,omitempty" is:"min=0,max=1"`
	Play      *clip       `json:"play,omitempty"`
	Playing   *bool       `json:"playing,omitempty"`
}

type clip struct {
	Tag  string   `json:"tag,omitempty" is:"short"`
	From int      `json:"from" is:"min=0"`
	To   *int     `json:"to" is:"min=0"`
	FPS  *float64 `json:"fps,omitempty" is:"positive,max=1000"`
	Loop *bool    `json:"loop"`
}

// FramesOf returns what a flipbook that began at a time shows now, and its number of frames.
func (s *Scene) FramesOf(b world.Flipbook, since float64) (Frames, int) {
	sheet := s.Source.Assets.Sheet(b.Sheet)
	frame, playing := b.At(sheet, s.state.Time-since)
	f := Frames{FrameGrid: &[2]int{max(b.Columns, 1), max(b.Rows, 1)}, Frame: &frame, Playing: &playing}
	if sheet != nil {
		f.Sheet = &b.Sheet
		f.FrameName = &sheet.Frames[frame].Name
	}
	if b.Part != [4]float64{} {
		f.FrameRect = &b.Part
	}
	return f, b.Count(sheet)
}

// setSheet gives a flipbook a sheet, and returns that.
func (s *Scene) setSheet(b *world.Flipbook, path string, from Origin) (sheet *world.Sheet, err error) {
	name, err := s.Source.Resolve(from.Script, path)
	if err != nil {
		return nil, err
	}
	err = from.load(func() (problems jsonc.Problems) {
		sheet, problems = s.Source.Assets.LoadSheet(name)
		return problems
	})
	if err != nil {
		return nil, err
	}
	for _, page := range sheet.Files() {
		if err := s.Source.MayRead(page); err != nil {
			return nil, err
		}
	}
	if name != b.Sheet {
		*b = world.Flipbook{Sheet: name, Pivots: b.Pivots}
	}
	return sheet, nil
}

// setFrames applies all but the sheet. A clip that starts sets since.
func (s *Scene) setFrames(b *world.Flipbook, since *float64, f Frames) error {
	if f.FrameGrid != nil {
		*b = world.Flipbook{Columns: f.FrameGrid[0], Rows: f.FrameGrid[1], Pivots: b.Pivots}
	}
	sheet := s.Source.Assets.Sheet(b.Sheet)
	if err := f.chooseStill(b, sheet); err != nil {
		return err
	}
	frame, playing := b.At(sheet, s.state.Time-*since)
	if f.Play == nil && f.Playing != nil {
		if !*f.Playing {
			b.Frame = frame
			b.Playing = false
		} else if !playing {
			f.Play = &clip{}
		}
	}
	if f.Play == nil {
		return nil
	}
	run, err := f.Play.run(sheet, b.Count(sheet))
	// A script may ask for the same clip in every frame.
	if err == nil && (run != b.Clip || !playing) {
		b.Clip = run
		b.Playing = true
		b.Part = [4]float64{}
		*since = s.state.Time
	}
	return err
}

// chooseStill applies the frame and the rectangle.
func (f Frames) chooseStill(b *world.Flipbook, sheet *world.Sheet) error {
	if f.FrameName != nil {
		if sheet == nil || sheet.Frame(*f.FrameName) == world.None {
			return fmt.Errorf("the billboard has no sheet with a frame called %q", *f.FrameName)
		}
		f.Frame = new(sheet.Frame(*f.FrameName))
	}
	if f.Frame != nil {
		b.Frame = min(max(*f.Frame, 0), b.Count(sheet)-1)
		b.Part = [4]float64{}
		b.Playing = false
	}
	if rect := f.FrameRect; rect != nil {
		if rect[0] == rect[2] || rect[1] == rect[3] {
			return fmt.Errorf("frameRect %v is empty; give its left, top, right and bottom, from 0 to 1", *rect)
		}
		b.Part = *rect
		b.Playing = false
	}
	return nil
}

func (c *clip) run(sheet *world.Sheet, count int) (world.FrameRun, error) {
	run := world.FrameRun{Tag: c.Tag, From: c.From, To: count - 1, Once: c.Loop != nil && !*c.Loop}
	if c.To != nil {
		run.To = *c.To
	}
	if c.FPS != nil {
		run.FPS = *c.FPS
	}
	switch {
	case c.Tag != "" && sheet == nil:
		return run, fmt.Errorf("the billboard has no sheet, so no tag %q; give it one with .sheet(path)", c.Tag)
	case c.Tag != "" && !slices.Contains(sheet.Tags(), c.Tag):
		tags := sheet.Tags()
		return run, fmt.Errorf("the sheet has no tag %q (it has %q)%s", c.Tag, tags, jsonc.Hint(c.Tag, tags))
	case max(run.From, run.To) >= count:
		const message = "cannot play frames %d to %d: the billboard has frames 0 to %d"
		return run, fmt.Errorf(message, run.From, run.To, count-1)
	}
	return run, nil
}
