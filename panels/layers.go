//go:build cgo

package panels

import (
	"fmt"
	"image"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"

	"re2dlab/panels/internal/ui"
	"re2dlab/world/scroll"
)

// layersPanel shows the cache of the scrolling layers.
type layersPanel struct {
	*openScene
	dock *ui.Dock

	layer  int
	stored bool // the ring is shown as it lies in memory
	raises int  // frames in which it has been brought up, for this scene

	art    *scroll.Art
	colors []imgui.Vec4      // the mean of each of its glyphs
	stamps [glowFrames]stamp // the latest, each at its number modulo the length
}

// A stamp is the frame in which one of the viewport's was first seen.
type stamp struct {
	number, frame int
	strength      float32
}

const (
	glowFrames    = 40 // for which a refreshed tile is marked
	chartedFrames = 240
)

// refreshKinds name and colour what a refresh counts, the rarest first.
var refreshKinds = []struct {
	name  string
	color imgui.Vec4
	of    func(scroll.Refresh) int
}{
	{"refills", ui.SeriesColors[5], func(r scroll.Refresh) int { return r.Refills }},
	{"regions", ui.SeriesColors[4], func(r scroll.Refresh) int { return r.Regions }},
	{"rows", ui.SeriesColors[2], func(r scroll.Refresh) int { return r.Rows }},
	{"columns", ui.SeriesColors[0], func(r scroll.Refresh) int { return r.Columns }},
	{"written", ui.SeriesColors[3], func(r scroll.Refresh) int { return r.Written }},
}

func init() {
	register(func(b *workbench) {
		p := &layersPanel{openScene: b.openScene, dock: b.dock}
		initial := *p
		b.onScene(func() { *p = initial })
		b.dock.Add(ui.Panel{
			Name:    "Layers",
			About:   "The rings of the scrolling layers, their totem, and what each frame refreshes.",
			Place:   ui.BesideCentre,
			Content: p,
		})
		b.onFrame(p.show)
	})
}

// noteRefresh remembers when tiles were refreshed.
func (p *layersPanel) noteRefresh(v *scroll.Viewport) {
	if latest := &p.stamps[v.Stamp%glowFrames]; latest.number != v.Stamp {
		*latest = stamp{v.Stamp, p.lab.Frame(), 1}
		if v.Refresh.Refills > 0 {
			latest.strength = 0.25 // it marks every tile, and must not hide them
		}
	}
}

// show brings the panel up when the scene first has layers.
func (p *layersPanel) show() {
	// The panel shows the cache of the lab's own renderer, which must so draw while it is up.
	hasLayers := p.lab.Present().Scroll.Scene() != nil
	here := hasLayers && (p.dock.Shown("Layers") || p.raises < 2)
	if here && !p.lab.Viewer.Here {
		p.lab.Viewer.Invalidate()
	}
	p.lab.Viewer.Here = here
	v := p.lab.Viewer.Renderer.Viewport()
	if v.Art == nil || p.raises == 2 || !p.dock.Settled() {
		return
	}
	for i, r := range v.Rings {
		if r.Parallax.X == 1 && v.Rings[p.layer].Parallax.X != 1 {
			p.layer = i
		}
	}
	p.dock.ShowWithoutFocus("Layers") // the keys stay with the picture
	p.raises++
}

// glow returns how lately a slot was refreshed, from 0 to 1.
func (p *layersPanel) glow(v *scroll.Viewport, slot int) float32 {
	if s := p.stamps[v.Stamps[slot]%glowFrames]; s.number == v.Stamps[slot] {
		return s.strength * max(0, 1-float32(p.lab.Frame()-s.frame)/glowFrames)
	}
	return 0
}

func (p *layersPanel) Draw() {
	v := p.lab.Viewer.Renderer.Viewport()
	if v.Art == nil {
		ui.Wrapped(ui.ColorDim,
			"This scene shows no scrolling layers. Open a Tiled map with --flat, or the scene parallax.")
		return
	}
	p.noteRefresh(v)
	for i, r := range v.Rings {
		if i > 0 {
			imgui.SameLine()
		}
		about := fmt.Sprintf("Layer %d, with the parallax (%g, %g).", i, r.Parallax.X, r.Parallax.Y)
		if ui.Toggle(fmt.Sprint(i), about, p.layer == i) {
			p.layer = i
		}
	}
	ui.Flow(ui.ButtonWidth("As stored"))
	const aboutStored = "Show the ring as it lies in memory, where tiles stay and the view goes round."
	if ui.Toggle("As stored", aboutStored, p.stored) {
		p.stored = !p.stored
	}
	p.dock.EnlargeButton("Layers")
	ring := &v.Rings[p.layer]
	room := imgui.ContentRegionAvail()
	ui.Wrapped(ui.ColorDim,
		fmt.Sprintf("%d × %d tiles, parallax %g", ring.Window.Dx(), ring.Window.Dy(), ring.Parallax.X))
	side := max(room.Y/7, 4*imgui.FontSize())
	chart := max(room.Y/6, ui.Px(56))
	legend := float32(math.Ceil(float64(ui.Px(480)/room.X))+0.6) * imgui.TextLineHeightWithSpacing()
	p.ring(v, ring, imgui.NewVec2(room.X, max(imgui.ContentRegionAvail().Y-side-chart-legend, ui.Px(96))))
	p.totem(v, side)
	p.chart(imgui.NewVec2(imgui.ContentRegionAvail().X, chart))
}

