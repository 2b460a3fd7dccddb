package art

import (
	"fmt"
	"image"
	"image/color"
	"strconv"
	"strings"

	"re2dlab/world"
	"re2dlab/world/convert/internal/defs"
)

// recolor applies a patch's translation and its blend to its texels.
func (a *Art) recolor(texels *image.NRGBA, p *defs.Patch) {
	if p.Translation != nil {
		if translate := a.translation(p.Translation); translate != nil {
			mapColors(texels, translate)
		} else {
			a.Warn(p.Place, "the translation is not known; the patch keeps its colours")
		}
	}
	if b := p.Blend; b != nil && b.Amount > 0 {
		mapColors(texels, func(c world.Color) world.Color { return c.Mix(b.Color, b.Amount) })
	} else if b != nil {
		mapColors(texels, func(c world.Color) world.Color { return Multiply(c, b.Color) })
	}
}

func mapColors(texels *image.NRGBA, change func(world.Color) world.Color) {
	for pix := texels.Pix; len(pix) > 0; pix = pix[4:] {
		c := change(world.Color{R: pix[0], G: pix[1], B: pix[2]})
		pix[0], pix[1], pix[2] = c.R, c.G, c.B
	}
}

// Multiply returns one colour tinted by another.
func Multiply(c, by world.Color) world.Color {
	channel := func(a, b uint8) uint8 { return toByte(float64(a) * float64(b) / 255) }
	return world.Color{R: channel(c.R, by.R), G: channel(c.G, by.G), B: channel(c.B, by.B)}
}

// luma is Rec. 601's, from 0 to 1.
func luma(c world.Color) float64 {
	return (0.299*float64(c.R) + 0.587*float64(c.G) + 0.114*float64(c.B)) / 255
}

// The colours that black and white become under the translations that have names. They are ours, chosen by eye.
var ramps = map[string][2]world.Color{
	"INVERSE": {world.White, {}},
	"GOLD":    {{}, {R: 255, G: 200, B: 40}},
	"RED":     {{}, {R: 255}},
	"GREEN":   {{}, {R: 120, G: 255, B: 110}},
	"BLUE":    {{}, {B: 255}},
	"ICE":     {{R: 10, G: 10, B: 20}, {R: 150, G: 150, B: 175}},
}

// translation returns nil for one that it does not know.
func (a *Art) translation(words []string) func(world.Color) world.Color {
	const fullyDesaturated = 31
	if ends, named := ramps[words[0]]; named {
		return func(c world.Color) world.Color { return ends[0].Mix(ends[1], luma(c)) }
	}
	if words[0] != "DESATURATE" {
		return a.paletteTranslation(words)
	}
	amount, err := strconv.Atoi(words[len(words)-1])
	if err != nil {
		return nil
	}
	share := float64(min(max(amount, 0), fullyDesaturated)) / fullyDesaturated
	return func(c world.Color) world.Color {
		return c.Mix(world.Color{}.Mix(world.White, luma(c)), share)
	}
}

// paletteTranslation reads ranges of the forms "1:9=21:29" and "1:9=[r,g,b]:[r,g,b]".
func (a *Art) paletteTranslation(ranges []string) func(world.Color) world.Color {
	if a.palette == nil {
		return nil
	}
	table := map[world.Color]world.Color{}
	for _, text := range ranges {
		var first, last uint8
		source, target, _ := strings.Cut(strings.ReplaceAll(text, " ", ""), "=")
		colorAt := a.targetRange(target)
		if _, err := fmt.Sscanf(source, "%d:%d", &first, &last); err != nil || colorAt == nil {
			return nil
		}
		length := float64(last) - float64(first)
		for i := int(min(first, last)); i <= int(max(first, last)); i++ {
			share := 0.0
			if length != 0 {
				share = float64(i-int(first)) / length
			}
			table[opaque(a.palette[i])] = colorAt(share)
		}
	}
	return func(c world.Color) world.Color {
		if to, listed := table[c]; listed {
			return to
		}
		return c
	}
}

// targetRange returns the colour at a share of a range, or nil for a range of another form.
func (a *Art) targetRange(text string) func(share float64) world.Color {
	var from, to world.Color
	_, err := fmt.Sscanf(text, "[%d,%d,%d]:[%d,%d,%d]", &from.R, &from.G, &from.B, &to.R, &to.G, &to.B)
	if err == nil {
		return func(share float64) world.Color { return from.Mix(to, share) }
	}
	var first, last uint8
	if _, err := fmt.Sscanf(text, "%d:%d", &first, &last); err != nil {
		return nil
	}
	return func(share float64) world.Color {
		return opaque(a.palette[toByte(float64(first)+(float64(last)-float64(first))*share)])
	}
}

func opaque(c color.NRGBA) world.Color { return world.Color{R: c.R, G: c.G, B: c.B} }
