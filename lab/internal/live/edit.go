package live

import (
	"fmt"

	"re2dlab/renderer"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// An Edit is a change to one object. It is a pointer to a struct with the tags of package jsonc,
// which at first changes nothing. A field that is a pointer is nil until it is to be set, where
// giving a value has an effect of its own. Apply it before the scene changes in any other way.
type Edit interface {
	// Apply makes the whole change, or none of it.
	Apply(from Origin) error
}

// An Origin is where an edit comes from. The zero Origin is the inspector.
type Origin struct {
	Script string // the file that the edit's paths are relative to
	// Load, if set, runs the edit's work that reads files, and deals with its problems.
	Load func(work func() jsonc.Problems) error
}

func (o Origin) load(work func() jsonc.Problems) error {
	if o.Load == nil {
		return work().Err()
	}
	return o.Load(work)
}

// Edit returns an edit of an object. The error says that it is gone, or has nothing to change.
func (s *Scene) Edit(o world.Object) (Edit, error) {
	if _, err := s.Props(o); err != nil {
		return nil, err
	}
	place, _ := s.Find(o)
	switch o.Kind {
	case world.KindLighting:
		return &lightingEdit{s.Display.Settings.Lighting, s}, nil
	case world.KindPost:
		return s.editPost(), nil
	case world.KindParameter:
		return &parameterEdit{scene: s, name: o.ID}, nil
	case world.KindMover:
		return &moverEdit{MoverProps{s.state.Movers[place].Position}, s, world.MoverID(place)}, nil
	case world.KindLight:
		return s.editLight(s.state.Lights[place], place), nil
	case world.KindSprite:
		return s.editSprite(s.state.Sprites[place], place), nil
	case world.KindDecal:
		return s.editDecal(s.state.Decals[place], place), nil
	case world.KindRoom:
		return &roomEdit{scene: s, id: o.ID}, nil
	case world.KindMaterial:
		return &materialEdit{scene: s, name: o.ID}, nil
	}
	return nil, fmt.Errorf("%v has nothing to change", o)
}

// Props returns the table of an object's present properties: a struct with the tags of package jsonc.
// The error says that it is gone.
func (s *Scene) Props(o world.Object) (any, error) {
	switch o.Kind {
	case world.KindLighting:
		return &s.Display.Settings.Lighting, nil
	case world.KindPost:
		return &s.Display.Settings.Post, nil
	case world.KindParameter:
		return s.parameterProps(o.ID)
	case world.KindRoom:
		return s.roomProps(o.ID)
	case world.KindMaterial:
		if m := s.Material(o.ID); m != nil {
			return m.Spec(), nil
		}
	case world.KindMover, world.KindLight, world.KindSprite, world.KindDecal:
		if place, ok := s.Find(o); ok {
			return s.nodeProps(o.Kind, place), nil
		}
	default:
		return struct{}{}, nil
	}
	return nil, fmt.Errorf("%v is gone", o)
}

func (s *Scene) nodeProps(kind world.Kind, place int) any {
	switch kind {
	case world.KindMover:
		return MoverProps{s.state.Movers[place].Position}
	case world.KindLight:
		return s.state.Lights[place].Props()
	case world.KindSprite:
		return s.state.Sprites[place].Props()
	}
	return s.state.Decals[place].Props()
}

type lightingEdit struct {
	renderer.Lighting
	scene *Scene
}

func (e *lightingEdit) Apply(Origin) error {
	e.scene.Display.Settings.Lighting = e.Lighting
	return nil
}

type postEdit struct {
	renderer.Post
	scene *Scene
}

// noNewFlash is the amount of the flash in an edit that starts none.
const noNewFlash = -1

func (s *Scene) editPost() *postEdit {
	e := &postEdit{s.Display.Settings.Post, s}
	// A new flash starts now, and lasts unless it says how long it takes to fade.
	e.Flash = renderer.Flash{Amount: noNewFlash, Color: e.Flash.Color, Since: s.state.Time}
	return e
}

func (e *postEdit) Apply(Origin) error {
	post := &e.scene.Display.Settings.Post
	next := e.Post
	if e.Flash.Amount == noNewFlash {
		next.Flash = post.Flash
		next.Flash.Color = e.Flash.Color
	}
	*post = next
	return nil
}

// MoverProps is the table of a mover's properties.
type MoverProps struct {
	Fraction float64 `json:"fraction" is:"min=0,max=1" doc:"How far it is along its travel, from 0 to 1."`
}

type moverEdit struct {
	MoverProps
	scene *Scene
	id    world.MoverID
}

func (e *moverEdit) Apply(Origin) error {
	e.scene.Move(e.id, e.Fraction, 0)
	return nil
}

// Move sends a mover to a fraction of its travel in some seconds.
func (s *Scene) Move(id world.MoverID, fraction, seconds float64) {
	s.state.Move(id, fraction, seconds)
}

// RoomProps is the table of a room's properties.
type RoomProps struct {
	Light world.LightSpec `json:"light"`
	Fog   world.FogSpec   `json:"fog"`
}

func (s *Scene) roomProps(room string) (RoomProps, error) {
	id, err := s.state.World.FindRoom(room)
	if err != nil {
		return RoomProps{}, err
	}
	a := s.state.RoomAmbience(id)
	return RoomProps{
		Light: world.LightSpec{Level: &a.Level, Color: &a.Color},
		Fog:   world.FogSpec{Color: &a.FogColor, Density: &a.FogDensity, Start: &a.FogStart},
	}, nil
}

type roomEdit struct {
	RoomProps
	scene *Scene
	id    string
}

func (e *roomEdit) Apply(Origin) error {
	id, err := e.scene.state.World.FindRoom(e.id)
	if err == nil {
		e.scene.SetRoom(id, e.RoomProps)
	}
	return err
}

// SetRoom sets what the props give over the map's light and fog of a room.
func (s *Scene) SetRoom(id world.RoomID, p RoomProps) {
	if p != (RoomProps{}) {
		s.state.SetRoom(id, p.Light, p.Fog)
	}
}

// ResetRoom replaces all that has been set over the map's light and fog of a room.
func (s *Scene) ResetRoom(id world.RoomID, p RoomProps) {
	delete(s.state.Rooms, id)
	s.SetRoom(id, p)
}
