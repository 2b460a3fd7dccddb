package golden

import (
	"fmt"
	"slices"

	"re2dlab/reports"
)

// A Decision is what a reviewer has made of an entry.
type Decision int

// Only an approval changes a file.
const (
	Undecided Decision = iota
	Approved
	Rejected
)

// A step is what one decision replaced.
type step struct {
	entry    *Entry
	decision Decision
	golden   *stored // nil if the file was left alone
}

// Approve makes the entries' candidates their goldens at once, and removes those that are orphans.
// One Undo takes it all back, even if it has failed half way.
func (r *Review) Approve(entries ...*Entry) error {
	if err := r.store.writable(); err != nil {
		return err
	}
	for _, e := range entries {
		if e.Status == reports.DiffError {
			return fmt.Errorf("shot %q cannot be taken, so nothing was approved: %s", e.Name, e.Cause)
		}
	}
	return r.decide(entries, Approved, func(e *Entry) (*stored, error) {
		data, err := e.encode()
		return &stored{data, data != nil}, err
	})
}

// Reject marks the entries as wrong. One that has been approved gets its old golden back.
func (r *Review) Reject(entries ...*Entry) error {
	return r.decide(entries, Rejected, func(e *Entry) (*stored, error) {
		if e.Decision != Approved {
			return nil, nil
		}
		all := slices.Concat(r.history...)
		return all[slices.IndexFunc(all, func(s step) bool { return s.entry == e && s.golden != nil })].golden, nil
	})
}

// decide gives each entry a decision, and the golden that next returns unless that is nil.
func (r *Review) decide(entries []*Entry, decision Decision, next func(*Entry) (*stored, error)) error {
	var steps []step
	defer func() {
		if len(steps) > 0 {
			r.history = append(r.history, steps)
		}
	}()
	for _, e := range entries {
		if e.Decision == decision {
			continue
		}
		s := step{entry: e, decision: e.Decision}
		golden, err := next(e)
		if golden != nil && err == nil {
			s.golden = new(stored)
			if *s.golden, err = r.store.get(e.file); err == nil {
				err = r.store.put(e.file, *golden)
			}
		}
		if err != nil {
			return err
		}
		steps, e.Decision = append(steps, s), decision
	}
	return nil
}

// CanUndo reports whether there is a decision to take back.
func (r *Review) CanUndo() bool { return len(r.history) > 0 }

// Undo takes back the last Approve or Reject, restoring the files byte for byte, and returns
// its entries. After a failure it can be tried again.
func (r *Review) Undo() (entries []*Entry, err error) {
	if !r.CanUndo() {
		return nil, nil
	}
	last := len(r.history) - 1
	for _, s := range r.history[last] {
		if s.golden != nil {
			if err := r.store.put(s.entry.file, *s.golden); err != nil {
				return entries, err
			}
		}
		entries, s.entry.Decision = append(entries, s.entry), s.decision
	}
	r.history = r.history[:last]
	return entries, nil
}

// encode returns the candidate's file, or nil if there is no candidate.
func (e *Entry) encode() (data []byte, err error) {
	if e.encoded == nil && e.candidate != nil {
		e.encoded, err = e.candidate.Encode()
	}
	return e.encoded, err
}
