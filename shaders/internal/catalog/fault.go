package catalog

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A Fault is one reason why shaders cannot be used.
type Fault struct {
	File         string // empty where no file is to blame
	Line, Column int    // from 1; 0 where unknown
	Message      string
}

func (f Fault) Error() string {
	switch {
	case f.File == "":
		return f.Message
	case f.Line == 0:
		return fmt.Sprintf("%s: %s", f.File, f.Message)
	case f.Column == 0:
		return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message)
	}
	return fmt.Sprintf("%s:%d:%d: %s", f.File, f.Line, f.Column, f.Message)
}

// Faults is an error with a line for each fault.
type Faults []Fault

func (all Faults) Error() string {
	lines := make([]string, len(all))
	for i, f := range all {
		lines[i] = f.Error()
	}
	return strings.Join(lines, "\n")
}

// In returns the faults in order, once each, with their files under dir.
func (all Faults) In(dir string) Faults {
	all = slices.Clone(all)
	for i, f := range all {
		if f.File != "" {
			all[i].File = filepath.Join(dir, f.File)
		}
	}
	slices.SortFunc(all, func(a, b Fault) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(all)
}
