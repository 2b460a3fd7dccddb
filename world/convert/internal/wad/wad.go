// Package wad reads the files of Doom and its kin: the container, maps in the Doom, Hexen and
// UDMF formats, and pictures. It checks every count and offset before it allocates, and says
// nothing of what a map means.
package wad

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
)

// A File is a WAD's directory. Its lumps share the bytes that it was read from.
type File struct {
	Whole bool // an IWAD, which needs no other
	lumps []lump
}

type lump struct {
	name string
	data []byte
}

const headerSize, entrySize = 12, 16

func isWAD(data []byte) bool {
	return bytes.HasPrefix(data, []byte("IWAD")) || bytes.HasPrefix(data, []byte("PWAD"))
}

func isArchive(data []byte) bool {
	return slices.ContainsFunc([]string{"PK\x03\x04", "PK\x05\x06", "7z\xbc\xaf"}, func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) })
}

// Handles reports whether a file is a WAD or a PK3, or is named as one.
func Handles(name string, data []byte) bool {
	return isWAD(data) || isArchive(data) || slices.Contains([]string{".wad", ".pk3", ".pk7"}, strings.ToLower(path.Ext(name)))
}

// Read reads the directory of a WAD.
func Read(data []byte) (*File, error) {
	switch {
	case isArchive(data):
		return nil, errors.New("this is a PK3 or other archive, not a WAD; unpack it and give the WAD in its maps folder")
	case len(data) == 0:
		return nil, errors.New("the file is empty, and so is not a WAD")
	case !isWAD(data):
		return nil, fmt.Errorf("not a WAD: it starts with %q, not IWAD or PWAD", data[:min(4, len(data))])
	case len(data) < headerSize:
		return nil, fmt.Errorf("the WAD is truncated: it has %d bytes, and its header alone needs %d", len(data), headerSize)
	}
	count, start := i32(data[4:]), i32(data[8:])
	if count < 0 || start < 0 || start+count*entrySize > len(data) {
		return nil, fmt.Errorf("the WAD is truncated or damaged: its directory of %d lumps at byte %d does not fit its %d bytes", count, start, len(data))
	}
	f := &File{Whole: data[0] == 'I', lumps: make([]lump, count)}
	for i := range f.lumps {
		entry := data[start+i*entrySize:]
		offset, size := i32(entry), i32(entry[4:])
		f.lumps[i].name = name(entry[8:])
		if size == 0 {
			continue // a marker may have any offset
		}
		if offset < 0 || size < 0 || offset+size > len(data) {
			return nil, fmt.Errorf("the WAD is truncated or damaged: lump %d, %q, has %d bytes at byte %d, and the file has %d", i, f.lumps[i].name, size, offset, len(data))
		}
		f.lumps[i].data = data[offset : offset+size : offset+size]
	}
	return f, nil
}

func u16(b []byte) int { return int(binary.LittleEndian.Uint16(b)) }
func i16(b []byte) int { return int(int16(binary.LittleEndian.Uint16(b))) }
func i32(b []byte) int { return int(int32(binary.LittleEndian.Uint32(b))) }

// name reads a name of up to 8 bytes, in upper case. Bytes past ASCII count as Latin-1.
func name(b []byte) string {
	b, _, _ = bytes.Cut(b[:8], []byte{0})
	var runes [8]rune
	for i, c := range b {
		if runes[i] = rune(c); 'a' <= c && c <= 'z' {
			runes[i] -= 'a' - 'A'
		}
	}
	return string(runes[:len(b)])
}
