package tiled

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

const (
	maxSide     = 16384 // of a picture or a tile in pixels, and of a layer in tiles
	maxPlace    = 1e7   // the farthest from the origin, in pixels or tiles
	maxProblems = 50
)

// Handles reports whether a file is Tiled's. That includes tilesets and templates, of which Read
// can only say that they are not maps.
func Handles(name string, data []byte) bool {
	extension := strings.ToLower(path.Ext(name))
	if extension != ".json" && extension != ".xml" {
		return slices.Contains([]string{".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj"}, extension)
	}
	text, _ := jsonc.Text(data)
	return bytes.Contains(text, []byte("tilewidth"))
}

// A reader is the state of one Read. After an error its methods go on with defaults, so that one run reports all.
type reader struct {
	readFile  func(name string) ([]byte, error)
	problems  jsonc.Problems
	m         *Map
	files     map[string]*node
	pictures  map[pictureKey]*image.NRGBA
	tilesets  map[*node]*Tileset
	templates map[*node][]*Tileset
	lostTiles bool // a tileset has failed, so no tile can be called unknown

	cells, pixels, tiles int // so far, against the limits
}

// Read reads the map called name, and through readFile all that it names. Names are
// slash-separated. The error is a [jsonc.Problems].
func Read(readFile func(name string) ([]byte, error), name string) (*Map, error) {
	r := &reader{
		readFile: readFile, m: &Map{}, files: map[string]*node{}, pictures: map[pictureKey]*image.NRGBA{},
		tilesets: map[*node]*Tileset{}, templates: map[*node][]*Tileset{},
	}
	if root := r.open(jsonc.Source{File: name}, name, "map"); root != nil {
		r.readMap(root)
	}
	if r.problems != nil {
		return nil, r.problems
	}
	return r.m, nil
}

// open returns the root of a file that should be of some kind, or nil.
func (r *reader) open(user jsonc.Source, name, kind string) *node {
	root, known := r.files[name]
	if !known {
		r.files[name] = nil
		data, err := r.readFile(name)
		if err != nil {
			r.errorf(user, "cannot read the %s %s: %v", kind, name, err)
			return nil
		}
		if root, err = parse(name, data); err != nil {
			r.problems = append(r.problems, err.(jsonc.Problems)...) //nolint:errorlint // parse wraps nothing
		}
		r.files[name] = root
	}
	// JSON that was not written by Tiled itself often leaves its type out.
	if root != nil && root.tag != kind && root.tag != "" {
		r.errorf(user, "%s holds a %.40s, and a %s is needed", name, root.tag, kind)
		return nil
	}
	if root != nil {
		root.tag = kind
	}
	return root
}

func (r *reader) readMap(n *node) {
	if orientation := cmp.Or(n.values["orientation"], "orthogonal"); orientation != "orthogonal" {
		r.errorf(n.source, "the map is %.40s; only orthogonal maps can be read", orientation)
		return
	}
	m := r.m
	m.Grid = image.Pt(r.required(n, "tilewidth", 1, maxSide), r.required(n, "tileheight", 1, maxSide))
	if !r.flag(n, "infinite", false) {
		m.Bounds.Max = image.Pt(r.required(n, "width", 0, maxSide), r.required(n, "height", 0, maxSide))
	}
	m.Leftward, m.Upward = strings.HasPrefix(n.values["renderorder"], "left"), strings.HasSuffix(n.values["renderorder"], "up")
	m.Background, m.ParallaxOrigin = r.color(n, "backgroundcolor", color.NRGBA{}), r.vec(n, "parallaxoriginx", "parallaxoriginy", 0)
	m.Properties, m.Tilesets = readProperties(n), r.readTilesets(n)
	r.readLayers(n, &Layer{Visible: true, Parallax: Vec{1, 1}, Opacity: 1, Tint: White})
	if r.flag(n, "infinite", false) {
		for _, l := range m.Layers {
			m.Bounds = m.Bounds.Union(l.Bounds)
		}
	}
}

func (r *reader) errorf(at jsonc.Source, format string, args ...any) {
	switch n := len(r.problems); {
	case n < maxProblems:
		r.problems.Errorf(at, format, args...)
	case n == maxProblems:
		r.problems.Errorf(at, "there are more errors, which are not listed")
	}
}

// beside resolves a path that is written in a node.
func beside(n *node, name string) string { return world.Beside(n.source.File, name) }

func (r *reader) number(n *node, key string, otherwise, least, most float64) float64 {
	text, given := n.values[key]
	if !given {
		return otherwise
	}
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(v >= least && v <= most) {
		r.errorf(n.source, "%s has %s %.40q; it must be a number from %.0f to %.0f", n.subject(), key, text, least, most)
		return otherwise
	}
	return v
}

func (r *reader) whole(n *node, key string, otherwise, least, most int) int {
	v := r.number(n, key, float64(otherwise), float64(least), float64(most))
	if v != math.Trunc(v) {
		r.errorf(n.source, "%s has %s %v; it must be a whole number", n.subject(), key, v)
	}
	return int(v)
}

func (r *reader) required(n *node, key string, least, most int) int {
	if _, given := n.values[key]; !given {
		r.errorf(n.source, "%s has no %s", n.subject(), key)
	}
	return r.whole(n, key, least, least, most)
}

func (r *reader) vec(n *node, x, y string, otherwise float64) Vec {
	return Vec{r.number(n, x, otherwise, -maxPlace, maxPlace), r.number(n, y, otherwise, -maxPlace, maxPlace)}
}

func (r *reader) flag(n *node, key string, otherwise bool) bool {
	text, given := n.values[key]
	v, err := strconv.ParseBool(text)
	if given && err != nil {
		r.errorf(n.source, "%s has %s %.40q; it must be 0, 1, true or false", n.subject(), key, text)
	}
	return v || err != nil && otherwise
}

func (r *reader) color(n *node, key string, otherwise color.NRGBA) color.NRGBA {
	if n.values[key] == "" {
		return otherwise
	}
	c, ok := ParseColor(n.values[key])
	if !ok {
		r.errorf(n.source, "%s has %s %.40q; it must be #rrggbb or #aarrggbb", n.subject(), key, n.values[key])
	}
	return c
}
