package tiled

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"path"
	"slices"
	"strings"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

const (
	maxSide  = 16384 // of a picture or a tile in pixels, and of a layer in tiles
	maxPlace = 1e7   // the farthest from the origin, in pixels or tiles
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
	readFile func(name string) ([]byte, error)
	name     string // of the map
	m        *Map
	errors   jsonc.Problems
	losses   []*loss

	files     map[string]file
	pictures  map[pictureKey]loadedPicture
	tilesets  map[*node]*Tileset
	templates map[*node][]*Tileset
	project   *project // nil until a class or an enum asks for it

	cells, pixels, tiles int // so far, against the limits
}

// A file is a map, tileset or template: its root, or why it has none.
type file struct {
	root *node
	loss *loss
}

// Read reads the map called name, and through readFile all that it names. Names are slash-separated.
// It finds the map's project if readFile answers to a [ProjectSearch]. The error is a [jsonc.Problems].
func Read(readFile func(name string) ([]byte, error), name string) (*Map, error) {
	r := &reader{
		readFile: readFile, name: name, m: &Map{},
		files: map[string]file{}, pictures: map[pictureKey]loadedPicture{},
		tilesets: map[*node]*Tileset{}, templates: map[*node][]*Tileset{},
	}
	if f := r.open(jsonc.Source{File: name}, name, "map"); f.loss != nil {
		f.loss.needed = true
	} else {
		r.readMap(f.root)
	}
	r.reportLosses()
	if r.errors != nil {
		return nil, r.errors
	}
	return r.m, nil
}

// open returns a file that should be of some kind.
func (r *reader) open(user jsonc.Source, name, kind string) file {
	f, known := r.files[name]
	if !known {
		f = r.parseFile(user, name, kind)
		r.files[name] = f
	}
	if f.root == nil {
		return f
	}
	// JSON that was not written by Tiled itself often leaves its type out.
	f.root.tag = cmp.Or(f.root.tag, kind)
	if f.root.tag != kind {
		return file{loss: r.lose(user, "%s holds a %.40s, and a %s is needed", name, f.root.tag, kind)}
	}
	return f
}

func (r *reader) parseFile(user jsonc.Source, name, kind string) file {
	data, err := r.readFile(name)
	if err != nil {
		return file{loss: r.loseFile(user, kind, name, err)}
	}
	root, err := parse(name, data)
	if err != nil {
		first := err.(jsonc.Problems)[0] //nolint:errorlint // parse wraps nothing
		return file{loss: r.lose(first.Source, "%s", first.Message)}
	}
	return file{root: root}
}

func (r *reader) readMap(n *node) {
	if orientation := cmp.Or(n.values["orientation"], "orthogonal"); orientation != "orthogonal" {
		r.errorf(n.source, "the map is %.40s; only orthogonal maps can be read", orientation)
		return
	}
	m := r.m
	m.Grid = image.Pt(r.required(n, "tilewidth", 1, maxSide), r.required(n, "tileheight", 1, maxSide))
	infinite := r.flag(n, "infinite", false)
	if !infinite {
		m.Bounds.Max = image.Pt(r.required(n, "width", 0, maxSide), r.required(n, "height", 0, maxSide))
	}
	m.Leftward = strings.HasPrefix(n.values["renderorder"], "left")
	m.Upward = strings.HasSuffix(n.values["renderorder"], "up")
	m.Background = r.color(n, "backgroundcolor", color.NRGBA{})
	m.ParallaxOrigin = r.vec(n, "parallaxoriginx", "parallaxoriginy", 0)
	m.Properties = r.propertiesWithClass(n)
	m.Tilesets = r.readTilesets(n)
	r.readLayers(n, &Layer{Visible: true, Parallax: Vec{1, 1}, Opacity: 1, Tint: White})
	if infinite {
		for _, l := range m.Layers {
			m.Bounds = m.Bounds.Union(l.Bounds)
		}
	}
}

// beside resolves a path that is written in a node.
func beside(n *node, name string) string { return world.Beside(n.source.File, name) }
