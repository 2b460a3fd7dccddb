//go:build cgo

package ui

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
)

// A Place is where a panel docks until the user moves it.
type Place int

// The places, which each layout puts somewhere.
const (
	Left Place = iota
	Centre
	BesideCentre
	Right
	Bottom
	placeCount
)

// tabOrder orders the tabs of each place, and the Window menu. Other panels follow by name.
var tabOrder = []string{
	"Outliner", "Legend",
	"Viewport",
	"Plan", "Layers",
	"Pixel", "Inspector", "Why", "Shots",
	"Counters", "Profiler", "Log", "Console", "Problems", "Goldens", "Cost map", "Frame", "Diff",
}

// A Panel is one dockable window.
type Panel struct {
	Name  string
	About string // the tooltip of its tab and menu entry
	Place Place
	Key   string // the hotkey that brings it up, if any
	// Content is drawn only while the panel can be seen.
	Content interface{ Draw() }
	Badge   func() string // what follows the name in the tab, such as a count; may be nil
	Bare    bool          // no padding and no scrolling: it draws on all of its area

	raise   bool       // it is to come to the front and take the focus
	shown   bool       // it was drawn in the last frame
	focused bool       // likewise
	size    imgui.Vec2 // when it was drawn last
}

// A Dock holds the panels, and knows which are open and where they go.
type Dock struct {
	commands *Commands
	redraw   func()
	open     map[string]bool // by the panel's name

	panels []*Panel
	layout *Layout // that was built last
	stale  bool    // it is to be built
	lent   string  // ImGui's settings from before Borrow
	alone  *Panel  // if set, it fills the window
	fresh  int     // frames until the tabs of a new layout exist
}

// NewDock returns a dock without panels. It keeps in open, which must not be nil, whether each panel
// is open, and calls redraw when it needs another frame.
func NewDock(commands *Commands, open map[string]bool, redraw func()) *Dock {
	return &Dock{commands: commands, open: open, redraw: redraw, layout: &layouts[0]}
}

// Add adds a panel. Call it before [Dock.Arrange].
func (d *Dock) Add(p Panel) { d.panels = append(d.panels, &p) }

// Panels returns the panels in the order of their tabs. The caller must not change them.
func (d *Dock) Panels() []*Panel { return d.panels }

// Show opens a panel, brings its tab to the front and gives it the focus.
func (d *Dock) Show(name string) {
	if p := d.named(name); p != nil && p != d.alone {
		p.raise = true
		d.open[name] = true
		d.alone = nil
	}
	d.redraw()
}

// ShowWithoutFocus opens a panel and brings its tab to the front. A panel that was closed has no
// tab until the next frame, and needs a second call then.
func (d *Dock) ShowWithoutFocus(name string) {
	d.open[name] = true
	selectTab(name)
	d.redraw()
}

// Shown reports whether a panel was drawn in the last frame.
func (d *Dock) Shown(name string) bool { return d.named(name).shown }

// Focused reports whether a panel had the focus in the last frame.
func (d *Dock) Focused(name string) bool { return d.Shown(name) && d.named(name).focused }

// SharesTabs reports whether two panels are in one row of tabs.
func (d *Dock) SharesTabs(a, b string) bool {
	first, second := imgui.InternalFindWindowByName("###"+a).CData, imgui.InternalFindWindowByName("###"+b).CData
	return first != nil && second != nil && first.DockId == second.DockId
}

// Small reports whether a panel is less than so many lines of text wide or high.
func (d *Dock) Small(name string, lines float32) bool {
	size := d.named(name).size
	return min(size.X, size.Y) < lines*imgui.FontSize()
}

// ShowLarge is Show for a panel of pictures. It gets the whole window unless it has room.
func (d *Dock) ShowLarge(name string) {
	const roomy = 22
	d.Show(name)
	if d.Small(name, roomy) {
		d.alone = d.named(name)
	}
}

// Settled reports whether the tabs exist. They do not in the first frames of a new layout.
func (d *Dock) Settled() bool { return d.fresh == 0 }

func (d *Dock) named(name string) *Panel {
	if i := slices.IndexFunc(d.panels, func(p *Panel) bool { return p.Name == name }); i >= 0 {
		return d.panels[i]
	}
	return nil
}

// toggleAlone gives the whole window to a panel or, if one has it, brings the others back.
func (d *Dock) toggleAlone(name string) {
	if d.alone == nil {
		d.alone = d.named(name)
	} else {
		d.alone = nil
	}
}

// EnlargeButton ends the row of buttons of a panel that gains from the whole window.
func (d *Dock) EnlargeButton(name string) {
	Flow(ButtonWidth("Enlarge"))
	if Toggle("Enlarge", "Give the whole window to this panel, or bring the others back.", d.alone != nil) {
		d.commands.later(func() { d.toggleAlone(name) })
	}
}

