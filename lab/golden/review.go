// Package golden owns a scene's goldens: it takes the scene's shots, holds them against the
// approved pictures in its golden folder, names the cause of each difference, and approves.
//
//	review, err := golden.Open("scenes/final_acceptance", golden.Options{Device: device})
//	defer review.Close()
//	for review.Step() {
//	}
//	report := review.Report()
package golden

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"re2dlab/lab"
	"re2dlab/lab/golden/internal/plate"
	"re2dlab/renderer"
	"re2dlab/reports"
	"re2dlab/world/jsonc"
)

// Options say what to review.
type Options struct {
	Device *renderer.Device
	Log    io.Writer // gets the scene's log
	// Shaders is as in [lab.Options].
	Shaders string
	// Shots names the shots and orphans to review. Without any, all are.
	Shots []string
	// From, if set, is a folder that [Review.Keep] has written. Its pictures are the candidates, and nothing is drawn.
	From string
}

// An Entry is one shot, or one orphaned golden, under review. Only the Review changes it.
// Its Diff stays as it was found, whatever is decided.
type Entry struct {
	reports.Diff
	Decision Decision

	file      string
	candidate *plate.Plate // nil for an orphan or an error
	encoded   []byte       // the candidate's file, once it is needed
}

// A Review holds a scene's shots against its goldens. It opens the scene for itself, so that it
// disturbs no other Lab, and belongs to the goroutine that may use its device.
type Review struct {
	lab     *lab.Lab
	store   store
	device  string
	kept    *kept // where the candidates are, if they are in a folder
	drawing bool
	files   map[string][]byte // of the scene, by name

	waiting, entries []*Entry
	history          [][]step
}

// Open lists what there is to review, and draws nothing yet. It fails for a scene that has errors,
// or neither shots nor goldens.
func Open(scene string, o Options) (*Review, error) {
	l, err := lab.Open(scene, lab.Options{Device: o.Device, Log: o.Log, Shaders: o.Shaders})
	if err != nil {
		return nil, err
	}
	r := &Review{lab: l, store: store{l}, device: o.Device.Name(), drawing: o.From == "", files: map[string][]byte{}}
	if err = l.Problems().Err(); err == nil {
		err = r.plan(o)
	}
	if err != nil {
		l.Close()
		return nil, err
	}
	return r, nil
}

// Close frees the scene. The entries stay good.
func (r *Review) Close() { r.lab.Close() }

func (r *Review) plan(o Options) error {
	owners := map[string]string{}
	for _, name := range r.lab.Project().ShotNames() {
		file := fileName(name)
		if other, ok := owners[strings.ToLower(file)]; ok {
			const format = "shots %q and %q differ only in case, " +
				"so their goldens would be one file on macOS and Windows; rename one"
			return fmt.Errorf(format, other, name)
		}
		owners[strings.ToLower(file)] = name
		r.waiting = append(r.waiting, &Entry{Diff: reports.Diff{Name: name}, file: file})
	}
	pictures, err := r.store.pictures()
	if err != nil {
		return err
	}
	for _, file := range pictures {
		if name, ok := owners[strings.ToLower(file)]; !ok || !r.store.opens(fileName(name), file, pictures) {
			orphan := reports.Diff{Name: shotName(file), Status: reports.DiffOrphaned}
			r.waiting = append(r.waiting, &Entry{Diff: orphan, file: file})
		}
	}
	if len(r.waiting) == 0 {
		return fmt.Errorf(`%s has no shots, so there is nothing to check; `+
			`name some under "shots" in a scene folder's project.json`, r.lab.Scene())
	}
	var names []string
	for _, e := range r.waiting {
		names = append(names, e.Name)
	}
	for _, name := range o.Shots {
		if !slices.Contains(names, name) {
			const format = "%s has no shot %q (it has %s)%s"
			return fmt.Errorf(format, r.lab.Scene(), name, strings.Join(names, ", "), jsonc.Hint(name, names))
		}
	}
	if len(o.Shots) > 0 {
		r.waiting = slices.DeleteFunc(r.waiting, func(e *Entry) bool { return !slices.Contains(o.Shots, e.Name) })
	}
	if o.From != "" {
		return r.planFrom(o.From, o.Shots)
	}
	return nil
}

