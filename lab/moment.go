package lab

import (
	"maps"
	"unsafe"

	"re2dlab/lab/internal/shared"
	"re2dlab/renderer"
	"re2dlab/renderer/art"
	"re2dlab/shaders"
	"re2dlab/world"
	"re2dlab/world/scroll"
)

// A moment is all that a picture of the scene depends on, besides its size and view. It never changes.
type moment struct {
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
}

// loaded is what files have given a moment.
type loaded struct {
	world   *world.World
	assets  *art.Library
	shaders *shaders.Set
}

func (l *Lab) loaded() loaded { return loaded{l.state.World, l.assets, l.shaders} }

// now returns the present moment, sharing with an earlier one whatever has not changed. It also
// returns the bytes that only the earlier one holds.
func (l *Lab) now(earlier *moment) (*moment, int) {
	s := l.state
	m := &moment{loaded: l.loaded(), time: s.Time, lastKey: s.LastKey, rooms: earlier.rooms, camera: l.camera.now, cullFrom: l.frozen, settings: l.Settings}
	var left [6]int
	m.movers, left[0] = earlier.movers.Next(s.Movers)
	m.lights, left[1] = earlier.lights.Next(s.Lights)
	m.sprites, left[2] = earlier.sprites.Next(s.Sprites)
	m.decals, left[3] = earlier.decals.Next(s.Decals)
	m.materials, left[4] = earlier.materials.Next(s.Materials)
	m.stage = l.layers.Stage
	m.flats, left[5] = earlier.flats.Next(l.layers.Sprites)
	total := int(unsafe.Sizeof(*m)) + left[0] + left[1] + left[2] + left[3] + left[4] + left[5] + earlier.stage.Unshared(&m.stage)
	if !maps.Equal(m.rooms, s.Rooms) {
		const perRoom = 3 * int(unsafe.Sizeof(world.Room{})) // with the map's slack and the values pointed to
		m.rooms, total = maps.Clone(s.Rooms), total+len(earlier.rooms)*perRoom
	}
	return m, total
}

// looksLike reports whether a moment that was made from an earlier one gives the same picture.
func (m *moment) looksLike(earlier *moment, s *world.State, layers *scroll.State) bool {
	return m.loaded == earlier.loaded && m.camera == earlier.camera && m.cullFrom == earlier.cullFrom && m.settings == earlier.settings &&
		m.movers.Same(earlier.movers) && m.lights.Same(earlier.lights) && m.sprites.Same(earlier.sprites) && m.decals.Same(earlier.decals) &&
		m.materials.Same(earlier.materials) && maps.Equal(m.rooms, earlier.rooms) && m.stage == earlier.stage && m.flats.Same(earlier.flats) &&
		(m.time == earlier.time || !renderer.Animated(&renderer.Frame{State: s, Scroll: layers, Assets: m.assets, Settings: &m.settings}, earlier.time))
}

// frame returns the moment as a frame with a state of its own, and no size or view.
func (m *moment) frame() *renderer.Frame {
	state := &world.State{
		World: m.world, Time: m.time, Movers: m.movers.Items(), Lights: m.lights.Items(), Sprites: m.sprites.Items(),
		Decals: m.decals.Items(), Materials: m.materials.Items(), Rooms: maps.Clone(m.rooms), LastKey: m.lastKey,
	}
	layers := &scroll.State{Stage: m.stage, Sprites: m.flats.Items()}
	return &renderer.Frame{State: state, Scroll: layers, Assets: m.assets, Camera: m.camera, CullFrom: m.cullFrom, Settings: new(m.settings), Shaders: m.shaders}
}
