//go:build cgo

package panels

import (
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews"
	"re2dlab/debugviews/volumes"
	"re2dlab/panels/internal/planview/layout"
	"re2dlab/panels/internal/ui"
	"re2dlab/renderer"
	"re2dlab/world"
)

// volumesInterval is how often the volumes follow a scene that moves.
const volumesInterval = 250 * time.Millisecond

// shadowVolumes shows the selected light's shadows as geometry, in the viewport and on the plan.
type shadowVolumes struct {
	*openScene
	pace *pacer

	on     bool
	survey *renderer.Survey
	found  []volumes.Volume
	total  int
	// What they were found for.
	light   world.Object
	picture int
	when    time.Time
}

func init() {
	register(func(b *workbench) {
		s := &shadowVolumes{openScene: b.openScene, pace: b.pace}
		b.onScene(func() { *s = shadowVolumes{openScene: b.openScene, pace: b.pace, on: s.on} })
		b.commands.Add("View", 30, ui.Command{
			Name:    "Shadow volumes",
			Key:     "Ctrl+Shift+H",
			Tool:    "Shadows",
			About:   "Show what casts the selected light's shadows, and where their edges land.",
			Run:     func() { s.on = !s.on },
			Checked: func() bool { return s.on },
		})
		b.viewport.addOverlay(overlay{layer: 30, draw: s.draw})
		b.plan.AddMarker(func(m *layout.Marks) { m.Volumes = s.current() })
	})
}

// current returns the volumes of the selected light.
func (s *shadowVolumes) current() []volumes.Volume {
	f, light := s.lab.Present(), s.lab.Inspector.Selection.Object
	index := lightIndex(f.State, light)
	if !s.on || index < 0 {
		s.light = world.Object{}
		return nil
	}
	stale := s.picture != s.pace.pictures
	if light != s.light || stale && time.Since(s.when) >= volumesInterval {
		if s.survey == nil {
			s.survey = renderer.NewSurvey()
		}
		s.found, s.total, _ = volumes.Find(s.survey, f, &f.State.Lights[index]) // the picture shows the same error
		s.light = light
		s.picture = s.pace.pictures
		s.when = time.Now()
	} else if stale {
		s.pace.keepAwake()
	}
	return s.found
}

func (s *shadowVolumes) draw(v *viewport) {
	found := s.current()
	switch {
	case !s.on:
		return
	case s.light == world.Object{}:
		v.badge(ui.ColorText, "Select a light to see its shadow volumes.")
		return
	}
	pointed := pointedVolume(v, found)
	for i := range found {
		drawVolume(v, &found[i], pointed)
	}
	text := fmt.Sprintf("%s of %v", plural(s.total, "shadow volume"), s.light)
	if s.total > len(found) {
		text += fmt.Sprintf("; the nearest %d are shown", len(found))
	}
	v.badge(ui.ColorText, text+". Point at one for its caster.")
	if pointed != nil {
		color := ui.ColorOf(debugviews.VolumeColors[volumes.Ring])
		v.caption(imgui.MousePos().Add(ui.PxVec(14, -28)), color, pointed.Caster)
		ui.MarkArea(pointed.Caster, v.area)
	}
}

// drawVolume fades the lines that are hidden or, while the user points at a volume, those of all others.
func drawVolume(v *viewport, volume, pointed *volumes.Volume) {
	for _, line := range volume.Lines {
		color := ui.ColorOf(debugviews.VolumeColors[line.Role])
		if volume != pointed && (pointed != nil || line.Hidden) {
			color = ui.Faded(color, debugviews.HiddenOpacity)
		}
		thickness := float32(1)
		if line.Role == volumes.Edge {
			thickness = 1.5
		}
		v.line(line.Segment[0], line.Segment[1], color, thickness)
	}
}

// pointedVolume returns the one that has the line in sight nearest to the pointer, if that is near.
func pointedVolume(v *viewport, all []volumes.Volume) (pointed *volumes.Volume) {
	if !v.hovered {
		return nil
	}
	x, y := v.pointer()
	least := float64(ui.Px(handleReach) / v.scale)
	for i := range all {
		for _, line := range all[i].Lines {
			from, to, shown := v.lens.Clip(line.Segment[0], line.Segment[1])
			if !shown || line.Hidden {
				continue
			}
			var ends [2]world.Vec2
			ends[0].X, ends[0].Y, _ = v.lens.Project(from)
			ends[1].X, ends[1].Y, _ = v.lens.Project(to)
			if distance := layout.ToSegment(world.Vec2{X: x, Y: y}, ends[0], ends[1]); distance < least {
				least = distance
				pointed = &all[i]
			}
		}
	}
	return pointed
}
