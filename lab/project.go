package lab

import (
	"errors"
	"io/fs"
	"maps"
	"slices"

	"re2dlab/debugviews"
	"re2dlab/internal/spelling"
	"re2dlab/lab/internal/files"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

const projectFile = "project.json"

// A Project is a scene's optional project.json.
type Project struct {
	Schema  string          `json:"$schema"`
	Title   string          `json:"title"`
	Version any             `json:"version"` // the scene's own; as written
	Width   int             `json:"width" is:"min=1,max=16384"`
	Height  int             `json:"height" is:"min=1,max=16384"`
	Shots   map[string]Shot `json:"shots" noun:"shot"`
	// Path is what a benchmark flies along, and Budgets the highest values that it may find,
	// by names such as "frame_ms.p95".
	Path    []Waypoint         `json:"path" noun:"waypoint"`
	Budgets map[string]float64 `json:"budgets" noun:"budget" is:"min=0"`

	problems jsonc.Problems
}

// A Shot is a picture that can be taken again: the scene started afresh, then Eval, then steps
// of 1/60 s up to Time.
type Shot struct {
	Camera *world.Camera    `json:"camera,omitempty"` // nil leaves the scene's own
	View   *debugviews.View `json:"view,omitempty"`   // likewise
	Time   float64          `json:"time,omitempty" is:"min=0,max=3600"`
	Eval   string           `json:"eval,omitempty"`
	Width  int              `json:"width,omitempty" is:"min=1,max=16384"`
	Height int              `json:"height,omitempty" is:"min=1,max=16384"`
	// Tolerance, if set, is how far the picture may be from its golden.
	Tolerance *Tolerance `json:"tolerance,omitempty"`
}

// A Tolerance bounds the FLIP error of a picture, on the mean and in its worst region. Nil is the default.
type Tolerance struct {
	Mean *float64 `json:"mean,omitempty" is:"min=0,max=1"`
	Max  *float64 `json:"max,omitempty" is:"min=0,max=1"`
}

// A Waypoint is where the camera is at a time.
type Waypoint struct {
	Time   float64      `json:"time" is:"required,min=0,max=100000"`
	Camera world.Camera `json:"camera" is:"required"`
}

// ShotNames lists the shots in alphabetical order.
func (p *Project) ShotNames() []string { return slices.Sorted(maps.Keys(p.Shots)) }

func (l *Lab) readProject() (p Project) {
	if c := l.scene.capture; c != nil {
		return Project{Title: c.Title, Width: c.Width, Height: c.Height}
	} else if l.scene.bareMap != "" {
		return p
	}
	name := world.Beside(l.scene.entry, projectFile)
	if l.scene.Check(name) != nil {
		name = projectFile
	}
	data, err := l.from(files.Project).ReadFile(name)
	if err == nil {
		p.problems = jsonc.Decode(name, data, &p)
	} else if _, misspelt := errors.AsType[spelling.Mistake](err); misspelt || !errors.Is(err, fs.ErrNotExist) {
		p.problems.Errorf(jsonc.Source{File: projectFile}, "%v", err)
	}
	return p
}
