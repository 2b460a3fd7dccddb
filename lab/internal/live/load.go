package live

import (
	"slices"
	"strings"

	"re2dlab/lab/internal/capture"
	"re2dlab/lab/internal/migrate"
	"re2dlab/lab/internal/source"
	"re2dlab/renderer/art"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// LoadMap makes a map the scene's world, unless one of the problems is an error.
func (s *Scene) LoadMap(name string) jsonc.Problems {
	level := s.Source.Level
	if s.Phase != Starting || level.Name != name {
		level = s.Source.ReadLevel(name)
	}
	if level.World == nil {
		return level.Problems
	}
	next := world.NewState(level.World)
	problems := slices.Concat(level.Problems, source.LoadAssets(s.Source.Assets, next))
	if problems.Err() != nil {
		return problems
	}
	next.Time = s.state.Time
	s.mapKeys = shiftKeys(next, s.state.LastKey)
	if s.mapName == "" {
		keepEarlyWork(s.state, next)
	}
	if s.mapName != "" || !s.Rig.Placed() {
		s.Rig.Put(level.World.Start)
	}
	s.state = next
	s.mapName = name
	s.Source.Level = level
	return problems
}

// shiftKeys raises the keys of a new state, so that handles to an old world's things do not come
// to mean new ones. It returns them all.
func shiftKeys(s *world.State, by world.Key) (keys []world.Key) {
	for i := range s.Lights {
		s.Lights[i].Key += by
	}
	for i := range s.Sprites {
		s.Sprites[i].Key += by
	}
	for key := range s.LastKey {
		keys = append(keys, by+key+1)
	}
	s.LastKey += by
	return keys
}

// keepEarlyWork carries over what a script has made before loading its first map.
func keepEarlyWork(old, next *world.State) {
	ids := make([]world.MaterialID, len(old.Materials))
	var materials materialIndex
	for i, m := range old.Materials {
		if m != world.NewMaterial("sky") {
			ids[i] = materials.set(next, m)
		}
	}
	next.Lights = append(next.Lights, old.Lights...)
	for _, s := range old.Sprites {
		if s.Material != world.None {
			s.Material = ids[s.Material]
		}
		next.Place(&s, s.At.XY())
		next.Sprites = append(next.Sprites, s)
	}
}

// Restore makes a capture the running scene.
func (s *Scene) Restore(c *capture.Capture) jsonc.Problems {
	s.state = c.State.Clone()
	s.mapName = s.Source.Name
	s.Source.Level = source.Level{Name: s.mapName, World: c.State.World}
	s.Rig.Put(c.Camera)
	if c.Layers != nil {
		s.layers = c.Layers.Clone()
	}
	d := s.Display
	d.Settings = c.Settings
	d.View = c.View
	d.ViewOptions = c.Options
	d.Frozen = c.Frozen

	problems := s.loadAssets()
	if differing := c.DifferingShaders(s.Source.Shaders); differing != nil {
		const message = "it was made with other shaders, so the picture may differ (%s); --shaders DIR draws with those"
		problems.Warnf(jsonc.Source{File: s.mapName}, message, strings.Join(differing, ", "))
	}
	return problems
}

func (s *Scene) loadAssets() jsonc.Problems {
	assets := s.Source.Assets
	return append(source.LoadAssets(assets, s.state), assets.LoadSprites(s.layers.Sprites...)...)
}

// UseAssets makes the scene draw with another library, and adds to that what the script has asked for meanwhile.
func (s *Scene) UseAssets(assets *art.Library) {
	s.Source.Assets = assets
	_ = s.loadAssets() // the script has been told of any failure
}

// MoveTo moves the running scene into a new version of its map.
func (s *Scene) MoveTo(level source.Level, assets *art.Library) {
	s.Source.Level = level
	s.state, s.mapKeys = migrate.State(s.state, s.mapKeys, level.World)
	s.UseAssets(assets)
	s.Rig.LoseFooting()
}

// A Snapshot is a copy of what has moved in a scene, which any goroutine may use.
type Snapshot struct {
	State   *world.State
	mapKeys []world.Key
}

// Snapshot copies the state.
func (s *Scene) Snapshot() Snapshot { return Snapshot{s.state.Clone(), s.mapKeys} }

// In returns the state as it would be in a version of its world.
func (s Snapshot) In(w *world.World) *world.State {
	if w == s.State.World {
		return s.State
	}
	state, _ := migrate.State(s.State, s.mapKeys, w)
	return state
}

// PlaceInMap returns the place of a light or sprite in its list of the map, unless a script made it.
func (s *Scene) PlaceInMap(o world.Object) (int, bool) {
	place, ok := s.Find(o)
	if !ok {
		return 0, false
	}
	place = slices.Index(s.mapKeys, s.nodeAt(o.Kind, place).Key)
	if o.Kind == world.KindSprite {
		return place - len(s.state.World.Lights), place >= 0
	}
	return place, place >= 0
}
