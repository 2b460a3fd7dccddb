package jsonc_test

import (
	"testing"

	"re2dlab/world/jsonc"
)

func TestSetKeepsWhatWasTyped(t *testing.T) {
	for _, c := range [][2]string{
		{"{}", "{\n  \"shots\": {\n    \"a/b\": [\n      1\n    ]\n  }\n}"},
		{"// top\n{\n\t\"title\": \"x\" // why\n}\n", "// top\n{\n\t\"title\": \"x\", // why\n\t\"shots\": {\n\t  \"a/b\": [\n\t    1\n\t  ]\n\t}\n}\n"},
		{"{\r\n \"shots\": {\r\n  \"z\": 2, // two\r\n },\r\n}", "{\r\n \"shots\": {\r\n  \"z\": 2, // two\r\n  \"a/b\": [\r\n    1\r\n  ],\r\n },\r\n}"},
		{"\ufeff{\"shots\": {/* old */ \"a/b\": 7 /* seven */}}", "{\"shots\": {/* old */ \"a/b\": [\n      1\n    ] /* seven */}}"},
	} {
		if got, err := jsonc.Set([]byte(c[0]), "[\n  1\n]", "shots", "a/b"); err != nil || string(got) != c[1] {
			t.Errorf("Set(%q) = %q, %v; want %q", c[0], got, err, c[1])
		}
	}
	for _, bad := range []string{`{"shots": 3}`, `[]`, `{"shots": `} {
		if got, err := jsonc.Set([]byte(bad), "1", "shots", "a"); err == nil {
			t.Errorf("Set(%q) = %q, want an error", bad, got)
		}
	}
}

func FuzzSet(f *testing.F) {
	f.Add([]byte("\ufeff{\r\n  // c\r\n  \"a\": {\"b\": 1, /* d */ },\r\n}"))
	f.Add([]byte(`{"a": {} } // the last line`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var file struct {
			A map[string]int `json:"a"`
		}
		if jsonc.Decode("f", data, &file) != nil {
			return
		}
		edited, err := jsonc.Set(data, "7", "a", "b")
		if problems := jsonc.Decode("f", edited, &file); err != nil || problems != nil || file.A["b"] != 7 {
			t.Errorf("it gives %q: %v %v", edited, err, problems)
		}
	})
}
