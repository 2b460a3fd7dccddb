package layout

import (
	"re2dlab/debugviews"
	"re2dlab/world"
)

// A Color is a colour with red in its lowest byte and opacity in its highest.
type Color uint32

func colorOf(c world.Color) Color { return Color(c.R) | Color(c.G)<<8 | Color(c.B)<<16 | 0xff<<24 }

func hex(rgb uint32) Color {
	return colorOf(world.Color{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb)})
}

func (i Color) faded(opacity float64) Color { return i&0xffffff | Color(float64(i>>24)*opacity)<<24 }

func (i Color) toward(other Color, t float64) (mixed Color) {
	for shift := 0; shift < 32; shift += 8 {
		a, b := float64(i>>shift&0xff), float64(other>>shift&0xff)
		mixed |= Color(a+(b-a)*t+0.5) << shift
	}
	return mixed
}

var (
	colorLow, colorHigh = hex(0x20242c), hex(0x414958) // floors
	colorGhost          = hex(0x16181d)                // of another storey
	colorWall           = hex(0xc9cfda)
	colorStep           = hex(0x7d8696)
	colorCell           = colorStep.faded(0.28)
	colorPane           = hex(0x9fe3e0)
	colorBSP            = hex(0xb48cff)
	colorCamera         = hex(0xff5c5c)
	colorRange          = hex(0xffa03c)
	colorVisible        = hex(0x5fe08d)
	colorChosen         = hex(0x5aa9ff)
	colorError          = hex(0xff7373)
	colorWarning        = hex(0xf2c14e)
	colorText           = hex(0xdde1e8)

	portalKeys   = debugviews.Portals.Legend(debugviews.Options{}).Keys
	colorPassed  = colorOf(portalKeys[0].Color)
	colorClipped = colorOf(portalKeys[1].Color)
	colorShut    = colorOf(portalKeys[2].Color)
)

// A Key says what a colour means.
type Key struct {
	Color Color
	Means string
}

// Legend lists the colours of the plan.
func Legend() []Key {
	return []Key{
		{colorWall, "wall"}, {colorStep, "step or ledge"}, {colorPane, "pane"}, {colorBSP, "BSP line"},
		{colorPassed, "portal looked through"}, {colorClipped, "portal clipped"}, {colorShut, "portal shut"},
		{colorCamera, "field of view"}, {colorRange, "a wall's range of angles"}, {colorVisible, "its visible part"},
	}
}
