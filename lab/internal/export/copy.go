package export

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/mention"
	"re2dlab/world"
	"re2dlab/world/scroll"
	"re2dlab/world/tiled"
)

// A Copy is the files of a scene that is to be edited elsewhere, with all that they need.
type Copy struct {
	scope    *Scope
	mentions mention.Set
	names    map[string]bool // that are copied
	naming   map[string]bool // those of them that name other files
	left     map[string]bool // that lie outside the scene, and that nothing uses
}

func newCopy(scope *Scope) *Copy {
	return &Copy{scope: scope, names: map[string]bool{}, naming: map[string]bool{}, left: map[string]bool{}}
}

// CopyFolder gathers all of a scene's folder, and what its maps use from elsewhere.
func CopyFolder(scope *Scope) (*Copy, error) {
	c := newCopy(scope)
	names, err := scope.folder.List(".", func(name string, isDir bool) bool { return !isDir || scope.Inside(name) })
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if kinds[extension(name)] == Script && scope.Inside(name) {
			content, _ := scope.folder.ReadFile(name) // copying it will say what is wrong
			c.mentions.AddScript(name, content)
		}
	}
	for _, name := range names {
		// No script may follow a link out of the scene, so one counts only where a map uses it.
		if scope.Inside(name) {
			c.add(name)
		} else {
			c.left[name] = true
		}
	}
	return c, c.finish()
}

// CopyMap gathers a map, whatever it is called, with what it names.
func CopyMap(scope *Scope, name string) (*Copy, error) {
	c := newCopy(scope)
	c.names[name] = true
	c.addMap(name)
	return c, c.finish()
}

// finish names the files. The error is an [OutsideError].
func (c *Copy) finish() error {
	scope := c.scope
	all := slices.Sorted(maps.Keys(c.names))
	for _, name := range all {
		scope.Name(name)
		delete(c.left, name)
	}
	for name := range c.left {
		scope.Drop(name)
	}
	return scope.Check(all...)
}

// LeftOut lists the files outside the scene that it names or links to, and does not use.
func (c *Copy) LeftOut() []string { return slices.Sorted(maps.Keys(c.left)) }

func (c *Copy) add(name string) {
	folder := c.scope.folder
	if name == "" || c.names[name] {
		return
	}
	c.names[name] = true
	if KindOf(folder, name) == Map {
		c.addMap(name)
	} else if extension(name) == ".json" {
		c.addPictures(name)
	}
}

func (c *Copy) addPictures(name string) {
	for _, picture := range PicturesOf(c.scope.folder, name) {
		c.naming[name] = true
		c.addIfThere(picture)
	}
}

func (c *Copy) addIfThere(name string) {
	if c.scope.folder.Check(name) == nil {
		c.add(name)
	}
}

// addMap gathers what a map names. One that does not compile is copied with what could be found.
func (c *Copy) addMap(name string) {
	var reads files.Reads
	from := reads.From(c.scope.folder, files.Map)
	content, _ := from.ReadFile(name) // copying it will say what is wrong
	var w *world.World
	if tiled.Handles(name, content) {
		// These are only for the files that they read.
		_, _, _ = files.CompileConverted(from, name)
		_, _ = scroll.Read(from.ReadFile, name)
	} else {
		w, _ = files.LoadWorld(from, name)
	}
	for _, input := range reads.Names(files.Map) {
		c.addIfThere(input)
		c.naming[input] = !isPicture(input)
	}
	if w == nil {
		return
	}
	for _, sprite := range w.Sprites {
		if sprite.Character != "" && !c.naming[sprite.Character] {
			c.addIfThere(sprite.Character)
			c.addPictures(sprite.Character)
		}
	}
	used, unused := Pictures(world.NewState(w), c.mentions.Word)
	for _, picture := range used {
		c.addIfThere(picture)
	}
	for _, picture := range unused {
		if c.scope.Inside(picture) {
			c.addIfThere(picture)
		} else {
			c.left[picture] = true
		}
	}
}

// WriteInto writes the files into a folder of the caller's, which is to be moved into its place afterwards.
func (c *Copy) WriteInto(dir string) error {
	for name := range c.names {
		target := filepath.Join(dir, filepath.FromSlash(c.scope.Name(name)))
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		if err := c.write(name, target); err != nil {
			return err
		}
	}
	return nil
}

func (c *Copy) write(name, target string) error {
	if !c.naming[name] {
		return c.scope.folder.CopyFile(name, target)
	}
	content, err := c.scope.folder.ReadFile(name)
	if err != nil {
		return err
	}
	if !world.IsCompiled(content) {
		content = c.scope.Rewrite(name, content)
	} else if w, err := world.Decode(name, content); err == nil {
		content = w.Encode(func(file string) string { return c.scope.NameFrom(name, file) })
	}
	return os.WriteFile(target, content, 0o666)
}
