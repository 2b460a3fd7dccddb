package lab

import (
	"errors"
	"fmt"
	"slices"

	"re2dlab/internal/output"
	"re2dlab/lab/display"
	"re2dlab/lab/internal/capture"
	"re2dlab/lab/internal/export"
	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/live"
	"re2dlab/lab/internal/source"
	"re2dlab/lab/logbook"
	"re2dlab/renderer"
	"re2dlab/world/jsonc"
)

// CaptureExtension ends the name of a capture.
const CaptureExtension = capture.Extension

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
	return CheckOutput(name, extensions, append(l.scene.Source.Reads.Paths(), l.Scene())...)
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
func (l *Lab) Allow(paths ...string) { l.allowed = slices.Concat(l.allowed, paths) }

// CopyTo writes the scene into a folder that is new or empty, and that appears whole or not at all.
// A bare map gets a main.js that loads it. See SaveCapture for files outside the scene.
func (l *Lab) CopyTo(dir string) error {
	_, err := l.scene.Source.CopyTo(dir, l.allowed, func(files.Folder) error { return nil })
	return err
}

// SaveCapture writes the frame that is shown to one file, with its world and the pictures and
// characters that it uses. Open takes such a file, on any machine. The error for files outside
// the scene that have not been allowed is one that [OutsideFiles] knows.
func (l *Lab) SaveCapture(name string) error {
	from := &l.scene.Source
	f := l.Present()
	if f.Assets != from.Assets {
		return errors.New("the frame shown is from before a reload, and its files are no longer there to capture")
	}
	if err := l.CheckOutput(name, CaptureExtension); err != nil {
		return err
	}
	scope, err := from.Scope(l.allowed)
	if err != nil {
		return err
	}
	if err := scope.Check(from.Reads.Names(files.Map, files.Layers)...); err != nil {
		return err
	}
	c, err := capture.Gather(&f, scope, l.readLoaded)
	if err != nil {
		return err
	}
	c.Title = l.Title
	c.View = l.View
	c.Options = l.ViewOptions
	data, err := c.Encode()
	if err != nil {
		return err
	}
	return output.Write(name, data)
}

// readLoaded reads a file, unless the scene is drawn with an earlier version of it.
func (l *Lab) readLoaded(name string) ([]byte, error) {
	if l.Reloader.Stale(name) {
		return nil, errors.New("its last save could not be loaded")
	}
	return l.ReadFile(name)
}

// CapturedFrame returns the frame in a capture, with the views and effects that it holds.
func CapturedFrame(path string) (*renderer.Frame, error) {
	place, err := source.Find(path, false)
	if err != nil {
		return nil, err
	}
	if place.Capture == nil {
		return nil, fmt.Errorf("%s is not a capture", path)
	}
	from := source.Load(place, source.Options{})
	var problems jsonc.Problems
	if !from.ShaderFolder().Empty() {
		from, problems = from.WithShaders()
	}
	scene := live.New(from, &display.Display{}, &logbook.Log{})
	problems = append(problems, scene.Restore(place.Capture)...)
	return scene.Frame(), problems.Err()
}
