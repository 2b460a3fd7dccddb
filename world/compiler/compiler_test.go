package compiler

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"testing"

	"re2dlab/world/internal/maptest"
)

var update = flag.Bool("update", false, "rewrite docs/re2dmap.schema.json")

func TestSchemaIsCurrent(t *testing.T) {
	const name = "../../docs/re2dmap.schema.json"
	want, err := Schema()
	if err == nil && *update {
		err = os.WriteFile(name, want, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(name); err != nil || !bytes.Equal(got, want) {
		t.Errorf("%s is stale (%v); run `go test ./world/compiler -run Schema -update`", name, err)
	}
}

func TestManualsExampleCompiles(t *testing.T) {
	manual, err := os.ReadFile("../../docs/maps.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := bytes.Cut(manual, []byte("```jsonc"))
	example, _, _ = bytes.Cut(example, []byte("```"))
	if _, problems := Compile(maptest.Files{"m": string(example)}, "m"); len(problems) > 0 {
		t.Error(problems)
	}
}

// FuzzCompile finds maps that make the compiler panic, which it does rather than return a broken world.
func FuzzCompile(f *testing.F) {
	hall, err := os.ReadFile("../testdata/hall.re2dmap")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(hall))
	f.Add(string(maptest.Random(1, 1, 1).Text()))
	f.Fuzz(func(t *testing.T, text string) {
		if w, problems := Compile(maptest.Files{"m": text}, "m"); (w == nil) != (problems.Err() != nil) {
			t.Errorf("there must be a world exactly when there is no error: %v", problems)
		}
	})
}

func BenchmarkCompile(b *testing.B) {
	for _, side := range []int{5, 17, 52} {
		m := maptest.Random(1, side, side)
		files, edges := maptest.Files{"m": string(m.Text())}, len(m.Walls)
		for _, r := range m.Rooms {
			edges += len(r.Polygon)
		}
		for _, s := range m.Solids {
			edges += len(s.Polygon)
		}
		b.Run(fmt.Sprint("edges=", edges), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				w, problems := Compile(files, "m")
				if w == nil {
					b.Fatal(problems)
				}
				b.ReportMetric(float64(len(w.Cells)), "cells")
			}
		})
	}
}
