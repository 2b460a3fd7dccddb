package art

import (
	"math"

	"re2dlab/world"
)

// largest bounds the sizes of all that a library holds.
type largest struct {
	figure float64 // in metres from its feet
	frame  float64 // of a sheet, as a multiple of that sheet's first
}

func (l *largest) addFigure(f *Figure) { l.figure = max(l.figure, f.Radius+2*math.Abs(f.Center)) }

func (l *largest) addSheet(s *world.Sheet) {
	for _, frame := range s.Frames {
		first := s.Frames[0].Size
		across := float64(frame.Size.X) / float64(max(first.X, 1))
		down := float64(frame.Size.Y) / float64(max(first.Y, 1))
		stretch := 1.0
		if p := frame.Pivot; p != nil {
			stretch += max(math.Abs(p.X), math.Abs(p.Y))
		}
		l.frame = max(l.frame, across*stretch, down*stretch)
	}
}

// Reach returns a distance from a sprite's place that holds its bounds in every frame. It is generous and
// looks nothing up, so that a sprite far from the view costs next to nothing.
func (l *Library) Reach(p *world.Sprite) float64 {
	if p.Character != "" {
		return l.largest.figure * math.Abs(p.Scale)
	}
	across := (1 + math.Abs(p.Pivot.X)) * math.Abs(p.Size.X)
	down := (1 + math.Abs(p.Pivot.Y)) * math.Abs(p.Size.Y)
	frame := 1 + l.largest.frame // a sprite may have no sheet
	return (across + 2*down) * frame * math.Abs(p.Scale)
}
