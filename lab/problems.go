package lab

import (
	"slices"
	"strings"

	"re2dlab/lab/internal/files"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

const maxProblems = 2000

// Problems returns the present errors and warnings: of the files that could not be reloaded, and
// then of the running scene.
func (l *Lab) Problems() jsonc.Problems {
	if l.faults == nil {
		return l.problems
	}
	all := slices.Clone(l.faults)
	for _, p := range l.problems {
		if !slices.Contains(l.faults, p) {
			all = append(all, p)
		}
	}
	return all
}

// PlaceOf returns the polygon, segment or point of the plan that a problem in a map is about, as
// the file now has it, or nil.
func (l *Lab) PlaceOf(p jsonc.Problem) []world.Vec2 {
	if p.Line == 0 || !slices.Contains(l.reads.Names(files.Map), p.File) {
		return nil
	}
	if l.places == nil {
		l.places = map[string]*files.Places{}
	}
	if l.places[p.File] == nil {
		data, _ := l.scene.ReadFile(p.File) // without it, nothing has a place
		l.places[p.File] = files.FindPlaces(data)
	}
	return l.places[p.File].At(p.Line, p.Column)
}

// report adds problems to the list and to the log.
func (l *Lab) report(problems jsonc.Problems) {
	for _, p := range problems {
		if !slices.Contains(l.problems, p) && len(l.problems) < maxProblems {
			l.problems = append(l.problems, p)
			l.logProblem(p)
		}
	}
}

func (l *Lab) withdraw(problems jsonc.Problems) {
	l.problems = slices.DeleteFunc(slices.Clone(l.problems), func(p jsonc.Problem) bool { return slices.Contains(problems, p) })
}

func (l *Lab) logProblem(p jsonc.Problem) {
	level := Error
	if p.Warning {
		level = Warning
	}
	l.log.add(l.frame, level, p.String())
}

// reportScript reports a script's failure.
func (l *Lab) reportScript(err error) {
	for _, p := range l.unthrown(err) {
		if p.File == "" && l.scene.bareMap == "" && !slices.Contains(l.thrown, p) {
			p.File = l.scene.main()
		}
		l.report(jsonc.Problems{p})
	}
}

// unthrown returns the problems of a script's failure. One that is only a file's problems, thrown
// on by the call that loaded the file, gives way to those.
func (l *Lab) unthrown(err error) (problems jsonc.Problems) {
	for _, p := range files.Problems(err) {
		if l.thrown != nil && strings.HasSuffix(p.Message, l.thrown.Error()) {
			problems = append(problems, l.thrown...)
		} else {
			problems = append(problems, p)
		}
	}
	return problems
}

// fromScript reports whether a problem is an error of the script, or of a file that it asked for.
func (l *Lab) fromScript(p jsonc.Problem) bool {
	return !p.Warning && !slices.Contains(l.project.problems, p)
}

func (l *Lab) scriptFailed() bool { return slices.ContainsFunc(l.problems, l.fromScript) }
