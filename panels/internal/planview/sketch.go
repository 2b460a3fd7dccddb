//go:build cgo

package planview

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab"
	"re2dlab/lab/edit"
	"re2dlab/lab/inspect"
	"re2dlab/panels/internal/planview/layout"
	"re2dlab/panels/internal/ui"
	"re2dlab/world"
	"re2dlab/world/mapedit"
)

// A tool is what the left button does on the plan while the user sketches.
type tool int

const (
	moveTool tool = iota
	roomTool
	solidTool
	wallTool
	lightTool
	spriteTool
)

var tools = [...]struct{ name, how string }{
	{"Move", "Drag a corner, a light or a sprite. Click something to set its heights and materials in the Inspector."},
	{"Room", "Drag a rectangle, or click corner by corner and then the first again. Escape cancels."},
	{"Solid", "Drag a rectangle in a room, or click corner by corner and then the first again. Escape cancels."},
	{"Wall", "Drag from one end of a thin wall to the other."},
	{"Light", "Click where it is to hang."},
	{"Sprite", "Click where it is to stand."},
}

var gridSteps = []float64{0.125, 0.25, 0.5, 1, 2}

// snapReach is how near the pointer must come to a corner, in pixels.
const snapReach = 7

// A sketcher turns presses on the plan into edits of the map.
type sketcher struct {
	lab    func() *lab.Lab
	later  func(func())
	report func(name, line string, err error)
	view   *layout.View
	height func() float64 // of the storey in hand

	on   bool
	tool tool
	grid float64

	points []world.Vec2 // of the polygon or wall so far
	held   *grip        // nil unless the button is down for the sketch

	refused []layout.Draft // the last edit, if it was not written
	reason  string
}

// A grip is what the button has gone down on.
type grip struct {
	at     world.Vec2   // snapped
	corner bool         // a corner of the map is being dragged
	node   world.Object // or this light or sprite
	moved  bool
}

func (s *sketcher) cancel() {
	if s.held != nil && s.held.node != (world.Object{}) {
		s.lab().Inspector.Reset(s.held.node, "x")
		s.lab().Inspector.Reset(s.held.node, "y")
	}
	s.points = nil
	s.held = nil
	s.refused = nil
	s.reason = ""
}

func (s *sketcher) toolbar() {
	for t, about := range tools {
		if t > 0 {
			ui.Flow(ui.ButtonWidth(about.name))
		}
		if ui.Toggle(about.name, about.how, tool(t) == s.tool) {
			s.cancel()
			s.tool = tool(t)
		}
	}
	text := func(step float64) string { return fmt.Sprintf("grid %g m", step) }
	width := ui.ButtonWidth(text(gridSteps[0])) + imgui.FrameHeight()
	ui.Flow(width)
	ui.Combo("grid", "Points snap to corners and to this grid. Alt turns that off.", text(s.grid), width, func() {
		for _, step := range gridSteps {
			if ui.Choice(text(step), "", step == s.grid) {
				s.grid = step
			}
		}
	})
}

// cornerNear returns the map's corner that is nearest to a point, if that is within reach.
func (s *sketcher) cornerNear(p world.Vec2, reach float64) (nearest world.Vec2, found bool) {
	for _, o := range s.lab().Editor.Outlines() {
		for _, corner := range o.Corners {
			if distance := corner.Sub(p).Len(); distance <= reach {
				reach = distance
				nearest, found = corner, true
			}
		}
	}
	return nearest, found
}

// snapped returns the nearer of a corner and a point of the grid.
func (s *sketcher) snapped(p world.Vec2) world.Vec2 {
	onGrid := func(step float64) world.Vec2 {
		return world.Vec2{X: math.Round(p.X/step)*step + 0, Y: math.Round(p.Y/step)*step + 0}
	}
	if imgui.CurrentIO().KeyAlt() {
		return onGrid(0.001)
	}
	if corner, ok := s.cornerNear(p, min(snapReach/s.view.Scale, onGrid(s.grid).Sub(p).Len())); ok {
		return corner
	}
	return onGrid(s.grid)
}

// press reports whether the sketch takes a press of the left button, at a point and on a light, a sprite or nothing.
func (s *sketcher) press(at world.Vec2, node world.Object) bool {
	s.refused = nil
	s.reason = ""
	corner, onCorner := s.cornerNear(at, snapReach/s.view.Scale)
	switch {
	case s.tool != moveTool:
		s.held = &grip{at: s.snapped(at)}
	case node != world.Object{}:
		s.held = &grip{at: s.snapped(at), node: node}
		s.lab().Inspector.Selection = inspect.Selection{Object: node}
	case onCorner:
		s.held = &grip{at: corner, corner: true}
	}
	return s.held != nil
}

