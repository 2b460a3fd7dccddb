package jsonc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxBytes   = 256 << 20
	maxNesting = 64
	// A value of two bytes takes a hundred in the syntax tree, so maxBytes alone does not bound memory.
	maxValues = 32_000_000
	// Characters are counted once per block, so that a file of one long line is not
	// recounted for every place in it.
	countBlock = 256
)

// Text returns a file's bytes as UTF-8 without a byte-order mark, and with lines that end in LF or CRLF.
func Text(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if bytes.IndexByte(text, '\n') < 0 {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return text, err
}

// A document is a file's text, indexed for turning offsets into lines and columns.
type document struct {
	name   string
	text   []byte
	lines  []int // offset of each line
	counts []int // characters before each block
}

func (d *document) source(offset int) Source {
	if d.lines == nil {
		d.index()
	}
	line := sort.SearchInts(d.lines, offset+1)
	return Source{d.name, line, d.characters(offset) - d.characters(d.lines[line-1]) + 1}
}

func (d *document) index() {
	d.lines = []int{0}
	count := 0
	for i, c := range d.text {
		if i%countBlock == 0 {
			d.counts = append(d.counts, count)
		}
		if utf8.RuneStart(c) {
			count++
		}
		if c == '\n' {
			d.lines = append(d.lines, i+1)
		}
	}
	d.counts = append(d.counts, count)
}

func (d *document) characters(offset int) int {
	count := d.counts[offset/countBlock]
	for _, c := range d.text[offset-offset%countBlock : offset] {
		if utf8.RuneStart(c) {
			count++
		}
	}
	return count
}

// parse returns the syntax tree of a value of some type, or adds the reason why there is none.
func (d *document) parse(of reflect.Type, problems *Problems) *hujson.Value {
	if len(bytes.TrimSpace(d.text)) == 0 {
		problems.Errorf(Source{File: d.name}, "the file is empty")
		return nil
	}
	if at := firstInvalid(d.text); at >= 0 {
		problems.Errorf(d.source(at), "the text is not UTF-8; save the file as UTF-8")
		return nil
	}
	if at, excess := tooMuch(d.text); at >= 0 {
		problems.Errorf(d.source(at), "%s", excess)
		return nil
	}
	if len(d.text) > largeFile && !d.checkLengths(listLimits(of), problems) {
		return nil
	}
	// The parser wants a line end after a last comment; editors do not always add one.
	root, err := hujson.Parse(append(d.text[:len(d.text):len(d.text)], '\n'))
	if err == nil {
		return &root
	}
	var line, column int
	at := Source{File: d.name}
	if _, scanErr := fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column); scanErr == nil {
		d.index()
		offset := len(d.text)
		if line <= len(d.lines) {
			offset = min(offset, d.lines[line-1]+column-1)
		}
		at = d.source(offset)
	}
	problems.Errorf(at, "%s", syntaxMessage(err))
	return nil
}

func syntaxMessage(err error) string {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return "the file ends before its last bracket, string or comment is closed"
	}
	cause := errors.Unwrap(err).Error()
	if literal, ok := strings.CutPrefix(cause, "invalid literal: "); ok {
		literal, _, _ = strings.Cut(literal, "\n")
		const format = `%.60s is not JSON: keys and strings take straight double quotes on one line, ` +
			`a backslash is written \\, and numbers look like 0.5`
		return fmt.Sprintf(format, strings.TrimSpace(literal))
	}
	for _, quote := range "'‘’“”„«" {
		if strings.HasPrefix(cause, fmt.Sprintf("invalid character %q at start", quote)) {
			return string(quote) + " is not JSON: keys and strings take straight double quotes"
		}
	}
	return cause
}

func firstInvalid(text []byte) int {
	if utf8.Valid(text) {
		return -1
	}
	for at := 0; ; {
		r, size := utf8.DecodeRune(text[at:])
		if r == utf8.RuneError && size == 1 {
			return at
		}
		at += size
	}
}

// tooMuch returns the offset at which the text passes maxNesting or maxValues, or -1. It runs
// before the parser, which recurses and allocates without a bound.
func tooMuch(text []byte) (at int, excess string) {
	depth, values := 0, 1
	for i := 0; i < len(text); i = tokenEnd(text, i) {
		switch text[i] {
		case '[', '{':
			if depth++; depth > maxNesting {
				return i, fmt.Sprintf("nesting is deeper than the limit of %d", maxNesting)
			}
			fallthrough
		case ',':
			if values++; values > maxValues {
				return i, fmt.Sprintf("the file holds more than the limit of %d values", maxValues)
			}
		case ']', '}':
			depth--
		}
	}
	return -1, ""
}

// A Place is embedded in a struct to remember where the struct was read from.
type Place struct {
	doc     *document
	value   *hujson.Value
	subject string
	broken  bool
}

// At returns the source of the struct or, given keys and list indices, of a value inside
// it. A path that leads nowhere gives the last value on the way.
func (p Place) At(path ...any) Source {
	if p.value == nil {
		return Source{}
	}
	v := p.value
	for _, step := range path {
		switch node := v.Value.(type) {
		case *hujson.Object:
			if key, ok := step.(string); ok && member(node, key) != nil {
				v = member(node, key)
			}
		case *hujson.Array:
			if i, ok := step.(int); ok && i < len(node.Elements) {
				v = &node.Elements[i]
			}
		}
	}
	return p.doc.source(v.StartOffset)
}

// Lacks reports whether the struct was written as an object without a key.
func (p Place) Lacks(key string) bool {
	if p.value == nil {
		return false
	}
	o, ok := p.value.Value.(*hujson.Object)
	return ok && member(o, key) == nil
}

// Subject is what messages call the struct, such as `room "attic"`.
func (p Place) Subject() string { return p.subject }

// Broken reports whether an error was found inside the struct, so that its values say nothing.
func (p Place) Broken() bool { return p.broken }

func member(o *hujson.Object, key string) *hujson.Value {
	for i := range o.Members {
		if unquote(&o.Members[i].Name) == key {
			return &o.Members[i].Value
		}
	}
	return nil
}

// unquote returns a string's value. Few have an escape, and decoding all is a tenth of reading a map.
func unquote(v *hujson.Value) string {
	literal := v.Value.(hujson.Literal)
	if bytes.IndexByte(literal, '\\') >= 0 {
		return literal.String()
	}
	return string(literal[1 : len(literal)-1])
}
