package art

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"math/bits"

	"re2dlab/renderer/internal/atlas"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// A Figure is a character with its sheets.
type Figure struct {
	*world.Character
	Number    int            // its place in the library's Figures
	Colors    *atlas.Picture // the albedo sheet
	Relief    *atlas.Picture // normals, with the depth in alpha
	SheetSize image.Point    // as the files have it
	LastLevel int            // the smallest mip level that may be sampled
	Filled    []Octagon      // what each frame shows, from its own corner
	Radius    float64        // in metres about the centre, of all that any frame shows

	file string
}

// Figures lists the loaded characters, in the order of loading.
func (l *Library) Figures() []*Figure { return l.order }

// Figure returns a loaded character with its sheets, or nil.
func (l *Library) Figure(name string) *Figure { return l.figures[name] }

// Character returns a loaded character, or nil.
func (l *Library) Character(name string) *world.Character {
	if f := l.figures[name]; f != nil {
		return f.Character
	}
	return nil
}

// LoadCharacter reads a character file and its sheets, unless they have been read. It returns
// nil if a problem is an error.
func (l *Library) LoadCharacter(name string) (*world.Character, jsonc.Problems) {
	if f := l.figures[name]; f != nil {
		return f.Character, nil
	}
	data, err := l.read(name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	c, problems := world.DecodeCharacter(name, data)
	if c == nil {
		return nil, problems
	}
	if c.Depth == "" {
		c.DepthRange = 0
	}
	var f *Figure
	// Decoding the sheets is most of the time that a character takes.
	if old := l.outdated[name]; old != nil && cutAlike(old.Character, c) {
		f = new(*old)
		f.Character = c
	} else {
		sheets := l.readSheets(c, &problems)
		if problems.Err() != nil {
			return nil, problems
		}
		f = newFigure(c, sheets[0], sheets[1], sheets[2])
	}
	delete(l.outdated, name)
	l.addFigure(name, f)
	return c, problems
}

func (l *Library) addFigure(name string, f *Figure) {
	l.largest.addFigure(f)
	f.file = name
	f.Number = len(l.order)
	l.figures[name] = f
	l.order = append(l.order, f)
}

// cutAlike reports whether two characters make the same frames of the same sheets.
func cutAlike(a, b *world.Character) bool {
	sameSheets := a.Albedo == b.Albedo && a.Normal == b.Normal && a.Depth == b.Depth
	sameShape := a.Frame == b.Frame && a.Size == b.Size && a.DepthRange == b.DepthRange
	return sameSheets && sameShape && a.Frames() == b.Frames()
}

// readSheets returns the albedo, normal and depth sheets; the last two may be nil.
func (l *Library) readSheets(c *world.Character, problems *jsonc.Problems) (sheets [3]*image.NRGBA) {
	keys := [3]string{"albedo", "normal", "depth"}
	names := [3]string{c.Albedo, c.Normal, c.Depth}
	var errs [3]error
	inParallel(len(names), func(i int) {
		if names[i] != "" || i == 0 {
			sheets[i], errs[i] = l.decode(names[i])
		}
	})
	albedo := sheets[0]
	for i, sheet := range sheets {
		if errs[i] != nil {
			problems.Errorf(c.At(keys[i]), "%s: %s: %v", keys[i], names[i], errs[i])
		} else if sheet != nil && albedo != nil && sheet.Rect != albedo.Rect {
			problems.Errorf(c.At(keys[i]), "the %s sheet is %dx%d, but the albedo sheet is %dx%d",
				keys[i], sheet.Rect.Dx(), sheet.Rect.Dy(), albedo.Rect.Dx(), albedo.Rect.Dy())
		}
	}
	if albedo == nil {
		return sheets
	}
	if held := (albedo.Rect.Dx() / c.Frame[0]) * (albedo.Rect.Dy() / c.Frame[1]); held < c.Frames() {
		problems.Errorf(c.At("albedo"), "the motions need %d frames of %dx%d, but the sheet holds %d",
			c.Frames(), c.Frame[0], c.Frame[1], held)
	}
	return sheets
}

func newFigure(c *world.Character, albedo, normal, depth *image.NRGBA) *Figure {
	f := &Figure{Character: c, SheetSize: albedo.Rect.Size()}
	// Below 16 pixels a frame would bleed into its neighbours.
	f.LastLevel = max(0, bits.Len(uint(min(c.Frame[0], c.Frame[1])))-5)
	relief := normal
	if relief == nil {
		relief = image.NewNRGBA(albedo.Rect)
		facingViewer := image.NewUniform(color.NRGBA{128, 128, 255, 255})
		draw.Draw(relief, relief.Rect, facingViewer, image.Point{}, draw.Src)
	}
	for i := 0; depth != nil && i < len(relief.Pix); i += 4 {
		relief.Pix[i+3] = depth.Pix[i]
	}
	f.measure(albedo, relief)
	inParallel(2, func(i int) {
		if i == 0 {
			f.Colors = atlas.New(albedo, atlas.Colors, f.LastLevel)
		} else {
			f.Relief = atlas.New(relief, atlas.Data, f.LastLevel)
		}
	})
	f.Colors.Name, f.Relief.Name = c.Albedo, cmp.Or(c.Normal, c.Depth)
	return f
}

// Corner returns the top left texel of a frame in the sheets.
func (f *Figure) Corner(frame int) image.Point {
	columns := f.SheetSize.X / f.Frame[0]
	return image.Pt(frame%columns*f.Frame[0], frame/columns*f.Frame[1])
}

// ShareOf returns a point of a picture in shares of its size.
func ShareOf(p, size image.Point) world.Vec2 {
	return world.Vec2{X: float64(p.X) / float64(max(size.X, 1)), Y: float64(p.Y) / float64(max(size.Y, 1))}
}
