package tiled

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"re2dlab/world/jsonc"
)

const (
	maxNesting = 64
	maxNodes   = 2_000_000
)

// A node is an element of a TMX file. A JSON file is read into the same shape.
type node struct {
	source   jsonc.Source
	tag      string
	values   map[string]string
	text     []byte
	children []*node
}

// child returns the first child with a tag, or nil.
func (n *node) child(tag string) *node {
	if all := n.all(tag); len(all) > 0 {
		return all[0]
	}
	return nil
}

// all returns the children with a tag. A nil node has none.
func (n *node) all(tag string) (found []*node) {
	for i := 0; n != nil && i < len(n.children); i++ {
		if n.children[i].tag == tag {
			found = append(found, n.children[i])
		}
	}
	return found
}

// subject is what messages call the node.
func (n *node) subject() string {
	switch {
	case n.values["name"] != "":
		return fmt.Sprintf("%s %.60q", n.tag, n.values["name"])
	case n.values["id"] != "":
		return fmt.Sprintf("%s %.20s", n.tag, n.values["id"])
	}
	return n.tag
}

// A parser turns one file's text into nodes.
type parser struct {
	text   []byte
	offset int
	at     jsonc.Source // of offset
	nodes  int
}

func parse(name string, data []byte) (*node, error) {
	p := &parser{at: jsonc.Source{File: name, Line: 1, Column: 1}}
	var err error
	if p.text, err = jsonc.Text(data); err != nil {
		return nil, p.fault(0, "%v", err)
	}
	switch start := bytes.TrimSpace(p.text); {
	case len(start) == 0:
		return nil, p.fault(0, "the file is empty")
	case start[0] == '<':
		return p.xml()
	case start[0] == '{' || start[0] == '/':
		return p.json()
	}
	return nil, p.fault(0, "this is neither XML nor JSON, which are what Tiled saves")
}

// source returns the place of an offset, counting on from the last one asked for.
func (p *parser) source(offset int) jsonc.Source {
	for ; p.offset < min(offset, len(p.text)); p.offset++ {
		if c := p.text[p.offset]; c == '\n' {
			p.at.Line, p.at.Column = p.at.Line+1, 1
		} else if utf8.RuneStart(c) {
			p.at.Column++
		}
	}
	return p.at
}

func (p *parser) fault(offset int, format string, args ...any) error {
	return jsonc.Problems{{Source: p.source(offset), Message: fmt.Sprintf(format, args...)}}
}

func (p *parser) newNode(tag string, offset, depth int) (*node, error) {
	if depth >= maxNesting {
		return nil, p.fault(offset, "nesting is deeper than the limit of %d", maxNesting)
	}
	if p.nodes++; p.nodes > maxNodes {
		return nil, p.fault(offset, "the file holds more than the limit of %d elements", maxNodes)
	}
	return &node{source: p.source(offset), tag: tag, values: map[string]string{}}, nil
}

func (p *parser) xml() (*node, error) {
	d := xml.NewDecoder(bytes.NewReader(p.text))
	// The byte-order mark has decided the encoding, and what is then not UTF-8 is reported.
	d.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	open := []*node{{}}
	for {
		offset, top := int(d.InputOffset()), open[len(open)-1]
		token, err := d.Token()
		if err != nil {
			return nil, p.fault(int(d.InputOffset()), "%s", xmlMessage(err))
		}
		switch t := token.(type) {
		case xml.CharData:
			top.text = append(top.text, t...)
		case xml.EndElement:
			open = open[:len(open)-1]
			if len(open) == 1 {
				return top, nil
			}
		case xml.StartElement:
			if t.Name.Local == "tile" && (top.tag == "data" || top.tag == "chunk") {
				// A node for each cell would take a hundred times the memory.
				top.text, open = append(append(top.text, gidOf(t)...), ','), append(open, top)
				continue
			}
			n, err := p.newNode(t.Name.Local, offset, len(open)-1)
			if err != nil {
				return nil, err
			}
			for _, a := range t.Attr {
				n.values[a.Name.Local] = a.Value
			}
			top.children, open = append(top.children, n), append(open, n)
		}
	}
}

func gidOf(tile xml.StartElement) string {
	for _, a := range tile.Attr {
		if a.Name.Local == "gid" {
			return a.Value
		}
	}
	return "0"
}

const endsEarly = "the file ends before all that it opens is closed"

func xmlMessage(err error) string {
	message := err.Error()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		message = syntax.Msg
	}
	switch {
	case strings.Contains(message, "EOF"):
		return endsEarly
	case message == "invalid UTF-8":
		return "the text is not UTF-8; save the file as UTF-8"
	}
	return fmt.Sprintf("broken XML: %.200s", message)
}
