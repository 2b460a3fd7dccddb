// Package defs reads the text lumps that define pictures and maps: TEXTURES, ANIMDEFS and the kinds of
// MAPINFO. A fault in one never refuses it: the reader warns with its line, and goes on.
//
//	textures := defs.Reader{Include: open, Warn: warn}.Textures(defs.File{Name: "textures.txt", Text: text})
package defs

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"re2dlab/world/jsonc"
)

// A File is the text of a lump, and its name for messages.
type File struct {
	Name string
	Text []byte
}

// A Reader reads lumps.
type Reader struct {
	Include func(name string) (File, error)
	Warn    func(place, message string)
}

// maxBytes bounds a lump together with all that it includes. The largest real ones have 1 MB.
const maxBytes = 16 << 20

// A token is a word, a string or one of the marks. At the end of the text it is the zero value.
type token struct {
	text   string
	quoted bool
	file   string
	line   int
}

const marks = "{}=,"

func (t token) is(word string) bool { return !t.quoted && strings.EqualFold(t.text, word) }

// keyword returns a word or a mark in lower case, and "" for a string.
func (t token) keyword() string {
	if t.quoted {
		return ""
	}
	return strings.ToLower(t.text)
}

func (t token) isValue() bool { return t.quoted || t.text != "" && !strings.Contains(marks, t.text) }

func (t token) place() string { return t.file + " line " + strconv.Itoa(t.line) }

// A lexer cuts one file into tokens.
type lexer struct {
	file, rest string
	line       int
	depth      int // of braces
}

// skipSpace also skips comments. Outside braces a semicolon starts one, as in Hexen's lumps.
func (l *lexer) skipSpace() {
	for l.rest != "" {
		length := 1
		switch {
		case strings.HasPrefix(l.rest, "//"), l.rest[0] == ';' && l.depth == 0:
			comment, _, _ := strings.Cut(l.rest, "\n")
			length = len(comment)
		case strings.HasPrefix(l.rest, "/*"):
			_, after, _ := strings.Cut(l.rest[2:], "*/")
			length = len(l.rest) - len(after)
		case l.rest[0] > ' ' && l.rest[0] != ';':
			return
		}
		l.skip(length)
	}
}

func (l *lexer) skip(length int) {
	l.line += strings.Count(l.rest[:length], "\n")
	l.rest = l.rest[length:]
}

func (l *lexer) next() (t token, ok bool) {
	l.skipSpace()
	if l.rest == "" {
		return token{}, false
	}
	t = token{file: l.file, line: l.line, quoted: l.rest[0] == '"'}
	length := 1
	switch {
	case t.quoted:
		length = stringLength(l.rest)
	case l.rest[0] == '{':
		l.depth++
	case l.rest[0] == '}':
		l.depth = max(l.depth-1, 0)
	case !strings.Contains(marks, l.rest[:1]):
		length = wordLength(l.rest)
	}
	t.text = l.rest[:length]
	if t.quoted {
		t.text = strings.TrimSuffix(t.text[1:], `"`)
	}
	l.skip(length)
	return t, true
}

func stringLength(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] == '"' {
			return i + 1
		}
		// A backslash is also a letter of a sprite's name, and so is only taken to hide a quote.
		if strings.HasPrefix(text[i:], `\"`) {
			i++
		}
	}
	return len(text)
}

func wordLength(text string) int {
	for i := 1; i < len(text); i++ {
		comment := strings.HasPrefix(text[i:], "//") || strings.HasPrefix(text[i:], "/*")
		if text[i] <= ' ' || strings.IndexByte(marks+`";`, text[i]) >= 0 || comment {
			return i
		}
	}
	return len(text)
}

// A scanner gives the tokens of a file and of those that it includes.
type scanner struct {
	Reader
	lexers   []*lexer // the innermost last
	included map[string]bool
	bytes    int
	ahead    token
	last     token
}

func (r Reader) scan(f File) *scanner {
	s := &scanner{Reader: r, included: map[string]bool{}}
	s.push(f)
	s.next()
	return s
}

