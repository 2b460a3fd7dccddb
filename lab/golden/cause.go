package golden

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"re2dlab/lab/golden/internal/inputs"
	"re2dlab/reports"
)

// The keys of the causes that are no object of the scene.
const (
	unknownCause = "colour" // a plain PNG tells no more
	crackCause   = "crack"
	programCause = "re2dlab"
	deviceCause  = "device"
	sizeCause    = "size"
)

const (
	// mostEdits bounds the edits in a sentence. A diff's Inputs have all.
	mostEdits = 6
	// leastMoved is how many pixels of a thing must have moved for it to be a cause beside others.
	leastMoved = 4
)

// explain gives a diff its cause, as a sentence and as a key that names every cause.
func explain(d *reports.Diff, c *comparison, geometryFails bool) {
	sentence := fmt.Sprintf("%d px changed", len(c.blamed))
	if c.golden.Depth == nil || c.candidate.Depth == nil {
		d.Cause = sentence
		d.CauseKey = unknownCause
		return
	}
	if len(c.blamed) > 0 {
		sentence += ", " + c.place()
	}
	moved, unexplained := c.movedThings()
	parts := []string{sentence, c.describeGeometry(moved)}
	keys := editKeys(c.edits)
	if c.golden.Inputs == nil {
		swaps := c.swappedMaterials()
		parts = append(parts, swaps...)
		keys = append(keys, swaps...)
	}
	otherProgram := c.golden.Program != c.candidate.Program && c.golden.Inputs != nil && c.candidate.Inputs != nil
	switch {
	case !geometryFails || len(unexplained) == 0:
	case 2*len(c.geometry.cracks) >= len(c.geometry.moved):
		keys = append(keys, crackCause)
	case len(keys) > 0 || !otherProgram:
		keys = append(keys, geometryKeys(unexplained, len(keys) == 0)...)
	}
	if len(c.edits) > 0 {
		parts = append(parts, describeEdits(d))
	}
	if keys == nil && !d.Pass {
		key, why := c.lastSuspect()
		keys = append(keys, key)
		parts = append(parts, why)
	}
	if c.golden.Device != c.candidate.Device {
		parts = append(parts, "approved on "+c.golden.Device)
	}
	d.Cause = strings.Join(parts, "; ")
	d.CauseKey = strings.Join(keys, ", ")
}

// explainSize is explain for pictures that cannot be laid on one another.
func explainSize(d *reports.Diff, edits []inputs.Edit) {
	d.Cause = fmt.Sprintf("the size changed from %s to %s", size(d.Golden), size(d.Candidate))
	keys := editKeys(edits)
	if !slices.ContainsFunc(d.Inputs, func(c reports.InputChange) bool { return c.Object == inputs.ShotObject }) {
		keys = append(keys, sizeCause)
	}
	d.CauseKey = strings.Join(keys, ", ")
	if d.CauseKey != sizeCause {
		d.Cause += "; " + describeEdits(d)
	}
}

func editKeys(edits []inputs.Edit) []string {
	var keys []string
	for _, edit := range edits {
		keys = append(keys, edit.Key())
	}
	return keys
}

// geometryKeys names the things that have moved. With always, it names the chief one however little it has.
func geometryKeys(moved tally, always bool) []string {
	chief, _ := moved.top()
	var keys []string
	for _, thing := range slices.Sorted(maps.Keys(moved)) {
		if moved[thing] >= leastMoved || always && thing == chief {
			keys = append(keys, strings.TrimSuffix("geometry of "+thing, " of "))
		}
	}
	return keys
}

func (c *comparison) describeGeometry(moved tally) string {
	g := &c.geometry
	if len(g.moved) == 0 {
		return "geometry unchanged"
	}
	if 2*len(g.cracks) >= len(g.moved) {
		width, first := c.golden.Picture.Rect.Dx(), g.cracks[0]
		thing := c.golden.Owners[c.golden.Owner[first]].Thing
		return fmt.Sprintf("a crack of %d px, from (%d, %d) in %s", len(g.cracks), first%width, first/width, thing)
	}
	text := fmt.Sprintf("geometry changed in %d px", len(g.moved))
	if thing, share := moved.top(); share > 0.5 && thing != "" {
		text += fmt.Sprintf(", %s of them %s", percent(share), thing)
	}
	return text
}

func describeEdits(d *reports.Diff) string {
	lines := d.Edits()
	if len(lines) > mostEdits {
		lines = append(lines[:mostEdits], fmt.Sprintf("and %d more", len(lines)-mostEdits))
	}
	return "edited: " + strings.Join(lines, "; ")
}

// lastSuspect returns the cause of a difference that no input explains.
func (c *comparison) lastSuspect() (key, sentence string) {
	golden, candidate := c.golden, c.candidate
	switch {
	case golden.Inputs == nil || candidate.Inputs == nil:
		return programCause, "nothing differs that a golden of format 1 records, which leaves re2dlab's version, " +
			"a texture's offset, or what owns no pixel"
	case golden.Program != candidate.Program:
		const format = "no input differs but re2dlab: version %s → %s"
		return programCause, fmt.Sprintf(format, golden.Program, candidate.Program)
	case deviceKind(golden.Device) != deviceKind(candidate.Device):
		return deviceCause, "no input differs but the device"
	}
	return programCause, "no input differs, so suspect re2dlab " + candidate.Program
}
