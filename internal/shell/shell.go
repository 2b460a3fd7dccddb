// Package shell writes commands for people to paste.
package shell

import (
	"regexp"
	"strings"
)

var needsNoQuotes = regexp.MustCompile(`^[\w./,=+:@%-]+$`)

// Quote returns a word as a POSIX shell must be given it.
func Quote(word string) string {
	if needsNoQuotes.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// Join returns the command line that has these words.
func Join(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = Quote(word)
	}
	return strings.Join(quoted, " ")
}

// Path keeps a command from taking a path for a flag.
func Path(name string) string {
	if strings.HasPrefix(name, "-") {
		return "./" + name
	}
	return name
}
