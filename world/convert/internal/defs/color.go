package defs

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"re2dlab/world"
)

// ParseColor reads "rr gg bb", "rrggbb", "#rrggbb", "#rgb" or a colour's name.
func ParseColor(text string) (c world.Color, ok bool) {
	parts := strings.Fields(strings.ToLower(text))
	if named, known := colornames.Map[strings.Join(parts, "")]; known {
		return world.Color{R: named.R, G: named.G, B: named.B}, true
	}
	if len(parts) == 1 {
		err := c.UnmarshalText([]byte("#" + strings.TrimPrefix(parts[0], "#")))
		return c, err == nil
	}
	if len(parts) != 3 {
		return c, false
	}
	for i, channel := range [3]*uint8{&c.R, &c.G, &c.B} {
		n, err := strconv.ParseUint(parts[i], 16, 8)
		if err != nil {
			return world.Color{}, false
		}
		*channel = uint8(n)
	}
	return c, true
}

// color reads a colour that is one token, or warns and returns black.
func (s *scanner) color() world.Color {
	if !s.ahead.isValue() {
		s.expected("a colour")
		return world.Color{}
	}
	t := s.next()
	c, ok := ParseColor(t.text)
	if !ok {
		s.Warn(t.place(), fmt.Sprintf("%.40q is not a colour", t.text))
	}
	return c
}
