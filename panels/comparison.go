//go:build cgo

package panels

import (
	"image"
	"image/draw"
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/ui"
	"re2dlab/reports"
)

const (
	sideBySide = iota
	wiped
	blinking
	errorMap
)

var comparisonModes = [...]struct{ name, about string }{
	{"Side by side", "The two pictures, with one zoom."},
	{"Wipe", "The first picture left of a line that you drag, and the second right of it."},
	{"Blink", "The two pictures in turn."},
	{"Error map", "FLIP's error at each pixel: black is none, and bright is much."},
}

const blinkTime = 500 * time.Millisecond

// A comparison shows two pictures, such as a golden and its candidate. Zoom and focus hold for every picture and mode.
type comparison struct {
	pace  *pacer
	names [2]string // of the two pictures

	mode    int
	zoom    float32    // 1 shows the whole picture
	focus   imgui.Vec2 // the point of the picture in the middle, from 0 to 1
	wipe    float32    // likewise, across the picture
	onWipe  bool       // the button went down on it
	of      *reports.Diff
	painted *image.RGBA // its error map
}

// A pane is where one picture lies on the screen.
type pane struct {
	area         imgui.Rect
	origin, size imgui.Vec2 // of the whole picture
}

func (c *comparison) nextMode() { c.mode = (c.mode + 1) % len(comparisonModes) }

func worstPlace(d *reports.Diff) imgui.Vec2 {
	x := (float32(d.X) + 0.5) / float32(d.ErrorMap.Rect.Dx())
	y := (float32(d.Y) + 0.5) / float32(d.ErrorMap.Rect.Dy())
	return imgui.NewVec2(x, y)
}

func (c *comparison) controls(d *reports.Diff) {
	imgui.BeginDisabledV(d.ErrorMap == nil)
	for mode, m := range comparisonModes {
		ui.Flow(ui.ButtonWidth(m.name))
		if ui.Toggle(m.name, m.about+"  (Ctrl+B)", mode == c.mode) {
			c.mode = mode
		}
	}
	ui.Flow(ui.ButtonWidth("Zoom to worst"))
	const about = "Zoom to the worst region, or out again. The wheel zooms too, and a drag pans."
	if ui.Toggle("Zoom to worst", about, c.zoom > 1) {
		c.focus = worstPlace(d)
		if c.zoom > 1 {
			c.zoom = 1
		} else {
			c.zoom = 8
		}
	}
	imgui.EndDisabled()
}

// paneSize returns the size of each of some panes that share a room, in a row or else in a column.
func paneSize(room, picture imgui.Vec2, count, gap float32) (size, step imgui.Vec2) {
	row, column := imgui.NewVec2((room.X+gap)/count-gap, room.Y), imgui.NewVec2(room.X, (room.Y+gap)/count-gap)
	if fit(picture, column) > fit(picture, row) {
		return column, imgui.NewVec2(0, column.Y+gap)
	}
	return row, imgui.NewVec2(row.X+gap, 0)
}

func fit(picture, room imgui.Vec2) float32 { return min(room.X/picture.X, room.Y/picture.Y) }

func sizeOf(picture *image.RGBA) imgui.Vec2 {
	return imgui.NewVec2(float32(picture.Rect.Dx()), float32(picture.Rect.Dy()))
}

// place leaves no gap at an edge while the picture is larger than its area.
func (c *comparison) place(picture *image.RGBA, at, room imgui.Vec2) pane {
	size := sizeOf(picture).Mul(fit(sizeOf(picture), room) * c.zoom)
	margin := imgui.NewVec2(min(room.X/size.X, 1)/2, min(room.Y/size.Y, 1)/2)
	c.focus = imgui.NewVec2(min(max(c.focus.X, margin.X), 1-margin.X), min(max(c.focus.Y, margin.Y), 1-margin.Y))
	origin := at.Add(room.Div(2)).Sub(imgui.NewVec2(c.focus.X*size.X, c.focus.Y*size.Y))
	return pane{imgui.Rect{Min: at, Max: at.Add(room)}, origin, size}
}

