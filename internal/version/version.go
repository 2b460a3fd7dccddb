// Package version names the running build of re2dlab.
package version

import "runtime/debug"

// release is what "make dist" names the archive by. The linker sets it.
var release string

// String returns the release's name or else Go's own stamp, which holds the commit.
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