// zones draws the totem's tile and its zones around a point, with a tile of a size.
func (p *layersPanel) zones(middle, tile, reach imgui.Vec2) {
	list := imgui.WindowDrawList()
	for _, zone := range []struct {
		half  imgui.Vec2
		color imgui.Vec4
	}{
		{reach.Mul(scroll.Trigger), ui.ColorError},
		{reach.Mul(scroll.Safe), ui.ColorGood},
		{tile.Mul(0.5), ui.ColorText},
	} {
		list.AddRectFilled(middle.Sub(zone.half), middle.Add(zone.half), ui.Packed(ui.Faded(zone.color, 0.12)))
		list.AddRectV(middle.Sub(zone.half), middle.Add(zone.half), ui.Packed(zone.color), 0, 0, ui.Px(1))
	}
}

func (p *layersPanel) eye(at imgui.Vec2) {
	imgui.WindowDrawList().AddCircleFilled(at, ui.Px(4), ui.Packed(ui.ColorVoid))
	imgui.WindowDrawList().AddCircleFilled(at, ui.Px(2.75), ui.Packed(ui.ColorAccent))
}

func (p *layersPanel) totem(v *scroll.Viewport, side float32) {
	middle := imgui.CursorScreenPos().Add(imgui.NewVec2(side, side).Div(2))
	tile := imgui.NewVec2(side, side).Div(2*scroll.Trigger + 0.2)
	imgui.Dummy(imgui.NewVec2(side, side))
	ui.Describe("totem", "The totem's tile, its safe zone and its trigger. "+
		"When the camera, the dot, passes the trigger, the totem steps after it.")
	drift := imgui.NewVec2(float32(v.Totem.Drift.X)/float32(v.Cell.X), float32(v.Totem.Drift.Y)/float32(v.Cell.Y))
	p.zones(middle, tile, tile)
	p.eye(middle.Add(drift.Mul(tile.X)))
	imgui.SameLine()
	imgui.BeginGroup()
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{})
	ui.Wrapped(ui.ColorText, fmt.Sprintf("totem %d, %d", v.Totem.Tile.X, v.Totem.Tile.Y))
	ui.Wrapped(ui.ColorAccent, fmt.Sprintf("drift %+.0f, %+.0f", v.Totem.Drift.X, v.Totem.Drift.Y))
	ui.Wrapped(ui.ColorGood, fmt.Sprintf("safe %g px", scroll.Safe*float64(v.Cell.X)))
	ui.Wrapped(ui.ColorError, fmt.Sprintf("trigger %g px", scroll.Trigger*float64(v.Cell.X)))
	imgui.PopStyleVar()
	imgui.EndGroup()
}

func (p *layersPanel) ring(v *scroll.Viewport, r *scroll.Ring, room imgui.Vec2) {
	size := r.Window.Size()
	list := imgui.WindowDrawList()
	side := min(room.X/float32(size.X), room.Y/float32(size.Y))
	if side >= 4 {
		side = float32(int(side))
	}
	origin := imgui.CursorScreenPos()
	whole := imgui.NewVec2(float32(size.X), float32(size.Y)).Mul(side)
	imgui.Dummy(whole)
	ui.Mark("ring")
	list.PushClipRectV(origin, origin.Add(whole), true)
	list.AddRectFilled(origin, origin.Add(whole), ui.Packed(ui.ColorVoid))
	var head image.Point
	if p.stored {
		head = r.Head
	}
	tileAt := func(x, y int) image.Point { return image.Pt(x, y).Sub(head).Add(r.Window.Min).Mod(r.Window) }
	// Where tiles are smaller than this many pixels, one stands for several.
	const least = 3
	step := int(math.Ceil(least / float64(side)))
	gap := min(1, float32(int(side)/6))
	for y := 0; y < size.Y; y += step {
		for x := 0; x < size.X; x += step {
			color, glow := p.cell(v, r, tileAt(x, y))
			from := origin.Add(imgui.NewVec2(float32(x), float32(y)).Mul(side))
			to := from.Add(imgui.NewVec2(1, 1).Mul(side*float32(step) - gap))
			list.AddRectFilled(from, to, ui.Packed(color))
			if glow > 0 {
				list.AddRectFilled(from, to, ui.Packed(ui.Faded(ui.ColorWarning, 0.3*glow)))
				list.AddRect(from, to, ui.Packed(ui.Faded(ui.ColorWarning, 0.8*glow)))
			}
		}
	}
	// As stored, what leaves one side comes in at the other.
	for _, lap := range []image.Point{{}, {X: size.X}, {Y: size.Y}, size} {
		at := func(pixel image.Point) imgui.Vec2 {
			corner := r.Window.Min.Sub(head).Add(lap)
			column := float32(pixel.X-corner.X*v.Cell.X) / float32(v.Cell.X)
			row := float32(pixel.Y-corner.Y*v.Cell.Y) / float32(v.Cell.Y)
			return origin.Add(imgui.NewVec2(column, row).Mul(side))
		}
		list.AddRectV(at(r.View.Min), at(r.View.Max), ui.Packed(ui.ColorAccent), 0, 0, ui.Px(2))
		reach := imgui.NewVec2(float32(math.Abs(r.Parallax.X)), float32(math.Abs(r.Parallax.Y))).Mul(side)
		p.zones(at(r.Totem), imgui.NewVec2(side, side), reach)
		p.eye(at(r.View.Min.Add(v.Size.Div(2))))
	}
	list.PopClipRect()
	under := imgui.MousePos().Sub(origin).Div(side)
	if imgui.IsItemHovered() {
		tile := tileAt(int(under.X), int(under.Y))
		text := fmt.Sprintf("Column %d, row %d:", tile.X, tile.Y)
		for plane := range r.Planes {
			text += fmt.Sprintf(" tile %d", v.Tile(r.Slot(plane, tile)))
		}
		ui.Describe("ring", text+"\nBlue is the view, and yellow what has just been refreshed.")
	}
}

