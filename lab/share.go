package lab

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"re2dlab/internal/output"
	"re2dlab/lab/internal/export"
	"re2dlab/lab/internal/files"
)

// CheckOutput refuses the name of an output whose extension is none of those given, or that would
// replace one of its inputs or a source file of a scene. It passes "".
func CheckOutput(name string, extensions []string, inputs ...string) error {
	if err := export.CheckOutput(name, inputs...); err != nil {
		return err
	}
	return output.CheckExtension(name, extensions...)
}

// CheckOutput is the function of that name, with all that the scene has read for inputs.
func (l *Lab) CheckOutput(name string, extensions ...string) error {
	return CheckOutput(name, extensions, append(l.reads.Paths(), l.scene.given)...)
}

// OutsideFiles returns the files that an error refuses to take along because they lie outside the
// scene, or nil for any other error.
func OutsideFiles(err error) []string {
	if outside, ok := errors.AsType[*export.OutsideError](err); ok {
		return outside.Paths
	}
	return nil
}

// Allow lets captures and copies take files or folders from outside the scene, as Options.Add does.
func (l *Lab) Allow(paths ...string) { l.options.Add = slices.Concat(l.options.Add, paths) }

// scope returns what may leave with the scene.
func (l *Lab) scope() (*export.Scope, error) {
	add := l.options.Add
	if iwad := l.options.Convert.IWAD; iwad != "" && l.scene.foreign != "" {
		add = append(slices.Clip(add), iwad)
	}
	if l.scene.foreign == "" {
		return export.NewScope(l.scene.Folder, path.Dir(l.scene.bareMap), add)
	}
	// All that the scene holds is made from these.
	originals, err := export.NewScope(files.Folder{}, path.Dir(l.scene.foreign), append(add, l.scene.foreign))
	if err != nil {
		return nil, err
	}
	if err := originals.Check(l.reads.Names(files.Source)...); err != nil {
		return nil, err
	}
	return export.NewScope(l.scene.Folder, ".", nil)
}

// CopyTo writes the scene into a folder that is new or empty, and that appears whole or not at all.
// A bare map gets a main.js that loads it. See SaveCapture for files outside the scene.
func (l *Lab) CopyTo(dir string) error {
	_, err := l.copyTo(dir, func(files.Folder) error { return nil })
	return err
}

// copyTo lets finish add to the copy before it appears. It returns the outside files that it has left out.
func (l *Lab) copyTo(dir string, finish func(draft files.Folder) error) (leftOut []string, err error) {
	switch {
	case l.scene.capture != nil:
		return nil, errors.New("a capture is one frame, and has no scene to copy")
	case l.scene.built != nil:
		return nil, errors.New("a built program has no sources to copy")
	case l.Dir() != "" && output.Within(output.RealPath(l.Dir()), output.RealPath(dir)):
		return nil, fmt.Errorf("%s lies in the scene itself; give a folder outside it", dir)
	}
	scope, err := l.scope()
	if err != nil {
		return nil, err
	}
	var gathered *export.Copy
	if l.scene.bareMap == "" {
		gathered, err = export.CopyFolder(scope)
	} else {
		gathered, err = export.CopyMap(scope, l.scene.bareMap)
	}
	if err != nil {
		return nil, err
	}
	return gathered.LeftOut(), output.WriteFolder(dir, func(partial string) error {
		draft := files.Folder{Dir: partial}
		if err := gathered.WriteInto(partial); err != nil {
			return err
		}
		if l.scene.bareMap != "" {
			if err := output.Write(draft.Path(mainScript), l.scene.loader(scope.Name(l.scene.bareMap))); err != nil {
				return err
			}
		}
		return finish(draft)
	})
}

// loader returns a main.js that loads the scene's bare map under a name.
func (s scene) loader(mapName string) []byte {
	module := "re2dWorld"
	if s.flat {
		module = "layers"
	}
	return fmt.Appendf(nil, "$.ready(() => {\n  $.%s.load(%s);\n});\n", module, literal(mapName))
}
