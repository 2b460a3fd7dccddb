package world

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strconv"

	"re2dlab/world/jsonc"
)

// A Sheet is the frames that Aseprite or TexturePacker has packed into one picture.
type Sheet struct {
	Picture string
	Size    image.Point // of the picture, as the file states it
	Frames  []SheetFrame
	tags    map[string]tag
}

// A SheetFrame is one picture of a sheet, in pixels.
type SheetFrame struct {
	Name   string
	Size   image.Point     // before trimming
	Filled image.Rectangle // the part of that which was kept
	At     image.Point     // the top left corner of that part in the sheet
	// Rotated says that the part lies in the sheet turned a quarter clockwise.
	Rotated bool
	seconds float64
}

// A tag is a named run of frames, with a way back if it has one.
type tag struct {
	frames []int
	// steps is how many frames it shows before it holds the last of them, or 0 if it loops.
	steps int
}

type sheetBox struct {
	X int `json:"x" is:"min=0,max=65536"`
	Y int `json:"y" is:"min=0,max=65536"`
	W int `json:"w" is:"required,min=0,max=65536"`
	H int `json:"h" is:"required,min=0,max=65536"`
}

type sheetFrame struct {
	jsonc.Place
	Name     string    `json:"filename"`
	Frame    sheetBox  `json:"frame" is:"required"`
	Rotated  bool      `json:"rotated"`
	Trim     sheetBox  `json:"spriteSourceSize"`
	Source   *sheetBox `json:"sourceSize"`
	Duration float64   `json:"duration" is:"min=0,max=1e9"`
}

type sheetTag struct {
	jsonc.Place
	Name      string `json:"name" is:"required"`
	From      int    `json:"from" is:"required,min=0"`
	To        int    `json:"to" is:"required,min=0"`
	Direction string `json:"direction" enum:"forward,reverse,pingpong,pingpong_reverse"`
	Repeat    string `json:"repeat"`
}

type sheetFile struct {
	jsonc.Place
	Frames struct {
		List  []sheetFrame          `is:"short,most=65536" noun:"frame"`
		Table map[string]sheetFrame `is:"rest" noun:"frame"`
	} `json:"frames" is:"required"`
	Animations map[string][]string `json:"animations"`
	Meta       struct {
		Image string     `json:"image" is:"required"`
		Size  sheetBox   `json:"size" is:"required"`
		Tags  []sheetTag `json:"frameTags" noun:"tag" is:"most=4096"`
	} `json:"meta" is:"required"`
}

// DecodeSheet reads a sheet's JSON, in its hash or array form. It returns nil if a problem is an error.
func DecodeSheet(name string, data []byte) (*Sheet, jsonc.Problems) {
	var f sheetFile
	// Exporters add keys of their own, and none of them is a misspelling.
	problems := slices.DeleteFunc(jsonc.Decode(name, data, &f), func(p jsonc.Problem) bool { return p.Warning })
	if len(problems) > 0 {
		return nil, problems
	}
	s := &Sheet{Picture: Beside(name, f.Meta.Image), Size: image.Pt(f.Meta.Size.W, f.Meta.Size.H), tags: map[string]tag{}}
	for _, frame := range f.framesInOrder() {
		s.addFrame(&frame, &problems)
	}
	if len(s.Frames) == 0 {
		problems.Errorf(f.At("frames"), "the sheet has no frames")
	}
	for _, t := range f.Meta.Tags {
		s.addTag(&t, &problems)
	}
	for _, name := range slices.Sorted(maps.Keys(f.Animations)) {
		var t tag
		for _, frame := range f.Animations[name] {
			t.frames = append(t.frames, s.Frame(frame))
		}
		if s.tags[name] = t; len(t.frames) == 0 || slices.Contains(t.frames, None) {
			problems.Errorf(f.At("animations"), "animation %q must list frames of the sheet", name)
		}
	}
	if problems.Err() != nil {
		return nil, problems
	}
	return s, problems
}

// framesInOrder lists the frames as the file does, since tags count them that way.
func (f *sheetFile) framesInOrder() []sheetFrame {
	frames := f.Frames.List
	for name, frame := range f.Frames.Table {
		frame.Name = name
		frames = append(frames, frame)
	}
	slices.SortFunc(frames, func(a, b sheetFrame) int {
		p, q := a.At("frame"), b.At("frame")
		return cmp.Or(cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
	})
	return frames
}

func (s *Sheet) addFrame(f *sheetFrame, problems *jsonc.Problems) {
	size, source := image.Pt(f.Frame.W, f.Frame.H), cmp.Or(f.Source, &f.Frame)
	frame := SheetFrame{
		Name: f.Name, Size: image.Pt(max(source.W, 1), max(source.H, 1)), Filled: image.Rectangle{Max: size}.Add(image.Pt(f.Trim.X, f.Trim.Y)),
		At: image.Pt(f.Frame.X, f.Frame.Y), Rotated: f.Rotated, seconds: cmp.Or(f.Duration/1000, 1.0/usualFPS),
	}
	if f.Rotated {
		size.X, size.Y = size.Y, size.X
	}
	if end := frame.At.Add(size); end.X > s.Size.X || end.Y > s.Size.Y {
		problems.Errorf(f.At("frame"), "%s reaches to (%d, %d), outside the picture of %dx%d", f.Subject(), end.X, end.Y, s.Size.X, s.Size.Y)
	}
	s.Frames = append(s.Frames, frame)
}

func (s *Sheet) addTag(t *sheetTag, problems *jsonc.Problems) {
	repeat, err := strconv.ParseUint(cmp.Or(t.Repeat, "0"), 10, 16)
	switch _, taken := s.tags[t.Name]; {
	case err != nil:
		problems.Errorf(t.At("repeat"), "tag %q: repeat must be a whole number up to 65535, not %q", t.Name, t.Repeat)
		return
	case t.From > t.To || t.To >= len(s.Frames):
		problems.Errorf(t.At("to"), "tag %q runs from frame %d to %d, but the sheet has frames 0 to %d", t.Name, t.From, t.To, len(s.Frames)-1)
		return
	case taken:
		problems.Warnf(t.At("name"), "there is an earlier tag called %q, and that one plays; play this one as frames %d to %d", t.Name, t.From, t.To)
		return
	}
	var run tag
	for i := t.From; i <= t.To; i++ {
		run.frames = append(run.frames, i)
	}
	if t.Direction == "reverse" || t.Direction == "pingpong_reverse" {
		slices.Reverse(run.frames)
	}
	count := len(run.frames)
	run.steps = int(repeat) * count
	if t.Direction == "pingpong" || t.Direction == "pingpong_reverse" {
		for i := count - 2; i > 0; i-- {
			run.frames = append(run.frames, run.frames[i])
		}
		// Each way counts as one repeat, and the frame at a turn shows once.
		run.steps -= max(int(repeat)-1, 0)
	}
	s.tags[t.Name] = run
}

// Tags lists the names of the sheet's tags and animations in alphabetical order.
func (s *Sheet) Tags() []string { return slices.Sorted(maps.Keys(s.tags)) }

// Frame returns the number of the frame with a name, or None.
func (s *Sheet) Frame(name string) int {
	return slices.IndexFunc(s.Frames, func(f SheetFrame) bool { return f.Name == name })
}
