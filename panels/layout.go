//go:build cgo

package panels

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
)

// A place is where a panel docks until the user moves it.
type place int

const (
	left place = iota
	centre
	besideCentre
	right
	bottom
	places
)

// tabOrder orders the tabs of each place, and the Window menu. Other panels follow by name.
var tabOrder = []string{
	"Views", "Outliner",
	"Viewport",
	"Plan", "Layers",
	"Pixel", "Inspector", "Why", "Shots",
	"Counters", "Profiler", "Log", "Console", "Problems", "Goldens", "Cost map",
}

// A panel is one dockable window.
type panel struct {
	name  string
	about string // the tooltip of its tab and menu entry
	place place
	key   string // the hotkey that brings it up, if any
	// draw makes the content. It is called only while the panel can be seen.
	draw  func()
	badge func() string // what follows the name in the tab, such as a count; may be nil
	bare  bool          // no padding and no scrolling: it draws on all of its area

	raise bool
	shown bool // in the last frame
}

type layout struct {
	panels []*panel
	stale  bool   // the default layout is to be built
	alone  *panel // if set, it fills the window
	fresh  int    // frames until the tabs of a new layout exist
}

func (b *workbench) addPanel(p panel) { b.layout.panels = append(b.layout.panels, &p) }

// showPanel opens a panel and brings its tab to the front.
func (b *workbench) showPanel(name string) {
	if p := b.panel(name); p != nil && p != b.layout.alone {
		p.raise, b.memory.Panels[name], b.layout.alone = true, true, nil
	}
	b.redraw()
}

func (b *workbench) panel(name string) *panel {
	if i := slices.IndexFunc(b.layout.panels, func(p *panel) bool { return p.name == name }); i >= 0 {
		return b.layout.panels[i]
	}
	return nil
}

// toggleAlone gives the whole window to a panel or, if one has it, brings the others back.
func (b *workbench) toggleAlone(name string) {
	if b.layout.alone == nil {
		b.layout.alone = b.panel(name)
	} else {
		b.layout.alone = nil
	}
}

// enlargeButton ends the row of buttons of a panel that gains from the whole window.
func (b *workbench) enlargeButton(name string) {
	if flow(buttonWidth("Enlarge")); b.toggle("Enlarge", "Give the whole window to this panel, or bring the others back.", b.layout.alone != nil) {
		b.later(func() { b.toggleAlone(name) })
	}
}

// arrangePanels runs once all panels have been added.
func (b *workbench) arrangePanels() {
	l := &b.layout
	rank := func(p *panel) uint { return uint(slices.Index(tabOrder, p.name)) } // -1 is last
	slices.SortFunc(l.panels, func(p, q *panel) int {
		return cmp.Or(cmp.Compare(p.place, q.place), cmp.Compare(rank(p), rank(q)), cmp.Compare(p.name, q.name))
	})
	for _, p := range l.panels {
		if _, known := b.memory.Panels[p.name]; !known {
			b.resetLayout() // the saved one has no place for it
		}
		b.addCommands("Window", int(p.place), command{
			name: p.name, about: p.about, key: p.key,
			run: func() { b.showPanel(p.name) }, checked: func() bool { return b.memory.Panels[p.name] },
		})
	}
	b.addCommands("Window", int(places),
		command{
			name: "Viewport alone", key: "F11", about: "Give the whole window to the picture, or bring the panels back.",
			run: func() { b.toggleAlone("Viewport") }, checked: func() bool { return l.alone == b.panel("Viewport") },
		},
		command{name: "Reset layout", about: "Open every panel, in its first place.", run: b.resetLayout})
}

func (b *workbench) resetLayout() {
	b.layout.stale, b.layout.alone, b.memory.Panels = true, nil, map[string]bool{}
	for _, p := range b.layout.panels {
		b.memory.Panels[p.name] = true
	}
}