// Arrange orders the tabs and makes the Window menu. Call it once all panels have been added.
func (d *Dock) Arrange() {
	rank := func(p *Panel) uint { return uint(slices.Index(tabOrder, p.Name)) } // -1 is last
	slices.SortFunc(d.panels, func(p, q *Panel) int {
		return cmp.Or(cmp.Compare(p.Place, q.Place), cmp.Compare(rank(p), rank(q)), cmp.Compare(p.Name, q.Name))
	})
	for _, p := range d.panels {
		if _, known := d.open[p.Name]; !known {
			d.reset() // the saved layout has no place for it
		}
		d.commands.Add("Window", int(p.Place), Command{
			Name: p.Name, About: p.About, Key: p.Key,
			Run: func() { d.Show(p.Name) }, Checked: func() bool { return d.open[p.Name] },
		})
	}
	d.commands.Add("Window", int(placeCount),
		Command{
			Name:    "Viewport alone",
			Key:     "F11",
			About:   "Give the whole window to the picture, or bring the panels back.",
			Run:     func() { d.toggleAlone("Viewport") },
			Checked: func() bool { return d.alone == d.named("Viewport") },
		},
		Command{Name: "Reset layout", About: "Open every panel, where the last layout put it.", Run: d.reset})
	for i := range layouts {
		d.commands.Add("Window", -1, Command{
			Name: "Layout: " + layouts[i].name, About: layouts[i].about,
			Run: func() { d.UseLayout(layouts[i].name) },
		})
	}
}

func (d *Dock) reset() {
	d.stale = true
	d.alone = nil
	d.lent = ""
	clear(d.open)
	for _, p := range d.panels {
		d.open[p.Name] = true
	}
}

func dockSpace() imgui.ID { return imgui.InternalImHashStr("dock space") }

// Draw draws the open panels, in the room that the menu and status bars leave. The window must have been
// cleared to ColorPanel: on a software device, painting the docked panels' backgrounds takes half of a frame.
func (d *Dock) Draw() {
	root := dockSpace()
	screen := imgui.MainViewport()
	if d.stale || imgui.InternalDockBuilderGetNode(root).CData == nil {
		d.layout.build(root, d.panels)
		d.stale = false
		d.fresh = 2
		d.redraw()
	}
	flags := imgui.DockNodeFlags(imgui.DockNodeFlagsNoWindowMenuButton | imgui.DockNodeFlagsNoCloseButton)
	for _, p := range d.panels {
		p.shown = false
	}
	if d.alone != nil {
		flags = imgui.DockNodeFlagsKeepAliveOnly
	}
	imgui.SetNextWindowBgAlpha(0)
	imgui.DockSpaceOverViewportV(root, screen, flags, imgui.NewWindowClassFromC[*byte](nil))
	if d.alone != nil {
		imgui.SetNextWindowPos(screen.WorkPos())
		imgui.SetNextWindowSize(screen.WorkSize())
		const fixed = imgui.WindowFlagsNoTitleBar | imgui.WindowFlagsNoResize | imgui.WindowFlagsNoMove |
			imgui.WindowFlagsNoDocking | imgui.WindowFlagsNoSavedSettings
		d.drawPanel(d.alone, "alone", fixed)
		return
	}
	for _, p := range d.panels {
		if d.fresh == 1 && d.layout.inFront(p.Name) {
			selectTab(p.Name)
			p.raise = p.raise || p.Name == d.layout.centre[0] // a panel that kept the focus would stay in front
		}
		if d.open[p.Name] {
			title := p.Name
			if p.Badge != nil {
				title += p.Badge()
			}
			d.drawPanel(p, title+"###"+p.Name, imgui.WindowFlagsNoFocusOnAppearing|imgui.WindowFlagsNoCollapse)
		}
	}
	d.fresh = max(d.fresh-1, 0)
}

// selectTab brings a docked panel to the front of its tabs. Focus would do so for only one panel a frame.
func selectTab(name string) {
	window := imgui.InternalFindWindowByName("###" + name).CData
	if window != nil && window.DockNode != nil && window.DockNode.TabBar != nil {
		window.DockNode.TabBar.NextSelectedTabId = window.TabId
	}
}

// isInDockSpace reports whether a panel is docked in the window, and does not float over it.
func isInDockSpace(name string) bool {
	window := imgui.InternalFindWindowByName("###" + name).CData
	if window == nil || window.DockNode == nil {
		return false
	}
	node := window.DockNode
	for node.ParentNode != nil {
		node = node.ParentNode
	}
	return imgui.ID(node.ID) == dockSpace()
}

func (d *Dock) drawPanel(p *Panel, title string, flags imgui.WindowFlags) {
	padding := imgui.CurrentStyle().WindowPadding()
	if p.Bare {
		padding = imgui.Vec2{}
		flags = flags | imgui.WindowFlagsNoScrollbar | imgui.WindowFlagsNoScrollWithMouse
	}
	if p.raise {
		imgui.SetNextWindowFocus()
		selectTab(p.Name) // the click that asked for it takes the focus back
	}
	if p == d.alone || isInDockSpace(p.Name) {
		imgui.SetNextWindowBgAlpha(0)
	}
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, padding)
	visible := imgui.BeginV(title, nil, flags)
	imgui.PopStyleVar()
	SetScope("tab")
	p.raise = false
	if p != d.alone {
		Describe(p.Name, p.About)
		if imgui.BeginPopupContextItem() { // a cross on each tab would leave no room for their names
			if MenuItem("Close", false) {
				d.open[p.Name] = false
			}
			imgui.EndPopup()
		}
	}
	SetScope(p.Name)
	p.shown = visible
	p.focused = imgui.IsWindowFocusedV(imgui.FocusedFlagsChildWindows)
	if p != d.alone {
		p.size = imgui.WindowSize()
	}
	if visible {
		p.Content.Draw()
	}
	imgui.End()
}
