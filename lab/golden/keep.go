package golden

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"re2dlab/internal/output"
	"re2dlab/lab/golden/internal/plate"
	"re2dlab/lab/internal/files"
	"re2dlab/reports"
)

// keptList tells one check's candidates from whatever else their folder holds.
const keptList = "candidates.json"

// kept is a folder of candidates.
type kept struct {
	dir     string
	Version int               `json:"version"`
	Device  string            `json:"device"`
	Shots   map[string]string `json:"shots"` // the SHA-256 of each one's file
}

const keptVersion = 1

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// Keep writes the candidates so far into a folder, each as the very file that approving it would
// install: see [Options.From].
func (r *Review) Keep(dir string) error {
	if r.lab.Dir() != "" && output.RealPath(dir) == output.RealPath(r.store.path("")) {
		const format = "%s is where the goldens are, and only an approval changes those; keep the candidates elsewhere"
		return fmt.Errorf(format, dir)
	}
	k := &kept{dir, keptVersion, r.device, map[string]string{}}
	write := func(file string, data []byte) error {
		name := filepath.Join(dir, file)
		if err := r.CheckOutput(name, filepath.Ext(file)); err != nil {
			return err
		}
		return output.Write(name, data)
	}
	for _, e := range r.entries {
		data, err := e.encode()
		if err != nil {
			return err
		}
		if data == nil {
			continue
		}
		if err := write(e.file, data); err != nil {
			return err
		}
		k.Shots[e.Name] = digest(data)
	}
	list, err := json.MarshalIndent(k, "", "  ")
	if err == nil {
		err = write(keptList, append(list, '\n'))
	}
	if err == nil && r.drawing {
		r.kept = k
	}
	return err
}

// CheckOutput is [lab.Lab.CheckOutput] for the scene under review.
func (r *Review) CheckOutput(name string, extensions ...string) error {
	return r.lab.CheckOutput(name, extensions...)
}

// planFrom narrows the review to the candidates in a folder, and the orphans.
func (r *Review) planFrom(dir string, named []string) error {
	k := &kept{dir: dir}
	data, err := files.Folder{Dir: dir}.ReadFile(keptList)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf(`%s has no %s; give the folder that "golden check --out" wrote`, dir, keptList)
	}
	if err == nil {
		err = json.Unmarshal(data, k)
	}
	if err == nil && k.Version != keptVersion {
		err = fmt.Errorf("it has version %d, and this re2dlab reads %d", k.Version, keptVersion)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", filepath.Join(dir, keptList), err)
	}
	for _, name := range slices.Sorted(maps.Keys(k.Shots)) {
		if _, ok := r.lab.Project().Shots[name]; !ok && len(named) == 0 {
			const format = "%s holds %q, which is no shot of %s: these are the candidates of another scene or commit"
			return fmt.Errorf(format, dir, name, r.lab.Scene())
		}
	}
	r.kept, r.device = k, k.Device
	r.waiting = slices.DeleteFunc(r.waiting, func(e *Entry) bool {
		return len(named) == 0 && e.Status != reports.DiffOrphaned && k.Shots[e.Name] == ""
	})
	return nil
}

// load gives an entry its candidate.
func (k *kept) load(e *Entry) error {
	if k.Shots[e.Name] == "" {
		return fmt.Errorf("%s holds no candidate for it", k.dir)
	}
	data, err := files.Folder{Dir: k.dir}.ReadFile(e.file)
	if err == nil && digest(data) != k.Shots[e.Name] {
		err = errors.New("it is not the file that the check wrote")
	}
	if err == nil {
		e.candidate, err = plate.Decode(data)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", filepath.Join(k.dir, e.file), err)
	}
	e.encoded = data
	return nil
}
