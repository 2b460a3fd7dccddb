package edit

import (
	"errors"
	"fmt"

	"re2dlab/lab/inspect"
	"re2dlab/world"
	"re2dlab/world/jsonc"
	"re2dlab/world/mapedit"
)

var errScripted = errors.New("a script made it" + asCode)

// readMap is the map's file as it was when its world was first asked about.
type readMap struct {
	of       *world.World
	data     []byte
	editor   *jsonc.Editor // nil until it is asked for
	err      error
	outlines []mapedit.Outline
}

func (e *Editor) mapData() []byte {
	if w := e.scene.State().World; e.read.of != w {
		data, _ := e.scene.Source.ReadFile(e.scene.MapName()) // without it, there is nothing to show
		e.read = readMap{of: w, data: data}
	}
	return e.read.data
}

// Map returns the text of the scene's map, for reading.
func (e *Editor) Map() (mapedit.Map, error) {
	if err := e.Refusal(); err != nil {
		return mapedit.Map{}, err
	}
	if r := &e.read; r.editor == nil && r.err == nil {
		r.editor, r.err = jsonc.NewEditor(e.scene.MapName(), r.data)
	}
	return mapedit.Map{Editor: e.read.editor}, e.read.err
}

// Outlines returns those of the scene's map, if it can be edited.
func (e *Editor) Outlines() []mapedit.Outline {
	if m, err := e.Map(); err == nil && e.read.outlines == nil {
		e.read.outlines = m.Outlines()
	}
	return e.read.outlines
}

// EntryOf returns the entry of the Map that made an object.
func (e *Editor) EntryOf(o world.Object) (mapedit.Entry, error) {
	m, err := e.Map()
	if err != nil {
		return mapedit.Entry{}, err
	}
	return e.entryOf(m, o)
}

// SourceOf returns the place in the Map of the entry that made an object.
func (e *Editor) SourceOf(o world.Object) (jsonc.Source, error) {
	m, err := e.Map()
	if err != nil {
		return jsonc.Source{}, err
	}
	entry, err := e.entryOf(m, o)
	return m.Source(entry.Path()...), err
}

func (e *Editor) entryOf(m mapedit.Map, o world.Object) (mapedit.Entry, error) {
	if o.Kind == world.KindLight || o.Kind == world.KindSprite {
		index, ok := e.scene.PlaceInMap(o)
		if !ok {
			return mapedit.Entry{}, errScripted
		}
		return mapedit.Entry{Kind: o.Kind, Index: index}, nil
	}
	entry, ok := m.Find(o)
	if !ok {
		return entry, fmt.Errorf("%s has no %v", e.scene.MapName(), o)
	}
	return entry, nil
}

// openMap opens the map, unless the scene could not take in its last save: the places of things would differ.
func (e *Editor) openMap(d *draft) (mapedit.Map, error) {
	name := e.scene.MapName()
	editor, err := d.open(name)
	if err == nil && e.reloader.MapIsStale() {
		err = fmt.Errorf("%s has been saved with an error; mend that first", name)
	}
	return mapedit.Map{Editor: editor}, err
}

// A Change edits a map. It returns what is to be selected then, or the zero Entry.
type Change func(m mapedit.Map) (mapedit.Entry, error)

// Apply makes a change to the map as one step, and returns its first line, as "map.re2dmap:12".
// If the map would have an error, nothing is written, and the error is the compiler's.
func (e *Editor) Apply(name string, change Change) (line string, err error) {
	d, err := e.begin()
	if err != nil {
		return "", err
	}
	m, err := e.openMap(d)
	if err != nil {
		return "", err
	}
	chosen, err := change(m)
	changes := d.changes()
	if err != nil || changes == nil {
		return "", err
	}
	if err := e.write(changes); err != nil {
		return "", err
	}
	e.reload(changes)
	e.record(name, changes)
	e.choose(m, chosen)
	return where(changes[0]), nil
}

// ApplyTo is Apply for a change to the entry that made an object.
func (e *Editor) ApplyTo(
	o world.Object, name string, change func(mapedit.Map, mapedit.Entry) (mapedit.Entry, error),
) (line string, err error) {
	return e.Apply(name, func(m mapedit.Map) (mapedit.Entry, error) {
		entry, err := e.entryOf(m, o)
		if err != nil {
			return entry, err
		}
		return change(m, entry)
	})
}

// choose selects what an entry has made. A selection that is gone ends.
func (e *Editor) choose(m mapedit.Map, entry mapedit.Entry) {
	selection := &e.inspector.Selection
	if entry.Kind != world.NoKind && m.Object(entry).ID != "" {
		*selection = inspect.Selection{Object: m.Object(entry)}
	} else if _, gone := e.entryOf(m, selection.Object); gone != nil && entry.Kind == world.NoKind {
		*selection = inspect.Selection{}
	}
}

// Site returns the scene as a place for new things, on the storey at a height.
func (e *Editor) Site(height float64) mapedit.Site {
	s := e.scene.State().Clone()
	for i, m := range s.World.Movers {
		if m.Kind == "door" {
			s.Movers[i].Position = 1 // so that its room has its own ceiling
		}
	}
	return mapedit.Site{State: s, Height: height}
}
