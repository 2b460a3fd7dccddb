package terrain

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"re2dlab/world/jsonc"
	"re2dlab/world/tiled"
)

// ignore warns once of a property that cannot be used. It is no error, because a map made for some
// game may mean another thing by the name.
func (c *converter) ignore(p tiled.Properties, name, wanted string) {
	message := fmt.Sprintf("property %q is %.40q, which is ignored; it must be %s", name, p[name].Value, wanted)
	warning := jsonc.Problem{Source: p[name].Source, Message: message, Warning: true}
	if !c.misread[warning] {
		c.misread[warning], c.Warnings = true, append(c.Warnings, warning)
		c.Counts["skipped properties"]++
	}
}

// given returns a number and whether it is there.
func (c *converter) given(p tiled.Properties, name string, least, most float64) (float64, bool) {
	if p[name].Value == "" {
		return 0, false
	}
	v, err := strconv.ParseFloat(strings.TrimSpace(p[name].Value), 64)
	if err != nil || !(v >= least && v <= most) {
		c.ignore(p, name, fmt.Sprintf("a number from %v to %v", least, most))
		return 0, false
	}
	return v, true
}

func (c *converter) number(p tiled.Properties, name string, otherwise, least, most float64) float64 {
	if v, ok := c.given(p, name, least, most); ok {
		return v
	}
	return otherwise
}

// height returns a property that counts in the map's height scale, in metres.
func (c *converter) height(p tiled.Properties, name string) (float64, bool) {
	v, ok := c.given(p, name, -1000, 1000)
	return v * c.heightScale, ok
}

func (c *converter) flag(p tiled.Properties, name string, otherwise bool) bool {
	v, err := strconv.ParseBool(p[name].Value)
	if err != nil && p[name].Value != "" {
		c.ignore(p, name, "true or false")
	}
	return v || err != nil && otherwise
}

func (c *converter) color(p tiled.Properties, name string, otherwise color.NRGBA) color.NRGBA {
	v, ok := tiled.ParseColor(p[name].Value)
	if ok {
		return v
	}
	if p[name].Value != "" {
		c.ignore(p, name, "a colour")
	}
	return otherwise
}

// choice returns the index of a property among some words; the first is the default.
func (c *converter) choice(p tiled.Properties, name string, words ...string) int {
	i := slices.Index(words, strings.ToLower(cmp.Or(p[name].Choice, p[name].Value)))
	if i < 0 && p[name].Value != "" {
		c.ignore(p, name, "one of "+strings.Join(words, ", "))
	}
	return max(i, 0)
}

// tint returns what multiplies a picture in a layer.
func (c *converter) tint(l *tiled.Layer, p tiled.Properties, opacity float64) color.NRGBA {
	tint := tiled.Multiply(l.Tint, c.color(p, "tint", tiled.White))
	tint.A = uint8(float64(tint.A)*l.Opacity*opacity + 0.5)
	return tint
}
