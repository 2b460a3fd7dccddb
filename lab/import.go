package lab

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"re2dlab/internal/output"
	"re2dlab/lab/internal/export"
	"re2dlab/lab/internal/files"
	"re2dlab/world/compiler"
	"re2dlab/world/convert"
)

// manifestFile is the file in which an imported scene lists what the import wrote. Only those
// files, and only while they are as they were written, are ever replaced or removed.
const manifestFile = ".imported.json"

// A manifest gives each file's hashes. It has several while an import is under way, or after one was killed.
type manifest map[string][]string

// Imported is a scene that Import has written.
type Imported struct {
	*convert.Scene
	// Outside lists the files that it was made from and that lie outside the level's folder or project,
	// but for those that the options name.
	Outside []string
}

// Import converts a level of another format, checks that it compiles, and writes it as a scene
// into dir. Unless force is set, it refuses to replace a file that no import wrote or that has been
// changed since. Whenever it fails or is killed, a scene that was there still opens.
func Import(name, dir string, o convert.Options, force bool) (*Imported, error) {
	if o.Flat {
		return nil, fmt.Errorf("scrolling layers read a Tiled map as it is; "+
			"for a scene around it, run: re2dlab new %s --from %s --flat", dir, name)
	}
	name, o.IWAD = filepath.ToSlash(filepath.Clean(name)), filepath.ToSlash(o.IWAD)
	var reads files.Reads
	scene, err := convert.Convert(reads.From(files.Folder{}, files.Source), name, o)
	if err != nil {
		return nil, err
	}
	_, problems := compiler.Compile(convert.Folder(scene.Files), convert.MapFile)
	if err := problems.Err(); err != nil {
		return nil, fmt.Errorf("%s gives a map that does not compile:\n%w", name, err)
	}
	scene.Warnings = append(scene.Warnings, problems...)
	inputs := reads.Paths()
	for file := range scene.Files {
		if err := output.CheckNotAmong(files.Folder{Dir: dir}.Path(file), inputs...); err != nil {
			return nil, fmt.Errorf("the scene's %w", err)
		}
	}
	scope, err := export.ScopeOfForeign(name, o, nil)
	if err != nil {
		return nil, err
	}
	outside := OutsideFiles(scope.Check(reads.Names(files.Source)...))
	return &Imported{Scene: scene, Outside: outside}, writeScene(dir, scene.Files, force)
}

func hashOf(data []byte) string { return fmt.Sprintf("%.16x", sha256.Sum256(data)) }

// writeScene brings a folder up to date with a scene's files, and touches none that is already.
func writeScene(dir string, scene map[string][]byte, force bool) error {
	folder, old, next := files.Folder{Dir: dir}, manifest{}, manifest{}
	if data, err := folder.ReadFile(manifestFile); err == nil && (json.Unmarshal(data, &old) != nil || old == nil) {
		old = manifest{} // then nothing counts as ours, which is the safe side
	}
	if err := output.CheckStaysIn(dir, folder.Path(manifestFile)); err != nil {
		return err
	}
	var changed, foreign []string
	for name, data := range scene {
		if err := output.CheckStaysIn(dir, folder.Path(name)); err != nil {
			return err
		}
		hash := hashOf(data)
		next[name] = []string{hash}
		switch present, err := folder.ReadFile(name); {
		case err == nil && hashOf(present) == hash:
			continue
		case err == nil && !slices.Contains(old[name], hashOf(present)):
			foreign = append(foreign, name)
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return fmt.Errorf("cannot write %s: %w", folder.Path(name), err)
		}
		changed, old[name] = append(changed, name), append(old[name], hash)
	}
	if len(foreign) > 0 && !force {
		return fmt.Errorf("%s was not written by an import, or has been changed since "+
			"(the scene has %d such files); give another folder, or --force to replace them",
			folder.Path(slices.Min(foreign)), len(foreign))
	}
	if err := old.write(folder); err != nil {
		return err
	}
	// A file is written after all that it can name, and the old ones go last.
	slices.SortFunc(changed, func(a, b string) int { return cmp.Or(writeOrder(a)-writeOrder(b), cmp.Compare(a, b)) })
	var batch output.Batch
	for _, name := range changed {
		batch.Add(folder.Path(name), scene[name])
	}
	if err := batch.Commit(); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(old)) {
		if next[name] != nil || folder.Confine(".", name) != nil {
			continue
		}
		if present, err := folder.ReadFile(name); err == nil && slices.Contains(old[name], hashOf(present)) {
			if err := os.Remove(folder.Path(name)); err != nil {
				return err
			}
		}
	}
	return next.write(folder)
}

func writeOrder(name string) int {
	return slices.Index([]string{".json", ".re2dmap", ".js"}, path.Ext(name))
}

func (r manifest) write(folder files.Folder) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return output.Write(folder.Path(manifestFile), append(data, '\n'))
}
