// Package mention tells which files and names a scene's text speaks of, without running it. Scripts
// often compute names, so the start of one counts too.
//
//	var m mention.Set
//	m.AddScript("main.js", []byte(`load("art/walk_" + i + ".png")`))
//	m.File("art/walk_3.png") // true
package mention

import (
	"bytes"
	"encoding/json"
	"html"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// A Set is the strings of some scripts and data files. The zero value is empty.
type Set struct {
	files      map[string]bool // each string as a path from its own file
	words      map[string]bool // the last part of each of a script's strings
	pathStarts []string        // what a script may complete to a path
	wordStarts []string        // or to a name
}

// token matches a comment, or a string in any of JavaScript's quotes.
var token = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|` +
	"`(?:[^`\\\\]|\\\\.)*`")

// EachString calls visit with each string of a script, a JSON file or an XML file, and with where
// it starts and ends in the text, quotes included.
func EachString(text []byte, visit func(value string, start, end int)) {
	isXML := bytes.HasPrefix(bytes.TrimSpace(text), []byte("<"))
	for _, at := range token.FindAllIndex(text, -1) {
		if text[at[0]] == '/' {
			continue
		}
		value := string(text[at[0]+1 : at[1]-1])
		if isXML {
			value = html.UnescapeString(value)
		} else if strings.Contains(value, `\`) {
			_ = json.Unmarshal([]byte(`"`+value+`"`), &value) // one with an escape that JSON lacks stays as typed
		}
		visit(value, at[0], at[1])
	}
}

// AddData notes the strings of a map or another data file, each of which can name only one file.
func (s *Set) AddData(name string, content []byte) {
	text, _ := jsonc.Text(content) // what is no text names nothing
	EachString(text, func(value string, _, _ int) { s.addFile(name, value) })
}

func (s *Set) addFile(from, value string) {
	if s.files == nil {
		s.files, s.words = map[string]bool{}, map[string]bool{}
	}
	s.files[norm.NFC.String(world.Beside(from, value))] = true
}

// substitution matches a template's ${…}.
var substitution = regexp.MustCompile(`\$\{[^}]*\}`)

// AddScript notes the strings of a script.
func (s *Set) AddScript(name string, content []byte) {
	text, _ := jsonc.Text(content) // likewise
	EachString(text, func(value string, start, end int) {
		pieces := []string{value}
		if text[start] == '`' {
			pieces = substitution.Split(value, -1)
			for _, code := range substitution.FindAllString(value, -1) {
				s.AddScript(name, []byte(code))
			}
		}
		continued := len(pieces) > 1 || bytes.HasPrefix(bytes.TrimSpace(text[end:]), []byte("+"))
		s.addString(name, pieces[0], continued)
		s.words[norm.NFC.String(path.Base(pieces[len(pieces)-1]))] = true
	})
}

func (s *Set) addString(script, value string, continued bool) {
	value = norm.NFC.String(strings.ReplaceAll(value, `\`, "/"))
	s.addFile(script, value)
	s.words[value] = true
	if value == "" {
		return
	}
	if continued {
		s.wordStarts = append(s.wordStarts, value)
	}
	start := world.Beside(script, value)
	switch {
	case strings.HasSuffix(value, "/"):
		s.pathStarts = append(s.pathStarts, strings.TrimPrefix(start+"/", "./"))
	case continued || strings.Contains(value, "/"):
		s.pathStarts = append(s.pathStarts, start)
	default:
		s.pathStarts = append(s.pathStarts, start+"/")
	}
}

// File reports whether the text names a file, a folder above it, or the start of its path.
func (s *Set) File(name string) bool {
	name = norm.NFC.String(name)
	return s.files[name] || startsWithAny(name, s.pathStarts)
}

// MayLoad is File, and also true where a script has the file's own name, with or without its
// extension: another script may put the folder before it.
func (s *Set) MayLoad(name string) bool {
	base := norm.NFC.String(path.Base(name))
	stem, _, _ := strings.Cut(base, ".")
	return s.File(name) || s.words[base] || stem != "" && s.words[stem]
}

// Word reports whether a script has a name, or computes one from the start of it.
func (s *Set) Word(name string) bool {
	name = norm.NFC.String(name)
	return s.words[name] || startsWithAny(name, s.wordStarts)
}

func startsWithAny(name string, starts []string) bool {
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(name, start) })
}
