package jsonc

import (
	"encoding/json"
	"math"
	"reflect"
)

type schema = map[string]any

// Schema returns the JSON Schema (draft 7) of what Decode accepts for the struct v.
func Schema(title string, v any) ([]byte, error) {
	definitions := schema{}
	root := describeStruct(reflect.TypeOf(v), definitions)
	root["$schema"] = "http://json-schema.org/draft-07/schema#"
	root["title"], root["definitions"] = title, definitions
	root["allowComments"], root["allowTrailingCommas"] = true, true
	text, err := json.MarshalIndent(root, "", " ")
	return append(text, '\n'), err
}

func describe(t reflect.Type, f *field, definitions schema) schema {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() == reflect.String || reflect.PointerTo(t).Implements(textUnmarshaler) {
		if f.enum != nil {
			return schema{"enum": f.enum}
		}
		return schema{"type": "string"}
	}
	switch t.Kind() {
	case reflect.Struct:
		if t.Name() == "" {
			return describeStruct(t, definitions)
		}
		if definitions[t.Name()] == nil {
			definitions[t.Name()] = describeStruct(t, definitions)
		}
		return schema{"allOf": []schema{{"$ref": "#/definitions/" + t.Name()}}}
	case reflect.Map:
		return schema{"type": "object", "additionalProperties": describe(t.Elem(), f, definitions)}
	case reflect.Array:
		element := describe(t.Elem(), f, definitions)
		return schema{"type": "array", "items": element, "minItems": t.Len(), "maxItems": t.Len()}
	case reflect.Slice:
		element := describe(t.Elem(), f, definitions)
		list := schema{"type": "array", "items": element}
		if f.most > 0 {
			list["maxItems"] = f.most
		}
		if f.one {
			return schema{"anyOf": []schema{element, list}}
		}
		return list
	case reflect.Interface:
		return schema{}
	case reflect.Bool:
		return schema{"type": "boolean"}
	}
	return describeNumber(t, f)
}

func describeNumber(t reflect.Type, f *field) schema {
	s := schema{"type": "integer"}
	if t.Kind() == reflect.Float64 {
		s["type"] = "number"
	}
	if f.positive {
		s["exclusiveMinimum"] = 0
	}
	if !math.IsInf(f.min, 0) {
		s["minimum"] = f.min
	}
	if !math.IsInf(f.max, 0) {
		s["maximum"] = f.max
	}
	return s
}

func describeStruct(t reflect.Type, definitions schema) schema {
	l := layoutOf(t)
	properties, required := schema{}, []string{}
	for _, f := range l.fields {
		property := describe(f.typ, f, definitions)
		if f.doc != "" {
			property["description"] = f.doc
		}
		properties[f.key] = property
		if f.required {
			required = append(required, f.key)
		}
	}
	s := schema{"type": "object", "properties": properties, "required": required, "additionalProperties": false}
	if l.rest != nil {
		s = describe(l.rest.typ, l.rest, definitions)
	}
	if l.short != nil && l.rest == nil && len(l.fields) == 0 {
		return describe(l.short.typ, l.short, definitions)
	}
	if l.short != nil {
		return schema{"anyOf": []schema{describe(l.short.typ, l.short, definitions), s}}
	}
	return s
}
