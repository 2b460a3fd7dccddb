// Package source finds a scene and loads its files. It needs no running scene and no device.
//
// A Source is a value: loading something anew gives another, and leaves the first as it was.
// Two things are shared between such copies, and only ever grow: the record of what has been read,
// and the library of pictures, which loads each as it is first asked for.
package source

import (
	"cmp"
	"errors"
	"io/fs"

	"re2dlab/debugviews"
	"re2dlab/internal/spelling"
	"re2dlab/lab/internal/files"
	"re2dlab/lab/project"
	"re2dlab/renderer/art"
	"re2dlab/shaders"
	"re2dlab/world"
	"re2dlab/world/convert"
	"re2dlab/world/jsonc"
)

// Options say how to load a scene.
type Options struct {
	Title   string // in place of the project's
	Convert convert.Options
	Shaders string // a folder of GLSL, or ""
}

// A Source is what has been made of a scene's files.
type Source struct {
	Place
	Options Options
	Reads   *files.Reads

	Conversion      jsonc.Problems // of a file of another format
	OtherMaps       string         // a sentence that names the other maps of that file, or ""
	Project         project.Project
	ProjectProblems jsonc.Problems
	Level           Level // the map loaded last
	Assets          *art.Library
	Shaders         *shaders.Set // nil stands for the built-in ones
}

// Load reads what a scene needs before its script runs, but for the shaders.
func Load(p Place, o Options) Source {
	s := Source{Place: p, Options: o, Reads: &files.Reads{}}
	s.Assets = art.NewLibrary(s.From(files.Asset).ReadFile)
	return s.Converted().WithProject()
}

// From returns the reader of the scene's files for a role.
func (s *Source) From(role files.Role) files.Reader { return s.Reads.From(s.Folder, role) }

// Read reads one of the scene's files, or one that was made from them, without following it.
func (s *Source) Read(name string) ([]byte, error) {
	if data, ok := s.Reads.Made(name); ok {
		return data, nil
	}
	return s.ReadFile(name)
}

// Title returns the title of the scene's window, unless its script sets another.
func (s *Source) Title() string { return cmp.Or(s.Options.Title, s.Project.Title, s.Name) }

// Converted fills the folder of a scene that is a file of another format, unless Conversion then holds an error.
func (s Source) Converted() Source {
	if s.Foreign == "" {
		return s
	}
	var converted *convert.Scene
	converted, s.Conversion = files.Convert(s.Reads.From(files.Folder{}, files.Source), s.Foreign, s.Options.Convert)
	if converted != nil {
		s.Memory.Replace(converted.Files)
		s.OtherMaps = converted.Others(s.Options.Convert)
	}
	return s
}

// WithProject reads project.json.
func (s Source) WithProject() Source {
	s.Project, s.ProjectProblems = project.Project{}, nil
	if c := s.Capture; c != nil {
		s.Project = project.Project{Title: c.Title, Width: c.Width, Height: c.Height}
		return s
	}
	if s.BareMap != "" {
		return s
	}
	name := world.Beside(s.Entry, project.File)
	if s.Check(name) != nil {
		name = project.File
	}
	data, err := s.From(files.Project).ReadFile(name)
	if err == nil {
		s.Project, s.ProjectProblems = project.Read(name, data)
		s.ProjectProblems = append(s.ProjectProblems, s.Project.CheckViews(name, data, s.ShaderFolder().OwnFiles())...)
	} else if !isAbsent(err) {
		s.ProjectProblems.Errorf(jsonc.Source{File: project.File}, "%v", err)
	}
	return s
}

// isAbsent reports whether an error says that there is no such file, nor one with nearly that name.
func isAbsent(err error) bool {
	_, misspelt := errors.AsType[spelling.Mistake](err)
	return !misspelt && errors.Is(err, fs.ErrNotExist)
}

// WithShaders compiles the ShaderFolder. With problems, the shaders stay as they were.
func (s Source) WithShaders() (Source, jsonc.Problems) {
	s.Reads.Forget(files.Shader)
	for _, name := range s.ShaderFolder().Sources() {
		_, _ = s.Reads.From(files.Folder{}, files.Shader).ReadFile(name) // only to follow it
	}
	set, err := s.ShaderFolder().Compile(s.Shaders)
	if err != nil {
		return s, ShaderProblems(err)
	}
	if faults := debugviews.CheckNames(set); faults != nil {
		return s, ShaderProblems(faults.In(s.Options.Shaders))
	}
	s.Shaders = set
	return s, nil
}

// ShaderFolder returns the GLSL of Options.Shaders, over the views and effects of a capture.
func (s *Source) ShaderFolder() shaders.Folder {
	folder := shaders.Folder{Dir: s.Options.Shaders}
	if s.Capture != nil {
		folder.Carried = s.Capture.OwnShaders
	}
	return folder
}

// ShaderProblems returns an error as problems, which have their places if it is about shaders.
func ShaderProblems(err error) jsonc.Problems {
	faults, ok := errors.AsType[shaders.Faults](err)
	if !ok {
		return files.Problems(err)
	}
	var problems jsonc.Problems
	for _, f := range faults {
		problems.Errorf(jsonc.Source{File: f.File, Line: f.Line, Column: f.Column}, "%s", f.Message)
	}
	return problems
}
