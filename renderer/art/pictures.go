package art

import (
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
	inParallel(len(jobs), func(i int) {
		jobs[i].picture, jobs[i].err = l.build(jobs[i].pictureKey)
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

// checkTotalSize reads only the pictures' headers.
func (l *Library) checkTotalSize(jobs []pictureJob) (problems jsonc.Problems) {
	pixels := l.pixels
	for _, job := range jobs {
		data, _ := l.read(job.name) // decoding it will say what is wrong
		more, _ := picture.Pixels(data)
		pixels += more
		if pixels > picture.MaxAllPixels {
			problems.Errorf(job.user.Source, "material %q: with %s the pictures pass the limit of %d megapixels",
				job.user.Name, job.name, picture.MaxAllPixels>>20)
			break
		}
	}
	return problems
}

func (l *Library) build(key pictureKey) (*atlas.Picture, error) {
	texels, err := l.decode(key.name)
	if err != nil {
		return nil, err
	}
	return atlas.New(texels, key.kind, atlas.AllLevels), nil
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
		p, err := l.build(key)
		if err != nil {
			failed[key.name] = true
			problems = append(problems, unreadable(key.name, err)...)
			continue
		}
		l.addPicture(key, p)
	}
	return problems
}
