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

	"github.com/klauspost/compress/zstd"
)

const (
	spirvDir     = "spirv"
	manifestPath = spirvDir + "/manifest.json"
	// metalPath holds a JSON object of every program's MSL. Variants repeat one
	// another, so packed together they take a small part of the room.
	metalPath = "msl/programs.json.zst"
)

func spirvPath(name string) string { return spirvDir + "/" + name + ".spv" }

// A Program is the compiled forms of one target. It is never changed.
type Program struct {
	Resources
	SourceHash string
	SPIRV      []byte
	MSL        string
}

// Programs holds programs by name.
type Programs map[string]*Program

// Resources counts the slots that a program declares.
type Resources struct {
	Samplers       int `json:"samplers"`
	StorageBuffers int `json:"storageBuffers"`
	UniformBuffers int `json:"uniformBuffers"`
}

// An entry ties a compiled program to its sources by hashes. Recompiling and
// comparing would fail on every other version of glslang.
type entry struct {
	Resources
	SourceHash string `json:"source"`
	SPIRVHash  string `json:"spirv"`
	MSLHash    string `json:"msl"`
}

// Hash is the digest that the manifest holds.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

// Read returns the stored programs that are whole, and an error for the rest.
func Read(root fs.FS) (Programs, error) {
	var manifest map[string]entry
	var metal map[string]string
	if err := errors.Join(readJSON(root, manifestPath, &manifest), readJSON(root, metalPath, &metal)); err != nil {
		return nil, err
	}
	programs := Programs{}
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(manifest)) {
		e := manifest[name]
		switch code, err := fs.ReadFile(root, spirvPath(name)); {
		case err != nil:
			faults = append(faults, err)
		case e.SPIRVHash != Hash(code):
			faults = append(faults, fmt.Errorf("%s was edited", spirvPath(name)))
		case e.MSLHash != Hash([]byte(metal[name])):
			faults = append(faults, fmt.Errorf("%s has another %s than the manifest", metalPath, name))
		default:
			programs[name] = &Program{e.Resources, e.SourceHash, code, metal[name]}
		}
	}
	return programs, errors.Join(faults...)
}

func readJSON(root fs.FS, file string, into any) error {
	data, err := fs.ReadFile(root, file)
	if err == nil && file == metalPath {
		data, err = zstd.DecodeTo(nil, data)
	}
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}

// Files returns what Read reads, by path.
func (all Programs) Files() (map[string][]byte, error) {
	files, manifest, metal := map[string][]byte{}, map[string]entry{}, map[string]string{}
	for name, p := range all {
		files[spirvPath(name)], metal[name] = p.SPIRV, p.MSL
		manifest[name] = entry{p.Resources, p.SourceHash, Hash(p.SPIRV), Hash([]byte(p.MSL))}
	}
	manifestText, manifestErr := json.MarshalIndent(manifest, "", "  ")
	metalText, metalErr := json.Marshal(metal)
	packer, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression), zstd.WithEncoderConcurrency(1))
	if err := errors.Join(manifestErr, metalErr, err); err != nil {
		return nil, err
	}
	files[manifestPath], files[metalPath] = append(manifestText, '\n'), packer.EncodeAll(metalText, nil)
	return files, nil
}

// Orphans lists the files of SPIR-V that belong to none of the programs.
func (all Programs) Orphans(root fs.FS) ([]string, error) {
	known := map[string]bool{manifestPath: true}
	for name := range all {
		known[spirvPath(name)] = true
	}
	files, err := fs.Glob(root, spirvDir+"/*")
	return slices.DeleteFunc(files, func(file string) bool { return known[file] }), err
}

// Check reports compiled forms that are missing, stale, edited or left over.
func Check(root fs.FS) error {
	targets, unread := AllTargets(root)
	if unread != nil {
		return unread.In(SourceDir)
	}
	programs, err := Read(root)
	if err != nil {
		return err
	}
	var faults []error
	unclaimed := maps.Clone(programs)
	for _, t := range targets {
		delete(unclaimed, t.Name)
		if p := programs[t.Name]; p == nil {
			faults = append(faults, fmt.Errorf("%s is not compiled", t.Name))
		} else if p.SourceHash != t.Hash {
			const format = "%s is older than %s/%s or a file that it includes"
			faults = append(faults, fmt.Errorf(format, t.Name, SourceDir, t.Path))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unclaimed)) {
		faults = append(faults, fmt.Errorf("%s has no source", name))
	}
	orphans, err := programs.Orphans(root)
	for _, file := range orphans {
		faults = append(faults, fmt.Errorf("%s is not in the manifest", file))
	}
	return errors.Join(append(faults, err)...)
}
