package catalog

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// MostParameters is how many floats the block of parameters has.
const MostParameters = 64

// ParameterBinding is that of the block among a stage's uniform buffers.
const ParameterBinding = 1

// A Parameter is a float that a source declares, and that users set while it runs.
type Parameter struct {
	Name, Label             string
	Default, Min, Max, Step float64
}

// Nearest returns the value nearest to another that is within the limits and a whole number of steps from the least.
func (p Parameter) Nearest(value float64) float64 {
	if p.Step > 0 {
		const digits = 1e9 // drops what the product adds
		value = math.Round((p.Min+p.Step*math.Round((value-p.Min)/p.Step))*digits) / digits
	}
	return min(max(value, p.Min), p.Max)
}

// A declaration is a parameter's line in a file.
type declaration struct {
	Parameter
	file        string
	start, stop int
}

var (
	pragmaLine = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*pragma[ \t]+parameter\b(.*)$`)
	pragmaBody = regexp.MustCompile(`^\s+([A-Za-z_]\w*)\s+"([^"]*)"((?:\s+[^\s/]+){3,4})\s*(?://.*)?$`)
	comment    = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)
	version    = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*version\b.*$`)
)

// WithoutComments returns GLSL with blanks in place of its comments.
func WithoutComments(text string) string {
	return comment.ReplaceAllStringFunc(text, func(found string) string { return strings.Repeat(" ", len(found)) })
}

// readParameters notes those of one of the source's files.
func (s *Source) readParameters(file string) {
	text := s.Texts[file]
	if !strings.Contains(text, "pragma") {
		return
	}
	code := WithoutComments(text)
	for _, at := range pragmaLine.FindAllStringSubmatchIndex(text, -1) {
		if !strings.Contains(code[at[0]:at[2]], "#") {
			continue
		}
		p, err := parseParameter(text[at[2]:at[3]])
		if err != nil {
			s.faults = append(s.faults, s.faultAt(file, at[0], err.Error()))
			continue
		}
		s.declarations = append(s.declarations, declaration{p, file, at[0], at[1]})
	}
}

// parseParameter reads what follows "#pragma parameter". The step may be left out, as in RetroArch.
func parseParameter(text string) (Parameter, error) {
	parts := pragmaBody.FindStringSubmatch(text)
	if parts == nil {
		return Parameter{}, errors.New(`write it as #pragma parameter NAME "Label" DEFAULT MIN MAX STEP`)
	}
	p := Parameter{Name: parts[1], Label: parts[2]}
	numbers := []*float64{&p.Default, &p.Min, &p.Max, &p.Step}
	for i, word := range strings.Fields(parts[3]) {
		value, err := strconv.ParseFloat(word, 64)
		if err != nil || !(math.Abs(value) <= math.MaxFloat32) {
			return p, fmt.Errorf("parameter %s: %q is not a number", p.Name, word)
		}
		*numbers[i] = value
	}
	switch {
	case p.Default < p.Min || p.Default > p.Max:
		return p, fmt.Errorf("parameter %s: its default of %g is not from %g to %g", p.Name, p.Default, p.Min, p.Max)
	case p.Step < 0:
		return p, fmt.Errorf("parameter %s: its step of %g is below 0", p.Name, p.Step)
	}
	return p, nil
}

// HasParameters reports whether the source's programs read the block of parameters.
func (s *Source) HasParameters() bool { return len(s.declarations) > 0 }

// BindParameters gives each parameter of some targets a place in the block, and returns them in that order.
// Several files may declare one alike.
func BindParameters(targets []Target) (all []Parameter, faults Faults) {
	var sources []*Source
	first := map[string]declaration{}
	for _, t := range targets {
		if !t.HasParameters() || slices.Contains(sources, t.Source) {
			continue
		}
		sources = append(sources, t.Source)
		for _, d := range t.declarations {
			other, known := first[d.Name]
			switch {
			case known && other.Parameter != d.Parameter:
				message := fmt.Sprintf("parameter %s is declared otherwise in %s", d.Name, other.file)
				faults = append(faults, t.faultAt(d.file, d.start, message))
			case !known && len(first) == MostParameters:
				message := fmt.Sprintf("parameter %s is past the limit of %d", d.Name, MostParameters)
				return nil, Faults{t.faultAt(d.file, d.start, message)}
			case !known:
				first[d.Name] = d
			}
		}
	}
	names := slices.Sorted(maps.Keys(first))
	for _, name := range names {
		all = append(all, first[name].Parameter)
	}
	for _, s := range sources {
		s.bind(names)
	}
	return all, faults
}

// bind turns each declaration into a float that reads its place in the block. No line's number changes.
func (s *Source) bind(names []string) {
	s.rewritten = maps.Clone(s.Texts)
	key := s.Hash
	for i, d := range slices.Backward(s.declarations) {
		place := slices.Index(names, d.Name)
		code := fmt.Sprintf("float %s = re2dParameters[%d][%d];", d.Name, place/4, place%4)
		if slices.ContainsFunc(s.declarations[:i], func(earlier declaration) bool { return earlier.Name == d.Name }) {
			code = ""
		}
		text := s.rewritten[d.file]
		s.rewritten[d.file] = text[:d.start] + code + text[d.stop:]
		key += code
	}
	s.Hash = Hash([]byte(key))

	main := s.rewritten[s.Path]
	at := version.FindStringIndex(main)
	if at == nil {
		return // the compiler says what is wrong
	}
	set := 1
	if IsFragment(s.Path) {
		set = 3
	}
	const block = "\nlayout(set = %d, binding = %d) uniform Re2dParameters { vec4 re2dParameters[%d]; };\n#line %d"
	nextLine := 2 + strings.Count(main[:at[0]], "\n")
	added := fmt.Sprintf(block, set, ParameterBinding, MostParameters/4, nextLine)
	s.rewritten[s.Path] = main[:at[1]] + added + main[at[1]:]
}

// ForCompiler returns the texts that the compiler is to read.
func (s *Source) ForCompiler() map[string]string {
	if s.rewritten != nil {
		return s.rewritten
	}
	return s.Texts
}
