package wad

import (
	"iter"
	"math"
)

// Fields are the keys of a UDMF block, in lower case. They remember which have been asked for, so
// that a record keeps only those that it has no field of its own for. A binary record has none.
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

// All yields each key with its number, which is NaN for a string that is not empty.
func (f Fields) All() iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		for _, one := range f {
			number := one.number
			if one.text != "" {
				number = math.NaN()
			}
			if !yield(one.key, number) {
				return
			}
		}
	}
}
