package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"iter"
)

// Package png refuses any departure from the specification, where other decoders pass over those that
// leave the pixels whole. So a file that it refuses is written anew with only what makes its pixels.

const pngSignature = "\x89PNG\r\n\x1a\n"

// The sizes of a chunk's parts, and of the content of IHDR.
const (
	chunkStartSize = 8 // its length and its kind
	checksumSize   = 4
	pngHeaderSize  = 13
)

// The colour types of PNG.
const (
	pngGray      = 0
	pngRGB       = 2
	pngPaletted  = 3
	pngGrayAlpha = 4
	pngRGBA      = 6
)

var pngChannels = map[byte]int{pngGray: 1, pngRGB: 3, pngPaletted: 1, pngGrayAlpha: 2, pngRGBA: 4}

// measurePNG reads the header alone, since a flaw in the chunks after it need not matter.
func measurePNG(data []byte) (image.Config, error) {
	for c := range pngChunks(data) {
		if h, ok := readPNGHeader(c); ok {
			return image.Config{Width: h.width, Height: h.height}, nil
		}
		break
	}
	return image.Config{}, errors.New("its PNG header is cut short or has a wrong checksum")
}

func decodePNG(data []byte) (image.Image, error) {
	decoded, err := png.Decode(bytes.NewReader(data))
	if err == nil {
		return decoded, nil
	}
	if clean, ok := cleanPNG(data); ok {
		return png.Decode(bytes.NewReader(clean))
	}
	return nil, err
}

type pngChunk struct {
	kind    string
	content []byte
	intact  bool // its checksum is there, and right
}

// pngChunks yields the chunks of a file. The last may be cut short.
func pngChunks(data []byte) iter.Seq[pngChunk] {
	return func(yield func(pngChunk) bool) {
		rest := data[len(pngSignature):]
		for len(rest) >= chunkStartSize {
			end := int(min(chunkStartSize+int64(binary.BigEndian.Uint32(rest)), int64(len(rest))))
			covered, after := rest[4:end], rest[end:]
			c := pngChunk{kind: string(covered[:4]), content: covered[4:]}
			c.intact = len(after) >= checksumSize && binary.BigEndian.Uint32(after) == crc32.ChecksumIEEE(covered)
			if c.kind == "IEND" || !yield(c) {
				return
			}
			rest = after[min(checksumSize, len(after)):]
		}
	}
}

func appendChunk(file []byte, kind string, content []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(content)))
	start := len(file)
	file = append(append(file, kind...), content...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

type pngHeader struct {
	content       []byte
	width, height int
	depth         int // bits a channel
	colorType     byte
	interlaced    bool
}

func readPNGHeader(c pngChunk) (pngHeader, bool) {
	if c.kind != "IHDR" || !c.intact || len(c.content) != pngHeaderSize {
		return pngHeader{}, false
	}
	return pngHeader{
		content:    c.content,
		width:      int(binary.BigEndian.Uint32(c.content)),
		height:     int(binary.BigEndian.Uint32(c.content[4:])),
		depth:      int(c.content[8]),
		colorType:  c.content[9],
		interlaced: c.content[12] != 0,
	}, true
}

// A pngPass is the pixels from (x, y) on, at steps of dx and dy.
type pngPass struct{ x, y, dx, dy int }

var adam7 = []pngPass{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}

// rowBytes returns the size of all rows before compression. Each starts with a byte that names its filter.
func (h pngHeader) rowBytes() (size int64) {
	passes := []pngPass{{0, 0, 1, 1}}
	if h.interlaced {
		passes = adam7
	}
	for _, p := range passes {
		width, height := (h.width-p.x+p.dx-1)/p.dx, (h.height-p.y+p.dy-1)/p.dy
		if width > 0 {
			size += int64(height) * int64(1+(width*h.depth*pngChannels[h.colorType]+7)/8)
		}
	}
	return size
}

// pngParts are the chunks that make a file's pixels.
type pngParts struct {
	pngHeader
	palette, transparency []byte
	compressed            []byte
	suspect               bool // a chunk of pixels has a wrong checksum
}

func readPNGParts(data []byte) (p pngParts) {
	for c := range pngChunks(data) {
		switch {
		case p.content == nil:
			p.pngHeader, _ = readPNGHeader(c) // measurePNG has read it
		case c.kind == "PLTE" && c.intact && p.palette == nil:
			p.palette = c.content
		case c.kind == "tRNS" && p.transparency == nil:
			p.transparency = c.content
		case c.kind == "IDAT":
			p.compressed = append(p.compressed, c.content...)
			p.suspect = p.suspect || !c.intact
		}
	}
	return p
}

// cleanPNG returns a file with the same pixels and nothing else, or false if the pixels are not whole.
func cleanPNG(data []byte) ([]byte, bool) {
	const deepest = 16
	p := readPNGParts(data)
	if p.depth > deepest || p.colorType == pngPaletted && p.palette == nil {
		return nil, false
	}
	rows, ok := p.exactRows()
	if !ok {
		return nil, false
	}
	file := appendChunk([]byte(pngSignature), "IHDR", p.content)
	transparency := p.transparency
	hasColorKey := p.colorType == pngGray || p.colorType == pngRGB
	if p.colorType == pngPaletted {
		colors := min(len(p.palette)/3, 1<<p.depth)
		file = appendChunk(file, "PLTE", p.palette[:3*colors])
		transparency = transparency[:min(len(transparency), colors)]
	} else if !hasColorKey || len(transparency) != 2*pngChannels[p.colorType] {
		transparency = nil
	}
	if len(transparency) > 0 {
		file = appendChunk(file, "tRNS", transparency)
	}
	return appendChunk(appendChunk(file, "IDAT", rows), "IEND", nil), true
}

// mostSpareBytes is how far past the last row the stream is followed in search of its checksum.
const mostSpareBytes = 1 << 20

// exactRows returns a zlib stream of the rows, without what follows them. The pixels have two checksums,
// the chunks' and the stream's, and count as whole if either is right.
func (p *pngParts) exactRows() ([]byte, bool) {
	from, err := zlib.NewReader(bytes.NewReader(p.compressed))
	if err != nil {
		return nil, false
	}
	var rows bytes.Buffer
	to, _ := zlib.NewWriterLevel(&rows, zlib.NoCompression) // the level is valid
	if _, err := io.CopyN(to, from, p.rowBytes()); err != nil {
		return nil, false
	}
	if p.suspect {
		if _, err := io.CopyN(io.Discard, from, mostSpareBytes); !errors.Is(err, io.EOF) {
			return nil, false
		}
	}
	err = to.Close()
	return rows.Bytes(), err == nil
}
