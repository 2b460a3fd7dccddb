package jsonc

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// An Editor changes values in a file, and leaves the rest of it as it was typed: comments, order, layout,
// line ends and encoding. A path is keys and list indices. Values are given as JSON on one line.
type Editor struct {
	doc      document
	root     *hujson.Value
	encoding encoding.Encoding
	splices  []Splice
}

// A Splice replaces some whole lines of a file with others.
type Splice struct{ Before, After string }

// NewEditor returns an editor of the file with a name. The error is Problems.
func NewEditor(name string, data []byte) (*Editor, error) {
	e := &Editor{encoding: encodingOf(data)}
	text, err := e.encoding.NewDecoder().Bytes(data)
	if err != nil {
		return nil, err
	}
	return e, e.parse(name, text)
}

func encodingOf(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xef\xbb\xbf")):
		return unicode.UTF8BOM
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM)
	}
	return encoding.Nop
}

// parse takes a text, unless it has a fault.
func (e *Editor) parse(name string, text []byte) error {
	doc := document{name: name, text: text}
	var problems Problems
	root := doc.parse(reflect.TypeFor[struct{}](), &problems)
	if root == nil {
		return problems
	}
	e.doc = doc
	e.root = root
	return nil
}

// Bytes returns the file.
func (e *Editor) Bytes() []byte {
	data, _ := e.encoding.NewEncoder().Bytes(e.doc.text) // it is UTF-8, and each encoding has all of that
	return data
}

// Splices lists the changes so far.
func (e *Editor) Splices() []Splice { return e.splices }

// find returns the value at a path, or nil.
func (e *Editor) find(path []any) *hujson.Value {
	v := e.root
	for _, step := range path {
		key, isKey := step.(string)
		index, isIndex := step.(int)
		object, isObject := v.Value.(*hujson.Object)
		list, isList := v.Value.(*hujson.Array)
		switch {
		case isKey && isObject && member(object, key) != nil:
			v = member(object, key)
		case isIndex && isList && index >= 0 && index < len(list.Elements):
			v = &list.Elements[index]
		default:
			return nil
		}
	}
	return v
}

// Source returns where the value at a path is, or the zero Source.
func (e *Editor) Source(path ...any) Source {
	if v := e.find(path); v != nil {
		return e.doc.source(v.StartOffset)
	}
	return Source{}
}

// Text returns the value at a path as it was typed, or "".
func (e *Editor) Text(path ...any) string {
	if v := e.find(path); v != nil {
		return string(e.doc.text[v.StartOffset:v.EndOffset])
	}
	return ""
}

// Get reads the value at a path as package json would, and reports whether there is one of that type.
func (e *Editor) Get(into any, path ...any) bool {
	plain, err := hujson.Standardize([]byte(e.Text(path...)))
	return err == nil && json.Unmarshal(plain, into) == nil
}

// Len returns the length of the list at a path, or 0.
func (e *Editor) Len(path ...any) int {
	if v := e.find(path); v != nil {
		if list, ok := v.Value.(*hujson.Array); ok {
			return len(list.Elements)
		}
	}
	return 0
}

// IsObject reports whether there is one at a path.
func (e *Editor) IsObject(path ...any) bool { return strings.HasPrefix(e.Text(path...), "{") }

// Set puts a value at a path, and makes the keys that lead to it.
func (e *Editor) Set(value string, path ...any) error {
	if v := e.find(path); v != nil {
		return e.replace(v.StartOffset, v.EndOffset, value)
	}
	outer := path[:len(path)-1]
	key, isKey := path[len(path)-1].(string)
	pair := Literal(key) + ": " + value
	switch holder := e.find(outer); {
	case isKey && holder == nil:
		return e.Set("{"+pair+"}", outer...)
	case isKey && e.IsObject(outer...):
		return e.add(holder, pair, false)
	}
	return fmt.Errorf("%s has no place for %v", e.doc.name, path)
}

