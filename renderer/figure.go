package renderer

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/bits"

	"re2dlab/renderer/internal/atlas"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// A figure is a character with its sheets.
type figure struct {
	*world.Character
	file           string
	number         int // among the assets' figures
	albedo, relief *atlas.Picture
	sheet          image.Point
	lastLevel      int
	filled         []octagon // of each frame, from its own corner
	radius         float64   // about the centre, of all that any frame shows
}

// An octagon is a rectangle with its corners cut off, which spares a card a fifth of its pixels.
type octagon struct {
	image.Rectangle
	cuts [4]int // along each side: at the top left, bottom left, bottom right and top right
}

// LoadCharacter reads a character file and its sheets, unless they have been read. It returns
// nil if a problem is an error.
func (a *Assets) LoadCharacter(name string) (*world.Character, jsonc.Problems) {
	if f := a.figures[name]; f != nil {
		return f.Character, nil
	}
	data, err := a.read(name)
	if err != nil {
		return nil, jsonc.Problems{{Source: jsonc.Source{File: name}, Message: err.Error()}}
	}
	c, problems := world.DecodeCharacter(name, data)
	if c == nil {
		return nil, problems
	}
	f := a.earlier[name].withMotionsOf(c)
	if f == nil {
		sheets := a.readSheets(c, &problems)
		if problems.Err() != nil {
			return nil, problems
		}
		f = newFigure(c, sheets[0], sheets[1], sheets[2])
	}
	delete(a.earlier, name)
	f.file, f.number, a.figures[name], a.order = name, len(a.order), f, append(a.order, f)
	return c, problems
}

// withMotionsOf returns a figure with the sheets of f, which may be nil, if a new version of its
// file cuts them the same way. Decoding them is most of the time that a character takes.
func (f *figure) withMotionsOf(c *world.Character) *figure {
	if c.Depth == "" {
		c.DepthRange = 0
	}
	if f == nil || f.Albedo != c.Albedo || f.Normal != c.Normal || f.Depth != c.Depth ||
		f.Frame != c.Frame || f.Size != c.Size || f.DepthRange != c.DepthRange || f.Frames() != c.Frames() {
		return nil
	}
	next := *f
	next.Character = c
	return &next
}

// readSheets returns the albedo, normal and depth sheets; the last two may be nil.
func (a *Assets) readSheets(c *world.Character, problems *jsonc.Problems) (sheets [3]*image.NRGBA) {
	keys, names := [3]string{"albedo", "normal", "depth"}, [3]string{c.Albedo, c.Normal, c.Depth}
	var errs [3]error
	inParallel(len(names), func(i int) {
		if names[i] != "" || i == 0 {
			sheets[i], errs[i] = a.decode(names[i])
		}
	})
	for i, sheet := range sheets {
		if errs[i] != nil {
			problems.Errorf(c.At(keys[i]), "%s: %s: %v", keys[i], names[i], errs[i])
		} else if sheet != nil && sheets[0] != nil && sheet.Rect != sheets[0].Rect {
			problems.Errorf(c.At(keys[i]), "the %s sheet is %dx%d, but the albedo sheet is %dx%d", keys[i], sheet.Rect.Dx(), sheet.Rect.Dy(), sheets[0].Rect.Dx(), sheets[0].Rect.Dy())
		}
	}
	if s := sheets[0]; s != nil {
		if held := (s.Rect.Dx() / c.Frame[0]) * (s.Rect.Dy() / c.Frame[1]); held < c.Frames() {
			problems.Errorf(c.At("albedo"), "the motions need %d frames of %dx%d, but the sheet holds %d", c.Frames(), c.Frame[0], c.Frame[1], held)
		}
	}
	return sheets
}

func newFigure(c *world.Character, albedo, normal, depth *image.NRGBA) *figure {
	// Below 16 pixels a frame would bleed into its neighbours.
	f := &figure{Character: c, sheet: albedo.Rect.Size(), lastLevel: max(0, bits.Len(uint(min(c.Frame[0], c.Frame[1])))-5)}
	if normal == nil {
		normal = image.NewNRGBA(albedo.Rect)
		draw.Draw(normal, normal.Rect, image.NewUniform(color.NRGBA{128, 128, 255, 255}), image.Point{}, draw.Src)
	}
	if depth == nil {
		c.DepthRange, depth = 0, normal
	}
	for i := 0; i < len(normal.Pix); i += 4 {
		normal.Pix[i+3] = depth.Pix[i]
	}
	f.measure(albedo, normal)
	inParallel(2, func(i int) {
		if i == 0 {
			f.albedo = atlas.New(albedo, atlas.Colors, f.lastLevel)
		} else {
			f.relief = atlas.New(normal, atlas.Data, f.lastLevel)
		}
	})
	return f
}

func (f *figure) corner(frame int) image.Point {
	columns := f.sheet.X / f.Frame[0]
	return image.Pt(frame%columns*f.Frame[0], frame/columns*f.Frame[1])
}

// measure finds what each frame fills, so that neither its card nor its bounds are mostly empty.
func (f *figure) measure(albedo, relief *image.NRGBA) {
	w, h := f.Frame[0], f.Frame[1]
	texel := world.Vec2{X: f.Size[0] / float64(w), Y: f.Size[1] / float64(h)}
	blur, farthest := 1<<f.lastLevel, 0.0
	for frame := range f.Frames() {
		corner, lo, hi := f.corner(frame), image.Pt(w, h), image.Point{}
		diagonals := [4]int{w + h, w + h, w + h, w + h} // the least distance in blocks from each of the frame's corners
		for y := range h {
			row := albedo.PixOffset(corner.X, corner.Y+y) + 3
			for x := range w {
				if albedo.Pix[row+4*x] == 0 {
					continue
				}
				lo, hi = image.Pt(min(lo.X, x), min(lo.Y, y)), image.Pt(max(hi.X, x+1), y+1)
				diagonals = [4]int{min(diagonals[0], x+y), min(diagonals[1], x+h-1-y), min(diagonals[2], w-1-x+h-1-y), min(diagonals[3], w-1-x+y)}
				p := world.Vec3{X: float64(x-w/2) * texel.X, Y: float64(y-h/2) * texel.Y, H: (float64(relief.Pix[row+4*x])/255 - 0.5) * f.DepthRange}
				farthest = max(farthest, p.Dot(p))
			}
		}
		margin := blur/2 + 1
		o := octagon{Rectangle: image.Rectangle{lo, hi}.Inset(-margin).Intersect(image.Rect(0, 0, w, h))}
		for i, outside := range [4]int{o.Min.X + o.Min.Y, o.Min.X + h - o.Max.Y, w - o.Max.X + h - o.Max.Y, w - o.Max.X + o.Min.Y} {
			o.cuts[i] = max(0, min(diagonals[i]-outside-2*margin, min(o.Dx(), o.Dy())/2-1))
		}
		f.filled = append(f.filled, o)
	}
	f.radius = math.Sqrt(farthest) + float64(blur)*texel.Len()
}
