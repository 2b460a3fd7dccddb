//go:build cgo

package panels

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews/explain"
	"re2dlab/lab/inspect"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/planview/layout"
	"re2dlab/panels/internal/ui"
	"re2dlab/world"
)

var reasonNames = map[explain.Reason]string{
	explain.OutsideView: "outside the view",
	explain.BehindWall:  "behind a wall",
	explain.ShutDoor:    "shut off",
	explain.Clipped:     "clipped at an opening",
	explain.NoAir:       "without air",
	explain.OutOfRadius: "out of radius",
	explain.OutsideCone: "outside the cone",
	explain.NoOpenPath:  "no open path",
	explain.InShadow:    "in shadow",
	explain.OverBudget:  "over budget",
	explain.FacingAway:  "facing away",
	explain.LightOff:    "light off",
	explain.Outside:     "not in the air",
}

// A question is what the Why panel asks about. It takes each part from the last selection that had one.
type question struct {
	room     string
	byCell   bool // about the point's cell, not the room
	light    world.Object
	point    world.Vec3
	hasPoint bool
}

// A reply is the lab's answer to one of the two questions.
type reply struct {
	answer *explain.Answer // nil if it is visible, or lit
	err    error
}

// whyPanel tells why a room is hidden, and why a point is dark.
type whyPanel struct {
	*openScene
	pace     *pacer
	status   *statusMessage
	commands *ui.Commands

	question
	selection inspect.Selection // that the question has taken in

	hidden, unlit reply
	asked         question
	picture       int
	notBefore     time.Time // when a changing picture may be asked about again
	drawnIn       int
}

func init() {
	register(func(b *workbench) {
		p := &whyPanel{openScene: b.openScene, pace: b.pace, status: b.status, commands: b.commands}
		initial := *p
		b.onScene(func() { *p = initial })
		b.onFrame(p.followSelection)
		b.dock.Add(ui.Panel{
			Name:    "Why",
			About:   "Why a room is hidden, or a point is dark.",
			Place:   ui.Right,
			Key:     "Ctrl+Y",
			Content: p,
		})
		b.viewport.addOverlay(overlay{layer: 21, draw: func(v *viewport) {
			for _, r := range p.rays() {
				v.ray(r)
			}
		}})
		b.plan.AddMarker(func(m *layout.Marks) { m.Rays = append(m.Rays, p.rays()...) })
	})
}

func (p *whyPanel) followSelection() {
	chosen := p.lab.Inspector.Selection
	s := p.lab.Present().State
	if chosen == p.selection {
		return
	}
	if chosen.Point != nil && chosen.Point != p.selection.Point {
		p.point = *chosen.Point
		p.hasPoint = true
		if _, span := s.AmbienceAt(p.point); span != world.None {
			p.room = s.World.RoomOf(span).ID
		}
	} else if chosen.Object.Kind == world.KindRoom {
		p.room = chosen.Object.ID
		p.byCell = false
	}
	if chosen.Object.Kind == world.KindLight {
		p.light = chosen.Object
	}
	p.selection = chosen
	p.pace.redraw()
}

// ask answers a new question at once. While the picture changes, answering takes a tenth of the time at most.
func (p *whyPanel) ask() {
	stale := p.picture != p.pace.pictures
	start := time.Now()
	if p.question == p.asked && (!stale || start.Before(p.notBefore)) {
		if stale {
			p.pace.keepAwake()
		}
		return
	}
	s := p.lab.Present().State
	before := p.rays()
	p.asked = p.question
	p.picture = p.pace.pictures
	p.hidden = reply{}
	p.unlit = reply{}
	cell := s.World.CellAt(p.point.XY())
	switch {
	case p.byCell && cell == world.None:
		p.hidden.err = errors.New("the point is in no cell")
	case p.byCell:
		p.hidden.answer, p.hidden.err = p.lab.Viewer.WhyCellHidden(cell)
	case p.room != "":
		p.hidden.answer, p.hidden.err = p.lab.Viewer.WhyHidden(p.room)
	}
	if i := lightIndex(s, p.light); i < 0 {
		p.unlit.err = fmt.Errorf("%v is gone", p.light)
	} else if p.hasPoint {
		p.unlit.answer, p.unlit.err = p.lab.Viewer.WhyUnlit(s.Lights[i].Key, p.point)
	}
	p.notBefore = time.Now().Add(9 * time.Since(start))
	if len(before)+len(p.rays()) > 0 {
		p.pace.redraw() // the viewport and the plan have been drawn already
	}
}