func (c *comparison) draw(d *reports.Diff, room imgui.Vec2) {
	if d != c.of {
		*c = comparison{pace: c.pace, names: c.names, mode: c.mode, zoom: 1, wipe: 0.5, of: d}
	}
	at := imgui.CursorScreenPos()
	room = imgui.NewVec2(max(room.X, ui.Px(20)), max(room.Y, ui.Px(20)))
	imgui.InvisibleButton("pictures", room)
	imgui.SetItemKeyOwner(imgui.KeyMouseWheelY)
	ui.Mark("pictures")
	pictures, names := c.pictures(d)
	if len(pictures) == 0 {
		return
	}
	size, step := paneSize(room, sizeOf(pictures[0]), float32(len(pictures)), ui.Px(4))
	list := imgui.WindowDrawList()
	pointed := pane{}
	for i, picture := range pictures {
		p := c.place(picture, at.Add(step.Mul(float32(i))), size)
		m := imgui.MousePos()
		if i == 0 || m.X >= p.area.Min.X && m.Y >= p.area.Min.Y {
			pointed = p
		}
		list.PushClipRectV(p.area.Min, p.area.Max, true)
		list.AddRectFilled(p.area.Min, p.area.Max, ui.Packed(ui.ColorVoid))
		list.AddImage(ui.Texture(picture), p.origin, p.origin.Add(p.size))
		if c.mode == wiped && d.ErrorMap != nil {
			c.drawWipe(p, d.Candidate)
		}
		if d.ErrorMap != nil && !d.Pass {
			worst := worstPlace(d)
			centre := p.origin.Add(imgui.NewVec2(worst.X*p.size.X, worst.Y*p.size.Y))
			radius := max(ui.Px(10), 6*p.size.X/sizeOf(picture).X)
			list.AddCircleV(centre, radius, ui.Packed(ui.ColorWarning), 0, ui.Px(1))
		}
		ui.BoxedText(list, p.area.Min.Add(ui.PxVec(4, 4)), ui.ColorText, names[i])
		list.PopClipRect()
	}
	c.followPointer(pointed, ui.Px(maxZoom)/fit(sizeOf(pictures[0]), size))
}

// pictures returns what the mode shows, or what there is where the two cannot be compared.
func (c *comparison) pictures(d *reports.Diff) (pictures []*image.RGBA, names []string) {
	pictures, names = []*image.RGBA{d.Golden, d.Candidate}, c.names[:]
	only := 0
	switch {
	case d.Golden == nil && d.Candidate == nil:
		return nil, nil
	case d.Golden == nil:
		only = 1
	case d.Candidate == nil:
	case d.ErrorMap == nil || c.mode == sideBySide:
		return pictures, names
	case c.mode == blinking:
		c.pace.keepAwake()
		only = int(time.Now().UnixMilli() / blinkTime.Milliseconds() % 2)
	case c.mode == errorMap:
		if c.painted == nil {
			c.painted = image.NewRGBA(d.ErrorMap.Rect)
			draw.Draw(c.painted, c.painted.Rect, d.ErrorMap, image.Point{}, draw.Src)
		}
		return []*image.RGBA{c.painted}, []string{"error"}
	}
	return pictures[only : only+1], names[only : only+1]
}

func (c *comparison) wipeX(p pane) float32 {
	return float32(math.Round(float64(min(max(p.origin.X+c.wipe*p.size.X, p.area.Min.X+2), p.area.Max.X-2))))
}

func (c *comparison) drawWipe(p pane, right *image.RGBA) {
	list := imgui.WindowDrawList()
	top := imgui.NewVec2(c.wipeX(p), p.area.Min.Y)
	list.PushClipRectV(top, p.area.Max, true)
	list.AddImage(ui.Texture(right), p.origin, p.origin.Add(p.size))
	list.PopClipRect()
	lineEnd := imgui.NewVec2(top.X+ui.Px(1), p.area.Max.Y)
	list.AddRectFilled(top.Sub(imgui.NewVec2(ui.Px(1), 0)), lineEnd, ui.Packed(ui.ColorText))
	name := c.names[1]
	ui.BoxedText(list, imgui.NewVec2(p.area.Max.X-ui.TextWidth(name)-ui.Px(16), top.Y+ui.Px(4)), ui.ColorText, name)
}

// followPointer runs while the pictures' button is the last widget.
func (c *comparison) followPointer(p pane, closest float32) {
	io := imgui.CurrentIO()
	mouse := imgui.MousePos()
	share := func(v imgui.Vec2) imgui.Vec2 { return imgui.NewVec2(v.X/p.size.X, v.Y/p.size.Y) }
	near := c.mode == wiped && (c.zoom == 1 || math.Abs(float64(mouse.X-c.wipeX(p))) <= float64(ui.Px(wipeReach)))
	if imgui.IsItemActivated() {
		c.onWipe = near
	}
	if near && imgui.IsItemHovered() {
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
	}
	switch {
	case imgui.IsItemActive() && c.onWipe:
		c.wipe = min(max(share(mouse.Sub(p.origin)).X, 0), 1)
	case imgui.IsItemActive() && !imgui.IsItemActivated():
		c.focus = c.focus.Sub(share(io.MouseDelta()))
	case imgui.IsItemHovered() && io.MouseWheel() != 0:
		zoom := max(min(c.zoom*float32(math.Pow(1.5, float64(io.MouseWheel()))), closest), 1)
		c.focus = c.focus.Add(share(mouse.Sub(p.area.Min.Add(p.area.Max).Div(2))).Mul(1 - c.zoom/zoom))
		c.zoom = zoom
	}
}
