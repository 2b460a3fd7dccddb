package pack

import (
	"path"
	"slices"
	"strings"

	"re2dlab/world/convert/internal/wad"
)

// The folders whose files have short names.
var folderSpaces = map[string]wad.Space{
	"flats/": wad.Flats, "sprites/": wad.Sprites, "patches/": wad.Patches, "textures/": wad.Textures,
	"hires/": wad.Hires, "graphics/": wad.Graphics, "colormaps/": wad.ColorMaps,
}

const mapsFolder, filterFolder = "maps/", "filter/"

// Artists keep files of these kinds beside their pictures, and under the same names.
var sidecars = []string{
	".txt", ".md", ".db", ".ini", ".json", ".xcf", ".psd", ".kra", ".pdn", ".ase", ".aseprite", ".blend", ".import",
}

var archiveExtensions = []string{".pk3", ".ipk3", ".pkz", ".pke", ".zip", ".pk7", ".ipk7"}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func isNamedWAD(name string) bool { return extension(name) == ".wad" || extension(name) == ".iwad" }

// Handles reports whether a file is a WAD or an archive, or is named as one.
func Handles(name string, data []byte) bool {
	return wad.Is(data) || isZIP(data) || is7z(data) || isNamedWAD(name) ||
		slices.Contains(archiveExtensions, extension(name))
}

func isArtFolder(name string) bool {
	_, known := folderSpaces[strings.ToLower(name)]
	return known
}

func isMapsFolder(name string) bool { return strings.EqualFold(name, mapsFolder) }

// IsProject reports whether a folder has a folder of maps.
func IsProject(from Lister, dir string) bool {
	names, _ := from.ReadDir(dir) // what cannot be listed is no project
	return slices.ContainsFunc(names, isMapsFolder)
}

// ProjectOf returns the project that a file is a map of, or "": the folder over the maps folder that it lies in.
// A map deeper in that folder counts only if the project has art, since any folder may be called "maps".
func ProjectOf(from Lister, name string) string {
	const deepest = 3
	dir := path.Dir(name)
	for depth := 0; depth < deepest && isNamedWAD(name); depth++ {
		parent := path.Join(dir, "..")
		if !isMapsFolder(from.BaseName(dir) + "/") {
			dir = parent
			continue
		}
		if names, err := from.ReadDir(parent); err == nil && (depth == 0 || slices.ContainsFunc(names, isArtFolder)) {
			return parent
		}
		break
	}
	return ""
}

// findRoot returns the folder that holds the project, in an archive that was made of a folder around it.
func findRoot(x *index) string {
	root := "."
	for range maxDepth {
		names := x.list(root).names
		folders := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !isFolder(name) })
		if len(folders) != 1 || isArtFolder(folders[0]) || isMapsFolder(folders[0]) ||
			strings.EqualFold(folders[0], filterFolder) {
			break
		}
		inner := path.Join(root, folders[0])
		if len(names) > 1 && !slices.ContainsFunc(x.list(inner).names, isMapsFolder) {
			break
		}
		root = inner
	}
	return root
}

func (p *Pack) entry(name string, space wad.Space) Entry {
	stem := strings.ToUpper(strings.TrimSuffix(path.Base(name), path.Ext(name)))
	if space == wad.Sprites {
		stem = strings.ReplaceAll(stem, "^", `\`) // no file's name can hold the frame that follows "["
	}
	return Entry{Name: ShortName(stem), Stem: stem, Space: space, Place: name, Read: p.tree.reader(name)}
}

// addRoot adds the files of a root: the pack's own, or one under filter. It returns the packs that lie in it.
func (p *Pack) addRoot(root string) (inner []Entry, err error) {
	l := p.tree.list(root)
	if l.err != nil {
		return nil, l.err
	}
	p.roots = append(p.roots, root)
	for _, name := range l.names {
		full := path.Join(root, name)
		switch {
		case isArtFolder(name) || isMapsFolder(name):
			if err := p.addFolder(full, name); err != nil {
				return nil, err
			}
		case isFolder(name):
		case isNamedWAD(name) || slices.Contains(archiveExtensions, extension(name)):
			inner = append(inner, p.entry(full, wad.Global))
		default:
			p.Entries = append(p.Entries, p.entry(full, wad.Global))
		}
	}
	return inner, nil
}

func (p *Pack) addFolder(dir, name string) error {
	files, err := p.tree.walk(dir)
	for _, file := range files {
		switch {
		case isMapsFolder(name) && isNamedWAD(file):
			p.Maps = append(p.Maps, p.entry(file, wad.Global))
		case isArtFolder(name) && !slices.Contains(sidecars, extension(file)):
			p.Entries = append(p.Entries, p.entry(file, folderSpaces[strings.ToLower(name)]))
		}
	}
	return err
}

// filterRoots returns the folders under filter that fit a game, the most general first. A folder fits
// if its name is one of the game's, or is that up to a dot.
func (p *Pack) filterRoots(root string, gameNames []string) (roots []string) {
	spelt, found := p.tree.list(root).byUpper[strings.ToUpper(filterFolder)]
	if !found {
		return nil
	}
	dir := path.Join(root, spelt)
	for _, name := range p.tree.list(dir).names {
		filter := strings.ToLower(strings.TrimSuffix(name, "/"))
		fits := func(game string) bool { return strings.HasPrefix(game+".", filter+".") }
		if isFolder(name) && slices.ContainsFunc(gameNames, fits) {
			roots = append(roots, path.Join(dir, name))
		}
	}
	slices.SortStableFunc(roots, func(a, b string) int { return strings.Count(a, ".") - strings.Count(b, ".") })
	return roots
}
