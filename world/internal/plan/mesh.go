package plan

import (
	"iter"
	"math"
	"slices"
)

// A Plan is a subdivision of a rectangle into convex faces, and the BSP that made it.
// Faces and nodes share their numbers: a face is a node that has not been split. Node 0 is the root.
type Plan struct {
	Nodes    []Node
	Halves   []Half
	vertices []vertex
	loop     []int32
	sides    []int
}

// A Node is a face, or a line with the nodes in front of it and behind it.
type Node struct {
	Line Line
	Kids [2]int32
	half int32 // one of a face's half-edges; -1 once it is split
}

// IsFace reports whether the node has not been split.
func (n *Node) IsFace() bool { return n.half >= 0 }

// A Half is an edge as one face has it. The face is on its left, in front of its line.
type Half struct {
	Line       Line
	From, Next int32
	Twin       int32 // -1 on the outer rectangle
	Face       int32
	Segments   []int32 // the input segments that cover the edge, in ascending order
}

func newPlan(lo, hi Point) *Plan {
	p := &Plan{Nodes: []Node{{}}}
	corners := [4]Point{lo, {hi.X, lo.Y}, hi, {lo.X, hi.Y}}
	for i, c := range corners {
		next := (i + 1) % len(corners)
		p.vertices = append(p.vertices, gridVertex(c))
		p.Halves = append(p.Halves, Half{Line: Through(c, corners[next]), From: int32(i), Next: int32(next), Twin: -1})
	}
	return p
}

// Edges yields a face's half-edges, counter-clockwise.
func (p *Plan) Edges(face int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		first := p.Nodes[face].half
		for h := first; yield(h); {
			h = p.Halves[h].Next
			if h == first {
				return
			}
		}
	}
}

// VertexCount returns the bound on vertex numbers.
func (p *Plan) VertexCount() int { return len(p.vertices) }

// Metres returns the place of a vertex.
func (p *Plan) Metres(v int32) (x, y float64) {
	return p.vertices[v].fx / Grid, p.vertices[v].fy / Grid
}

// Metres returns the line's unit normal, and its distance from the origin along that.
func (l Line) Metres() (nx, ny, offset float64) {
	length := math.Hypot(float64(l.A), float64(l.B))
	return float64(l.A) / length, float64(l.B) / length, -float64(l.C) / length / Grid
}

// cut puts a vertex into an edge, in both its faces, and returns the half that starts there.
func (p *Plan) cut(h int32, at vertex) int32 {
	v := int32(len(p.vertices))
	p.vertices = append(p.vertices, at)
	shorten := func(h int32) int32 {
		rest, id := p.Halves[h], int32(len(p.Halves))
		rest.From, p.Halves[h].Next = v, id
		p.Halves = append(p.Halves, rest)
		return id
	}
	rest := shorten(h)
	if twin := p.Halves[h].Twin; twin >= 0 {
		twinRest := shorten(twin)
		p.Halves[h].Twin, p.Halves[twinRest].Twin = twinRest, h
		p.Halves[twin].Twin, p.Halves[rest].Twin = rest, twin
	}
	return rest
}

// Split divides a face along a line, and reports false when the line does not pass through it.
func (p *Plan) Split(face int32, l Line) bool {
	p.loop, p.sides = p.loop[:0], p.sides[:0]
	front, back := false, false
	for h := range p.Edges(face) {
		side := l.side(&p.vertices[p.Halves[h].From])
		p.loop, p.sides = append(p.loop, h), append(p.sides, side)
		front, back = front || side > 0, back || side < 0
	}
	if !front || !back {
		return false
	}
	// A split adds at most six halves. Doubling copies far less than append's own growth by a quarter.
	if cap(p.Halves)-len(p.Halves) < 6 {
		p.Halves = slices.Grow(p.Halves, len(p.Halves))
	}
	// For each side: the half on which the border enters it, and the one on which it leaves.
	var enters, leaves [2]int32
	for i, h := range p.loop {
		here, next := p.sides[i], p.sides[(i+1)%len(p.loop)]
		if here == next {
			continue
		}
		if here != 0 {
			leaves[(1-here)/2] = h
		}
		if here*next < 0 {
			h = p.cut(h, meet(p.Halves[h].Line, l))
		}
		if next != 0 {
			enters[(1-next)/2] = h
		}
	}
	chord, kid := int32(len(p.Halves)), int32(len(p.Nodes))
	for side, line := range [2]Line{l, l.flipped()} {
		id := int32(side)
		from := p.Halves[enters[1-side]].From
		p.Halves = append(p.Halves, Half{Line: line, From: from, Next: enters[side], Twin: chord + 1 - id})
		p.Halves[leaves[side]].Next = chord + id
		p.Nodes = append(p.Nodes, Node{half: chord + id})
		for h := range p.Edges(kid + id) {
			p.Halves[h].Face = kid + id
		}
	}
	p.Nodes[face] = Node{Line: l, Kids: [2]int32{kid, kid + 1}, half: -1}
	return true
}
