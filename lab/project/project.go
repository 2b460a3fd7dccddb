// Package project reads and edits a scene's optional project.json: its title and size, its shots,
// the path that benchmarks fly along, and its budgets.
package project

import (
	"maps"
	"slices"

	"re2dlab/world/jsonc"
)

// File is the name of a project's file in the scene's folder.
const File = "project.json"

// A Project is what a project.json says.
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
}

// Read returns all that can be read of the file with this name.
func Read(name string, data []byte) (p Project, problems jsonc.Problems) {
	problems = jsonc.Decode(name, data, &p)
	return p, problems
}

// ShotNames lists the shots in alphabetical order.
func (p *Project) ShotNames() []string { return slices.Sorted(maps.Keys(p.Shots)) }

// CheckViews warns of the shots whose views are neither built in nor among some files of --shaders.
// name and data are those that the project was read from.
func (p *Project) CheckViews(name string, data []byte, ownFiles []string) (problems jsonc.Problems) {
	for _, shot := range p.ShotNames() {
		view := p.Shots[shot].View
		if view == nil || !view.IsOwn() || slices.Contains(ownFiles, "views/"+view.String()+".glsl") {
			continue
		}
		_, unknown := view.Among(nil)
		if text, err := jsonc.NewEditor(name, data); err == nil {
			const message = "shot %q: %v; a view of your own needs --shaders"
			problems.Warnf(text.Source("shots", shot, "view"), message, shot, unknown)
		}
	}
	return problems
}