// Progress returns how many entries there are, and how many there will be.
func (r *Review) Progress() (done, total int) {
	return len(r.entries), len(r.entries) + len(r.waiting)
}

// Step takes and judges the next shot, and reports whether there was one. What goes wrong with a
// shot is its entry's status.
func (r *Review) Step() bool {
	if len(r.waiting) == 0 {
		return false
	}
	e := r.waiting[0]
	r.waiting = r.waiting[1:]
	r.examine(e)
	byDiff := func(a, b *Entry) int { return reports.CompareDiffs(&a.Diff, &b.Diff) }
	at, _ := slices.BinarySearchFunc(r.entries, e, byDiff)
	r.entries = slices.Insert(r.entries, at, e)
	return true
}

func (r *Review) examine(e *Entry) {
	fail := func(status reports.DiffStatus, format string, args ...any) {
		e.Status, e.CauseKey, e.Cause = status, string(status), fmt.Sprintf(format, args...)
	}
	where := path.Join(folder, e.file)
	found, unreadable := r.store.get(e.file)
	var golden *plate.Plate
	if found.data != nil && unreadable == nil {
		golden, unreadable = plate.Decode(found.data)
		if unreadable != nil {
			unreadable = fmt.Errorf("%s: %w", where, unreadable)
		} else {
			e.Golden, e.GoldenDevice = golden.Picture, golden.Device
		}
	}
	if e.Status == reports.DiffOrphaned {
		fail(e.Status, "%s has no shot; approving removes it", where)
		return
	}

	shot := r.lab.Project().Shots[e.Name]
	var err error
	e.Command = r.lab.CommandLine(shot)
	if r.drawing {
		e.candidate, err = r.capture(shot)
	} else {
		err = r.kept.load(e)
	}
	if err != nil {
		fail(reports.DiffError, "%v", err)
		return
	}
	e.Candidate = e.candidate.Picture
	switch {
	case unreadable != nil:
		fail(reports.DiffUnreadable, "%v", unreadable)
	case golden == nil && found.approved:
		fail(reports.DiffMissing, "%s was approved, and is gone", where)
	case golden == nil:
		fail(reports.DiffNew, "there is no %s yet", where)
	default:
		d := judge(golden, e.candidate, shot.Tolerance)
		d.Name = e.Name
		d.Command = e.Command
		if golden.Depth == nil && !d.Pass {
			d.Cause += "; the golden is a plain PNG, so there is no telling where"
		}
		e.Diff = d
	}
}

// Entries returns what has been judged so far, worst first. Step may insert anywhere; an entry's address stays.
func (r *Review) Entries() []*Entry { return slices.Clone(r.entries) }

// SameCause returns the entries that a decision on e's cause takes: those that wait for a decision,
// can be approved, and differ from their goldens in the same inputs and no other. A golden that
// records no inputs shares its cause with none.
func (r *Review) SameCause(e *Entry) []*Entry {
	var same []*Entry
	for _, other := range r.entries {
		shares := other == e || other.CauseKey == e.CauseKey && e.CauseKey != unknownCause
		if shares && other.Approvable() && other.Decision == Undecided {
			same = append(same, other)
		}
	}
	return same
}

// Report returns what has been found so far. It passes once all is judged and has passed.
func (r *Review) Report() *reports.DiffReport {
	report := &reports.DiffReport{
		Scene: r.lab.Scene(), Title: cmp.Or(r.lab.Project().Title, r.lab.Title), Device: r.device,
		BuiltIn: r.lab.Dir() == "", Pass: len(r.waiting) == 0, Shots: []*reports.Diff{},
	}
	if r.kept != nil {
		report.Candidates = r.kept.dir
	}
	for _, e := range r.entries {
		report.Shots, report.Pass = append(report.Shots, &e.Diff), report.Pass && e.Pass
	}
	return report
}