// rays returns the lines of sight and light that the answers are about, while the panel is up.
func (p *whyPanel) rays() (rays []layout.Ray) {
	if !p.pace.shownLately(p.drawnIn) {
		return nil
	}
	f := p.lab.Present()
	if a := p.hidden.answer; a != nil && a.At != nil {
		rays = append(rays, layout.Ray{From: cmp.Or(f.CullFrom, &f.Camera).Lens(1, 1).Eye, To: *a.At, Stop: a.At})
	}
	if i := lightIndex(f.State, p.light); i >= 0 && p.hasPoint {
		rays = append(rays, layout.LightRay(f.State, &f.State.Lights[i], p.point, p.unlit.answer))
	}
	return rays
}

func (p *whyPanel) Draw() {
	p.drawnIn = p.pace.frames
	p.commands.Button("Freeze visibility", "Freeze")
	p.commands.FlowButton("Back to the frozen eye", "Back to the eye")
	if p.lab.Frozen != nil {
		ui.Wrapped(ui.ColorAccent, "The answers are for the frozen eye.")
	}
	p.ask()

	ui.Heading("Why is it hidden?")
	p.roomCombo()
	if p.hasPoint {
		ui.Checkbox("Only the point's cell", "Ask about the one cell that was clicked, on all its storeys.", &p.byCell)
	}
	if p.room == "" && !p.byCell {
		ui.Wrapped(ui.ColorDim, "Choose a room, or click one on the plan.")
	} else {
		p.verdict("hidden", p.hidden, "Visible", "Hidden")
	}

	imgui.Spacing()
	ui.Heading("Why is it dark?")
	p.lightChoice()
	p.pointFields()
	switch {
	case p.light == world.Object{}:
		ui.Wrapped(ui.ColorDim, "Choose a light, or click one on the plan.")
	case !p.hasPoint:
		ui.Wrapped(ui.ColorDim, "Click a point in the viewport or on the plan.")
	default:
		p.verdict("dark", p.unlit, "Lit", "Dark")
	}
}

func (p *whyPanel) roomCombo() {
	rooms := p.lab.Present().State.World.Rooms
	ui.Combo("room", "The room to ask about, with the rooms in it.", cmp.Or(p.room, "Room"), ui.FullWidth, func() {
		ui.VisibleRows(len(rooms), func(i int) {
			imgui.PushIDInt(int32(i))
			if ui.Choice(rooms[i].ID, "", rooms[i].ID == p.room) {
				p.room = rooms[i].ID
				p.byCell = false
				room := world.Object{Kind: world.KindRoom, ID: rooms[i].ID}
				p.lab.Inspector.Selection = inspect.Selection{Object: room}
			}
			imgui.PopID()
		})
	})
}

func (p *whyPanel) lightChoice() {
	lights := p.lab.Present().State.Lights
	shown := "Light"
	if p.light != (world.Object{}) {
		shown = cmp.Or(p.light.ID, p.light.String())
	}
	ui.Combo("light", "The light to ask about.", shown, ui.FullWidth, func() {
		ui.VisibleRows(len(lights), func(i int) {
			thing := lights[i].Object()
			if ui.Choice(cmp.Or(thing.ID, thing.String()), "", thing == p.light) {
				p.light = thing
				p.lab.Inspector.Selection.Object = thing
			}
		})
	})
}

func (p *whyPanel) pointFields() {
	const metresAPixel = 0.02
	width := (imgui.ContentRegionAvail().X - 2*imgui.CurrentStyle().ItemSpacing().X) / 3
	for i, value := range [...]*float64{&p.point.X, &p.point.Y, &p.point.H} {
		if i > 0 {
			imgui.SameLine()
		}
		name := "xyh"[i : i+1]
		shown := float32(*value)
		imgui.SetNextItemWidth(width)
		const limit = world.MaxCoordinate
		const clamped = imgui.SliderFlagsAlwaysClamp
		if imgui.DragFloatV("##"+name, &shown, metresAPixel, -limit, limit, name+" %.2f", clamped) {
			*value = float64(shown)
			p.hasPoint = true
		}
		ui.Describe(name, "The point, in metres. Drag, or double-click and type.")
	}
}

func (p *whyPanel) verdict(name string, r reply, yes, no string) {
	imgui.BeginGroup()
	a := r.answer
	switch {
	case r.err != nil:
		ui.Wrapped(ui.ColorError, sentence(r.err.Error())+".")
	case a == nil:
		ui.Strong(ui.ColorGood, yes)
	default:
		ui.Strong(ui.ColorWarning, no+": "+reasonNames[a.Reason])
		backend.TextWrapped(sentence(a.Text) + ".")
		if a.At != nil {
			drawFact(p.status, "at", fmt.Sprintf("%.2f, %.2f, %.2f", a.At.X, a.At.Y, a.At.H))
		}
		if a.Source != nil {
			drawFact(p.status, "made at", a.Source.String())
		}
	}
	imgui.EndGroup()
	ui.Mark(name)
}
