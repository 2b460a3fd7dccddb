// Package doom gives a map in a WAD its meaning, and says it again as a scene: sectors become
// rooms, sides their edges' materials, specials movers, slopes and solids, and things sprites and
// lights. Lengths are in map units until they go into the draft.
package doom

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"re2dlab/world"
	"re2dlab/world/convert/internal/areas"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/wad"
	"re2dlab/world/jsonc"
)

const (
	metre  = 32 // map units
	second = 35 // tics
	// farthest is the compiler's limit on x, y and h.
	farthest = world.MaxCoordinate * metre
)

type converter struct {
	*draft.Draft
	level      *wad.Level
	noMonsters bool
	art        *library

	lines   []line
	sectors []sector
	byTag   map[int][]*sector
	plan    *areas.Plan
	uses    []use
	// work counts what one record can multiply: the sectors that tags name, and their edges.
	work int
}

const maxWork = 4_000_000

// Convert converts one map of a WAD.
func Convert(in draft.Input) (*draft.Draft, error) {
	files, err := open(in)
	if err != nil {
		return nil, err
	}
	file := files[len(files)-1]
	names := file.Maps()
	name, err := choose(names, in.Map)
	if err != nil {
		return nil, err
	}
	c := &converter{Draft: draft.New(path.Base(in.Name) + " " + name), noMonsters: in.NoMonsters}
	c.Name, c.Names = name, names
	art, err := wad.NewArt(files...)
	if err != nil {
		return nil, err
	}
	c.art = newLibrary(c.Draft, art)
	if c.level, err = file.Level(name); err == nil {
		err = c.run()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if c.art.lacking == "" || slices.ContainsFunc(files, func(f *wad.File) bool { return f.Whole }) {
		return c.Draft, nil
	}
	advice := "Name the IWAD with --iwad"
	if in.IWAD != "" {
		advice = in.IWAD + ", which --iwad names, is no IWAD"
	}
	lack := fmt.Sprintf("this PWAD needs its IWAD: %s uses pictures that it does not hold, such as %q. %s", name, c.art.lacking, advice)
	if !art.HasPalette() || c.art.found == 0 {
		return nil, errors.New(lack)
	}
	c.Warn("", "%s", lack)
	return c.Draft, nil
}

// open returns the IWAD, if one is named, and then the WAD itself.
func open(in draft.Input) ([]*wad.File, error) {
	file, err := wad.Read(in.Data)
	if err != nil || in.IWAD == "" {
		return []*wad.File{file}, err
	}
	var base *wad.File
	data, err := in.From.ReadFile(in.IWAD)
	if err == nil {
		base, err = wad.Read(data)
	}
	if err != nil {
		return nil, jsonc.Problems{{Source: jsonc.Source{File: in.IWAD}, Message: "the IWAD cannot be read: " + err.Error()}}
	}
	return []*wad.File{base, file}, nil
}

func choose(names []string, wanted string) (string, error) {
	const mostListed = 100
	if len(names) == 0 {
		return "", errors.New("the WAD holds no map")
	}
	name := cmp.Or(strings.ToUpper(wanted), names[0])
	if !slices.Contains(names, name) {
		return "", fmt.Errorf("the WAD has no map %q; it has %s", wanted, strings.Join(names[:min(len(names), mostListed)], ", "))
	}
	return name, nil
}

func (c *converter) run() error {
	l := c.level
	c.Counts["linedefs"], c.Counts["sidedefs"], c.Counts["sectors"], c.Counts["things"] = len(l.Lines), len(l.Sides), len(l.Sectors), len(l.Things)
	if l.UDMF && !slices.Contains([]string{"doom", "zdoomtranslated", "hexen", "zdoom"}, l.Namespace) {
		c.Warn("", "the UDMF namespace %q is not known; its specials are read as %s numbers them", l.Namespace, map[bool]string{true: "ZDoom", false: "Doom"}[l.Hexen])
	}
	if err := c.readSectors(); err != nil {
		return err
	}
	if err := c.findAreas(); err != nil {
		return err
	}
	c.slopeSectors()
	c.readSpecials()
	c.lightSectors()
	c.addMovers()
	c.addRooms()
	c.addThinWalls()
	c.addSlabs()
	c.addThings()
	c.art.addSky(c.Name)
	c.Script = c.script()
	c.noteUnasked()
	switch {
	case c.work > maxWork:
		return fmt.Errorf("its tags name more than the limit of %d sectors and edges in all", maxWork)
	case len(c.Map.Rooms) == 0:
		return errors.New("the map has no sector that is enclosed by lines and has its ceiling above its floor")
	}
	return c.art.err
}

// noteUnasked counts the UDMF keys that nothing has read.
func (c *converter) noteUnasked() {
	note := func(kind string, n int, f wad.Fields) {
		for _, key := range f.Unasked() {
			c.Skip(place(kind, n), kind+" key "+key)
		}
	}
	for n := range c.level.Vertices {
		note("vertex", n, c.level.Vertices[n].More)
	}
	for n := range c.level.Lines {
		note("linedef", n, c.level.Lines[n].More)
	}
	for n := range c.level.Sides {
		note("sidedef", n, c.level.Sides[n].More)
	}
	for n := range c.level.Sectors {
		note("sector", n, c.level.Sectors[n].More)
	}
	for n := range c.level.Things {
		note("thing", n, c.level.Things[n].More)
	}
	for _, lump := range []string{"TEXTURES", "ANIMDEFS", "MAPINFO", "ZMAPINFO", "UMAPINFO", "DECORATE", "ZSCRIPT", "GLDEFS"} {
		if c.art.Has(lump) {
			c.Skip("", "lump "+lump)
		}
	}
}

// place names a record as editors do.
func place(kind string, n int) string { return kind + " " + strconv.Itoa(n) }

func clamp(x, lo, hi float64) float64 { return min(max(x, lo), hi) }

// metres converts a coordinate or a height that has not been checked against the limit.
func metres(units float64) float64 { return clamp(units, -farthest, farthest)/metre + 0 }
