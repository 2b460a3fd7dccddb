package jsonc

import (
	"strings"
	"testing"
)

// A large file has its lists measured before it is parsed, and a small one after.
func TestALongListIsReportedAlikeInASmallFileAndALargeOne(t *testing.T) {
	padding := strings.Repeat(" ", 5<<20)
	for text, want := range map[string]string{
		`{"few": [1, 2]}`:                            "",
		`{"few": [1, 2, /* 3, */ ], }`:               "",
		`{"few": ["1,\",[", [1, 2, 3]]}`:             "",
		`{"any": [1, 2, 3], "few": []}`:              "",
		`{"any": [{"few": [1, 2, 3]}]}`:              "",
		`{"any": ["few"], "few": [{}, [], "a"]}`:     "Re2D World: f:1:25: few has 3 entries; the limit is 2",
		"{\"few\": // [\n[10, true, {\"a\": 1}, 4]}": "Re2D World: f:2:1: few has 4 entries; the limit is 2",
	} {
		for _, file := range []string{text, text + padding} {
			var v struct {
				Few []any `json:"few" is:"most=2"`
				Any []any `json:"any"`
			}
			if got := Decode("f", []byte(file), &v).Error(); got != want {
				t.Errorf("%s in %d bytes: got %q, want %q", text, len(file), got, want)
			}
		}
	}
}
