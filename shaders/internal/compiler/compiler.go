// Package compiler turns GLSL into SPIR-V and MSL with glslang, SPIRV-Tools and
// SPIRV-Cross, and reads from SPIR-V what a program expects to be bound.
package compiler

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"re2dlab/shaders/internal/catalog"
)

// toolLimit ends a tool that a source has sent into a loop.
const toolLimit = time.Minute

// Options say how to compile.
type Options struct {
	Metal  bool // makes MSL too
	Cached bool // uses the user's cache
}

// Compile returns a program for each target. It takes from the known ones any
// whose sources are the same, and compiles the others in parallel.
func Compile(targets []catalog.Target, o Options, known ...catalog.Programs) (catalog.Programs, catalog.Faults) {
	build := compile
	if o.Cached {
		build = compileOnce
	}
	programs := catalog.Programs{}
	queue := make(chan catalog.Target, len(targets))
	for _, t := range targets {
		for _, old := range known {
			if p := old[t.Name]; p != nil && p.SourceHash == t.Hash {
				programs[t.Name] = p
			}
		}
		if programs[t.Name] == nil {
			queue <- t
		}
	}
	close(queue)

	var mu sync.Mutex
	var faults catalog.Faults
	var broken sync.Map // sources whose further variants would only repeat a fault
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for t := range queue {
				if _, skip := broken.Load(t.Source); skip {
					continue
				}
				p, err := build(t, o.Metal)
				mu.Lock()
				programs[t.Name] = p
				if err != nil {
					broken.Store(t.Source, true)
					faults = append(faults, faultOf(t, err))
				}
				mu.Unlock()
			}
		})
	}
	workers.Wait()
	if faults != nil {
		return nil, faults
	}
	return programs, nil
}

func compile(t catalog.Target, metal bool) (*catalog.Program, error) {
	dir, err := os.MkdirTemp("", "re2dlab-shader-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	// The tools read a copy, since the files may be saved again while they run.
	for file, text := range t.ForCompiler() {
		path := filepath.Join(dir, file)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text+"\n"), 0o600))
		if err != nil {
			return nil, err
		}
	}
	env := "vulkan1.0"
	if t.ForLavapipe() {
		env = "vulkan1.1" // for the operations on quads
	}
	glslang := []string{"glslangValidator", "--quiet", "--target-env", env, "-o", "plain.spv"}
	for _, macro := range t.Defines {
		glslang = append(glslang, "-D"+macro)
	}
	for _, command := range [][]string{
		append(glslang, t.Path),
		// Unused bindings stay, since the renderer binds them and an edit may come to use them.
		{"spirv-opt", "-O", "--preserve-bindings", "--target-env=" + env, "plain.spv", "-o", "optimised.spv"},
		{"spirv-val", "--target-env", env, "optimised.spv"},
	} {
		if _, err := run(dir, command...); err != nil {
			return nil, err
		}
	}
	p := &catalog.Program{SourceHash: t.Hash}
	if p.SPIRV, err = os.ReadFile(filepath.Join(dir, "optimised.spv")); err != nil {
		return nil, err
	}
	if p.Resources, err = countResources(t, readModule(p.SPIRV)); err != nil || !metal || t.ForLavapipe() {
		return p, err
	}
	p.MSL, err = translate(dir, p)
	return p, err
}

// translate writes MSL in the order that SDL_CreateGPUShader documents: textures
// and samplers keep their slots, and storage buffers follow the uniform buffers.
func translate(dir string, p *catalog.Program) (string, error) {
	code := bytes.Clone(p.SPIRV)
	for _, v := range readModule(code).descriptors {
		if v.kind == storageBuffer {
			byteOrder.PutUint32(code[v.bindingAt:], uint32(p.UniformBuffers+v.binding-p.Samplers))
		}
	}
	if err := os.WriteFile(filepath.Join(dir, "metal.spv"), code, 0o600); err != nil {
		return "", err
	}
	return run(dir, "spirv-cross", "--msl", "--msl-version", "20100", "--msl-decoration-binding", "metal.spv")
}

// packages says where each tool comes from: in Debian, and in Homebrew.
var packages = map[string][2]string{
	"glslangValidator": {"glslang-tools", "glslang"},
	"spirv-opt":        {"spirv-tools", "spirv-tools"},
	"spirv-val":        {"spirv-tools", "spirv-tools"},
	"spirv-cross":      {"spirv-cross", "spirv-cross"},
}

func run(dir string, command ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), toolLimit)
	defer cancel()
	tool := command[0]
	var out, complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, tool, command[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &complaints
	switch err := cmd.Run(); {
	case errors.Is(err, exec.ErrNotFound):
		const format = "compiling shaders needs %s: install it " +
			"(Debian and Ubuntu: sudo apt install %s; macOS: brew install %s; Windows: the Vulkan SDK)"
		return "", catalog.Fault{Message: fmt.Sprintf(format, tool, packages[tool][0], packages[tool][1])}
	case err != nil:
		return "", fmt.Errorf("%s: %w\n%s%s", tool, errors.Join(ctx.Err(), err), &out, &complaints)
	}
	return out.String(), nil
}
