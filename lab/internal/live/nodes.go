package live

import (
	"fmt"
	"slices"

	"re2dlab/world"
)

// longestName bounds an id or a material's name, which the lab holds outside the script's own memory.
const longestName = 1024

// newNode is the place, in an edit, of a node that is yet to be added.
const newNode = -1

// defaultPitch stands for the pitch of a new light that is given none, which depends on its type.
// It is outside the range that a script may give.
const defaultPitch = 1000

// Create returns the edit that adds a light, sprite or decal with the default properties, and the name that it gets.
func (s *Scene) Create(kind world.Kind, id string) (Edit, world.Object, error) {
	if len(id) > longestName {
		return nil, world.Object{}, fmt.Errorf("an id may have %d bytes, and this one has %d", longestName, len(id))
	}
	o := world.Object{Kind: kind, ID: id, Key: s.state.NewKey()}
	switch kind {
	case world.KindLight:
		if len(s.state.Lights) >= world.MaxLights {
			return nil, o, fmt.Errorf("the scene has the limit of %d lights already", world.MaxLights)
		}
		light := world.NewLight()
		light.Key, light.ID = o.Key, id
		edit := s.editLight(light, newNode)
		edit.Pitch = defaultPitch
		return edit, o, nil
	case world.KindDecal:
		decal := world.NewDecal()
		decal.Key, decal.ID = o.Key, id
		return s.editDecal(decal, newNode), o, nil
	case world.KindSprite:
		if len(s.state.Sprites)-len(s.pending.removed) >= world.MaxSprites {
			return nil, o, fmt.Errorf("the scene has the limit of %d sprites already", world.MaxSprites)
		}
		sprite := world.NewSprite()
		sprite.Key, sprite.ID = o.Key, id
		sprite.Since = s.state.Time
		return s.editSprite(sprite, newNode), o, nil
	}
	return nil, o, fmt.Errorf("a %v comes only from the map", kind)
}

// Remove removes a light, sprite or decal by its key, unless it is gone already.
func (s *Scene) Remove(o world.Object) {
	place, ok := s.Find(o)
	if !ok {
		return
	}
	s.nodes.forget(o)
	switch o.Kind {
	case world.KindLight:
		s.state.Lights = slices.Delete(s.state.Lights, place, place+1)
	case world.KindDecal:
		s.state.Decals = slices.Delete(s.state.Decals, place, place+1)
	case world.KindSprite:
		s.removeLater(&s.pending.removed, o.Key, len(s.state.Sprites))
	}
}

// Life is how long a node has left.
type Life struct {
	Seconds *float64 `json:"life,omitempty" is:"min=0,max=1e9"`
}

// LifeOf returns the life of a node that dies at a time.
func (s *Scene) LifeOf(dies float64) Life {
	if dies == 0 {
		return Life{}
	}
	return Life{new(world.Tidy(max(0, dies-s.state.Time)))}
}

// end returns the time at which a node dies, which was dies unless a life has been given.
func (l Life) end(now, dies float64) float64 {
	if l.Seconds == nil {
		return dies
	}
	return max(now+*l.Seconds, 1e-12) // 0 would be never
}

// A LightEdit changes a light.
type LightEdit struct {
	world.LightProps
	Life

	scene *Scene
	light world.Light
	place int
}

func (s *Scene) editLight(light world.Light, place int) *LightEdit {
	return &LightEdit{LightProps: light.Props(), scene: s, light: light, place: place}
}

// Apply makes the change.
func (e *LightEdit) Apply(Origin) error {
	state, light := e.scene.state, e.light
	light.SetProps(&e.LightProps)
	if e.Pitch == defaultPitch {
		light.Pitch = 0
		if light.Sun {
			light.Pitch = world.SunPitch
		}
	}
	light.Dies = e.end(state.Time, light.Dies)
	if e.place != newNode {
		state.Lights[e.place] = light
		return nil
	}
	state.Lights = append(state.Lights, light)
	e.scene.noteAdded(world.KindLight, len(state.Lights)-1)
	return nil
}

type decalEdit struct {
	Surface world.SurfaceID `json:"surface" is:"min=0"`
	world.DecalProps
	Look
	Life

	scene *Scene
	decal world.Decal
	place int
}

func (s *Scene) editDecal(decal world.Decal, place int) *decalEdit {
	return &decalEdit{Surface: decal.Surface, DecalProps: decal.Props(), scene: s, decal: decal, place: place}
}

func (e *decalEdit) Apply(from Origin) error {
	s, decal := e.scene, e.decal
	if int(e.Surface) >= len(s.state.World.Surfaces) {
		return fmt.Errorf("the world has no surface %d; take one from $.world.raycast", e.Surface)
	}
	material, err := s.materialFor(s.resolved(e.Look, from), decal.Material, world.Translucent, from)
	if err != nil {
		return err
	}
	decal.SetProps(&e.DecalProps)
	decal.Surface = e.Surface
	decal.Material = material
	decal.Dies = e.end(s.state.Time, decal.Dies)
	if e.place != newNode {
		s.state.Decals[e.place] = decal
		return nil
	}
	s.state.AddDecal(decal)
	s.noteAdded(world.KindDecal, len(s.state.Decals)-1)
	return nil
}
