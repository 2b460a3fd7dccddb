// Package catalog knows which programs the GLSL sources define and whether the
// compiled forms match them. Every file system here is rooted at shaders/.
package catalog

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

// The folders under shaders/.
const (
	SourceDir = "glsl"
	OutputDir = "spirv"
)

// A Target is one program to compile: a source file with one set of macros.
type Target struct {
	Name       string // "world.lit.frag"
	Path       string // "glsl/world.frag"
	Defines    []string
	SourceHash string // of the file and all that it includes
}

var (
	variantLine = regexp.MustCompile(`(?m)^//[ \t]*variant[ \t]+([\w-]+):(.*)$`)
	includeLine = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]+"([^"]+)"`)
)

// IsFragment reports whether a program or source name is a fragment shader's.
func IsFragment(name string) bool { return path.Ext(name) == ".frag" }

// OutputPath is where the named program's SPIR-V is kept.
func OutputPath(name string) string { return path.Join(OutputDir, name+".spv") }

// Targets lists every program that the sources define.
func Targets(fsys fs.FS) ([]Target, error) {
	files, err := fs.ReadDir(fsys, SourceDir)
	if err != nil {
		return nil, err
	}
	var all []Target
	for _, file := range files {
		if ext := path.Ext(file.Name()); ext != ".vert" && ext != ".frag" {
			continue
		}
		targets, err := targetsOf(fsys, path.Join(SourceDir, file.Name()))
		if err != nil {
			return nil, err
		}
		for _, t := range targets {
			if slices.ContainsFunc(all, func(other Target) bool { return other.Name == t.Name }) {
				return nil, fmt.Errorf("%s: program %s is defined twice", t.Path, t.Name)
			}
			all = append(all, t)
		}
	}
	return all, nil
}

func targetsOf(fsys fs.FS, file string) ([]Target, error) {
	texts, err := readWithIncludes(fsys, file, map[string]bool{})
	if err != nil {
		return nil, err
	}
	hash := Hash([]byte(strings.Join(texts, "\x00")))
	variants := variantLine.FindAllStringSubmatch(texts[0], -1)
	if variants == nil {
		return []Target{{Name: path.Base(file), Path: file, SourceHash: hash}}, nil
	}
	ext := path.Ext(file)
	stem := strings.TrimSuffix(path.Base(file), ext)
	var targets []Target
	for _, v := range variants {
		targets = append(targets, Target{Name: stem + "." + v[1] + ext, Path: file, Defines: strings.Fields(v[2]), SourceHash: hash})
	}
	return targets, nil
}

// readWithIncludes returns the file's text and then that of all it includes.
// An include under a false #if counts too, which can only recompile too much.
func readWithIncludes(fsys fs.FS, file string, seen map[string]bool) ([]string, error) {
	if seen[file] {
		return nil, nil
	}
	seen[file] = true
	data, err := fs.ReadFile(fsys, file)
	if err != nil {
		return nil, err
	}
	// A checkout with CRLF line ends is not stale.
	texts := []string{strings.ReplaceAll(string(data), "\r\n", "\n")}
	for _, include := range includeLine.FindAllStringSubmatch(texts[0], -1) {
		more, err := readWithIncludes(fsys, path.Join(path.Dir(file), include[1]), seen)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		texts = append(texts, more...)
	}
	return texts, nil
}
