package world

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"

	"re2dlab/world/jsonc"
)

// A .re2dworld file is the magic, a 32-bit version, the body and a CRC-32 of all before it.
// Version 1 is Russiano2D's JSON format.
const (
	fileMagic   = "RE2DWRLD"
	fileVersion = 2
)

// Encode returns the world as a .re2dworld file; the same world always gives the same bytes.
// Each path goes through relative, which must make it relative to the file's folder.
func (w *World) Encode(relative func(path string) string) []byte {
	c := &codec{data: binary.LittleEndian.AppendUint32([]byte(fileMagic), fileVersion), rebase: relative}
	c.world(w)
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

func decode(name string, data []byte) (*World, error) {
	const head, tail = len(fileMagic) + 4, 4
	if !IsCompiled(data) {
		return nil, errors.New("not a compiled world; make one with `re2dlab compile`")
	}
	end := len(data) - tail
	if end >= head {
		if version := binary.LittleEndian.Uint32(data[len(fileMagic):]); version != fileVersion {
			return nil, fmt.Errorf("the world has format version %d, and this re2dlab reads version %d", version, fileVersion)
		}
	}
	if end < head || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, errors.New("the file is damaged or cut short (its checksum is wrong); compile it again")
	}
	w := &World{}
	c := &codec{data: data[head:end], reading: true, rebase: func(path string) string { return Beside(name, path) }}
	if c.world(w); c.broken || len(c.data) > 0 {
		return nil, errors.New("the file's contents are not a world")
	}
	if err := w.Link(); err != nil {
		return nil, fmt.Errorf("the file's contents are not a world: %w", err)
	}
	return w, nil
}

// A codec reads or writes, so that one description of the layout serves both.
type codec struct {
	data            []byte
	reading, broken bool
	rebase          func(string) string
	paths           []string
	pathIDs         map[string]int
}

func number[T ~int | ~int32 | ~uint8](c *codec, values ...*T) {
	for _, v := range values {
		if !c.reading {
			c.data = binary.AppendVarint(c.data, int64(*v))
		} else if n, size := binary.Varint(c.data); size > 0 && int64(T(n)) == n {
			*v, c.data = T(n), c.data[size:]
		} else {
			c.broken, c.data = true, nil
		}
	}
}

func (c *codec) take(n int) []byte {
	if n < 0 || n > len(c.data) {
		c.broken, c.data = true, nil
		return nil
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

func (c *codec) float(values ...*float64) {
	for _, v := range values {
		if !c.reading {
			c.data = binary.LittleEndian.AppendUint64(c.data, math.Float64bits(*v))
		} else if raw := c.take(8); raw != nil {
			*v = math.Float64frombits(binary.LittleEndian.Uint64(raw))
			c.broken = c.broken || math.IsNaN(*v) || math.Abs(*v) > 1e15
		}
	}
}

func (c *codec) flag(values ...*bool) {
	for _, v := range values {
		var n uint8
		if *v {
			n = 1
		}
		if number(c, &n); c.reading {
			*v = n != 0
		}
	}
}

func (c *codec) text(values ...*string) {
	for _, v := range values {
		n := len(*v)
		if number(c, &n); c.reading {
			*v = string(c.take(n))
		} else {
			c.data = append(c.data, *v...)
		}
	}
}

// path codes a path as its number among those seen so far, followed by its text when it is new.
func (c *codec) path(values ...*string) {
	if c.pathIDs == nil {
		c.paths, c.pathIDs = []string{""}, map[string]int{"": 0}
	}
	for _, v := range values {
		id, known := c.pathIDs[*v]
		if !known {
			id = len(c.paths)
		}
		switch number(c, &id); {
		case id < 0 || id > len(c.paths):
			c.broken = true
		case id < len(c.paths) && c.reading:
			*v = c.paths[id]
		case c.reading:
			c.text(v)
			*v = c.rebase(*v)
			c.paths = append(c.paths, *v)
		case !known:
			stored := c.rebase(*v)
			c.text(&stored)
			c.paths, c.pathIDs[*v] = append(c.paths, *v), id
		}
	}
}

// list grows a slice only as its elements are really read, so a false count costs no memory.
func list[T any](c *codec, items *[]T, item func(*T)) {
	n := len(*items)
	number(c, &n)
	for i := 0; i < n && !c.broken; i++ {
		if c.reading {
			*items = append(*items, *new(T))
		}
		item(&(*items)[i])
	}
}

func ids[T ~int32](c *codec, items *[]T) { list(c, items, func(id *T) { number(c, id) }) }

func optional[T any](c *codec, v **T, item func(...*T)) {
	present := *v != nil
	if c.flag(&present); present {
		if c.reading {
			*v = new(T)
		}
		item(*v)
	}
}
