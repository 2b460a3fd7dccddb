package main

import (
	"fmt"
	"strings"
	"testing"
)

// entries joins count entries of a list, each made from its number.
func entries(count int, entry func(n int) string) string {
	var list strings.Builder
	for n := range count {
		list.WriteString(entry(n) + ",\n")
	}
	return list.String()
}

func rectangle(left, near, right, far float64) string {
	return fmt.Sprintf(`"polygon": [[%v,%v], [%[3]v,%[2]v], [%[3]v,%[4]v], [%[1]v,%[4]v]]`, left, near, right, far)
}

func storey(stack string, n int, outline string) string {
	return fmt.Sprintf(`{"id": "%s%d", %s, "floor": %d, "ceiling": %d}`, stack, n, outline, 3*n, 3*n+2)
}

func TestTooManyCellsAreRefusedUnderACap(t *testing.T) {
	u := newUser(t).capped()
	hall := `"id": "hall", ` + rectangle(0, 0, 2200, 2200)
	beams := entries(1100, func(n int) string {
		at := float64(n + 1)
		return fmt.Sprintf(`{%s, "bottom": 1, "top": 1.2}, {%s, "bottom": 2, "top": 2.2}`,
			rectangle(at, 1, at+0.5, 2199), rectangle(1, at, 2199, at+0.5))
	})
	const crossedStairs = `"floor": {"from": 0, "to": 1, "along": [[0,0], [2200,0]], "steps": 10000},
		"ceiling": {"from": 3, "to": 4, "along": [[0,0], [0,2200]], "steps": 10000}`
	for _, text := range []string{
		`{"rooms": [{` + hall + `, "floor": 0, "ceiling": 4}], "solids": [` + beams + `]}`,
		`{"rooms": [{` + hall + `, ` + crossedStairs + `}]}`,
	} {
		u.write("m.re2dmap", text)
		u.run("compile m.re2dmap", badInput, "more than the limit of 4000000 cells")
	}
}

// Storeys of different widths make many cells, each with most of the storeys.
func TestTooManyStoreysAreRefusedUnderACap(t *testing.T) {
	u := newUser(t).capped()
	rooms := entries(5000, func(n int) string { return storey("r", n, rectangle(0, 0, 9+float64(n)/8, 9)) })
	u.write("m.re2dmap", `{"rooms": [`+rooms+`]}`)
	u.run("compile m.re2dmap", badInput, "more than the limit of 8000000 times")
	rooms = entries(5000, func(n int) string { return storey("r", n, rectangle(0, 0, 9+float64(n%50), 9)) })
	u.write("m.re2dmap", `{"rooms": [`+rooms+`]}`)
	u.run("compile m.re2dmap", badInput, "more than the limit of 4096 spans")
}

func TestTooManyWholeRoomsAreRefusedUnderACap(t *testing.T) {
	u := newUser(t).capped()
	room := storey("r", 0, rectangle(0, 0, 9, 9)) + ","
	u.write("m.re2dmap", `{"rooms": [`+strings.Repeat(room, 1_000_001)+`]}`)
	u.run("compile m.re2dmap", badInput, "rooms has 1000001 entries; the limit is 1000000")
}

// Two stacks at the limit, with a door, a ramp and a light on every storey.
func TestTheTallestTowerIsDrawnUnderACap(t *testing.T) {
	u := newUser(t).withGPU().capped()
	const storeys = 4096
	rooms := entries(storeys, func(n int) string {
		ramp := fmt.Sprintf(`{"id": "b%d", %s, "floor": {"a": 0.05, "c": %d}, "ceiling": %d}`,
			n, rectangle(10, 0, 14, 9), 3*n, 3*n+2)
		return storey("a", n, rectangle(0, 0, 9, 9)) + "," + storey("d", n, rectangle(9, 3, 10, 5)) + "," + ramp
	})
	doors := entries(storeys, func(n int) string {
		return fmt.Sprintf(`{"id": "door%d", "kind": "door", "room": "d%[1]d", "start": 1}`, n)
	})
	lights := entries(storeys, func(n int) string { return fmt.Sprintf(`{"x": 7, "y": 4, "h": %d}`, 3*n+1) })
	u.write("m.re2dmap", `{"lenient": true, "rooms": [`+rooms+`], "movers": [`+doors+`], "lights": [`+lights+`]}`)
	u.run("shot m.re2dmap -o a.png --width 160 --height 90", 0)
}
