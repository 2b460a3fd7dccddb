// Package compiler turns a .re2dmap, in which an author draws air and solids, into a
// [world.World] of cells, spans, portals and surfaces.
//
//	w, problems := compiler.Compile(files, "maps/lab.re2dmap")
//	if err := problems.Err(); err != nil { … }
//
// The stages are: read and check the file; weld its outlines and cut the plan along them;
// stack the rooms over each face and cut the solids out, which gives spans; and find what
// each span sees across each edge, which gives walls and openings.
package compiler

import (
	"slices"

	"re2dlab/world"
	"re2dlab/world/internal/heights"
	"re2dlab/world/internal/plan"
	"re2dlab/world/jsonc"
)

// Files is where a map and what it names come from. Names are slash-separated.
type Files interface {
	ReadFile(name string) ([]byte, error)
	// Check returns the reason why a picture or character file could not be read, without reading it.
	Check(name string) error
}

// Compile reads the map called name. It reports every problem that it finds, and returns no
// world if one of them is an error. The same files always give the same world.
func Compile(files Files, name string) (*world.World, jsonc.Problems) {
	c := newCompiler(files, name, heights.Few)
	c.run()
	c.problems.Sort()
	if c.problems.Err() != nil {
		return nil, c.problems
	}
	return c.w, c.problems
}

// Schema returns the JSON Schema of a .re2dmap.
func Schema() ([]byte, error) { return jsonc.Schema("re2dmap", mapFile{}) }

type compiler struct {
	files    Files
	name     string
	src      mapFile
	problems jsonc.Problems
	w        *world.World

	materialIDs   map[string]world.MaterialID
	materialNames []string
	lostMaterials bool // their file did not load, so no name can be called unknown

	rooms    []*room // nil where a room is too broken to place
	openings []*opening
	solids   []*solid
	walls    []*thinWall
	shapes   []*shape
	movers   []mover

	roomIDs, solidIDs, moverIDs idTable

	plan     *plan.Plan
	segments []segment
	faces    []*cell // by face; nil where nothing is drawn
	cells    []*cell // those with air
	planeIDs map[world.Plane]world.PlaneID
	zoneIDs  map[world.Zone]world.ZoneID
	highest  float64
	reported map[[2]*shape]bool
	crowded  bool // some cell has too many spans

	few      int   // the longest list that is scanned rather than searched
	counting []int // 0, 1, 2 and so on
}

// newCompiler returns one that searches lists longer than few, and scans the others.
// The world is the same whatever few is.
func newCompiler(files Files, name string, few int) *compiler {
	return &compiler{files: files, name: name, few: few, w: &world.World{}, planeIDs: map[world.Plane]world.PlaneID{}}
}

func (c *compiler) run() {
	if !c.read() {
		return
	}
	c.readMaterials()
	c.nameMovers()
	c.readRooms()
	c.readOpenings()
	c.readSolids()
	c.readWalls()
	c.readMovers()
	c.readLights()
	c.readSprites()
	if err := c.cutPlan(); err != nil {
		c.problems.Errorf(jsonc.Source{File: c.name}, "%v", err)
		return
	}
	if c.crowded {
		return
	}
	c.stackRooms()
	if c.problems.Err() != nil {
		return
	}
	c.buildSpans()
	if len(c.cells) == 0 && !c.crowded {
		c.problems.Errorf(c.src.At("rooms"), "the map has no air: it needs a room that solids do not fill")
	}
	if c.problems.Err() != nil {
		return
	}
	c.buildTree()
	if c.buildSurfaces(); c.problems.Err() != nil {
		return
	}
	if err := c.w.Link(); err != nil {
		panic("compiler: made a broken world: " + err.Error())
	}
	c.settle()
}

// read decodes the file, and reports whether there is anything to go on with.
func (c *compiler) read() bool {
	data, err := c.files.ReadFile(c.name)
	if err != nil {
		c.problems.Errorf(jsonc.Source{File: c.name}, "%v", err)
		return false
	}
	c.problems = jsonc.Decode(c.name, data, &c.src)
	misread := func(p jsonc.Problem) bool { return p.Source == c.src.At("version") }
	if v := c.src.Version; v != nil && *v != formatVersion && !slices.ContainsFunc(c.problems, misread) {
		// The keys of another version would only give misleading messages.
		c.problems = nil
		const format = "the map has version %d, and this re2dlab reads version %d"
		c.problems.Errorf(c.src.At("version"), format, *v, formatVersion)
		return false
	}
	return c.src.At().Line != 0
}

// source returns where something comes from: the original that it names, or else its place in the map.
func (c *compiler) source(original string, at jsonc.Place) jsonc.Source {
	switch {
	case original == "":
		return at.At()
	case c.src.Source == "":
		return jsonc.Source{File: original}
	}
	return jsonc.Source{File: c.src.Source + ": " + original}
}

// original returns, for a message, what a shape was in the original of an imported map, or "".
func (c *compiler) original(s *shape) string {
	if source := c.w.Parts[s.part].Source; source.Line == 0 {
		return " (" + source.File + ")"
	}
	return ""
}

// An idTable finds the things of one kind by the author's ids.
type idTable struct {
	noun  string
	ids   []string
	index map[string]int
	at    []jsonc.Place
}

// add enters the next thing, which may have no id.
func (t *idTable) add(problems *jsonc.Problems, id string, at jsonc.Place) {
	if t.index == nil {
		t.index = map[string]int{}
	}
	if first, taken := t.index[id]; taken {
		line := t.at[first].At().Line
		problems.Errorf(at.At("id"), "%s has the same id as the %s on line %d", at.Subject(), t.noun, line)
	} else if id != "" {
		t.index[id] = len(t.ids)
	}
	t.ids, t.at = append(t.ids, id), append(t.at, at)
}

// find returns the number of the thing that is named at a path in a place, or reports it missing.
// An id that could not be read has been reported already.
func (t *idTable) find(problems *jsonc.Problems, id string, in jsonc.Place, path ...any) (int, bool) {
	i, ok := t.index[id]
	if !ok && (id != "" || !in.Broken()) {
		advice := hint(*problems, id, t.ids)
		problems.Errorf(in.At(path...), "%s names missing %s %q%s", in.Subject(), t.noun, id, advice)
	}
	return i, ok
}

// Nobody reads past this many problems, and a hint costs a search of the known names.
const mostHints = 200

func hint(soFar jsonc.Problems, word string, known []string) string {
	if len(soFar) >= mostHints {
		return ""
	}
	return jsonc.Hint(word, known)
}

// or returns what an optional value points to, or its default.
func or[T any](given *T, otherwise T) T {
	if given != nil {
		return *given
	}
	return otherwise
}
