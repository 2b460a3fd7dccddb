package compiler

import (
	"errors"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"re2dlab/shaders/internal/catalog"
)

// errorLine matches glslang's "ERROR: file:line: 'token' : cause".
var errorLine = regexp.MustCompile(`(?m)^ERROR: (.+?):(\d+): '(.*?)' : (.*)$`)

// faultOf places the error that compiling a target gave. Of glslang's errors it
// keeps the first, since the rest mostly follow from it and point at sound lines.
func faultOf(t catalog.Target, err error) catalog.Fault {
	if f, ok := errors.AsType[catalog.Fault](err); ok {
		return f
	}
	m := errorLine.FindStringSubmatch(err.Error())
	if m == nil {
		return catalog.Fault{File: t.Path, Message: oneLine(err.Error())}
	}
	f := catalog.Fault{File: path.Clean(filepath.ToSlash(m[1])), Message: oneLine(m[4])}
	lines := strings.Split(t.Texts[f.File], "\n")
	line, _ := strconv.Atoi(m[2]) // the pattern gives digits
	f.Line = max(1, min(line, len(lines)))
	if token := m[3]; token != "" {
		f.Column, f.Message = columnOf(lines[f.Line-1], token), token+": "+f.Message
	}
	return f
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// columnOf finds a token, since glslang names it and no column. It returns 0
// unless the line has it exactly once.
func columnOf(line, token string) int {
	pattern := regexp.QuoteMeta(token)
	if word.MatchString(token) {
		pattern = `\b` + pattern + `\b`
	}
	search, err := regexp.Compile(pattern)
	if err != nil { // the token is not UTF-8
		return 0
	}
	if found := search.FindAllStringIndex(line, 2); len(found) == 1 {
		return 1 + utf8.RuneCountInString(line[:found[0][0]])
	}
	return 0
}

var word = regexp.MustCompile(`^\w+$`)
