// Package mapedit makes small changes to the text of a .re2dmap. It does not check them: compile the result.
package mapedit

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// A Map is the text of a map.
type Map struct{ *jsonc.Editor }

// An Entry is one element of a list of the map, such as its third room.
type Entry struct {
	Kind  world.Kind
	Index int
}

func listOf(kind world.Kind) string { return kind.String() + "s" }

// Path returns the path of the entry, or of a value in it.
func (e Entry) Path(inside ...any) []any { return append([]any{listOf(e.Kind), e.Index}, inside...) }

func (m Map) entries(kind world.Kind) []Entry {
	all := make([]Entry, m.Len(listOf(kind)))
	for i := range all {
		all[i] = Entry{kind, i}
	}
	return all
}

// String returns the text that a key of an entry has, or "".
func (m Map) String(e Entry, key string) (text string) {
	m.Get(&text, e.Path(key)...)
	return text
}

// Object returns the name that an entry has in the compiled map. A light or sprite without an id has none.
func (m Map) Object(e Entry) world.Object {
	id := m.String(e, "id")
	if id == "" && e.Kind != world.KindLight && e.Kind != world.KindSprite {
		id = "#" + strconv.Itoa(e.Index+1)
	}
	return world.Object{Kind: e.Kind, ID: id}
}

// Find returns the entry of an object with an id.
func (m Map) Find(o world.Object) (Entry, bool) {
	index := slices.IndexFunc(m.entries(o.Kind), func(e Entry) bool { return m.Object(e).ID == o.ID })
	return Entry{o.Kind, index}, index >= 0 && o.ID != ""
}

// shortKeys has the groups that may be written as one value, with the key that this stands for.
var shortKeys = map[string]string{"light": "level"}

// SetProperty gives a value to a property, such as "radius" or "light.level", of what is at a path.
func SetProperty(e *jsonc.Editor, path []any, property string, value any) error {
	key, inner, grouped := strings.Cut(property, ".")
	path = append(slices.Clip(path), key)
	if !grouped {
		return e.Set(literal(value), path...)
	}
	if short := e.Text(path...); !e.IsObject(path...) {
		if inner == shortKeys[key] {
			return e.Set(literal(value), path...)
		}
		if short != "" {
			if err := e.Set(object(shortKeys[key], raw(short)), path...); err != nil {
				return err
			}
		}
	}
	return SetProperty(e, path, inner, value)
}

// Set gives a key of an entry a value. With "" it leaves the key out. A face keeps its offset and angle,
// and what names a room or solid follows its id.
func (m Map) Set(e Entry, key string, value any) error {
	switch {
	case value == "":
		return m.Remove(e.Path(key)...)
	case key == "id":
		if err := m.renameUses(e, literal(value)); err != nil {
			return err
		}
	case IsFace(key) && m.IsObject(e.Path(key)...):
		return m.Editor.Set(literal(value), e.Path(key, "material")...)
	}
	return SetProperty(m.Editor, e.Path(), key, value)
}

// IsFace reports whether a key takes the name of a material.
func IsFace(key string) bool { return strings.HasSuffix(strings.ToLower(key), "material") }

// Face returns the material that a key of an entry names, or "".
func (m Map) Face(e Entry, key string) (name string) {
	if !m.Get(&name, e.Path(key)...) {
		m.Get(&name, e.Path(key, "material")...)
	}
	return name
}

func (m Map) renameUses(e Entry, to string) error {
	for _, path := range m.usesOf(e) {
		if err := m.Editor.Set(to, path...); err != nil {
			return err
		}
	}
	return nil
}

// usesOf returns the paths of the values that name a room or a solid.
func (m Map) usesOf(e Entry) (paths [][]any) {
	id := m.String(e, "id")
	look := func(in world.Kind, key string) {
		for _, other := range m.entries(in) {
			candidates := [][]any{other.Path(key)}
			for i := range m.Len(other.Path(key)...) {
				candidates = append(candidates, other.Path(key, i))
			}
			for _, path := range candidates {
				var named string
				if m.Get(&named, path...) && named == id {
					paths = append(paths, path)
				}
			}
		}
	}
	if e.Kind == world.KindRoom || e.Kind == world.KindSolid {
		look(world.KindMover, e.Kind.String())
	}
	if e.Kind == world.KindRoom {
		look(world.KindRoom, "in")
		look(world.KindOpening, "between")
	}
	return paths
}

// MoverOf returns the mover of a room or solid, if it has one.
func (m Map) MoverOf(e Entry) (Entry, bool) {
	for _, path := range m.usesOf(e) {
		if path[0] == listOf(world.KindMover) {
			return Entry{world.KindMover, path[1].(int)}, true
		}
	}
	return Entry{}, false
}

// Delete takes an entry out of the map, with its mover.
func (m Map) Delete(e Entry) error {
	if mover, ok := m.MoverOf(e); ok {
		if err := m.Remove(mover.Path()...); err != nil {
			return err
		}
	}
	return m.Remove(e.Path()...)
}

// raw is JSON that is to be written as it is.
type raw string

// literal writes a value as the maps in the manual do.
func literal(value any) string {
	switch v := value.(type) {
	case raw:
		return string(v)
	case float64:
		const digits = 1e6 // drops what sums have added
		return strconv.FormatFloat(math.Round(v*digits)/digits+0, 'f', -1, 64)
	case [2]float64:
		return fmt.Sprintf("[%s, %s]", literal(v[0]), literal(v[1]))
	case world.Vec2:
		return fmt.Sprintf("[%s,%s]", literal(v.X), literal(v.Y))
	case []world.Vec2:
		var points []string
		for _, p := range v {
			points = append(points, literal(p))
		}
		return "[" + strings.Join(points, ", ") + "]"
	}
	return jsonc.Literal(value)
}

// object writes keys and values in turn, without those whose value is empty.
func object(pairs ...any) string {
	var members []string
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" && pair[1] != raw("") {
			members = append(members, jsonc.Literal(pair[0])+": "+literal(pair[1]))
		}
	}
	return "{" + strings.Join(members, ", ") + "}"
}