// cell returns the colour of all planes' tiles at a place, and how lately any was refreshed.
func (p *layersPanel) cell(v *scroll.Viewport, r *scroll.Ring, tile image.Point) (color imgui.Vec4, glow float32) {
	if p.art != v.Art {
		p.art = v.Art
		p.colors = make([]imgui.Vec4, len(v.Art.Glyphs))
	}
	color = ui.ColorField
	for plane := range r.Planes {
		slot := r.Slot(plane, tile)
		glow = max(glow, p.glow(v, slot))
		if glyph := v.Glyph(slot); glyph >= 0 {
			if p.colors[glyph] == (imgui.Vec4{}) {
				p.colors[glyph] = meanColor(v.Art.Glyphs[glyph].Picture)
			}
			over := p.colors[glyph]
			left := 1 - p.colors[glyph].W
			color = imgui.NewVec4(over.X+color.X*left, over.Y+color.Y*left, over.Z+color.Z*left, 1)
		}
	}
	return color, glow
}

// meanColor returns a picture's mean colour, premultiplied by its opacity.
func meanColor(picture *image.NRGBA) (mean imgui.Vec4) {
	for t := picture.Pix; len(t) > 0; t = t[4:] {
		share := float32(t[3]) / 255 / 255 / float32(len(picture.Pix)/4)
		mean.X += float32(t[0]) * share
		mean.Y += float32(t[1]) * share
		mean.Z += float32(t[2]) * share
		mean.W += 255 * share
	}
	return mean
}

// chart has a bar of the tiles that each frame refreshed, in the colour of its rarest reason.
func (p *layersPanel) chart(size imgui.Vec2) {
	h := p.lab.History()
	first, last := h.Range()
	first = max(first, last-chartedFrames+1)
	sums := make([]int, len(refreshKinds))
	top := 50
	for n := first; n <= last; n++ {
		r := h.Refreshed(n)
		for i, kind := range refreshKinds {
			sums[i] += kind.of(r)
		}
		if r.Refills == 0 { // one would flatten all else
			top = max(top, r.Tiles)
		}
	}
	restore := ui.PlotStyle()
	ui.PushMono(12)
	if implot.BeginPlotV("##refreshes", size, implot.FlagsCanvasOnly|implot.FlagsNoInputs|implot.FlagsNoFrame) {
		implot.SetupAxesV("", "", implot.AxisFlagsNoDecorations, implot.AxisFlagsNoTickMarks)
		implot.SetupAxesLimitsV(float64(first), float64(first+chartedFrames), 0, 1.15*float64(top), implot.CondAlways)
		implot.PushPlotClipRect()
		for n := first; n <= last; n++ {
			for _, kind := range refreshKinds {
				if r := h.Refreshed(n); kind.of(r) > 0 {
					from := implot.PlotToPixelsdouble(float64(n), float64(r.Tiles))
					to := implot.PlotToPixelsdouble(float64(n+1), 0)
					topLeft := imgui.NewVec2(from.X, min(from.Y, to.Y-ui.Px(3)))
					bottomRight := imgui.NewVec2(max(to.X, from.X+ui.Px(2)), to.Y)
					implot.GetPlotDrawList().AddRectFilled(topLeft, bottomRight, ui.Packed(kind.color))
					break
				}
			}
		}
		implot.PopPlotClipRect()
		implot.EndPlot()
	}
	imgui.PopFont()
	restore()
	ui.Describe("chart",
		fmt.Sprintf("The tiles refreshed in each of the last %d frames, over all layers.", chartedFrames))
	for i, kind := range refreshKinds {
		text := fmt.Sprintf("%d %s", sums[i], kind.name)
		if i > 0 {
			ui.Flow(ui.TextWidth(text) + imgui.FontSize() + ui.Px(6))
		}
		ui.Swatch(kind.color)
		imgui.TextUnformatted(text)
		ui.Mark(text)
	}
}
