package tiled

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

// The methods in this file read one value of a node. One that says nothing, such as an empty one or the
// "nan" that Tiled sometimes saves, gives a warning and the default. One that may mean something else is an error.

func saysNothing(text string) bool { return text == "" || text == "nan" || text == "-nan" }

func (r *reader) number(n *node, key string, otherwise, least, most float64) float64 {
	text, given := n.values[key]
	if !given {
		return otherwise
	}
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	switch {
	case saysNothing(text):
		r.warnf(n.source, "%s has %s %q, which counts as %v", n.subject(), key, text, otherwise)
	case err != nil || math.IsNaN(v) || v < least || v > most:
		const format = "%s has %s %.40q; it must be a number from %.0f to %.0f"
		r.errorf(n.source, format, n.subject(), key, text, least, most)
	default:
		return v
	}
	return otherwise
}

func (r *reader) whole(n *node, key string, otherwise, least, most int) int {
	v := r.number(n, key, float64(otherwise), float64(least), float64(most))
	if v != math.Trunc(v) {
		r.errorf(n.source, "%s has %s %v; it must be a whole number", n.subject(), key, v)
	}
	return int(v)
}

// rounded is whole for a value that a fraction does no harm to.
func (r *reader) rounded(n *node, key string, least, most int) int {
	v := r.number(n, key, 0, float64(least), float64(most))
	if v != math.Round(v) {
		r.warnf(n.source, "%s has %s %v, which counts as %v", n.subject(), key, v, math.Round(v))
	}
	return int(math.Round(v))
}

func (r *reader) required(n *node, key string, least, most int) int {
	if saysNothing(n.values[key]) {
		r.errorf(n.source, "%s has no %s", n.subject(), key)
		return least
	}
	return r.whole(n, key, least, least, most)
}

func (r *reader) vec(n *node, x, y string, otherwise float64) Vec {
	return Vec{r.number(n, x, otherwise, -maxPlace, maxPlace), r.number(n, y, otherwise, -maxPlace, maxPlace)}
}

func (r *reader) opacity(n *node) float64 {
	v := r.number(n, "opacity", 1, -maxPlace, maxPlace)
	clamped := min(max(v, 0), 1)
	if v != clamped {
		r.warnf(n.source, "%s has opacity %v, which counts as %v", n.subject(), v, clamped)
	}
	return clamped
}

func (r *reader) flag(n *node, key string, otherwise bool) bool {
	text, given := n.values[key]
	if !given {
		return otherwise
	}
	if v, err := strconv.ParseBool(text); err == nil {
		return v
	}
	if v, err := strconv.ParseFloat(text, 64); err == nil {
		return v != 0
	}
	r.warnf(n.source, "%s has %s %.40q, which counts as %v", n.subject(), key, text, otherwise)
	return otherwise
}

// color also takes what Tiled reads and never writes: #rgb, and the names of SVG.
func (r *reader) color(n *node, key string, otherwise color.NRGBA) color.NRGBA {
	text := n.values[key]
	if text == "" {
		return otherwise
	}
	if named, ok := colornames.Map[strings.ToLower(text)]; ok {
		return color.NRGBA(named)
	}
	if len(text) == len("#rgb") && text[0] == '#' {
		text = string([]byte{text[1], text[1], text[2], text[2], text[3], text[3]})
	}
	c, ok := ParseColor(text)
	if !ok {
		const message = "%s has %s %.40q, which is ignored; it must be #rrggbb or #aarrggbb"
		r.warnf(n.source, message, n.subject(), key, n.values[key])
		return otherwise
	}
	return c
}
