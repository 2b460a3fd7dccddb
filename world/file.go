package world

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"re2dlab/world/jsonc"
)

// A .re2dworld file is the magic, a 32-bit version, the body and a CRC-32 of all before it.
// Version 1 is Russiano2D's JSON format.
//
// A released version never changes. To store more, say of a light:
//
//  1. Add a lightV4 record as file_v3.go adds lightV3, and its conversions to file_records.go.
//  2. Add readV4 and turn writeV3 into writeV4. They go on using the records that did not change.
//  3. Raise fileVersion and add readV4 to bodyReaders. lightV2.load gives the new fields their defaults.
//  4. Add a file of the new version to testdata/released.
const (
	fileMagic   = "RE2DWRLD"
	fileVersion = 3 // the one that Encode writes
)

// bodyReaders has the reader of each released version.
var bodyReaders = map[uint32]func(*codec) *World{2: readV2, 3: readV3}

// Encode returns the world as a .re2dworld file; the same world always gives the same bytes.
// Each path goes through relative, which must make it relative to the file's folder.
func (w *World) Encode(relative func(path string) string) []byte {
	c := newWriter(binary.LittleEndian.AppendUint32([]byte(fileMagic), fileVersion), relative)
	writeV3(c, w)
	return binary.LittleEndian.AppendUint32(c.data, crc32.ChecksumIEEE(c.data))
}

// IsCompiled reports whether data starts as a .re2dworld file does.
func IsCompiled(data []byte) bool { return bytes.HasPrefix(data, []byte(fileMagic)) }

// Decode reads and checks the .re2dworld file called name. The error is a [jsonc.Problems].
func Decode(name string, data []byte) (*World, error) {
	w, err := decode(name, data)
	if err != nil {
		return nil, jsonc.Problems{{Source: jsonc.Source{File: name}, Message: err.Error()}}
	}
	return w, nil
}

var (
	errDamaged  = errors.New("the file is damaged or cut short (its checksum is wrong); compile it again")
	errNotWorld = errors.New("the file's contents are not a world")
)

func decode(name string, data []byte) (*World, error) {
	const head, tail = len(fileMagic) + 4, 4
	if !IsCompiled(data) {
		return nil, errors.New("not a compiled world; make one with `re2dlab compile`")
	}
	end := len(data) - tail
	if end < head {
		return nil, errDamaged
	}
	version := binary.LittleEndian.Uint32(data[len(fileMagic):])
	read, known := bodyReaders[version]
	if !known {
		return nil, fmt.Errorf("the world has format version %d, and this re2dlab reads versions 2 to %d",
			version, fileVersion)
	}
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, errDamaged
	}
	c := newReader(data[head:end], func(path string) string { return Beside(name, path) })
	w := read(c)
	if c.broken || len(c.data) > 0 {
		return nil, errNotWorld
	}
	if err := w.Link(); err != nil {
		return nil, fmt.Errorf("%w: %w", errNotWorld, err)
	}
	return w, nil
}
