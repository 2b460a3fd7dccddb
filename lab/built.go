package lab

import (
	"fmt"
	"os"
	"slices"

	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/payload"
	"re2dlab/lab/internal/script"
	"re2dlab/renderer/art"
	"re2dlab/world/convert"
	"re2dlab/world/jsonc"
)

// carriedScene returns the running program's own scene, if it has one and file is that program.
// No other file's is ever opened: QuickJS does not verify bytecode, which so has no limits.
func carriedScene(file os.FileInfo) (s scene, ok bool) {
	p, _ := payload.Carried() // the program has refused to start if that fails
	if p == nil {
		return s, false
	}
	name, _ := os.Executable()
	self, err := os.Stat(name)
	return scene{Folder: files.InMemory(p.Files), name: p.Name, entry: p.Entry, built: p}, err == nil && os.SameFile(file, self)
}

func (b binding) Bytecode(name string) ([]byte, error) {
	p := b.l.scene.built
	switch {
	case p == nil:
		return nil, nil
	case p.Dialect != script.Dialect:
		return nil, fmt.Errorf("%s: it was compiled for %s, and this player has %s; build the scene again", name, p.Dialect, script.Dialect)
	case p.Scripts[name] == nil:
		return nil, fmt.Errorf("%s: it was not built into this program", name)
	}
	return p.Scripts[name], nil
}

// startDry starts a scene without a device, for its files and its problems.
func startDry(s scene, o convert.Options) *Lab {
	l := &Lab{options: Options{Convert: o}, Width: defaultWidth, Height: defaultHeight}
	l.scene, l.reads = s, &files.Reads{}
	_ = l.convert() // restart reports it
	l.project, l.assets = l.readProject(), art.NewLibrary(l.from(files.Asset).ReadFile)
	l.restart()
	l.engine.Close()
	if l.wantedDevice {
		l.problems = slices.DeleteFunc(l.problems, l.fromScript)
	}
	return l
}

// Needs starts the scene in a folder from one of its scripts, without a device. It returns the
// files that this has asked for, by their names from the folder: the scripts, all that has gone
// into maps, all that has gone into scrolling layers, and the rest.
func Needs(dir, entry string) (scripts, maps, layers, assets []string, problems jsonc.Problems) {
	l := startDry(scene{Folder: files.Folder{Dir: dir}, entry: entry}, convert.Options{})
	return l.reads.Names(files.Script), l.reads.Names(files.Map), l.reads.Names(files.Layers), l.reads.Names(files.Project, files.Asset), l.problems
}
