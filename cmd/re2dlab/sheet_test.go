package main

import (
	"fmt"
	"image"
	"image/draw"
	"testing"

	"re2dlab/debugviews"
	"re2dlab/scenes/scenetest"
)

// cut returns a copy of a part of a picture.
func cut(picture image.Image, area image.Rectangle) *image.RGBA {
	part := image.NewRGBA(image.Rectangle{Max: area.Size()})
	draw.Draw(part, part.Rect, picture, area.Min, draw.Src)
	return part
}

// locate returns every place at which a sheet holds a picture, pixel for pixel.
func locate(sheet, picture image.Image) (places []image.Rectangle) {
	whole := cut(sheet, sheet.Bounds())
	part := cut(picture, picture.Bounds())
	holds := func(corner image.Point) bool {
		for y := range part.Rect.Dy() {
			row := whole.Pix[whole.PixOffset(corner.X, corner.Y+y):][:part.Stride]
			if string(row) != string(part.Pix[y*part.Stride:][:part.Stride]) {
				return false
			}
		}
		return true
	}
	for y := range whole.Rect.Dy() - part.Rect.Dy() + 1 {
		for x := range whole.Rect.Dx() - part.Rect.Dx() + 1 {
			if corner := image.Pt(x, y); holds(corner) {
				places = append(places, part.Rect.Add(corner))
			}
		}
	}
	return places
}

func TestASheetHoldsEveryView(t *testing.T) {
	u := newUser(t).withGPU()
	// No two views of this scene are alike.
	u.write("all.re2dmap", sheetMap)
	const scene = "all.re2dmap --width 64 --height 36"
	out := u.run("shot -o all.png --view all "+scene, 0)
	sheet := u.picture("all.png")
	if size := sheet.Bounds().Size(); out != fmt.Sprintf("all.png: %dx%d\n", size.X, size.Y) {
		t.Errorf("the sheet is %v, and the program said %q", size, out)
	}

	for _, view := range debugviews.Standard()[1:] {
		u.input += fmt.Sprintf(`{"cmd": "eval", "code": "$.re2dWorld.debug.view('%s'), 0"}`+"\n", view)
		u.input += fmt.Sprintf(`{"cmd": "screenshot", "path": "%s.png"}`+"\n", view)
	}
	u.run(scene+" --agent --headless", 0)
	// The final picture spans two columns and two rows, with what lies between them.
	u.run("shot all.re2dmap -o final.png --width 516 --height 150", 0)

	captions := map[string]debugviews.View{}
	for _, view := range debugviews.Standard() {
		picture := u.picture(view.String() + ".png")
		places := locate(sheet, picture)
		if len(places) != 1 {
			t.Errorf("the sheet holds the %s view %d times, want once", view, len(places))
			continue
		}
		const nameWidth, nameHeight = 200, 25
		name := cut(sheet, image.Rect(0, 0, nameWidth, nameHeight).Add(image.Pt(places[0].Min.X, places[0].Max.Y)))
		scenetest.WantDetail(t, "the name under the "+view.String()+" view", name)
		if other, taken := captions[string(name.Pix)]; taken {
			t.Errorf("the %s and %s views have the same name under them", other, view)
		}
		captions[string(name.Pix)] = view
	}
}

// sheetMap has two rooms with a step between them, fog, and a glowing block that floats and casts a shadow.
const sheetMap = `{
  "start": {"x": 1, "y": 1, "yaw": 40},
  "materials": {"lamp": {"color": "#806040", "emissive": "#004000"}},
  "rooms": [
    {"id": "hall", "polygon": [[0,0], [6,0], [6,6], [0,6]], "floor": 0, "ceiling": 3, "light": 0.5},
    {"id": "nook", "polygon": [[2,6], [6,6], [6,9], [2,9]], "floor": 0.5, "ceiling": 2.5, "light": 0.2,
     "fog": {"color": "#2040ff", "density": 0.2}}],
  "solids": [{"polygon": [[4,3], [4.5,3], [4.5,3.5], [4,3.5]], "bottom": 0.5, "top": 1.2, "material": "lamp"}],
  "lights": [{"x": 2.5, "y": 3, "h": 2, "radius": 5}]
}`
