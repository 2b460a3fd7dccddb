package tiled

import (
	"image/color"
	"maps"
	"strconv"
	"strings"

	"re2dlab/world/jsonc"
)

// Properties are custom properties by name. The members of a class are called "property.member".
type Properties map[string]Property

// A Property is a value as TMX writes it. That of a file is resolved, and can be read as it is.
type Property struct {
	Source jsonc.Source
	Type   string // such as "float" or "file"; "" for a string
	Value  string
	// Choice is the name that the project gives the value of an enum that is stored as a number, or "".
	Choice string
}

// Over returns the properties with those of base that they lack.
func (p Properties) Over(base Properties) Properties {
	if len(base) == 0 {
		return p
	}
	if len(p) == 0 {
		return base
	}
	all := maps.Clone(base)
	maps.Copy(all, p)
	return all
}

// propertiesWithClass returns those of a map, a layer or a tileset, over the defaults of its class.
func (r *reader) propertiesWithClass(owner *node) Properties {
	return r.readProperties(owner).Over(r.classDefaults(owner.values["class"]))
}

// readProperties returns those that a node has of its own.
func (r *reader) readProperties(owner *node) Properties {
	list := owner.child("properties").all("property")
	if list == nil {
		return nil
	}
	all := Properties{}
	for _, n := range list {
		name, kind, custom := n.values["name"], strings.TrimPrefix(n.values["type"], "string"), n.values["propertytype"]
		if kind == "class" {
			all.addUnder(name, r.readProperties(n).Over(r.classDefaults(custom)))
			all.addMembers(name, n.child("value"))
			continue
		}
		p := Property{Source: n.source, Type: kind, Value: string(n.text)}
		if value, given := n.values["value"]; given {
			p.Value = value
		}
		if kind == "file" {
			p.Value = beside(n, p.Value)
		}
		if kind == "int" && custom != "" {
			p.Choice = r.findProject().choice(custom, p.Value)
		}
		all[name] = p
	}
	return all
}

// addUnder adds the members of a property that is a class.
func (p Properties) addUnder(name string, members Properties) {
	for member, value := range members {
		p[name+"."+member] = value
	}
}

// addMembers adds a class as JSON has it, which is without types.
func (p Properties) addMembers(name string, class *node) {
	if class == nil {
		return
	}
	for member, value := range class.values {
		p[name+"."+member] = Property{Source: class.source, Value: value}
	}
	for _, inner := range class.children {
		p.addMembers(name+"."+inner.tag, inner)
	}
}

// White is the tint that changes nothing.
var White = color.NRGBA{255, 255, 255, 255}

// ParseColor reads rrggbb or aarrggbb, with or without a #.
func ParseColor(text string) (c color.NRGBA, ok bool) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 6 {
		digits = "ff" + digits
	}
	v, err := strconv.ParseUint(digits, 16, 32)
	return color.NRGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), uint8(v >> 24)}, err == nil && len(digits) == 8
}

// Multiply tints a colour.
func Multiply(a, b color.NRGBA) color.NRGBA {
	times := func(a, b uint8) uint8 { return uint8((int(a)*int(b) + 127) / 255) }
	return color.NRGBA{times(a.R, b.R), times(a.G, b.G), times(a.B, b.B), times(a.A, b.A)}
}
