// Package live is the running scene: its State, its scrolling layers, its clock and its camera.
//
// Only this package changes them. `$` and the inspector both ask for an [Edit], fill it in and apply it:
//
//	edit, err := scene.Edit(lamp)
//	edit.(*live.LightEdit).Radius = 4
//	err = edit.Apply(live.Origin{})
package live

import (
	"re2dlab/debugviews"
	"re2dlab/lab/control"
	"re2dlab/lab/display"
	"re2dlab/lab/history"
	"re2dlab/lab/internal/migrate"
	"re2dlab/lab/internal/source"
	"re2dlab/lab/logbook"
	"re2dlab/renderer"
	"re2dlab/world"
	"re2dlab/world/scroll"
)

// A Phase is what the scene's script is doing.
type Phase uint8

// The phases.
const (
	Idle     Phase = iota // it may be evaluating code from the console
	Starting              // its top level and $.ready are running
	Updating              // its $.update functions are running
)

// A Scene is what one start of a scene has made of its Source. One goroutine may use it at a time.
type Scene struct {
	Source  source.Source
	Display *display.Display
	Rig     control.Rig
	Phase   Phase

	log       *logbook.Log
	state     *world.State
	mapName   string      // "" until a map is loaded
	mapKeys   []world.Key // of the map's own lights, and then of its sprites
	layers    *scroll.State
	bank      [scroll.Scenes]source.Layers // what each scene of the layers was made from
	nodes     nodeIndex
	pending   pendingEdits
	plots     history.Plots
	startView debugviews.View // what the script's start left
}

// New returns a scene with nothing in it yet.
func New(from source.Source, d *display.Display, log *logbook.Log) *Scene {
	return &Scene{
		Source: from, Display: d, Rig: control.NewRig(), log: log,
		state: world.NewState(nowhere()), layers: scroll.NewState(),
	}
}

// nowhere is the world before a map is loaded.
func nowhere() *world.World {
	w := &world.World{Root: world.None, Materials: []world.Material{world.NewMaterial("sky")}}
	if err := w.Link(); err != nil {
		panic(err)
	}
	return w
}

// BeginStart empties the scene, and resets what a script may have set of its display.
func (s *Scene) BeginStart() {
	*s = *New(s.Source, s.Display, s.log)
	s.Phase = Starting
	d := s.Display
	d.Input = control.Input{}
	d.Title = s.Source.Title()
	d.Settings = renderer.DefaultSettings()
	d.View = debugviews.Final
	d.ViewOptions = debugviews.Options{}
	d.Wipe.On = false
	d.Frozen = nil
}

// EndStart notes what the script's start has left, for Adopt.
func (s *Scene) EndStart() {
	s.FinishEdits()
	s.Phase = Idle
	s.Rig.MarkStart()
	s.startView = s.Display.View
}

// Adopt takes over a later start of the same scene. Of camera, controls and view, what the user
// has changed since the last start stays.
func (s *Scene) Adopt(next *Scene) {
	old := *s
	*s = *next
	s.log = old.log
	s.Display = old.Display
	s.Source = old.Source
	s.Source.Level = next.Source.Level
	s.Source.Assets = next.Source.Assets

	atMapStart := s.Rig.Camera() == s.state.World.Start && s.mapName == old.mapName
	s.Rig.Inherit(&old.Rig, atMapStart)

	d := s.Display
	d.Title = next.Display.Title
	d.Settings = next.Display.Settings
	chosenLight := d.ViewOptions.Light
	if d.View == old.startView && d.View != next.Display.View {
		d.View = next.Display.View
		d.ViewOptions = next.Display.ViewOptions
	}
	d.ViewOptions.Light = migrate.SameLight(old.state, s.state, chosenLight)
	d.Wipe.Options.Light = migrate.SameLight(old.state, s.state, d.Wipe.Options.Light)
}

// State returns the present state, for reading. A load replaces it.
func (s *Scene) State() *world.State { return s.state }

// MapName returns the file of the map, or "" until one is loaded.
func (s *Scene) MapName() string { return s.mapName }

// Frame returns the final picture of the scene as it is. It is good until the scene changes.
func (s *Scene) Frame() *renderer.Frame {
	d := s.Display
	return &renderer.Frame{
		State: s.state, Scroll: s.layers, Assets: s.Source.Assets, Shaders: s.Source.Shaders,
		Camera: s.Rig.Camera(), CullFrom: d.Frozen, Width: d.Width, Height: d.Height, Settings: &d.Settings,
	}
}

// Advance moves the clock and the movers on by dt seconds.
func (s *Scene) Advance(dt float64) { s.state.Advance(dt) }

// Steer moves the camera by one frame's input, over the layers if they are all that the scene shows.
func (s *Scene) Steer(dt float64, paused bool) {
	in := &s.Display.Input
	if f := s.Frame(); f.Flat() {
		s.Rig.Scroll(s.layers.Scene(), f.Look(), in, dt, !paused)
	} else {
		s.Rig.Steer(s.state, in, dt)
	}
	in.NextFrame()
}

// Freeze keeps visibility as it is from the present camera while the camera moves on, or ends that.
func (s *Scene) Freeze(on bool) {
	if !on {
		s.Display.Frozen = nil
	} else if s.Display.Frozen == nil {
		s.Display.Frozen = new(s.Rig.Camera())
	}
}
