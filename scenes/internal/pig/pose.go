package pig

import "math"

type pose struct {
	armed  bool
	stride float64 // -1 to 1: how far the right foot is ahead
	lift   float64 // -1 to 1: how high the right foot is carried, or the left when negative
	bob    float64 // metres
	recoil float64 // 0 to 1
	frown  float64 // 0 to 1
	flop   float64 // degrees that the ears droop
	wag    float64 // degrees that the tail swings
}

type motion struct {
	Poses []int   `json:"poses"`
	FPS   float64 `json:"fps"`
	Loop  *bool   `json:"loop,omitempty"`
}

var (
	poses = []pose{
		{wag: 12},
		{bob: -0.014, flop: 6, wag: -12},
		walking(0), walking(1), walking(2), walking(3),
		{armed: true, frown: 0.6, wag: 10},
		{armed: true, frown: 0.6, bob: -0.012, flop: 5, wag: -10},
		{armed: true, frown: 1, recoil: 1, flop: -10},
	}
	motions = map[string]motion{
		"idle": {Poses: []int{0, 1}, FPS: 2},
		"walk": {Poses: []int{2, 3, 4, 5}, FPS: 6},
		"gun":  {Poses: []int{6, 7}, FPS: 2},
		"fire": {Poses: []int{8, 6}, FPS: 12, Loop: new(false)},
	}
)

// walking returns one of the four poses of the walk.
func walking(i int) pose {
	sin, cos := math.Sincos(float64(i) * math.Pi / 2)
	return pose{stride: sin, lift: cos, bob: 0.035*cos*cos - 0.025, flop: 12 * sin * sin, wag: 25 * sin}
}

// trunk has its origin in the middle of the belly.
func (p pose) trunk() joint {
	j := root.at(-0.018*p.lift, -0.02*p.recoil, 0.6+p.bob).roll(-3 * p.lift).pitch(4 * p.recoil)
	if p.armed {
		return j.yaw(33)
	}
	return j.yaw(6 * p.stride)
}

// head keeps facing forward however the trunk twists.
func (p pose) head() joint {
	j := root
	j.origin = p.trunk().model(v(0, 0.03, 0.56))
	return j.roll(-2 * p.lift).pitch(4 * p.recoil)
}

// foot has its origin on the sole; side is 1 for the right and -1 for the left.
func (p pose) foot(side float64) joint {
	if p.armed {
		return root.at(0.19*side, -0.09*side, 0).yaw(12 + 16*side)
	}
	raised := max(0, p.lift*side)
	return root.at(0.165*side, 0.18*p.stride*side, 0.1*raised).yaw(10 * side).pitch(-12 * raised)
}

func (p pose) rifle() joint {
	return root.at(0.285, 0.3-0.06*p.recoil, 0.85+p.bob).pitch(6 * p.recoil)
}

// arm returns the elbow and the hand in model space.
func (p pose) arm(side float64) (elbow, hand vec) {
	trunk := p.trunk()
	switch {
	case !p.armed:
		swing := trunk.at(0.27*side, 0, 0.25).pitch(-28 * p.stride * side)
		return swing.model(v(0.135*side, -0.01, -0.16)), swing.model(v(0.17*side, 0.08, -0.35))
	case side > 0:
		return trunk.model(v(0.34, 0.26, 0.06)), p.rifle().model(grip)
	}
	return trunk.model(v(-0.24, 0.33, 0.16)), p.rifle().model(foregrip)
}
