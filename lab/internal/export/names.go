package export

import (
	"encoding/json"
	"fmt"
	"html"
	"path"
	"path/filepath"
	"strings"

	"re2dlab/lab/internal/mention"
	"re2dlab/world"
	"re2dlab/world/jsonc"
	"re2dlab/world/tiled"
)

// outsideFolder holds, in an export, the files from outside the scene.
const outsideFolder = "outside"

// Name returns what a file is called in the export: its path from the scene's folder or, for a
// file from elsewhere, a name that tells nothing of where that was.
func (s *Scope) Name(name string) string {
	if name == "" {
		return ""
	}
	if _, known := s.names[name]; !known {
		s.names[name] = s.newName(name)
	}
	return s.names[name]
}

func (s *Scope) newName(name string) string {
	local := filepath.FromSlash(name)
	if s.folder.OnDisk() {
		// Without a working folder, nothing has been read.
		root, _ := filepath.Abs(filepath.Join(s.folder.Dir, filepath.FromSlash(s.root)))
		if !filepath.IsAbs(local) {
			local, _ = filepath.Abs(filepath.Join(s.folder.Dir, local))
		}
		local, _ = filepath.Rel(root, local) // "" on another drive
	}
	if filepath.IsLocal(local) {
		return filepath.ToSlash(local)
	}
	// A Tiled map finds its project only beside it or above it.
	base := path.Base(name)
	isFree := !s.taken[strings.ToLower(base)] && s.folder.Check(path.Join(s.root, base)) != nil
	if path.Ext(base) == tiled.ProjectExtension && isFree {
		s.taken[strings.ToLower(base)] = true
		return base
	}
	for n := 1; ; n++ {
		inner := path.Join(outsideFolder, path.Base(name))
		if n > 1 {
			inner = path.Join(outsideFolder, fmt.Sprint(n), path.Base(name))
		}
		// Letter case must not tell two apart, and the scene may have such a folder already.
		if !s.taken[strings.ToLower(inner)] && s.folder.Check(path.Join(s.root, inner)) != nil {
			s.taken[strings.ToLower(inner)] = true
			return inner
		}
	}
}

// NameFrom returns the path by which, in the export, one file names another.
func (s *Scope) NameFrom(file, name string) string {
	if s.Name(name) == "" {
		return ""
	}
	inner, _ := filepath.Rel(filepath.Dir(s.Name(file)), s.Name(name)) // both are local
	return filepath.ToSlash(inner)
}

// Drop has Rewrite take a file's name out of the text that names it.
func (s *Scope) Drop(name string) { s.names[name] = "" }

// Rewrite returns a JSON or XML file with the paths that it must have in the export. It knows the
// files that Name and Drop have been asked about. Any other absolute path of a picture, such as
// some editors leave in a sheet, loses its folders.
func (s *Scope) Rewrite(file string, content []byte) []byte {
	text, err := jsonc.Text(content)
	if err != nil {
		return content
	}
	isXML := strings.HasPrefix(strings.TrimSpace(string(text[:min(len(text), 64)])), "<")
	var out []byte
	done := 0
	mention.EachString(text, func(value string, start, end int) {
		next, changes := s.repoint(file, value)
		if !changes {
			return
		}
		quoted, _ := json.Marshal(next) // it is a string
		if isXML {
			quoted = []byte(`"` + html.EscapeString(next) + `"`)
		}
		out = append(append(out, text[done:start]...), quoted...)
		done = end
	})
	if out == nil {
		return content
	}
	return append(out, text[done:]...)
}

func (s *Scope) repoint(file, value string) (next string, changes bool) {
	target := world.Beside(file, value)
	name, known := s.names[target]
	switch {
	case known && value != "":
		return s.NameFrom(file, target), world.Beside(s.Name(file), value) != name
	case isAbsolute(value) && isPicture(value):
		return path.Base(target), true
	}
	return "", false
}

// isAbsolute reports whether a path starts at the root or with a drive, on any system.
func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || strings.HasPrefix(name, `\`) || strings.Index(name, ":") == 1
}
