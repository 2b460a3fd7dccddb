package explain

import (
	"fmt"
	"strings"

	"re2dlab/world"
)

// Encoded returns the colour as a display shows it.
func (c RGB) Encoded() world.Color { return world.Encode(c) }

// Operand writes a term's value after the sign of what it does, and a grey as one number. It is
// empty for a term whose value is just what it adds.
func (t Term) Operand() string {
	sign, v := "", t.Value
	switch t.Name {
	case "span light", "orientation contrast", "shadow", "normal map", "fog":
		sign = "× "
	case "dynamic lights", "emissive":
		sign = "+ "
	case "blending", "post":
		return ""
	}
	r, g, b := fmt.Sprintf("%.2f", v[0]), fmt.Sprintf("%.2f", v[1]), fmt.Sprintf("%.2f", v[2])
	if r == g && g == b {
		return sign + r
	}
	return sign + r + "  " + g + "  " + b
}

// Name returns the light's id, or its key if it has none.
func (l *LightShare) Name() string {
	if l.ID == "" {
		return fmt.Sprint("light ", l.Key)
	}
	return l.ID
}

// Facts lists what the pixel shows and where, as names and values. It leaves out what the pixel has none of.
func (e *Explanation) Facts() (facts [][2]string) {
	add := func(name, format string, args ...any) {
		facts = append(facts, [2]string{name, fmt.Sprintf(format, args...)})
	}
	if e.Span != nil {
		add("room", "%s", *e.Room)
		add("cell, span", "%d, %d", *e.Cell, *e.Span)
	}
	if e.Surface != nil {
		add("surface", "%d", *e.Surface)
	}
	if e.Material != nil {
		add("material", "%s", *e.Material)
	}
	if e.Point != nil {
		add("depth", "%.3f m", *e.Depth)
		add("point", "%.3f, %.3f, %.3f", e.Point.X, e.Point.Y, e.Point.H)
	}
	if e.Source != nil {
		add("made at", "%v", e.Source)
	}
	return facts
}

// Report writes the whole explanation as plain text.
func (e *Explanation) Report() string {
	var text strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	line("Pixel %d, %d is %v: %s", e.X, e.Y, e.Color, e.Text)
	for _, fact := range e.Facts() {
		line("  %-10s  %s", fact[0], fact[1])
	}
	line("Terms, and what each adds in linear light")
	for _, t := range e.Terms {
		line("  %-20s  %-18s  %+.4f %+.4f %+.4f", t.Name, t.Operand(), t.Adds[0], t.Adds[1], t.Adds[2])
	}
	for _, l := range e.Lights {
		if l.Why != nil {
			line("Light %s gives nothing: %s", l.Name(), l.Why.Text)
		} else {
			line("Light %s gives %.0f%%, a luminance of %.4f", l.Name(), 100*l.Share, l.Contribution)
		}
	}
	for _, c := range e.Portals {
		const format = "Through portal %d from %q into %q, cell %d, open from %.2f to %.2f m"
		line(format, c.Portal, c.From, c.To, c.Cell, c.Bottom, c.Top)
	}
	for _, l := range e.Layers {
		line("Under %s: %s, %s, at %.2f m", l.Text, l.Material, l.Blend, l.Depth)
	}
	return text.String()
}
