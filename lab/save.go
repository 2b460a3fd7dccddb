package lab

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"strings"
	"syscall"

	"re2dlab/internal/output"
	"re2dlab/lab/internal/files"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// ErrReadOnly says that the scene has no folder that can be written. CopyTo makes one.
var ErrReadOnly = errors.New("the scene has no folder that can be written")

func thousandths(x float64) float64 { return math.Round(x*1000)/1000 + 0 }

func rounded(c world.Camera) world.Camera {
	for _, x := range [...]*float64{&c.X, &c.Y, &c.H, &c.Yaw, &c.Pitch, &c.FOV} {
		*x = thousandths(*x)
	}
	return c
}

// ShotNow returns a shot of the frame that is shown: its camera and view, with the movers'
// positions and the experiments as code. It has the frame's time only while the clock is held.
func (l *Lab) ShotNow() Shot {
	f := l.Present()
	s := Shot{Camera: new(rounded(f.Camera)), View: new(l.View)}
	if l.Paused || l.past != nil {
		s.Time = min(thousandths(f.State.Time), longestShot)
	}
	code := []string{strings.TrimSuffix(l.staged, "\n;")}
	for i, m := range f.State.Movers {
		if mover := &f.State.World.Movers[i]; (m.Position != 0 || l.staged != "") && l.experiment(Thing{Kind: "mover", ID: mover.ID}, "fraction") < 0 {
			code = append(code, fmt.Sprintf("$(%s).open(%v, 0);", literal("<"+mover.Kind+"#"+mover.ID+">"), thousandths(m.Position)))
		}
	}
	if code[0] != "" {
		code[0] += "\n;"
	}
	s.Eval = strings.TrimSpace(strings.Join(append(code, l.Code(Thing{})), "\n"))
	return s
}

// SaveShot adds a shot to project.json or replaces one, and keeps the file's comments.
func (l *Lab) SaveShot(name string, s Shot) error {
	if strings.TrimSpace(name) == "" {
		return errors.New("a shot needs a name")
	}
	if s.Tolerance == nil {
		s.Tolerance = l.project.Shots[name].Tolerance
	}
	return l.editProject(spaced(s), "shots", name)
}

// SavePath makes a path the one in project.json that benchmarks fly along.
func (l *Lab) SavePath(path []Waypoint) error {
	lines := make([]string, len(path))
	for i, p := range path {
		lines[i] = "\n  " + spaced(p)
	}
	return l.editProject("["+strings.Join(lines, ",")+"\n]", "path")
}

func (l *Lab) editProject(value string, path ...string) error {
	if l.Dir() == "" {
		return ErrReadOnly
	}
	data, err := l.scene.ReadFile(projectFile)
	if errors.Is(err, fs.ErrNotExist) {
		data, err = []byte("{}\n"), nil
	}
	if err == nil {
		err = jsonc.Decode(projectFile, data, &Project{}).Err()
	}
	if err == nil {
		data, err = jsonc.Set(data, value, path...)
	}
	var edited Project
	if err == nil {
		edited.problems = jsonc.Decode(projectFile, data, &edited)
		err = edited.problems.Err()
	}
	if err != nil {
		return fmt.Errorf("%s is left as it is: %w", projectFile, err)
	}
	if err := output.CheckStaysIn(l.Dir(), l.scene.Path(projectFile)); err != nil {
		return err
	}
	err = output.Write(l.scene.Path(projectFile), data)
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
		return fmt.Errorf("%w: %w", ErrReadOnly, err)
	} else if err == nil {
		l.project = edited
		l.from(files.Project).Wrote(projectFile, data)
	}
	return err
}

// spaced writes a value as JSON on one line, with a space after each colon and comma.
func spaced(value any) string {
	var text bytes.Buffer
	_ = json.Indent(&text, []byte(literal(value)), "", "") // literal writes JSON
	// Inside a string, a line break is escaped.
	return strings.NewReplacer(",\n", ", ", "\n", "").Replace(text.String())
}
