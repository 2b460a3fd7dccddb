package doom

import (
	"fmt"
	"image"
	"math"

	"re2dlab/world"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/wad"
)

func (l *library) sky() draft.Face {
	l.needsSky = true
	return draft.Face{Material: "sky"}
}

// skyOf returns the texture that a map has for its sky.
func skyOf(name string) string {
	var episode, number int
	if _, err := fmt.Sscanf(name, "E%1dM%d", &episode, &number); err == nil && 1 <= episode && episode <= 4 {
		return fmt.Sprint("SKY", episode)
	}
	switch _, err := fmt.Sscanf(name, "MAP%d", &number); {
	case err != nil || number <= 11:
		return "SKY1"
	case number <= 20:
		return "SKY2"
	}
	return "SKY3"
}

// A sky is drawn for a screen of 320x200 that spans 90°: 1024 texels go round, its first row is
// at the top of the screen and each row is one of the screen's.
const (
	skyRound, skyFocus, skyHorizon = 1024, 160, 100
	// The panorama that we make of it has this many rows over this many degrees.
	panoramaRows, panoramaDegrees = 512, 90
)

// addSky redraws the sky's texture as a panorama, which runs the other way round and whose rows
// are equal angles. Past its top and bottom the texture is mirrored.
func (l *library) addSky(mapName string) {
	if !l.needsSky {
		return
	}
	name := skyOf(mapName)
	texels, err := l.Picture(wad.Name{Text: name})
	if !l.usable("sky", name, err, "", "a plain one stands in") {
		return
	}
	width, height := texels.Rect.Dx(), texels.Rect.Dy()
	horizon := skyHorizon + max(0, height-128) // a taller sky reaches higher
	panorama := image.NewNRGBA(image.Rect(0, 0, width, panoramaRows))
	for y := range panoramaRows {
		below := math.Tan(world.Radians((float64(y) + 0.5 - panoramaRows/2) * panoramaDegrees / panoramaRows))
		row := modulo(horizon+int(math.Floor(below*skyFocus)), 2*height)
		row = min(row, 2*height-1-row)
		for x := range width {
			c := texels.NRGBAAt(modulo(skyRound/4-1-x, width), row)
			c.A = 255
			panorama.SetNRGBA(x, y, c)
		}
	}
	const file = "art/sky.png"
	l.draft.AddPicture(file, panorama)
	l.draft.Map.Materials["sky"] = draft.Material{Albedo: file, Size: draft.Point{360 * float64(width) / skyRound, panoramaDegrees}, Filter: "nearest"}
}

func modulo(n, by int) int { return (n%by + by) % by }
