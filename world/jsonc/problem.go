// Package jsonc reads JSON as people type it, with comments, trailing commas and any
// byte-order mark, into Go structs. It reports every fault of a file in one pass, each
// with its line and column, and describes the same structs as a JSON Schema.
//
//	var v struct {
//		Radius float64 `json:"radius" is:"required,min=0"`
//	}
//	err := jsonc.Decode("lamp.json", data, &v).Err()
//
// Besides json, a field may carry these tags:
//
//	is:"required"     the key must be present
//	is:"min=0,max=1"  bounds of a number, or of each number in a list; "positive" excludes 0
//	is:"most=100"     the greatest length of a list
//	is:"one"          a list that may be written as its only element
//	is:"short"        this field takes the whole value when that is not an object
//	is:"rest"         this map takes the whole value when that is an object
//	enum:"a,b"        the strings allowed
//	noun:"room"       what messages call the elements of this list or map
//	doc:"…"           the schema's description
package jsonc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// A Source is a place in a file. Line and Column count from 1, in characters; 0 is unknown.
type Source struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

func (s Source) String() string {
	switch {
	case s.Line == 0:
		return s.File
	case s.Column == 0:
		return fmt.Sprintf("%s:%d", s.File, s.Line)
	}
	return fmt.Sprintf("%s:%d:%d", s.File, s.Line, s.Column)
}

// A Problem is one fault in a user's file. A warning does not stop the file from loading.
type Problem struct {
	Source
	Message string `json:"message"`
	Warning bool   `json:"warning,omitempty"`
	// Detail marks a warning that another one sums up. Lists of problems have it, and logs do not.
	Detail bool `json:"detail,omitempty"`
}

func (p Problem) String() string {
	text := "Re2D World: "
	if p.File != "" {
		text += p.Source.String() + ": "
	}
	if p.Warning {
		text += "warning: "
	}
	return text + p.Message
}

// Problems are the faults of one load. As an error they read one to a line.
type Problems []Problem

// Errorf adds an error.
func (ps *Problems) Errorf(at Source, format string, args ...any) {
	*ps = append(*ps, Problem{Source: at, Message: fmt.Sprintf(format, args...)})
}

// Warnf adds a warning.
func (ps *Problems) Warnf(at Source, format string, args ...any) {
	*ps = append(*ps, Problem{Source: at, Message: fmt.Sprintf(format, args...), Warning: true})
}

// Sort puts the problems in reading order.
func (ps Problems) Sort() {
	slices.SortStableFunc(ps, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
}

// Err returns ps, warnings included, if it holds an error, and nil otherwise.
func (ps Problems) Err() error {
	if slices.ContainsFunc(ps, func(p Problem) bool { return !p.Warning }) {
		return ps
	}
	return nil
}

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}

// Past these sizes a search for the likely word costs more than the hint is worth.
const (
	longestHinted = 64
	mostCompared  = 2000
)

// Hint returns `; did you mean "x"?` for the known word nearest to a misspelt one,
// or "" when none is near.
func Hint(word string, known []string) string {
	if len(word) > longestHinted {
		return ""
	}
	lower, letters := strings.ToLower(word), utf8.RuneCountInString(word)
	best, nearest := "", min(letters, 2+letters/4*2)
	for _, k := range known[:min(len(known), mostCompared)] {
		if len(k) > longestHinted {
			continue
		}
		if d := levenshtein.ComputeDistance(lower, strings.ToLower(k)); d < nearest {
			best, nearest = k, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}
