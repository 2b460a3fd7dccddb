package reports

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"re2dlab/internal/shell"
)

// A DiffStatus is how a shot stands with its golden.
type DiffStatus string

// All but DiffPassed fail a check.
const (
	DiffError      DiffStatus = "error"      // the shot cannot be taken
	DiffChanged    DiffStatus = "changed"    // it is too far from its golden
	DiffUnreadable DiffStatus = "unreadable" // its golden is damaged, or from a later version
	DiffMissing    DiffStatus = "missing"    // it was approved, and its golden is gone
	DiffNew        DiffStatus = "new"        // it has never been approved
	DiffOrphaned   DiffStatus = "orphaned"   // a golden has no shot
	DiffPassed     DiffStatus = "passed"
)

var diffsWorstFirst = []DiffStatus{
	DiffError, DiffChanged, DiffUnreadable, DiffMissing, DiffNew, DiffOrphaned, DiffPassed,
}

// A Diff is one picture held against its golden. The figures are zero unless both exist, in one size.
type Diff struct {
	Name   string     `json:"name"`
	Status DiffStatus `json:"status"`
	Pass   bool       `json:"pass"`
	// Cause says what differs. CauseKey names every object that does, such as "light fire, material
	// brick", so that diffs with one key have the same causes. It is "" for a diff that passes.
	Cause    string `json:"cause"`
	CauseKey string `json:"cause_key,omitempty"`
	// Inputs lists what went into the two pictures differently.
	Inputs []InputChange `json:"inputs,omitempty"`
	// WideLimits says that the diff passes only by the limits for another kind of device.
	WideLimits bool `json:"wide_limits,omitempty"`

	// Mean and Max are FLIP's, over the whole picture.
	Mean float64 `json:"mean"`
	Max  float64 `json:"max"`
	// Worst is the error of the worst region, around (X, Y): Max, less what is put down to edges
	// that have moved by a pixel.
	Worst      float64 `json:"worst"`
	X          int     `json:"x"`
	Y          int     `json:"y"`
	MeanLimit  float64 `json:"mean_limit"`
	WorstLimit float64 `json:"worst_limit"`
	// Counts of pixels: those whose colour has changed, those whose depth has, and those that see through a surface.
	Changed int `json:"changed"`
	Moved   int `json:"moved"`
	Cracks  int `json:"cracks"`

	GoldenDevice string `json:"golden_device,omitempty"`
	Command      string `json:"command,omitempty"` // takes the shot again

	// The pictures are nil where there is none, and must not be changed.
	Golden    *image.RGBA     `json:"-"`
	Candidate *image.RGBA     `json:"-"`
	ErrorMap  *image.Paletted `json:"-"` // an index is the error times 255
}

// An InputChange is one difference between what went into a golden and into its candidate.
type InputChange struct {
	Object string `json:"object"` // such as "light fire"
	// Property is "" for an object that came or went, or of which no more is known.
	Property string `json:"property,omitempty"`
	From     string `json:"from,omitempty"`
	To       string `json:"to,omitempty"`
	// Change says it in words: "intensity 3 → 2.7", "added", "removed" or "changed".
	Change string `json:"change"`
}

// Edits returns a line for each object among the Inputs: "light fire: intensity 3 → 2.7, radius 6 → 7".
func (d *Diff) Edits() []string {
	var lines []string
	for i, input := range d.Inputs {
		if i > 0 && d.Inputs[i-1].Object == input.Object {
			lines[len(lines)-1] += ", " + input.Change
		} else {
			lines = append(lines, input.Object+": "+input.Change)
		}
	}
	return lines
}

// CompareDiffs orders diffs worst first.
func CompareDiffs(a, b *Diff) int {
	// Pictures of different sizes have no figures, and are as far apart as can be.
	excess := func(d *Diff) float64 {
		if d.Status == DiffChanged && d.ErrorMap == nil {
			return 2
		}
		return d.Worst + d.Mean
	}
	return cmp.Or(cmp.Compare(slices.Index(diffsWorstFirst, a.Status), slices.Index(diffsWorstFirst, b.Status)),
		cmp.Compare(min(b.Cracks, 1), min(a.Cracks, 1)), cmp.Compare(excess(b), excess(a)), cmp.Compare(a.Name, b.Name))
}

// Figures returns the two judged errors beside their limits, or "" if nothing was measured.
func (d *Diff) Figures() string {
	if d.ErrorMap == nil {
		return ""
	}
	const format = "FLIP mean %.4f (limit %.3g), worst region %.3f at (%d, %d) (limit %.3g)"
	figures := fmt.Sprintf(format, d.Mean, d.MeanLimit, d.Worst, d.X, d.Y, d.WorstLimit)
	if d.Pass && (d.Mean > d.MeanLimit || d.Worst > d.WorstLimit) {
		figures += "; the limits do not apply to rounding"
	}
	return figures
}

// A DiffReport is a scene's shots held against their goldens.
type DiffReport struct {
	Scene  string `json:"scene"` // as the user named it
	Title  string `json:"title"`
	Device string `json:"device"`
	Pass   bool   `json:"pass"`
	// BuiltIn says that the scene is part of the program, so that nothing can be approved.
	BuiltIn bool `json:"built_in,omitempty"`
	// Candidates is the folder that keeps this check's pictures, if one does.
	Candidates string  `json:"candidates,omitempty"`
	Shots      []*Diff `json:"shots"` // worst first
}

// Summary counts the shots by status: "2 changed, 1 new, 16 passed".
func (r *DiffReport) Summary() string {
	var counts []string
	for _, status := range diffsWorstFirst {
		if n := r.count(status); n > 0 {
			label := strings.Replace(string(status), string(DiffError), "not taken", 1)
			counts = append(counts, fmt.Sprint(n, " ", label))
		}
	}
	summary := strings.Join(counts, ", ")
	if wide := r.countWide(); wide > 0 {
		summary += fmt.Sprintf(" (%d only by the wider limits for another kind of device)", wide)
	}
	return summary
}

func (r *DiffReport) countWide() (n int) {
	for _, d := range r.Shots {
		if d.WideLimits {
			n++
		}
	}
	return n
}

func (r *DiffReport) count(status DiffStatus) (n int) {
	for _, d := range r.Shots {
		if d.Status == status {
			n++
		}
	}
	return n
}

// Approvable reports whether a diff fails in a way that approving it would mend.
func (d *Diff) Approvable() bool { return !d.Pass && d.Status != DiffError }

// ApproveCommand returns the POSIX shell command that approves some shots. For a built-in scene
// it names the scene's folder in re2dlab's sources.
func (r *DiffReport) ApproveCommand(names ...string) string {
	asPath := func(name string) string {
		if strings.HasPrefix(name, "-") {
			return "./" + name
		}
		return name
	}
	words := []string{"re2dlab", "golden", "approve", asPath(r.Scene)}
	if r.BuiltIn {
		words[3] = "scenes/" + strings.TrimPrefix(r.Scene, "scenes/")
	}
	if r.Candidates != "" {
		words = append(words, "--from", asPath(r.Candidates))
	}
	if slices.ContainsFunc(r.Shots, func(d *Diff) bool { return strings.HasPrefix(d.Name, "-") }) {
		words = append(words, "--")
	}
	words = append(words, names...)
	return shell.Join(words...)
}
