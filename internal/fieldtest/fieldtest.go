// Package fieldtest checks that a stored format keeps every field of a Go type.
//
//	fieldtest.RoundTrip(t, writeAndRead, "Light.static")
package fieldtest

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"testing"
)

// boolBits is how many bits tell the bools of one value apart.
const boolBits = 10

// RoundTrip sets every field of a T, at every depth, and fails the test for each one that is not
// the same after a pass through store. An unexported field fails too, since it cannot be set.
// notStored lists the fields to leave out, as "Type.Field".
func RoundTrip[T any](t testing.TB, store func(*T) *T, notStored ...string) {
	t.Helper()
	// Each bool is true in one round and false in another, whatever its default, and any two
	// bools differ in some round.
	for round := range 2 * boolBits {
		f := filler{t: t, notStored: notStored, bit: round / 2, inverted: round%2 == 1}
		want := new(T)
		f.fill(reflect.ValueOf(want).Elem())
		got := store(want)
		compare(t, reflect.TypeFor[T]().Name(), reflect.ValueOf(got), reflect.ValueOf(want))
		if t.Failed() {
			return
		}
	}
}

// A filler gives fields values that differ from each other.
type filler struct {
	t         testing.TB
	notStored []string
	numbers   int // how many it has given out
	bools     int // likewise
	bit       int // of a bool's serial number, which becomes its value
	inverted  bool
}

func (f *filler) fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		f.fillStruct(v)
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		f.fill(v.Index(0))
	case reflect.Array:
		for i := range v.Len() {
			f.fill(v.Index(i))
		}
	case reflect.Map:
		key := reflect.New(v.Type().Key()).Elem()
		f.fill(key)
		element := reflect.New(v.Type().Elem()).Elem()
		f.fill(element)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, element)
	case reflect.Bool:
		f.bools++
		set := f.bools>>f.bit&1 == 1
		v.SetBool(set != f.inverted)
	default:
		f.fillScalar(v)
	}
}

func (f *filler) fillStruct(v reflect.Value) {
	for field, value := range v.Fields() {
		name := v.Type().Name() + "." + field.Name
		switch {
		case slices.Contains(f.notStored, name):
		case field.IsExported():
			f.fill(value)
		default:
			f.t.Errorf("%s is unexported: export and store it, or list it as not stored", name)
		}
	}
}

func (f *filler) fillScalar(v reflect.Value) {
	f.numbers++
	number := f.numbers
	// A number that is written as a name has few values. Its default may be either of these two.
	if v.Type().Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		number = 1
		if f.inverted {
			number = 0
		}
	}
	switch {
	case v.CanInt():
		v.SetInt(int64(number))
	case v.CanUint():
		v.SetUint(uint64(number))
	case v.CanFloat():
		v.SetFloat(float64(number) + 0.1)
	case v.Kind() == reflect.String:
		v.SetString(fmt.Sprint("text", number))
	default:
		f.t.Errorf("cannot make a value of type %s", v.Type())
	}
}

// compare reports the innermost fields that differ.
func compare(t testing.TB, path string, got, want reflect.Value) {
	t.Helper()
	switch kind := want.Kind(); {
	case kind == reflect.Struct:
		for field, value := range want.Fields() {
			if field.IsExported() {
				compare(t, path+"."+field.Name, got.FieldByIndex(field.Index), value)
			}
		}
	case kind == reflect.Pointer && !got.IsNil() && !want.IsNil():
		compare(t, path, got.Elem(), want.Elem())
	case (kind == reflect.Slice || kind == reflect.Array) && got.Len() == want.Len():
		for i := range want.Len() {
			compare(t, fmt.Sprintf("%s[%d]", path, i), got.Index(i), want.Index(i))
		}
	case !reflect.DeepEqual(got.Interface(), want.Interface()):
		t.Errorf("%s is not stored: %+v comes back as %+v", path, want, got)
	}
}
