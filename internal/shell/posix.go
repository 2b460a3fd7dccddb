package shell

import (
	"regexp"
	"strings"
)

var plainInPOSIX = regexp.MustCompile(`^[\w./,=+:@%-]+$`)

func quotePOSIX(word string) string {
	if plainInPOSIX.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
