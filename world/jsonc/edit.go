package jsonc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// Set returns a file with one value put at a path of keys, making the objects on the way. All
// else stays as it was typed, comments included. Later lines of the value get the key's indent.
func Set(data []byte, value string, path ...string) ([]byte, error) {
	text, err := Text(data)
	if err != nil {
		return nil, err
	}
	root, err := hujson.Parse(append(text, '\n')) // which a last comment needs
	if err != nil {
		return nil, err
	}
	newline := []byte("\n")
	if bytes.Contains(text, []byte("\r\n")) {
		newline = []byte("\r\n")
	}
	at, indent := &root, newline
	for _, key := range path {
		object, ok := at.Value.(*hujson.Object)
		if !ok {
			return nil, fmt.Errorf("%q cannot be set, since what should hold it is not an object", key)
		}
		at, indent = memberOf(object, key, newline, indent)
	}
	parsed, err := hujson.Parse(bytes.ReplaceAll([]byte(value), []byte("\n"), indent))
	if err != nil {
		return nil, errors.New("the new value is not JSON")
	}
	at.Value = parsed.Value
	return bytes.TrimSuffix(root.Pack(), []byte("\n")), nil
}

// memberOf returns the value of a key, after adding it as an empty object if need be. outer and
// indent are the line break and white space before the object's own key and before this one.
func memberOf(object *hujson.Object, key string, newline, outer []byte) (value *hujson.Value, indent []byte) {
	indent = append(slices.Clip(outer), "  "...)
	for i := range object.Members {
		m := &object.Members[i]
		space := m.Name.BeforeExtra
		if cut := bytes.LastIndex(space, newline); cut >= 0 && len(bytes.TrimSpace(space[cut:])) == 0 {
			indent = space[cut:]
		}
		if m.Name.Value.(hujson.Literal).String() == key {
			value = &m.Value
		}
	}
	if value != nil {
		return value, indent
	}
	added := hujson.ObjectMember{
		Name:  hujson.Value{Value: hujson.String(key)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: &hujson.Object{}},
	}
	// A comment after the last member stays with it.
	added.Name.BeforeExtra = slices.Concat(bytes.TrimRight(object.AfterExtra, " \t\r\n"), indent)
	if n := len(object.Members); n > 0 && object.Members[n-1].Value.AfterExtra != nil {
		added.Value.AfterExtra = hujson.Extra{} // this file likes trailing commas
	}
	object.Members, object.AfterExtra = append(object.Members, added), slices.Clone(outer)
	return &object.Members[len(object.Members)-1].Value, indent
}

// Literal writes a plain, finite value as JSON on one line, which is JavaScript too.
func Literal(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic("jsonc: " + err.Error())
	}
	return strings.TrimSpace(text.String())
}
