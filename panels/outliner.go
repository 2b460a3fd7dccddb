//go:build cgo

package panels

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
	"re2dlab/world"
)

// The outliner lists the scene's things by kind.
type outliner struct {
	*openScene
	pace   *pacer
	status *statusMessage
	dock   *ui.Dock

	search   string
	focus    bool            // the search field is to get the keys
	folded   map[string]bool // groups, by title
	followed world.Object    // the selection that has been scrolled to

	listed outlineKey
	things []world.Object
}

// An outlineKey changes whenever the list of things may have.
type outlineKey struct {
	search string
	state  *world.State
	made   world.Key
	count  int
}

func init() {
	register(func(b *workbench) {
		o := &outliner{openScene: b.openScene, pace: b.pace, status: b.status, dock: b.dock, folded: map[string]bool{}}
		b.dock.Add(ui.Panel{
			Name:    "Outliner",
			About:   "Everything in the scene. Click to inspect, double-click to go there.",
			Place:   ui.Left,
			Content: o,
		})
		b.commands.Add("Edit", 0, ui.Command{Name: "Find", Key: "Ctrl+K", About: "Search the outliner.", Run: func() {
			b.dock.Show("Outliner")
			o.focus = true
		}})
	})
}

// thingName is a thing's name among others of its kind.
func thingName(t world.Object) string { return cmp.Or(t.ID, t.String()) }

func groupOf(t world.Object) string {
	if t.Kind == world.KindLighting || t.Kind == world.KindPost {
		return "settings"
	}
	return t.Kind.String() + "s"
}

func (o *outliner) Draw() {
	if o.focus {
		imgui.SetKeyboardFocusHere()
	}
	const flags = ui.SubmitOnEnter | imgui.InputTextFlagsEscapeClearsAll
	entered := ui.TextField("search", "Search (Ctrl+K)", &o.search, ui.FullWidth, flags)
	o.focus = o.focus && !imgui.IsItemActive()
	backend.Tooltip("Words of a kind or an id. Enter inspects the first match.")
	s := o.lab.State()
	key := (outlineKey{o.search, s, s.LastKey, len(s.Lights) + len(s.Sprites) + len(s.Decals) + len(s.Materials)})
	if key != o.listed {
		o.listed = key
		o.things = o.lab.Inspector.Outline(o.search)
	}
	if len(o.things) == 0 {
		ui.Wrapped(ui.ColorDim, "Nothing in the scene has these words in its kind or id.")
		return
	}
	if entered {
		showInInspector(o.lab, o.dock, o.things[0])
	}
	if imgui.BeginChildStr("things") {
		for rest := o.things; len(rest) > 0; {
			title := groupOf(rest[0])
			count := 1
			for count < len(rest) && (rest[count].Kind == rest[0].Kind || groupOf(rest[count]) == title) {
				count++
			}
			o.group(title, rest[:count])
			rest = rest[count:]
		}
	}
	imgui.EndChild()
	o.followed = o.lab.Inspector.Selection.Object
}

func (o *outliner) group(title string, things []world.Object) {
	newlySelected := -1
	if selected := o.lab.Inspector.Selection.Object; selected != o.followed {
		newlySelected = slices.Index(things, selected)
	}
	imgui.SetNextItemOpen(!o.folded[title] || o.search != "" || newlySelected >= 0)
	ui.PushBold(0)
	open := imgui.TreeNodeExStrV(title, imgui.TreeNodeFlagsSpanAvailWidth)
	imgui.PopFont()
	ui.Mark(title)
	if o.search == "" {
		o.folded[title] = !open
	}
	imgui.SameLine()
	ui.RightAligned(ui.ColorDim, fmt.Sprint(len(things), " "))
	if !open {
		return
	}
	defer imgui.TreePop()
	y := imgui.CursorPosY() + float32(newlySelected)*imgui.TextLineHeightWithSpacing() - imgui.ScrollY()
	if newlySelected >= 0 && (y < 0 || y > imgui.WindowHeight()-imgui.FontSize()) {
		imgui.SetScrollFromPosYFloat(y)
	}
	ui.VisibleRows(len(things), func(i int) { o.row(things[i]) })
}

func (o *outliner) row(t world.Object) {
	color, name := ui.ColorText, thingName(t)
	if isChanged(o.lab, t) {
		color = ui.ColorWarning
	}
	if ui.ListRow(name, t.String()+"\nDouble-click to go there.", color, t == o.lab.Inspector.Selection.Object) {
		showInInspector(o.lab, o.dock, t)
	}
	if imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) && groupOf(t) != "settings" {
		o.pace.later(func() { o.status.report(o.lab.Inspector.LookAt(t)) })
	}
	if subkind := o.lab.Inspector.Subkind(t); subkind != "" {
		imgui.SameLine()
		ui.RightAligned(ui.ColorDim, subkind+" ")
		ui.Mark(name + "/" + subkind)
	}
}
