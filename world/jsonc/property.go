package jsonc

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// A Property is one plain value of a tagged struct, with what its tags say.
type Property struct {
	Name string // its key, after those of the groups around it: "radius", "fog.density"
	Doc  string
	// Value is the field's value or, where there are Choices, the name of that.
	Value    any
	Min, Max float64 // of a number
	Choices  []string
}

// smallestPositive stands for the lower limit of a number that must be above 0.
const smallestPositive = 0.001

var textUnmarshaler = reflect.TypeFor[encoding.TextUnmarshaler]()

// Properties lists the plain values of a struct and of the structs in it. Nil pointers are left out.
func Properties(of any) []Property {
	return appendProperties(nil, "", reflect.Indirect(reflect.ValueOf(of)))
}

func appendProperties(list []Property, prefix string, of reflect.Value) []Property {
	for _, f := range layoutOf(of.Type()).fields {
		value := reflect.Indirect(of.FieldByIndex(f.index))
		if !value.IsValid() {
			continue
		}
		if isGroup(value.Type()) {
			list = appendProperties(list, prefix+f.key+".", value)
			continue
		}
		p := Property{Name: prefix + f.key, Doc: f.doc, Value: value.Interface(), Min: f.min, Max: f.max}
		if f.positive {
			p.Min = smallestPositive
		}
		if f.enum != nil {
			p.Value = fmt.Sprint(p.Value)
			p.Choices = f.enum
		}
		list = append(list, p)
	}
	return list
}

func isGroup(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && !reflect.PointerTo(t).Implements(textUnmarshaler)
}

// SetProperty sets one of the Properties of the struct that into points to. It checks the value as
// Decode does, and treats a group that it enters as Decode does.
func SetProperty(into any, name string, value any) error {
	out := reflect.ValueOf(into).Elem()
	var f *field
	for key := range strings.SplitSeq(name, ".") {
		if !isGroup(out.Type()) {
			return fmt.Errorf("there is no property %q", name)
		}
		l := layoutOf(out.Type())
		n := slices.Index(l.keys, key)
		if n < 0 {
			return fmt.Errorf("there is no property %q", name)
		}
		if f != nil {
			preset(out)
		}
		f = l.fields[n]
		out = out.FieldByIndex(f.index)
		if out.Kind() == reflect.Pointer {
			out.Set(reflect.New(out.Type().Elem()))
			out = out.Elem()
		}
	}
	return assign(out, f, name, value)
}

// assign sets a field by way of the value's text, so that one piece of code knows the limits and their messages.
func assign(out reflect.Value, f *field, name string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("%s must be a number, not %v", name, value)
	}
	d := decoder{doc: &document{text: text}}
	if root := d.doc.parse(out.Type(), &d.problems); root != nil {
		d.value(root, out, f, context{path: name})
	}
	if len(d.problems) > 0 {
		return errors.New(d.problems[0].Message)
	}
	return nil
}
