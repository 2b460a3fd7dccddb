//go:build cgo

package panels

import (
	"fmt"
	"maps"
	"slices"

	"re2dlab/lab"
	"re2dlab/panels/internal/ui"
	"re2dlab/world"
	"re2dlab/world/mapedit"
)

func init() {
	register(func(b *workbench) {
		step := func(take func() (string, error), did string) {
			b.viewport.endDrag(true)
			if name, err := take(); b.status.report(err) {
				b.status.notify(did + " " + name + ".")
			}
		}
		b.commands.Add("Edit", -10,
			ui.Command{
				Name:    "Undo",
				Key:     "Ctrl+Z",
				About:   "Take back the last experiment or edit.",
				Run:     func() { step(b.lab.Editor.Undo, "Took back") },
				Enabled: func() bool { return b.lab.Editor.CanUndo() },
			},
			ui.Command{
				Name:    "Redo",
				Key:     "Ctrl+Shift+Z",
				About:   "Make again what was taken back last.",
				Run:     func() { step(b.lab.Editor.Redo, "Made again:") },
				Enabled: func() bool { return b.lab.Editor.CanRedo() },
			})
		b.commands.Add("Edit", 5, ui.Command{
			Name:    "Keep experiments",
			Key:     "Ctrl+Shift+K",
			About:   "Write every experiment to the line of the map that made its thing.",
			Run:     func() { keep(b.lab, b.status, everything) },
			Enabled: func() bool { return len(b.lab.Inspector.Experiments()) > 0 },
		})
		addEntryCommands(b)
	})
}

// keep writes the experiments on a thing to the scene's files, and says how that has ended.
func keep(l *lab.Lab, status *statusMessage, of world.Object) {
	kept, err := l.Editor.Keep(of)
	if err == nil && kept.Left != nil {
		err = fmt.Errorf("kept %d, but %w", kept.Count, kept.Left)
	}
	switch {
	case !status.report(err):
	case kept.Where == "":
		status.notify("The files have those values already.")
	default:
		status.notify(fmt.Sprintf("Kept %s in %s. Ctrl+Z takes it back.", plural(kept.Count, "experiment"), kept.Where))
	}
}

// copyStep is where a copy stands, in metres from its original.
var copyStep = world.Vec2{X: 0.5}

// addEntryCommands adds those that change the selection's entry in the map.
func addEntryCommands(b *workbench) {
	type change = func(m mapedit.Map, e mapedit.Entry, site mapedit.Site) (mapedit.Entry, error)
	apply := func(verb string, do change) func() {
		return func() {
			o, site := b.lab.Inspector.Selection.Object, b.lab.Editor.Site(b.lab.Camera().H)
			onEntry := func(m mapedit.Map, e mapedit.Entry) (mapedit.Entry, error) { return do(m, e, site) }
			name := fmt.Sprintf("%s %v", verb, o)
			line, err := b.lab.Editor.ApplyTo(o, name, onEntry)
			b.status.edit(name, line, err)
		}
	}
	selected := func(kinds ...world.Kind) func() bool {
		return func() bool { return slices.Contains(kinds, b.lab.Inspector.Selection.Object.Kind) }
	}
	b.commands.Add("Edit", 20,
		ui.Command{
			Name:    "Copy the selection",
			Key:     "Ctrl+D",
			About:   "Add a light or sprite like the selected one to the map.",
			Enabled: selected(world.KindLight, world.KindSprite),
			Run: apply("copying", func(m mapedit.Map, e mapedit.Entry, site mapedit.Site) (mapedit.Entry, error) {
				return m.Copy(site, e, copyStep)
			}),
		},
		ui.Command{
			Name:    "Delete the selection",
			Key:     "Ctrl+Delete",
			About:   "Take it out of the map. A door's room stays.",
			Enabled: selected(slices.Collect(maps.Keys(entryKeys))...),
			Run: apply("deleting", func(m mapedit.Map, e mapedit.Entry, _ mapedit.Site) (mapedit.Entry, error) {
				return mapedit.Entry{}, m.Delete(e)
			}),
		},
		ui.Command{
			Name:    "Make a door",
			About:   "Let the selected room's ceiling come down to its floor. It starts shut.",
			Enabled: selected(world.KindRoom),
			Run: apply("making a door of", func(m mapedit.Map, e mapedit.Entry, s mapedit.Site) (mapedit.Entry, error) {
				return m.AddDoor(s, e)
			}),
		})
}
