// Package world owns the model of a 2.5D level and every question that can be asked of it
// without a GPU.
//
// A [World] is what the compiler made: a BSP of the XY plane whose leaves are convex cells,
// each holding vertical spans of air, joined by portals and bounded by surfaces. It never
// changes. A [State] is the little that moves in it, and answers the queries:
//
//	w, _ := world.Decode("lab.re2dworld", data)
//	s := world.NewState(w)
//	hit, ok := s.Raycast(world.Vec3{X: 1, Y: 1, H: 1.6}, world.Vec3{X: 9, Y: 1, H: 1.6})
//
// A [Sight] finds what an eye can see or a light can reach. Units are metres, seconds and
// degrees; X is east, Y north and H up.
package world
