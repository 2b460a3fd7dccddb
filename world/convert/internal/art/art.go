// Package art finds the pictures of some packs by name, and composes those that lumps define.
//
//	a, err := art.New(packs, art.Options{Warn: warn})
//	texels, err := a.Picture(a.Find("STARTAN3", art.Wall))
package art

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"

	"re2dlab/world"
	"re2dlab/world/convert/internal/defs"
	"re2dlab/world/convert/internal/pack"
	"re2dlab/world/convert/internal/wad"
)

// A Kind is what a picture was made for. Any may be used anywhere if no better one has its name.
type Kind int

// The kinds. An Override serves walls and planes alike.
const (
	Wall Kind = iota
	Flat
	Override
	patch
	sprite
	graphic
)

// A Definition is one picture, which is read when it is asked for.
type Definition struct {
	Name string
	Kind Kind
	// Null says that it stands for no picture, and Camera that it shows a camera's view in play.
	Null, Camera bool
	// Dropped says that only a list has it which, in Doom itself, a later list replaces.
	Dropped bool
	// Frames is its animation, from itself on, or nil.
	Frames []Frame
	// Ripple is the speed at which it ripples, or 0.
	Ripple float64

	load      func() (*Picture, error)
	finer     *pack.Entry    // a copy with more texels, which is shown in its place
	list      *[]*Definition // those of its pack and kind, in which animations are runs
	index     int
	composing bool
}

// IsForSurfaces reports whether a picture was made for walls or planes, and is not just any lump.
func (d *Definition) IsForSurfaces() bool {
	return d.Kind == Wall || d.Kind == Flat || d.Kind == Override
}

// A Picture is texels, and how they lie on a map.
type Picture struct {
	*wad.Picture
	Scale        world.Vec2 // texels a map unit; a negative one mirrors
	WorldPanning bool       // a side's offsets count in map units, and not in texels
}

var unscaled = world.Vec2{X: 1, Y: 1}

// Options say how to read the packs.
type Options struct {
	// Classic reads the lists of textures as Doom and Boom do, and not as ZDoom does.
	Classic bool
	Warn    func(place, message string)
}

// Art is the pictures of some packs.
type Art struct {
	Options
	packs   pack.Stack
	lumps   defs.Lumps
	palette *wad.Palette
	byName  map[string][]*Definition // the newest last
	byPath  map[string]*Definition
	sprites map[string][]*Definition // by their first four letters
	budget  int
	depth   int // of the pictures that are being composed in one another
}

// errMissing is the error for a picture that no pack has.
var errMissing = errors.New("no pack has it")

// maxTexels bounds all that is decoded and composed for one map; Freedoom's largest takes 20 million.
const maxTexels = 512 << 20

// ErrTooMuch is the error for any picture once a map's art has passed its limit.
var ErrTooMuch = fmt.Errorf("the map's pictures have more than the limit of %d million texels", maxTexels>>20)

// Spend counts the texels of a picture that is to be made.
func (a *Art) Spend(size image.Point) error {
	const leastCharge = 1024 // bounds the number of pictures too
	a.budget -= max(size.X*size.Y, leastCharge)
	if a.budget < 0 {
		return ErrTooMuch
	}
	return nil
}

// New indexes the pictures of some packs.
func New(packs pack.Stack, o Options) (*Art, error) {
	a := &Art{
		Options: o, packs: packs, lumps: defs.NewLumps(packs, o.Warn), budget: maxTexels,
		byName: map[string][]*Definition{}, byPath: map[string]*Definition{}, sprites: map[string][]*Definition{},
	}
	a.readPalette()
	lists, err := readLists(packs, o.Classic)
	if err != nil {
		return nil, err
	}
	for i, p := range packs {
		a.addFiles(p, wad.Graphics, graphic)
		// A WAD that is loaded over another may leave out the markers around its patches.
		if i > 0 && p.WAD != nil {
			a.addFiles(p, wad.Global, patch)
		} else {
			a.addFiles(p, wad.Global, graphic)
		}
		a.addFiles(p, wad.Sprites, sprite)
		a.addFiles(p, wad.Patches, patch)
		for _, list := range lists[p] {
			a.addList(list)
		}
		a.addFiles(p, wad.Flats, Flat)
		a.addFiles(p, wad.Textures, Override)
		a.addDefinitions(p)
		a.addFinerCopies(p)
	}
	a.animate()
	return a, nil
}

func (a *Art) readPalette() {
	e, found := a.packs.Last("PLAYPAL")
	if !found {
		return
	}
	colors, err := e.Read()
	if err != nil || len(colors) < 3*len(a.palette) {
		a.Warn(e.Place, "the palette cannot be read, or has fewer than 256 colours")
		return
	}
	a.palette = &wad.Palette{}
	for i := range a.palette {
		a.palette[i] = color.NRGBA{colors[3*i], colors[3*i+1], colors[3*i+2], 255}
	}
}

