//go:build cgo

package ui

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
)

// A Layout is a ready arrangement of the panels, for one job.
type Layout struct {
	name, about string
	areas       []area   // each is cut from what those before it have left
	centre      []string // the panels in what is left
}

// An area is one row of tabs.
type area struct {
	side  imgui.Dir
	share float32 // of what is left or, with ofLast, of the area before it
	// leastLines is its least width or height in lines of text, up to half of what it is cut from.
	leastLines float32
	ofLast     bool
	// It has the panels that it names, with the first in front, and those of its places that no area names.
	panels []string
	places []Place
}

const right, down, left = imgui.DirRight, imgui.DirDown, imgui.DirLeft

// layouts begins with the default one.
var layouts = []Layout{{
	name: "Look", about: "Most of the window for the picture.", centre: []string{"Viewport"},
	areas: []area{
		{side: right, share: 0.2, leastLines: 19, panels: []string{"Plan"}, places: []Place{Left, BesideCentre}},
		{side: down, share: 0.56, ofLast: true, panels: []string{"Shots"}, places: []Place{Right}},
		{side: down, share: 0.2, leastLines: 10.5, panels: []string{"Counters"}, places: []Place{Bottom}},
	},
}, {
	name: "Light", about: "The picture between the outliner and the inspector.", centre: []string{"Viewport"},
	areas: []area{
		{side: right, share: 0.2, leastLines: 19, panels: []string{"Inspector"}, places: []Place{Right}},
		{side: left, share: 0.22, leastLines: 16, panels: []string{"Outliner"}, places: []Place{Left}},
		{side: down, share: 0.5, ofLast: true, panels: []string{"Plan"}, places: []Place{BesideCentre}},
		{side: down, share: 0.16, leastLines: 8, panels: []string{"Problems"}, places: []Place{Bottom}},
	},
}, {
	name: "Profile", about: "The picture with the profiler, and the costs of one frame.", centre: []string{"Viewport"},
	areas: []area{
		{side: down, share: 0.4, panels: []string{"Profiler"}, places: []Place{Bottom}},
		{side: right, share: 0.5, panels: []string{"Frame", "Diff"}, places: []Place{Left, BesideCentre, Right}},
	},
}, {
	name: "Review", about: "Most of the window for goldens and diffs.", centre: []string{"Goldens", "Diff"},
	areas: []area{
		{side: right, share: 0.22, leastLines: 19, panels: []string{"Viewport"}, places: []Place{BesideCentre}},
		{side: down, share: 0.62, ofLast: true, panels: []string{"Shots"}, places: []Place{Left, Right}},
		{side: down, share: 0.14, leastLines: 7, panels: []string{"Problems"}, places: []Place{Bottom}},
	},
}, {
	name: "Sketch", about: "A large plan beside the picture and the inspector.", centre: []string{"Plan", "Layers"},
	areas: []area{
		{side: right, share: 0.34, leastLines: 22, panels: []string{"Viewport"}},
		{side: down, share: 0.58, ofLast: true, panels: []string{"Inspector"}, places: []Place{Left, Right}},
		{side: down, share: 0.12, leastLines: 7, panels: []string{"Problems"}, places: []Place{Bottom}},
	},
}, {
	name: "All", about: "A column or row for each kind of panel, for a large screen.", centre: []string{"Viewport"},
	areas: []area{
		{side: right, share: 0.2, leastLines: 19, panels: []string{"Pixel"}, places: []Place{Right}},
		{side: down, share: 0.3, panels: []string{"Counters"}, places: []Place{Bottom}},
		{side: left, share: 0.2, leastLines: 15, panels: []string{"Legend"}, places: []Place{Left}},
		{side: right, share: 0.38, panels: []string{"Plan"}, places: []Place{BesideCentre}},
	},
}}

// inFront reports whether a panel is the first of its area.
func (l *Layout) inFront(name string) bool {
	return l.centre[0] == name || slices.ContainsFunc(l.areas, func(a area) bool { return a.panels[0] == name })
}

// areaOf returns the place of a panel's area in the list, or -1 for the centre.
func (l *Layout) areaOf(p *Panel) int {
	if named := slices.IndexFunc(l.areas, func(a area) bool { return slices.Contains(a.panels, p.Name) }); named >= 0 {
		return named
	}
	if slices.Contains(l.centre, p.Name) {
		return -1
	}
	return slices.IndexFunc(l.areas, func(a area) bool { return slices.Contains(a.places, p.Place) })
}

// build docks the panels.
func (l *Layout) build(root imgui.ID, panels []*Panel) {
	imgui.InternalDockBuilderRemoveNode(root)
	imgui.InternalDockBuilderAddNodeV(root, imgui.DockNodeFlags(imgui.DockNodeFlagsDockSpace))
	imgui.InternalDockBuilderSetNodeSize(root, imgui.MainViewport().WorkSize())
	centre := root
	nodes := make([]imgui.ID, len(l.areas))
	for i, a := range l.areas {
		from := &centre
		if a.ofLast {
			from = &nodes[i-1]
		}
		size := imgui.InternalDockBuilderGetNode(*from).Size()
		length := size.X
		if a.side == down {
			length = size.Y
		}
		share := max(a.share, min(a.leastLines*imgui.FontSize()/length, 0.5))
		imgui.InternalDockBuilderSplitNode(*from, a.side, share, &nodes[i], from)
	}
	for _, p := range panels {
		node := centre
		if i := l.areaOf(p); i >= 0 {
			node = nodes[i]
		}
		imgui.InternalDockBuilderDockWindow("###"+p.Name, node)
	}
	if len(l.centre) == 1 {
		// A lone tab would only take room from the picture. The corner's triangle brings it back.
		imgui.InternalDockBuilderGetNode(centre).InternalSetLocalFlags(
			imgui.DockNodeFlags(imgui.DockNodeFlagsCentralNode | imgui.DockNodeFlagsHiddenTabBar))
	}
	imgui.InternalDockBuilderFinish(root)
}

// UseLayout opens every panel, where the ready layout of a name puts it.
func (d *Dock) UseLayout(name string) {
	d.layout = &layouts[slices.IndexFunc(layouts, func(l Layout) bool { return l.name == name })]
	d.reset()
	d.redraw()
}

// Borrow is UseLayout until GiveBack.
func (d *Dock) Borrow(name string) {
	own := imgui.SaveIniSettingsToMemory()
	d.UseLayout(name)
	d.lent = own
}

// GiveBack brings back the layout from before Borrow, unless the user has chosen another since. Call it
// between frames.
func (d *Dock) GiveBack() {
	if d.lent != "" {
		imgui.LoadIniSettingsFromMemory(d.lent)
		d.lent = ""
		d.redraw()
	}
}
