// Package shell writes commands for people to paste: into a POSIX shell or, on Windows, into
// PowerShell and cmd alike.
package shell

import (
	"runtime"
	"strings"
)

// Quote returns an argument of re2dlab as the system's shell must be given it.
func Quote(word string) string {
	if runtime.GOOS == "windows" {
		return quoteWindows(word)
	}
	return quotePOSIX(word)
}

// Join returns the command line that has these words.
func Join(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = Quote(word)
	}
	if runtime.GOOS == "windows" && len(words) > 0 {
		quoted[0] = quoteWindowsProgram(words[0])
	}
	return strings.Join(quoted, " ")
}

// Unescape returns the words that a command was written for, given the arguments that have arrived.
// Only on Windows can they differ.
func Unescape(args []string) []string {
	if runtime.GOOS != "windows" {
		return args
	}
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = unescapeWindows(arg)
	}
	return words
}

// Path keeps a command from taking a path for a flag.
func Path(name string) string {
	if strings.HasPrefix(name, "-") {
		return "./" + name
	}
	return name
}
