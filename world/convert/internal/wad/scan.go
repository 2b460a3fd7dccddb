package wad

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A scanner reads the words, strings and marks of a UDMF text. After an error it is at the end.
type scanner struct {
	text string
	at   int
	err  error
}

func (s *scanner) fail(format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf("TEXTMAP line %d: %s", 1+strings.Count(s.text[:s.at], "\n"), fmt.Sprintf(format, args...))
	}
	s.at = len(s.text)
}

// more skips space and comments, and reports whether anything follows.
func (s *scanner) more() bool {
	for s.at < len(s.text) {
		switch rest := s.text[s.at:]; {
		case rest[0] <= ' ':
			s.at++
		case strings.HasPrefix(rest, "//"):
			line, _, _ := strings.Cut(rest, "\n")
			s.at += len(line)
		case !strings.HasPrefix(rest, "/*"):
			return true
		default:
			if comment, _, closed := strings.Cut(rest[2:], "*/"); closed {
				s.at += len(comment) + 4
			} else {
				s.fail("the comment is never closed")
			}
		}
	}
	return false
}

// take skips a mark if it comes next.
func (s *scanner) take(mark byte) bool {
	found := s.more() && s.text[s.at] == mark
	if found {
		s.at++
	}
	return found
}

func (s *scanner) expected(what string) {
	if s.more() {
		line, _, _ := strings.Cut(s.text[s.at:], "\n")
		s.fail("expected %s, not %.20q", what, line)
	} else {
		s.fail("the text is truncated: it ends where %s should be", what)
	}
}

// word reads a name or a number, in lower case.
func (s *scanner) word(what string) string {
	s.more()
	start := s.at
	for ; s.at < len(s.text); s.at++ {
		c := s.text[s.at]
		if (c|0x20 < 'a' || c|0x20 > 'z') && (c < '0' || c > '9') && strings.IndexByte("_+-.", c) < 0 {
			break
		}
	}
	if s.at == start {
		s.expected(what)
		return ""
	}
	return strings.ToLower(s.text[start:s.at])
}

// quoted reads a string whose opening quote has been taken.
func (s *scanner) quoted() string {
	var text []byte
	for i := s.at; i < len(s.text); i++ {
		if s.text[i] == '"' {
			s.at = i + 1
			return strings.ToValidUTF8(string(text), "?")
		}
		if s.text[i] == '\\' && i+1 < len(s.text) {
			i++
		}
		text = append(text, s.text[i])
	}
	s.fail("the string is never closed")
	return ""
}

// value reads what follows a key and its "=", up to and with the ";".
func (s *scanner) value(key string) field {
	f := field{key: key}
	if s.take('"') {
		f.text = s.quoted()
	} else {
		f.number = s.number(key, s.word("a value"))
	}
	if !s.take(';') {
		s.expected(`";"`)
	}
	return f
}

// Far beyond any length, colour or id, and small enough that no product of a few overflows.
const largestNumber = 1e12

func (s *scanner) number(key, word string) float64 {
	switch word {
	case "true":
		return 1
	case "false", "":
		return 0
	}
	n, err := strconv.ParseFloat(word, 64)
	if strings.Contains(word, "0x") {
		var whole int64
		whole, err = strconv.ParseInt(word, 0, 64)
		n = float64(whole)
	}
	if keyword := word[0] >= '_'; err != nil && keyword {
		return 0
	}
	if err != nil || !(math.Abs(n) <= largestNumber) {
		s.fail("%.40s is %.40s, which is not a finite number within %g of 0", key, word, largestNumber)
		return 0
	}
	return n
}
