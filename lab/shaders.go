package lab

import (
	"errors"

	"re2dlab/lab/internal/files"
	"re2dlab/shaders"
	"re2dlab/world/jsonc"
)

// compileShaders makes the lab draw with the GLSL of Options.Shaders, unless there are problems.
func (l *Lab) compileShaders() (problems jsonc.Problems) {
	l.reads.Forget(files.Shader)
	for _, name := range shaders.Sources(l.options.Shaders) {
		_, _ = l.reads.From(files.Folder{}, files.Shader).ReadFile(name) // only to follow it
	}
	set, err := shaders.Compile(l.options.Shaders, l.shaders)
	if err == nil {
		l.shaders = set
	}
	faults, ok := errors.AsType[shaders.Faults](err)
	if !ok {
		return files.Problems(err)
	}
	for _, f := range faults {
		problems.Errorf(jsonc.Source{File: f.File, Line: f.Line, Column: f.Column}, "%s", f.Message)
	}
	return problems
}
