// Package wadtest writes WADs for tests and benchmarks. It shares no code with the readers.
//
//	var m wadtest.Map
//	m.Box(0, 0, 256, 256, wadtest.Room(0, 128))
//	data := wadtest.File("IWAD", wadtest.Art(), m.Doom("MAP01"))
package wadtest

import (
	"encoding/binary"
	"image/color"
	"slices"
)

// A Lump is one entry of a WAD.
type Lump struct {
	Name string
	Data []byte
}

// File returns an "IWAD" or a "PWAD" of some lumps.
func File(kind string, lumps ...[]Lump) []byte {
	const header = 12
	var body, directory []byte
	all := slices.Concat(lumps...)
	for _, l := range all {
		directory = append(directory, Pack(int32(header+len(body)), int32(len(l.Data)), l.Name)...)
		body = append(body, l.Data...)
	}
	return slices.Concat([]byte(kind), Pack(int32(len(all)), int32(header+len(body))), body, directory)
}

// Pack lays out a record: an int takes 16 bits, an int32 32, a byte 8, and a string is a name of 8 bytes.
func Pack(values ...any) (data []byte) {
	for _, v := range values {
		switch v := v.(type) {
		case int:
			data = binary.LittleEndian.AppendUint16(data, uint16(v))
		case int32:
			data = binary.LittleEndian.AppendUint32(data, uint32(v))
		case string:
			data = append(data, (v + "\x00\x00\x00\x00\x00\x00\x00\x00")[:8]...)
		default:
			data = append(data, v.(byte))
		}
	}
	return data
}

// Color returns a colour of the palette in Art. Its red is its index.
func Color(index int) color.NRGBA {
	return color.NRGBA{uint8(index), uint8(255 - index), uint8(index * 7), 255}
}

// Clear is the index of a texel that a patch leaves out.
const Clear = -1

// Patch returns a picture as columns of runs. Rows past 254 are reached by relative runs.
func Patch(width, height, left, top int, index func(x, y int) int) []byte {
	const lastStart, end = 254, 255
	data := Pack(width, height, left, top)
	var columns []byte
	for x := range width {
		data = append(data, Pack(int32(8+4*width+len(columns)))...)
		previous := -1
		for y := range height {
			if index(x, y) == Clear {
				continue
			}
			for y > lastStart && (previous < lastStart || y-previous > lastStart) {
				columns = append(columns, lastStart, 0, 0, 0)
				previous = lastStart + previous*min(1, max(previous, 0)/lastStart)
			}
			start := y
			if y > lastStart {
				start -= previous
			}
			columns, previous = append(columns, byte(start), 1, 0, byte(index(x, y)), 0), y
		}
		columns = append(columns, end)
	}
	return append(data, columns...)
}

// Plain returns a patch of one colour that stands on its bottom middle.
func Plain(width, height, index int) []byte {
	return Patch(width, height, width/2, height, func(int, int) int { return index })
}

// A Texture is some patches, each given as x, y and its number in PNAMES.
type Texture struct {
	Name          string
	Width, Height int
	Patches       [][3]int
}

// Textures returns the PNAMES and TEXTURE1 lumps.
func Textures(patches []string, textures ...Texture) []Lump {
	names, list := Pack(int32(len(patches))), Pack(int32(len(textures)))
	for _, name := range patches {
		names = append(names, Pack(name)...)
	}
	var entries []byte
	for _, t := range textures {
		list = append(list, Pack(int32(4+4*len(textures)+len(entries)))...)
		entries = append(entries, Pack(t.Name, int32(0), t.Width, t.Height, int32(0), len(t.Patches))...)
		for _, p := range t.Patches {
			entries = append(entries, Pack(p[0], p[1], p[2], 0, 0)...)
		}
	}
	return []Lump{{"PNAMES", names}, {"TEXTURE1", append(list, entries...)}}
}

// Between puts lumps between two markers, such as F_START and F_END for "F".
func Between(prefix string, lumps ...Lump) []Lump {
	return slices.Concat([]Lump{{prefix + "_START", nil}}, lumps, []Lump{{prefix + "_END", nil}})
}

// The size of the texture WALL. Its height is no power of two, so that a wrong peg shows.
const (
	WallWidth  = 16
	WallHeight = 12
)

// Grid is the index at a texel of WALL and of the flat FLOOR, which tells its column and its row.
func Grid(x, y int) int { return x%16 + 16*(y%16) }

// Art returns a palette and some pictures:
//
//	textures  FOO (the first, and so none), WALL (Grid), AASHITTY (200), TWIN (201), SKY1 (202), SKY2 (203)
//	flats     FLOOR (Grid), CEIL (210), TWIN (211), NUKAGE1 to 3 (212 to 214), F_SKY1
//	sprites   TROO (its side's number, and left of its anchor 100 more), BAR1 A and B (220, 221), GOR2 (222)
func Art() []Lump {
	var palette []byte
	for i := range 256 {
		palette = append(palette, Color(i).R, Color(i).G, Color(i).B)
	}
	flat := func(name string, index int) Lump { return Lump{name, slices.Repeat([]byte{byte(index)}, 64*64)} }
	floor := flat("FLOOR", 0)
	for i := range floor.Data {
		floor.Data[i] = byte(Grid(i%64, i/64))
	}
	side := func(name string, n int) Lump {
		return Lump{name, Patch(2, 4, 1, 4, func(x, _ int) int { return n + 100*(1-x) })}
	}
	plain := func(name string, patch int) Texture { return Texture{name, 8, 8, [][3]int{{0, 0, patch}}} }
	return slices.Concat(
		[]Lump{{"PLAYPAL", palette}},
		Textures([]string{"GRID", "P200", "P201", "P202", "P203"},
			plain("FOO", 1), Texture{"WALL", WallWidth, WallHeight, [][3]int{{0, 0, 0}}},
			plain("AASHITTY", 1), plain("TWIN", 2), plain("SKY1", 3), plain("SKY2", 4)),
		Between("P", Lump{"GRID", Patch(WallWidth, WallHeight, 0, 0, Grid)},
			Lump{"P200", Plain(8, 8, 200)}, Lump{"P201", Plain(8, 8, 201)},
			Lump{"P202", Plain(8, 8, 202)}, Lump{"P203", Plain(8, 8, 203)}),
		Between("F", Between("F1", floor, flat("CEIL", 210), flat("TWIN", 211),
			flat("NUKAGE1", 212), flat("NUKAGE2", 213), flat("NUKAGE3", 214), flat("F_SKY1", 0))...),
		Between("S", side("TROOA1", 1), side("TROOA2A8", 2), side("TROOA3A7", 3),
			side("TROOA4A6", 4), side("TROOA5", 5),
			Lump{"BAR1A0", Plain(4, 8, 220)}, Lump{"BAR1B0", Plain(4, 8, 221)}, Lump{"GOR2A0", Plain(4, 20, 222)}),
	)
}
