package world_test

import (
	"fmt"

	"re2dlab/world"
	"re2dlab/world/compiler"
)

// mapText is a folder that holds one map and no pictures.
type mapText string

func (m mapText) ReadFile(string) ([]byte, error) { return []byte(m), nil }
func (mapText) Check(name string) error           { return fmt.Errorf("there is no %s", name) }

// This opens a door, and casts a ray at it as it rises.
func Example() {
	files := mapText(`{
		"rooms": [
			{"id": "hall", "polygon": [[0,0], [6,0], [6,4], [0,4]], "floor": 0, "ceiling": 3},
			{"id": "gate", "polygon": [[6,1], [7,1], [7,3], [6,3]], "floor": 0, "ceiling": 2},
			{"id": "yard", "polygon": [[7,0], [12,0], [12,4], [7,4]], "floor": 0, "ceiling": 3}],
		"movers": [{"id": "red", "kind": "door", "room": "gate"}]}`)
	w, problems := compiler.Compile(files, "lab.re2dmap")
	if err := problems.Err(); err != nil {
		fmt.Println(err)
		return
	}
	s := world.NewState(w)
	eye, east := world.Vec3{X: 1, Y: 2, H: 1.5}, world.Vec3{X: 20, Y: 2, H: 1.5}
	s.Move(0, 1, 1) // the door, to fully open, in a second
	for range 3 {
		hit, _ := s.Raycast(eye, east)
		surface := w.Surfaces[hit.Surface]
		fmt.Printf("%.1f s: %s of %s, %.0f m away\n", s.Time, surface.Kind, w.Parts[surface.Part].ID, hit.Distance)
		s.Advance(0.5)
	}
	// Output:
	// 0.0 s: wall of gate, 5 m away
	// 0.5 s: wall of gate, 5 m away
	// 1.0 s: wall of yard, 11 m away
}
