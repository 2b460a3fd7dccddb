package shaders

import (
	"embed"
	"maps"
	"slices"
	"sync"

	"re2dlab/shaders/internal/catalog"
)

//go:embed glsl
var sources embed.FS

var builtInChecksums = sync.OnceValue(func() map[string]string {
	// Load reports damaged programs, and a test holds the sources to them.
	programs, _ := embedded()
	targets, _ := catalog.Targets(BuiltIn(), mainFiles(programs))
	return checksumsOf(targets)
})

// checksumLength is the number of hexadecimal digits in a source's checksum.
const checksumLength = 16

func checksumsOf(targets []catalog.Target) map[string]string {
	checksums := map[string]string{}
	for _, target := range targets {
		for file, text := range target.Texts {
			if checksums[file] == "" {
				checksums[file] = catalog.Hash([]byte(text))[:checksumLength]
			}
		}
	}
	return checksums
}

// Checksums returns a checksum of each GLSL file that the set was compiled from, by a name such as
// "lights.glsl". Line ends play no part. The caller owns the map.
func (s *Set) Checksums() map[string]string {
	if s == nil {
		return maps.Clone(builtInChecksums())
	}
	return maps.Clone(s.checksums)
}

// IsBuiltIn reports whether the set's sources are the same as the embedded ones.
func (s *Set) IsBuiltIn() bool { return s == nil || maps.Equal(s.checksums, builtInChecksums()) }

// Differing lists, sorted, the files that two results of Checksums do not share.
func Differing(a, b map[string]string) []string {
	var files []string
	for file, checksum := range a {
		if b[file] != checksum {
			files = append(files, file)
		}
	}
	for file := range b {
		if _, shared := a[file]; !shared {
			files = append(files, file)
		}
	}
	slices.Sort(files)
	return files
}
