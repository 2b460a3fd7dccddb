package pack

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"re2dlab/world/convert/internal/wad"
)

// A Loader opens the packs of one conversion, and holds all of them together to the limits.
type Loader struct {
	From Files
	// GameNames choose among the folders under filter, such as "doom.id.doom2".
	GameNames []string
	// HasIWAD says that one has been opened, so that another in a project's folder is left out.
	HasIWAD bool
	// Ignored lists what was left out of the packs so far.
	Ignored []Fault

	budget budget
}

// A Fault is a file that cannot be used, and why.
type Fault struct{ Place, Message string }

// Open returns a WAD, an archive or a folder, with the packs that lie in its root.
// Errors leave the name to the caller.
func (l *Loader) Open(name string) (Stack, error) {
	data, err := l.From.ReadFile(name)
	if err == nil {
		return l.OpenFile(name, data)
	}
	lister, ok := l.From.(Lister)
	if !ok {
		return nil, err
	}
	if _, unlisted := lister.ReadDir(name); unlisted != nil {
		return nil, err
	}
	return l.openTree(name, newIndex(folder{lister, name, &l.budget}), ".", 0)
}

// OpenFile is Open for a file that has been read.
func (l *Loader) OpenFile(name string, data []byte) (Stack, error) { return l.openFile(name, data, 0) }

// openFile opens a file that lies in so many archives.
func (l *Loader) openFile(name string, data []byte, nesting int) (Stack, error) {
	switch {
	case is7z(data):
		return nil, errors.New("this is a 7z archive, which cannot be read; unpack it and give the folder")
	case !isZIP(data) && !wad.Is(data) && slices.Contains(archiveExtensions, extension(name)):
		return nil, fmt.Errorf("not a ZIP archive: it starts with %q", data[:min(4, len(data))])
	case !isZIP(data):
		file, err := wad.Read(data)
		if err != nil {
			return nil, err
		}
		return Stack{fromWAD(name, file)}, nil
	case nesting == maxNesting:
		return nil, pastLimit("archives lie in one another more than the limit of %d deep", maxNesting)
	}
	a, err := readArchive(data, &l.budget)
	if err != nil {
		return nil, err
	}
	for _, outside := range a.ignored {
		l.ignore(name, fmt.Sprintf("the name %.200q leads out of the archive", outside))
	}
	x := newIndex(a)
	return l.openTree(name, x, findRoot(x), nesting+1)
}

func (l *Loader) openTree(name string, x *index, root string, nesting int) (Stack, error) {
	p := &Pack{Name: name, tree: x}
	var inner []Entry
	for _, dir := range append([]string{root}, p.filterRoots(root, l.GameNames)...) {
		more, err := p.addRoot(dir)
		if err != nil {
			return nil, err
		}
		inner = append(inner, more...)
	}
	stack := Stack{p}
	for _, e := range inner {
		// An archive in a project's folder is a build of that project, and would hide what is saved since.
		if nesting == 0 && !isNamedWAD(e.Place) {
			continue
		}
		more, err := l.openEntry(p, e, nesting)
		if _, tooMuch := errors.AsType[*LimitError](err); tooMuch {
			return nil, err
		}
		if err != nil {
			l.ignore(name, err.Error())
		}
		switch {
		case nesting > 0 || !more.HasIWAD():
			stack = append(stack, more...)
		case !l.HasIWAD: // the game that lies in a project's folder is what the project builds on
			stack = append(more, stack...)
		}
	}
	return stack, nil
}

func (l *Loader) openEntry(p *Pack, e Entry, nesting int) (stack Stack, err error) {
	data, err := e.Read()
	if err == nil {
		stack, err = l.openFile(path.Join(p.Name, e.Place), data, nesting)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", e.Place, err)
	}
	return stack, nil
}

func (l *Loader) ignore(name, why string) {
	l.Ignored = append(l.Ignored, Fault{path.Base(name), why + "; the file is left out"})
}

// OpenMap returns one of a pack's Maps.
func (p *Pack) OpenMap(e Entry) (*Pack, error) {
	data, err := e.Read()
	var file *wad.File
	if err == nil {
		file, err = wad.Read(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", e.Place, err)
	}
	return fromWAD(path.Join(p.Name, e.Place), file), nil
}
