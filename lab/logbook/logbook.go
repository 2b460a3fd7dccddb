// Package logbook keeps a scene's log and its list of problems.
package logbook

import (
	"fmt"
	"io"
	"slices"

	"re2dlab/world/jsonc"
)

// A Level is how serious a line of the log is.
type Level int

// The levels.
const (
	Info Level = iota
	Warning
	Error
)

// A Line is one entry of the log. Its text may come from the scene, and may hold anything.
type Line struct {
	Number int // counts all lines ever logged, from 1
	Frame  int
	Level  Level
	Text   string
}

// The log keeps at least keptLines, each of at most longestLine bytes.
const (
	keptLines   = 2000
	longestLine = 16 << 10
)

// A Log is the latest lines that a scene has caused. The zero value is ready.
type Log struct {
	Out   io.Writer // if set, it gets every line too
	Frame int       // the frame that new lines belong to

	lines []Line
	count int
	said  map[string]bool
}

// Lines returns the latest lines, oldest first. A later call may reuse the slice.
func (g *Log) Lines() []Line { return g.lines }

// Printf adds a line.
func (g *Log) Printf(level Level, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if g.Out != nil {
		fmt.Fprintln(g.Out, text)
	}
	if len(text) > longestLine {
		text = fmt.Sprintf("%.*s…", longestLine/4, text)
	}
	if len(g.lines) == 2*keptLines {
		g.lines = slices.Delete(g.lines, 0, keptLines)
	}
	g.count++
	g.lines = append(g.lines, Line{g.count, g.Frame, level, text})
}

// WarnOnce adds a warning that a script or a budget could otherwise cause in every frame.
func (g *Log) WarnOnce(text string) {
	if g.said == nil || len(g.said) > keptLines {
		g.said = map[string]bool{}
	}
	if !g.said[text] {
		g.said[text] = true
		g.Printf(Warning, "%s", text)
	}
}

// Problem adds a line for a problem.
func (g *Log) Problem(p jsonc.Problem) {
	level := Error
	if p.Warning {
		level = Warning
	}
	g.Printf(level, "%s", p)
}
