package layout

import (
	"fmt"
	"math"

	"re2dlab/debugviews"
	"re2dlab/debugviews/volumes"
	"re2dlab/world"
)

// A Sketch is what the plan shows while the user draws on it.
type Sketch struct {
	Grid    float64      // metres
	Corners []world.Vec2 // that can be dragged
	Pointer *world.Vec2  // where a click would go
	Drafts  []Draft
}

// A Draft is a line or polygon that is not in the map.
type Draft struct {
	Corners []world.Vec2
	Closed  bool
	Refused bool
}

// leastGridGap is the least distance between two lines of the grid that are drawn, in pixels.
const leastGridGap = 9

func (b *Builder) drawGrid(s *Shapes, step float64) {
	for step*b.View.Scale < leastGridGap {
		step *= 2
	}
	area := b.View.area(0)
	colorAt := func(place float64, axis Color) Color {
		switch {
		case place == 0:
			return axis.faded(0.7)
		case place == math.Round(place) && step < 1:
			return colorText.faded(0.13)
		}
		return colorText.faded(0.055)
	}
	labelStep := max(roundBelow(b.View.metres(110)), step)
	for i := math.Ceil(area.Min.X / step); i*step <= area.Max.X; i++ {
		x := i * step
		s.line(world.Vec2{X: x, Y: area.Min.Y}, world.Vec2{X: x, Y: area.Max.Y}, colorAt(x, colorVisible), 1)
	}
	for i := math.Ceil(area.Min.Y / step); i*step <= area.Max.Y; i++ {
		y := i * step
		s.line(world.Vec2{X: area.Min.X, Y: y}, world.Vec2{X: area.Max.X, Y: y}, colorAt(y, colorError), 1)
	}
	for i := math.Ceil(area.Min.X / labelStep); i*labelStep <= area.Max.X; i++ {
		x := i*labelStep + 0 // which turns -0 into 0
		s.label(world.Vec2{X: x, Y: area.Min.Y + b.View.metres(9)}, colorStep, fmt.Sprintf("x %.6g", x))
	}
	for i := math.Ceil(area.Min.Y / labelStep); i*labelStep <= area.Max.Y; i++ {
		y := i*labelStep + 0
		s.label(world.Vec2{X: area.Min.X + b.View.metres(22), Y: y}, colorStep, fmt.Sprintf("y %.6g", y))
	}
}

func (b *Builder) drawSketch(s *Shapes, k *Sketch) {
	b.drawGrid(s, k.Grid)
	for _, corner := range k.Corners {
		if s.holds(corner) {
			s.dot(corner, colorWall, b.markSize(1, 2))
		}
	}
	for _, d := range k.Drafts {
		color := colorWarning
		if d.Refused {
			color = colorError
		}
		for i := 1; i < len(d.Corners); i++ {
			s.line(d.Corners[i-1], d.Corners[i], color, 2)
		}
		if d.Closed {
			s.line(d.Corners[len(d.Corners)-1], d.Corners[0], color, 2)
		}
	}
	if k.Pointer != nil {
		s.circle(*k.Pointer, 5, colorWarning, 1.5)
	}
}

// drawVolumes draws shadow volumes from above, with the name of each caster once.
func (b *Builder) drawVolumes(s *Shapes, all []volumes.Volume) {
	lines := func(segments []volumes.Segment, color world.Color, width float32) {
		for _, line := range segments {
			s.line(line[0].XY(), line[1].XY(), colorOf(color), width)
		}
	}
	named := map[string]bool{}
	for i := range all {
		v := &all[i]
		lines(v.Sides, debugviews.VolumeColors[volumes.Side], 1)
		lines(v.Outline(), debugviews.VolumeColors[volumes.Ring], 1.5)
		lines(v.Edges, debugviews.VolumeColors[volumes.Edge], 1)
		if !named[v.Caster] {
			named[v.Caster] = true
			s.label(v.Middle().XY(), colorOf(debugviews.VolumeColors[volumes.Ring]), v.Caster)
		}
	}
}
