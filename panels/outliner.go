//go:build cgo

package panels

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab"
	"re2dlab/panels/internal/backend"
	"re2dlab/world"
)

// The outliner lists the scene's things by kind.
type outliner struct {
	*workbench
	search   string
	focus    bool            // the search field is to get the keys
	folded   map[string]bool // groups, by title
	followed lab.Thing       // the selection that has been scrolled to

	listed outlineKey
	things []lab.Thing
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
		o := &outliner{workbench: b, folded: map[string]bool{}}
		b.addPanel(panel{name: "Outliner", about: "Everything in the scene. Click to inspect, double-click to go there.", place: left, draw: o.draw})
		b.addCommands("Edit", 0, command{name: "Find", key: "Ctrl+K", about: "Search the outliner.", run: func() {
			b.showPanel("Outliner")
			o.focus = true
		}})
	})
}

// thingName is a thing's name among others of its kind.
func thingName(t lab.Thing) string { return cmp.Or(t.ID, t.String()) }

func groupOf(t lab.Thing) string {
	if t.Kind == "lighting" || t.Kind == "post" {
		return "settings"
	}
	return t.Kind + "s"
}

// inspect selects a thing and brings up the inspector.
func (b *workbench) inspect(t lab.Thing) {
	b.lab.Selection = lab.Selection{Thing: t}
	b.showPanel("Inspector")
}

func (o *outliner) draw() {
	if o.focus {
		imgui.SetKeyboardFocusHere()
	}
	entered := o.textField("search", "Search (Ctrl+K)", &o.search, fullWidth, imgui.InputTextFlagsEnterReturnsTrue|imgui.InputTextFlagsAutoSelectAll|imgui.InputTextFlagsEscapeClearsAll)
	o.focus = o.focus && !imgui.IsItemActive()
	backend.Tooltip("Words of a kind or an id. Enter inspects the first match.")
	s := o.lab.State()
	if key := (outlineKey{o.search, s, s.LastKey, len(s.Lights) + len(s.Sprites) + len(s.Decals) + len(s.Materials)}); key != o.listed {
		o.listed, o.things = key, o.lab.Outline(o.search)
	}
	if len(o.things) == 0 {
		wrapped(colorDim, "Nothing in the scene has these words in its kind or id.")
		return
	}
	if entered {
		o.inspect(o.things[0])
	}
	if imgui.BeginChildStr("things") {
		for rest := o.things; len(rest) > 0; {
			title, count := groupOf(rest[0]), 1
			for count < len(rest) && (rest[count].Kind == rest[0].Kind || groupOf(rest[count]) == title) {
				count++
			}
			o.group(title, rest[:count])
			rest = rest[count:]
		}
	}
	imgui.EndChild()
	o.followed = o.lab.Selection.Thing
}

func (o *outliner) group(title string, things []lab.Thing) {
	news := -1
	if selected := o.lab.Selection.Thing; selected != o.followed {
		news = slices.Index(things, selected)
	}
	imgui.SetNextItemOpen(!o.folded[title] || o.search != "" || news >= 0)
	imgui.PushFont(o.window.Fonts.Bold, 0)
	open := imgui.TreeNodeExStrV(title, imgui.TreeNodeFlagsSpanAvailWidth)
	imgui.PopFont()
	if o.mark(title); o.search == "" {
		o.folded[title] = !open
	}
	imgui.SameLine()
	rightAligned(colorDim, fmt.Sprint(len(things), " "))
	if !open {
		return
	}
	defer imgui.TreePop()
	if y := imgui.CursorPosY() + float32(news)*imgui.TextLineHeightWithSpacing() - imgui.ScrollY(); news >= 0 && (y < 0 || y > imgui.WindowHeight()-imgui.FontSize()) {
		imgui.SetScrollFromPosYFloat(y)
	}
	visibleRows(len(things), func(i int) { o.row(things[i]) })
}

func (o *outliner) row(t lab.Thing) {
	color, name := colorText, thingName(t)
	if slices.ContainsFunc(o.lab.Experiments(), func(e lab.Experiment) bool { return e.Thing == t }) {
		color = colorWarning
	}
	if o.listRow(name, t.String()+"\nDouble-click to go there.", color, t == o.lab.Selection.Thing) {
		o.inspect(t)
	}
	if imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) && groupOf(t) != "settings" {
		o.later(func() { o.report(o.lab.LookAt(t)) })
	}
}
