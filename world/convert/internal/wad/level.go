package wad

import (
	"fmt"
	"slices"
)

// A Level is one map, in map units, whichever format it came in. Indices are as the file has
// them, and so may be out of range; None is no side.
type Level struct {
	// Hexen says that specials have the numbers of Hexen and ZDoom rather than those of Doom.
	Hexen     bool
	UDMF      bool
	Namespace string // of a UDMF map, in lower case
	Scripted  bool   // it has ACS scripts
	Vertices  []Vertex
	Lines     []Line
	Sides     []Side
	Sectors   []Sector
	Things    []Thing
}

// None is the index of no side.
const None = -1

// A Vertex is a point of the plan.
type Vertex struct {
	X, Y float64
	More Fields
}

// A Line has its front on the right, walking from its first vertex to its second.
type Line struct {
	Vertices [2]int
	Sides    [2]int // front and back
	Flags    int
	Special  int
	Tag      int   // the sectors that a special of Doom's numbering acts on
	IDs      []int // what other lines call this one
	Args     [5]int
	More     Fields
}

// The flags of a line, in every format.
const (
	Blocking      = 1 // it stops the player
	TwoSided      = 4
	UpperUnpegged = 8
	LowerUnpegged = 16
	WrapMiddle    = 1 << 16 // the middle picture repeats to fill the opening
	ClipMiddle    = 1 << 17 // it ends at the ceiling even under sky
	SolidMiddle   = 1 << 18 // it stops the player where it is drawn
	Railing       = 1 << 19 // the line stops the player up to 32 units over the floor

	sharedFlags = Blocking | TwoSided | UpperUnpegged | LowerUnpegged
)

// A Part is one of the three pictures of a side.
type Part int

// The parts, in the order of a binary record.
const (
	Upper Part = iota
	Lower
	Middle
)

// A Side is one face of a line.
type Side struct {
	X, Y     float64
	Textures [3]string // by Part; "" is none
	Sector   int
	More     Fields
}

// A Sector is the heights, flats and light of the area that its sides face.
type Sector struct {
	Heights        [2]float64 // floor and ceiling
	Flats          [2]string
	Light, Special int
	Tags           []int
	More           Fields
}

// A Thing is anything placed in a map.
type Thing struct {
	X, Y, Height, Angle float64
	Type, ID            int
	Args                [5]int
	// Present says that it appears in a single player's game of medium skill.
	Present, Dormant bool
	Opacity          float64
	More             Fields
}

// Maps lists the names of the maps, in order and without repeats.
func (f *File) Maps() (names []string) {
	seen := map[string]bool{}
	for i := range f.Lumps {
		if name := f.Lumps[i].Name; f.startsMap(i) && !seen[name] {
			names, seen[name] = append(names, name), true
		}
	}
	return names
}

func (f *File) startsMap(i int) bool {
	return i+1 < len(f.Lumps) && (f.Lumps[i+1].Name == "THINGS" || f.Lumps[i+1].Name == "TEXTMAP")
}

var mapLumps = []string{
	"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT", "BLOCKMAP",
	"BEHAVIOR", "SCRIPTS",
}

// Level reads the last map of a name that Maps has listed.
func (f *File) Level(name string) (*Level, error) {
	start := len(f.Lumps) - 1
	for f.Lumps[start].Name != name || !f.startsMap(start) {
		start--
	}
	first := f.Lumps[start+1]
	lumps := map[string][]byte{}
	for _, l := range f.Lumps[start+1:] {
		belongs := slices.Contains(mapLumps, l.Name) || first.Name == "TEXTMAP" && l.Name != "ENDMAP"
		if _, again := lumps[l.Name]; again || !belongs {
			break
		}
		lumps[l.Name] = l.Data
	}
	var level *Level
	var err error
	if first.Name == "TEXTMAP" {
		level, err = ReadUDMF(first.Data)
	} else {
		level, err = readBinary(lumps)
	}
	// Compilers write this many bytes at most for no script at all.
	const emptyBehavior = 32
	level.Scripted = len(lumps["BEHAVIOR"]) > emptyBehavior
	return level, err
}

// maxRecords bounds each kind of record in a map.
const maxRecords = 2_000_000

// records reads a lump of records of one size, unless there has been an error.
func records[T any](err *error, lumps map[string][]byte, name string, size int, read func([]byte) T) []T {
	data, found := lumps[name]
	switch {
	case *err != nil:
	case !found:
		*err = fmt.Errorf("the map has no %s lump", name)
	case len(data)%size != 0:
		const format = "the %s lump is truncated or damaged: its %d bytes are not a whole number of %d-byte records"
		*err = fmt.Errorf(format, name, len(data), size)
	case len(data)/size > maxRecords:
		*err = fmt.Errorf("the %s lump has more than the limit of %d records", name, maxRecords)
	default:
		all := make([]T, len(data)/size)
		for i := range all {
			all[i] = read(data[i*size:])
		}
		return all
	}
	return nil
}

