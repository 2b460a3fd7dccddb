package defs

import (
	"fmt"
	"slices"
	"strconv"

	"re2dlab/world"
)

// A Map is what the MAPINFO lumps say of how one map looks. The zero value says nothing.
type Map struct {
	Sky, SecondSky Sky
	DoubleSky      bool // the second shows through the first
	// Fog is for sectors that have none of their own, and OutsideFog for those of them under sky.
	Fog, OutsideFog Fog
	WorldPanning    bool // every side's offsets count in map units
	Lightning       bool
}

// A Sky is a picture, and the texels that it moves in a tic.
type Sky struct {
	Name  string
	Speed float64
}

// A Fog has a density from 0 to 510, of which 0 leaves it to the sector's light.
type Fog struct {
	Color   world.Color
	Density float64
}

// MapInfo gathers what several lumps say. The zero value is ready.
type MapInfo struct {
	SkyFlat      string // the flat that stands for the sky, or ""
	gameDefaults Map
	maps         map[string]Map
}

// Map returns the first of some maps that is defined, or else the game's defaults.
func (info *MapInfo) Map(names ...string) Map {
	for _, name := range names {
		if m, defined := info.maps[name]; defined {
			return m
		}
	}
	return info.gameDefaults
}

func (info *MapInfo) define(name string, m Map) {
	if info.maps == nil {
		info.maps = map[string]Map{}
	}
	info.maps[name] = m
}

// MapInfo adds a MAPINFO or ZMAPINFO lump, in the new form, the old or Hexen's.
func (r Reader) MapInfo(f File, info *MapInfo) {
	s := r.scan(f)
	defaults := info.gameDefaults
	for s.more() {
		switch s.next().keyword() {
		case "include", "#include":
			s.include()
		case "gamedefaults":
			s.properties(&info.gameDefaults)
			defaults = info.gameDefaults
		case "defaultmap":
			defaults = info.gameDefaults
			s.properties(&defaults)
		case "adddefaultmap":
			s.properties(&defaults)
		case "map":
			info.define(s.mapDefinition(defaults))
		case "gameinfo":
			s.gameInfo(info)
		case "{":
			s.skipBlock()
		}
	}
}

// UniversalMapInfo adds a UMAPINFO lump, whose maps keep what they do not give.
func (r Reader) UniversalMapInfo(f File, info *MapInfo) {
	s := r.scan(f)
	for s.more() {
		if !s.next().is("map") {
			s.skipUnknown()
			continue
		}
		name := s.name()
		m := info.Map(name)
		s.properties(&m)
		info.define(name, m)
	}
}

func (s *scanner) mapDefinition(m Map) (string, Map) {
	const hexenSpeedUnit = 256
	name := s.name()
	if s.take("lookup") || s.ahead.quoted {
		s.next() // the title
	}
	s.properties(&m)
	if number, err := strconv.Atoi(name); err == nil {
		name = fmt.Sprintf("MAP%02d", number)
		m.Sky.Speed /= hexenSpeedUnit
		m.SecondSky.Speed /= hexenSpeedUnit
	}
	return name, m
}

// The words that end a definition of the old form.
var sectionWords = []string{
	"map", "defaultmap", "adddefaultmap", "gamedefaults", "clusterdef", "episode", "clearepisodes", "skill",
	"clearskills", "gameinfo", "include",
}

// properties reads a block or, in the old form, all up to the next section.
func (s *scanner) properties(m *Map) {
	for s.more() && !slices.Contains(sectionWords, s.ahead.keyword()) {
		if s.take("{") {
			s.block(func(key string) bool { return s.property(key, m) })
			return
		}
		if !s.property(s.next().keyword(), m) {
			s.skipLine()
		}
	}
}

// block reads the keys of a block whose opening brace has been taken. It skips the values of those
// that read does not know.
func (s *scanner) block(read func(key string) (known bool)) {
	for s.inBlock() {
		key := s.next().keyword()
		if key == "{" {
			s.skipBlock()
			continue
		}
		hasValue := s.take("=")
		if !read(key) && hasValue && s.ahead.isValue() {
			s.next()
		}
		for s.take(",") && s.ahead.isValue() {
			s.next()
		}
	}
}

func (s *scanner) property(key string, m *Map) (known bool) {
	switch key {
	case "sky1", "skybox", "skytexture":
		m.Sky = s.sky()
	case "sky2":
		m.SecondSky = s.sky()
	case "doublesky":
		m.DoubleSky = true
	case "fade":
		m.Fog.Color = s.color()
	case "outsidefog":
		m.OutsideFog.Color = s.color()
	case "fogdensity":
		m.Fog.Density = s.number(0)
	case "outsidefogdensity":
		m.OutsideFog.Density = s.number(0)
	case "fadetable":
		if s.name() == "FOGMAP" {
			m.Fog.Color = world.Color{R: 128, G: 128, B: 128}
		}
	case "forceworldpanning":
		m.WorldPanning = true
	case "lightning":
		m.Lightning = true
	default:
		return false
	}
	return true
}

func (s *scanner) sky() Sky {
	sky := Sky{Name: s.name()}
	sky.Speed, _ = s.optionalNumber()
	return sky
}

func (s *scanner) gameInfo(info *MapInfo) {
	if !s.take("{") {
		return
	}
	s.block(func(key string) bool {
		if key != "skyflatname" {
			return false
		}
		info.SkyFlat = s.name()
		return true
	})
}

// IWAD returns the file that a GAMEINFO lump names as the project's IWAD, or "".
func (r Reader) IWAD(f File) string {
	s := r.scan(f)
	for s.more() {
		if s.next().is("iwad") && s.take("=") {
			return s.next().text
		}
	}
	return ""
}