// add makes a definition the newest of its name, and the last of a list.
func (a *Art) add(d *Definition, list *[]*Definition) {
	d.list, d.index = list, len(*list)
	*list = append(*list, d)
	a.byName[d.Name] = append(a.byName[d.Name], d)
	if d.Kind == sprite && len(d.Name) >= 6 {
		a.sprites[d.Name[:4]] = append(a.sprites[d.Name[:4]], d)
	}
}

func (a *Art) addFiles(p *pack.Pack, space wad.Space, kind Kind) {
	list := new([]*Definition)
	for _, e := range p.Entries {
		if e.Space != space {
			continue
		}
		d := a.file(e, kind)
		a.add(d, list)
		if e.Stem != e.Name {
			a.byName[e.Stem] = append(a.byName[e.Stem], d)
		}
	}
}

func (a *Art) file(e pack.Entry, kind Kind) *Definition {
	return &Definition{Name: e.Name, Kind: kind, load: func() (*Picture, error) { return a.decode(e, kind) }}
}

// addFinerCopies gives each picture so far its copy in hires. One that replaces nothing is an override.
func (a *Art) addFinerCopies(p *pack.Pack) {
	list := new([]*Definition)
	finer := map[string]*pack.Entry{}
	for i, e := range p.Entries {
		if e.Space != wad.Hires {
			continue
		}
		if a.byName[e.Name] == nil {
			a.add(a.file(e, Override), list)
		} else {
			finer[e.Name] = &p.Entries[i]
		}
	}
	for name, e := range finer {
		for _, d := range a.byName[name] {
			d.finer = e
		}
	}
}

func (a *Art) decode(e pack.Entry, kind Kind) (*Picture, error) {
	if a.budget < 0 {
		return nil, ErrTooMuch
	}
	data, err := e.Read()
	if err != nil {
		return nil, err
	}
	read := wad.ReadPatch
	if kind == Flat {
		read = wad.ReadFlat
	}
	// A long file is work even if its picture is small.
	a.budget -= len(data) / 8
	p, err := read(data, a.palette)
	if err != nil {
		// A picture may fail only after all its work has been done.
		return nil, errors.Join(err, a.Spend(image.Pt(wad.MaxSide/4, wad.MaxSide/4)))
	}
	return &Picture{Picture: p, Scale: unscaled}, a.Spend(p.Rect.Size())
}

// Find returns the picture that a side (for Wall) or a plane (for Flat) means by a name, or nil.
// The name is in upper case, and may be a full path.
func (a *Art) Find(name string, wanted Kind) *Definition {
	return a.find(name,
		func(d *Definition) bool { return d.Kind == wanted || d.Kind == Override },
		(*Definition).IsForSurfaces,
		func(*Definition) bool { return true })
}

// find returns the file at a full path, or else the newest picture of a name that passes the first
// test that any passes.
func (a *Art) find(name string, tests ...func(*Definition) bool) *Definition {
	if d := a.findPath(name); d != nil {
		return d
	}
	named := a.byName[name]
	if named == nil && !strings.Contains(name, "/") {
		named = a.byName[pack.ShortName(name)]
	}
	for _, passes := range tests {
		for _, d := range slices.Backward(named) {
			if passes(d) {
				return d
			}
		}
	}
	return nil
}

func (a *Art) findPath(name string) *Definition {
	if !strings.ContainsAny(name, "/.") {
		return nil
	}
	if d, sought := a.byPath[name]; sought {
		return d
	}
	a.byPath[name] = nil
	e, found := a.packs.Find(name)
	if !found {
		return nil
	}
	kind := Override
	if strings.HasPrefix(name, "FLATS/") {
		kind = Flat
	}
	d := a.file(e, kind)
	d.Name = name
	a.byPath[name] = d
	return d
}

// Picture reads a picture. For nil the error says that it is missing.
func (a *Art) Picture(d *Definition) (*Picture, error) {
	if d == nil {
		return nil, errMissing
	}
	p, err := d.load()
	if err != nil || d.finer == nil {
		return p, err
	}
	finer, err := a.decode(*d.finer, d.Kind)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.finer.Place, err)
	}
	x := float64(finer.Rect.Dx()) / float64(p.Rect.Dx())
	y := float64(finer.Rect.Dy()) / float64(p.Rect.Dy())
	finer.Scale = world.Vec2{X: p.Scale.X * x, Y: p.Scale.Y * y}
	finer.Anchor = image.Pt(int(float64(p.Anchor.X)*x), int(float64(p.Anchor.Y)*y))
	finer.WorldPanning = true
	return finer, nil
}

// scaleOf takes 0 for 1.
func scaleOf(x, y float64) world.Vec2 { return world.Vec2{X: cmp.Or(x, 1), Y: cmp.Or(y, 1)} }
