package renderer

import (
	"cmp"
	"image"
	"runtime"
	"sync"

	"re2dlab/internal/picture"
	"re2dlab/renderer/internal/atlas"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// Assets are the pictures, characters and sheets that a state names, read and made ready for the GPU.
// Loading needs no device. One goroutine may use them at a time.
type Assets struct {
	read     func(name string) ([]byte, error)
	pictures map[pictureKey]*atlas.Picture
	pixels   int // of all the pictures
	figures  map[string]*figure
	order    []*figure          // as loaded
	earlier  map[string]*figure // whose files have changed, and whose sheets have not
	sheets   map[string]*world.Sheet
}

type pictureKey struct {
	name string
	kind atlas.Kind
}

const allLevels = 16

// NewAssets returns assets that get their files from read, which may be called from several
// goroutines at once.
func NewAssets(read func(name string) ([]byte, error)) *Assets {
	return &Assets{read: read, pictures: map[pictureKey]*atlas.Picture{}, figures: map[string]*figure{}, earlier: map[string]*figure{}, sheets: map[string]*world.Sheet{}}
}

// addPicture takes a picture under a key that has none yet.
func (a *Assets) addPicture(key pictureKey, p *atlas.Picture) {
	a.pictures[key] = p
	a.pixels += p.Width * p.Height
}

func (a *Assets) decode(name string) (*image.NRGBA, error) {
	data, err := a.read(name)
	if err != nil {
		return nil, err
	}
	return picture.Decode(data)
}

// LoadMaterials reads the pictures of some materials, unless they have been read. A material
// whose picture fails is drawn without it.
func (a *Assets) LoadMaterials(materials ...world.Material) (problems jsonc.Problems) {
	type job struct {
		pictureKey
		user    *world.Material
		picture *atlas.Picture
		err     error
	}
	var jobs []job
	queued := map[pictureKey]bool{}
	for i := range materials {
		m := &materials[i]
		for _, key := range [3]pictureKey{{m.Albedo, atlas.Colors}, {m.Normal, atlas.Data}, {m.Emissive, atlas.Colors}} {
			if key.name != "" && a.pictures[key] == nil && !queued[key] {
				jobs, queued[key] = append(jobs, job{pictureKey: key, user: m}), true
			}
		}
	}
	if jobs == nil {
		return nil
	}
	pixels := a.pixels
	for _, j := range jobs {
		data, _ := a.read(j.name) // decoding it will say what is wrong
		more, _ := picture.Pixels(data)
		if pixels += more; pixels > picture.MaxAllPixels {
			problems.Errorf(j.user.Source, "material %q: with %s the pictures pass the limit of %d megapixels", j.user.Name, j.name, picture.MaxAllPixels>>20)
			return problems
		}
	}
	inParallel(len(jobs), func(i int) {
		var texels *image.NRGBA
		if texels, jobs[i].err = a.decode(jobs[i].name); jobs[i].err == nil {
			jobs[i].picture = atlas.New(texels, jobs[i].kind, allLevels)
		}
	})
	for _, j := range jobs {
		if j.err != nil {
			problems.Errorf(j.user.Source, "material %q: %s: %v", j.user.Name, j.name, j.err)
		} else {
			a.addPicture(j.pictureKey, j.picture)
		}
	}
	return problems
}

// Picture returns a loaded picture or a character's sheet of colours, with its alpha premultiplied in
// linear light, or nil.
func (a *Assets) Picture(name string) image.Image {
	p := cmp.Or(a.pictures[pictureKey{name, atlas.Colors}], a.pictures[pictureKey{name, atlas.Data}])
	for _, f := range a.order {
		if p == nil && f.Albedo == name {
			p = f.albedo
		}
	}
	if p == nil {
		return nil
	}
	return p.Block.SubImage(image.Rect(1, 1, p.Width+1, p.Height+1))
}

// Character returns a loaded character, or nil.
func (a *Assets) Character(name string) *world.Character {
	if f := a.figures[name]; f != nil {
		return f.Character
	}
	return nil
}

// SheetSize returns the size of a loaded character's sheets, as their files have it.
func (a *Assets) SheetSize(character string) image.Point { return a.figures[character].sheet }

// Without returns a copy that has yet to load whatever came from a file for which changed is
// true. The copy may go to another goroutine.
func (a *Assets) Without(changed func(name string) bool) *Assets {
	b := NewAssets(a.read)
	for key, p := range a.pictures {
		if !changed(key.name) {
			b.addPicture(key, p)
		}
	}
	for name, s := range a.sheets {
		if !changed(name) {
			b.sheets[name] = s
		}
	}
	for _, f := range a.order {
		switch {
		case changed(f.Albedo) || changed(f.Normal) || changed(f.Depth):
		case changed(f.file):
			b.earlier[f.file] = f
		default:
			kept := *f
			kept.number, b.figures[f.file], b.order = len(b.order), &kept, append(b.order, &kept)
		}
	}
	return b
}

func inParallel(count int, do func(i int)) {
	var group sync.WaitGroup
	turns := make(chan struct{}, min(runtime.GOMAXPROCS(0), 8))
	for i := range count {
		turns <- struct{}{}
		group.Go(func() {
			do(i)
			<-turns
		})
	}
	group.Wait()
}
