package wadtest

import (
	"cmp"
	"fmt"
	"slices"
)

// A Map is a level that can be written in each of the three formats.
// More, in any record, is further text for its UDMF block.
type Map struct {
	Vertices []Vertex
	Lines    []*Line
	Sectors  []*Sector
	Things   []Thing

	vertices map[[2]int]int
	lines    map[[2]int]*Line
}

// A Vertex is a point of the plan.
type Vertex struct {
	X, Y int
	More string
}

// A Line has Front on its right. Args[0] is its tag in the Doom format.
type Line struct {
	From, To, Flags, Special int
	Args                     [5]int
	Front, Back              *Side
	More                     string
}

// The flags of a line.
const (
	Blocking      = 1
	TwoSided      = 4
	UpperUnpegged = 8
	LowerUnpegged = 16
)

// A Side is one face of a line.
type Side struct {
	X, Y, Sector         int
	Upper, Lower, Middle string
	More                 string
}

// A Sector is what its sides enclose.
type Sector struct {
	Floor, Ceiling, Light, Special, Tag int
	FloorFlat, CeilingFlat              string
	More                                string
}

// A Thing appears in every game, unless it is Absent from those of medium skill.
type Thing struct {
	X, Y, Height, Angle, Type int
	Args                      [5]int
	Absent                    bool
	More                      string
}

// Room returns a sector with the flats FLOOR and CEIL, and light 160.
func Room(floor, ceiling int) *Sector {
	return &Sector{Floor: floor, Ceiling: ceiling, Light: 160, FloorFlat: "FLOOR", CeilingFlat: "CEIL"}
}

// Vertex returns the number of the vertex at a point, and adds it if there is none.
func (m *Map) Vertex(x, y int) int {
	if m.vertices == nil {
		m.vertices, m.lines = map[[2]int]int{}, map[[2]int]*Line{}
	}
	if _, known := m.vertices[[2]int{x, y}]; !known {
		m.vertices[[2]int{x, y}], m.Vertices = len(m.Vertices), append(m.Vertices, Vertex{X: x, Y: y})
	}
	return m.vertices[[2]int{x, y}]
}

// Box adds a rectangular sector. Its lines are west, north, east and south.
func (m *Map) Box(west, south, east, north int, s *Sector) []*Line {
	return m.Polygon(s, [2]int{west, south}, [2]int{west, north}, [2]int{east, north}, [2]int{east, south})
}

// Polygon adds a sector inside some clockwise points, and returns its lines. One that an earlier
// sector has drawn becomes two-sided. Every wall shows WALL.
func (m *Map) Polygon(s *Sector, points ...[2]int) (lines []*Line) {
	for i, p := range points {
		q := points[(i+1)%len(points)]
		from, to := m.Vertex(p[0], p[1]), m.Vertex(q[0], q[1])
		side := &Side{Sector: len(m.Sectors), Upper: "WALL", Lower: "WALL"}
		l := m.lines[[2]int{to, from}]
		if l == nil {
			side.Middle, l = "WALL", &Line{From: from, To: to, Flags: Blocking, Front: side}
			m.Lines, m.lines[[2]int{from, to}] = append(m.Lines, l), l
		} else {
			l.Back, l.Flags, l.Front.Middle = side, TwoSided, ""
		}
		lines = append(lines, l)
	}
	m.Sectors = append(m.Sectors, s)
	return lines
}

// sides numbers the sides in the order of their lines; -1 is none.
func (m *Map) sides() (sides []*Side, numbers [][2]int) {
	numbers = slices.Repeat([][2]int{{-1, -1}}, len(m.Lines))
	for n, l := range m.Lines {
		for i, s := range [2]*Side{l.Front, l.Back} {
			if s != nil {
				numbers[n][i], sides = len(sides), append(sides, s)
			}
		}
	}
	return sides, numbers
}

// Doom returns the map's lumps in the Doom format.
func (m *Map) Doom(name string) []Lump {
	return m.binary(name,
		func(t Thing, skills int) []byte { return Pack(t.X, t.Y, t.Angle, t.Type, skills) },
		func(l *Line) []byte { return Pack(l.Special, l.Args[0]) })
}

