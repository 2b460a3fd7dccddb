package project

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"re2dlab/world/jsonc"
)

// ErrReadOnly says that the scene has no folder that can be written. A copy of it has one.
var ErrReadOnly = errors.New("the scene has no folder that can be written")

// An Edit is one change to the text of a project.json.
type Edit struct {
	keys  []string
	value string
}

// SetShot returns the edit that adds a shot, or replaces the one of that name.
func SetShot(name string, s Shot) Edit { return Edit{[]string{"shots", name}, oneLine(s)} }

// SetPath returns the edit that replaces the path.
func SetPath(path []Waypoint) Edit {
	lines := make([]string, len(path))
	for i, p := range path {
		lines[i] = "\n  " + oneLine(p)
	}
	return Edit{[]string{"path"}, "[" + strings.Join(lines, ",") + "\n]"}
}

// Apply returns the changed text, with its comments. It fails if the text is wrong before or after.
func (e Edit) Apply(text []byte) ([]byte, error) {
	if _, problems := Read(File, text); problems.Err() != nil {
		return nil, problems
	}
	text, err := jsonc.Set(text, e.value, e.keys...)
	if err != nil {
		return nil, err
	}
	_, problems := Read(File, text)
	return text, problems.Err()
}

// oneLine writes a value as JSON, with a space after each colon and comma.
func oneLine(value any) string {
	var text bytes.Buffer
	_ = json.Indent(&text, []byte(jsonc.Literal(value)), "", "") // Literal writes JSON
	// Inside a string, a line break is escaped.
	return strings.NewReplacer(",\n", ", ", "\n", "").Replace(text.String())
}
