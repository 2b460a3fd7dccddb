//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab/control"
	"re2dlab/panels/internal/ui"
	"re2dlab/world"
)

// A strayEye notices when the camera has left the map's air, and offers the way back.
type strayEye struct {
	*openScene
	inside *world.Camera // where it was in the air last
	badge  imgui.Rect    // on the screen, while it is shown
}

func init() {
	register(func(b *workbench) {
		s := &strayEye{openScene: b.openScene}
		b.onScene(func() { s.inside = nil })
		b.commands.Add("Camera", 30, ui.Command{
			Name:    "Back into the map",
			Key:     "Ctrl+Home",
			About:   "Put the camera where it was last in a room's air, or else at the map's start.",
			Run:     s.goBack,
			Enabled: func() bool { return s.isOutside(b.lab.Camera()) },
		})
		b.viewport.addOverlay(overlay{layer: 92, draw: s.draw, grab: s.grab})
	})
}

func (s *strayEye) isOutside(c world.Camera) bool {
	state := s.lab.State()
	return len(state.World.Cells) > 0 && state.SpanAt(world.Vec3{X: c.X, Y: c.Y, H: c.H}) == world.None
}

func (s *strayEye) goBack() {
	to := s.lab.State().World.Start
	if s.inside != nil && !s.isOutside(*s.inside) {
		to = *s.inside
	}
	s.lab.Viewer.Resume()
	s.lab.SetCamera(to)
}

func (s *strayEye) draw(v *viewport) {
	s.badge = imgui.Rect{}
	camera := s.lab.Camera()
	// A camera that orbits, or that a script drives, is outside on purpose.
	switch mode := s.lab.Rig().Mode(); {
	case !s.isOutside(camera):
		s.inside = &camera
	case (mode == control.Fly || mode == control.Walk) && !s.lab.Viewer.ShowsPast():
		const text = "The eye is outside the map. Click here or press Ctrl+Home to go back."
		s.badge = v.badge(ui.ColorWarning, text)
		ui.MarkArea("back into the map", s.badge)
	}
}

func (s *strayEye) grab(*viewport) *drag {
	if !imgui.IsMouseHoveringRectV(s.badge.Min, s.badge.Max, false) {
		return nil
	}
	s.goBack()
	return &drag{move: func(*viewport) {}}
}
