// Package draft is what importers share: a scene as it is being put together, the tally of what
// was made, repaired and skipped, and the writing of it all as files.
//
//	d := draft.New("crypt.tmx")
//	d.Map.Rooms = append(d.Map.Rooms, draft.Room{…})
//	err := d.Finish() // d.Files is now a scene folder
package draft

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"re2dlab/world"
	"re2dlab/world/compiler"
	"re2dlab/world/jsonc"
)

// MapFile is the name of the map in the scene's folder.
const MapFile = "map.re2dmap"

// An Input is a file to convert, and the user's choices.
type Input struct {
	From       compiler.Files
	Name       string
	Data       []byte
	IsFolder   bool   // then there is no Data
	Project    string // the folder of the project that it is, or is a map of, or ""
	Map, IWAD  string
	Files      []string // further packs of art, the weakest first
	NoMonsters bool
	Relight    bool
}

// A Draft is a scene under construction.
type Draft struct {
	Map    Map
	Script string // what main.js does once it has loaded the map
	Name   string // of the map that was taken
	Names  []string

	Files    map[string][]byte
	Counts   map[string]int
	Warnings jsonc.Problems

	repairs map[string]int
	skips   map[string]string // the first place of each
	encoder encoderPool
}

// New begins a scene whose title, and whose source in messages and explanations, is source.
func New(source string) *Draft {
	return &Draft{
		Map:   Map{Version: 2, Source: source, Lenient: true, Materials: map[string]Material{}},
		Files: map[string][]byte{}, Counts: map[string]int{}, repairs: map[string]int{}, skips: map[string]string{},
	}
}

// Warn adds a warning about a place in the original, such as "linedef 12", or about all of it for "".
func (d *Draft) Warn(place, format string, args ...any) {
	d.Warnings.Warnf(jsonc.Source{File: strings.TrimSuffix(d.Map.Source+": "+place, ": ")}, format, args...)
}

// One real map has the same fault in hundreds of places, which would bury every other warning.
const mostListed = 10

// Repair counts a fault of some kind, and warns of the first few with what was done about them.
func (d *Draft) Repair(place, kind, remedy string) {
	d.Counts["repaired "+kind]++
	if d.repairs[kind]++; d.repairs[kind] <= mostListed {
		d.Warn(place, "%s; %s", kind, remedy)
	}
}

// Skip counts something that the scene leaves out. Finish warns once of each.
func (d *Draft) Skip(place, what string) {
	if d.Counts["skipped "+what]++; d.Counts["skipped "+what] == 1 {
		d.skips[what] = place
	}
}

// AddJSON adds a JSON file, laid out for reading.
func (d *Draft) AddJSON(name string, value any) (err error) {
	d.Files[name], err = marshal(value)
	return err
}

// Compile returns the world of the map so far, or nil if that has errors.
func (d *Draft) Compile() *world.World {
	files := Folder(maps.Clone(d.Files))
	files[MapFile], _ = marshal(&d.Map) // then it does not compile
	w, _ := compiler.Compile(files, MapFile)
	return w
}

// A Folder is a scene's files in memory.
type Folder map[string][]byte

// ReadFile returns a file.
func (f Folder) ReadFile(name string) ([]byte, error) { return f[name], f.Check(name) }

// Check returns an error for a file that is missing.
func (f Folder) Check(name string) error {
	if _, ok := f[name]; !ok {
		return fs.ErrNotExist
	}
	return nil
}

// Finish writes the map, main.js and project.json into Files, and completes Counts and Warnings.
func (d *Draft) Finish() error {
	for _, kind := range slices.Sorted(maps.Keys(d.repairs)) {
		if more := d.repairs[kind] - mostListed; more > 0 {
			d.Warn("", "%s: %d more are not listed", kind, more)
		}
	}
	for _, what := range slices.Sorted(maps.Keys(d.skips)) {
		if n := d.Counts["skipped "+what]; n > 1 {
			d.Warn(d.skips[what], "skipped %s, here and in %d more places", what, n-1)
		} else {
			d.Warn(d.skips[what], "skipped %s", what)
		}
	}
	m := &d.Map
	maps.Copy(d.Counts, map[string]int{
		"rooms": len(m.Rooms), "solids": len(m.Solids), "walls": len(m.Walls), "movers": len(m.Movers),
		"lights": len(m.Lights), "sprites": len(m.Sprites), "materials": len(m.Materials),
	})
	d.Files["main.js"] = fmt.Appendf(nil, "$.re2dWorld.load(%q);\n%s", MapFile, d.Script)
	if err := d.AddJSON("project.json", map[string]string{"title": m.Source}); err != nil {
		return err
	}
	return d.AddJSON(MapFile, m)
}
