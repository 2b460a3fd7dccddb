package scenetest

import (
	"math/rand/v2"

	"re2dlab/world"
	"re2dlab/world/sample"
)

// ScatterLights adds a sun, and lamps at seeded places: mostly in the air, and some on walls and corners.
// One in four is a spot, and one in eight has no shadows.
func ScatterLights(s *world.State, random *rand.Rand, lamps int) {
	colors := [...]world.Color{world.White, {R: 255, G: 96, B: 64}, {R: 96, G: 160, B: 255}}
	for i := range lamps + 1 {
		place, _ := sample.Pose(s.Clone(), random)
		l := world.NewLight()
		l.Key = s.NewKey()
		l.At = world.Vec3{X: place.X, Y: place.Y, H: place.H}
		l.Yaw, l.Pitch = place.Yaw, place.Pitch
		l.Radius = 2 + 12*random.Float64()
		l.Intensity = 0.1 + random.Float64()
		l.Color = colors[i%len(colors)]
		l.Shadow = i%8 != 7
		if i == 0 {
			l.Sun = true
			l.Yaw = [...]float64{l.Yaw, l.Yaw, 90, 45}[random.IntN(4)]
			l.Pitch = [...]float64{-5 - 80*random.Float64(), -10 - 40*random.Float64(), -45, -90}[random.IntN(4)]
		} else if i%4 == 1 {
			l.Cone = [...]float64{10, 40, 90, 200}[random.IntN(4)]
		}
		s.Lights = append(s.Lights, l)
	}
}