// Append adds a value to the end of the list at a path, on a line of its own. It makes the list if need be.
func (e *Editor) Append(value string, path ...any) error {
	if e.find(path) == nil {
		if err := e.Set("[]", path...); err != nil {
			return err
		}
	}
	list := e.find(path)
	if _, ok := list.Value.(*hujson.Array); !ok {
		return fmt.Errorf("%v is not a list", e.doc.source(list.StartOffset))
	}
	return e.add(list, value, true)
}

// Wrap breaks an object that was added on one line between its keys, if that line is long.
func (e *Editor) Wrap(path ...any) error {
	const longLine, wrapAt = 120, 100 // columns
	column := func(offset int) int { return utf8.RuneCount(e.doc.text[e.lineStart(offset):offset]) }
	object := e.find(path)
	if object == nil || column(object.EndOffset) <= longLine {
		return nil
	}
	lineBreak := e.newline() + e.alignedWith(object.StartOffset) + " "
	count := len(e.itemsOf(object))
	for i := 1; i < count; i++ {
		items := e.itemsOf(e.find(path))
		if column(items[i].end) <= wrapAt {
			continue
		}
		if err := e.replace(items[i-1].comma, items[i].start, lineBreak); err != nil {
			return err
		}
	}
	return nil
}

// An item is where one element of a list, or one key with its value, is in the text.
type item struct {
	start, end int
	comma      int // the offset past the one that follows it, or 0
}

func (e *Editor) itemsOf(holder *hujson.Value) (items []item) {
	add := func(first, value *hujson.Value) {
		it := item{start: first.StartOffset, end: value.EndOffset}
		if next := it.end + len(value.AfterExtra); e.doc.text[next] == ',' {
			it.comma = next + 1
		}
		items = append(items, it)
	}
	switch node := holder.Value.(type) {
	case *hujson.Object:
		for i := range node.Members {
			add(&node.Members[i].Name, &node.Members[i].Value)
		}
	case *hujson.Array:
		for i := range node.Elements {
			add(&node.Elements[i], &node.Elements[i])
		}
	}
	return items
}

// add puts an item after the last of an object or list. It gets a line of its own if the others
// have theirs, or with ownLine.
func (e *Editor) add(holder *hujson.Value, text string, ownLine bool) error {
	items := e.itemsOf(holder)
	closing := holder.EndOffset - 1
	if len(items) == 0 {
		return e.addFirst(holder, text, ownLine)
	}
	last := items[len(items)-1]
	if last.comma > 0 {
		text += ","
	}
	end := max(last.end, last.comma)
	separator := " "
	if ownLine || !slices.ContainsFunc(items, func(it item) bool { return !e.startsLine(it.start) }) {
		separator = e.newline() + e.alignedWith(last.start)
		end = e.pastComment(end, closing)
	}
	comma := ""
	if last.comma == 0 {
		comma = ","
	}
	return e.replace(last.end, end, comma+string(e.doc.text[last.end:end])+separator+text)
}

func (e *Editor) addFirst(holder *hujson.Value, text string, ownLine bool) error {
	opening, closing := holder.StartOffset+1, holder.EndOffset-1
	inside := string(e.doc.text[opening:closing])
	if !ownLine && strings.TrimSpace(inside) == "" {
		return e.replace(opening, closing, text)
	}
	outer := e.newline() + e.indentOf(holder.StartOffset)
	step := "  "
	if strings.HasSuffix(outer, "\t") {
		step = "\t"
	}
	return e.replace(opening, closing, strings.TrimRight(inside, " \t\r\n")+outer+step+text+outer)
}

