package jsonc

import (
	"bytes"
	"reflect"
)

// The syntax tree of a smaller file fits in a few hundred megabytes. Such a file is parsed however
// long its lists are, so that all its faults are reported together.
const largeFile = 4 << 20

const tooLongMessage = "%s has %d entries; the limit is %d"

// listLimits returns the greatest length of each list of a struct that has one, by its key.
func listLimits(t reflect.Type) map[string]int {
	if t.Kind() != reflect.Struct {
		return nil
	}
	limits := map[string]int{}
	for _, f := range layoutOf(t).fields {
		if f.most > 0 {
			limits[f.key] = f.most
		}
	}
	return limits
}

// checkLengths reports the lists of the outermost object that pass their limits, without parsing
// the text. It returns whether there are none.
func (d *document) checkLengths(limits map[string]int, problems *Problems) bool {
	ok := true
	var key string
	var depth, listStart, entries int
	var previous byte
	for i := 0; i < len(d.text); i = tokenEnd(d.text, i) {
		c := d.text[i]
		if c <= ' ' || c == '/' {
			continue
		}
		if depth == 2 && (previous == '[' || previous == ',') && c != ']' {
			entries++
		}
		previous = c
		switch c {
		case '"':
			if depth == 1 {
				key = string(bytes.Trim(d.text[i:tokenEnd(d.text, i)], `"`))
			}
		case '[', '{':
			depth++
			if depth == 2 {
				listStart = i
				entries = 0
			}
		case ']', '}':
			depth--
			limit, limited := limits[key]
			if depth == 1 && c == ']' && limited && entries > limit {
				problems.Errorf(d.source(listStart), tooLongMessage, key, entries, limit)
				ok = false
			}
		}
	}
	return ok
}

// tokenEnd returns the offset after the string or comment that starts at i, or else after that byte.
// One that is not closed ends with the text.
func tokenEnd(text []byte, i int) int {
	switch text[i] {
	case '"':
		for i++; i < len(text) && text[i] != '"'; i++ {
			if text[i] == '\\' {
				i++
			}
		}
	case '/':
		end := "\n"
		if bytes.HasPrefix(text[i:], []byte("/*")) {
			end = "*/"
			i += 2
		}
		length := bytes.Index(text[i:], []byte(end))
		if length < 0 {
			return len(text)
		}
		return i + length + len(end)
	}
	return min(i+1, len(text))
}
