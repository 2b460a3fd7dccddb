package engine

import (
	"fmt"
	"testing"
)

// An idle is a host whose operations do nothing.
type idle struct{ oneFile }

func (*idle) Call(string, []byte, string) (any, error) { return nil, nil }

func startIdle(b *testing.B, source string) *Engine {
	b.Helper()
	e, err := New(&idle{oneFile{source: source}})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(e.Close)
	if err := e.Start("main.js"); err != nil {
		b.Fatal(err)
	}
	return e
}

func BenchmarkCallFromScript(b *testing.B) {
	const calls = 1000
	e := startIdle(b, fmt.Sprintf(`$.update(() => { for (let i = 0; i < %d; i++) $.time(); });`, calls))
	for b.Loop() {
		if err := e.Update(0); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*calls), "ns/call")
}

func BenchmarkEmptyUpdate(b *testing.B) {
	e := startIdle(b, `$.update(() => {});`)
	for b.Loop() {
		if err := e.Update(0); err != nil {
			b.Fatal(err)
		}
	}
}
