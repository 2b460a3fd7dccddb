package renderer

import (
	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/lightlist"
	"re2dlab/renderer/internal/lights"
	"re2dlab/renderer/internal/queue"
	"re2dlab/renderer/internal/shadow"
	"re2dlab/renderer/internal/textures"
	"re2dlab/renderer/internal/visible"
	"re2dlab/world"
)

// stages are the CPU's part of a frame: what is seen, what lights it, and the queues that draw it.
// They hold the frame in hand, and reuse their memory for the next.
type stages struct {
	frame     Frame // complete
	materials *textures.Table
	visible   visible.Set
	lights    lights.Set
	shadows   shadow.Set
	lists     lightlist.Lists
	queue     queue.Queue
}

// begin takes a frame, and brings the materials up to date with it.
func (s *stages) begin(c *gpu.Context, f *Frame) error {
	s.frame = f.Complete()
	return s.materials.Update(c, s.frame.State, s.frame.Assets)
}

func (s *stages) findVisible() {
	f := &s.frame
	view := visible.View{
		State:     f.State,
		Art:       f.Assets,
		Lens:      f.Camera.Lens(f.Width, f.Height),
		NoCulling: f.Settings.NoCulling,
	}
	view.CullLens = view.Lens
	if f.CullFrom != nil {
		view.CullLens = f.CullFrom.Lens(f.Width, f.Height)
	}
	s.visible.Find(view)
}

// findLights finds none for a view that shows none, unless they are to be inspected.
func (s *stages) findLights(inspected bool) {
	set := &s.frame.Settings.Lighting
	wanted := inspected || s.frame.View.Channel.needsLights()
	s.lights.Find(&s.visible, lights.Options{
		Off:               !set.Shines() || !wanted,
		Shadows:           set.Shadows != NoShadows,
		NoCache:           s.frame.Settings.NoCache,
		MaxLights:         set.MaxLights,
		MaxLightsPerSpan:  set.MaxLightsPerSpan,
		MaxShadowedLights: set.MaxShadowedLights,
	})
}

func (s *stages) findShadows() {
	set := &s.frame.Settings.Lighting
	s.shadows.Find(&s.visible, &s.lights, s.materials.Looks, shadow.Options{
		Softness: set.Shadows.Softness(),
		Cutouts:  set.CutoutShadows,
	})
}

func (s *stages) fillLists() error {
	view := &s.frame.View
	return s.lists.Fill(&s.visible, &s.lights, &s.shadows, lightlist.Options{
		Off:           !view.Channel.needsLights(),
		Only:          view.Light,
		KeepDark:      view.Channel.showsShadowedLights(),
		FirstProbed:   view.FirstProbed,
		PixelSampling: s.frame.Settings.Post.PixelSampling,
	})
}

// fillQueue lets the view prepare itself first, since its tints may depend on what is visible.
func (s *stages) fillQueue(overlay *Overlay) {
	view, settings := &s.frame.View, s.frame.Settings
	overlay.reset()
	if view.Prepare != nil {
		view.Prepare(s.visible.Drawn, overlay)
	}
	options := queue.Options{
		Unlit:         settings.Lighting.Mode == "unlit",
		DistanceFade:  settings.Lighting.DistanceFade,
		Fog:           settings.Lighting.Fog,
		PixelSampling: settings.Post.PixelSampling,
		NormalMaps:    view.Channel == Normal,
	}
	if view.Channel == Tint && view.Tint != nil {
		options.Tinter = viewTinter{view}
	}
	s.queue.Fill(&s.visible, &s.lists, s.materials.Looks, options)
}

type viewTinter struct{ view *View }

func (t viewTinter) TintOf(surface world.SurfaceID, sprite int) world.Color {
	return t.view.Tint(Owner{surface, sprite})
}

// drops lists the lights that budgets have cut, in a slice of its own.
func (s *stages) drops() (drops []Drop) {
	for _, d := range s.lights.Dropped {
		l := &s.frame.State.Lights[d.Index]
		drops = append(drops, Drop{Key: l.Key, ID: l.ID, Budget: d.Budget})
	}
	return drops
}
