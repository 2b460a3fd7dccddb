package lab

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/script"
	"re2dlab/world/jsonc"
)

// A binding is the lab as its script sees it. Operations only check, convert and call.
type binding struct{ l *Lab }

// A call is one operation's arguments.
type call struct {
	*Lab
	op   string
	args []byte
	file string // the script that made it
}

type operation func(call) (any, error)

// operations is filled by the files that hold them.
var operations = map[string]operation{}

// with makes an operation of a function that takes its arguments as a struct.
func with[Args any](do func(c call, args Args) (any, error)) operation {
	return func(c call) (any, error) {
		var args Args
		if err := c.decode(c.args, &args); err != nil {
			return nil, err
		}
		return do(c, args)
	}
}

// decode reads arguments over the values that into has. An unknown key is a warning, as in a map.
func (c call) decode(data []byte, into any) error {
	var faults []string
	for _, p := range jsonc.Decode("", data, into) {
		if p.Warning {
			c.log.once(c.frame, Warning, "warning: "+c.op+": "+p.Message)
		} else {
			// JSON has no NaN or Infinity, and writes both as null.
			faults = append(faults, strings.Replace(p.Message, ", not null", ", not NaN, Infinity, null or undefined", 1))
		}
	}
	if faults != nil {
		return errors.New(c.op + ": " + strings.Join(faults, "; "))
	}
	return nil
}

// load does work that reads files. Its warnings are reported, and its errors are thrown.
func (c call) load(work func() jsonc.Problems) error {
	var problems jsonc.Problems
	c.engine.Untimed(c.op+string(c.args), func() { problems = work() })
	if problems.Err() == nil {
		c.report(problems)
		return nil
	}
	if !slices.ContainsFunc(problems, func(p jsonc.Problem) bool { return p.Line > 0 }) {
		// The only place to show is then the script's own.
		return errors.New(strings.ReplaceAll(problems.Error(), "Re2D World: ", ""))
	}
	c.thrown = problems
	return problems
}

func (b binding) Call(op string, args []byte, file string) (any, error) {
	do := operations[op]
	if do == nil {
		return nil, fmt.Errorf("there is no operation %q", op)
	}
	if !amidEdits[op] {
		b.l.finishEdits()
	}
	return do(call{b.l, op, args, file})
}

func (b binding) Resolve(file, name string) (string, error) {
	return b.l.scene.resolve(file, script.Complete(name))
}

func (b binding) Module(name string) (string, error) {
	data, err := b.l.from(files.Script).ReadFile(name)
	if err == nil {
		data, err = jsonc.Text(data)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return string(data), nil
}
