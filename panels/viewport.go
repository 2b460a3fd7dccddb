//go:build cgo

package panels

import (
	"fmt"
	"image"
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/debugviews"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
	"re2dlab/world"
)

const (
	maxZoom   = 64 // screen pixels for one of the picture, at scale 1
	gridZoom  = 12 // from here on, lines part the pixels
	zoomStep  = 2
	fixedSize = 0 // as a divisor: the scene's own size
)

// The viewport shows the scene's picture.
type viewport struct {
	*openScene
	window   *backend.Window
	pace     *pacer
	commands *ui.Commands

	shotSize func() image.Point

	overlays []overlay
	failure  error  // of the last picture
	reading  string // what is under the pointer

	divisor   int         // the picture is this many times smaller than the panel, or fixedSize
	sceneSize image.Point // as the scene and the flags ask
	framed    bool        // the picture has the shape of the shots
	drafts    bool        // slow pictures get fewer pixels while the user moves
	motion    motion
	zoom      float32    // 1 shows the whole picture
	focus     imgui.Vec2 // the point of the picture in the middle of the panel, from 0 to 1

	// Of the last frame in which it was drawn.
	area           imgui.Rect // on the screen
	origin         imgui.Vec2 // of the picture, on the screen
	scale          float32    // screen pixels for one of the picture
	lens           world.Lens
	list           *imgui.DrawList // for overlays, clipped to the area
	hovered, shown bool
	drawn          bool // in this frame
	badges         int  // likewise
	gesture        gesture
}

func init() {
	register(func(b *workbench) {
		v := b.viewport
		b.onScene(v.reset)
		b.dock.Add(ui.Panel{
			Name:    "Viewport",
			About:   "The scene, in the chosen view.",
			Place:   ui.Centre,
			Bare:    true,
			Content: v,
		})
		zoomBy := func(factor float32) func() {
			return func() { v.zoomAt(v.zoom*factor, v.area.Min.Add(v.size().Div(2))) }
		}
		zoomed := func() bool { return v.zoom > 1 }
		b.commands.Add("View", 40,
			ui.Command{
				Name:  "Zoom in",
				Key:   "Ctrl+=",
				About: "Enlarge the picture's pixels. Ctrl and the wheel zoom at the pointer.",
				Run:   zoomBy(zoomStep),
			},
			ui.Command{
				Name:    "Zoom out",
				Key:     "Ctrl+-",
				About:   "Show more of the picture.",
				Run:     zoomBy(1.0 / zoomStep),
				Enabled: zoomed,
			},
			ui.Command{
				Name:    "Whole picture",
				Key:     "Ctrl+Backspace",
				About:   "End the zoom.",
				Run:     zoomBy(0),
				Enabled: zoomed,
			},
			ui.Command{
				Name:    "Frame as the shots",
				Tool:    "Shot frame",
				About:   "Give the picture the shape of the scene's shots, so that it shows just what a shot would.",
				Run:     func() { v.framed = !v.framed },
				Checked: func() bool { return v.framed },
			},
			ui.Command{Name: "Resolution", Submenu: v.resolutions},
			ui.Command{
				Name:    "Fewer pixels while moving",
				About:   "Draw a slow scene smaller while the camera moves or you drag, and whole once that stops.",
				Run:     func() { v.drafts = !v.drafts },
				Checked: func() bool { return v.drafts },
			})
		v.shotSize = b.visitor.size
	})
}

// reset takes the size of a scene that has just been opened, and ends the zoom.
func (v *viewport) reset() {
	v.sceneSize = image.Pt(v.lab.Width, v.lab.Height)
	v.zoom = 1
	if v.driven() {
		v.divisor = fixedSize // so that pixels mean what they do without a window
	}
}

