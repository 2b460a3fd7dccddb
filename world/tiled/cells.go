package tiled

import (
	"bytes"
	"fmt"
	"image"
)

// maxCells bounds all tile layers together, at 256 MB.
const maxCells = 64 << 20

// A chunk is the element that holds the cells of an area: a chunk of an infinite map, or all of a layer's data.
type chunk struct {
	*node
	area image.Rectangle
}

// A cellReader fills one tile layer.
type cellReader struct {
	*reader
	layer   *Layer
	subject string
	data    *node
	stale   staleTiles
	warned  bool // of how a number is written
}

func (r *reader) readCells(n *node, l *Layer) {
	c := cellReader{reader: r, layer: l, subject: n.subject(), data: n.child("data")}
	if c.data == nil {
		c.data = &node{source: n.source}
	}
	chunks := c.findChunks(n)
	written := 0
	for _, chunk := range chunks {
		l.Bounds = l.Bounds.Union(chunk.area)
		written += chunk.area.Dx() * chunk.area.Dy()
	}
	size := l.Bounds.Size()
	r.cells += max(size.X*size.Y, written)
	if r.cells > maxCells || max(size.X, size.Y) > maxSide {
		const message = "%s spans %dx%d tiles; the limits are %d a side and %d cells in all layers"
		r.errorf(n.source, message, c.subject, size.X, size.Y, maxSide, maxCells)
		return
	}
	l.Cells = make([]GID, size.X*size.Y)
	for _, chunk := range chunks {
		cells, err := c.decode(chunk)
		if err != nil {
			r.errorf(chunk.source, "%s: %v", c.subject, err)
			return
		}
		c.put(chunk, cells)
	}
	r.warnOfStale(c.stale, r.m.Tilesets)
}

func (c *cellReader) findChunks(layer *node) (chunks []chunk) {
	for _, n := range c.data.all("chunk") {
		at := image.Pt(c.whole(n, "x", 0, -maxPlace, maxPlace), c.whole(n, "y", 0, -maxPlace, maxPlace))
		size := image.Pt(c.required(n, "width", 0, maxSide), c.required(n, "height", 0, maxSide))
		chunks = append(chunks, chunk{n, image.Rectangle{at, at.Add(size)}})
	}
	all := c.m.Bounds.Size() // zero in an infinite map
	if chunks != nil || all == (image.Point{}) && isBlank(c.data.text) {
		return chunks
	}
	size := image.Pt(c.whole(layer, "width", all.X, 0, maxSide), c.whole(layer, "height", all.Y, 0, maxSide))
	return []chunk{{c.data, image.Rectangle{Max: size}}}
}

func isBlank(text []byte) bool { return len(bytes.TrimSpace(text)) == 0 }

// decode returns the cells of a chunk. They fill it, except where Tiled takes fewer too.
func (c *cellReader) decode(from chunk) (cells []GID, err error) {
	count := from.area.Dx() * from.area.Dy()
	encoding, hasEncoding := c.data.values["encoding"]
	odd := ""
	switch {
	case isBlank(from.text):
	case encoding == "" || encoding == "csv":
		cells, odd, err = decodeList(from.text, count+1)
	case encoding == "base64":
		cells, err = decodeBase64(from.text, c.data.values["compression"], count+1)
	default:
		err = fmt.Errorf("the encoding %.40q is neither csv nor base64", encoding)
	}
	if odd != "" && !c.warned {
		c.warned = true
		c.warnf(from.source, "%s: %s", c.subject, odd)
	}
	const tooFew = "the data has %d cells, and its size needs %d"
	switch {
	case err != nil || len(cells) == count:
	case len(cells) > count:
		err = fmt.Errorf("the data has more than the %d cells that its size needs", count)
	case len(cells) > 0 && hasEncoding:
		err = fmt.Errorf(tooFew, len(cells), count)
	default: // there are none, or each is an element of its own
		c.warnf(from.source, "%s: "+tooFew+"; the rest are empty", c.subject, len(cells), count)
	}
	return cells, err
}

func (c *cellReader) put(from chunk, cells []GID) {
	l := c.layer
	for i, g := range cells {
		x, y := from.area.Min.X+i%from.area.Dx(), from.area.Min.Y+i/from.area.Dx()
		switch {
		case g.Number() == 0:
		case c.m.Tile(g) != nil:
			l.Cells[(y-l.Bounds.Min.Y)*l.Bounds.Dx()+x-l.Bounds.Min.X] = g
		case lostTile(c.m.Tilesets, g, l.shows()):
		case c.stale.count == 0:
			place := fmt.Sprintf("%s, column %d, row %d", c.subject, x, y)
			c.stale = staleTiles{source: from.source, place: place, gid: g, count: 1}
		default:
			c.stale.count++
		}
	}
}
