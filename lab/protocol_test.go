package lab_test

import (
	"encoding/json"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"re2dlab/lab"

	"golang.org/x/text/encoding/unicode"

	"re2dlab/world/jsonc"
)

// wantReplies holds a session of requests, each given with the texts that its reply must hold.
func wantReplies(t *testing.T, l *lab.Lab, exchanges ...[]string) {
	t.Helper()
	var requests []string
	for _, e := range exchanges {
		requests = append(requests, e[0])
	}
	replies := talk(t, l, requests...)[1:]
	if len(replies) != len(requests) {
		t.Fatalf("%d requests got these replies: %q", len(requests), replies)
	}
	for i, e := range exchanges {
		for _, want := range e[1:] {
			if !strings.Contains(replies[i], want) || !json.Valid([]byte(replies[i])) {
				t.Errorf("%.200s\n got %s\nwant %s", e[0], replies[i], want)
			}
		}
	}
}

func TestASessionBeginsReadyAndEndsAtQuit(t *testing.T) {
	lines := talk(t, open(t, house("nothing();")), "", "  ", `{"cmd": "quit", "id": 1}`, `{"cmd": "ping"}`)
	if len(lines) != 2 || lines[1] != `{"id":1,"ok":true}` {
		t.Fatalf("lines: %q", lines)
	}
	for _, want := range []string{`"event":"ready"`, `"frame":1,`, `"width":160`, "main.js:2:1: ReferenceError"} {
		if !strings.Contains(lines[0], want) {
			t.Errorf("%s lacks %s", lines[0], want)
		}
	}
}

func TestCommands(t *testing.T) {
	wantReplies(t, open(t, house("")), [][]string{
		{`{"cmd": "ping", "id": "a"}`, `"id":"a"`, `"ok":true`, `"frame":1,`},
		{`{"cmd": "ping", "id": 12345678901234567890}`, `"id":12345678901234567890`},
		{"\ufeff" + `{"cmd": "frames", "id": {"a": [1]}}` + "\r", `"id":{"a":[1]}`, `"frame":1,`},
		{`{"cmd": "step"}`, `"frame":2,`},
		{`{"cmd": "step", "frames": 2, "dt": 0.5}`, `"frame":4,`, `"time":1.03`},
		{`{"cmd": "step", "frames": 0}`, `"frame":4,`},
		{`{"cmd": "state"}`, `"camera":{"x":6,"y":4,"h":1.65,"yaw":90,"pitch":0,"fov":90}`, `"errors":[]`, `"reloads":0`, `"view":"final"`},
		{`{"cmd": "eval", "code": "const n = 6; ({answer: n * 7, text: '<\\n>'})"}`, `"result":{"answer":42,"text":"<\n>"}`},
		{`{"cmd": "eval", "code": "Promise.resolve(n)"}`, `"result":6`},
		{`{"cmd": "eval", "code": "const n = 7; n"}`, `"result":7`},
		{`{"cmd": "eval", "code": ""}`, `"result":null`},
		{`{"cmd": "query", "sel": "light"}`, `"nodes":[{"tag":"light"`, `"id":"lamp"`},
		{`{"cmd": "query", "sel": "#none"}`, `"nodes":[]`},
		{`{"cmd": "inspect", "sel": "#red"}`, `"node":{`, `"kind":"door"`},
		{`{"cmd": "inspect", "sel": "#none"}`, `"node":null`},
		{`{"cmd": "profile"}`, `"profile":{"frame_ms":`, `"lights_total":1,`},
		{`{"cmd": "reload"}`, `"reloads":1`},
		{`{"cmd": "eval", "code": "typeof n"}`, `"result":"undefined"`},
	}...)
}

