package golden

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"re2dlab/internal/output"
)

const (
	extension = ".png"
	// maxStem leaves room within 255 bytes for the extension and for a temporary file's additions.
	maxStem = 160
)

// Windows keeps device names, go:embed leaves out what starts with a dot or an underscore, and
// commands take a hyphen for a flag.
var badStart = regexp.MustCompile(`(?i)^([._-]|` + output.DeviceNames + `($|\.))`)

// fileName returns the name of a shot's file, which is safe on every file system. All but
// letters, digits, dots, hyphens and underscores is written as in a URL.
func fileName(shot string) string {
	stem := ""
	for i, r := range shot {
		if len(stem) > maxStem {
			return fmt.Sprintf("%s~%.8x%s", stem, sha256.Sum256([]byte(shot)), extension)
		}
		allowed := unicode.IsLetter(r) || r >= '0' && r <= '9' || strings.ContainsRune("._-", r)
		if allowed && (i > 0 || !badStart.MatchString(shot)) {
			stem += string(r)
			continue
		}
		for _, b := range []byte(string(r)) {
			stem += fmt.Sprintf("%%%02X", b)
		}
	}
	if stem == "" {
		stem = "%"
	}
	return stem + extension
}

// shotName returns what to call a file that has no shot.
func shotName(file string) string {
	if name, err := url.PathUnescape(strings.TrimSuffix(file, extension)); err == nil && fileName(name) == file {
		return name
	}
	return file
}
