package edit

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"re2dlab/lab/inspect"
	"re2dlab/world/jsonc"
)

// A step is one thing that can be taken back.
type step struct {
	name          string
	before, after []inspect.Experiment
	changes       []fileChange
}

func (s step) inverse() step {
	back := step{name: s.name, before: s.after, after: s.before}
	for _, c := range s.changes {
		back.changes = append(back.changes, c.inverse())
	}
	return back
}

// A history is the steps that have been made, and those that have been taken back.
type history struct {
	done, undone []step
	experiments  []inspect.Experiment // after the last step
}

// The limits of a history. The oldest steps go first.
const (
	mostSteps = 1000
	mostBytes = 256 << 20 // of the files' versions
)

func (h *history) push(s step) {
	h.done = append(h.done, s)
	h.undone = nil
	h.experiments = s.after
	size := 0
	for i, old := range slices.Backward(h.done) {
		for _, c := range old.changes {
			size += len(c.before) + len(c.after)
		}
		if i < len(h.done)-1 && (size > mostBytes || len(h.done)-i > mostSteps) {
			h.done = slices.Delete(h.done, 0, i+1)
			return
		}
	}
}

// Commit makes one step of whatever has become of the experiments since the last. A window calls it
// whenever nothing is being dragged or typed.
func (e *Editor) Commit() {
	before, now := e.history.experiments, e.inspector.Experiments()
	if !slices.EqualFunc(before, now, inspect.Experiment.Same) {
		e.history.push(step{name: describe(before, now), before: before, after: slices.Clone(now)})
	}
}

// describe names the first experiment that differs.
func describe(before, after []inspect.Experiment) string {
	for _, lists := range [][2][]inspect.Experiment{{after, before}, {before, after}} {
		for _, e := range lists[0] {
			if !slices.ContainsFunc(lists[1], e.Same) {
				return fmt.Sprintf("%s of %v", e.Property, e.Object)
			}
		}
	}
	return "the experiments"
}

// record makes a step of an edit that has been written and reloaded.
func (e *Editor) record(name string, changes []fileChange) {
	after := slices.Clone(e.inspector.Experiments())
	e.history.push(step{name: name, before: e.history.experiments, after: after, changes: changes})
}

// CanUndo reports whether there is a step to take back.
func (e *Editor) CanUndo() bool { return len(e.history.done) > 0 }

// CanRedo reports whether one has been taken back, and nothing done since.
func (e *Editor) CanRedo() bool { return len(e.history.undone) > 0 }

// Undo takes the last step back, and returns its name. What else has been saved in a file since then stays.
func (e *Editor) Undo() (string, error) { return e.reverse(&e.history.done, &e.history.undone) }

// Redo makes again the step that was taken back last, and returns its name.
func (e *Editor) Redo() (string, error) { return e.reverse(&e.history.undone, &e.history.done) }

// reverse makes the inverse of the last step of one list, and adds that to the other.
func (e *Editor) reverse(from, to *[]step) (string, error) {
	e.Commit()
	if len(*from) == 0 {
		return "", errors.New("there is no step to take")
	}
	s := (*from)[len(*from)-1].inverse()
	for i := range s.changes {
		if err := e.rebase(&s.changes[i]); err != nil {
			// It can never be made, and must not bar the way to those before it.
			*from = (*from)[:len(*from)-1]
			return s.name, fmt.Errorf("%s stays as it is: %w", s.name, err)
		}
	}
	if s.changes != nil {
		if err := e.write(s.changes); err != nil {
			return s.name, err
		}
		e.inspector.Restore(nil)
		e.reload(s.changes)
	}
	e.inspector.Restore(s.after)
	e.history.experiments = slices.Clone(e.inspector.Experiments())
	*from = (*from)[:len(*from)-1]
	*to = append(*to, s)
	return s.name, nil
}

// rebase makes a change start from the file as it is now.
func (e *Editor) rebase(c *fileChange) error {
	now, err := e.scene.Source.ReadFile(c.name)
	if err != nil {
		return fmt.Errorf("%s: %w", c.name, err)
	}
	if bytes.Equal(now, c.before) {
		return nil
	}
	editor, err := jsonc.NewEditor(c.name, now)
	if err == nil {
		err = editor.Replay(c.splices)
	}
	if err == nil {
		c.before, c.after = now, editor.Bytes()
	}
	return err
}
