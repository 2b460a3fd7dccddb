package catalog

import (
	"regexp"
	"slices"
	"strings"
)

// A variant is one set of macros that a source is compiled with.
type variant struct {
	name    string
	defines []string
	offset  int // of its declaration in the source
}

var (
	variantLine = regexp.MustCompile(`(?m)^//[ \t]*variant[ \t]+([\w-]+):(.*)$`)
	axesLine    = regexp.MustCompile(`(?m)^//[ \t]*variants[ \t]+([\w\[\]| \t]+)$`)
)

// variantsOf lists those that a source declares: see package shaders.
func variantsOf(text string) (all []variant) {
	for _, at := range variantLine.FindAllStringSubmatchIndex(text, -1) {
		all = append(all, variant{text[at[2]:at[3]], strings.Fields(text[at[4]:at[5]]), at[2]})
	}
	for _, at := range axesLine.FindAllStringSubmatchIndex(text, -1) {
		for _, words := range combinations(strings.Fields(text[at[2]:at[3]])) {
			defines := strings.Fields(strings.ToUpper(strings.Join(words, " ")))
			all = append(all, variant{strings.Join(words, "-"), defines, at[2]})
		}
	}
	return all
}

// mostVariants bounds what one line may declare; more would take minutes to compile.
const mostVariants = 1024

// combinations lists each way to take one word from every axis. An axis in brackets may be left out.
func combinations(axes []string) [][]string {
	all := [][]string{nil}
	for _, axis := range axes {
		var longer [][]string
		for _, words := range all[:min(len(all), mostVariants)] {
			if strings.HasPrefix(axis, "[") {
				longer = append(longer, words)
			}
			for word := range strings.SplitSeq(strings.Trim(axis, "[]"), "|") {
				longer = append(longer, append(slices.Clip(words), word))
			}
		}
		all = longer
	}
	return all
}
