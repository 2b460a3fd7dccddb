package world

// A Cutout is the part of its picture that a billboard shows at one time.
type Cutout struct {
	// Min and Max are its top left and bottom right corners, in metres to the right and down from the pivot.
	// A flip swaps them.
	Min, Max Vec2
	// UV0 and UV1 are the places in the picture at those corners, from 0 to 1.
	UV0, UV1 Vec2
	Turned   bool // u runs down and v across
}

// Cutout returns what a billboard shows at a time. sheet is its flipbook's, or nil if it has none.
func (p *Sprite) Cutout(sheet *Sheet, time float64) Cutout {
	book := &p.Flipbook
	frame, _ := book.At(sheet, time-p.Since)
	c := Cutout{Max: Vec2{1, 1}} // for now, in shares of the frame
	frameSize := Vec2{1, 1}      // in units of the sprite's size
	switch {
	case book.Part != [4]float64{}:
		c.UV0 = Vec2{book.Part[0], book.Part[1]}
		c.UV1 = Vec2{book.Part[2], book.Part[3]}
	case sheet != nil:
		c = sheet.cutout(frame)
		size, first := sheet.Frames[frame].Size, sheet.Frames[0].Size
		frameSize = shareOf(size.X, size.Y, first.X, first.Y)
	default:
		columns, rows := max(book.Columns, 1), max(book.Rows, 1)
		c.UV0 = shareOf(frame%columns, frame/columns, columns, rows)
		c.UV1 = shareOf(frame%columns+1, frame/columns+1, columns, rows)
	}
	pivot := p.pivotOf(sheet, frame)
	c.Min = p.fromPivot(c.Min, pivot, frameSize)
	c.Max = p.fromPivot(c.Max, pivot, frameSize)
	return c
}

// cutout returns a frame's place in the sheet, with Min and Max in shares of the untrimmed frame.
func (s *Sheet) cutout(frame int) Cutout {
	f := &s.Frames[frame]
	width, height := f.Filled.Dx(), f.Filled.Dy()
	c := Cutout{
		Min:    shareOf(f.Filled.Min.X, f.Filled.Min.Y, f.Size.X, f.Size.Y),
		Max:    shareOf(f.Filled.Max.X, f.Filled.Max.Y, f.Size.X, f.Size.Y),
		UV0:    shareOf(f.At.X, f.At.Y, s.Size.X, s.Size.Y),
		UV1:    shareOf(f.At.X+width, f.At.Y+height, s.Size.X, s.Size.Y),
		Turned: f.Rotated,
	}
	if f.Rotated {
		c.UV0 = shareOf(f.At.X+height, f.At.Y, s.Size.X, s.Size.Y)
		c.UV1 = shareOf(f.At.X, f.At.Y+width, s.Size.X, s.Size.Y)
	}
	return c
}

// fromPivot turns a place in a frame, from 0 to 1, into metres from the pivot.
func (p *Sprite) fromPivot(at, pivot, frameSize Vec2) Vec2 {
	if p.FlipX {
		at.X = 1 - at.X
	}
	if p.FlipY {
		at.Y = 1 - at.Y
	}
	return Vec2{
		X: (at.X - pivot.X) * frameSize.X * p.Size.X * p.Scale,
		Y: (at.Y - pivot.Y) * frameSize.Y * p.Size.Y * p.Scale,
	}
}

func shareOf(x, y, width, height int) Vec2 {
	return Vec2{float64(x) / float64(max(width, 1)), float64(y) / float64(max(height, 1))}
}

// Bounds returns a sphere that holds the cutout from any side: its height above the pivot, and its radius.
// screen says that the billboard is parallel to the screen, and so also turns about its horizontal axis.
func (c *Cutout) Bounds(screen bool) (above, radius float64) {
	reach := Vec2{max(c.Min.X, -c.Min.X, c.Max.X, -c.Max.X), max(c.Min.Y, -c.Min.Y, c.Max.Y, -c.Max.Y)}
	if !screen {
		above = -(c.Min.Y + c.Max.Y) / 2
		reach.Y = (c.Max.Y - c.Min.Y) / 2
	}
	return above, reach.Len()
}
