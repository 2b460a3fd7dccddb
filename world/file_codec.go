package world

import (
	"encoding/binary"
	"math"
	"slices"
)

// No number of a world comes near this, and products of such numbers stay finite.
const maxStoredFloat = 1e15

// A codec reads or writes the values of a .re2dworld file, so that one description of a record
// serves both. It takes only built-in types, which keeps the runtime's types out of the records.
type codec struct {
	data    []byte // what has been written, or what is left to read
	reading bool
	broken  bool // reading has failed, and gives nothing more

	rebase  func(path string) string
	paths   []string       // when reading: by number
	pathIDs map[string]int // when writing
}

func newReader(data []byte, rebase func(string) string) *codec {
	return &codec{data: data, reading: true, rebase: rebase, paths: []string{""}}
}

func newWriter(head []byte, rebase func(string) string) *codec {
	return &codec{data: head, rebase: rebase, pathIDs: map[string]int{"": 0}}
}

func (c *codec) fail() {
	c.broken = true
	c.data = nil
}

func (c *codec) take(n int) []byte {
	if n < 0 || n > len(c.data) {
		c.fail()
		return nil
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

// number codes signed varints.
func number[T int | int32 | uint8](c *codec, values ...*T) {
	for _, v := range values {
		if !c.reading {
			c.data = binary.AppendVarint(c.data, int64(*v))
			continue
		}
		n, size := binary.Varint(c.data)
		if size <= 0 || int64(T(n)) != n {
			c.fail()
			return
		}
		*v = T(n)
		c.data = c.data[size:]
	}
}

// float codes 8 bytes each, little-endian.
func (c *codec) float(values ...*float64) {
	for _, v := range values {
		if !c.reading {
			c.data = binary.LittleEndian.AppendUint64(c.data, math.Float64bits(*v))
			continue
		}
		raw := c.take(8)
		if raw == nil {
			return
		}
		*v = math.Float64frombits(binary.LittleEndian.Uint64(raw))
		if math.IsNaN(*v) || math.Abs(*v) > maxStoredFloat {
			c.fail()
		}
	}
}

// flag codes the numbers 0 and 1.
func (c *codec) flag(values ...*bool) {
	for _, v := range values {
		var n uint8
		if *v {
			n = 1
		}
		number(c, &n)
		*v = n != 0
	}
}

// text codes a length and that many bytes.
func (c *codec) text(values ...*string) {
	for _, v := range values {
		n := len(*v)
		number(c, &n)
		if c.reading {
			*v = string(c.take(n))
		} else {
			c.data = append(c.data, *v...)
		}
	}
}

// path codes a path as its number among those seen so far, followed by its text when it is new.
func (c *codec) path(values ...*string) {
	for _, v := range values {
		if c.reading {
			*v = c.readPath()
		} else {
			c.writePath(*v)
		}
	}
}

func (c *codec) readPath() string {
	var id int
	number(c, &id)
	if id < 0 || id > len(c.paths) {
		c.fail()
		return ""
	}
	if id == len(c.paths) {
		var stored string
		c.text(&stored)
		c.paths = append(c.paths, c.rebase(stored))
	}
	return c.paths[id]
}

func (c *codec) writePath(path string) {
	id, known := c.pathIDs[path]
	if known {
		number(c, &id)
		return
	}
	id = len(c.pathIDs)
	c.pathIDs[path] = id
	stored := c.rebase(path)
	number(c, &id)
	c.text(&stored)
}

// ids codes a count and that many numbers.
func (c *codec) ids(ids *[]int32) {
	n := len(*ids)
	number(c, &n)
	if c.reading {
		if n < 0 || n > len(c.data) {
			c.fail()
			return
		}
		*ids = make([]int32, n)
	}
	for i := range *ids {
		number(c, &(*ids)[i])
	}
}

// optional codes whether there is a value, and then the value.
func optional[T any](c *codec, v **T, code func(*T, *codec)) {
	present := *v != nil
	c.flag(&present)
	if !present {
		return
	}
	if c.reading {
		*v = new(T)
	}
	code(*v, c)
}

func codeFloat(v *float64, c *codec) { c.float(v) }

// A record is a pointer to Stored, the form in which some version of the file keeps an item.
type record[Stored any] interface {
	*Stored
	code(c *codec)
}

// readList reads a count and that many records. The list grows only as they are really read, so a
// false count costs no memory.
func readList[Stored, T any, R record[Stored]](c *codec, load func(*Stored) T) []T {
	var n int
	number(c, &n)
	if n < 0 {
		c.fail()
	}
	var items []T
	var stored, empty Stored
	for len(items) < n && !c.broken {
		if len(items) == cap(items) {
			items = slices.Grow(items, min(len(items)+1, n-len(items)))
		}
		stored = empty
		R(&stored).code(c)
		items = append(items, load(&stored))
	}
	return items
}

// writeList writes a count, and the record that store makes of each item.
func writeList[Stored, T any, R record[Stored]](c *codec, items []T, store func(*T) Stored) {
	n := len(items)
	number(c, &n)
	var stored Stored
	for i := range items {
		stored = store(&items[i])
		R(&stored).code(c)
	}
}
