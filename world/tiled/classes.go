package tiled

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// maxMembers bounds one class, with the members of the classes in it.
const maxMembers = 1024

// A customType is a class or an enum, as a project's file has it.
type customType struct {
	jsonc.Place
	Name    string   `json:"name"`
	Members []member `json:"members" noun:"member"`
	Values  []string `json:"values"`
	Flags   bool     `json:"valuesAsFlags"`
}

// An objectType is a class from before Tiled 1.9.
type objectType struct {
	Name       string   `json:"name"`
	Properties []member `json:"properties"`
}

type member struct {
	jsonc.Place
	Name   string `json:"name"`
	Type   string `json:"type"`
	Custom string `json:"propertyType"`
	Value  any    `json:"value"` // its JSON text
}

// value returns the member's default: a table for a class, or else a string, a number or a boolean.
func (m *member) value() any {
	text, _ := m.Value.(string)
	d := json.NewDecoder(strings.NewReader(text))
	d.UseNumber()
	var value any
	if d.Decode(&value) != nil || value == nil {
		return ""
	}
	return value
}

// A project is the custom types that a map may use. It holds the defaults that a map does not save.
type project struct {
	types   map[string]*customType
	classes map[string]Properties // those that have been worked out
	warnf   func(at jsonc.Source, format string, args ...any)
}

func newProject(types []customType, warnf func(jsonc.Source, string, ...any)) *project {
	p := &project{types: map[string]*customType{}, classes: map[string]Properties{}, warnf: warnf}
	for i := range types {
		p.types[types[i].Name] = &types[i]
	}
	return p
}

// addClass adds a class, unless the project has one of that name.
func (p *project) addClass(name string, defaults Properties) {
	if p.types[name] == nil {
		p.classes[name] = defaults
	}
}

// defaults returns the members of a class that lies at some depth in other classes, or nil.
func (p *project) defaults(class string, depth int) Properties {
	t := p.types[class]
	if all, known := p.classes[class]; known || t == nil || depth > maxNesting {
		return all
	}
	p.classes[class] = nil // which ends a class that holds itself
	all := p.readMembers(t.Members, depth)
	if len(all) > maxMembers {
		const message = "class %q passes the limit of %d members; its defaults are not applied"
		p.warnf(t.At("members"), message, class, maxMembers)
		return nil
	}
	p.classes[class] = all
	return all
}

// readMembers stops once it has passed maxMembers.
func (p *project) readMembers(members []member, depth int) Properties {
	all := Properties{}
	for i := 0; i < len(members) && len(all) <= maxMembers; i++ {
		m := &members[i]
		value := Property{Source: m.At("value"), Type: m.Type}
		if m.Type == "class" {
			all.addUnder(m.Name, p.defaults(m.Custom, depth+1))
			all.addChanged(m.Name, m.value(), value.Source)
			continue
		}
		value.Value = fmt.Sprint(m.value())
		if m.Type == "int" {
			value.Choice = p.choice(m.Custom, value.Value)
		}
		all.addDefault(m.Name, value)
	}
	return all
}

// choice returns the name of a value of an enum that is stored as a number, or "".
func (p *project) choice(enum, value string) string {
	t := p.types[enum]
	index, err := strconv.Atoi(value)
	if t == nil || t.Flags || err != nil || index < 0 || index >= len(t.Values) {
		return ""
	}
	return t.Values[index]
}

// addDefault adds a member of a class. An empty one is unset, and must not hide what a layer or the map says.
func (p Properties) addDefault(name string, value Property) {
	if value.Value == "" {
		delete(p, name)
		return
	}
	value.Type = strings.TrimPrefix(value.Type, "string")
	if value.Type == "file" {
		value.Value = world.Beside(value.Source.File, value.Value)
	}
	p[name] = value
}

// addChanged puts a value, or a table of them, over the defaults of a member that is a class.
func (p Properties) addChanged(name string, value any, source jsonc.Source) {
	table, isClass := value.(map[string]any)
	if !isClass {
		p.addDefault(name, Property{Source: source, Type: p[name].Type, Value: fmt.Sprint(value)})
		return
	}
	for _, member := range slices.Sorted(maps.Keys(table)) {
		p.addChanged(name+"."+member, table[member], source)
	}
}
