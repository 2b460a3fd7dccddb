package wad

import (
	"math"
	"slices"
	"strings"
)

// Fields are the keys of a UDMF block, in lower case. They remember which have been asked for.
// A binary record has none.
type Fields []field

type field struct {
	key, text string
	number    float64 // true is 1
	asked     bool
}

func (f Fields) find(key string) (found *field) {
	for i := range f {
		if f[i].key == key {
			f[i].asked, found = true, &f[i]
		}
	}
	return found
}

// Has reports whether a key is given.
func (f Fields) Has(key string) bool { return f.find(key) != nil }

// Number returns a key's value, or its default.
func (f Fields) Number(key string, otherwise float64) float64 {
	if found := f.find(key); found != nil {
		return found.number
	}
	return otherwise
}

// Int is Number for a whole one.
func (f Fields) Int(key string, otherwise int) int {
	return int(min(max(f.Number(key, float64(otherwise)), math.MinInt32), math.MaxUint32))
}

// Flag reports whether a key is true.
func (f Fields) Flag(key string) bool { return f.Number(key, 0) != 0 }

// Text returns a key's string, or "".
func (f Fields) Text(key string) string {
	if found := f.find(key); found != nil {
		return found.text
	}
	return ""
}

// These keys bear on playing and editing, and not on how a map looks.
var unseen = []string{
	"ambush", "arg", "block", "checkswitchrange", "class", "comment", "coop", "countsecret", "damage", "dm", "dontdraw", "firstsideonly",
	"friend", "gravity", "id", "impact", "locknumber", "mapped", "missilecross", "monster", "passuse", "player", "anycross",
	"repeatspecial", "secret", "silent", "skill", "soundsequence", "standing", "strifeally", "user_", "clipmidtex",
}

// Unasked lists the keys that are set, may change how the map looks, and have not been asked for.
func (f Fields) Unasked() (keys []string) {
	for _, one := range f {
		begins := func(prefix string) bool { return strings.HasPrefix(one.key, prefix) }
		if !one.asked && (one.number != 0 || one.text != "") && !slices.ContainsFunc(unseen, begins) {
			keys = append(keys, one.key)
		}
	}
	return keys
}
