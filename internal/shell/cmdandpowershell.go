package shell

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
)

// Windows' two shells agree only on double quotes. Between them PowerShell still acts on $ and `,
// and cmd on % and !, and no way of writing a quote or a line's end suits both. So a word that has
// any of these is written with this prefix and ~XX for each such byte, and re2dlab turns it back:
//
//	--eval "escaped:~24('#red').open()"
const escapedPrefix = "escaped:"

var (
	// PowerShell makes a list at a comma, and splits a word like -a.b.
	plainInWindows = regexp.MustCompile(`^(-\w|--|(--)?[\w./\\][\w./\\:=+-]*)$`)
	// PowerShell leaves a $ before a dot alone, and takes typographic quotes for plain ones.
	// A last backslash would make the closing quote part of the word.
	activeInQuotes = regexp.MustCompile("[\"“”„`%!\\p{Cc}]|\\$($|[^.])|\\\\$")
	toEscape       = regexp.MustCompile("[\"“”„`%!\\p{Cc}$~]|\\\\$")
)

func quoteWindows(word string) string {
	switch {
	case word == "" || strings.HasPrefix(word, escapedPrefix): // PowerShell 5 drops an empty word
	case plainInWindows.MatchString(word):
		return word
	case !activeInQuotes.MatchString(word):
		return `"` + word + `"`
	}
	return `"` + escapedPrefix + toEscape.ReplaceAllStringFunc(word, escapeBytes) + `"`
}

func escapeBytes(text string) string {
	var escaped strings.Builder
	for _, b := range []byte(text) {
		fmt.Fprintf(&escaped, "~%02X", b)
	}
	return escaped.String()
}

// unescapeWindows leaves alone a word that quoteWindows cannot have written.
func unescapeWindows(arg string) string {
	escaped, ok := strings.CutPrefix(arg, escapedPrefix)
	if !ok {
		return arg
	}
	word, err := url.PathUnescape(strings.ReplaceAll(escaped, "~", "%"))
	if err != nil {
		return arg
	}
	return word
}

// quoteWindowsProgram opens the quotes after the drive, or after a share's first letter: PowerShell
// takes a line that starts with a quote for a string. The shell itself reads this word, so nothing
// in it can be escaped.
func quoteWindowsProgram(path string) string {
	if plainInWindows.MatchString(path) {
		return path
	}
	start := programStart.FindString(path)
	return start + `"` + path[len(start):] + `"`
}

var programStart = regexp.MustCompile(`^\\*\w?:?`)
