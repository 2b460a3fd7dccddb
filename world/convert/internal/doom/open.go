package doom

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/pack"
	"re2dlab/world/jsonc"
)

// A source is a map, and all the packs that it takes its art from.
type source struct {
	packs   pack.Stack
	ignored []pack.Fault
	file    *pack.Pack // the WAD that holds the map
	name    string
	marker  string // the map's name in that WAD
	names   []string
}

// open reads the IWAD, the further packs in their order, and last the level's own.
func open(in draft.Input) (*source, error) {
	loader := &pack.Loader{From: in.From, GameNames: gameNames(nil)}
	s := &source{}
	add := func(name, what string) error {
		more, err := loader.Open(name)
		if err != nil {
			message := what + " cannot be read: " + err.Error()
			return jsonc.Problems{{Source: jsonc.Source{File: name}, Message: message}}
		}
		s.packs = append(s.packs, more...)
		return nil
	}
	if in.IWAD != "" {
		if err := add(in.IWAD, "the IWAD"); err != nil {
			return nil, err
		}
		loader.GameNames, loader.HasIWAD = gameNames(s.packs), true
	}
	for _, name := range in.Files {
		if err := add(name, "the pack that --file names"); err != nil {
			return nil, err
		}
	}
	if in.Project != "" && !in.IsFolder {
		if err := add(in.Project, "the map's project"); err != nil {
			return nil, err
		}
	}
	own, err := openOwn(loader, in)
	if err != nil {
		return nil, err
	}
	s.packs = append(s.packs, own...)
	s.ignored = loader.Ignored
	return s, s.choose(listMaps(own, in), in.Map)
}

func openOwn(loader *pack.Loader, in draft.Input) (pack.Stack, error) {
	if in.IsFolder {
		return loader.Open(in.Name)
	}
	return loader.OpenFile(in.Name, in.Data)
}

// A candidate is a map in a WAD that is open, or a whole WAD in a maps folder.
type candidate struct {
	name, marker string
	pack         *pack.Pack
	entry        *pack.Entry
}

// listMaps returns the maps of a level's own packs. A project's map is called as its file is.
func listMaps(own pack.Stack, in draft.Input) (all []candidate) {
	for _, p := range own {
		for i, e := range p.Maps {
			all = append(all, candidate{name: e.Stem, pack: p, entry: &p.Maps[i]})
		}
		if p.WAD == nil || in.IsFolder && p.WAD.Whole {
			continue
		}
		for _, marker := range p.WAD.Maps() {
			all = append(all, candidate{name: marker, marker: marker, pack: p})
		}
	}
	if len(all) == 1 && in.Project != "" && !in.IsFolder {
		all[0].name = strings.ToUpper(strings.TrimSuffix(path.Base(in.Name), path.Ext(in.Name)))
	}
	return all
}

// choose takes the wanted map, or else the first. Of several with one name the last counts,
// but one in a maps folder beats a WAD's, which is likely to be an old build.
func (s *source) choose(all []candidate, wanted string) error {
	const mostListed = 100
	kind := "WAD"
	if len(all) > 0 && all[0].entry != nil || len(all) == 0 && s.packs[len(s.packs)-1].WAD == nil {
		kind = "project"
	}
	if len(all) == 0 {
		return errors.New("the " + kind + " holds no map; to take pictures from it, name it with --file")
	}
	byName := map[string]*candidate{}
	for i, c := range all {
		earlier := byName[c.name]
		if earlier == nil {
			s.names = append(s.names, c.name)
		}
		if earlier == nil || earlier.entry == nil || c.entry != nil {
			byName[c.name] = &all[i]
		}
	}
	name := cmp.Or(strings.ToUpper(wanted), firstMap(s.names))
	c := byName[name]
	if c == nil && all[0].marker == name {
		c = &all[0]
	}
	if c == nil {
		listed := strings.Join(s.names[:min(len(s.names), mostListed)], ", ")
		return fmt.Errorf("the %s has no map %q; it has %s", kind, wanted, listed)
	}
	return s.take(c)
}

// firstMap passes over the map that is only the backdrop of a game's menu.
func firstMap(names []string) string {
	first := slices.IndexFunc(names, func(name string) bool { return name != "TITLEMAP" })
	return names[max(first, 0)]
}

func (s *source) take(c *candidate) (err error) {
	s.name, s.marker, s.file = c.name, c.marker, c.pack
	if c.entry == nil {
		return nil
	}
	s.file, err = c.pack.OpenMap(*c.entry)
	if err != nil {
		return err
	}
	markers := s.file.WAD.Maps()
	if len(markers) == 0 {
		return fmt.Errorf("%s holds no map", c.entry.Place)
	}
	s.marker = markers[max(slices.Index(markers, c.name), 0)]
	s.packs = append(s.packs, s.file)
	return nil
}
