package jsonc_test

import (
	"testing"

	"re2dlab/world/jsonc"
)

func TestHintsCountLettersInAnyAlphabet(t *testing.T) {
	known := []string{"sky", "stone", "камень", "石"}
	for word, want := range map[string]string{
		"stoen":  `; did you mean "stone"?`,
		"Камнеь": `; did you mean "камень"?`,
		"water":  "",
		"вода":   "",
		"水":      "",
	} {
		if got := jsonc.Hint(word, known); got != want {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
}
