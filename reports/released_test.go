package reports

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"
)

// The first release wrote this file, with every field set to a value of its own. Never make it again.
const everyFieldRunFile = "testdata/run-v1-everything.json"

// wantKept checks that a JSON value has all that a stored one has. Objects may have gained keys.
func wantKept(t *testing.T, path string, got, stored any) {
	t.Helper()
	switch stored := stored.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, value := range stored {
			wantKept(t, path+"."+key, object[key], value)
		}
	case []any:
		list, _ := got.([]any)
		if len(list) != len(stored) {
			t.Errorf("%s has %d elements, and had %d", path, len(list), len(stored))
			return
		}
		for i, value := range stored {
			wantKept(t, fmt.Sprintf("%s[%d]", path, i), list[i], value)
		}
	default:
		if got != stored {
			t.Errorf("%s is %v, and was %v", path, got, stored)
		}
	}
}

func parseJSON(t *testing.T, text []byte) (value any) {
	t.Helper()
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestAReleasedRunOpensWithTheSameContent(t *testing.T) {
	stored, err := os.ReadFile(everyFieldRunFile)
	if err != nil {
		t.Fatal(err)
	}
	run, err := ReadRun(everyFieldRunFile)
	if err != nil {
		t.Fatal(err)
	}
	written, err := run.JSON()
	if err != nil {
		t.Fatal(err)
	}
	wantKept(t, "run", parseJSON(t, written), parseJSON(t, stored))
}
