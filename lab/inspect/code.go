package inspect

import (
	"fmt"
	"strings"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// changes are properties with their new values, as a script writes them.
type changes map[string]any

func (c changes) put(property string, value any) {
	group, inner, grouped := strings.Cut(property, ".")
	if !grouped {
		c[property] = value
		return
	}
	if c[group] == nil {
		c[group] = changes{}
	}
	c[group].(changes).put(inner, value)
}

// Code returns the script that repeats the experiments on an object or, for the zero Object, all of them.
func (in *Inspector) Code(of world.Object) string {
	var objects []world.Object
	byObject := map[world.Object]changes{}
	for _, e := range in.Experiments() {
		if of != (world.Object{}) && e.Object != of {
			continue
		}
		if byObject[e.Object] == nil {
			objects = append(objects, e.Object)
			byObject[e.Object] = changes{}
		}
		byObject[e.Object].put(e.Property, e.Value)
	}
	var lines []string
	for _, o := range objects {
		if _, gone := in.scene.Props(o); gone == nil {
			lines = append(lines, in.statement(o, byObject[o])+";")
		}
	}
	return strings.Join(lines, "\n")
}

func (in *Inspector) statement(o world.Object, c changes) string {
	switch o.Kind {
	case world.KindLighting, world.KindPost:
		return fmt.Sprintf("$.re2dWorld.%v(%s)", o.Kind, jsonc.Literal(c))
	case world.KindParameter:
		return fmt.Sprintf("$.re2dWorld.debug.parameter(%s, %v)", jsonc.Literal(o.ID), c["value"])
	case world.KindMaterial:
		return fmt.Sprintf("$.re2dWorld.material(%s, %s)", jsonc.Literal(o.ID), jsonc.Literal(c))
	case world.KindRoom:
		code := fmt.Sprintf("$.re2dWorld.span(%s)", jsonc.Literal(o.ID))
		for _, group := range [...]string{"light", "fog"} {
			if c[group] != nil {
				code += fmt.Sprintf(".%s(%s)", group, jsonc.Literal(c[group]))
			}
		}
		return code
	case world.KindMover:
		return fmt.Sprintf("%s.open(%v, 0)", in.selector(o), c["fraction"])
	}
	return fmt.Sprintf("%s.set(%s)", in.selector(o), jsonc.Literal(c))
}

// selector returns the call of `$` that finds a node: by its id, if a selector can hold that.
func (in *Inspector) selector(o world.Object) string {
	if o.ID == "" || strings.ContainsRune(o.ID, ',') || strings.TrimSpace(o.ID) != o.ID {
		place, _ := in.scene.Find(o)
		return fmt.Sprintf("$(%q).eq(%d)", o.Kind, place)
	}
	return fmt.Sprintf("$(%s)", jsonc.Literal(o.Kind.String()+"#"+o.ID))
}
