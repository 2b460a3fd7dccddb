package plan

// A plan takes hundreds of bytes a face, so one of MaxFaces takes gigabytes. The code here counts
// faces without keeping them, so that a plan past the limit is refused in little memory.

// An Outline is the corners of a convex face, counter-clockwise, apart from any plan.
type Outline []corner

type corner struct {
	at   vertex
	edge Line // to the next corner
}

// Outline returns the outline of a face.
func (p *Plan) Outline(face int32) Outline {
	var o Outline
	for h := range p.Edges(face) {
		o = append(o, corner{p.vertices[p.Halves[h].From], p.Halves[h].Line})
	}
	return o
}

// Metres returns the place of a corner.
func (o Outline) Metres(i int) (x, y float64) { return o[i].at.fx / Grid, o[i].at.fy / Grid }

// A Splitter divides outlines for a depth-first recursion, in memory that it reuses.
// The zero value is ready.
type Splitter struct{ parts [][2]Outline }

// Split divides an outline as [Plan.Split] does a face, and reports false when the line does not
// pass through it. The parts last until the next call with the same depth.
func (s *Splitter) Split(depth int, o Outline, l Line) (front, back Outline, ok bool) {
	for len(s.parts) <= depth {
		s.parts = append(s.parts, [2]Outline{})
	}
	front = s.parts[depth][0][:0]
	back = s.parts[depth][1][:0]
	hasFront, hasBack := false, false
	here := l.side(&o[0].at)
	for i := range o {
		next := l.side(&o[(i+1)%len(o)].at)
		hasFront = hasFront || here > 0
		hasBack = hasBack || here < 0
		var crossing vertex
		if here*next < 0 {
			crossing = meet(o[i].edge, l)
		}
		front = front.appendEdge(&o[i], &crossing, l, here, next)
		back = back.appendEdge(&o[i], &crossing, l, -here, -next)
		here = next
	}
	s.parts[depth] = [2]Outline{front, back}
	return front, back, hasFront && hasBack
}

// appendEdge adds the corners that an edge gives to one side of a line. here and next are positive
// where the edge's ends are on that side.
func (o Outline) appendEdge(from *corner, crossing *vertex, l Line, here, next int) Outline {
	switch {
	case here > 0 && next < 0:
		return append(o, *from, corner{*crossing, l})
	case here < 0 && next > 0:
		return append(o, corner{*crossing, from.edge})
	case here == 0 && next < 0:
		return append(o, corner{from.at, l})
	case here >= 0:
		return append(o, *from)
	}
	return o
}

// A faceCounter goes through the same divisions as a builder.
type faceCounter struct {
	*builder
	splitter     Splitter
	faces, limit int
}

// countFaces returns the number of faces that the segments give, or one above limit if that is less.
func countFaces(segments []Segment, limit int) int {
	b, pieces := newBuilder(segments)
	counter := faceCounter{builder: b, faces: 1, limit: limit}
	counter.divide(0, b.Outline(0), pieces)
	return counter.faces
}

func (c *faceCounter) divide(depth int, face Outline, pieces []piece) {
	if len(pieces) == 0 || c.faces > c.limit {
		return
	}
	c.faces++
	if len(pieces) == 1 {
		return // it is divided along that piece, and no more
	}
	line := c.choose(pieces)
	front, back, ok := c.splitter.Split(depth, face, line)
	if !ok {
		line = c.lines[pieces[0].segment]
		front, back, _ = c.splitter.Split(depth, face, line)
	}
	frontPieces, backPieces, _ := c.partition(pieces, line)
	c.divide(depth+1, front, frontPieces)
	c.divide(depth+1, back, backPieces)
}