// follow runs in each frame while the button is down, and in the first after it has come up.
func (s *sketcher) follow(pointer world.Vec2, down bool) {
	g, to := s.held, s.snapped(pointer)
	g.moved = g.moved || imgui.IsMouseDragging(imgui.MouseButtonLeft)
	if g.node != (world.Object{}) && g.moved {
		// Beyond its limits, or once it is gone, the thing stays where it is.
		_ = s.lab().Inspector.Try(g.node, "x", to.X)
		_ = s.lab().Inspector.Try(g.node, "y", to.Y)
	}
	if down {
		return
	}
	drafts := s.drafts(to)
	s.held = nil
	switch {
	case g.node != world.Object{} && g.moved:
		s.keepPlace(g.node)
	case g.corner && g.moved:
		s.apply("moving a corner", drafts, func(m mapedit.Map, _ mapedit.Site) (mapedit.Entry, error) {
			return mapedit.Entry{}, m.MoveCorner(g.at, to)
		})
	case s.tool == lightTool:
		s.apply("adding a light", nil, func(m mapedit.Map, site mapedit.Site) (mapedit.Entry, error) {
			return m.AddLight(site, to)
		})
	case s.tool == spriteTool:
		s.apply("adding a sprite", nil, func(m mapedit.Map, site mapedit.Site) (mapedit.Entry, error) {
			return m.AddSprite(site, to)
		})
	case s.tool != moveTool:
		s.draw(g, to)
	}
}

// keepPlace writes where a light or sprite has been dragged. One that a script made stays an experiment.
func (s *sketcher) keepPlace(node world.Object) {
	kept, err := s.lab().Editor.Keep(node, "x", "y")
	s.report("moving "+node.String(), kept.Where, cmp.Or(err, kept.Left))
}

// draw takes one click or drag of a tool that draws a shape.
func (s *sketcher) draw(g *grip, to world.Vec2) {
	switch {
	case s.points == nil && g.at != to:
		s.finish(s.dragged(g.at, to))
	case s.tool == wallTool && len(s.points) == 1 && s.points[0] != to:
		s.finish(append(s.points, to))
	case len(s.points) >= 3 && (to == s.points[0] || to == s.points[len(s.points)-1]):
		s.finish(s.points)
	case !slices.Contains(s.points, to):
		s.points = append(s.points, to)
	}
}

// dragged returns a wall's ends, or a rectangle from its south-west corner.
func (s *sketcher) dragged(from, to world.Vec2) []world.Vec2 {
	if s.tool == wallTool {
		return []world.Vec2{from, to}
	}
	west, east, south, north := min(from.X, to.X), max(from.X, to.X), min(from.Y, to.Y), max(from.Y, to.Y)
	return []world.Vec2{{X: west, Y: south}, {X: east, Y: south}, {X: east, Y: north}, {X: west, Y: north}}
}

func (s *sketcher) finish(corners []world.Vec2) {
	s.points = nil
	drawn, with := []layout.Draft{{Corners: corners, Closed: true}}, s.tool
	name := "adding a " + strings.ToLower(tools[with].name)
	s.apply(name, drawn, func(m mapedit.Map, site mapedit.Site) (mapedit.Entry, error) {
		switch with {
		case roomTool:
			return m.AddRoom(site, corners)
		case solidTool:
			return m.AddSolid(site, corners)
		}
		return m.AddWall(site, corners[0], corners[1])
	})
}

// apply makes an edit after this frame. If it is not written, its drafts stay on the plan with the reason.
func (s *sketcher) apply(
	name string, drafts []layout.Draft, change func(mapedit.Map, mapedit.Site) (mapedit.Entry, error),
) {
	s.later(func() {
		editor := s.lab().Editor
		onSite := edit.Change(func(m mapedit.Map) (mapedit.Entry, error) { return change(m, editor.Site(s.height())) })
		line, err := editor.Apply(name, onSite)
		s.report(name, line, err)
		if err == nil {
			return
		}
		s.reason = err.Error()
		for _, d := range drafts {
			d.Refused = true
			s.refused = append(s.refused, d)
		}
	})
}

// drafts returns what is being drawn, with the pointer at a point.
func (s *sketcher) drafts(to world.Vec2) (drafts []layout.Draft) {
	switch g := s.held; {
	case s.points != nil:
		return []layout.Draft{{Corners: append(slices.Clip(s.points), to)}}
	case g == nil:
		return s.refused
	case s.tool == roomTool || s.tool == solidTool || s.tool == wallTool:
		return []layout.Draft{{Corners: s.dragged(g.at, to), Closed: true}}
	case !g.corner:
		return nil
	}
	for _, o := range s.lab().Editor.Outlines() {
		isHeld := func(p world.Vec2) bool { return mapedit.SameCorner(p, s.held.at) }
		if i := slices.IndexFunc(o.Corners, isHeld); i >= 0 {
			moved := slices.Clone(o.Corners)
			moved[i] = to
			drafts = append(drafts, layout.Draft{Corners: moved, Closed: true})
		}
	}
	return drafts
}

// marks returns what the plan is to show of the sketch.
func (s *sketcher) marks(pointer world.Vec2, hovered bool) *layout.Sketch {
	to := s.snapped(pointer)
	k := &layout.Sketch{Grid: s.grid, Drafts: s.drafts(to)}
	if corner, near := s.cornerNear(pointer, snapReach/s.view.Scale); s.tool == moveTool && s.held == nil && near {
		k.Pointer = &corner
	} else if s.held != nil || hovered && s.tool != moveTool {
		k.Pointer = &to
	}
	for _, o := range s.lab().Editor.Outlines() {
		k.Corners = append(k.Corners, o.Corners...)
	}
	return k
}
