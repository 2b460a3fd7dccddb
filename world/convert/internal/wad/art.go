package wad

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"strings"
)

// Art is the pictures of some WADs, by name.
type Art struct {
	palette *Palette
	// Blank is the wall texture that stands for none.
	Blank        string
	walls, flats shelf
	patches      map[string][]byte
	lumps        map[string][]byte
	sprites      map[string][]lump // by their first four letters
	budget       int
}

// A shelf is the pictures of one kind. Animations are runs of it, and so it keeps their order.
type shelf struct {
	names []string
	load  map[string]func() (*Picture, error)
}

func (s *shelf) put(name string, load func() (*Picture, error)) {
	if s.load == nil {
		s.load = map[string]func() (*Picture, error){}
	}
	if s.load[name] == nil {
		s.names = append(s.names, name)
	}
	s.load[name] = load
}

// errMissing is the error for a picture that no WAD has.
var errMissing = errors.New("no WAD has it")

// maxTexels bounds all that is decoded and composed for one map; Freedoom's largest takes 20 million.
const maxTexels = 512 << 20

// ErrTooMuch is the error for any picture once a map's art has passed its limit.
var ErrTooMuch = fmt.Errorf("the map's pictures have more than the limit of %d million texels", maxTexels>>20)

// Spend counts the texels of a picture that is to be made.
func (a *Art) Spend(size image.Point) error {
	const leastCharge = 1024 // bounds the number of pictures too
	if a.budget -= max(size.X*size.Y, leastCharge); a.budget < 0 {
		return ErrTooMuch
	}
	return nil
}

// NewArt indexes the pictures of some WADs, of which the later override the earlier.
func NewArt(files ...*File) (*Art, error) {
	a := &Art{patches: map[string][]byte{}, lumps: map[string][]byte{}, sprites: map[string][]lump{}, budget: maxTexels}
	var whole []lump // pictures that are wall textures as they are
	for _, f := range files {
		space := ""
		for _, l := range f.lumps {
			prefix, marker, _ := strings.Cut(l.name, "_")
			switch {
			case marker == "START" || marker == "END":
				if named := spaces[prefix]; named != "" && marker == "START" {
					space = named
				} else if named == space {
					space = ""
				}
			case space == "flats":
				a.flats.put(l.name, func() (*Picture, error) { return a.decode(ReadFlat, l.data) })
				continue
			case space == "sprites" && len(l.name) >= 6:
				a.sprites[l.name[:4]] = append(a.sprites[l.name[:4]], l)
			case space == "textures":
				whole = append(whole, l)
			}
			// A patch from outside the markers counts, unless one from inside has its name.
			if a.lumps[l.name] = l.data; space == "patches" || space == "" && f != files[0] {
				a.patches[l.name] = l.data
			}
		}
	}
	if colors := a.lumps["PLAYPAL"]; len(colors) >= 3*len(a.palette) {
		a.palette = &Palette{}
		for i := range a.palette {
			a.palette[i] = color.NRGBA{colors[3*i], colors[3*i+1], colors[3*i+2], 255}
		}
	}
	err := errors.Join(a.readTextures("TEXTURE1"), a.readTextures("TEXTURE2"))
	for _, l := range whole {
		a.walls.put(l.name, func() (*Picture, error) { return a.decode(ReadPatch, l.data) })
	}
	return a, err
}

var spaces = map[string]string{"F": "flats", "FF": "flats", "S": "sprites", "SS": "sprites", "P": "patches", "PP": "patches", "TX": "textures"}

func (a *Art) decode(read func([]byte, *Palette) (*Picture, error), data []byte) (*Picture, error) {
	if a.budget < 0 {
		return nil, ErrTooMuch
	}
	p, err := read(data, a.palette)
	if err != nil {
		// A picture may fail only after all its work has been done.
		return nil, errors.Join(err, a.Spend(image.Pt(maxSide/4, maxSide/4)))
	}
	return p, a.Spend(p.Rect.Size())
}

// HasPalette reports whether patches and flats have colours.
func (a *Art) HasPalette() bool { return a.palette != nil }

// Has reports whether some WAD has a lump.
func (a *Art) Has(lump string) bool { return len(a.lumps[lump]) > 0 }

