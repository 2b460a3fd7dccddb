//go:build cgo

package panels

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
	"re2dlab/world"
	"re2dlab/world/mapedit"
)

// entryKeys has the keys of each kind of entry that the inspector writes to the map at once. No experiment
// can change them, since they need the compiler.
var entryKeys = map[world.Kind][]string{
	world.KindRoom: {
		"id", "floor", "ceiling", "material", "floorMaterial", "ceilingMaterial", "wallMaterial", "sideMaterial",
	},
	world.KindSolid:   {"id", "bottom", "top", "material", "topMaterial"},
	world.KindWall:    {"id", "bottom", "top", "material"},
	world.KindOpening: {"id", "material"},
	world.KindMover:   {"id", "seconds", "material"},
	world.KindLight:   {"id"},
	world.KindSprite:  {"id", "material"},
}

// An entryEditor is the part of the inspector that shows the selection as the map has it.
type entryEditor struct {
	*openScene
	pace     *pacer
	status   *statusMessage
	commands *ui.Commands

	object world.Object
	text   mapedit.Map
	entry  mapedit.Entry
	// Why the last change to this object was not written, and the key that it was to.
	fault, faultKey string
}

func (e *entryEditor) draw(o world.Object) {
	if o != e.object {
		e.object = o
		e.fault = ""
	}
	keys := entryKeys[o.Kind]
	if keys == nil {
		return
	}
	var err error
	if e.entry, err = e.lab.Editor.EntryOf(o); err != nil {
		return // Keep and Sketch say why
	}
	e.text, _ = e.lab.Editor.Map() // the entry is from it
	ui.Heading("In the map")
	e.buttons()
	width := ui.TextWidth(slices.MaxFunc(keys, func(a, b string) int { return len(a) - len(b) })) + imgui.FontSize()
	for _, key := range keys {
		start := imgui.CursorPosX()
		imgui.AlignTextToFramePadding()
		backend.Text(key)
		imgui.SameLine()
		imgui.SetCursorPosX(start + width)
		e.field(key)
		if e.fault != "" && e.faultKey == key {
			ui.Wrapped(ui.ColorError, e.fault)
			ui.Mark("fault")
		}
	}
}

func (e *entryEditor) buttons() {
	e.commands.Button("Delete the selection", "Delete")
	mover, moves := e.text.MoverOf(e.entry)
	switch kind := e.object.Kind; {
	case kind == world.KindLight || kind == world.KindSprite:
		e.commands.FlowButton("Copy the selection", "Copy")
	case moves:
		e.link(e.text.Object(mover))
	case kind == world.KindRoom:
		e.commands.FlowButton("Make a door", "Make a door")
	case kind == world.KindMover && e.text.String(e.entry, "room") != "":
		e.link(world.Object{Kind: world.KindRoom, ID: e.text.String(e.entry, "room")})
	}
}

func (e *entryEditor) link(to world.Object) {
	label := "Its " + to.Kind.String()
	ui.Flow(ui.ButtonWidth(label))
	if ui.Button(label, "Inspect "+to.String()+".") {
		e.lab.Inspector.Selection.Object = to
	}
}

func (e *entryEditor) field(key string) {
	typed := e.text.Text(e.entry.Path(key)...)
	switch {
	case key == "id":
		e.textField(key, e.text.String(e.entry, key), func(id string) (any, error) { return id, nil })
	case mapedit.IsFace(key):
		e.materialField(key)
	case strings.HasPrefix(typed, "{"):
		backend.TextColored(ui.ColorDim, "a slope or stairs")
		ui.Describe(key, "Change it in the file: "+typed)
	default:
		e.textField(key, typed, typedNumber)
	}
}

// typedNumber reads a number with a decimal point or comma. Nothing stands for leaving the key out.
func typedNumber(text string) (any, error) {
	if text == "" {
		return "", nil
	}
	number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return nil, fmt.Errorf("%q is not a number", text)
	}
	return number, nil
}

// textField writes its text when Enter is pressed, or when the user leaves it.
func (e *entryEditor) textField(key, text string, read func(string) (any, error)) {
	ui.TextField("map "+key, "not given", &text, ui.FullWidth, imgui.InputTextFlagsAutoSelectAll)
	if !imgui.IsItemDeactivatedAfterEdit() {
		return
	}
	if value, err := read(strings.TrimSpace(text)); err != nil {
		e.fault = err.Error()
		e.faultKey = key
	} else {
		e.set(key, value)
	}
}

func (e *entryEditor) materialField(key string) {
	const none = "not given"
	now := e.text.Face(e.entry, key)
	ui.Combo("map "+key, "", cmp.Or(now, none), ui.FullWidth, func() {
		if ui.Choice(none, "", now == "") {
			e.set(key, "")
		}
		for _, m := range e.lab.State().World.Materials {
			if ui.Choice(m.Name, "", m.Name == now) {
				e.set(key, m.Name)
			}
		}
	})
}

func (e *entryEditor) set(key string, value any) {
	o := e.object
	e.pace.later(func() {
		// The selection follows a new id, unless the click that ended the typing has chosen something else.
		change := func(m mapedit.Map, entry mapedit.Entry) (chosen mapedit.Entry, err error) {
			if e.lab.Inspector.Selection.Object == o {
				chosen = entry
			}
			return chosen, m.Set(entry, key, value)
		}
		name := fmt.Sprintf("setting %s of %v", key, o)
		line, err := e.lab.Editor.ApplyTo(o, name, change)
		e.fault = ""
		e.faultKey = key
		if err != nil {
			e.fault = err.Error()
		}
		e.status.edit(name, line, err)
	})
}
