package jsonc

import (
	"encoding/binary"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"
)

type lamp struct {
	Name   string   `json:"name"`
	Radius float64  `json:"radius" is:"min=0,max=10"`
	Tags   []string `json:"tags" is:"one,most=2"`
}

func wantRead(t *testing.T, text string) {
	t.Helper()
	var got lamp
	if problems := Decode("f", []byte(text), &got); len(problems) > 0 || !reflect.DeepEqual(got, lamp{"é//[", 2, []string{"a"}}) {
		t.Errorf("got %+v, %v", got, problems)
	}
}

func wantProblems(t *testing.T, text string, want ...string) {
	t.Helper()
	if got := Decode("f", []byte(text), &lamp{}).Error(); got != "Re2D World: "+strings.Join(want, "\nRe2D World: ") {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func utf16Text(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const plain = "{\n\"name\": \"é//[\", // a comment\n\"radius\": 2, \"tags\": [\"a\"]\n}\n"
	wantRead(t, plain)
	wantRead(t, "\ufeff"+plain)
	wantRead(t, utf16Text(binary.LittleEndian, plain))
	wantRead(t, utf16Text(binary.BigEndian, plain))
	wantRead(t, strings.ReplaceAll(plain, "\n", "\r\n"))
	wantRead(t, plain+"// no line end")
	wantRead(t, `/* " [ */ {"name": "\u00e9//[", "radius": 0.2e1, "tags": ["a",],}`)
	wantRead(t, `{"name": "é//[", "radius": 2, "tags": "a"}`)
}

func TestColumnsCountCharacters(t *testing.T) {
	const text, want = "{\r\n\t\"name\": \"лампа💡\", \"radius\": -1}", `f:2:30: radius must be at least 0, not -1`
	wantProblems(t, text, want)
	wantProblems(t, utf16Text(binary.LittleEndian, text), want)
	wantProblems(t, "\ufeff{\"radius\": -1}", `f:1:12: radius must be at least 0, not -1`)
	wantProblems(t, `{"name": "`+strings.Repeat("я", 1000)+`", "radius": 11}`, `f:1:1024: radius must be at most 10, not 11`)
	wantProblems(t, `{"name": "яя" "radius": 1}`, `f:1:15: invalid character '"' after object value (expecting ',' or '}')`)
}

func TestSyntaxErrors(t *testing.T) {
	const advice = ` is not JSON: keys and strings take straight double quotes on one line, a backslash is written \\, and numbers look like 0.5`
	wantProblems(t, " \n", `f: the file is empty`)
	wantProblems(t, `{"name": "caf`+"\xe9"+`"}`, `f:1:14: the text is not UTF-8; save the file as UTF-8`)
	wantProblems(t, "\ufeff"+`{"name": "caf`+"\xe9"+`"}`, `f:1:14: the text is not UTF-8; save the file as UTF-8`)
	wantProblems(t, `{"radius": 1`, `f:1:13: the file ends before its last bracket, string or comment is closed`)
	wantProblems(t, `{"radius": .5}`, `f:1:12: .5`+advice)
	wantProblems(t, `{radius: 5}`, `f:1:2: radius`+advice)
	wantProblems(t, `{"name": "art\wall.png"}`, `f:1:10: "art\wall.png"`+advice)
	wantProblems(t, `{“name”: 5}`, `f:1:2: “ is not JSON: keys and strings take straight double quotes`)
	wantProblems(t, `{'name': 5}`, `f:1:2: ' is not JSON: keys and strings take straight double quotes`)
}

func TestValueErrors(t *testing.T) {
	wantProblems(t, `{"radius": 1e999}`, `f:1:12: radius must be a finite number, not 1e999`)
	wantProblems(t, `{"radius": null, "name": {}}`, `f:1:12: radius must be a number, not null`, `f:1:26: name must be a string, not an object`)
	wantProblems(t, `{"radius": 1, "radius": 2}`, `f:1:15: radius is given twice`)
	wantProblems(t, `{"Radius": 1}`, `f:1:2: warning: unknown key "Radius"; did you mean "radius"?`)
	wantProblems(t, `{"raduis": 1}`, `f:1:2: warning: unknown key "raduis"; did you mean "radius"?`)
	wantProblems(t, `{"colour": 1}`, `f:1:2: warning: unknown key "colour"`)
}

func TestLimits(t *testing.T) {
	wantProblems(t, `{"tags": [1, 2, 3]}`, `f:1:10: tags has 3 entries; the limit is 2`)
	wantProblems(t, strings.Repeat("[", 1_000_000), `f:1:65: nesting is deeper than the limit of 64`)
	wantProblems(t, "["+strings.Repeat(",", maxValues), `f:1:32000000: the file holds more than the limit of 32000000 values`)
	if got := Decode("f", make([]byte, maxBytes+1), &lamp{}).Error(); got != "Re2D World: f: the file is larger than the limit of 256 MB" {
		t.Error(got)
	}
	problems := Decode("f", []byte("{"+strings.Repeat(`"x": 0,`, 5000)+`"name": 0}`), &lamp{})
	if last := problems[len(problems)-1]; len(problems) != maxProblems+2 || problems.Err() == nil || last.Message != "4000 more problems are not listed" {
		t.Errorf("%d problems, the last %v", len(problems), last)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"name": "é", /* c */ "radius": 2, "tags": ["a",]} // d`))
	f.Fuzz(func(_ *testing.T, data []byte) { _ = Decode("f", data, &lamp{}) })
}
