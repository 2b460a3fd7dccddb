package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"strconv"
	"unicode"

	"github.com/klauspost/compress/zstd"
)

// decodeCells returns the count cells that a layer or chunk holds.
func decodeCells(text []byte, encoding, compression string, count int) (cells []GID, err error) {
	switch encoding {
	case "", "csv":
		for field := range bytes.FieldsFuncSeq(text, func(c rune) bool { return c == ',' || unicode.IsSpace(c) }) {
			g, err := strconv.ParseUint(string(field), 10, 32)
			if err != nil {
				return nil, fmt.Errorf("cell %d is %.20q, which is not a tile's number", len(cells)+1, field)
			}
			if cells = append(cells, GID(g)); len(cells) > count {
				break
			}
		}
	case "base64":
		data, err := unpack(text, compression, 4*(count+1))
		if err != nil {
			return nil, err
		}
		if len(data)%4 != 0 {
			return nil, fmt.Errorf("the data has %d bytes, and %d cells take %d", len(data), count, 4*count)
		}
		for cell := range len(data) / 4 {
			cells = append(cells, GID(binary.LittleEndian.Uint32(data[4*cell:])))
		}
	default:
		return nil, fmt.Errorf("the encoding %.40q is neither csv nor base64", encoding)
	}
	if len(cells) > count {
		return nil, fmt.Errorf("the data has more than the %d cells that its size needs", count)
	}
	if len(cells) < count {
		return nil, fmt.Errorf("the data has %d cells, and its size needs %d", len(cells), count)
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
		if d, err = zstd.NewReader(from, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(4*maxCells)); err == nil {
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
