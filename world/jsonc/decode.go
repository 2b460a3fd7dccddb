package jsonc

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// maxProblems keeps a file that is wrong all through from producing a report larger than itself.
const maxProblems = 1000

// Decode fills the struct or map that into points to from the file called name. What the
// file leaves out keeps the value it had. An unknown key is a warning.
func Decode(name string, data []byte, into any) Problems {
	return DecodeAs("", name, data, into)
}

// DecodeAs is Decode for a file that is a list or table of things that messages call noun.
func DecodeAs(noun, name string, data []byte, into any) Problems {
	d := decoder{doc: &document{name: name}}
	var err error
	if len(data) > maxBytes {
		d.problems.Errorf(Source{File: name}, "the file is larger than the limit of %d MB", maxBytes>>20)
	} else if d.doc.text, err = Text(data); err != nil {
		d.problems.Errorf(Source{File: name}, "%v", err)
	} else if root := d.doc.parse(reflect.TypeOf(into).Elem(), &d.problems); root != nil {
		f := unbounded
		f.noun = noun
		d.value(root, reflect.ValueOf(into).Elem(), &f, context{})
	}
	if d.unreported > 0 {
		d.problems.Warnf(d.doc.source(len(d.doc.text)), "%d more problems are not listed", d.unreported)
	}
	return d.problems
}

type decoder struct {
	doc                *document
	problems           Problems
	errors, unreported int
}

// A context says, for messages, what is being read: a subject and the keys below it.
type context struct{ subject, path string }

func (c context) key(key string) context {
	if c.path != "" {
		key = c.path + "." + key
	}
	return context{c.subject, key}
}

func (c context) String() string {
	switch {
	case c.subject != "" && c.path != "":
		return c.subject + ": " + c.path
	case c.subject == "" && c.path == "":
		return "the value"
	}
	return c.subject + c.path
}

func (d *decoder) report(at *hujson.Value, warning bool, format string, args ...any) {
	if !warning {
		d.errors++
	}
	if len(d.problems) < maxProblems || !warning && d.errors == 1 {
		p := Problem{Source: d.doc.source(at.StartOffset), Message: fmt.Sprintf(format, args...), Warning: warning}
		d.problems = append(d.problems, p)
	} else {
		d.unreported++
	}
}

func (d *decoder) mismatch(v *hujson.Value, c context, want string) {
	got := "an object"
	switch node := v.Value.(type) {
	case *hujson.Array:
		got = fmt.Sprintf("a list of %d", len(node.Elements))
	case hujson.Literal:
		got = fmt.Sprintf("%.40s", []byte(node))
	}
	d.report(v, false, "%s must be %s, not %s", c, want, got)
}

func (d *decoder) value(v *hujson.Value, out reflect.Value, f *field, c context) {
	if out.Kind() == reflect.Pointer {
		out.Set(reflect.New(out.Type().Elem()))
		out = out.Elem()
	}
	if _, ok := out.Addr().Interface().(encoding.TextUnmarshaler); ok {
		d.text(v, out, f, c)
		return
	}
	switch out.Kind() {
	case reflect.Struct:
		d.object(v, out, c)
	case reflect.Map:
		d.table(v, out, f, c)
	case reflect.Slice, reflect.Array:
		d.list(v, out, f, c)
	case reflect.String:
		d.text(v, out, f, c)
	case reflect.Interface: // anything will do, and is kept as it was written
		out.Set(reflect.ValueOf(string(d.doc.text[v.StartOffset:v.EndOffset])))
	case reflect.Bool:
		if kind := v.Value.Kind(); kind == 't' || kind == 'f' {
			out.SetBool(kind == 't')
		} else {
			d.mismatch(v, c, "true or false")
		}
	default:
		d.number(v, out, f, c)
	}
}

func (d *decoder) text(v *hujson.Value, out reflect.Value, f *field, c context) {
	if v.Value.Kind() != '"' {
		d.mismatch(v, c, "a string")
		return
	}
	s := unquote(v)
	if f.enum != nil && !slices.Contains(f.enum, s) {
		d.report(v, false, "%s must be one of %s, not %q%s", c, strings.Join(f.enum, ", "), s, Hint(s, f.enum))
	} else if u, ok := out.Addr().Interface().(encoding.TextUnmarshaler); !ok {
		out.SetString(s)
	} else if err := u.UnmarshalText([]byte(s)); err != nil {
		d.report(v, false, "%s: %v", c, err)
	}
}

