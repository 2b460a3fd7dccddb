package tiled

import (
	"encoding/json"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// ProjectSearch is the last element of a name that is no file, and that [Read] gives to readFile when a map
// uses a class. The answer is a JSON list of the [ProjectFile]s in that name's folder and in those above it,
// nearest first. A readFile that cannot list folders fails as it does for any missing file.
const ProjectSearch = "*" + ProjectExtension

// ProjectExtension ends the name of a project's file.
const ProjectExtension = ".tiled-project"

// A ProjectFile is one result of a [ProjectSearch].
type ProjectFile struct {
	Name  string // to read it by
	Inner string // the folder that was searched, as a path from the project's
}

// A projectFile is what is read of a .tiled-project.
type projectFile struct {
	jsonc.Place
	Folders []string     `json:"folders"`
	Types   []customType `json:"propertyTypes" noun:"type" is:"most=65536"`
	// ObjectTypes names the file that held the classes before Tiled 1.9.
	ObjectTypes string `json:"objectTypesFile"`
}

// holds reports whether a folder, given as a path from the project's own, is in one of its folders.
func (f *projectFile) holds(inner string) bool {
	return len(f.Folders) == 0 || slices.ContainsFunc(f.Folders, func(folder string) bool {
		folder = path.Clean(strings.ReplaceAll(folder, `\`, "/"))
		below, err := filepath.Rel(folder, inner)
		return err == nil && filepath.IsLocal(below) || path.Base(folder) == ".."
	})
}

// findProject returns the map's project, which is empty if it has none. A map does not name its project:
// that is the nearest whose folders hold it or, failing that, one that lies beside it.
func (r *reader) findProject() *project {
	if r.project != nil {
		return r.project
	}
	r.project = newProject(nil, r.warnf)
	var found []ProjectFile
	list, err := r.readFile(path.Join(path.Dir(r.name), ProjectSearch))
	if err != nil || json.Unmarshal(list, &found) != nil {
		return r.project
	}
	var chosen *projectFile
	name := ""
	for _, candidate := range found {
		f := r.readProject(candidate.Name)
		if f == nil {
			continue
		}
		holds := f.holds(candidate.Inner)
		if holds || chosen == nil && candidate.Inner == "." {
			chosen, name = f, candidate.Name
		}
		if holds {
			break
		}
	}
	if chosen != nil {
		r.project = newProject(chosen.Types, r.warnf)
		r.readObjectTypes(chosen.At("objectTypesFile"), world.Beside(name, chosen.ObjectTypes))
	}
	return r.project
}

// readProject returns nil for a file that cannot be used.
func (r *reader) readProject(name string) *projectFile {
	data, err := r.readFile(name)
	if err != nil {
		r.loseFile(jsonc.Source{File: r.name}, "project", name, err)
		return nil
	}
	var f projectFile
	for _, problem := range jsonc.Decode(name, data, &f) {
		// The warnings are of keys that only Tiled needs.
		if !problem.Warning {
			r.warnf(problem.Source, "%s; the defaults of the project's classes are not applied", problem.Message)
			return nil
		}
	}
	return &f
}

// readObjectTypes adds the classes of a project from before Tiled 1.9, which are XML or a JSON list.
func (r *reader) readObjectTypes(user jsonc.Source, name string) {
	if name == "" {
		return
	}
	data, err := r.readFile(name)
	if err != nil {
		r.loseFile(user, "object types", name, err)
		return
	}
	var types []objectType
	if jsonc.Decode(name, data, &types).Err() == nil {
		for _, t := range types {
			r.project.addClass(t.Name, r.project.readMembers(t.Properties, 0))
		}
		return
	}
	root, err := parse(name, data)
	if err != nil {
		r.lose(user, "the object types %s are neither XML nor a JSON list of classes", name)
		return
	}
	for _, t := range root.all("objecttype") {
		defaults := Properties{}
		for _, n := range t.all("property") {
			value := Property{Source: n.source, Type: n.values["type"], Value: n.values["default"]}
			defaults.addDefault(n.values["name"], value)
		}
		r.project.addClass(t.values["name"], defaults)
	}
}

// classDefaults returns the members of a class, or nil if the map's project has no such class.
func (r *reader) classDefaults(class string) Properties {
	if class == "" {
		return nil
	}
	return r.findProject().defaults(class, 0)
}