func TestABadRequestGetsAnErrorAndTheSessionGoesOn(t *testing.T) {
	l := open(t, house(""))
	exchanges := [][]string{
		{`step`, "bad request"},
		{`{"cmd": "ping"`, "bad request"},
		{`[1]`, "must be an object"},
		{`{"id": 7}`, "cmd is missing", `"id":7`},
		{`{"cmd": "setp", "id": 8}`, `did you mean \"step\"?`, `"id":8`},
		{`{"cmd": "step", "frames": -1, "id": 9}`, "frames must be at least 0", `"id":9`},
		{`{"cmd": "step", "frames": 1.5}`, "frames must be a whole number"},
		{`{"cmd": "step", "dt": "1"}`, "dt must be a number"},
		{`{"cmd": "eval"}`, `eval needs \"code\"`},
		{`{"cmd": "eval", "code": "1 +"}`, "SyntaxError"},
		{`{"cmd": "eval", "code": "Promise.reject(new Error('no'))"}`, "Error: no"},
		{`{"cmd": "eval", "code": "const ring = []; ring.push(ring); ring"}`, "circular"},
		{`{"cmd": "query", "sel": "lamp"}`, "no kind of node"},
		{`{"cmd": "inspect"}`, `inspect needs \"sel\"`},
		{`{"cmd": "key", "key": "hyper"}`, `there is no key \"hyper\"`},
		{`{"cmd": "key", "key": "w", "action": "poke"}`, "action"},
		{`{"cmd": "keys", "hold": ["w", "hyper"]}`, `there is no key \"hyper\"`},
		{`{"cmd": "mouse", "button": 9}`, "button must be"},
		{`{"cmd": "screenshot"}`, `screenshot needs a \"path\"`},
		{fmt.Sprintf(`{"cmd": "screenshot", "path": %q}`, l.Dir()), "give it another name"},
		{`{"cmd": "ping", "id": ` + strings.Repeat("[", 100) + strings.Repeat("]", 100) + "}", "64"},
		{strings.Repeat("x", 17<<20), "longer than the limit of 16 MB"},
	}
	for i := range exchanges {
		exchanges[i] = append(exchanges[i], `"ok":false`)
	}
	wantReplies(t, l, append(exchanges, []string{oneFrame, `"frame":2,`}, []string{`{"cmd": "state"}`, `"x":6,`, `"errors":[]`})...)
}

func TestScreenshotShowsThePresentStateWithoutAStep(t *testing.T) {
	l, name := open(t, house("")), filepath.Join(t.TempDir(), "new folder", "é.png")
	wantReplies(t, l, [][]string{
		{`{"cmd": "eval", "code": "$.re2dWorld.span('hall').fog({color: '#0000ff', density: 100})"}`, `"ok":true`},
		{fmt.Sprintf(`{"cmd": "screenshot", "path": %q}`, name), `"width":160`, `"height":90`, "é.png"},
		{`{"cmd": "frames"}`, `"frame":1,`},
	}...)
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(strings.NewReader(string(data)))
	if err != nil {
		t.Fatal(err)
	}
	if r, g, b, _ := picture.At(width/2, height/2).RGBA(); r != 0 || g != 0 || b != 0xffff {
		t.Errorf("blue fog is %x %x %x", r, g, b)
	}
}

func TestRequestsAsWindowsSavesThem(t *testing.T) {
	text, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("// a comment\r\n" + `{"cmd": "eval", "code": "'é'"}` + "\r\n")
	if replies := talk(t, open(t, house("")), text); len(replies) != 2 || replies[1] != `{"ok":true,"result":"é"}` {
		t.Errorf("the replies are %q", replies)
	}
}

// Whatever a line holds, it gets at most one reply, and the next is answered.
func FuzzRequest(f *testing.F) {
	for _, line := range []string{
		`{"cmd": "step", "dt": 0.5, "id": [1]}`, `{"cmd": "inspect", "sel": "light#lamp"}`, `{"cmd": "keys", "hold": ["w", "space"]}`, "\ufeff// a comment",
		`{"cmd": "mouse", "button": 3, "action": "down", "x": 4}`, `{"cmd": "mouseMove", "dx": 1e9}`, `{"cmd": "query", "sel": "door, *"}`,
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		var r struct {
			Cmd    string `json:"cmd"`
			Frames int    `json:"frames"`
		}
		_ = jsonc.Decode("", []byte(line), &r) // it fills what it can
		if r.Cmd == "screenshot" || r.Cmd == "quit" || r.Frames > 9 || strings.Contains(line, "\n") || !utf8.ValidString(line) {
			t.Skip("it writes a file, ends, takes long or is not one line of text")
		}
		l := open(t, house(""))
		l.Width, l.Height = 8, 8
		if replies := talk(t, l, line, `{"cmd": "step", "id": "last"}`); len(replies) > 3 || !strings.Contains(replies[len(replies)-1], `"id":"last","ok":true`) {
			t.Errorf("the replies are %q", replies)
		}
	})
}