// Remove takes the value at a path out of its list or object, with its line if it has that to itself.
// Comments stay.
func (e *Editor) Remove(path ...any) error {
	v := e.find(path)
	if v == nil {
		return nil
	}
	items := e.itemsOf(e.find(path[:len(path)-1]))
	place := slices.IndexFunc(items, func(it item) bool { return it.end == v.EndOffset })
	it := items[place]
	text := e.doc.text
	start, end := it.start, max(it.end, it.comma)
	after := end + len(text[end:]) - len(bytes.TrimLeft(text[end:], " \t"))
	switch endsLine := text[after] == '\r' || text[after] == '\n'; {
	case e.startsLine(start) && endsLine:
		start = len(bytes.TrimSuffix(text[:e.lineStart(start)-1], []byte("\r")))
		end = after
	case it.comma > 0 && !endsLine:
		end = after
	case !e.startsLine(start):
		start = len(bytes.TrimRight(text[:start], " \t"))
	}
	if it.comma > 0 || place == 0 {
		return e.replace(start, end, "")
	}
	// The one before it is now the last, and loses its comma. A bracket that followed it moves up.
	comma := items[place-1].comma
	between := text[comma:start]
	if len(bytes.TrimSpace(between)) == 0 {
		between = nil
	}
	return e.replace(comma-1, end, string(between))
}

func (e *Editor) newline() string {
	if bytes.Contains(e.doc.text, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

func (e *Editor) lineStart(offset int) int { return bytes.LastIndexByte(e.doc.text[:offset], '\n') + 1 }

func (e *Editor) lineEnd(offset int) int {
	if i := bytes.IndexByte(e.doc.text[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(e.doc.text)
}

func (e *Editor) indentOf(offset int) string {
	line := e.doc.text[e.lineStart(offset):offset]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

func (e *Editor) startsLine(offset int) bool {
	return e.lineStart(offset) > 0 && e.lineStart(offset)+len(e.indentOf(offset)) == offset
}

// alignedWith returns the indent that puts a line under an offset or, far along a line, a step further in.
func (e *Editor) alignedWith(offset int) string {
	const farthest = 24
	indent := e.indentOf(offset)
	further := offset - e.lineStart(offset) - len(indent)
	if further > farthest {
		further = 2
	}
	return indent + strings.Repeat(" ", further)
}

// pastComment returns the end of a comment that follows an offset to the end of its line, or else the offset.
func (e *Editor) pastComment(offset, limit int) int {
	rest := bytes.TrimRight(e.doc.text[offset:min(e.lineEnd(offset), limit)], "\r\n")
	comment := bytes.TrimSpace(rest)
	isBlock := bytes.HasPrefix(comment, []byte("/*")) && bytes.HasSuffix(comment, []byte("*/"))
	if isBlock || bytes.HasPrefix(comment, []byte("//")) {
		return offset + len(rest)
	}
	return offset
}

func (e *Editor) replace(start, end int, with string) error {
	text := e.doc.text
	if string(text[start:end]) == with {
		return nil
	}
	first, last := e.lineStart(start), e.lineEnd(end)
	splice := Splice{string(text[first:last]), string(text[first:start]) + with + string(text[end:last])}
	if err := e.parse(e.doc.name, slices.Concat(text[:start], []byte(with), text[end:])); err != nil {
		return err
	}
	e.splices = append(e.splices, splice)
	return nil
}

// Replay makes splices in a file that may have changed elsewhere since. It fails if the lines of one are no
// longer there just once.
func (e *Editor) Replay(splices []Splice) error {
	for _, s := range splices {
		text := "\n" + string(e.doc.text)
		if strings.Count(text, "\n"+s.Before) != 1 {
			line, _, _ := strings.Cut(strings.TrimSpace(s.Before), "\n")
			return fmt.Errorf("%s has since been changed at or near %.60s", e.doc.name, line)
		}
		start := strings.Index(text, "\n"+s.Before)
		if err := e.replace(start, start+len(s.Before), s.After); err != nil {
			return err
		}
	}
	return nil
}

// Inverse returns the splices that take some others back.
func Inverse(splices []Splice) (inverse []Splice) {
	for _, s := range slices.Backward(splices) {
		inverse = append(inverse, Splice{s.After, s.Before})
	}
	return inverse
}