// dockDefaults leaves out the places that have no panel.
func (l *layout) dockDefaults(root imgui.ID) {
	imgui.InternalDockBuilderRemoveNode(root)
	imgui.InternalDockBuilderAddNodeV(root, imgui.DockNodeFlags(imgui.DockNodeFlagsDockSpace))
	size := imgui.MainViewport().Size()
	imgui.InternalDockBuilderSetNodeSize(root, size)
	var nodes [places]imgui.ID
	nodes[centre] = root
	for _, cut := range []struct {
		place place
		side  imgui.Dir
		share float32 // of what is left
	}{
		{right, imgui.DirRight, min(max(19*imgui.FontSize()/size.X, 0.2), 0.35)},
		{bottom, imgui.DirDown, 0.3},
		{left, imgui.DirLeft, min(max(15*imgui.FontSize()/size.X, 0.15), 0.25) / 0.75},
		{besideCentre, imgui.DirRight, 0.38},
	} {
		if slices.ContainsFunc(l.panels, func(p *panel) bool { return p.place == cut.place }) {
			imgui.InternalDockBuilderSplitNode(nodes[centre], cut.side, cut.share, &nodes[cut.place], &nodes[centre])
		}
	}
	for _, p := range l.panels {
		imgui.InternalDockBuilderDockWindow("###"+p.name, nodes[p.place])
	}
	imgui.InternalDockBuilderFinish(root)
	l.stale, l.fresh = false, 2
}

func (b *workbench) drawPanels() {
	l, root, screen := &b.layout, imgui.InternalImHashStr("dock space"), imgui.MainViewport()
	if l.stale || imgui.InternalDockBuilderGetNode(root).CData == nil {
		l.dockDefaults(root)
		b.redraw()
	}
	flags := imgui.DockNodeFlags(imgui.DockNodeFlagsNoWindowMenuButton | imgui.DockNodeFlagsNoCloseButton)
	for _, p := range l.panels {
		p.shown = false
	}
	if l.alone != nil {
		flags = imgui.DockNodeFlagsKeepAliveOnly
	}
	imgui.DockSpaceOverViewportV(root, screen, flags, imgui.NewWindowClassFromC[*byte](nil))
	if l.alone != nil {
		imgui.SetNextWindowPos(screen.WorkPos())
		imgui.SetNextWindowSize(screen.WorkSize())
		b.drawPanel(l.alone, "alone",
			imgui.WindowFlagsNoTitleBar|imgui.WindowFlagsNoResize|imgui.WindowFlagsNoDocking|imgui.WindowFlagsNoSavedSettings|imgui.WindowFlagsNoMove)
		return
	}
	for i, p := range l.panels {
		if l.fresh == 1 && (i == 0 || l.panels[i-1].place != p.place) {
			selectTab(p.name)
			p.raise = p.raise || p.place == centre // a panel that kept the focus would stay in front
		}
		if b.memory.Panels[p.name] {
			title := p.name
			if p.badge != nil {
				title += p.badge()
			}
			b.drawPanel(p, title+"###"+p.name, imgui.WindowFlagsNoFocusOnAppearing|imgui.WindowFlagsNoCollapse)
		}
	}
	l.fresh = max(l.fresh-1, 0)
}

// selectTab brings a docked panel to the front of its tabs. Focus would do so for only one panel a frame.
func selectTab(name string) {
	window := imgui.InternalFindWindowByName("###" + name).CData
	if window != nil && window.DockNode != nil && window.DockNode.TabBar != nil {
		window.DockNode.TabBar.NextSelectedTabId = window.TabId
	}
}

func (b *workbench) drawPanel(p *panel, title string, flags imgui.WindowFlags) {
	padding := imgui.CurrentStyle().WindowPadding()
	if p.bare {
		padding, flags = imgui.Vec2{}, flags|imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse
	}
	if p.raise {
		imgui.SetNextWindowFocus()
		selectTab(p.name) // the click that asked for it takes the focus back
	}
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, padding)
	visible := imgui.BeginV(title, nil, flags)
	imgui.PopStyleVar()
	b.scope, p.raise = "tab", false
	if p != b.layout.alone {
		b.describe(p.name, p.about)
		if imgui.BeginPopupContextItem() { // a cross on each tab would leave no room for their names
			if b.menuItem("Close", false) {
				b.memory.Panels[p.name] = false
			}
			imgui.EndPopup()
		}
	}
	if b.scope, p.shown = p.name, visible; visible {
		p.draw()
	}
	imgui.End()
}