// push goes on with a file, unless that has been read already. So no circle of files is followed.
func (s *scanner) push(f File) {
	if s.included[f.Name] {
		return
	}
	s.included[f.Name] = true
	s.bytes += len(f.Text)
	if s.bytes > maxBytes {
		s.Warn(f.Name, fmt.Sprintf("the definitions pass the limit of %d MB; the file is left out", maxBytes>>20))
		return
	}
	text, _ := jsonc.Text(f.Text) // what does not decode stays as it is
	// Text that is pasted from a web page has no-break spaces.
	rest := strings.ReplaceAll(strings.ToValidUTF8(string(text), "?"), "\u00a0", " ")
	s.lexers = append(s.lexers, &lexer{file: f.Name, rest: rest, line: 1})
}

// include goes on with the file that the next token names.
func (s *scanner) include() {
	if !s.ahead.isValue() {
		s.expected("a file's name")
		return
	}
	f, err := s.Include(s.ahead.text)
	if err == nil {
		s.push(f)
	} else {
		s.Warn(s.ahead.place(), fmt.Sprintf("%.200q cannot be included: %v", s.ahead.text, err))
	}
	s.next()
}

func (s *scanner) more() bool { return s.ahead != token{} }

func (s *scanner) next() token {
	taken := s.ahead
	if s.more() {
		s.last = taken
	}
	s.ahead = token{}
	for len(s.lexers) > 0 {
		if t, ok := s.lexers[len(s.lexers)-1].next(); ok {
			s.ahead = t
			break
		}
		s.lexers = s.lexers[:len(s.lexers)-1]
	}
	return taken
}

// take skips a word or a mark if it comes next.
func (s *scanner) take(word string) bool {
	found := s.ahead.is(word)
	if found {
		s.next()
	}
	return found
}

func (s *scanner) expected(what string) {
	if s.more() {
		s.Warn(s.ahead.place(), fmt.Sprintf("expected %s, not %.40q", what, s.ahead.text))
	} else {
		s.Warn(s.last.place(), "the text ends where "+what+" should be")
	}
}

// name reads a name in upper case, or warns and returns "".
func (s *scanner) name() string {
	if !s.ahead.isValue() {
		s.expected("a name")
		return ""
	}
	return strings.ToUpper(s.next().text)
}

// largestNumber is beyond any size, time or scale, and keeps products of a few in the range of an int.
const largestNumber = 1 << 20

// optionalNumber reads a number if one comes next, with or without a comma before it.
func (s *scanner) optionalNumber() (n float64, found bool) {
	s.take(",")
	n, err := strconv.ParseFloat(s.ahead.text, 64)
	if err != nil || !(math.Abs(n) <= largestNumber) {
		return 0, false
	}
	s.next()
	return n, true
}

// number reads a number, or warns and returns another.
func (s *scanner) number(otherwise float64) float64 {
	n, found := s.optionalNumber()
	if !found {
		s.expected("a number")
		return otherwise
	}
	return n
}

// inBlock reports whether more follows in a block, and else takes its closing brace.
func (s *scanner) inBlock() bool {
	if !s.more() {
		s.expected(`"}"`)
		return false
	}
	return !s.take("}")
}

// skipBlock skips to the end of a block whose opening brace has been taken.
func (s *scanner) skipBlock() {
	for depth := 1; depth > 0 && s.more(); {
		switch s.next().keyword() {
		case "{":
			depth++
		case "}":
			depth--
		}
	}
}

// skipLine skips what is left of the last token's line, up to a brace.
func (s *scanner) skipLine() {
	for s.ahead.line == s.last.line && s.ahead.file == s.last.file && !s.ahead.is("{") && !s.ahead.is("}") {
		s.next()
	}
}

// skipUnknown warns of the last token, and skips the rest of its line and a block that follows.
func (s *scanner) skipUnknown() {
	s.Warn(s.last.place(), fmt.Sprintf("%.40q is not known, and is ignored", s.last.text))
	opened := s.last.is("{")
	if !opened {
		s.skipLine()
	}
	if opened || s.take("{") {
		s.skipBlock()
	}
}
