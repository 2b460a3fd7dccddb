package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strconv"
	"unicode"

	"github.com/klauspost/compress/zstd"
)

// decodeList returns the cells that text holds as numbers, but no more than most. odd is the first that is
// not written as Tiled writes it, or "".
func decodeList(text []byte, most int) (cells []GID, odd string, err error) {
	for field := range bytes.FieldsFuncSeq(text, func(c rune) bool { return c == ',' || unicode.IsSpace(c) }) {
		if len(cells) == most {
			break
		}
		if g, err := strconv.ParseUint(string(field), 10, 32); err == nil {
			cells = append(cells, GID(g))
			continue
		}
		// Scripts that make maps write 1.0 or "1", and with signed numbers a flipped tile is negative.
		v, err := strconv.ParseFloat(string(bytes.Trim(field, `"`)), 64)
		if err != nil || v != math.Trunc(v) || v < math.MinInt32 || v > math.MaxUint32 {
			return nil, "", fmt.Errorf("cell %d is %.20q, which is not a tile's number", len(cells)+1, field)
		}
		g := GID(int64(v))
		cells = append(cells, g)
		if odd == "" {
			odd = fmt.Sprintf("cell %d is written %.20s, and is read as tile %d", len(cells), field, g.Number())
		}
	}
	return cells, odd, nil
}

// decodeBase64 returns the cells that text holds, but no more than most.
func decodeBase64(text []byte, compression string, most int) ([]GID, error) {
	data, err := unpack(text, compression, 4*most)
	if err != nil {
		return nil, err
	}
	if len(data)%4 != 0 {
		return nil, fmt.Errorf("the data has %d bytes, and a cell takes 4", len(data))
	}
	cells := make([]GID, len(data)/4)
	for i := range cells {
		cells[i] = GID(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return cells, nil
}

// unpack returns up to most bytes of what some base64 holds.
func unpack(text []byte, compression string, most int) ([]byte, error) {
	packed, err := base64.StdEncoding.AppendDecode(nil, bytes.Join(bytes.Fields(text), nil))
	if err != nil {
		return nil, fmt.Errorf("the data is damaged: %w", err)
	}
	var from io.Reader = bytes.NewReader(packed)
	switch compression {
	case "":
	case "zlib":
		from, err = zlib.NewReader(from)
	case "gzip":
		from, err = gzip.NewReader(from)
	case "zstd":
		var d *zstd.Decoder
		d, err = zstd.NewReader(from, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(4*maxCells))
		if err == nil {
			defer d.Close()
			from = d
		}
	default:
		return nil, fmt.Errorf("the compression %.40q is none of zlib, gzip and zstd", compression)
	}
	var data []byte
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(from, int64(most)))
	}
	if err != nil {
		return nil, fmt.Errorf("the %s data is damaged: %w", compression, err)
	}
	return data, nil
}