func (d *decoder) number(v *hujson.Value, out reflect.Value, f *field, c context) {
	if v.Value.Kind() != '0' {
		d.mismatch(v, c, "a number")
		return
	}
	n, err := strconv.ParseFloat(string(v.Value.(hujson.Literal)), 64)
	switch {
	case err != nil:
		d.mismatch(v, c, "a finite number")
	case f.positive && n <= 0:
		d.mismatch(v, c, "above 0")
	case n < f.min:
		d.mismatch(v, c, "at least "+strconv.FormatFloat(f.min, 'f', -1, 64))
	case n > f.max:
		d.mismatch(v, c, "at most "+strconv.FormatFloat(f.max, 'f', -1, 64))
	case out.CanFloat():
		out.SetFloat(n)
	case n != math.Trunc(n) || math.Abs(n) > math.MaxInt32:
		d.mismatch(v, c, "a whole number of at most 2147483647")
	default:
		out.SetInt(int64(n))
	}
}

func (d *decoder) list(v *hujson.Value, out reflect.Value, f *field, c context) {
	array, ok := v.Value.(*hujson.Array)
	switch {
	case out.Kind() == reflect.Array && (!ok || len(array.Elements) != out.Len()):
		d.mismatch(v, c, fmt.Sprintf("a list of %d", out.Len()))
		return
	case !ok && f.one:
		array = &hujson.Array{Elements: []hujson.Value{*v}}
	case !ok:
		d.mismatch(v, c, "a list")
		return
	case f.most > 0 && len(array.Elements) > f.most:
		d.report(v, false, tooLongMessage, c, len(array.Elements), f.most)
		return
	}
	if out.Kind() == reflect.Slice {
		out.Set(reflect.MakeSlice(out.Type(), len(array.Elements), len(array.Elements)))
	}
	for i := range array.Elements {
		element := &array.Elements[i]
		if f.noun != "" {
			c = context{subject: subject(f.noun, element, i)}
		}
		d.value(element, out.Index(i), f, c)
	}
}

// subject names a list's element by its id or, lacking one, by its number.
func subject(noun string, v *hujson.Value, i int) string {
	if o, ok := v.Value.(*hujson.Object); ok {
		if id := member(o, "id"); id != nil && id.Value.Kind() == '"' {
			return noun + " " + strconv.Quote(unquote(id))
		}
	}
	return noun + " #" + strconv.Itoa(i+1)
}

func (d *decoder) table(v *hujson.Value, out reflect.Value, f *field, c context) {
	o, ok := v.Value.(*hujson.Object)
	if !ok {
		d.mismatch(v, c, "an object")
		return
	}
	out.Set(reflect.MakeMapWithSize(out.Type(), len(o.Members)))
	for i := range o.Members {
		m := &o.Members[i]
		key := reflect.ValueOf(unquote(&m.Name))
		inner := c.key(key.String())
		if f.noun != "" {
			inner = context{subject: f.noun + " " + strconv.Quote(key.String())}
		}
		if out.MapIndex(key).IsValid() {
			d.report(&m.Name, false, "%s is given twice", inner)
		}
		element := reflect.New(out.Type().Elem()).Elem()
		d.value(&m.Value, element, f, inner)
		out.SetMapIndex(key, element)
	}
}

func (d *decoder) object(v *hujson.Value, out reflect.Value, c context) {
	l, before := layoutOf(out.Type()), d.errors
	o, ok := v.Value.(*hujson.Object)
	switch {
	case l.short != nil && (!ok || l.rest == nil && len(l.fields) == 0):
		d.value(v, out.FieldByIndex(l.short.index), l.short, c)
	case !ok:
		d.mismatch(v, c, "an object")
	case l.rest != nil:
		d.value(v, out.FieldByIndex(l.rest.index), l.rest, c)
	default:
		preset(out)
		d.members(v, o, out, l, c)
	}
	if l.place != nil {
		*out.FieldByIndex(l.place).Addr().Interface().(*Place) = Place{d.doc, v, c.subject, d.errors > before}
	}
}

// A Presetter is a struct that has values for the keys that a text may leave out.
// Decode calls Preset before it reads an object into one.
type Presetter interface{ Preset() }

func preset(out reflect.Value) {
	if p, ok := out.Addr().Interface().(Presetter); ok {
		p.Preset()
	}
}

func (d *decoder) members(v *hujson.Value, o *hujson.Object, out reflect.Value, l *layout, c context) {
	var seen uint64 // one bit a field
	for i := range o.Members {
		m := &o.Members[i]
		key := unquote(&m.Name)
		n := slices.Index(l.keys, key)
		switch {
		case n < 0 && c == context{}:
			d.report(&m.Name, true, "unknown key %q%s", key, Hint(key, l.keys))
		case n < 0:
			d.report(&m.Name, true, "%s has unknown key %q%s", c, key, Hint(key, l.keys))
		case seen&(1<<n) != 0:
			d.report(&m.Name, false, "%s is given twice", c.key(key))
		default:
			seen |= 1 << n
			d.value(&m.Value, out.FieldByIndex(l.fields[n].index), l.fields[n], c.key(key))
		}
	}
	for n, f := range l.fields {
		if f.required && seen&(1<<n) == 0 {
			d.report(v, false, "%s is missing", c.key(f.key))
		}
	}
}
