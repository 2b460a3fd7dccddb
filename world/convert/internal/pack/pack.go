// Package pack reads the containers of Doom's kin as one kind of thing: WADs, PK3s and project
// folders. It says what each file in them is called and is for, and reads a file only when asked.
//
//	loader := pack.Loader{From: files}
//	packs, err := loader.Open("art.pk3") // the archive, and then the WADs in its root
package pack

import (
	"slices"
	"strings"

	"re2dlab/world/convert/internal/wad"
)

// A Pack is one WAD, archive or folder.
type Pack struct {
	Name    string
	Entries []Entry   // in the order in which the later beats the earlier
	WAD     *wad.File // nil for an archive or a folder
	Maps    []Entry   // the WADs in the maps folder of an archive or a folder

	tree  *index
	roots []string // the folders that full paths start from, the weakest first
}

// An Entry is a lump of a WAD, or a file of an archive or a folder.
type Entry struct {
	Name  string // in upper case, without folders or extension, and cut to 8 characters
	Stem  string // the same, but not cut
	Space wad.Space
	Place string // for messages
	Read  func() ([]byte, error)
}

// ShortName cuts a name to the length of a lump's.
func ShortName(name string) string {
	const most = 8
	letters := []rune(name)
	return string(letters[:min(len(letters), most)])
}

func fromWAD(name string, file *wad.File) *Pack {
	p := &Pack{Name: name, WAD: file, Entries: make([]Entry, len(file.Lumps))}
	for i, l := range file.Lumps {
		read := func() ([]byte, error) { return l.Data, nil }
		p.Entries[i] = Entry{Name: l.Name, Stem: l.Name, Space: l.Space, Place: l.Name, Read: read}
	}
	return p
}

// Lumps returns the entries of a name that lie in the root, or outside all markers.
func (p *Pack) Lumps(name string) (found []Entry) {
	for _, e := range p.Entries {
		if e.Name == name && e.Space == wad.Global {
			found = append(found, e)
		}
	}
	return found
}

// find returns the file at a full path, in any letter case.
func (p *Pack) find(fullPath string) (Entry, bool) {
	for _, root := range slices.Backward(p.roots) {
		if name, found := p.tree.resolve(root, fullPath); found {
			return p.entry(name, wad.Graphics), true
		}
	}
	return Entry{}, false
}

// A Stack is packs in the order in which they are loaded: the later beats the earlier.
type Stack []*Pack

// Find returns the file at a full path, in any letter case, of the last pack that has one.
func (s Stack) Find(fullPath string) (Entry, bool) {
	fullPath = strings.ReplaceAll(fullPath, `\`, "/")
	for _, p := range slices.Backward(s) {
		if e, found := p.find(fullPath); found {
			return e, true
		}
	}
	return Entry{}, false
}

// Lumps returns the entries of a name that lie in the packs' roots, or outside all markers.
func (s Stack) Lumps(name string) (found []Entry) {
	for _, p := range s {
		found = append(found, p.Lumps(name)...)
	}
	return found
}

// Last returns the lump of a name that beats all others.
func (s Stack) Last(name string) (Entry, bool) {
	found := s.Lumps(name)
	if len(found) == 0 {
		return Entry{}, false
	}
	return found[len(found)-1], true
}

// Has reports whether some pack has an entry of a name, in any space.
func (s Stack) Has(name string) bool {
	return slices.ContainsFunc(s, func(p *Pack) bool {
		return slices.ContainsFunc(p.Entries, func(e Entry) bool { return e.Name == name })
	})
}

// HasIWAD reports whether one of the packs is an IWAD.
func (s Stack) HasIWAD() bool {
	return slices.ContainsFunc(s, func(p *Pack) bool { return p.WAD != nil && p.WAD.Whole })
}
