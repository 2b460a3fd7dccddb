package shaders

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"re2dlab/shaders/internal/catalog"
)

// An ownKind is a folder of users' own files, each of which defines one function.
type ownKind struct {
	folder    string
	signature string
	defines   *regexp.Regexp
	// The main file includes the stub, whose place each of the user's files takes in turn.
	main, stub string
	// builtIn has the programs that the stub gives. Each of the user's files gives one like each.
	builtIn []string
}

var (
	viewKind = &ownKind{
		folder: "views", signature: "vec3 view(Pixel p)", defines: regexp.MustCompile(`\bvec3\s+view\s*\(`),
		main: "world.frag", stub: "view.glsl",
		builtIn: []string{"world.inspect-own.frag", "world.inspect-card-own.frag"},
	}
	effectKind = &ownKind{
		folder: "effects", signature: "vec3 effect(vec3 color, vec2 uv)",
		defines: regexp.MustCompile(`\bvec3\s+effect\s*\(`),
		main:    "effect.frag", stub: "effect.glsl", builtIn: []string{"effect.frag"},
	}
)

// mostOwn is the limit of the views in a folder, and of its effects.
const mostOwn = 32

// An Own is one of the user's views or effects.
type Own struct {
	Name string
	File string // such as "views/rim.glsl"
	// Programs are its fragment programs. A view has one for surfaces, and then one for sprites.
	Programs []string
	Animated bool // it reads the scene's time

	kind    *ownKind
	targets []catalog.Target
}

// Views lists the user's views by name. The caller must not change them.
func (s *Set) Views() []Own {
	if s == nil {
		return nil
	}
	return s.views
}

// Effects lists the user's effects by name, which is the order in which they apply.
func (s *Set) Effects() []Own {
	if s == nil {
		return nil
	}
	return s.effects
}

// OwnSources returns the text of the user's views and effects, and of the user's files that those include.
// [Options.Carried] takes it.
func (s *Set) OwnSources() map[string]string {
	if s == nil {
		return nil
	}
	return maps.Clone(s.ownSources)
}

// A Parameter is a float that "#pragma parameter" declares.
type Parameter = catalog.Parameter

// The block of parameters: its uniform slot in both stages, and its floats.
const (
	ParameterSlot  = catalog.ParameterBinding
	MostParameters = catalog.MostParameters
)

// Parameters lists those of all files by name, which is their order in the block.
func (s *Set) Parameters() []Parameter {
	if s == nil {
		return nil
	}
	return s.parameters
}

// ownFiles lists the GLSL files in the folder of a kind, without those that editors and systems leave there.
func (o overlay) ownFiles(kind *ownKind) (files []string) {
	for _, name := range o.namesIn(kind.folder) {
		if strings.EqualFold(path.Ext(name), ".glsl") && !strings.HasPrefix(name, ".") {
			files = append(files, kind.folder+"/"+name)
		}
	}
	return files
}

// readOwn returns the views or the effects. A file that another includes need define no function.
func (o overlay) readOwn(kind *ownKind) (all []Own, faults Faults) {
	files := o.ownFiles(kind)
	if len(files) > mostOwn {
		message := fmt.Sprintf("it has %d files; the limit is %d", len(files), mostOwn)
		return nil, Faults{{File: kind.folder, Message: message}}
	}
	var lacking, included []string
	for _, file := range files {
		if strings.ContainsAny(file, `"\`) || strings.ContainsFunc(file, unicode.IsControl) {
			const message = "its name has a quote, a backslash or a control character"
			faults = append(faults, Fault{File: file, Message: message})
			continue
		}
		source := catalog.ReadSource(o, file)
		included = append(included, source.Files[1:]...)
		code := ""
		for _, read := range source.Files {
			code += catalog.WithoutComments(source.Texts[read]) + "\n"
		}
		if source.Faults() == nil && !kind.defines.MatchString(code) {
			lacking = append(lacking, file)
			continue
		}
		own, more := o.wrap(kind, file)
		own.Animated = strings.Contains(code, "sceneTime")
		all = append(all, own)
		faults = append(faults, more...)
	}
	for _, file := range lacking {
		if !slices.Contains(included, file) {
			faults = append(faults, Fault{File: file, Line: 1, Message: "it must define " + kind.signature})
		}
	}
	return all, faults
}

// wrap makes the targets of one of the user's files.
func (o overlay) wrap(kind *ownKind, file string) (Own, Faults) {
	own := Own{Name: strings.TrimSuffix(path.Base(file), path.Ext(file)), File: file, kind: kind}
	stubbed := textOver{o, map[string]string{kind.stub: `#include "` + file + `"`}}
	targets, faults := catalog.Targets(stubbed, []string{kind.main})
	for _, like := range kind.builtIn {
		i := slices.IndexFunc(targets, func(t catalog.Target) bool { return t.Name == like })
		if i < 0 {
			continue // targetsIn reports it
		}
		t := targets[i]
		t.Name = strings.TrimSuffix(like, "frag") + file + ".frag"
		own.Programs = append(own.Programs, t.Name)
		own.targets = append(own.targets, t)
	}
	return own, faults
}

// sourcesOf returns the texts that are the user's among those that some views or effects read.
func (o overlay) sourcesOf(all []Own) map[string]string {
	texts := map[string]string{}
	for _, own := range all {
		for file, text := range catalog.ReadSource(o, own.File).Texts {
			if _, err := fs.Stat(BuiltIn(), file); err != nil {
				texts[file] = text
			}
		}
	}
	return texts
}
