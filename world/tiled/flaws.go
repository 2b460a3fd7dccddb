package tiled

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"re2dlab/world/jsonc"
)

// maxProblems bounds the errors of one map, and its warnings.
const maxProblems = 50

func (r *reader) errorf(at jsonc.Source, format string, args ...any) {
	switch n := len(r.errors); {
	case n < maxProblems:
		r.errors.Errorf(at, format, args...)
	case n == maxProblems:
		r.errors.Errorf(at, "there are more errors, which are not listed")
	}
}

func (r *reader) warnf(at jsonc.Source, format string, args ...any) {
	switch n := len(r.m.Warnings); {
	case n < maxProblems:
		r.m.Warnings.Warnf(at, format, args...)
	case n == maxProblems:
		r.m.Warnings.Warnf(at, "there are more warnings, which are not listed")
	}
}

// A loss is a file, or a part of a picture, that is missing or damaged. Maps often name files that they
// no longer use, so it is an error only if something visible needs it.
type loss struct {
	jsonc.Problem
	missing bool
	needed  bool
}

func (r *reader) lose(at jsonc.Source, format string, args ...any) *loss {
	l := &loss{Problem: jsonc.Problem{Source: at, Message: fmt.Sprintf(format, args...)}}
	r.losses = append(r.losses, l)
	return l
}

// loseFile is lose for an error of readFile. A file that is there, and may not be read, is always an error.
func (r *reader) loseFile(at jsonc.Source, kind, name string, err error) *loss {
	l := r.lose(at, "cannot read the %s %s: %v", kind, name, err)
	l.missing = errors.Is(err, fs.ErrNotExist)
	l.needed = !l.missing
	return l
}

// reportLosses runs once all that needs a file has said so.
func (r *reader) reportLosses() {
	for _, l := range r.losses {
		if l.needed {
			r.errorf(l.Source, "%s", l.Message)
		} else {
			r.warnf(l.Source, "%s; the map is drawn without it", l.Message)
		}
	}
}

// lostTile reports whether a tile that no tileset has is explained by a loss. If the tile is visible,
// that loss is now needed.
func lostTile(sets []*Tileset, g GID, visible bool) bool {
	set := findTileset(sets, g)
	if set == nil {
		return false
	}
	l := set.lossOf(int(g.Number() - set.First))
	if l != nil && visible {
		l.needed = true
	}
	return l != nil
}

// staleTiles are the cells of a layer, or one object, whose tile is in no tileset.
type staleTiles struct {
	source jsonc.Source // of the first
	place  string
	gid    GID
	count  int
}

func (r *reader) warnOfStale(s staleTiles, sets []*Tileset) {
	r.m.StaleTiles += s.count
	if s.count == 0 || len(r.m.Warnings) > maxProblems {
		return
	}
	hint := "no tileset starts that low"
	if set := findTileset(sets, s.gid); set != nil && len(set.Tiles) > 0 {
		last := slices.Max(slices.Collect(maps.Keys(set.Tiles)))
		hint = fmt.Sprintf("%q ends at %d", set.Name, int(set.First)+last)
	} else if set != nil {
		hint = fmt.Sprintf("%q has no tiles", set.Name)
	}
	outcome := "it is left out"
	if s.count > 1 {
		outcome = fmt.Sprintf("it is left out, as are %d more in this layer", s.count-1)
	}
	r.warnf(s.source, "%s: tile %d is in no tileset (%s); %s", s.place, s.gid.Number(), hint, outcome)
}
