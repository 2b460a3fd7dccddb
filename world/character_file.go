package world

import (
	"maps"
	"slices"

	"re2dlab/world/jsonc"
)

// A characterV1 is version 1 of the .character.json format, which docs/characters.md describes.
type characterV1 struct {
	jsonc.Place
	Schema     string              `json:"$schema"`
	Version    int                 `json:"version" is:"min=1,max=1"`
	Albedo     string              `json:"albedo" is:"required"`
	Normal     string              `json:"normal"`
	Depth      string              `json:"depth"`
	Frame      [2]int              `json:"frame" is:"required,min=1,max=4096"`
	Size       [2]float64          `json:"size" is:"required,positive,max=100"`
	Center     float64             `json:"center" is:"required,min=-100,max=100"`
	DepthRange float64             `json:"depthRange" is:"min=0,max=100"`
	Directions int                 `json:"directions" is:"required,min=1,max=360"`
	Elevations []float64           `json:"elevations" is:"min=-90,max=90"`
	Filter     string              `json:"filter" enum:"linear,nearest"`
	Motions    map[string]motionV1 `json:"motions" is:"required" noun:"motion"`
}

type motionV1 struct {
	jsonc.Place
	Poses []int   `json:"poses" is:"required,min=0,max=100000"`
	FPS   float64 `json:"fps" is:"min=0,max=1000"`
	Loop  *bool   `json:"loop"`
}

// DecodeCharacter reads the *.character.json file called name. It returns nil if a problem is an error.
func DecodeCharacter(name string, data []byte) (*Character, jsonc.Problems) {
	var f characterV1
	problems := jsonc.Decode(name, data, &f)
	if problems.Err() != nil {
		return nil, problems
	}
	f.checkMotions(&problems)
	if problems.Err() != nil {
		return nil, problems
	}
	return f.load(name), problems
}

func (f *characterV1) checkMotions(problems *jsonc.Problems) {
	if len(f.Motions) == 0 {
		problems.Errorf(f.At("motions"), "a character needs at least one motion")
	}
	for _, name := range slices.Sorted(maps.Keys(f.Motions)) {
		if m := f.Motions[name]; len(m.Poses) == 0 {
			problems.Errorf(m.At("poses"), "%s has no poses", m.Subject())
		}
	}
}

// load fills in what the file called name leaves out.
func (f *characterV1) load(name string) *Character {
	c := &Character{
		Place:      f.Place,
		Albedo:     Beside(name, f.Albedo),
		Normal:     Beside(name, f.Normal),
		Depth:      Beside(name, f.Depth),
		Frame:      f.Frame,
		Size:       f.Size,
		Center:     f.Center,
		DepthRange: f.DepthRange,
		Directions: f.Directions,
		Elevations: f.Elevations,
		Filter:     f.Filter,
		Motions:    map[string]CharacterMotion{},
		usual:      "idle",
	}
	if len(c.Elevations) == 0 {
		c.Elevations = []float64{0}
	}
	for motion, m := range f.Motions {
		c.Motions[motion] = CharacterMotion{Poses: m.Poses, FPS: m.FPS, Loop: m.Loop == nil || *m.Loop}
	}
	if _, ok := c.Motions[c.usual]; !ok {
		c.usual = c.MotionNames()[0]
	}
	return c
}