func (a *Art) readTextures(lump string) error {
	const header, patchSize = 22, 10
	data := a.lumps[lump]
	if len(data) == 0 {
		return nil
	}
	if len(data) < 4 || i32(data) < 0 || 4+4*i32(data) > len(data) {
		return fmt.Errorf("the %s lump is truncated or damaged: its list of textures does not fit its %d bytes", lump, len(data))
	}
	for i := range i32(data) {
		start := i32(data[4+4*i:])
		if start < 0 || start+header > len(data) || start+header+patchSize*u16(data[start+header-2:]) > len(data) {
			return fmt.Errorf("the %s lump is truncated or damaged: texture %d does not fit its %d bytes", lump, i, len(data))
		}
		entry := data[start:]
		if i == 0 && lump == "TEXTURE1" {
			a.Blank = name(entry)
		}
		a.walls.put(name(entry), func() (*Picture, error) {
			return a.compose(i16(entry[12:]), i16(entry[14:]), entry[header:][:patchSize*u16(entry[header-2:])], patchSize)
		})
	}
	return nil
}

func (a *Art) compose(width, height int, patches []byte, stride int) (*Picture, error) {
	p, err := newPicture(width, height)
	if err == nil {
		err = a.Spend(p.Rect.Size())
	}
	for names := a.lumps["PNAMES"]; len(patches) > 0 && err == nil; patches = patches[stride:] {
		at := 4 + 8*u16(patches[4:])
		if at+8 > len(names) {
			return nil, fmt.Errorf("it uses patch number %d, which PNAMES does not list", u16(patches[4:]))
		}
		patch := name(names[at:])
		data, found := a.patches[patch]
		if !found {
			data, found = a.lumps[patch]
		}
		if !found {
			return nil, fmt.Errorf("no WAD has its patch %q", patch)
		}
		over, err := a.decode(ReadPatch, data)
		if err != nil {
			return nil, fmt.Errorf("its patch %q is damaged: %w", patch, err)
		}
		p.Paint(over, image.Pt(i16(patches), i16(patches[2:])), false)
	}
	return p, err
}

// A Name is a wall texture or a flat. The two have separate name spaces.
type Name struct {
	Text string
	Flat bool
}

func (a *Art) shelf(flat bool) *shelf {
	if flat {
		return &a.flats
	}
	return &a.walls
}

// Resolve returns the name as it is, unless only the other kind of picture has it.
func (a *Art) Resolve(n Name) Name {
	if a.shelf(n.Flat).load[n.Text] == nil && a.shelf(!n.Flat).load[n.Text] != nil {
		n.Flat = !n.Flat
	}
	return n
}

// Picture returns a wall texture or a flat.
func (a *Art) Picture(n Name) (*Picture, error) {
	if load := a.shelf(n.Flat).load[n.Text]; load != nil {
		return load()
	}
	return nil, errMissing
}

// A View is a sprite's picture from one side.
type View struct {
	*Picture
	Mirrored bool
}

// Sprite returns one frame of a sprite: one view for all sides, or eight that start in front and
// go round counter-clockwise. A side that is missing takes the view before it.
func (a *Art) Sprite(sprite string, frame byte) ([]View, error) {
	var lumps [9]*lump
	var mirrored [9]bool
	for i, l := range a.sprites[sprite] {
		for at := 4; at+2 <= len(l.name); at += 2 {
			if side := int(l.name[at+1]) - '0'; l.name[at] == frame && 0 <= side && side <= 8 {
				if side == 0 || lumps[0] != nil {
					lumps = [9]*lump{} // a later WAD has changed the kind of the frame
				}
				lumps[side], mirrored[side] = &a.sprites[sprite][i], at > 4
			}
		}
	}
	first, last := 1, 8
	if lumps[0] != nil {
		first, last = 0, 0
	} else if lumps[1] == nil {
		return nil, errMissing
	}
	var views []View
	for side := first; side <= last; side++ {
		if lumps[side] == nil {
			views = append(views, views[len(views)-1])
			continue
		}
		p, err := a.decode(ReadPatch, lumps[side].data)
		if err != nil {
			return nil, fmt.Errorf("%s is damaged: %w", lumps[side].name, err)
		}
		views = append(views, View{p, mirrored[side]})
	}
	return views, nil
}
