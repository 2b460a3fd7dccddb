package art

import (
	"image"
	"runtime"
	"sync"

	"re2dlab/internal/picture"
	"re2dlab/renderer/internal/atlas"
	"re2dlab/world"
	"re2dlab/world/jsonc"
	"re2dlab/world/scroll"
)

// A pictureJob is one picture to load, and the first material that names it.
type pictureJob struct {
	pictureKey
	user    *world.Material
	pixels  int
	keep    bool
	picture *atlas.Picture
	err     error
}

// LoadMaterials reads the pictures of some materials, unless they have been read. A material
// whose picture fails is drawn without it.
func (l *Library) LoadMaterials(materials ...world.Material) jsonc.Problems {
	jobs := l.missingPictures(materials)
	problems := l.checkTotalSize(jobs)
	if jobs == nil || problems != nil {
		return problems
	}
	var oneLarge sync.Mutex
	inParallel(len(jobs), func(i int) {
		job := &jobs[i]
		if job.pixels > largePixels {
			oneLarge.Lock()
			defer oneLarge.Unlock()
			defer runtime.GC() // so that the next takes the memory that this one was decoded into
		}
		job.picture, job.err = l.build(job.pictureKey, job.keep)
	})
	for _, job := range jobs {
		if job.err != nil {
			problems.Errorf(job.user.Source, "material %q: %s: %v", job.user.Name, job.name, job.err)
			continue
		}
		l.addPicture(job.pictureKey, job.picture)
	}
	return problems
}

func (l *Library) missingPictures(materials []world.Material) []pictureJob {
	var jobs []pictureJob
	queued := map[pictureKey]bool{}
	for i := range materials {
		m := &materials[i]
		keys := [...]pictureKey{{m.Albedo, atlas.Colors}, {m.Normal, atlas.Data}, {m.Emissive, atlas.Colors}}
		for _, key := range keys {
			if key.name != "" && l.pictures[key] == nil && !queued[key] {
				queued[key] = true
				jobs = append(jobs, pictureJob{pictureKey: key, user: m})
			}
		}
	}
	return jobs
}

// A picture is decoded when it is loaded, so that a damaged file is found at once. A large one, and any once
// the library is full, then keeps only its file, and is decoded again if something shows it.
const (
	largePixels    = 8 << 20
	mostKeptPixels = 32 << 20
)

// checkTotalSize reads only the pictures' headers. It also chooses those that keep their texels.
func (l *Library) checkTotalSize(jobs []pictureJob) (problems jsonc.Problems) {
	pixels, kept := l.pixels, l.keptPixels
	for i := range jobs {
		job := &jobs[i]
		source, _ := l.readPicture(job.name) // decoding it will say what is wrong
		job.pixels = source.pixels
		job.keep = job.pixels <= largePixels && kept+job.pixels <= mostKeptPixels
		if job.keep {
			kept += job.pixels
		}
		pixels += job.pixels
		if pixels > picture.MaxAllPixels {
			problems.Errorf(job.user.Source, "material %q: with %s the pictures pass the limit of %d megapixels",
				job.user.Name, job.name, picture.MaxAllPixels>>20)
			break
		}
	}
	return problems
}

func (l *Library) build(key pictureKey, keep bool) (*atlas.Picture, error) {
	source, err := l.readPicture(key.name)
	if err != nil {
		return nil, err
	}
	texels, err := source.decode()
	if err != nil {
		return nil, err
	}
	p := atlas.New(texels, key.kind, atlas.AllLevels)
	p.Name = key.name
	if !keep {
		p.Discard(func() *image.NRGBA {
			again, _ := source.decode() // it has been decoded before
			return again
		})
	}
	return p, nil
}

// LoadSprites reads the pictures and sheets of the sprites of scrolling layers, unless they have been read.
func (l *Library) LoadSprites(sprites ...scroll.Sprite) (problems jsonc.Problems) {
	failed := map[string]bool{}
	for i := range sprites {
		if name := sprites[i].Flipbook.Sheet; name != "" && !failed[name] {
			sheet, more := l.LoadSheet(name)
			failed[name] = sheet == nil
			problems = append(problems, more...)
		}
		key := pictureKey{sprites[i].Picture, atlas.Data}
		if l.pictures[key] != nil || failed[key.name] {
			continue
		}
		p, err := l.build(key, true)
		if err != nil {
			failed[key.name] = true
			problems = append(problems, unreadable(key.name, err)...)
			continue
		}
		l.addPicture(key, p)
	}
	return problems
}
