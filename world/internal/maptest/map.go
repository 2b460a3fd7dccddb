// Package maptest makes seeded random maps for tests, and reads them by brute force.
//
// The reading follows docs/maps.md with points in polygons and heights by formula. It imports
// neither the compiler nor the world, so it cannot share a fault with them.
package maptest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
)

// A Point is x and y in metres.
type Point [2]float64

func (p Point) sub(q Point) Point             { return Point{p[0] - q[0], p[1] - q[1]} }
func (p Point) plus(d Point, k float64) Point { return Point{p[0] + d[0]*k, p[1] + d[1]*k} }
func (p Point) dot(q Point) float64           { return p[0]*q[0] + p[1]*q[1] }
func (p Point) left() Point                   { return Point{-p[1], p[0]} }
func (p Point) length() float64               { return math.Sqrt(p.dot(p)) }
func (p Point) unit() Point                   { return Point{}.plus(p, 1/p.length()) }

// A Height is a ramp or stairs where Along is set, and else the plane A·x + B·y + C.
type Height struct {
	From  float64   `json:"from"`
	To    float64   `json:"to"`
	Along *[2]Point `json:"along"`
	Steps int       `json:"steps,omitempty"`

	A, B, C float64 `json:"-"`
}

// MarshalJSON writes the shortest of the format's three forms.
func (h *Height) MarshalJSON() ([]byte, error) {
	type ramp Height
	switch {
	case h.Along != nil:
		return json.Marshal((*ramp)(h))
	case h.A == 0 && h.B == 0:
		return json.Marshal(h.C)
	}
	return json.Marshal(map[string]float64{"a": h.A, "b": h.B, "c": h.C})
}

// An Area is what rooms, openings and solids have in common.
type Area struct {
	ID       string    `json:"id"`
	Polygon  []Point   `json:"polygon"`
	Holes    [][]Point `json:"holes,omitempty"`
	Material string    `json:"material,omitempty"`
}

// A Room is an element of "rooms".
type Room struct {
	Area
	In              []string `json:"in,omitempty"`
	Floor           *Height  `json:"floor,omitempty"`
	Ceiling         *Height  `json:"ceiling,omitempty"`
	WallMaterial    string   `json:"wallMaterial,omitempty"`
	CeilingMaterial string   `json:"ceilingMaterial,omitempty"`
	Light           *float64 `json:"light,omitempty"`
	Water           *Water   `json:"water,omitempty"`
}

// Water is a room's "water".
type Water struct {
	H        float64 `json:"h"`
	Material string  `json:"material"`
}

// An Opening is an element of "openings".
type Opening struct {
	Area
	Between [2]string `json:"between"`
}

// A Solid is an element of "solids".
type Solid struct {
	Area
	Bottom *Height `json:"bottom"`
	Top    *Height `json:"top"`
}

// A Wall is an element of "walls". It can be seen through if it is of glass.
type Wall struct {
	ID       string  `json:"id"`
	From     Point   `json:"from"`
	To       Point   `json:"to"`
	Bottom   *Height `json:"bottom"`
	Top      *Height `json:"top"`
	Material string  `json:"material"`
}

// A Mover is an element of "movers".
type Mover struct {
	ID    string   `json:"id"`
	Kind  string   `json:"kind"`
	Room  string   `json:"room,omitempty"`
	Solid string   `json:"solid,omitempty"`
	To    *float64 `json:"to,omitempty"`
}

// A Light is an element of "lights".
type Light struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	H      float64 `json:"h"`
	Radius float64 `json:"radius"`
	Color  string  `json:"color"`
	Shadow bool    `json:"shadow"`
}

// A Map is the source of a .re2dmap.
type Map struct {
	Start    Point
	Eye      float64 // the height of Start
	Rooms    []*Room
	Openings []*Opening
	Solids   []*Solid
	Walls    []*Wall
	Movers   []*Mover
	Lights   []*Light
}

const materials = `{
    "red": {"color": "#b0584a"}, "green": {"color": "#5f9a58"}, "blue": {"color": "#5878b0"},
    "sand": {"color": "#c8b480"}, "grey": {"color": "#909498"}, "plum": {"color": "#8c5c94"},
    "glass": {"color": "#80c0ff", "blend": "translucent", "opacity": 0.3}
  }`

// Text returns the .re2dmap file, one thing a line.
func (m *Map) Text() []byte {
	var b bytes.Buffer
	const head = `{
  "version": 2,
  "start": {"x": %v, "y": %v, "h": %v, "yaw": 45},
  "materials": %s`
	fmt.Fprintf(&b, head, m.Start[0], m.Start[1], m.Eye, materials)
	writeList(&b, "rooms", m.Rooms)
	writeList(&b, "openings", m.Openings)
	writeList(&b, "solids", m.Solids)
	writeList(&b, "walls", m.Walls)
	writeList(&b, "movers", m.Movers)
	writeList(&b, "lights", m.Lights)
	b.WriteString("\n}\n")
	return b.Bytes()
}

func writeList[T any](b *bytes.Buffer, key string, items []T) {
	fmt.Fprintf(b, ",\n  %q: [", key)
	for i, item := range items {
		line, err := json.Marshal(item)
		if err != nil {
			panic("maptest: " + err.Error())
		}
		if i > 0 {
			b.WriteByte(',')
		}
		fmt.Fprintf(b, "\n    %s", line)
	}
	b.WriteString("\n  ]")
}

// Files is a folder in memory, for the compiler to read.
type Files map[string]string

// ReadFile returns a file's contents.
func (f Files) ReadFile(name string) ([]byte, error) { return []byte(f[name]), f.Check(name) }

// Check reports a missing file.
func (f Files) Check(name string) error {
	if _, ok := f[name]; !ok {
		return fs.ErrNotExist
	}
	return nil
}
