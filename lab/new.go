package lab

import (
	"bytes"
	"embed"
	"errors"
	"io/fs"
	"os"
	"path"

	"re2dlab/internal/output"
	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/script"
	"re2dlab/lab/internal/source"
	"re2dlab/scenes"
	"re2dlab/world/compiler"
)

//go:embed re2d.d.ts starter
var templates embed.FS

const schemaFile = "re2dmap.schema.json"

// editorFiles are the templates that give an editor completion and checks, by their names in a scene.
var editorFiles = map[string]string{
	"re2d.d.ts":             "re2d.d.ts",
	"jsconfig.json":         "starter/editor/jsconfig.json",
	".vscode/settings.json": "starter/editor/settings.json",
}

// NewScene writes a scene, with the types and the schema for editors, into a folder that is new or
// empty. It is a copy of any scene that Open takes but a capture or, if from is "", a small starter.
// Of the options, Convert and Add count. It returns the files outside the scene that the scene
// names and does not use, which it leaves out.
func NewScene(dir, from string, o Options) (leftOut []string, err error) {
	place := source.Place{Folder: files.Folder{Dir: "starter/scene", BuiltIn: templates}}
	if from != "" {
		place, err = source.Find(from, o.Convert.Flat)
		if err != nil {
			return nil, err
		}
	}
	original := source.Load(place, source.Options{Convert: o.Convert})
	if place.BareMap != "" || place.Foreign != "" { // only loading it tells whether it is a scene
		if err := script.DryRun(original).Err(); err != nil {
			return nil, err
		}
	}
	return original.CopyTo(dir, o.Add, func(draft files.Folder) error {
		if from == "" {
			return errors.Join(borrowArt(draft), equip(draft))
		}
		return equip(draft)
	})
}

// borrowArt gives the starter the pictures that it names, which are the acceptance scene's.
func borrowArt(draft files.Folder) error {
	lender := files.Folder{Dir: "final_acceptance", BuiltIn: scenes.FS}
	text, err := draft.ReadFile("map.re2dmap")
	art, _ := fs.ReadDir(lender.BuiltIn, path.Join(lender.Dir, "art")) // it is embedded
	for _, e := range art {
		if name := "art/" + e.Name(); bytes.Contains(text, []byte(name)) {
			data, failure := lender.ReadFile(name)
			err = errors.Join(err, failure, output.Write(draft.Path(name), data))
		}
	}
	return err
}

// equip adds those files for editors that a scene lacks. A built-in scene's maps name the schema
// in re2dlab's source tree, and are made to name their own.
func equip(draft files.Folder) error {
	schema, err := compiler.Schema()
	add := func(name string, data []byte) {
		if _, missing := os.Lstat(draft.Path(name)); missing != nil && draft.Confine(".", path.Dir(name)) == nil {
			err = errors.Join(err, output.Write(draft.Path(name), data))
		}
	}
	add(schemaFile, schema)
	for name, template := range editorFiles {
		data, _ := templates.ReadFile(template) // it is embedded
		add(name, data)
	}
	maps, _ := fs.Glob(os.DirFS(draft.Dir), "*.re2dmap") // the pattern is sound
	for _, name := range maps {
		text, failure := draft.ReadFile(name)
		err = errors.Join(err, failure)
		if ours := []byte("../../docs/" + schemaFile); bytes.Contains(text, ours) {
			err = errors.Join(err, output.Write(draft.Path(name), bytes.Replace(text, ours, []byte(schemaFile), 1)))
		}
	}
	return err
}
