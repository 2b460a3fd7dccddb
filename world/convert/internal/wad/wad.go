// Package wad reads the files of Doom and its kin: the container, maps in the Doom, Hexen and
// UDMF formats, and pictures. It checks every count and offset before it allocates, and says
// nothing of what a map means.
package wad

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
)

// A File is a WAD's directory. Its lumps share the bytes that it was read from.
type File struct {
	Whole bool // an IWAD, which needs no other
	Lumps []Lump
}

// A Lump is one entry of a WAD.
type Lump struct {
	Name  string
	Space Space
	Data  []byte
}

// A Space is what a lump is for, as the markers around it say, or the folder of a PK3 that it lies in.
type Space int

// The spaces. Pictures in Textures serve walls and planes alike, and those in Hires replace coarser ones.
const (
	Global Space = iota
	Flats
	Sprites
	Patches
	Textures
	Hires
	Graphics
	ColorMaps
	Markers
)

var spaces = map[string]Space{
	"F": Flats, "FF": Flats, "S": Sprites, "SS": Sprites, "P": Patches, "PP": Patches,
	"TX": Textures, "HI": Hires, "C": ColorMaps,
}

const headerSize, entrySize = 12, 16

// Is reports whether a file starts as a WAD does.
func Is(data []byte) bool {
	return bytes.HasPrefix(data, []byte("IWAD")) || bytes.HasPrefix(data, []byte("PWAD"))
}

// Read reads the directory of a WAD.
func Read(data []byte) (*File, error) {
	switch {
	case len(data) == 0:
		return nil, errors.New("the file is empty, and so is not a WAD")
	case !Is(data):
		return nil, fmt.Errorf("not a WAD: it starts with %q, not IWAD or PWAD", data[:min(4, len(data))])
	case len(data) < headerSize:
		const format = "the WAD is truncated: it has %d bytes, and its header alone needs %d"
		return nil, fmt.Errorf(format, len(data), headerSize)
	}
	count, start := i32(data[4:]), i32(data[8:])
	if count < 0 || start < 0 || start+count*entrySize > len(data) {
		const format = "the WAD is truncated or damaged: its directory of %d lumps at byte %d does not fit its %d bytes"
		return nil, fmt.Errorf(format, count, start, len(data))
	}
	f := &File{Whole: data[0] == 'I', Lumps: make([]Lump, count)}
	for i := range f.Lumps {
		entry := data[start+i*entrySize:]
		offset, size := i32(entry), i32(entry[4:])
		f.Lumps[i].Name = name(entry[8:])
		if size == 0 {
			continue // a marker may have any offset
		}
		if offset < 0 || size < 0 || offset+size > len(data) {
			const message = "the WAD is truncated or damaged: lump %d, %q, has %d bytes at byte %d, and the file has %d"
			return nil, fmt.Errorf(message, i, f.Lumps[i].Name, size, offset, len(data))
		}
		f.Lumps[i].Data = data[offset : offset+size : offset+size]
	}
	f.findSpaces()
	return f, nil
}

// findSpaces ignores markers that it does not know, such as the F1_START inside F_START.
func (f *File) findSpaces() {
	space := Global
	for i := range f.Lumps {
		l := &f.Lumps[i]
		prefix, marker, _ := strings.Cut(l.Name, "_")
		if marker != "START" && marker != "END" {
			l.Space = space
			continue
		}
		l.Space = Markers
		if named, known := spaces[prefix]; known && marker == "START" {
			space = named
		} else if named == space {
			space = Global
		}
	}
}

func u16(b []byte) int { return int(binary.LittleEndian.Uint16(b)) }
func i16(b []byte) int { return int(int16(binary.LittleEndian.Uint16(b))) }
func i32(b []byte) int { return int(int32(binary.LittleEndian.Uint32(b))) }

// name reads a name of up to 8 bytes, in upper case. Bytes past ASCII count as Latin-1.
func name(b []byte) string {
	b, _, _ = bytes.Cut(b[:8], []byte{0})
	var runes [8]rune
	for i, c := range b {
		runes[i] = rune(c)
		if 'a' <= c && c <= 'z' {
			runes[i] -= 'a' - 'A'
		}
	}
	return string(runes[:len(b)])
}
