package tiled

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"

	"re2dlab/world/jsonc"
)

// elementTags gives the TMX tag of the elements of JSON's lists, where TMX has no element around them.
var elementTags = map[string]string{
	"layers": "layer", "tilesets": "tileset", "tiles": "tile", "objects": "object", "chunks": "chunk",
}

// innerTags does the same for the lists that are an element in TMX too.
var innerTags = map[string]string{"properties": "property", "animation": "frame"}

func (p *parser) json() (*node, error) {
	// Tiled writes plain JSON, whose long lists of cells are best kept out of a syntax tree.
	if !json.Valid(p.text) {
		if err := jsonc.Decode(p.at.File, p.text, new(any)).Err(); err != nil {
			return nil, err
		}
		p.text, _ = hujson.Standardize(append(bytes.Clone(p.text), '\n')) // it has just been parsed
	}
	d := json.NewDecoder(bytes.NewReader(p.text))
	d.UseNumber()
	file := &node{values: map[string]string{}}
	err := p.value(d, file, "", 0)
	if _, located := errors.AsType[jsonc.Problems](err); located {
		return nil, err
	}
	if err != nil || len(file.children) == 0 {
		return nil, p.fault(0, "the file holds no JSON object")
	}
	return file.children[0], nil
}

// nextOffset returns where the decoder's next token starts.
func (p *parser) nextOffset(d *json.Decoder) int {
	return len(p.text) - len(bytes.TrimLeft(p.text[d.InputOffset():], " \t\r\n:,"))
}

// value reads the value of a key into its parent.
func (p *parser) value(d *json.Decoder, parent *node, key string, depth int) error {
	offset := p.nextOffset(d)
	if key == "data" && parent.tag != "value" && bytes.HasPrefix(p.text[offset:], []byte("[")) {
		var list json.RawMessage
		err := d.Decode(&list)
		parent.text = bytes.Trim(list, "[]")
		return err
	}
	token, err := d.Token()
	if err != nil || token == nil {
		return err
	}
	bracket, compound := token.(json.Delim)
	if !compound {
		parent.values[key] = fmt.Sprint(token)
		return nil
	}
	n, err := p.newNode(key, offset, depth)
	if err != nil {
		return err
	}
	inner, bare := elementTags[key]
	if !bare {
		inner = innerTags[key]
	}
	for d.More() {
		if bracket == '{' {
			if token, err = d.Token(); err != nil {
				return err
			}
			inner = fmt.Sprint(token)
		}
		if err := p.value(d, n, inner, depth+1); err != nil {
			return err
		}
	}
	if bracket == '[' && bare {
		parent.children = append(parent.children, n.children...)
	} else {
		parent.children = append(parent.children, n)
		reshape(n)
	}
	_, err = d.Token()
	return err
}

// reshape moves what JSON has as plain keys to where TMX has it.
func reshape(n *node) {
	add := func(tag string, values map[string]string) *node {
		n.children = append(n.children, &node{source: n.source, tag: tag, values: values})
		return n.children[len(n.children)-1]
	}
	if data, ok := n.values["data"]; ok {
		n.text = []byte(data)
	}
	if n.tag != "value" {
		reshapeOldTables(n)
	}
	switch n.tag {
	case "":
		n.tag = n.values["type"]
	case "layer":
		if kind := n.values["type"]; kind != "tilelayer" {
			n.tag = kind
			break
		}
		chunks := n.all("chunk")
		data := add("data", map[string]string{"encoding": n.values["encoding"], "compression": n.values["compression"]})
		data.text, data.children = n.text, chunks
	case "object":
		for _, shape := range [...]string{"ellipse", "point", "capsule"} {
			if n.values[shape] == "true" {
				add(shape, nil)
			}
		}
	case "polygon", "polyline":
		var points strings.Builder
		for _, p := range n.children {
			fmt.Fprintf(&points, "%s,%s ", p.values["x"], p.values["y"])
		}
		n.values["points"] = points.String()
	}
	if picture := n.values["image"]; picture != "" && n.tag != "value" {
		add("image", map[string]string{"source": picture, "trans": n.values["transparentcolor"]})
	}
}
