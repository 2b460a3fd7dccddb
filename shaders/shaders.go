// Package shaders holds the GLSL sources and embeds their compiled forms, so
// that building re2dlab needs no shader compiler.
//
//	var embedded *shaders.Set
//	program, err := embedded.Load("ui.vert")
//
// Sources are glsl/*.vert and glsl/*.frag; they may #include glsl/*.glsl. A
// source with lines such as
//
//	// variant lit: LIGHTS FOG
//
// is compiled once for each, with those macros defined: world.frag then gives
// "world.lit.frag" and no plain "world.frag". Many variants are declared by
// their axes:
//
//	// variants solid|masked [lit]
//
// gives "solid", "solid-lit", "masked" and "masked-lit", each with its words in
// capitals for macros. Run "make shaders" after an edit
// and commit spirv/ and msl/; a test fails while they are stale. Compile gives
// a running program the edits without that.
//
// Bindings follow SDL_GPU. A vertex shader has its samplers and then its
// storage buffers in set 0 and its uniform buffers in set 1; a fragment shader
// uses sets 2 and 3. A declared binding must be bound even if it is never read.
package shaders

import (
	"bytes"
	"embed"
	"fmt"
	"sync"

	"re2dlab/shaders/internal/catalog"
)

//go:embed spirv msl
var compiled embed.FS

var embedded = sync.OnceValues(func() (catalog.Programs, error) { return catalog.Read(compiled) })

// A Program is one compiled stage, with the resource counts that
// SDL_CreateGPUShader asks for.
type Program struct {
	SPIRV    []byte // with the entry point "main"
	MSL      string // with the entry point "main0"; Compile makes it only on macOS
	Fragment bool   // otherwise a vertex shader

	Samplers, StorageBuffers, UniformBuffers int
}

// A Set is one version of all programs. It never changes, so any goroutine may
// use it. A nil *Set is the embedded one.
type Set struct {
	programs  catalog.Programs
	deferred  map[string]deferred
	checksums map[string]string
	uses      uses

	views, effects []Own
	ownSources     map[string]string
	parameters     []Parameter
}

// Load returns the program with a name such as "ui.vert" or "world.lit.frag".
// The caller owns the returned bytes. The error is Faults for an edited program that does not compile.
func (s *Set) Load(name string) (Program, error) {
	p, err := s.find(name)
	if err != nil {
		return Program{}, err
	}
	return Program{
		SPIRV: bytes.Clone(p.SPIRV), MSL: p.MSL, Fragment: catalog.IsFragment(name),
		Samplers: p.Samplers, StorageBuffers: p.StorageBuffers, UniformBuffers: p.UniformBuffers,
	}, nil
}

// Same reports whether both sets are known to have the same code for a program. It compiles nothing.
func (s *Set) Same(other *Set, name string) bool {
	ours, _ := s.all()
	theirs, _ := other.all()
	if ours[name] != nil && theirs[name] != nil {
		return bytes.Equal(ours[name].SPIRV, theirs[name].SPIRV)
	}
	return s.sourceHash(name) != "" && s.sourceHash(name) == other.sourceHash(name)
}

// sourceHash returns "" for a name that no program has.
func (s *Set) sourceHash(name string) string {
	if programs, _ := s.all(); programs[name] != nil {
		return programs[name].SourceHash
	}
	if s == nil {
		return ""
	}
	return s.deferred[name].sourceHash
}

// all returns the programs that are not deferred.
func (s *Set) all() (catalog.Programs, error) {
	if s == nil {
		return embedded()
	}
	return s.programs, nil
}

func (s *Set) find(name string) (*catalog.Program, error) {
	if s != nil && s.deferred[name].compile != nil {
		return s.deferred[name].compile()
	}
	programs, err := s.all()
	if err == nil && programs[name] == nil {
		err = fmt.Errorf("no shader is called %q; after adding one, run \"make shaders\"", name)
	}
	return programs[name], err
}