func (v *viewport) resolutions() {
	names := []string{
		fmt.Sprintf("The scene's, %d × %d", v.sceneSize.X, v.sceneSize.Y),
		"The panel's", "Half", "A third", "A quarter",
	}
	for divisor, name := range names {
		if ui.MenuItem(name, v.divisor == divisor) {
			v.divisor = divisor
		}
	}
}

func (v *viewport) size() imgui.Vec2 { return v.area.Max.Sub(v.area.Min) }

// sizePicture has the lab draw as many pixels as the panel shows.
func (v *viewport) sizePicture() {
	size := v.sceneSize
	if v.divisor != fixedSize {
		size = image.Pt(int(v.size().X), int(v.size().Y)).Div(v.divisor)
	}
	if v.framed {
		shot := v.shotSize()
		size = image.Pt(min(size.X, size.Y*shot.X/shot.Y), min(size.Y, size.X*shot.Y/shot.X))
	}
	v.lab.Width, v.lab.Height = max(size.X, 1), max(size.Y, 1)
}

// A motion is when the camera last moved, or the user last dragged something.
type motion struct {
	camera world.Camera
	when   time.Time
}

// restTime is how long both must rest before a picture gets all its pixels.
const restTime = 150 * time.Millisecond

// chooseQuality tells the viewer whether a picture with fewer pixels will do.
func (v *viewport) chooseQuality() {
	camera := v.lab.Camera()
	dragging := imgui.FrameCount() > 0 && imgui.IsAnyItemActive() && imgui.IsMouseDragging(imgui.MouseButtonLeft)
	if camera != v.motion.camera || dragging {
		v.motion = motion{camera, time.Now()}
	}
	v.lab.Viewer.Moving = v.drafts && time.Since(v.motion.when) < restTime
	if v.lab.Viewer.Shown().Draft {
		v.pace.keepAwake()
	}
}

func (v *viewport) Draw() {
	ui.Toolbar(v.toolbar)
	at := imgui.CursorScreenPos()
	size := imgui.ContentRegionAvail()
	if size.X < 1 || size.Y < 1 {
		return
	}
	if size != v.size() {
		v.pace.redraw()
	}
	v.area = imgui.Rect{Min: at, Max: at.Add(size)}
	v.drawn = true
	imgui.InvisibleButtonV("picture", size, ui.AnyMouseButton)
	ui.Mark("picture")
	v.hovered = imgui.IsItemHovered()
	camera := v.lab.Present().Camera
	if shown := v.lab.Viewer.Shown(); shown.Image != nil {
		camera = shown.Camera // what is drawn over the picture must not run ahead of it
	}
	v.lens = camera.Lens(v.lab.Width, v.lab.Height)
	v.place()
	v.followPointer()

	v.list = imgui.WindowDrawList()
	v.badges = 0
	v.list.PushClipRectV(v.area.Min, v.area.Max, true)
	defer v.list.PopClipRect()
	if !v.drawPicture() {
		return
	}
	v.pixelGrid()
	for _, o := range v.overlays {
		if o.draw != nil {
			o.draw(v)
		}
	}
}

// drawPicture fills the area with the latest picture that was drawn. Without one it says why, and returns false.
func (v *viewport) drawPicture() bool {
	shown := v.lab.Viewer.Shown()
	end := v.pixelToScreen(float64(v.lab.Width), float64(v.lab.Height))
	if extent := end.Sub(v.origin); shown.Size == (image.Point{}) || extent.X < v.size().X || extent.Y < v.size().Y {
		v.list.AddRectFilled(v.area.Min, v.area.Max, ui.Packed(ui.ColorVoid))
	}
	switch {
	case shown.Size != image.Point{}:
	case v.failure != nil:
		v.badge(ui.ColorError, v.failure.Error())
		return false
	default:
		ui.CentredText(v.list, v.area, "Drawing the first picture of "+v.lab.Title+"…")
		return false
	}
	picture := v.window.LatestPicture(func() *sdl.GPUTexture { return v.lab.Viewer.Renderer.Texture() })
	if shown.Image != nil {
		picture = ui.Texture(shown.Image)
	}
	v.list.AddImage(picture, v.origin, end)
	return true
}

