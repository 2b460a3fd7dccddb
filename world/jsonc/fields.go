package jsonc

import (
	"math"
	"reflect"
	"strconv"
	"strings"
	"sync"
)

// A field is what the tags of one struct field say.
type field struct {
	index                   []int
	typ                     reflect.Type
	key, noun, doc          string
	enum                    []string
	min, max                float64
	most                    int
	required, positive, one bool
}

// A layout is the fields of one struct type, embedded ones included.
type layout struct {
	fields      []*field
	keys        []string
	short, rest *field
	place       []int
}

var (
	layouts   sync.Map
	unbounded = field{min: math.Inf(-1), max: math.Inf(1)}
)

func layoutOf(t reflect.Type) *layout {
	if l, ok := layouts.Load(t); ok {
		return l.(*layout)
	}
	l := &layout{}
	for _, sf := range reflect.VisibleFields(t) {
		if sf.Type == reflect.TypeFor[Place]() {
			l.place = sf.Index
		}
		if sf.Anonymous || !sf.IsExported() {
			continue
		}
		f := unbounded
		f.index, f.typ, f.noun, f.doc = sf.Index, sf.Type, sf.Tag.Get("noun"), sf.Tag.Get("doc")
		f.key, _, _ = strings.Cut(sf.Tag.Get("json"), ",")
		if enum := sf.Tag.Get("enum"); enum != "" {
			f.enum = strings.Split(enum, ",")
		}
		for rule := range strings.SplitSeq(sf.Tag.Get("is"), ",") {
			l.apply(&f, rule)
		}
		if f.key != "" && f.key != "-" {
			l.fields, l.keys = append(l.fields, &f), append(l.keys, f.key)
		}
	}
	layouts.Store(t, l)
	return l
}

func (l *layout) apply(f *field, rule string) {
	name, value, _ := strings.Cut(rule, "=")
	bound, _ := strconv.ParseFloat(value, 64)
	switch name {
	case "":
	case "required":
		f.required = true
	case "positive":
		f.positive = true
	case "one":
		f.one = true
	case "short":
		l.short = f
	case "rest":
		l.rest = f
	case "min":
		f.min = bound
	case "max":
		f.max = bound
	case "most":
		f.most = int(bound)
	default:
		panic("jsonc: unknown rule " + rule)
	}
}
