package pack

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
)

// The limits of all packs of one conversion together.
const (
	maxFiles     = 200_000
	maxFileBytes = 256 << 20
	maxBytes     = 1024 << 20
	// maxDepth bounds folders in one another, and so ends a circle of links.
	maxDepth = 32
	// maxNesting bounds archives in one another, the outermost included.
	maxNesting = 3
)

// A LimitError refuses packs that are past a limit.
type LimitError struct{ message string }

func (e *LimitError) Error() string { return e.message }

func pastLimit(format string, args ...any) error { return &LimitError{fmt.Sprintf(format, args...)} }

// A budget counts what the packs of one conversion hold.
type budget struct{ files, bytes int }

func (b *budget) add(files, bytes int) error {
	b.files += files
	b.bytes += bytes
	switch {
	case b.files > maxFiles:
		return pastLimit("the packs hold more than the limit of %d files", maxFiles)
	case b.bytes > maxBytes:
		return pastLimit("the packs hold more than the limit of %d MB, unpacked", maxBytes>>20)
	}
	return nil
}

// A tree is the files of an archive or a folder. Paths have slashes, and the root is ".".
type tree interface {
	// list returns the names in a folder. Those of folders end in a slash.
	list(dir string) ([]string, error)
	read(name string) ([]byte, error)
}

// Files is where packs are read from.
type Files interface {
	ReadFile(name string) ([]byte, error)
}

// A Lister is Files that has folders too.
type Lister interface {
	Files
	// ReadDir returns the names in a folder. Those of folders end in a slash.
	ReadDir(name string) ([]string, error)
	// BaseName returns what a folder is called, even one that is given as "." or "..".
	BaseName(dir string) string
}

// A folder is a tree on disk.
type folder struct {
	from   Lister
	dir    string
	budget *budget
}

func (f folder) list(dir string) ([]string, error) {
	names, err := f.from.ReadDir(path.Join(f.dir, dir))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	return names, f.budget.add(len(names), 0)
}

func (f folder) read(name string) ([]byte, error) {
	data, err := f.from.ReadFile(path.Join(f.dir, name))
	if err != nil {
		return nil, err
	}
	return data, f.budget.add(0, len(data))
}

// An index lists each folder of a tree once, reads each file once, and finds names in any letter case.
type index struct {
	tree     tree
	listings map[string]*listing
	readers  map[string]func() ([]byte, error)
}

type listing struct {
	names   []string          // in the order of their lower case
	byUpper map[string]string // the last of each
	err     error
}

func newIndex(t tree) *index {
	return &index{tree: t, listings: map[string]*listing{}, readers: map[string]func() ([]byte, error){}}
}

func (x *index) list(dir string) *listing {
	if l := x.listings[dir]; l != nil {
		return l
	}
	names, err := x.tree.list(dir)
	l := &listing{names: slices.DeleteFunc(slices.Clone(names), isClutter), byUpper: map[string]string{}, err: err}
	slices.SortFunc(l.names, func(a, b string) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a), strings.ToLower(b)), cmp.Compare(a, b))
	})
	for _, name := range l.names {
		l.byUpper[strings.ToUpper(name)] = name
	}
	x.listings[dir] = l
	return l
}

// isClutter reports whether a name is one that systems and editors leave behind.
func isClutter(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || name == "__MACOSX/" ||
		extension == ".bak" || strings.HasPrefix(extension, ".backup")
}

func (x *index) reader(name string) func() ([]byte, error) {
	if x.readers[name] == nil {
		x.readers[name] = sync.OnceValues(func() ([]byte, error) { return x.tree.read(name) })
	}
	return x.readers[name]
}

// resolve returns the path of a file as the tree spells it. It follows only names that a listing has,
// and so never leaves the tree.
func (x *index) resolve(root, fullPath string) (name string, found bool) {
	name = root
	for part := range strings.SplitAfterSeq(strings.TrimPrefix(path.Clean(fullPath), "/"), "/") {
		spelt, listed := x.list(name).byUpper[strings.ToUpper(part)]
		if !listed {
			return "", false
		}
		name = path.Join(name, spelt)
	}
	return name, true
}

// walk returns the files in a folder and below it.
func (x *index) walk(dir string) ([]string, error) {
	if strings.Count(dir, "/") >= maxDepth {
		return nil, pastLimit("%.80s… has folders more than the limit of %d deep", dir, maxDepth)
	}
	l := x.list(dir)
	if l.err != nil {
		return nil, l.err
	}
	var files []string
	for _, name := range l.names {
		if !isFolder(name) {
			files = append(files, path.Join(dir, name))
			continue
		}
		below, err := x.walk(path.Join(dir, name))
		if err != nil {
			return nil, err
		}
		files = append(files, below...)
	}
	return files, nil
}

func isFolder(name string) bool { return strings.HasSuffix(name, "/") }
