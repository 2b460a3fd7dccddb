// Package art reads the pictures, characters and sprite sheets that a scene names, and makes them
// ready for the GPU. It needs no device.
//
//	library := art.NewLibrary(folder.ReadFile)
//	problems := library.LoadMaterials(state.Materials...)
package art

import (
	"image"
	"runtime"
	"sync"

	"re2dlab/internal/picture"
	"re2dlab/renderer/internal/atlas"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// A Library holds what has been loaded, by file name. One goroutine may use it at a time.
type Library struct {
	read       func(name string) ([]byte, error)
	pictures   map[pictureKey]*atlas.Picture
	pixels     int // of all the pictures
	keptPixels int // of those that hold their texels
	sheets     map[string]*world.Sheet
	figures    map[string]*Figure
	order      []*Figure // as loaded
	// outdated holds the figures whose character file has changed, and whose sheets have not.
	outdated map[string]*Figure
	largest  largest
}

type pictureKey struct {
	name string
	kind atlas.Kind
}

// NewLibrary returns an empty library. read may be called from several goroutines at once.
func NewLibrary(read func(name string) ([]byte, error)) *Library {
	return &Library{
		read:     read,
		pictures: map[pictureKey]*atlas.Picture{},
		sheets:   map[string]*world.Sheet{},
		figures:  map[string]*Figure{},
		outdated: map[string]*Figure{},
	}
}

// Clone returns a copy, which may go to another goroutine.
func (l *Library) Clone() *Library { return l.Without() }

// Without returns a copy that has yet to load whatever came from some files.
func (l *Library) Without(files ...string) *Library {
	changed := map[string]bool{}
	for _, name := range files {
		changed[name] = true
	}
	rest := NewLibrary(l.read)
	for key, p := range l.pictures {
		if !changed[key.name] && !l.hasChangedPage(key.name, changed) {
			rest.addPicture(key, p)
		}
	}
	for name, s := range l.sheets {
		if !changed[name] {
			rest.addSheet(name, s)
		}
	}
	for _, f := range l.order {
		switch {
		case changed[f.Albedo] || changed[f.Normal] || changed[f.Depth]:
		case changed[f.file]:
			rest.outdated[f.file] = f
		default:
			rest.addFigure(f.file, new(*f))
		}
	}
	return rest
}

// Count returns the number of pictures and characters. It grows with each that is loaded.
func (l *Library) Count() int { return len(l.pictures) + len(l.order) }

// Colors returns a picture that was loaded as colours, or nil.
func (l *Library) Colors(name string) *atlas.Picture {
	return l.pictures[pictureKey{name, atlas.Colors}]
}

// Data returns a picture that was loaded with its texels as the file has them, or nil.
func (l *Library) Data(name string) *atlas.Picture { return l.pictures[pictureKey{name, atlas.Data}] }

// Picture returns a loaded picture or a character's sheet of colours, or nil. Its alpha is
// premultiplied in linear light, although its type says otherwise.
func (l *Library) Picture(name string) *image.NRGBA {
	candidates := []*atlas.Picture{l.Colors(name), l.Data(name)}
	for _, f := range l.order {
		if f.Albedo == name {
			candidates = append(candidates, f.Colors)
		}
	}
	for _, p := range candidates {
		if p != nil {
			return p.Texels()
		}
	}
	return nil
}

// LoadSheet reads a sheet's JSON, unless it has been read. It returns nil if a problem is an error.
func (l *Library) LoadSheet(name string) (*world.Sheet, jsonc.Problems) {
	if s := l.sheets[name]; s != nil {
		return s, nil
	}
	data, err := l.read(name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	s, problems := world.DecodeSheet(name, data)
	if s != nil {
		l.addSheet(name, s)
	}
	return s, problems
}

func (l *Library) addSheet(name string, s *world.Sheet) {
	l.sheets[name] = s
	l.largest.addSheet(s)
}

// Sheet returns a loaded sheet, or nil.
func (l *Library) Sheet(name string) *world.Sheet { return l.sheets[name] }

func unreadable(name string, err error) jsonc.Problems {
	return jsonc.Problems{{Source: jsonc.Source{File: name}, Message: err.Error()}}
}

// addPicture takes a picture under a key that has none yet.
func (l *Library) addPicture(key pictureKey, p *atlas.Picture) {
	l.pictures[key] = p
	l.pixels += p.Width * p.Height
	if p.Kept() {
		l.keptPixels += p.Width * p.Height
	}
}

func (l *Library) decode(name string) (*image.NRGBA, error) {
	data, err := l.read(name)
	if err != nil {
		return nil, err
	}
	return picture.Decode(data)
}

func inParallel(count int, do func(i int)) {
	const mostAtOnce = 8 // each holds a decoded picture
	var group sync.WaitGroup
	turns := make(chan struct{}, min(runtime.GOMAXPROCS(0), mostAtOnce))
	for i := range count {
		turns <- struct{}{}
		group.Go(func() {
			do(i)
			<-turns
		})
	}
	group.Wait()
}
