package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Source is a file and all that it includes, as they were at one moment.
type Source struct {
	Path  string            // "world.frag"
	Files []string          // Path and then the includes, missing ones too
	Texts map[string]string // of those that could be read
	Hash  string

	faults       Faults
	declarations []declaration
	rewritten    map[string]string // see BindParameters
}

// Faults returns what could not be read.
func (s *Source) Faults() Faults { return s.faults }

var includeLine = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"`)

// ReadSource reads as much as it can. An include under a false #if counts too,
// which can only recompile too much.
func ReadSource(sources fs.FS, file string) *Source {
	s := &Source{Path: file, Texts: map[string]string{}}
	if err := s.read(sources, file, nil); err != nil {
		s.faults = append(s.faults, Fault{File: file, Message: err.Error()})
	}
	var texts []string
	for _, file := range s.Files {
		texts = append(texts, s.Texts[file])
	}
	s.Hash = Hash([]byte(strings.Join(texts, "\x00")))
	return s
}

func (s *Source) read(sources fs.FS, file string, includers []string) error {
	switch {
	case !fs.ValidPath(file):
		return fmt.Errorf("%s is outside the folder of shaders", file)
	case slices.Contains(includers, file):
		return fmt.Errorf("%s includes itself, through %s", file, strings.Join(includers, ", "))
	case slices.Contains(s.Files, file):
		return nil
	}
	s.Files = append(s.Files, file)
	data, err := fs.ReadFile(sources, file)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no file %s", file)
	} else if err != nil {
		return err
	}
	// A checkout with CRLF line ends is not stale, and glslang refuses a byte-order mark in an include.
	text := strings.TrimPrefix(strings.ReplaceAll(string(data), "\r\n", "\n"), "\ufeff")
	if strings.Contains(text, "\x00") {
		return fmt.Errorf("%s is not UTF-8 text", file)
	}
	s.Texts[file] = text
	s.readParameters(file)
	for _, at := range includeLine.FindAllStringSubmatchIndex(text, -1) {
		included := path.Join(path.Dir(file), text[at[2]:at[3]])
		if err := s.read(sources, included, append(includers, file)); err != nil {
			s.faults = append(s.faults, s.faultAt(file, at[2], err.Error()))
		}
	}
	return nil
}

// FaultWhere places a fault at the first match of a pattern, or else on the main file.
func (s *Source) FaultWhere(pattern *regexp.Regexp, message string) Fault {
	for _, file := range s.Files {
		if at := pattern.FindStringIndex(s.Texts[file]); at != nil {
			return s.faultAt(file, at[0], message)
		}
	}
	return Fault{File: s.Path, Message: message}
}

func (s *Source) faultAt(file string, offset int, message string) Fault {
	before := s.Texts[file][:offset]
	column := 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	return Fault{file, 1 + strings.Count(before, "\n"), column, message}
}
