// Command gen compiles shaders/glsl into shaders/spirv. Run it from the root of
// the repository, as "make shaders" does. It needs glslangValidator, spirv-opt
// and spirv-val, and changes nothing unless every program compiles.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"re2dlab/shaders/internal/catalog"
)

func main() {
	if err := generate("shaders"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func generate(root string) error {
	targets, err := catalog.Targets(os.DirFS(root))
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "re2dlab-shaders-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	manifest := catalog.Manifest{}
	files := map[string][]byte{}
	for _, t := range targets {
		code, resources, err := compile(root, scratch, t)
		if err != nil {
			return fmt.Errorf("%s: %w", t.Name, err)
		}
		files[catalog.OutputPath(t.Name)] = code
		manifest[t.Name] = catalog.Entry{Resources: resources, SourceHash: t.SourceHash, OutputHash: catalog.Hash(code)}
	}
	text, err := json.MarshalIndent(manifest, "", "  ")
	if err != nil {
		return err
	}
	files[catalog.ManifestPath] = append(text, '\n')

	if err := os.MkdirAll(filepath.Join(root, catalog.OutputDir), 0o755); err != nil {
		return err
	}
	for file, data := range files {
		if err := os.WriteFile(filepath.Join(root, file), data, 0o644); err != nil {
			return err
		}
	}
	orphans, err := manifest.Orphans(os.DirFS(root))
	for _, file := range orphans {
		err = errors.Join(err, os.Remove(filepath.Join(root, file)))
	}
	return err
}

func compile(root, scratch string, t catalog.Target) ([]byte, catalog.Resources, error) {
	const env = "vulkan1.0"
	plain, optimised := filepath.Join(scratch, "plain.spv"), filepath.Join(scratch, "optimised.spv")
	glslang := []string{"glslangValidator", "--quiet", "--target-env", env, "-o", plain}
	for _, macro := range t.Defines {
		glslang = append(glslang, "-D"+macro)
	}
	for _, command := range [][]string{
		append(glslang, filepath.Join(root, t.Path)),
		{"spirv-opt", "-O", "--target-env=" + env, plain, "-o", optimised},
		{"spirv-val", "--target-env", env, optimised},
	} {
		if err := run(command); err != nil {
			return nil, catalog.Resources{}, err
		}
	}
	// The optimiser drops unused bindings, which the renderer still binds.
	module, err := os.ReadFile(plain)
	if err != nil {
		return nil, catalog.Resources{}, err
	}
	resources, err := countResources(module, catalog.IsFragment(t.Name))
	if err != nil {
		return nil, catalog.Resources{}, err
	}
	code, err := os.ReadFile(optimised)
	return code, resources, err
}

func run(command []string) error {
	output, err := exec.Command(command[0], command[1:]...).CombinedOutput()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("%s is not installed; Debian has it in glslang-tools or spirv-tools", command[0])
	case err != nil:
		return fmt.Errorf("%s: %w\n%s", command[0], err, output)
	}
	return nil
}
