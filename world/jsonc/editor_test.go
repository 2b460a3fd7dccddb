package jsonc_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"re2dlab/world/jsonc"
)

func TestAnEditorLeavesTheRestAsItWasTyped(t *testing.T) {
	setB := func(e *jsonc.Editor) error { return e.Set("7", "b") }
	setDeep := func(e *jsonc.Editor) error { return e.Set("7", "b", "c") }
	add := func(e *jsonc.Editor) error { return e.Append("7", "a") }
	remove := func(i int) func(*jsonc.Editor) error {
		return func(e *jsonc.Editor) error { return e.Remove("a", i) }
	}
	long := `"` + strings.Repeat("x", 60) + `"`
	wrap := func(e *jsonc.Editor) error { return e.Wrap("a", 0) }
	for _, c := range []struct {
		before string
		edit   func(*jsonc.Editor) error
		after  string
	}{
		{`{"a": 1, /* x */ "b" :  2.50 } // y`, setB, `{"a": 1, /* x */ "b" :  7 } // y`},
		{`{"a": 1}`, setDeep, `{"a": 1, "b": {"c": 7}}`},
		{`{"a": 1,}`, setB, `{"a": 1, "b": 7,}`},
		{`{"a": [{"b": ` + long + `, "c": 1}]}`, wrap, `{"a": [{"b": ` + long + `, "c": 1}]}`},
		{"{\"a\": [\r\n\t{\"b\": " + long + `, "c": ` + long + `, "d": 1}]}`, wrap,
			"{\"a\": [\r\n\t{\"b\": " + long + ",\r\n\t \"c\": " + long + `, "d": 1}]}`},
		{`{}`, setB, `{"b": 7}`},
		{"{\r\n\t\"a\": 1 // one\r\n}", setB, "{\r\n\t\"a\": 1, // one\r\n\t\"b\": 7\r\n}"},
		{"\ufeff{\"a\": [\n  1, // one\n]}", add, "\ufeff{\"a\": [\n  1, // one\n  7,\n]}"},
		{"{\n  \"a\": [1]\n}", add, "{\n  \"a\": [1,\n        7]\n}"},
		{"{\n  \"z\": 1\n}", add, "{\n  \"z\": 1,\n  \"a\": [\n    7\n  ]\n}"},
		{"{\"a\": [\n  // one\n  1,\n  2\n]}", remove(0), "{\"a\": [\n  // one\n  2\n]}"},
		{"{\"a\": [\r\n  1, // one\r\n  2\r\n]}", remove(1), "{\"a\": [\r\n  1 // one\r\n]}"},
		{"{\"a\": [1, // one\n  2]}", remove(1), "{\"a\": [1 // one\n  ]}"},
		{"{\"a\": [1,\n  2]}", remove(1), `{"a": [1]}`},
		{`{"a": [1, 2, 3]}`, remove(1), `{"a": [1, 3]}`},
		{`{"a": [1, 2, 3]}`, remove(2), `{"a": [1, 2]}`},
		{`{"a": [1]}`, remove(0), `{"a": []}`},
	} {
		e, err := jsonc.NewEditor("f", []byte(c.before))
		if err == nil {
			err = c.edit(e)
		}
		if err != nil || string(e.Bytes()) != c.after {
			t.Errorf("%q became %q (%v), want %q", c.before, e.Bytes(), err, c.after)
		}
	}
}

func TestAnEditorKeepsUTF16(t *testing.T) {
	utf16 := func(text string) []byte {
		data, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(text))
		return data
	}
	e, err := jsonc.NewEditor("f", utf16(`{"é": 1}`))
	if err != nil || e.Set(`"ж"`, "é") != nil || !bytes.Equal(e.Bytes(), utf16(`{"é": "ж"}`)) {
		t.Errorf("got %q and %v", e.Bytes(), err)
	}
}

// Each edit does to the values what it does to plain JSON's, and its splices take it back.
func FuzzEditor(f *testing.F) {
	f.Add("{\"a\": [1 /* x */ , 2, // y\n], \"b\": {\"c\" // z\n: 1}}", 1)
	f.Add("{\n\"a\": [ // none\n]} // end", 0)
	f.Add("{\"a\": [1 /* x\n */ , 2 /* y */ /* z\n */]}", 1)
	f.Fuzz(func(t *testing.T, text string, index int) {
		e, err := jsonc.NewEditor("f", []byte(text))
		var before []json.RawMessage
		if err != nil || !e.Get(&before, "a") || e.Text("a") == "null" {
			return
		}
		original := e.Bytes()
		want := len(before) + 1
		if err := e.Append("7", "a"); err != nil || e.Text("a", len(before)) != "7" {
			t.Fatalf("it became %q (%v)", e.Bytes(), err)
		}
		if index >= 0 && index < want {
			want--
		}
		if err := e.Remove("a", index); err != nil || e.Len("a") != want {
			t.Fatalf("it became %q (%v)", e.Bytes(), err)
		}
		if e.Replay(jsonc.Inverse(e.Splices())) == nil && !bytes.Equal(e.Bytes(), original) {
			t.Errorf("taken back, it is %q", e.Bytes())
		}
	})
}
