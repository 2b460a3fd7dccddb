// Package shaders holds the GLSL sources and embeds their compiled forms, so
// that building re2dlab needs no shader compiler.
//
//	program, err := shaders.Load("ui.vert")
//
// Sources are glsl/*.vert and glsl/*.frag; they may #include glsl/*.glsl. A
// source with lines such as
//
//	// variant lit: LIGHTS FOG
//
// is compiled once for each, with those macros defined: world.frag then gives
// "world.lit.frag" and no plain "world.frag". Run "make shaders" after an edit
// and commit spirv/; a test fails while it is stale.
//
// Bindings follow SDL_GPU. A vertex shader has its samplers and then its
// storage buffers in set 0 and its uniform buffers in set 1; a fragment shader
// uses sets 2 and 3. A declared binding must be bound even if it is never read.
package shaders

import (
	"embed"
	"fmt"
	"sync"

	"re2dlab/shaders/internal/catalog"
)

//go:embed spirv
var compiled embed.FS

var manifest = sync.OnceValues(func() (catalog.Manifest, error) {
	return catalog.ReadManifest(compiled)
})

// A Program is one compiled stage, with the entry point "main" and the
// resource counts that SDL_CreateGPUShader asks for.
type Program struct {
	SPIRV    []byte
	Fragment bool // otherwise a vertex shader

	Samplers, StorageBuffers, UniformBuffers int
}

// Load returns the program with a name such as "ui.vert" or "world.lit.frag".
// The caller owns the returned bytes.
func Load(name string) (Program, error) {
	entries, err := manifest()
	if err != nil {
		return Program{}, err
	}
	entry, ok := entries[name]
	if !ok {
		return Program{}, fmt.Errorf("no shader is called %q; after adding one, run \"make shaders\"", name)
	}
	code, err := compiled.ReadFile(catalog.OutputPath(name))
	if err != nil {
		return Program{}, err
	}
	return Program{
		SPIRV:          code,
		Fragment:       catalog.IsFragment(name),
		Samplers:       entry.Samplers,
		StorageBuffers: entry.StorageBuffers,
		UniformBuffers: entry.UniformBuffers,
	}, nil
}
