package world

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Color is sRGB, written as CSS hex: #rgb or #rrggbb.
type Color struct{ R, G, B uint8 }

// White is the colour that changes nothing it multiplies.
var White = Color{255, 255, 255}

func (c Color) String() string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// MarshalText writes #rrggbb.
func (c Color) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads #rgb or #rrggbb, in either case.
func (c *Color) UnmarshalText(text []byte) error {
	digits, hash := strings.CutPrefix(strings.TrimSpace(string(text)), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	if !hash || len(digits) != 6 || err != nil {
		return fmt.Errorf("%.40q is not a colour: write #rgb or #rrggbb", text)
	}
	*c = Color{uint8(n >> 16), uint8(n >> 8), uint8(n)}
	return nil
}

// Linear returns red, green and blue as linear light from 0 to 1.
func (c Color) Linear() [3]float32 { return [3]float32{linear[c.R], linear[c.G], linear[c.B]} }

// Encode returns the colour that a display shows for linear light. What is outside 0 to 1 is clipped.
func Encode(light [3]float64) Color {
	channel := func(x float64) uint8 {
		x = min(max(x, 0), 1)
		if x <= 0.0031308 {
			return uint8(math.Round(255 * 12.92 * x))
		}
		return uint8(math.Round(255 * (1.055*math.Pow(x, 1/2.4) - 0.055)))
	}
	return Color{channel(light[0]), channel(light[1]), channel(light[2])}
}

// linear is the sRGB transfer function of IEC 61966-2-1.
var linear = func() (table [256]float32) {
	for i := range table {
		if v := float64(i) / 255; v <= 0.04045 {
			table[i] = float32(v / 12.92)
		} else {
			table[i] = float32(math.Pow((v+0.055)/1.055, 2.4))
		}
	}
	return table
}()

// luminance weighs the channels as Rec. 709 does.
func (c Color) luminance() float64 {
	l := c.Linear()
	return 0.2126*float64(l[0]) + 0.7152*float64(l[1]) + 0.0722*float64(l[2])
}

// Mix returns the colour that lies a share of the way to another, in sRGB.
func (c Color) Mix(to Color, share float64) Color {
	channel := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return Color{R: channel(c.R, to.R), G: channel(c.G, to.G), B: channel(c.B, to.B)}
}
