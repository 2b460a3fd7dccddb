package lab

import (
	"errors"
	"fmt"
	"slices"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// flipbookProps choose the part of its picture that a billboard shows. They apply in this order.
type flipbookProps struct {
	Sheet     *string     `json:"sheet,omitempty"`
	FrameGrid *[2]int     `json:"frameGrid,omitempty" is:"min=1,max=4096"`
	Frame     *int        `json:"frame,omitempty"`
	FrameName *string     `json:"frameName,omitempty"`
	FrameRect *[4]float64 `json:"frameRect,omitempty" is:"min=0,max=1"`
	Play      *clipProps  `json:"play,omitempty"`
	Playing   *bool       `json:"playing,omitempty"`
}

type clipProps struct {
	Tag  string   `json:"tag,omitempty" is:"short"`
	From int      `json:"from" is:"min=0"`
	To   *int     `json:"to" is:"min=0"`
	FPS  *float64 `json:"fps,omitempty" is:"positive,max=1000"`
	Loop *bool    `json:"loop"`
}

// flipbookOf returns what a billboard shows now, and its number of frames.
func (l *Lab) flipbookOf(s *world.Sprite) (flipbookProps, int) {
	b, sheet := &s.Flipbook, l.assets.Sheet(s.Flipbook.Sheet)
	frame, playing := b.At(sheet, l.state.Time-s.Since)
	p := flipbookProps{FrameGrid: &[2]int{max(b.Columns, 1), max(b.Rows, 1)}, Frame: &frame, Playing: &playing}
	if sheet != nil {
		p.Sheet, p.FrameName = &b.Sheet, &sheet.Frames[frame].Name
	}
	if b.Part != [4]float64{} {
		p.FrameRect = &b.Part
	}
	return p, b.Count(sheet)
}

// setSheet gives a billboard a sheet, and returns that.
func (c call) setSheet(s *world.Sprite, path string) (sheet *world.Sheet, err error) {
	name, err := c.scene.resolve(c.file, path)
	if err == nil {
		err = c.load(func() (problems jsonc.Problems) {
			sheet, problems = c.assets.LoadSheet(name)
			return problems
		})
	}
	if name != s.Flipbook.Sheet {
		s.Flipbook = world.Flipbook{Sheet: name}
	}
	return sheet, err
}

// setFlipbook applies all but the sheet.
func (c call) setFlipbook(s *world.Sprite, p flipbookProps) error {
	if s.Character != "" && p != (flipbookProps{}) {
		return errors.New("a character has motions instead of frames; use re2dMotion")
	}
	b := &s.Flipbook
	if p.FrameGrid != nil {
		*b = world.Flipbook{Columns: p.FrameGrid[0], Rows: p.FrameGrid[1]}
	}
	sheet := c.assets.Sheet(b.Sheet)
	if p.FrameName != nil {
		if sheet == nil || sheet.Frame(*p.FrameName) == world.None {
			return fmt.Errorf("the billboard has no sheet with a frame called %q", *p.FrameName)
		}
		p.Frame = new(sheet.Frame(*p.FrameName))
	}
	if p.Frame != nil {
		b.Frame, b.Part, b.Playing = min(max(*p.Frame, 0), b.Count(sheet)-1), [4]float64{}, false
	}
	if p.FrameRect != nil {
		if b.Part, b.Playing = *p.FrameRect, false; b.Part[0] == b.Part[2] || b.Part[1] == b.Part[3] {
			return fmt.Errorf("frameRect %v is empty; give its left, top, right and bottom, from 0 to 1", b.Part)
		}
	}
	frame, playing := b.At(sheet, c.state.Time-s.Since)
	if p.Play == nil && p.Playing != nil && *p.Playing && !playing {
		p.Play = &clipProps{}
	}
	if p.Play != nil {
		clip, err := p.Play.clip(sheet, b.Count(sheet))
		if err != nil {
			return err
		}
		// A script may ask for the same clip in every frame.
		if clip != b.Clip || !playing {
			b.Clip, b.Playing, b.Part, s.Since = clip, true, [4]float64{}, c.state.Time
		}
	} else if p.Playing != nil && !*p.Playing {
		b.Frame, b.Playing = frame, false
	}
	return nil
}

func (p *clipProps) clip(sheet *world.Sheet, count int) (world.FrameRun, error) {
	clip := world.FrameRun{Tag: p.Tag, From: p.From, To: count - 1, Once: p.Loop != nil && !*p.Loop}
	if p.To != nil {
		clip.To = *p.To
	}
	if p.FPS != nil {
		clip.FPS = *p.FPS
	}
	switch {
	case p.Tag != "" && sheet == nil:
		return clip, fmt.Errorf("the billboard has no sheet, so no tag %q; give it one with .sheet(path)", p.Tag)
	case p.Tag != "" && !slices.Contains(sheet.Tags(), p.Tag):
		return clip, fmt.Errorf("the sheet has no tag %q (it has %q)%s", p.Tag, sheet.Tags(), jsonc.Hint(p.Tag, sheet.Tags()))
	case max(clip.From, clip.To) >= count:
		return clip, fmt.Errorf("cannot play frames %d to %d: the billboard has frames 0 to %d", clip.From, clip.To, count-1)
	}
	return clip, nil
}
