// Package edit changes a scene's files from the workbench, and takes experiments and such edits back.
//
// The files stay the only truth. An edit is a small change to a file's text, which is compiled before it is
// written, and is followed by an ordinary reload.
package edit

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"re2dlab/internal/output"
	"re2dlab/internal/shell"
	"re2dlab/lab/inspect"
	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/live"
	"re2dlab/lab/internal/reload"
	"re2dlab/world"
	"re2dlab/world/jsonc"
	"re2dlab/world/tiled"
)

// An Editor edits one open scene.
type Editor struct {
	scene     *live.Scene
	inspector *inspect.Inspector
	reloader  *reload.Reloader
	history   history
	read      readMap
}

// New returns an editor with nothing to take back.
func New(scene *live.Scene, in *inspect.Inspector, r *reload.Reloader) *Editor {
	return &Editor{scene: scene, inspector: in, reloader: r}
}

// Refusal returns why the scene's map cannot be edited, with what to do instead, or nil.
func (e *Editor) Refusal() error {
	from, name := &e.scene.Source, e.scene.MapName()
	const imported = "an import cannot be changed; change its original, or make it a scene of your own: %s"
	switch {
	case from.Capture != nil || from.Built != nil:
		return errors.New("a capture or a built program has no files to change; open the scene that it was made from")
	case from.Foreign != "":
		return fmt.Errorf(imported, shell.Join("re2dlab", "import", shell.Path(from.Given), "-o", "DIR"))
	case !from.OnDisk():
		return fmt.Errorf("a built-in scene cannot be changed; make a copy: re2dlab new DIR --from %s", from.Name)
	case name == "":
		return errors.New("the scene has loaded no map")
	}
	switch data := e.mapData(); {
	case world.IsCompiled(data):
		return fmt.Errorf("%s is compiled; load the .re2dmap that it was made from", name)
	case tiled.Handles(name, data):
		return fmt.Errorf(imported, shell.Join("re2dlab", "import", shell.Path(from.Path(name)), "-o", "DIR"))
	}
	return nil
}

// A fileChange is one file before and after an edit.
type fileChange struct {
	name          string
	before, after []byte
	splices       []jsonc.Splice
}

func (c fileChange) inverse() fileChange {
	return fileChange{c.name, c.after, c.before, jsonc.Inverse(c.splices)}
}

// A draft is the files that an edit has opened. As a folder, it reads them with their changes.
type draft struct {
	files.Folder
	opened []openFile
}

type openFile struct {
	name   string
	before []byte
	editor *jsonc.Editor
}

// begin takes in all that has been saved, so that an edit starts from the files as they are.
func (e *Editor) begin() (*draft, error) {
	if err := e.Refusal(); err != nil {
		return nil, err
	}
	reloads := e.reloader.Reloads()
	e.reloader.Reload(e.scene.Source.Reads.Names(files.Map)...)
	if e.reloader.Reloads() != reloads {
		e.Commit() // an experiment may have given way to the file
	}
	return &draft{Folder: e.scene.Source.Folder}, nil
}

func (d *draft) open(name string) (*jsonc.Editor, error) {
	for _, f := range d.opened {
		if f.name == name {
			return f.editor, nil
		}
	}
	data, err := d.ReadFile(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	editor, err := jsonc.NewEditor(name, data)
	if err == nil {
		d.opened = append(d.opened, openFile{name, data, editor})
	}
	return editor, err
}

func (d *draft) changes() (changes []fileChange) {
	for _, f := range d.opened {
		if splices := f.editor.Splices(); splices != nil {
			changes = append(changes, fileChange{f.name, f.before, f.editor.Bytes(), splices})
		}
	}
	return changes
}

// changedFolder reads a folder as it would be after some changes.
type changedFolder struct {
	files.Folder
	changes []fileChange
}

func (f changedFolder) ReadFile(name string) ([]byte, error) {
	if i := slices.IndexFunc(f.changes, func(c fileChange) bool { return c.name == name }); i >= 0 {
		return f.changes[i].after, nil
	}
	return f.Folder.ReadFile(name)
}

// write saves some changes, unless the map would then have an error or a file has been saved meanwhile.
func (e *Editor) write(changes []fileChange) error {
	from := &e.scene.Source
	_, problems := files.LoadWorld(changedFolder{from.Folder, changes}, e.scene.MapName())
	if i := slices.IndexFunc(problems, func(p jsonc.Problem) bool { return !p.Warning }); i >= 0 {
		return fmt.Errorf("not written: %s", problems[i].Message)
	}
	for _, c := range changes {
		if now, err := from.ReadFile(c.name); err != nil || !bytes.Equal(now, c.before) {
			return fmt.Errorf("not written: %s was saved by something else just now; try again", c.name)
		}
		if c.name == from.BareMap {
			continue // the user has named this very file
		}
		if err := output.CheckStaysIn(from.Path(world.Beside(from.BareMap, ".")), from.Path(c.name)); err != nil {
			return err
		}
	}
	var batch output.Batch
	for _, c := range changes {
		batch.Add(from.Path(c.name), c.after)
	}
	return batch.Commit()
}

func (e *Editor) reload(changes []fileChange) {
	var names []string
	for _, c := range changes {
		names = append(names, c.name)
	}
	e.reloader.Reload(names...)
}

// where names the first line of a change, as "map.re2dmap:12".
func where(c fileChange) string {
	before, _ := jsonc.Text(c.before) // both have been read as text
	after, _ := jsonc.Text(c.after)
	same := 0
	for same < min(len(before), len(after)) && before[same] == after[same] {
		same++
	}
	lines := func(text []byte) int { return 1 + bytes.Count(text, []byte("\n")) }
	line := lines(after[:same])
	atComma := bytes.HasPrefix(after[same:], []byte(",")) || bytes.HasPrefix(before[same:], []byte(","))
	if atComma && lines(after) != lines(before) {
		line++ // the entry before a new or deleted last one only gains or loses its comma
	}
	return fmt.Sprintf("%s:%d", c.name, line)
}
