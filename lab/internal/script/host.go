package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/live"
	"re2dlab/lab/internal/script/engine"
	"re2dlab/world/jsonc"
)

// A host is a run as its engine sees it.
type host struct{ run *Run }

func (h *host) Call(op string, args []byte, file string) (any, error) {
	o, ok := operations[op]
	if !ok {
		return nil, fmt.Errorf("there is no operation %q", op)
	}
	if !o.amidEdits {
		h.run.Scene.FinishEdits()
	}
	return o.do(call{h.run, op, args, file})
}

func (h *host) Resolve(file, name string) (string, error) {
	return h.run.Scene.Source.Resolve(file, engine.Complete(name))
}

func (h *host) Module(name string) (string, error) {
	data, err := h.run.Scene.Source.From(files.Script).ReadFile(name)
	if err == nil {
		data, err = jsonc.Text(data)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return string(data), nil
}

func (h *host) Bytecode(name string) ([]byte, error) {
	p := h.run.Scene.Source.Built
	switch {
	case p == nil:
		return nil, nil
	case p.Dialect != engine.Dialect:
		const message = "%s: it was compiled for %s, and this player has %s; build the scene again"
		return nil, fmt.Errorf(message, name, p.Dialect, engine.Dialect)
	case p.Scripts[name] == nil:
		return nil, fmt.Errorf("%s: it was not built into this program", name)
	}
	return p.Scripts[name], nil
}

// A call is one use of an operation.
type call struct {
	*Run
	op   string
	args []byte
	file string // the script that made it
}

type object = map[string]any

// reads reports whether the call has no arguments, so that a setting is only read.
func (c call) reads() bool { return string(c.args) == "{}" }

// decode reads arguments over the values that into has. An unknown key is a warning, as in a map.
func (c call) decode(data []byte, into any) error {
	var faults []string
	for _, p := range jsonc.Decode("", data, into) {
		if p.Warning {
			c.Log.WarnOnce("warning: " + c.op + ": " + p.Message)
			continue
		}
		// JSON has no NaN or Infinity, and writes both as null.
		faults = append(faults, strings.Replace(p.Message, ", not null", ", not NaN, Infinity, null or undefined", 1))
	}
	if faults != nil {
		return errors.New(c.op + ": " + strings.Join(faults, "; "))
	}
	return nil
}

// apply fills an edit with a script's props, and applies it.
func (c call) apply(edit live.Edit, props []byte) error {
	if err := c.decode(props, edit); err != nil {
		return err
	}
	return edit.Apply(c.origin())
}

func (c call) origin() live.Origin { return live.Origin{Script: c.file, Load: c.load} }

// load does work that reads files. Its warnings are reported, and its errors are thrown.
func (c call) load(work func() jsonc.Problems) error {
	var problems jsonc.Problems
	c.engine.Untimed(c.op+string(c.args), func() { problems = work() })
	if problems.Err() == nil {
		c.Report(problems)
		return nil
	}
	if !slices.ContainsFunc(problems, func(p jsonc.Problem) bool { return p.Line > 0 }) {
		// The only place to show is then the script's own.
		return errors.New(strings.ReplaceAll(problems.Error(), "Re2D World: ", ""))
	}
	c.thrown = problems
	return problems
}

// resolve returns the file of a path that must not be empty.
func (c call) resolve(path string) (string, error) {
	if path == "" {
		return "", errors.New(c.op + ": the path is empty")
	}
	return c.Scene.Source.Resolve(c.file, path)
}
