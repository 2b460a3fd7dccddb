package hotreload

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// maxLinks ends a circle of links, where Linux does.
const maxLinks = 40

// coarseClock is the longest step of a file system's times, which is FAT's.
const coarseClock = 2 * time.Second

// An entry is one name in a folder, by a path that has no link in it.
type entry struct {
	folder, path string
	passed       bool // a plain folder on the way
}

// A look is what a path led to at one moment.
type look struct {
	route []entry     // a change to any of these may change the file
	info  fs.FileInfo // nil where there is nothing
	vague bool        // a further write might leave the file's times as they are
}

func (l look) hasContent() bool { return l.info != nil && l.info.Size() > 0 }

func (l look) sameFile(other look) bool {
	a, b := l.info, other.info
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.Mode() == b.Mode() &&
		a.ModTime().Equal(b.ModTime()) && changeTime(a).Equal(changeTime(b))
}

// A survey looks at many paths, and asks the system about each name once.
type survey map[string]fs.FileInfo

func (s survey) lstat(path string) fs.FileInfo {
	info, ok := s[path]
	if !ok {
		info, _ = lstat(path) // what cannot be reached is as good as missing
		s[path] = info
	}
	return info
}

// look walks an absolute path as the system would, as far as it leads.
func (s survey) look(place string) (l look) {
	at, rest := splitRoot(place)
	for links := 0; len(rest) > 0; {
		path := filepath.Join(at, rest[0])
		if name := rest[0]; name == "." || name == ".." {
			at, rest = path, rest[1:]
			continue
		}
		rest = rest[1:]
		info := s.lstat(path)
		l.route = append(l.route, entry{at, path, info != nil && info.IsDir() && len(rest) > 0})
		if info == nil {
			return l
		}
		// Windows calls a junction irregular.
		if info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			if target, err := os.Readlink(path); err == nil {
				if links++; links > maxLinks {
					return l
				}
				root, names := splitRoot(target)
				if filepath.IsAbs(target) {
					at = root
				}
				rest = append(names, rest...)
				continue
			}
		}
		if len(rest) > 0 && !info.IsDir() {
			return l
		}
		at = path
	}
	l.info = s.lstat(at)
	if l.info != nil {
		changed := changeTime(l.info)
		l.vague = changed.Nanosecond() == 0 && time.Since(changed).Abs() < coarseClock
	}
	return l
}

func splitRoot(path string) (root string, names []string) {
	volume := filepath.VolumeName(path)
	isSlash := func(r rune) bool { return r == '/' }
	names = strings.FieldsFunc(filepath.ToSlash(path[len(volume):]), isSlash)
	return volume + string(filepath.Separator), names
}