func (v *viewport) endFrame() {
	v.shown = v.drawn
	v.drawn = false
	if !v.shown {
		v.hovered = false
		v.reading = ""
		v.endDrag(true)
	}
}

func (v *viewport) toolbar() {
	width := ui.ButtonWidth(debugviews.DynamicLightCount.String()) + imgui.FrameHeight()
	choose := func(view debugviews.View) { setView(v.lab, view) }
	viewCombo(v.lab, "The view in the viewport. F3 and F4 go through them.", v.lab.View, width, choose)
	v.commands.ToolButtons()
}

// fitScale is the scale at which the whole picture shows.
func (v *viewport) fitScale() float32 {
	if v.divisor != fixedSize {
		return float32(v.divisor)
	}
	return min(v.size().X/float32(v.lab.Width), v.size().Y/float32(v.lab.Height))
}

// place works out where the picture lies: centred if it fits, and else without a gap at any edge.
func (v *viewport) place() {
	v.scale = v.fitScale() * v.zoom
	along := func(focus *float32, pixels int, start, room float32) float32 {
		length := float32(pixels) * v.scale
		margin := min(room/length, 1) / 2
		*focus = min(max(*focus, margin), 1-margin)
		return float32(math.Round(float64(start + room/2 - *focus*length)))
	}
	v.origin.X = along(&v.focus.X, v.lab.Width, v.area.Min.X, v.size().X)
	v.origin.Y = along(&v.focus.Y, v.lab.Height, v.area.Min.Y, v.size().Y)
}

func (v *viewport) pan(by imgui.Vec2) {
	v.focus = v.focus.Sub(imgui.NewVec2(by.X/float32(v.lab.Width), by.Y/float32(v.lab.Height)).Div(v.scale))
	v.place()
}

// zoomAt changes the zoom, and keeps what is at a point of the screen there.
func (v *viewport) zoomAt(zoom float32, at imgui.Vec2) {
	if !v.shown {
		return
	}
	before := v.scale
	fromMiddle := at.Sub(v.area.Min).Sub(v.size().Div(2))
	v.zoom = max(min(zoom, ui.Px(maxZoom)/v.fitScale()), 1)
	v.scale = v.fitScale() * v.zoom
	v.pan(fromMiddle.Mul(1 - v.scale/before))
}

func (v *viewport) pixelGrid() {
	if v.zoom > 1 {
		text := fmt.Sprintf("%.0f%%", 100*v.scale)
		defer v.caption(v.area.Max.Sub(imgui.NewVec2(ui.TextWidth(text)+ui.Px(22), ui.Px(32))), ui.ColorText, text)
	}
	if v.scale < ui.Px(gridZoom) {
		return
	}
	tint := ui.Packed(ui.Faded(ui.ColorVoid, 0.35))
	first := func(origin, edge float32) float32 {
		return edge - float32(math.Mod(float64(edge-origin), float64(v.scale)))
	}
	for x := first(v.origin.X, v.area.Min.X); x < v.area.Max.X; x += v.scale {
		v.list.AddRectFilled(imgui.NewVec2(x, v.area.Min.Y), imgui.NewVec2(x+1, v.area.Max.Y), tint)
	}
	for y := first(v.origin.Y, v.area.Min.Y); y < v.area.Max.Y; y += v.scale {
		v.list.AddRectFilled(imgui.NewVec2(v.area.Min.X, y), imgui.NewVec2(v.area.Max.X, y+1), tint)
	}
	if x, y, ok := v.pixel(); ok && v.hovered {
		from := v.pixelToScreen(float64(x), float64(y))
		to := v.pixelToScreen(float64(x+1), float64(y+1))
		v.list.AddRectV(from, to, ui.Packed(ui.ColorText), 0, 0, ui.Px(2))
	}
}
