package layout

import (
	"math"

	"re2dlab/panels/internal/planview/geometry"
	"re2dlab/world"
)

// A Shapes is things to draw, each list over the one before. Nothing in it lies far outside the panel.
type Shapes struct {
	Triangles []Triangle
	Lines     []Line
	Dots      []Dot
	Labels    []Label // the most important first

	view        View
	clip        geometry.Area
	ring, spare []world.Vec3
}

// A Triangle is a piece of a filled shape.
type Triangle struct {
	A, B, C Point
	Color   Color
}

// A Line is a straight stroke.
type Line struct {
	From, To Point
	Color    Color
	Width    float32
}

// A Dot is a disc with a dark rim.
type Dot struct {
	At     Point
	Color  Color
	Radius float32
}

// A Label is a short text. Align is 0 if it starts at At, 0.5 if it is centred there and 1 if it ends there.
type Label struct {
	At    Point
	Color Color
	Text  string
	Align float32
}

func (s *Shapes) reset(v View) {
	const widestMark = 12
	s.Triangles = s.Triangles[:0]
	s.Lines = s.Lines[:0]
	s.Dots = s.Dots[:0]
	s.Labels = s.Labels[:0]
	s.view = v
	s.clip = v.area(widestMark)
}

func (s *Shapes) sides() [4]world.Line {
	lo, hi := s.clip.Min, s.clip.Max
	return [4]world.Line{
		{Normal: world.Vec2{X: 1}, Offset: lo.X}, {Normal: world.Vec2{Y: 1}, Offset: lo.Y},
		{Normal: world.Vec2{X: -1}, Offset: -hi.X}, {Normal: world.Vec2{Y: -1}, Offset: -hi.Y},
	}
}

func (s *Shapes) holds(p world.Vec2) bool { return s.clip.Meets(geometry.Area{Min: p, Max: p}) }

// fill paints a convex polygon.
func (s *Shapes) fill(corners []world.Vec2, color Color) {
	inside := true
	s.ring = s.ring[:0]
	for _, p := range corners {
		s.ring = append(s.ring, p.At(0))
		inside = inside && s.holds(p)
	}
	if !inside {
		sides := s.sides()
		s.cutRing(sides[:])
	}
	at := func(i int) Point { return s.view.ToScreen(s.ring[i].XY()) }
	for i := 2; i < len(s.ring); i++ {
		s.Triangles = append(s.Triangles, Triangle{at(0), at(i - 1), at(i), color})
	}
}

func (s *Shapes) cutRing(lines []world.Line) {
	for _, line := range lines {
		side := func(p world.Vec3) float64 { return line.Side(p.XY()) }
		s.ring, s.spare = world.Clip(s.spare[:0], s.ring, 0, side), s.ring
	}
}

func (s *Shapes) box(a geometry.Area, color Color) {
	s.fill([]world.Vec2{a.Min, {X: a.Max.X, Y: a.Min.Y}, a.Max, {X: a.Min.X, Y: a.Max.Y}}, color)
}

// shown returns the part of a segment that is in the panel.
func (s *Shapes) shown(from, to world.Vec2) (a, b world.Vec2, ok bool) {
	if s.holds(from) && s.holds(to) {
		return from, to, true
	}
	for _, side := range s.sides() {
		p, q := side.Side(from), side.Side(to)
		switch {
		case p < 0 && q < 0:
			return from, to, false
		case p < 0:
			from = from.Lerp(to, p/(p-q))
		case q < 0:
			to = from.Lerp(to, p/(p-q))
		}
	}
	return from, to, true
}

func (s *Shapes) line(from, to world.Vec2, color Color, width float32) {
	if from, to, ok := s.shown(from, to); ok {
		s.Lines = append(s.Lines, Line{s.view.ToScreen(from), s.view.ToScreen(to), color, width})
	}
}

func (s *Shapes) dashes(from, to world.Vec2, color Color) {
	const dash, period = 5, 9
	from, to, ok := s.shown(from, to)
	length := to.Sub(from).Len() * s.view.Scale
	for at := 0.0; ok && at < length; at += period {
		s.line(from.Lerp(to, at/length), from.Lerp(to, min((at+dash)/length, 1)), color, 1)
	}
}

func (s *Shapes) outline(corners []world.Vec2, color Color, width float32) {
	for i, p := range corners {
		s.line(p, corners[(i+1)%len(corners)], color, width)
	}
}

func direction(angle float64) world.Vec2 { return world.Vec2{X: math.Cos(angle), Y: math.Sin(angle)} }

// arc goes counter-clockwise from an angle, in radians from east. Its radius is in metres.
func (s *Shapes) arc(centre world.Vec2, radius, start, sweep float64, color Color, width float32) {
	const step = 0.1
	pieces := math.Ceil(sweep / step)
	at := func(i float64) world.Vec2 { return centre.Add(direction(start + sweep*i/pieces).Scale(radius)) }
	for i := 0.0; i < pieces; i++ {
		s.line(at(i), at(i+1), color, width)
	}
}

func (s *Shapes) circle(centre world.Vec2, pixels float64, color Color, width float32) {
	s.arc(centre, s.view.metres(pixels), 0, 2*math.Pi, color, width)
}

func (s *Shapes) cross(p world.Vec2, color Color) {
	arm := s.view.metres(4)
	for _, d := range [...]world.Vec2{{X: arm, Y: arm}, {X: arm, Y: -arm}} {
		s.line(p.Sub(d), p.Add(d), color, 2)
	}
}

func (s *Shapes) dot(p world.Vec2, color Color, radius float32) {
	if s.holds(p) {
		s.Dots = append(s.Dots, Dot{s.view.ToScreen(p), color, radius})
	}
}

func (s *Shapes) label(p world.Vec2, color Color, text string) {
	if s.holds(p) {
		s.Labels = append(s.Labels, Label{s.view.ToScreen(p), color, text, 0.5})
	}
}
