package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"re2dlab/lab/inspect"
	"re2dlab/world"
	"re2dlab/world/mapedit"
)

// Kept is what Keep has done.
type Kept struct {
	Count int    // of experiments
	Where string // the first line that has changed, as "map.re2dmap:12"
	// Left says why the first experiment that is still one could not be kept, and what to do instead.
	Left error
}

// asCode is what to do with an experiment that no map can hold.
const asCode = "; copy it as code for main.js instead"

// Keep writes the experiments on an object, or with the zero Object all of them, to the lines that made
// their things. With properties, it takes only those. After an error nothing has been written, and all
// experiments are as they were.
func (e *Editor) Keep(of world.Object, properties ...string) (Kept, error) {
	isOther := func(x inspect.Experiment) bool {
		return of != world.Object{} && x.Object != of || properties != nil && !slices.Contains(properties, x.Property)
	}
	asked := slices.DeleteFunc(slices.Clone(e.inspector.Experiments()), isOther)
	d, err := e.begin()
	if err != nil {
		return Kept{}, err
	}
	var kept Kept
	var written []inspect.Experiment
	for _, x := range asked {
		if err := e.keepOne(d, x); err == nil {
			written = append(written, x)
		} else if kept.Left == nil {
			kept.Left = fmt.Errorf("%s of %v cannot be kept: %w", x.Property, x.Object, err)
		}
	}
	changes := d.changes()
	if written == nil {
		return kept, kept.Left
	}
	if changes != nil {
		if err := e.write(changes); err != nil {
			return Kept{}, err
		}
		kept.Where = where(changes[0])
	}
	for _, x := range slices.Backward(written) {
		e.inspector.Reset(x.Object, x.Property)
	}
	e.reload(changes)
	kept.Count = len(written)
	e.noteOverridden(written, &kept)
	e.record("keeping "+describe(written, nil), changes)
	return kept, nil
}

// noteOverridden repeats those kept experiments whose values a script sets over the file's.
func (e *Editor) noteOverridden(written []inspect.Experiment, kept *Kept) {
	for _, x := range written {
		if !e.inspector.Holds(x) && e.inspector.Try(x.Object, x.Property, x.Value) == nil && kept.Left == nil {
			const format = "%s of %v is written, but the script sets it too; change it there"
			kept.Left = fmt.Errorf(format, x.Property, x.Object)
		}
	}
}

// The properties of a sprite that a map calls otherwise, and those that it lacks.
var (
	spriteKeys     = map[string]string{"color": "tint"}
	spriteUnmapped = []string{"flipY", "opacity", "visible", "depthWrite"}
)

func (e *Editor) keepOne(d *draft, x inspect.Experiment) error {
	if !slices.ContainsFunc(e.inspector.Experiments(), x.Same) {
		return errors.New("the file has just been saved with another value; undo brings yours back")
	}
	m, err := e.openMap(d)
	if err != nil {
		return err
	}
	property := x.Property
	switch x.Object.Kind {
	case world.KindMaterial:
		return e.keepMaterial(d, m, x)
	case world.KindSprite:
		if slices.Contains(spriteUnmapped, property) {
			return errors.New("a map has no key for it" + asCode)
		}
		if key, renamed := spriteKeys[property]; renamed {
			property = key
		}
	case world.KindLight, world.KindRoom:
	default:
		return errors.New("only a script sets it" + asCode)
	}
	entry, err := e.entryOf(m, x.Object)
	if err != nil {
		return err
	}
	return mapedit.SetProperty(m.Editor, entry.Path(), property, x.Value)
}

func (e *Editor) keepMaterial(d *draft, m mapedit.Map, x inspect.Experiment) error {
	name := x.Object.ID
	isIt := func(material world.Material) bool { return material.Name == name }
	if strings.HasPrefix(name, world.TextureMark) || !slices.ContainsFunc(e.scene.State().World.Materials, isIt) {
		return errScripted
	}
	var file string
	if !m.Get(&file, "materials") {
		return mapedit.SetProperty(m.Editor, []any{"materials", name}, x.Property, x.Value)
	}
	table, err := d.open(world.Beside(e.scene.MapName(), file))
	if err != nil {
		return err
	}
	return mapedit.SetProperty(table, []any{name}, x.Property, x.Value)
}
