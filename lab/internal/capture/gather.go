package capture

import (
	"fmt"
	"slices"
	"strings"

	"re2dlab/lab/internal/export"
	"re2dlab/renderer"
	"re2dlab/world"
	"re2dlab/world/scroll"
)

// A gatherer copies a frame, with the names that its files have in the capture.
type gatherer struct {
	scope  *export.Scope
	unused map[string]bool // pictures
}

// Gather returns a capture of a frame, with the files that the frame uses and no others. It has no
// title or view yet. The error for files outside the scope is an [export.OutsideError].
func Gather(f *renderer.Frame, scope *export.Scope, read func(name string) ([]byte, error)) (*Capture, error) {
	pictures, unused := export.Pictures(f.State, func(string) bool { return false })
	more, naming := spriteFiles(f)
	needed := slices.Concat(pictures, more, naming)
	if err := scope.Check(needed...); err != nil {
		return nil, err
	}
	g := gatherer{scope: scope, unused: map[string]bool{}}
	for _, name := range unused {
		g.unused[name] = !slices.Contains(more, name)
	}
	for _, name := range needed {
		scope.Name(name)
	}
	c := &Capture{
		Width: f.Width, Height: f.Height, Camera: f.Camera, Frozen: f.CullFrom, Settings: *f.Settings,
		Layers: g.layers(f.Scroll), Shaders: f.Shaders.Checksums(), Files: map[string][]byte{},
		OwnShaders: f.Shaders.OwnSources(),
	}
	var err error
	if c.State, err = g.state(f.State); err != nil {
		return nil, err
	}
	for _, name := range needed {
		data, err := read(name)
		if err != nil {
			return nil, fmt.Errorf("cannot capture %s: %w", name, err)
		}
		if slices.Contains(naming, name) {
			data = scope.Rewrite(name, data)
		}
		c.Files[scope.Name(name)] = data
	}
	return c, nil
}

// spriteFiles lists the pictures that sprites have apart from materials, and their characters and sheets.
func spriteFiles(f *renderer.Frame) (pictures, naming []string) {
	for _, s := range f.State.Sprites {
		naming = append(naming, s.Flipbook.Sheet)
		if character := f.Assets.Character(s.Character); character != nil {
			naming = append(naming, s.Character)
			pictures = append(pictures, character.Albedo, character.Normal, character.Depth)
		}
	}
	for _, s := range f.Scroll.Sprites {
		naming = append(naming, s.Flipbook.Sheet)
		pictures = append(pictures, s.Picture)
	}
	for _, name := range naming {
		if sheet := f.Assets.Sheet(name); sheet != nil && len(sheet.Pages) > 1 {
			pictures = append(pictures, sheet.Files()...)
		}
	}
	return distinct(pictures), distinct(naming)
}

func distinct(names []string) []string {
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

func (g gatherer) name(file string) string {
	if g.unused[file] {
		return ""
	}
	return g.scope.Name(file)
}

func (g gatherer) state(from *world.State) (*world.State, error) {
	s := from.Clone()
	var err error
	if s.World, err = world.Decode(worldName, from.World.Encode(g.name)); err != nil {
		return nil, err
	}
	s.Materials = slices.Clone(s.Materials)
	for i := range s.Materials {
		g.renameMaterial(&s.Materials[i])
	}
	for i := range s.Sprites {
		p := &s.Sprites[i]
		p.Character = g.name(p.Character)
		p.Flipbook.Sheet = g.name(p.Flipbook.Sheet)
		if p.Source.Line > 0 {
			p.Source.File = g.name(p.Source.File)
		}
	}
	return s, nil
}

func (g gatherer) renameMaterial(m *world.Material) {
	if g.unused[m.Emissive] {
		m.Glow = world.Color{} // without its picture, all of it would shine
	}
	for _, picture := range [...]*string{&m.Albedo, &m.Normal, &m.Emissive} {
		if m.MadeForTexture() && *picture != "" {
			m.Name = strings.Replace(m.Name, *picture, g.scope.Name(*picture), 1)
		}
		*picture = g.name(*picture)
	}
	// A source without a line is a place in an imported map's original, and no path.
	if m.Source.Line > 0 {
		m.Source.File = g.name(m.Source.File)
	}
}

// layers leaves out the scenes that are not shown.
func (g gatherer) layers(from *scroll.State) *scroll.State {
	s := &scroll.State{Stage: from.Stage, Sprites: slices.Clone(from.Sprites)}
	for slot := range s.Bank {
		if slot != s.Shown {
			s.Bank[slot] = nil
		}
	}
	for i := range s.Sprites {
		p := &s.Sprites[i]
		p.Picture = g.name(p.Picture)
		p.Flipbook.Sheet = g.name(p.Flipbook.Sheet)
	}
	return s
}