// Hexen returns the map's lumps in the Hexen format.
func (m *Map) Hexen(name string) []Lump {
	const everyGame = 0x7e0
	action := func(special int, a [5]int) []byte {
		return []byte{byte(special), byte(a[0]), byte(a[1]), byte(a[2]), byte(a[3]), byte(a[4])}
	}
	return append(m.binary(name,
		func(t Thing, skills int) []byte {
			return append(Pack(0, t.X, t.Y, t.Height, t.Angle, t.Type, skills|everyGame), action(0, t.Args)...)
		},
		func(l *Line) []byte { return action(l.Special, l.Args) }), Lump{"BEHAVIOR", []byte("ACS\x00")})
}

func (m *Map) binary(name string, thing func(Thing, int) []byte, action func(*Line) []byte) []Lump {
	lumps := []Lump{
		{name, nil}, {"THINGS", nil}, {"LINEDEFS", nil}, {"SIDEDEFS", nil}, {"VERTEXES", nil}, {"SECTORS", nil},
	}
	add := func(lump int, record ...[]byte) {
		lumps[lump].Data = append(lumps[lump].Data, slices.Concat(record...)...)
	}
	for _, t := range m.Things {
		add(1, thing(t, map[bool]int{false: 7, true: 5}[t.Absent]))
	}
	sides, numbers := m.sides()
	for n, l := range m.Lines {
		add(2, Pack(l.From, l.To, l.Flags), action(l), Pack(numbers[n][0], numbers[n][1]))
	}
	for _, s := range sides {
		add(3, Pack(s.X, s.Y, cmp.Or(s.Upper, "-"), cmp.Or(s.Lower, "-"), cmp.Or(s.Middle, "-"), s.Sector))
	}
	for _, v := range m.Vertices {
		add(4, Pack(v.X, v.Y))
	}
	for _, s := range m.Sectors {
		add(5, Pack(s.Floor, s.Ceiling, s.FloorFlat, s.CeilingFlat, s.Light, s.Special, s.Tag))
	}
	return lumps
}

// UDMF returns the map's lumps as text.
func (m *Map) UDMF(name, namespace string) []Lump {
	text := fmt.Appendf(nil, "namespace = %q;\n", namespace)
	args := func(a [5]int) (keys string) {
		for i, n := range a {
			if n != 0 {
				keys += fmt.Sprintf("arg%d = %d; ", i, n)
			}
		}
		return keys
	}
	for _, t := range m.Things {
		const format = "thing { x = %d; y = %d; height = %d; angle = %d; type = %d; " +
			"skill3 = %v; single = true; %s%s }\n"
		text = fmt.Appendf(text, format, t.X, t.Y, t.Height, t.Angle, t.Type, !t.Absent, args(t.Args), t.More)
	}
	for _, v := range m.Vertices {
		text = fmt.Appendf(text, "vertex { x = %d.0; y = %d.0; %s }\n", v.X, v.Y, v.More)
	}
	sides, numbers := m.sides()
	for n, l := range m.Lines {
		flags := ""
		for bit, key := range [...]string{0: "blocking", 2: "twosided", 3: "dontpegtop", 4: "dontpegbottom"} {
			if key != "" && l.Flags>>bit&1 != 0 {
				flags += key + " = true; "
			}
		}
		text = fmt.Appendf(text, "linedef { v1 = %d; v2 = %d; sidefront = %d; sideback = %d; special = %d; %s%s%s }\n",
			l.From, l.To, numbers[n][0], numbers[n][1], l.Special, flags, args(l.Args), l.More)
	}
	for _, s := range sides {
		const format = "sidedef { sector = %d; offsetx = %d; offsety = %d; " +
			"texturetop = %q; texturebottom = %q; texturemiddle = %q; %s }\n"
		upper, lower, middle := cmp.Or(s.Upper, "-"), cmp.Or(s.Lower, "-"), cmp.Or(s.Middle, "-")
		text = fmt.Appendf(text, format, s.Sector, s.X, s.Y, upper, lower, middle, s.More)
	}
	for _, s := range m.Sectors {
		const format = "sector { heightfloor = %d; heightceiling = %d; texturefloor = %q; textureceiling = %q; " +
			"lightlevel = %d; special = %d; id = %d; %s }\n"
		text = fmt.Appendf(text, format,
			s.Floor, s.Ceiling, s.FloorFlat, s.CeilingFlat, s.Light, s.Special, s.Tag, s.More)
	}
	return []Lump{{name, nil}, {"TEXTMAP", text}, {"ENDMAP", nil}}
}
