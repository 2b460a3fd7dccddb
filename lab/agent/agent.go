// Package agent drives a lab by JSON lines: one request a line in, one reply a line out.
// docs/agent.md lists the commands.
//
//	err := agent.Serve(l, os.Stdin, os.Stdout, agent.Options{DT: 1.0 / 60})
package agent

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"re2dlab/lab"
	"re2dlab/lab/logbook"
	"re2dlab/world/jsonc"
)

// Options adjust a session.
type Options struct {
	DT float64 // of a step that gives none; 0 is 1/60 s
	// Screenshot, if set, takes the place of the scene's own picture.
	Screenshot func() (*image.RGBA, error)
	// Run, if set, runs each piece of work that touches the lab on the goroutine that owns it,
	// and returns when that is done.
	Run func(work func())
}

const longestRequest = 16 << 20

type reply = map[string]any

type session struct {
	*lab.Lab
	Options
	quit bool
}

// Serve runs one frame, says that it is ready, and answers requests until "quit" or the end of
// the input. A bad request gets an error for its reply, and never ends the session. A failure of the GPU does.
func Serve(l *lab.Lab, in io.Reader, out io.Writer, o Options) error {
	s := &session{Lab: l, Options: o}
	s.DT = cmp.Or(o.DT, 1.0/60)
	if s.Run == nil {
		s.Run = func(work func()) { work() }
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	var answer reply
	var err, lost error
	s.Run(func() {
		err = l.Step(s.DT)
		answer = s.clock()
		maps.Copy(answer, reply{
			"event": "ready", "title": l.Title, "width": l.Width, "height": l.Height,
			"fixed_dt": s.DT, "errors": s.problems(false),
		})
	})
	for lines := bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop))); err == nil; {
		if answer != nil {
			if err := encoder.Encode(answer); err != nil || s.quit || lost != nil {
				return cmp.Or(lost, err)
			}
		}
		var line []byte
		line, err = readLine(lines)
		line = bytes.TrimSpace(line)
		answer = nil
		if errors.Is(err, errTooLong) {
			answer = reply{"ok": false, "error": err.Error()}
			err = nil
		} else if len(line) > 0 && !bytes.HasPrefix(line, []byte("//")) {
			s.Run(func() {
				answer = s.handle(line)
				lost = l.Viewer.Renderer.Err()
			})
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

var errTooLong = fmt.Errorf("the request is longer than the limit of %d MB", longestRequest>>20)

// readLine returns the next line, which may lack its end, or skips one that is too long.
func readLine(r *bufio.Reader) (line []byte, err error) {
	for length, more := 0, true; more; {
		var part []byte
		if part, more, err = r.ReadLine(); err != nil {
			return nil, err
		}
		if length += len(part); length <= longestRequest {
			line = append(line, part...)
		} else if !more {
			return nil, errTooLong
		}
	}
	return line, nil
}

// A request holds the fields of every command.
type request struct {
	Cmd    string   `json:"cmd" is:"required"`
	ID     any      `json:"id"`
	Frames *int     `json:"frames" is:"min=0,max=10000000"`
	DT     *float64 `json:"dt" is:"min=0,max=3600"`
	Code   *string  `json:"code"`
	Sel    *string  `json:"sel"`
	Key    string   `json:"key"`
	Action string   `json:"action" enum:"down,up,tap,click"`
	Hold   []string `json:"hold" is:"one"`
	Button any      `json:"button"`
	X      *float64 `json:"x" is:"min=-1e9,max=1e9"`
	Y      *float64 `json:"y" is:"min=-1e9,max=1e9"`
	DX     float64  `json:"dx" is:"min=-1e9,max=1e9"`
	DY     float64  `json:"dy" is:"min=-1e9,max=1e9"`
	Amount float64  `json:"amount" is:"min=-1e6,max=1e6"`
	Text   string   `json:"text"`
	Path   string   `json:"path"`
}

func (s *session) handle(line []byte) reply {
	var r request
	answer, err := s.perform(&r, jsonc.Decode("", line, &r))
	if err != nil {
		answer = reply{"error": err.Error()}
	} else if answer == nil {
		answer = reply{}
	}
	answer["ok"] = err == nil
	if id, ok := r.ID.(string); ok && json.Valid([]byte(id)) {
		answer["id"] = json.RawMessage(id)
	}
	return answer
}

func (s *session) perform(r *request, problems jsonc.Problems) (reply, error) {
	var faults []string
	for _, p := range problems {
		if p.Warning {
			s.Log.Printf(logbook.Warning, "warning: request: %s", p.Message)
		} else {
			faults = append(faults, p.Message)
		}
	}
	if faults != nil {
		return nil, errors.New("bad request: " + strings.Join(faults, "; "))
	}
	command, ok := commands[r.Cmd]
	if !ok {
		names := slices.Sorted(maps.Keys(commands))
		known := strings.Join(names, ", ")
		return nil, fmt.Errorf("there is no command %q (there are %s)%s", r.Cmd, known, jsonc.Hint(r.Cmd, names))
	}
	return command(s, r)
}
