package history

import (
	"maps"
	"unsafe"

	"re2dlab/lab/history/internal/shared"
	"re2dlab/renderer"
	"re2dlab/renderer/art"
	"re2dlab/shaders"
	"re2dlab/world"
	"re2dlab/world/scroll"
)

// A Moment is all that a picture of the scene depends on, besides its size and view. It never changes.
type Moment struct {
	loaded
	time      float64
	lastKey   world.Key
	movers    shared.List[world.Motion]
	lights    shared.List[world.Light]
	sprites   shared.List[world.Sprite]
	decals    shared.List[world.Decal]
	materials shared.List[world.Material]
	rooms     map[world.RoomID]world.Room
	stage     scroll.Stage
	flats     shared.List[scroll.Sprite]
	camera    world.Camera
	cullFrom  *world.Camera
	settings  renderer.Settings

	// The bytes of the moment that it was made from which it does not share.
	leftBehind int
}

// loaded is what files have given a moment.
type loaded struct {
	world   *world.World
	assets  *art.Library
	shaders *shaders.Set
}

// perRoom is the memory of one room's settings, with the map's slack and the values pointed to.
const perRoom = 3 * int(unsafe.Sizeof(world.Room{}))

// next returns the moment of a frame, which shares with m whatever has not changed.
func (m *Moment) next(f *renderer.Frame) *Moment {
	s := f.State
	n := &Moment{
		loaded: loaded{s.World, f.Assets, f.Shaders},
		time:   s.Time, lastKey: s.LastKey, rooms: m.rooms, stage: f.Scroll.Stage,
		camera: f.Camera, cullFrom: f.CullFrom, settings: *f.Settings,
	}
	left := int(unsafe.Sizeof(*m)) + m.stage.Unshared(&n.stage)
	n.movers = nextList(m.movers, s.Movers, &left)
	n.lights = nextList(m.lights, s.Lights, &left)
	n.sprites = nextList(m.sprites, s.Sprites, &left)
	n.decals = nextList(m.decals, s.Decals, &left)
	n.materials = nextList(m.materials, s.Materials, &left)
	n.flats = nextList(m.flats, f.Scroll.Sprites, &left)
	if !maps.Equal(m.rooms, s.Rooms) {
		n.rooms = maps.Clone(s.Rooms)
		left += len(m.rooms) * perRoom
	}
	n.leftBehind = left
	return n
}

func nextList[T comparable](list shared.List[T], items []T, leftBehind *int) shared.List[T] {
	next, left := list.Next(items)
	*leftBehind += left
	return next
}

// LooksLike reports whether a moment gives the same picture as the one that it was made from.
// f is its own frame.
func (m *Moment) LooksLike(earlier *Moment, f *renderer.Frame) bool {
	sameView := m.camera == earlier.camera && m.cullFrom == earlier.cullFrom && m.settings == earlier.settings
	sameNodes := m.movers.Same(earlier.movers) && m.lights.Same(earlier.lights) &&
		m.sprites.Same(earlier.sprites) && m.decals.Same(earlier.decals)
	sameLooks := m.loaded == earlier.loaded && m.materials.Same(earlier.materials) && maps.Equal(m.rooms, earlier.rooms)
	sameLayers := m.stage == earlier.stage && m.flats.Same(earlier.flats)
	if !sameView || !sameNodes || !sameLooks || !sameLayers {
		return false
	}
	return m.time == earlier.time || !renderer.Animated(f, earlier.time)
}

// Frame returns the moment as a frame with a state of its own, and no size or view.
func (m *Moment) Frame() *renderer.Frame {
	state := &world.State{
		World: m.world, Time: m.time, LastKey: m.lastKey,
		Movers: m.movers.Items(), Lights: m.lights.Items(), Sprites: m.sprites.Items(), Decals: m.decals.Items(),
		Materials: m.materials.Items(), Rooms: maps.Clone(m.rooms),
	}
	return &renderer.Frame{
		State: state, Scroll: &scroll.State{Stage: m.stage, Sprites: m.flats.Items()},
		Assets: m.assets, Shaders: m.shaders, Camera: m.camera, CullFrom: m.cullFrom, Settings: new(m.settings),
	}
}
