package doom

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/jsonc"
)

// A place is a record of the map, a line of a lump, or as the zero value the whole map.
type place struct {
	kind   string // such as "linedef"; for what has no number, the whole name
	number int
	area   float64 // roughly how much surface it stands for, in square units
}

const unnumbered = -1

func namedPlace(name string) place { return place{kind: name, number: unnumbered} }

// String names a record as editors do.
func (p place) String() string {
	if p.kind == "" || p.number == unnumbered {
		return p.kind
	}
	return p.kind + " " + strconv.Itoa(p.number)
}

// A topic is the findings that share one line of the summary.
type topic int

const (
	missingArt topic = iota
	leftOut          // and the picture differs for it
	hiddenThings
	badFiles
	repaired
	playOnly
)

var topics = [...]struct {
	heading string
	// share is how much of a place's area looks wrong. The figures only order the summary.
	share float64
}{
	missingArt:   {"pictures that cannot be shown", 1},
	leftOut:      {"left out of the picture", 0.5},
	hiddenThings: {"things that are not shown", 1},
	badFiles:     {"faults in packs and definitions", 1},
	repaired:     {"repaired", 0.02},
	playOnly:     {"skipped, with no effect on the picture at rest", 0},
}

// A finding is one kind of fault or omission, in all its places.
type finding struct {
	topic    topic
	label    string
	count    int
	area     float64
	warnings jsonc.Problems
	skipped  bool // it has one warning, which says how many more places there are
}

// A report gathers what was repaired and left out, and writes the draft's warnings.
type report struct {
	draft    *draft.Draft
	findings []*finding
	byLabel  map[string]*finding
	// surface is the area of all faces, and chequered that of those whose picture is missing.
	surface, chequered float64
	advice             string // on missing pictures
}

func newReport(d *draft.Draft) *report { return &report{draft: d, byLabel: map[string]*finding{}} }

const (
	// One real map has the same fault in hundreds of places.
	mostPlaces = 10
	// mostFindings bounds the warnings of a map that has a new key or picture in every record.
	mostFindings = 1000
)

// note counts a finding at a place, and returns it unless there are too many kinds.
func (r *report) note(t topic, at place, label string) *finding {
	f := r.byLabel[label]
	if f == nil {
		if len(r.findings) == mostFindings {
			r.draft.Counts["unlisted warnings"]++
			return nil
		}
		f = &finding{topic: t, label: label}
		r.byLabel[label] = f
		r.findings = append(r.findings, f)
	}
	f.count++
	f.area += at.area
	return f
}

func (r *report) warning(at place, message string) jsonc.Problem {
	source := jsonc.Source{File: strings.TrimSuffix(r.draft.Map.Source+": "+at.String(), ": ")}
	return jsonc.Problem{Source: source, Message: message, Warning: true}
}

// warn notes a finding, with a message for each of its first few places.
func (r *report) warn(t topic, at place, label, message string) {
	if f := r.note(t, at, label); f != nil && f.count <= mostPlaces {
		f.warnings = append(f.warnings, r.warning(at, message))
	}
}

// repair counts a fault of the map, and says what was done about it.
func (r *report) repair(at place, kind, remedy string) {
	r.draft.Counts["repaired "+kind]++
	r.warn(repaired, at, kind, kind+"; "+remedy)
}

// fault reports a flaw in a pack or in a lump of definitions.
func (r *report) fault(at, message string) {
	const area = 128 * 128 // as if it had cost one wall
	where := namedPlace(at)
	where.area = area
	r.warn(badFiles, where, at, message)
}

// skip counts something that the scene leaves out.
func (r *report) skip(t topic, at place, what string) { r.skipAs(t, at, what, what) }

// skipAs is skip for what the warning has more words for than the count.
func (r *report) skipAs(t topic, at place, what, label string) {
	f := r.note(t, at, label)
	if f == nil {
		return
	}
	r.draft.Counts["skipped "+what]++
	if f.count == 1 {
		f.skipped, f.warnings = true, jsonc.Problems{r.warning(at, "skipped "+label)}
	}
}

// cover adds a face. missing is the label of its picture's finding, or "" if the picture is there.
func (r *report) cover(at place, missing string) {
	r.surface += at.area
	r.draft.Counts["faces"]++
	if missing == "" {
		return
	}
	r.chequered += at.area
	r.draft.Counts["chequered faces"]++
	if f := r.byLabel[missing]; f != nil {
		f.area += at.area
	}
}

// A section is the findings of one topic, the largest first.
type section struct {
	findings []*finding
	weight   float64
}

func (r *report) sections() []section {
	sections := make([]section, len(topics))
	slices.SortStableFunc(r.findings, func(a, b *finding) int { return cmp.Compare(b.area, a.area) })
	for _, f := range r.findings {
		s := &sections[f.topic]
		s.findings = append(s.findings, f)
		s.weight += f.area * topics[f.topic].share
	}
	sections = slices.DeleteFunc(sections, func(s section) bool { return s.findings == nil })
	slices.SortStableFunc(sections, func(a, b section) int { return cmp.Compare(b.weight, a.weight) })
	return sections
}

// finish adds a line for each topic to the draft's warnings, the one that affects most of the picture
// first, and after them the details.
func (r *report) finish() {
	var details jsonc.Problems
	for _, s := range r.sections() {
		var warnings jsonc.Problems
		for _, f := range s.findings {
			warnings = append(warnings, r.warningsOf(f)...)
		}
		if len(warnings) == 1 {
			r.draft.Warnings = append(r.draft.Warnings, warnings...)
			continue
		}
		r.draft.Warn("", "%s", r.headline(s.findings))
		details = append(details, warnings...)
	}
	for _, p := range details {
		p.Detail = true
		r.draft.Warnings = append(r.draft.Warnings, p)
	}
}

func (r *report) warningsOf(f *finding) jsonc.Problems {
	warnings := slices.Clone(f.warnings)
	switch more := f.count - len(warnings); {
	case more > 0 && f.skipped:
		warnings[0].Message += fmt.Sprintf(", here and in %d more places", more)
	case more > 0:
		warnings = append(warnings, r.warning(place{}, fmt.Sprintf("%s: %d more are not listed", f.label, more)))
	}
	return warnings
}

func (r *report) headline(findings []*finding) string {
	const mostNamed = 4
	var names []string
	for _, f := range findings[:min(len(findings), mostNamed)] {
		if f.count > 1 {
			names = append(names, fmt.Sprintf("%s (%d times)", f.label, f.count))
		} else {
			names = append(names, f.label)
		}
	}
	list := strings.Join(names, ", ")
	if more := len(findings) - mostNamed; more > 0 {
		list += fmt.Sprintf(" and %d more", more)
	}
	t := findings[0].topic
	if t != missingArt || r.chequered == 0 {
		return topics[t].heading + ": " + list
	}
	share := max(100*r.chequered/r.surface, 1)
	return fmt.Sprintf("%s, on about %.0f%% of the surfaces: %s%s", topics[t].heading, share, list, r.advice)
}
