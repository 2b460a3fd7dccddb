// Command testlog turns the output of "go test -json" back into go test's usual lines, and writes
// to a file which tests were skipped and why. Go itself tells of a skip only among all of -v's lines.
//
//	go test -json ./... | go run ./internal/testlog out/skipped.txt
//
// It leaves the verdict to go test's exit code, so the shell needs pipefail.
package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go test -json PACKAGES | testlog SKIPPED.txt")
		os.Exit(2)
	}
	summary, err := replay(os.Stdin, os.Stdout)
	if err == nil {
		err = os.WriteFile(os.Args[1], []byte(summary), 0o666)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "testlog:", err)
		os.Exit(2)
	}
}

// An event is a line of "go test -json". Test is empty in those about a whole package.
type event struct{ Action, Package, Test, Output string }

// A log holds back each package's output until it is known which of it matters.
type log struct {
	out     io.Writer
	pending map[string][]event  // by package: its own output, and that of tests that failed or still run
	skipped map[string][]string // the tests, by reason
}

var (
	progressLine = regexp.MustCompile(`^=== (RUN|PAUSE|CONT|NAME) `)
	// A message of t.Log or t.Skip begins with its file and line.
	messageLine = regexp.MustCompile(`^\s+\S+\.go:\d+: (.+)`)
)

// replay copies events to out as text, and returns the summary of skipped tests.
func replay(events io.Reader, out io.Writer) (summary string, err error) {
	l := log{out: out, pending: map[string][]event{}, skipped: map[string][]string{}}
	lines := bufio.NewReader(events)
	for err == nil {
		var line []byte
		line, err = lines.ReadBytes('\n')
		var e event
		if json.Unmarshal(line, &e) != nil || e.Action == "" {
			fmt.Fprintf(out, "%s", line) // from the go command, or from what wraps it
			continue
		}
		l.take(e)
	}
	for _, name := range slices.Sorted(maps.Keys(l.pending)) { // the run was cut short
		l.print(l.pending[name])
	}
	if !errors.Is(err, io.EOF) {
		return "", err
	}
	return l.summary(), nil
}

func (l *log) take(e event) {
	pending := l.pending[e.Package]
	switch e.Action {
	case "build-output":
		fmt.Fprint(l.out, e.Output)
	case "output":
		if !progressLine.MatchString(e.Output) {
			l.pending[e.Package] = append(pending, e)
		}
	case "pass", "skip":
		if e.Test == "" {
			l.print(pending[max(len(pending)-1, 0):]) // the line "ok" or "?"
			delete(l.pending, e.Package)
			return
		}
		if e.Action == "skip" {
			reason := lastMessage(pending, e.Test)
			l.skipped[reason] = append(l.skipped[reason], e.Package+" "+e.Test)
		}
		l.pending[e.Package] = slices.DeleteFunc(pending, func(p event) bool { return p.Test == e.Test })
	case "fail":
		if e.Test == "" {
			l.print(pending)
			delete(l.pending, e.Package)
		}
	}
}

func (l *log) print(events []event) {
	for _, e := range events {
		fmt.Fprint(l.out, e.Output)
	}
}

// lastMessage returns the first line of the last thing that a test said.
func lastMessage(output []event, test string) string {
	for _, e := range slices.Backward(output) {
		if message := messageLine.FindStringSubmatch(e.Output); message != nil && e.Test == test {
			return message[1]
		}
	}
	return "no reason given"
}

func (l *log) summary() string {
	if len(l.skipped) == 0 {
		return "No test was skipped.\n"
	}
	var text strings.Builder
	for _, reason := range slices.Sorted(maps.Keys(l.skipped)) {
		fmt.Fprintf(&text, "SKIPPED (%s):\n", reason)
		for _, test := range slices.Sorted(slices.Values(l.skipped[reason])) {
			fmt.Fprintf(&text, "    %s\n", test)
		}
	}
	return text.String()
}
