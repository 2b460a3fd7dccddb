package world

import (
	"image"
	"maps"
	"slices"
)

// A Sheet is the frames that Aseprite or TexturePacker has packed into one picture, or several.
type Sheet struct {
	// Picture is the file that the frames are cut from. For a sheet of several pages it is the
	// sheet's own name, which stands for all of them put together.
	Picture string
	Size    image.Point // of that picture, as the file states it
	Pages   []SheetPage // at least one
	Frames  []SheetFrame
	tags    map[string]tag
}

// A SheetPage is one picture file of a sheet.
type SheetPage struct {
	Picture string
	Area    image.Rectangle // where it lies in the sheet's picture
}

// A SheetFrame is one picture of a sheet, in pixels.
type SheetFrame struct {
	Name   string
	Size   image.Point     // before trimming
	Filled image.Rectangle // the part of that which was kept
	At     image.Point     // the top left corner of that part in the sheet
	// Rotated says that the part lies in the sheet turned a quarter clockwise.
	Rotated bool
	Pivot   *Vec2 // in shares of Size; nil if the file gives it none
	seconds float64
}

// A tag is a named run of frames, with a way back if it has one.
type tag struct {
	frames []int
	// steps is how many frames it shows before it holds the last of them, or 0 if it loops.
	steps int
}

// Files lists the sheet's picture files.
func (s *Sheet) Files() (names []string) {
	for _, page := range s.Pages {
		names = append(names, page.Picture)
	}
	return names
}

// Tags lists the names of the sheet's tags and animations in alphabetical order.
func (s *Sheet) Tags() []string { return slices.Sorted(maps.Keys(s.tags)) }

// Frame returns the number of the frame with a name, or None.
func (s *Sheet) Frame(name string) int {
	return slices.IndexFunc(s.Frames, func(f SheetFrame) bool { return f.Name == name })
}
