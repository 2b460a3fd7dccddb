// Package convert turns levels that other programs wrote into ordinary scene folders: Doom,
// Hexen and UDMF maps in a WAD, a PK3 or a project's folder, Tiled maps, and Russiano2D's version 1
// maps and worlds.
//
//	scene, err := convert.Convert(files, "my.wad", convert.Options{IWAD: "freedoom2.wad"})
//
// Nothing of the other format remains in the result.
package convert

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"re2dlab/world/compiler"
	"re2dlab/world/convert/internal/doom"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/pack"
	"re2dlab/world/convert/internal/terrain"
	"re2dlab/world/convert/internal/version1"
	"re2dlab/world/jsonc"
	"re2dlab/world/tiled"
)

// MapFile is the name of the map among a Scene's files.
const MapFile = draft.MapFile

// Options choose what to take from a file. The zero value takes the whole of its first map.
type Options struct {
	Map, IWAD  string   // a map's name, and the file that a PWAD takes its art from
	Files      []string // further WADs, PK3s and folders of art; the later beats the earlier
	NoMonsters bool
	Relight    bool // gives lamps and fires lights, and the sky a sun
	Flat       bool // has a lab open a Tiled map as scrolling layers, which it does without Convert
}

// A Scene is a converted level. The same input always gives the same bytes.
type Scene struct {
	Files    map[string][]byte // by slash-separated name: main.js, project.json, MapFile and the art
	Map      string            // the map that was taken
	Maps     []string          // all that the file holds
	Counts   map[string]int    // what was read and made and, under "skipped …", left out
	Warnings jsonc.Problems    // the summary, and after it the details
}

// A Folder is a scene's files in memory, which the compiler can read.
type Folder = draft.Folder

// A Lister is files that have folders too. Only from one can a project's folder be converted.
type Lister = pack.Lister

// Others returns a sentence that names the map taken and the others, or "" if the options named it or there are none.
func (s *Scene) Others(o Options) string {
	others := slices.DeleteFunc(slices.Clone(s.Maps), func(name string) bool { return name == s.Map })
	if o.Map != "" || len(others) == 0 {
		return ""
	}
	return fmt.Sprintf("That is %s; --map takes one of the others: %s", s.Map, strings.Join(others, ", "))
}

// A format is one kind of file that can be converted.
type format struct {
	handles func(name string, data []byte) bool
	convert func(in draft.Input) (*draft.Draft, error)
}

var formats = []format{
	{pack.Handles, doom.Convert},
	{tiled.Handles, terrain.Convert},
	{version1.Handles, version1.Convert},
}

// Handles reports whether a file is one for Convert rather than for the compiler. That includes
// files, such as a PK7, of which Convert can only say why it refuses them.
func Handles(name string, data []byte) bool { return formatOf(name, data) != nil }

func formatOf(name string, data []byte) *format {
	for i := range formats {
		if formats[i].handles(name, data) {
			return &formats[i]
		}
	}
	return nil
}

// Convert reads the file called name, and whatever else it needs, from from.
// The error is a [jsonc.Problems].
func Convert(from compiler.Files, name string, o Options) (*Scene, error) {
	scene, err := convert(from, name, o)
	if _, located := errors.AsType[jsonc.Problems](err); err != nil && !located {
		err = jsonc.Problems{{Source: jsonc.Source{File: name}, Message: err.Error()}}
	}
	return scene, err
}

// HasMaps reports whether a folder has a folder of maps, as a Doom-family project does.
func HasMaps(from Lister, dir string) bool { return pack.IsProject(from, dir) }

// ProjectOf returns the folder of the Doom-family project that name is, or is a map of, or "".
func ProjectOf(from Lister, name string) string {
	if pack.IsProject(from, name) {
		return name
	}
	return pack.ProjectOf(from, name)
}

// read fills in an input's file or folder, and returns its converter.
func read(in *draft.Input) (func(draft.Input) (*draft.Draft, error), error) {
	var err error
	in.Data, err = in.From.ReadFile(in.Name)
	lister, hasFolders := in.From.(Lister)
	if err != nil && hasFolders && pack.IsProject(lister, in.Name) {
		in.IsFolder, in.Project = true, in.Name
		return doom.Convert, nil
	}
	if err != nil && hasFolders {
		if _, unlisted := lister.ReadDir(in.Name); unlisted == nil {
			return nil, errors.New("the folder has no maps folder, and so is no project that can be imported")
		}
	}
	if err != nil {
		return nil, err
	}
	f := formatOf(in.Name, in.Data)
	if f == nil {
		return nil, errors.New("not a file that can be imported; those are a WAD, a PK3, a folder with maps/ in it, " +
			"a Tiled map, and a version 1 .re2dmap or .re2dworld")
	}
	if hasFolders {
		in.Project = pack.ProjectOf(lister, in.Name)
	}
	return f.convert, nil
}

func convert(from compiler.Files, name string, o Options) (*Scene, error) {
	in := draft.Input{
		From: from, Name: name, Map: o.Map, IWAD: o.IWAD, Files: o.Files, NoMonsters: o.NoMonsters, Relight: o.Relight,
	}
	converter, err := read(&in)
	if err != nil {
		return nil, err
	}
	d, err := converter(in)
	if err == nil {
		err = d.Finish()
	}
	if err != nil {
		return nil, err
	}
	return &Scene{Files: d.Files, Map: d.Name, Maps: d.Names, Counts: d.Counts, Warnings: d.Warnings}, nil
}
