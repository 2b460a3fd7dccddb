package source

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"re2dlab/internal/output"
	"re2dlab/lab/internal/export"
	"re2dlab/lab/internal/files"
	"re2dlab/lab/project"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// SaveProject makes an edit to project.json, and returns the source with the new project.
// Without a folder that can be written, the error is project.ErrReadOnly.
func (s Source) SaveProject(edit project.Edit) (Source, error) {
	if s.DiskDir() == "" {
		return s, project.ErrReadOnly
	}
	text, err := s.ReadFile(project.File)
	if errors.Is(err, fs.ErrNotExist) {
		text, err = []byte("{}\n"), nil
	}
	if err == nil {
		text, err = edit.Apply(text)
	}
	if err != nil {
		return s, fmt.Errorf("%s is left as it is: %w", project.File, err)
	}
	if err := output.CheckStaysIn(s.Dir, s.Path(project.File)); err != nil {
		return s, err
	}
	err = output.Write(s.Path(project.File), text)
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
		return s, fmt.Errorf("%w: %w", project.ErrReadOnly, err)
	}
	if err != nil {
		return s, err
	}
	s.Project, s.ProjectProblems = project.Read(project.File, text)
	s.From(files.Project).Wrote(project.File, text)
	return s, nil
}

// Scope returns what may leave with the scene: its own files, and those that the user has allowed.
func (s *Source) Scope(allowed []string) (*export.Scope, error) {
	if s.Foreign == "" {
		return export.NewScope(s.Folder, world.Beside(s.BareMap, "."), allowed)
	}
	// All that the scene holds is made from these.
	originals, err := export.ScopeOfForeign(s.Foreign, s.Options.Convert, allowed)
	if err != nil {
		return nil, err
	}
	if err := originals.Check(s.Reads.Names(files.Source)...); err != nil {
		return nil, err
	}
	return export.NewScope(s.Folder, ".", nil)
}

// CopyTo writes the scene into a folder that is new or empty, and lets finish add to the copy
// before it appears. It returns the outside files that it has left out.
func (s *Source) CopyTo(dir string, allowed []string, finish func(draft files.Folder) error) ([]string, error) {
	switch {
	case s.Capture != nil:
		return nil, errors.New("a capture is one frame, and has no scene to copy")
	case s.Built != nil:
		return nil, errors.New("a built program has no sources to copy")
	case s.DiskDir() != "" && output.Within(output.RealPath(s.Dir), output.RealPath(dir)):
		return nil, fmt.Errorf("%s lies in the scene itself; give a folder outside it", dir)
	}
	scope, err := s.Scope(allowed)
	if err != nil {
		return nil, err
	}
	var gathered *export.Copy
	if s.BareMap == "" {
		gathered, err = export.CopyFolder(scope)
	} else {
		gathered, err = export.CopyMap(scope, s.BareMap)
	}
	if err != nil {
		return nil, err
	}
	return gathered.LeftOut(), output.WriteFolder(dir, func(partial string) error {
		draft := files.Folder{Dir: partial}
		if err := gathered.WriteInto(partial); err != nil {
			return err
		}
		if s.BareMap != "" {
			if err := output.Write(draft.Path(MainScript), s.loader(scope.Name(s.BareMap))); err != nil {
				return err
			}
		}
		return finish(draft)
	})
}

// loader returns a main.js that loads the scene's bare map under a name.
func (p *Place) loader(mapName string) []byte {
	module := "re2dWorld"
	if p.Flat {
		module = "layers"
	}
	return fmt.Appendf(nil, "$.ready(() => {\n  $.%s.load(%s);\n});\n", module, jsonc.Literal(mapName))
}
