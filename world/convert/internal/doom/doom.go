// Package doom gives a map in a WAD, a PK3 or a project's folder its meaning, and says it again as a
// scene: sectors become rooms, sides their edges' materials, specials movers, slopes and solids, and
// things sprites and lights. Lengths are in map units until they go into the draft.
package doom

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"re2dlab/world"
	"re2dlab/world/convert/internal/areas"
	"re2dlab/world/convert/internal/art"
	"re2dlab/world/convert/internal/defs"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/pack"
	"re2dlab/world/convert/internal/wad"
)

const (
	metre  = 32 // map units
	second = 35 // tics
	// farthest is the compiler's limit on x, y and h.
	farthest = world.MaxCoordinate * metre
)

type converter struct {
	*draft.Draft
	*report
	*source
	in       draft.Input
	level    *wad.Level
	info     defs.Map
	skyFlats []string
	player   player
	art      *library

	lines     []line
	sectors   []sector
	byTag     map[int][]*sector
	linesByID map[int][]*line
	plan      *areas.Plan
	uses      []use
	start     *sector // that the player starts in, or nil
	// work counts what one record can multiply: the sectors and lines that tags name, and their edges.
	work int
}

const maxWork = 4_000_000

// Convert converts one map of a WAD, an archive or a project's folder.
func Convert(in draft.Input) (*draft.Draft, error) {
	from, err := open(in)
	if err != nil {
		return nil, err
	}
	d := draft.New(strings.TrimLeft(path.Base(in.Name)+" ", ". ") + from.name)
	d.Name, d.Names = from.name, from.names
	c := &converter{Draft: d, report: newReport(d), source: from, in: in}
	c.level, err = from.file.WAD.Level(from.marker)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", from.name, err)
	}
	if err := c.readDefinitions(); err != nil {
		return nil, err
	}
	if err := c.run(); err != nil {
		return nil, fmt.Errorf("%s: %w", from.name, err)
	}
	if err := c.checkArt(); err != nil {
		return nil, err
	}
	c.finish()
	return d, nil
}

func (c *converter) readDefinitions() error {
	for _, f := range c.ignored {
		c.fault(f.Place, f.Message)
	}
	info := defs.NewLumps(c.packs, c.fault).AllMapInfo()
	c.info = info.Map(c.name, c.marker)
	c.skyFlats = []string{doomSky, hexenSky, strifeSky}
	if info.SkyFlat != "" {
		c.skyFlats = append(c.skyFlats, info.SkyFlat)
	}
	c.player = playerOf(c.level, c.packs)
	pictures, err := art.New(c.packs, art.Options{Classic: isClassic(c.level, c.packs), Warn: c.fault})
	if err != nil {
		return err
	}
	c.art = newLibrary(c.Draft, c.report, pictures)
	return nil
}

// checkArt refuses a map that has none of its pictures for want of an IWAD, and warns of one that lacks some.
func (c *converter) checkArt() error {
	if c.art.lacking == "" {
		return nil
	}
	if c.packs.HasIWAD() {
		c.advice = ". --file adds a WAD, PK3 or folder that has them"
		return nil
	}
	what, advice := "PWAD", "Name the IWAD with --iwad, and other packs with --file"
	if slices.ContainsFunc(c.packs, func(p *pack.Pack) bool { return p.WAD == nil }) {
		what = "project"
	}
	if wanted := c.wantedIWAD(); c.in.IWAD != "" {
		advice = c.in.IWAD + ", which --iwad names, is no IWAD"
	} else if wanted != "" {
		advice += fmt.Sprintf("; its GAMEINFO asks for %.40q", wanted)
	}
	const message = "this %s needs its IWAD: %s uses pictures that it does not hold, such as %.80q. %s"
	lack := fmt.Sprintf(message, what, c.name, c.art.lacking, advice)
	if c.art.found == 0 {
		return errors.New(lack)
	}
	c.Warn("", "%s", lack)
	return nil
}

func (c *converter) wantedIWAD() (name string) {
	lumps := defs.NewLumps(c.packs, c.fault)
	for _, f := range lumps.Files(c.packs.Lumps("GAMEINFO")) {
		name = lumps.IWAD(f)
	}
	return name
}

func (c *converter) run() error {
	l := c.level
	c.Counts["linedefs"], c.Counts["sidedefs"] = len(l.Lines), len(l.Sides)
	c.Counts["sectors"], c.Counts["things"] = len(l.Sectors), len(l.Things)
	c.checkNamespace()
	if err := c.readSectors(); err != nil {
		return err
	}
	if err := c.findAreas(); err != nil {
		return err
	}
	c.slopeSectors()
	c.readSpecials()
	c.lightSectors()
	c.omitControlSectors()
	c.addMovers()
	c.openSectors()
	horizons := c.findHorizons()
	c.addRooms(groundOf(horizons))
	c.addThinWalls()
	c.addSlabs()
	c.addHorizons(horizons)
	switch {
	case c.work > maxWork:
		return fmt.Errorf("its tags name more than the limit of %d sectors and edges in all", maxWork)
	case len(c.Map.Rooms) == 0:
		return errors.New("the map has no sector that is enclosed by lines and has its ceiling above its floor")
	}
	c.addThings()
	sky, skyScript := c.addSkies(horizons)
	if c.in.Relight {
		c.addSun(sky)
	}
	c.Script = c.player.script() + c.script() + skyScript
	c.countKeys()
	c.countLumps()
	return c.art.err
}

func (c *converter) checkNamespace() {
	l := c.level
	if !l.UDMF || slices.Contains([]string{"doom", "zdoomtranslated", "hexen", "zdoom", "dsda"}, l.Namespace) {
		return
	}
	numbers := "Doom"
	if l.Hexen {
		numbers = "ZDoom"
	}
	c.Warn("", "the UDMF namespace %.40q is not known; its specials are read as %s numbers them", l.Namespace, numbers)
}

// spend counts work, and reports whether it is within the limit.
func (c *converter) spend(work int) bool {
	c.work += work
	return c.work <= maxWork
}

func clamp(x, lo, hi float64) float64 { return min(max(x, lo), hi) }

// metres converts a coordinate or a height that has not been checked against the limit.
func metres(units float64) float64 { return clamp(units, -farthest, farthest)/metre + 0 }
