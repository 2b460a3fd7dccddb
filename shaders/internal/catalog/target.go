// Package catalog knows which programs the GLSL sources define, and keeps their
// compiled forms. Sources are read from a file system rooted at their folder,
// and all else from one rooted at shaders/.
package catalog

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// SourceDir is the folder of the sources, under shaders/.
const SourceDir = "glsl"

// A Target is one program to compile: a source with one set of macros.
type Target struct {
	*Source
	Name    string // "world.lit.frag"
	Defines []string
}

// IsFragment reports whether a program or source name is a fragment shader's.
func IsFragment(name string) bool { return path.Ext(name) == ".frag" }

// Stem returns "world" for "world.lit.frag".
func Stem(name string) string {
	stem, _, _ := strings.Cut(name, ".")
	return stem
}

// SourceOf returns the file that defines a program.
func SourceOf(name string) string { return Stem(name) + path.Ext(name) }

// AllTargets lists every program that the sources under shaders/ define.
func AllTargets(root fs.FS) ([]Target, Faults) {
	sources, err := fs.Sub(root, SourceDir)
	var entries []fs.DirEntry
	if err == nil {
		entries, err = fs.ReadDir(sources, ".")
	}
	if err != nil {
		return nil, Faults{{File: ".", Message: err.Error()}}
	}
	var files []string
	for _, e := range entries {
		if path.Ext(e.Name()) == ".vert" || IsFragment(e.Name()) {
			files = append(files, e.Name())
		}
	}
	return Targets(sources, files)
}

// Targets lists the programs that some files define.
func Targets(sources fs.FS, files []string) (all []Target, faults Faults) {
	for _, file := range files {
		s := ReadSource(sources, file)
		faults = append(faults, s.faults...)
		if SourceOf(file) != file {
			const message = "a source's name may have only one dot, since a second marks a variant"
			faults = append(faults, Fault{File: file, Message: message})
		}
		variants := variantsOf(s.Texts[file])
		if variants == nil {
			all = append(all, Target{Source: s, Name: file})
		}
		for _, v := range variants {
			name := Stem(file) + "." + v.name + path.Ext(file)
			if slices.ContainsFunc(all, func(other Target) bool { return other.Name == name }) {
				faults = append(faults, s.faultAt(file, v.offset, fmt.Sprintf("program %s is defined twice", name)))
			}
			all = append(all, Target{s, name, v.defines})
		}
	}
	return all, faults
}

// ForLavapipe reports whether only lavapipe runs the program, which therefore has no form for Metal.
func (t *Target) ForLavapipe() bool { return slices.Contains(t.Defines, "SHARED") }
