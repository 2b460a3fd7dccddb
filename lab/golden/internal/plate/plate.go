// Package plate owns the golden's file: an ordinary PNG that also holds, in one private chunk,
// the device that drew it, what went into it, and each pixel's depth and owner.
package plate

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/draw"
	"image/png"
	"math"
	"slices"
)

// A Plate is a picture and what is known about it. One from a plain PNG has only the picture.
type Plate struct {
	Picture *image.RGBA // from (0, 0)
	Device  string
	Owners  []Owner
	// For each pixel, row by row: its index in Owners, and its depth as [Depth] gives it.
	Owner, Depth []int32

	// Program is the version of re2dlab that drew the picture, and Inputs are the objects of the
	// scene, under names such as "light alarm". A golden of format 1 has neither.
	Program string
	Inputs  map[string]Input
	// Shaders has a checksum for each GLSL file, and OwnShaders says that they are not the built-in ones.
	Shaders    map[string]string
	OwnShaders bool

	// Checksums are what a golden of format 1 has in place of Inputs. They are not written.
	Checksums map[string]uint32
}

// An Input is one object of the scene, such as a light, a material or the camera.
type Input struct {
	Kind string `json:"kind"`
	// Seen says that the object can have had a part in the picture.
	Seen bool `json:"seen,omitempty"`
	// Values are its properties as text, less those that have their defaults.
	Values map[string]string `json:"values,omitempty"`
}

// An Owner is what a pixel shows, by the author's ids. The zero Owner is nothing at all.
type Owner struct {
	Room     string `json:"room,omitempty"`
	Thing    string `json:"thing,omitempty"` // such as "room hall", "door red" or "sprite pig"
	Part     string `json:"part,omitempty"`  // of a mover: the room or solid that it moves
	Material string `json:"material,omitempty"`
	Holes    bool   `json:"holes,omitempty"` // it is cut out, so seeing through it is no crack
}

const (
	// StepsPerOctave makes one step of depth 0.54% of the distance.
	StepsPerOctave = 128
	// Far is the depth of the sky and of nothing.
	Far = 32 * StepsPerOctave
)

// Depth turns metres into steps. What is not above zero is Far.
func Depth(metres float32) int32 {
	if !(metres > 0) {
		return Far
	}
	return int32(min(math.Round(math.Log2(float64(metres))*StepsPerOctave), Far))
}

const (
	// The chunk is ancillary, private and unsafe to copy: an editor that changes the picture drops it.
	chunkName = "reGD"
	signature = "\x89PNG\r\n\x1a\n"
	// A chunk is its length, its name, its data and a checksum.
	chunkFrame = 12

	maxSide, maxPixels = 16384, 64 << 20
)

// Encode returns the file. The same plate gives the same bytes.
func (p *Plate) Encode() ([]byte, error) {
	var file bytes.Buffer
	if err := png.Encode(&file, p.Picture); err != nil {
		return nil, err
	}
	record, err := p.record()
	if err != nil {
		return nil, err
	}
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(record))), []byte(chunkName), record)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	return slices.Insert(file.Bytes(), file.Len()-chunkFrame, chunk...), nil // before the empty closing chunk
}

// Decode reads any PNG. Errors leave the file's name to the caller.
func Decode(file []byte) (*Plate, error) {
	switch {
	case bytes.HasPrefix(file, []byte("version https://git-lfs")):
		return nil, errors.New(`it is a Git LFS pointer; run "git lfs pull"`)
	case !bytes.HasPrefix(file, []byte(signature)):
		return nil, errors.New("it is not a PNG file")
	}
	size, err := png.DecodeConfig(bytes.NewReader(file))
	if err == nil && (max(size.Width, size.Height) > maxSide || size.Width*size.Height > maxPixels) {
		const format = "it has %dx%d pixels; the limits are %d a side and 64 megapixels"
		return nil, fmt.Errorf(format, size.Width, size.Height, maxSide)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	rgba := image.NewRGBA(picture.Bounds())
	draw.Draw(rgba, rgba.Rect, picture, image.Point{}, draw.Src)
	p := &Plate{Picture: rgba}
	// The decoder has checked every chunk's length and checksum.
	for rest := file[len(signature):]; string(rest[4:8]) != "IEND"; {
		length := int(binary.BigEndian.Uint32(rest))
		if string(rest[4:8]) == chunkName {
			if err := p.readRecord(rest[8:][:length]); err != nil {
				return nil, err
			}
			break
		}
		rest = rest[chunkFrame+length:]
	}
	return p, nil
}
