package compiler

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"re2dlab/shaders/internal/catalog"
)

// Fit reports what edited programs read that nothing gives them. The built-in
// programs stand for what the Go code binds; reading less than they do is fine.
func Fit(targets []catalog.Target, edited, builtIn catalog.Programs) (faults catalog.Faults) {
	modules := map[string]module{}
	for name, p := range edited {
		modules[name] = readModule(p.SPIRV)
	}
	for _, t := range targets {
		m := modules[t.Name]
		if catalog.IsFragment(t.Name) {
			faults = append(faults, fitVaryings(t, modules)...)
		}
		if edited[t.Name] == builtIn[t.Name] {
			continue
		}
		bound := readModule(builtIn[t.Name].SPIRV)
		for _, d := range m.descriptors {
			if t.HasParameters() && d.kind == uniformBuffer && d.binding == catalog.ParameterBinding {
				continue
			}
			if cause := misfit(d, bound.descriptors); cause != "" {
				const format = `%s; to change what is bound, change the Go code, run "make shaders" and build again`
				faults = append(faults, d.fault(t, format, cause))
			}
		}
		if !catalog.IsFragment(t.Name) {
			faults = append(faults, unfed(t, m.inputs, bound.inputs, "vertex buffer")...)
		}
	}
	return faults
}

func misfit(d descriptor, bound []descriptor) string {
	sameSlot := func(b descriptor) bool { return b.set == d.set && b.binding == d.binding && b.kind == d.kind }
	i := slices.IndexFunc(bound, sameSlot)
	if i < 0 {
		return fmt.Sprintf("re2dlab binds no %s at set %d, binding %d", d.kind, d.set, d.binding)
	}
	written := bound[i].fields
	for _, f := range d.fields {
		// A field may be renamed, but one that keeps its name must keep its place.
		j := slices.IndexFunc(written, func(w field) bool { return w.name == f.name })
		if j < 0 {
			j = slices.IndexFunc(written, func(w field) bool { return w.offset == f.offset })
		}
		switch {
		case j < 0:
			return fmt.Sprintf("re2dlab writes nothing for %s, at byte %d of this %s", f.name, f.offset, d.kind)
		case written[j].offset != f.offset:
			const format = "%s is at byte %d of this %s, but re2dlab writes it at %d"
			return fmt.Sprintf(format, f.name, f.offset, d.kind, written[j].offset)
		case written[j].typ != f.typ:
			return fmt.Sprintf("%s is %s, but re2dlab binds %s", f.name, f.typ, written[j].typ)
		}
	}
	return ""
}

// fitVaryings wants some vertex shader to write all that a fragment shader
// reads: one of the same stem or, where there is none, the one that covers the screen.
func fitVaryings(t catalog.Target, modules map[string]module) (fewest catalog.Faults) {
	partners := slices.DeleteFunc(slices.Sorted(maps.Keys(modules)), func(name string) bool {
		return catalog.IsFragment(name) || catalog.Stem(name) != catalog.Stem(t.Name)
	})
	if len(partners) == 0 {
		partners = []string{"screen.vert"}
	}
	for i, name := range partners {
		faults := unfed(t, modules[t.Name].inputs, modules[name].outputs, "output of "+catalog.SourceOf(name))
		if i == 0 || len(faults) < len(fewest) {
			fewest = faults
		}
	}
	return fewest
}

func unfed(t catalog.Target, inputs, given map[int]field, giver string) (faults catalog.Faults) {
	for location, in := range inputs {
		if given[location].typ != in.typ {
			faults = append(faults, t.FaultWhere(regexp.MustCompile(`\b`+regexp.QuoteMeta(in.name)+`\s*[;\[]`),
				fmt.Sprintf("no %s gives %s %s at location %d", giver, in.typ, in.name, location)))
		}
	}
	return faults
}
