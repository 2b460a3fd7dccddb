package agent

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"re2dlab/internal/output"
)

var commands = map[string]func(*session, *request) (reply, error){
	"ping":       func(s *session, _ *request) (reply, error) { return s.clock(), nil },
	"frames":     func(s *session, _ *request) (reply, error) { return s.clock(), nil },
	"state":      (*session).state,
	"step":       (*session).step,
	"eval":       (*session).eval,
	"query":      (*session).query,
	"inspect":    (*session).inspect,
	"profile":    func(s *session, _ *request) (reply, error) { return reply{"profile": s.Counters()}, nil },
	"key":        func(s *session, r *request) (reply, error) { return nil, s.press(r.Key, r.Action) },
	"keys":       func(s *session, r *request) (reply, error) { return nil, s.Input.Hold(r.Hold...) },
	"mouse":      (*session).mouse,
	"mouseMove":  (*session).mouseMove,
	"wheel":      func(s *session, r *request) (reply, error) { s.Input.Wheel += r.Amount; return nil, nil },
	"text":       func(s *session, r *request) (reply, error) { s.Input.Text += r.Text; return nil, nil },
	"screenshot": (*session).screenshot,
	"reload":     func(s *session, r *request) (reply, error) { s.Reloader.ReloadAll(); return s.state(r) },
	"quit":       func(s *session, _ *request) (reply, error) { s.quit = true; return nil, nil },
}

func (s *session) clock() reply { return reply{"frame": s.Frame(), "time": s.State().Time} }

// problems lists the scene's errors or its warnings, as they are logged.
func (s *session) problems(warnings bool) []string {
	lines := []string{}
	for _, p := range s.Problems() {
		if p.Warning == warnings {
			lines = append(lines, p.String())
		}
	}
	return lines
}

func (s *session) state(*request) (reply, error) {
	answer := s.clock()
	answer["camera"], answer["view"], answer["reloads"] = s.Camera(), s.View, s.Reloader.Reloads()
	answer["errors"], answer["warnings"] = s.problems(false), s.problems(true)
	return answer, nil
}

func (s *session) step(r *request) (reply, error) {
	s.Reloader.Settle()
	for range *cmp.Or(r.Frames, new(1)) {
		if err := s.Step(*cmp.Or(r.DT, &s.DT)); err != nil {
			return nil, err
		}
	}
	return s.clock(), nil
}

func (s *session) eval(r *request) (reply, error) {
	if r.Code == nil {
		return nil, errors.New(`eval needs "code"`)
	}
	result, err := s.Eval(*r.Code)
	return reply{"result": result}, err
}

func (s *session) query(r *request) (reply, error) {
	nodes, err := s.Query(*cmp.Or(r.Sel, new("*")))
	return reply{"nodes": nodes}, err
}

func (s *session) inspect(r *request) (reply, error) {
	if r.Sel == nil {
		return nil, errors.New(`inspect needs "sel"`)
	}
	nodes, err := s.Query(*r.Sel)
	return reply{"node": append(nodes, nil)[0]}, err
}

func (s *session) press(key, action string) error {
	if err := s.Input.SetKey(key, action != "up"); err != nil || action == "down" {
		return err
	}
	return s.Input.SetKey(key, false)
}

// The buttons go by name, or by SDL's numbers.
var buttons = map[string]string{
	"": "left", "left": "left", "1": "left", "middle": "middle", "2": "middle", "right": "right", "3": "right",
}

func (s *session) mouse(r *request) (reply, error) {
	given, _ := r.Button.(string)
	button, ok := buttons[strings.ToLower(strings.Trim(given, `"`))]
	if !ok {
		return nil, fmt.Errorf(`button must be "left", "middle" or "right", not %s`, given)
	}
	s.Input.X, s.Input.Y = *cmp.Or(r.X, &s.Input.X), *cmp.Or(r.Y, &s.Input.Y)
	return nil, s.press("mouse"+button, r.Action)
}

func (s *session) mouseMove(r *request) (reply, error) {
	in := &s.Input
	dx, dy := *cmp.Or(r.X, &in.X)-in.X+r.DX, *cmp.Or(r.Y, &in.Y)-in.Y+r.DY
	in.X, in.Y, in.DX, in.DY = in.X+dx, in.Y+dy, in.DX+dx, in.DY+dy
	return nil, nil
}

func (s *session) screenshot(r *request) (reply, error) {
	if r.Path == "" {
		return nil, errors.New(`screenshot needs a "path"`)
	}
	if err := s.CheckOutput(r.Path, ".png"); err != nil {
		return nil, err
	}
	take := s.Options.Screenshot
	if take == nil {
		take = s.Lab.Screenshot
	}
	picture, err := take()
	if err != nil {
		return nil, err
	}
	size := picture.Rect.Size()
	return reply{"path": r.Path, "width": size.X, "height": size.Y}, output.WritePNG(r.Path, picture)
}
