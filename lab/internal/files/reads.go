package files

import (
	"hash/maphash"
	"maps"
	"slices"
	"sync"
)

// A Role is what a file was read for, and so what must be rebuilt when it changes.
type Role uint8

// The roles. Source is a file of another format that the whole scene was converted from,
// and Layers one that a scene of scrolling layers was made of.
const (
	Project Role = iota
	Script
	Map
	Asset
	Shader
	Source
	Layers
)

// Reads remembers what a scene has read, missing files too, and finds which of it has really
// changed. The zero value is ready, and any goroutine may use it.
type Reads struct {
	mutex   sync.Mutex
	reads   map[read]reading
	version int
	made    map[string][]byte
}

type read struct {
	name    string
	role    Role
	listing bool // it is the names in a folder that were read
}

func (key read) from(f Folder) ([]byte, error) {
	if key.listing {
		return listingBytes(f.ReadDir(key.name))
	}
	return f.ReadFile(key.name)
}

type reading struct {
	from Folder
	hash uint64
}

// unsure is the hash of a file that gave two readers different contents. No content has it.
const unsure = 0

var seed = maphash.MakeSeed()

func hash(data []byte, err error) uint64 {
	if err != nil {
		return maphash.String(seed, err.Error()) | 3
	}
	return maphash.Bytes(seed, data)&^3 | 1
}

// A Reader reads from a folder for one role.
type Reader struct {
	reads *Reads
	from  Folder
	role  Role
}

// From returns a reader whose reads are remembered.
func (r *Reads) From(f Folder, role Role) Reader { return Reader{r, f, role} }

// ReadFile is [Folder.ReadFile].
func (r Reader) ReadFile(name string) ([]byte, error) {
	if data, ok := r.reads.Made(name); ok {
		return data, nil
	}
	data, err := r.from.ReadFile(name)
	r.note(read{name: name}, hash(data, err), false)
	return data, err
}

// ReadDir is [Folder.ReadDir]. The folder counts as changed when a name comes or goes.
func (r Reader) ReadDir(dir string) ([]string, error) {
	names, err := r.from.ReadDir(dir)
	r.note(read{name: dir, listing: true}, hash(listingBytes(names, err)), false)
	return names, err
}

// BaseName is [Folder.BaseName].
func (r Reader) BaseName(dir string) string { return r.from.BaseName(dir) }

// Check is [Folder.Check]. A file that fails it is remembered, so that its coming is noticed.
func (r Reader) Check(name string) error {
	err := r.from.Check(name)
	if err != nil {
		r.note(read{name: name}, hash(nil, err), false)
	}
	return err
}

// Wrote says that the reader has itself written a file, and is up to date with it.
func (r Reader) Wrote(name string, data []byte) { r.note(read{name: name}, hash(data, nil), true) }

func (r Reader) note(key read, sum uint64, replace bool) {
	all := r.reads
	key.role = r.role
	all.mutex.Lock()
	defer all.mutex.Unlock()
	if earlier, ok := all.reads[key]; !ok {
		all.version++
	} else if earlier.hash != sum && !replace {
		sum = unsure
	}
	if all.reads == nil {
		all.reads = map[read]reading{}
	}
	all.reads[key] = reading{r.from, sum}
}

// Forget drops the files of a role, before they are all read again.
func (r *Reads) Forget(role Role) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	maps.DeleteFunc(r.reads, func(key read, _ reading) bool { return key.role == role })
	r.version++
}

// Version returns a number that changes whenever Names or Paths may have.
func (r *Reads) Version() int {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.version
}

func (r *Reads) snapshot() map[read]reading {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return maps.Clone(r.reads)
}

// Names lists the files read for some roles, sorted.
func (r *Reads) Names(roles ...Role) (names []string) {
	for key := range r.snapshot() {
		if slices.Contains(roles, key.role) {
			names = append(names, key.name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Paths lists where the files are on disk.
func (r *Reads) Paths() (paths []string) {
	for key, was := range r.snapshot() {
		if was.from.OnDisk() {
			paths = append(paths, was.from.Path(key.name))
		}
	}
	return paths
}

// Changed reads again the files at some Paths or, with nil, all that are not on disk. It returns
// by role the names of those that differ, and remembers them as they now are.
func (r *Reads) Changed(paths map[string]bool) map[Role][]string {
	changed := map[Role][]string{}
	for key, was := range r.snapshot() {
		wanted := paths == nil
		if was.from.OnDisk() {
			wanted = paths[was.from.Path(key.name)]
		}
		if !wanted {
			continue
		}
		if sum := hash(key.from(was.from)); sum != was.hash {
			r.From(was.from, key.role).note(key, sum, true)
			changed[key.role] = append(changed[key.role], key.name)
		}
	}
	return changed
}
