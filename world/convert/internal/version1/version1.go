// Package version1 converts Russiano2D's .re2dmap and .re2dworld files, which are JSON with
// "version": 1. Their cells are joined only by portals, while our rooms are open wherever they
// touch, so what no portal opens is walled off.
package version1

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"re2dlab/world"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/jsonc"
)

const (
	metre     = 32
	eyeHeight = 48
)

var versionOne = regexp.MustCompile(`^"version"\s*:\s*1(\.0*)?\s*([,}/]|$)`)

// Handles reports whether a file is a version 1 map or world. One that is not sound JSON counts
// if it says anywhere that it is of version 1.
func Handles(name string, data []byte) bool {
	extension := strings.ToLower(path.Ext(name))
	text, err := jsonc.Text(data)
	switch {
	case err != nil || world.IsCompiled(data):
		return false
	case extension == ".re2dworld":
		return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{"))
	case !mentionsVersionOne(text):
		return false
	}
	var root struct {
		jsonc.Place
		Version float64 `json:"version"`
		Cells   any     `json:"cells"`
		Brushes any     `json:"brushes"`
	}
	_ = jsonc.Decode(name, data, &root) // the reader reports what is wrong
	if root.At().Line == 0 {
		return extension == ".re2dmap"
	}
	return root.Version == 1 && (extension == ".re2dmap" || root.Cells != nil || root.Brushes != nil)
}

// mentionsVersionOne spares the maps of our own format a second parse.
func mentionsVersionOne(text []byte) bool {
	for at := bytes.Index(text, []byte(`"version"`)); at >= 0; at = bytes.Index(text, []byte(`"version"`)) {
		if versionOne.Match(text[at:]) {
			return true
		}
		text = text[at+1:]
	}
	return false
}

type converter struct {
	*draft.Draft
	src      file
	problems jsonc.Problems
	cells    []*cell // one for each of the file's, and the same one for those of the same outline
	ids      map[string]bool
	lit      bool // the file gives lighting somewhere
}

// Convert converts a map or a world.
func Convert(in draft.Input) (*draft.Draft, error) {
	c := &converter{Draft: draft.New(path.Base(in.Name)), ids: map[string]bool{}}
	c.problems = jsonc.Decode(in.Name, in.Data, &c.src)
	src := &c.src
	dialect := []string{"brushes", "world", "bounds", "entities"}
	values := []any{src.Brushes, src.World, src.Bounds, src.Entities}
	if i := slices.IndexFunc(values, func(v any) bool { return v != nil }); i >= 0 {
		const format = "the map has %q, and so is in the solid-modelling dialect, which cannot be imported"
		return nil, jsonc.Problems{{Source: src.At(dialect[i]), Message: fmt.Sprintf(format, dialect[i])}}
	}
	if version, _ := strconv.ParseFloat(text(src.Version), 64); src.Version != nil && version != 1 {
		message := fmt.Sprintf("a JSON world must have version 1, not %.20s", src.Version)
		return nil, jsonc.Problems{{Source: src.At("version"), Message: message}}
	}
	if c.problems.Err() == nil {
		c.addCells()
		c.addRuns()
	}
	if c.problems.Err() == nil && len(c.Map.Rooms) == 0 {
		c.problems.Errorf(src.At("cells"), "the map has no cell with a span, no stairs and no slope")
	}
	if c.problems.Err() == nil {
		c.sealCells()
		c.addWalls() // where two walls lie in one place, the later shows
	}
	if c.problems.Sort(); c.problems.Err() != nil {
		return nil, c.problems
	}
	c.Warnings = append(c.problems, c.Warnings...)
	c.addLights()
	c.addStart()
	c.Name, c.Script = cmp.Or(src.Name, path.Base(in.Name)), c.script()
	c.Names = []string{c.Name}
	c.Counts["cells"] = len(src.Cells)
	c.Counts["portals"] = len(src.Portals)
	c.Counts["stairs"] = len(src.Stairs)
	c.Counts["slopes"] = len(src.Slopes)
	return c.Draft, nil
}

// text returns an id, which was kept as it was written, without its quotes.
func text(id any) string {
	written, _ := id.(string)
	var plain string
	if json.Unmarshal([]byte(written), &plain) == nil {
		return plain
	}
	return written
}

// newID returns the id that the file gives, or else one made up, with a number added if it is taken.
func (c *converter) newID(given any, kind string, n int) string {
	id := cmp.Or(text(given), fmt.Sprint(kind, "-", n))
	for c.ids[id] {
		id = fmt.Sprint(id, "~", len(c.ids))
	}
	c.ids[id] = true
	return id
}

// source names something by its line in the original.
func source(of jsonc.Place) string { return fmt.Sprintf("line %d, %s", of.At().Line, of.Subject()) }

func metres(p point) draft.Point { return draft.Point{p[0]/metre + 0, -p[1]/metre + 0} }

func or[T any](given *T, otherwise T) T { return *cmp.Or(given, &otherwise) }

// paint returns a face of one colour.
func (c *converter) paint(given *world.Color) draft.Face {
	color := or(given, world.White)
	c.Map.Materials[color.String()] = draft.Material{Color: &color}
	return draft.Face{Material: color.String()}
}

func (c *converter) addWalls() {
	for n, w := range c.src.Walls {
		from, to := metres(w.From), metres(w.To)
		if w.Top-w.Bottom < leastHeight*metre || math.Hypot(to[0]-from[0], to[1]-from[1]) < leastLength {
			c.Repair(source(w.Place), "wall without length or height", "it is left out")
			continue
		}
		c.Map.Walls = append(c.Map.Walls, draft.Wall{
			ID: c.newID(w.ID, "wall", n), Source: source(w.Place), From: from, To: to,
			Bottom: draft.Plane{C: w.Bottom / metre}, Top: draft.Plane{C: w.Top / metre}, Material: c.paint(w.Color),
		})
	}
}

func (c *converter) addLights() {
	for n, l := range c.src.Lights {
		at := metres(point{l.X, l.Y})
		c.Map.Lights = append(c.Map.Lights, draft.Light{
			ID: c.newID(l.ID, "light", n), X: at[0], Y: at[1], H: l.H / metre, Radius: l.Radius / metre,
			Color: or(l.Color, world.White), Intensity: or(l.Intensity, 1), Shadow: l.Shadow,
		})
	}
}

// addStart takes the first camera spawn, or else the first player's, whose height is that of its feet.
func (c *converter) addStart() {
	chosen := slices.IndexFunc(c.src.Spawns, func(s spawnSpec) bool { return s.Type == "camera" })
	if chosen < 0 {
		chosen = slices.IndexFunc(c.src.Spawns, func(s spawnSpec) bool { return s.Type == "player" || s.Type == "" })
	}
	for n, s := range c.src.Spawns {
		if n != chosen {
			c.Skip(source(s.Place), fmt.Sprintf("spawn of type %q", s.Type))
			continue
		}
		at := metres(point{s.X, s.Y})
		c.Map.Start = &draft.Start{X: at[0], Y: at[1], Yaw: math.Mod(s.Facing+90, 360)}
		if s.H != nil && s.Type == "camera" {
			c.Map.Start.H = new(*s.H / metre)
		} else if s.H != nil {
			c.Map.Start.H = new((*s.H + eyeHeight) / metre)
		}
	}
}

// script sets the lighting as the file's switches have it.
func (c *converter) script() string {
	s, mode := or(c.src.Lighting, switches{}), "classic"
	if !or(s.Enabled, true) || c.src.Lighting == nil && !c.lit && len(c.src.Lights) == 0 {
		mode = "unlit"
	}
	return fmt.Sprintf("$.re2dWorld.lighting({ mode: %q, dynamic: %v, shadows: %v, orientationContrast: %v });\n",
		mode, or(s.Dynamic, true), s.Shadows, or(s.OrientationContrast, true))
}
