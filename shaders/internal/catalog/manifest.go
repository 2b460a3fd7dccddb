package catalog

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
)

// ManifestPath is where the Manifest is kept, as JSON.
const ManifestPath = OutputDir + "/manifest.json"

// A Manifest describes each compiled program by name.
type Manifest map[string]Entry

// An Entry ties a compiled program to its sources by hashes. Recompiling and
// comparing would fail on every other version of glslang.
type Entry struct {
	Resources
	SourceHash string `json:"source"`
	OutputHash string `json:"output"`
}

// Resources counts the slots that a program declares.
type Resources struct {
	Samplers       int `json:"samplers"`
	StorageBuffers int `json:"storageBuffers"`
	UniformBuffers int `json:"uniformBuffers"`
}

// Hash is the digest that entries hold.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

// ReadManifest reads ManifestPath.
func ReadManifest(fsys fs.FS) (Manifest, error) {
	data, err := fs.ReadFile(fsys, ManifestPath)
	if err != nil {
		return nil, err
	}
	var m Manifest
	if err := json.Unmarshal(data, &m); err != nil {
		return nil, fmt.Errorf("%s: %w", ManifestPath, err)
	}
	return m, nil
}

// Orphans lists the files in OutputDir that the manifest does not account for.
func (m Manifest) Orphans(fsys fs.FS) ([]string, error) {
	known := map[string]bool{ManifestPath: true}
	for name := range m {
		known[OutputPath(name)] = true
	}
	files, err := fs.Glob(fsys, OutputDir+"/*")
	return slices.DeleteFunc(files, func(file string) bool { return known[file] }), err
}

// Check reports every compiled form that is missing, stale, edited or left over.
func Check(fsys fs.FS) error {
	targets, err := Targets(fsys)
	if err != nil {
		return err
	}
	manifest, err := ReadManifest(fsys)
	if err != nil {
		return err
	}
	var faults []error
	unclaimed := maps.Clone(manifest)
	for _, t := range targets {
		delete(unclaimed, t.Name)
		entry, listed := manifest[t.Name]
		code, err := fs.ReadFile(fsys, OutputPath(t.Name))
		switch {
		case !listed || err != nil:
			faults = append(faults, fmt.Errorf("%s is not compiled", t.Name))
		case entry.SourceHash != t.SourceHash:
			faults = append(faults, fmt.Errorf("%s is older than %s or a file that it includes", t.Name, t.Path))
		case entry.OutputHash != Hash(code):
			faults = append(faults, fmt.Errorf("%s was edited", OutputPath(t.Name)))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unclaimed)) {
		faults = append(faults, fmt.Errorf("%s has no source", name))
	}
	orphans, err := manifest.Orphans(fsys)
	for _, file := range orphans {
		faults = append(faults, fmt.Errorf("%s is not in the manifest", file))
	}
	return errors.Join(append(faults, err)...)
}
