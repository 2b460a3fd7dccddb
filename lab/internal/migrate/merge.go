package migrate

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"re2dlab/world"
)

// idMark starts the name of what has an id. What has none is known by all that it is.
const idMark = "#"

func lightName(l world.Light) string {
	if l.ID != "" {
		return idMark + l.ID
	}
	return fmt.Sprint(l.Props())
}

func spriteName(s world.Sprite) string {
	if s.ID != "" {
		return idMark + s.ID
	}
	return fmt.Sprint(s.At.XY(), s.Character, s.Material)
}

// SameLight returns the key that a light of one state has in another, or 0.
func SameLight(from, to *world.State, key world.Key) world.Key {
	i := slices.IndexFunc(from.Lights, func(l world.Light) bool { return l.Key == key })
	if i < 0 {
		return 0
	}
	name := lightName(from.Lights[i])
	for _, l := range to.Lights {
		if lightName(l) == name {
			return l.Key
		}
	}
	return 0
}

// A listKind says how to merge lists of lights, or of sprites.
type listKind[T comparable] struct {
	name   func(T) string
	key    func(*T) *world.Key
	settle func(now, was *T) // if set, it sees each that a script has made or changed
}

// merge merges the items of the next map with the running ones, and notes the keys of the map's.
func (k listKind[T]) merge(m *migration, base, running, next []T) (merged []T) {
	keep := func(now, was T, changed bool) {
		if k.settle != nil && changed {
			k.settle(&now, &was)
		}
		merged = append(merged, now)
	}
	baseByName := map[string][]T{}
	fromMap := map[world.Key]bool{}
	names := k.laterNames(base, next)
	for i, item := range base {
		key := k.key(&item)
		*key = m.keys[*key-1]
		fromMap[*key] = true
		baseByName[names[i]] = append(baseByName[names[i]], item)
	}
	runningByKey := map[world.Key]T{}
	takenByScript := map[string]bool{} // ids
	for _, item := range running {
		runningByKey[*k.key(&item)] = item
		if !fromMap[*k.key(&item)] {
			takenByScript[k.name(item)] = strings.HasPrefix(k.name(item), idMark)
			keep(item, item, true)
		}
	}
	for _, item := range next {
		name, key := k.name(item), k.key(&item)
		if same := baseByName[name]; len(same) > 0 {
			baseByName[name] = same[1:]
			*key = *k.key(&same[0])
			if now, ok := runningByKey[*key]; ok { // else a script has removed it
				keep(merge(same[0], now, item), now, now != same[0])
			}
		} else {
			*key = m.next.NewKey()
			if !takenByScript[name] {
				merged = append(merged, item)
			}
		}
		m.nextKeys = append(m.nextKeys, *key)
	}
	slices.SortFunc(merged, func(a, b T) int { return cmp.Compare(*k.key(&a), *k.key(&b)) })
	return merged
}

// laterNames returns the name that each item of base has in next. Where the lists are as long, an item
// without an id that has been edited is known by its place in them.
func (k listKind[T]) laterNames(base, next []T) []string {
	names := make([]string, len(base))
	inBase, inNext := map[string]bool{}, map[string]bool{}
	for i, item := range base {
		names[i] = k.name(item)
		inBase[names[i]] = true
	}
	if len(base) != len(next) {
		return names
	}
	for _, item := range next {
		inNext[k.name(item)] = true
	}
	for i, item := range next {
		before, after := names[i], k.name(item)
		hasID := strings.HasPrefix(before, idMark) || strings.HasPrefix(after, idMark)
		if !inNext[before] && !inBase[after] && !hasID {
			names[i] = after
		}
	}
	return names
}

// merge returns next with each value in which running differs from base.
func merge[T any](base, running, next T) T {
	mergeValue(reflect.ValueOf(base), reflect.ValueOf(running), reflect.ValueOf(&next).Elem())
	return next
}

func mergeValue(base, running, next reflect.Value) {
	if !next.CanSet() || base.Equal(running) {
		return
	}
	if next.Kind() != reflect.Struct || next.Type() == reflect.TypeFor[world.Color]() {
		next.Set(running)
		return
	}
	for i := range next.NumField() {
		mergeValue(base.Field(i), running.Field(i), next.Field(i))
	}
}