func readBinary(lumps map[string][]byte) (l *Level, err error) {
	l = &Level{}
	_, l.Hexen = lumps["BEHAVIOR"]
	if l.Hexen {
		l.Things = records(&err, lumps, "THINGS", 20, hexenThing)
		l.Lines = records(&err, lumps, "LINEDEFS", 16, hexenLine)
	} else {
		l.Things = records(&err, lumps, "THINGS", 10, doomThing)
		l.Lines = records(&err, lumps, "LINEDEFS", 14, doomLine)
	}
	l.Sides = records(&err, lumps, "SIDEDEFS", 30, func(b []byte) Side {
		textures := [3]string{texture(name(b[4:])), texture(name(b[12:])), texture(name(b[20:]))}
		return Side{X: units(b), Y: units(b[2:]), Textures: textures, Sector: u16(b[28:])}
	})
	l.Vertices = records(&err, lumps, "VERTEXES", 4, func(b []byte) Vertex {
		return Vertex{X: units(b), Y: units(b[2:])}
	})
	l.Sectors = records(&err, lumps, "SECTORS", 26, func(b []byte) Sector {
		return Sector{
			Heights: [2]float64{units(b), units(b[2:])}, Flats: [2]string{texture(name(b[4:])), texture(name(b[12:]))},
			Light: i16(b[20:]), Special: u16(b[22:]), Tags: []int{u16(b[24:])},
		}
	})
	return l, err
}

func units(b []byte) float64 { return float64(i16(b)) }

func texture(name string) string {
	if name == "-" {
		return ""
	}
	return name
}

func sides(b []byte) [2]int {
	both := [2]int{u16(b), u16(b[2:])}
	for i, side := range both {
		if side == 0xFFFF {
			both[i] = None
		}
	}
	return both
}

func args(b []byte) [5]int { return [5]int{int(b[0]), int(b[1]), int(b[2]), int(b[3]), int(b[4])} }

// translate returns our flags for the bits of a format that are set in flags.
func translate(flags int, bits map[int]int) (ours int) {
	for bit, flag := range bits {
		if flags&bit != 0 {
			ours |= flag
		}
	}
	return ours
}

var (
	doomLineBits  = map[int]int{0x400: SolidMiddle, 0x2000: Blocking}
	hexenLineBits = map[int]int{0x4000: Blocking, 0x8000: Blocking}
	// The Hexen format has no room for these flags, and so gives them in an argument of a special.
	argumentBits = map[int]int{2: Railing, 8: ClipMiddle, 16: WrapMiddle, 32: SolidMiddle}
)

func doomLine(b []byte) Line {
	// Some old editors set every spare bit, and this one tells.
	const reserved = 0x800
	l := Line{Vertices: [2]int{u16(b), u16(b[2:])}, Special: u16(b[6:]), Tag: u16(b[8:]), Sides: sides(b[10:])}
	flags := u16(b[4:])
	l.Flags = flags & sharedFlags
	if flags&reserved == 0 {
		l.Flags |= translate(flags, doomLineBits)
	}
	l.addID(l.Tag)
	return l
}

func hexenLine(b []byte) Line {
	const identify, slab, align, translucent, scrollModel = 121, 160, 181, 208, 222
	const slabHasID = 8
	l := Line{Vertices: [2]int{u16(b), u16(b[2:])}, Special: int(b[6]), Args: args(b[7:]), Sides: sides(b[12:])}
	flags := u16(b[4:])
	l.Flags = flags&sharedFlags | translate(flags, hexenLineBits)
	switch l.Special {
	case identify:
		l.addID(l.Args[0] + l.Args[4]<<8)
		l.Flags |= translate(l.Args[1], argumentBits)
	case translucent:
		l.addID(l.Args[0])
		l.Flags |= translate(l.Args[3], argumentBits)
	case scrollModel:
		l.addID(l.Args[0])
	case align:
		l.addID(l.Args[2])
	case slab:
		if l.Args[1]&slabHasID != 0 {
			l.addID(l.Args[4])
		} else {
			l.Args[0] += l.Args[4] << 8
		}
	}
	return l
}

func (l *Line) addID(id int) {
	if id > 0 {
		l.IDs = append(l.IDs, id)
	}
}

// The flags of a thing.
const (
	mediumSkill      = 2
	doomMultiplayer  = 16
	hexenDormant     = 16
	hexenSingle      = 0x100
	hexenTranslucent = 0x800
	hexenInvisible   = 0x1000
)

// shadowOpacity is that of a thing that is flagged as translucent.
const shadowOpacity = 0.25

func opacity(translucent, invisible bool) float64 {
	switch {
	case invisible:
		return 0
	case translucent:
		return shadowOpacity
	}
	return 1
}

func doomThing(b []byte) Thing {
	return Thing{
		X: units(b), Y: units(b[2:]), Angle: units(b[4:]), Type: u16(b[6:]), Opacity: 1,
		Present: u16(b[8:])&(mediumSkill|doomMultiplayer) == mediumSkill,
	}
}

func hexenThing(b []byte) Thing {
	flags := u16(b[12:])
	return Thing{
		X: units(b[2:]), Y: units(b[4:]), Height: units(b[6:]), Angle: units(b[8:]),
		ID: u16(b), Type: u16(b[10:]), Args: args(b[15:]),
		Present: flags&mediumSkill != 0 && flags&hexenSingle != 0, Dormant: flags&hexenDormant != 0,
		Opacity: opacity(flags&hexenTranslucent != 0, flags&hexenInvisible != 0),
	}
}
