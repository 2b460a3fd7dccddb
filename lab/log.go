package lab

import (
	"fmt"
	"io"
	"slices"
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

type log struct {
	out   io.Writer
	lines []Line
	count int
	said  map[string]bool
}

// Log returns the latest lines of the log, oldest first. A later call on the Lab may reuse the slice.
func (l *Lab) Log() []Line { return l.log.lines }

// Logf adds a line to the log.
func (l *Lab) Logf(level Level, format string, args ...any) {
	l.log.add(l.frame, level, fmt.Sprintf(format, args...))
}

func (g *log) add(frame int, level Level, text string) {
	if g.out != nil {
		fmt.Fprintln(g.out, text)
	}
	if len(text) > longestLine {
		text = fmt.Sprintf("%.*s…", longestLine/4, text)
	}
	if len(g.lines) == 2*keptLines {
		g.lines = slices.Delete(g.lines, 0, keptLines)
	}
	g.count++
	g.lines = append(g.lines, Line{g.count, frame, level, text})
}

// once adds a line that a script or a budget could otherwise cause in every frame.
func (g *log) once(frame int, level Level, text string) {
	if g.said == nil || len(g.said) > keptLines {
		g.said = map[string]bool{}
	}
	if !g.said[text] {
		g.said[text] = true
		g.add(frame, level, text)
	}
}
