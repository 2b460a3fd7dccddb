package shadow

import (
	"slices"

	"re2dlab/world"
)

// A Caster is the outline of a volume's faces, or of a cut-out.
type Caster struct {
	// One of Surface and Sprite casts it; the other is None.
	Surface world.SurfaceID
	Sprite  int
	Cutout  bool
	Ring    []world.Vec3
}

// Casters returns, each once, those of the nth light in use whose shadows fall on a receiver of the frame.
func (s *Set) Casters(light int) []Caster {
	list := casterList{inputs: &s.inputs, listed: map[casterKey]bool{}}
	for n, on := range s.drawn {
		_, patterns := s.Of(n)
		for i, p := range patterns {
			if cache := s.inUse[s.lights.Of(n)[i]]; int(s.lights.Of(n)[i]) == light && cache.link.Shadowed {
				list.addVolumes(cache, on)
				list.addCutouts(cache, p)
			}
		}
	}
	return list.all
}

type casterList struct {
	*inputs
	sun    sunCaster
	all    []Caster
	listed map[casterKey]bool
}

type casterKey struct {
	surface     world.SurfaceID
	sprite      int
	first, last world.Vec3
}

func (l *casterList) add(c Caster) {
	key := casterKey{c.Surface, c.Sprite, c.Ring[0], c.Ring[len(c.Ring)-1]}
	if !l.listed[key] {
		l.listed[key] = true
		c.Ring = slices.Clone(c.Ring)
		l.all = append(l.all, c)
	}
}

func (l *casterList) addVolumes(cache *lightCache, on *receiver) {
	if len(on.hull) == 0 {
		return
	}
	casters := &cache.volumes
	if cache.link.Sun {
		l.sun.find(&sunPath{}, cache.light, on, &l.shapes, l.options.Softness)
		casters = &l.sun.volumes
	}
	touched := cache.source.sectorsOf(on.hull)
	for i := range casters.all {
		one := &casters.all[i]
		if one.sectors&touched != 0 && casters.crosses(one, &on.block, &selection{}) {
			l.add(Caster{Surface: one.surface, Sprite: world.None, Ring: partOf(casters.corners, one.corners)})
		}
	}
}

func (l *casterList) addCutouts(cache *lightCache, p *Pattern) {
	for _, placed := range p.Placed {
		c := &p.Cutouts[placed.Cutout()]
		caster := Caster{Surface: c.Surface, Sprite: c.Sprite, Cutout: true}
		if c.Surface != world.None {
			caster.Ring = l.shapes.of(c.Surface).hull
		} else {
			s, _, _ := l.sprites.silhouetteOf(l.view.State, c.Sprite, cache.light, &cache.source)
			foot := s.Corner.Add(s.Down)
			caster.Ring = []world.Vec3{s.Corner, foot, foot.Add(s.Right), s.Corner.Add(s.Right)}
		}
		l.add(caster)
	}
}
