package picture

import (
	"bytes"
	"encoding/binary"
	"image"
)

// An orientation is how a stored picture must be turned to be upright: first mirrored, then transposed.
// The zero value leaves it as it is.
type orientation struct {
	mirrorX, mirrorY bool
	transpose        bool
}

// exifOrientations holds the meaning of each value of EXIF's orientation tag.
var exifOrientations = map[uint16]orientation{
	2: {mirrorX: true},
	3: {mirrorX: true, mirrorY: true},
	4: {mirrorY: true},
	5: {transpose: true},
	6: {mirrorY: true, transpose: true},
	7: {mirrorX: true, mirrorY: true, transpose: true},
	8: {mirrorX: true, transpose: true},
}

// place returns where a pixel of a stored picture of a size goes.
func (o orientation) place(p, size image.Point) image.Point {
	if o.mirrorX {
		p.X = size.X - 1 - p.X
	}
	if o.mirrorY {
		p.Y = size.Y - 1 - p.Y
	}
	if o.transpose {
		p.X, p.Y = p.Y, p.X
	}
	return p
}

// orientationOf returns a JPEG file's orientation. Any other file, and one whose EXIF data is
// missing or damaged, is taken to be upright.
func orientationOf(file []byte) orientation {
	return exifOrientations[orientationTag(findEXIF(file))]
}

// findEXIF returns the rest of a JPEG file from its EXIF data on, or nil. That data is in the first APP1 segment.
func findEXIF(file []byte) []byte {
	const (
		app1       = 0xe1
		markerSize = 2
		headerSize = markerSize + 2 // then the length, which counts itself
		dataOffset = headerSize + len("Exif\x00\x00")
	)
	segment, isJPEG := bytes.CutPrefix(file, []byte{0xff, 0xd8})
	if !isJPEG {
		return nil
	}
	for len(segment) >= dataOffset && segment[0] == 0xff {
		if segment[1] == app1 {
			if !bytes.HasPrefix(segment[headerSize:], []byte("Exif")) {
				return nil
			}
			return segment[dataOffset:]
		}
		size := markerSize + int(binary.BigEndian.Uint16(segment[markerSize:]))
		if size < headerSize || size > len(segment) {
			return nil
		}
		segment = segment[size:]
	}
	return nil
}

// orientationTag returns the value of the orientation tag in EXIF data, or 0. The data is laid out
// as a TIFF file: a header, and a directory of entries that the header points to.
func orientationTag(exif []byte) uint16 {
	const (
		headerSize  = 8 // the byte order, 42, and the directory's offset
		countSize   = 2
		entrySize   = 12 // tag, type, count and value
		valueOffset = 8
		tag         = 0x0112
	)
	var order binary.ByteOrder
	switch {
	case len(exif) < headerSize:
		return 0
	case bytes.HasPrefix(exif, []byte("MM")):
		order = binary.BigEndian
	case bytes.HasPrefix(exif, []byte("II")):
		order = binary.LittleEndian
	default:
		return 0
	}
	directory := int64(order.Uint32(exif[4:]))
	if directory < headerSize || directory+countSize > int64(len(exif)) {
		return 0
	}
	count := order.Uint16(exif[directory:])
	entries := exif[directory+countSize:]
	for ; count > 0 && len(entries) >= entrySize; count-- {
		if order.Uint16(entries) == tag {
			return order.Uint16(entries[valueOffset:])
		}
		entries = entries[entrySize:]
	}
	return 0
}
