package reports

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"strings"

	"re2dlab/shaders"
)

// changedShaders lists the GLSL files that differ between two runs or that only one has.
// It is empty if either run's shaders are unknown.
func changedShaders(a, b *Run) []string {
	if len(a.Shaders) == 0 || len(b.Shaders) == 0 {
		return nil
	}
	return shaders.Differing(a.Shaders, b.Shaders)
}

// shaderDigest names a run's set of shaders with eight hexadecimal digits, or as unknown.
func (r *Run) shaderDigest() string {
	if len(r.Shaders) == 0 {
		return "unknown"
	}
	digest := sha256.Sum256(fmt.Appendf(nil, "%q", r.Shaders)) // fmt sorts a map's keys
	return fmt.Sprintf("%x", digest[:4])
}

// shaderVariant names a run's shaders if another run has the same setup and other shaders.
func shaderVariant(run *Run, all []*Run) string {
	for _, other := range all {
		if other.Setup == run.Setup && !maps.Equal(other.Shaders, run.Shaders) {
			return " (shaders " + run.shaderDigest() + ")"
		}
	}
	return ""
}

// shaderNote says how the shaders differ from the base's, if they may. Timing an edited shader is
// a use of the report, so this is no warning.
func (s *Result) shaderNote() string {
	switch {
	case s.base == nil || maps.Equal(s.base.Shaders, s.run.Shaders):
		return ""
	case len(s.base.Shaders) == 0:
		return "The base does not record its shaders, so they may differ."
	case len(s.run.Shaders) == 0:
		return "The new runs do not record their shaders, so they may differ."
	}
	return "Shaders that differ from the base's: " + strings.Join(s.ChangedShaders, ", ") + "."
}
