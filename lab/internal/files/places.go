package files

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// Places are the shapes that a map's text draws, whether the map is valid or not.
type Places struct {
	text   []byte
	lines  []int // the offset of each
	shapes []shape
}

type shape struct {
	start, end int
	points     []world.Vec2
}

// FindPlaces reads the shapes of a map. Text that is not JSON has none.
func FindPlaces(data []byte) *Places {
	p := &Places{}
	// Decoding first applies the limits on size and nesting.
	if jsonc.Decode("", data, new(any)).Err() != nil {
		return p
	}
	p.text, _ = jsonc.Text(data)
	root, _ := hujson.Parse(append(bytes.Clone(p.text), '\n')) // which a last comment needs
	root.Standardize()
	offset := 0
	for line := range bytes.Lines(p.text) {
		p.lines, offset = append(p.lines, offset), offset+len(line)
	}
	top, _ := root.Value.(*hujson.Object)
	if top == nil {
		return p
	}
	for _, m := range top.Members {
		things := []hujson.Value{m.Value}
		if list, ok := m.Value.Value.(*hujson.Array); ok {
			things = list.Elements
		}
		for _, v := range things {
			if points := pointsOf(v.Pack()); points != nil {
				p.shapes = append(p.shapes, shape{v.StartOffset, v.EndOffset, points})
			}
		}
	}
	return p
}

func pointsOf(text []byte) (points []world.Vec2) {
	var thing struct {
		Polygon  [][2]float64
		From, To *[2]float64
		X, Y     *float64
	}
	_ = json.Unmarshal(text, &thing) // it fills what it can
	if thing.From != nil && thing.To != nil {
		thing.Polygon = [][2]float64{*thing.From, *thing.To}
	} else if thing.X != nil && thing.Y != nil {
		thing.Polygon = [][2]float64{{*thing.X, *thing.Y}}
	}
	for _, p := range thing.Polygon {
		points = append(points, world.Vec2{X: p[0], Y: p[1]})
	}
	return points
}

// At returns the shape whose text holds a line and column, or nil.
func (p *Places) At(line, column int) []world.Vec2 {
	if line < 1 || line > len(p.lines) {
		return nil
	}
	offset := p.lines[line-1]
	for range column - 1 {
		_, size := utf8.DecodeRune(p.text[offset:])
		offset += size
	}
	for _, s := range p.shapes {
		if s.start <= offset && offset < s.end {
			return s.points
		}
	}
	return nil
}
