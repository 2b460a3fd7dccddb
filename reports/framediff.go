package reports

import (
	"fmt"
	"strings"
)

// A FrameDiff is how one frame differs from another of the same size.
type FrameDiff struct {
	From string `json:"from"` // what the user called each
	To   string `json:"to"`
	// Same says that no pixel differs, however little. The inputs may still differ.
	Same     bool          `json:"same"`
	Pixels   int           `json:"pixels"` // that differ
	Mean     float64       `json:"mean"`   // FLIP's error
	Max      float64       `json:"max"`
	Cause    string        `json:"cause"`
	Inputs   []InputChange `json:"inputs"`
	Counters []ValueChange `json:"counters"` // the counts that differ
	Passes   []ValueChange `json:"passes"`   // those that differ beyond noise, in ms; 0 where a frame lacks one

	Pictures *Diff `json:"-"`
}

// A ValueChange is one figure of both frames.
type ValueChange struct {
	Name string  `json:"name"`
	From float64 `json:"from"`
	To   float64 `json:"to"`
}

func (c ValueChange) String() string {
	return fmt.Sprintf("%s %s → %s", c.Name, number(c.From), number(c.To))
}

// NewFrameDiff returns the diff of two pictures, in which so many pixels differ.
func NewFrameDiff(pictures *Diff, pixels int) *FrameDiff {
	cause, _, _ := strings.Cut(pictures.Cause, "; edited: ") // the inputs have those
	return &FrameDiff{
		Same: pixels == 0, Pixels: pixels, Mean: pictures.Mean, Max: pictures.Max, Cause: cause,
		Counters: []ValueChange{}, Pictures: pictures,
	}
}

// Verdict says in a sentence whether the pictures differ.
func (d *FrameDiff) Verdict() string {
	if d.Same {
		return "The pictures are the same, to the last bit."
	}
	const differ = "%s of %d differ; FLIP mean %.4f, max %.3f. Beyond rounding, %s."
	size := d.Pictures.Candidate.Rect.Size()
	return fmt.Sprintf(differ, counted(d.Pixels, "pixel"), size.X*size.Y, d.Mean, d.Max, d.Cause)
}

// Edits returns a line for each object among the Inputs.
func (d *FrameDiff) Edits() []string { return (&Diff{Inputs: d.Inputs}).Edits() }

// Page returns one HTML file that needs no network.
func (d *FrameDiff) Page() ([]byte, error) { return reviewPage("framediff.html", d) }
