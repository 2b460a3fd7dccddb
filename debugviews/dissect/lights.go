package dissect

import (
	"cmp"
	"image"
	"slices"

	"re2dlab/renderer"
	"re2dlab/world"
)

// A Light is a dynamic light in use. Its times are what the frame gains without it.
type Light struct {
	ID     string `json:"id"`
	Pixels int    `json:"pixels"` // of the opaque and cut-out things, that some of it reaches
	// Timed is false past MostTimedLights, and the times are then 0.
	Timed bool `json:"timed"`
	Timing
	// CPUMS is for a frame in which the light has moved, so that no cache holds its shadows.
	CPUMS float64 `json:"cpu_ms"`

	index int // in State.Lights
}

// MostTimedLights is how many lights are timed: those with the most pixels.
const MostTimedLights = 32

func (m *measurer) timeLights() []Light {
	lights := m.countPixels()
	slices.SortStableFunc(lights, func(a, b Light) int { return cmp.Compare(b.Pixels, a.Pixels) })
	timed := lights[:min(len(lights), MostTimedLights)]
	for i := range timed {
		m.timeLight(&timed[i])
	}
	slices.SortStableFunc(timed, func(a, b Light) int { return cmp.Compare(b.GPUMS, a.GPUMS) })
	return lights
}

// countPixels returns the lights in use.
func (m *measurer) countPixels() []Light {
	lights := []Light{}
	probe := m.frame
	probe.View = renderer.View{Channel: renderer.Shadow}
	for m.err == nil {
		var found *renderer.Inspection
		found, m.err = m.renderer.Inspect(&probe, image.Rect(0, 0, probe.Width, probe.Height))
		if m.err != nil {
			break
		}
		rest := found.Lights[len(lights):]
		for n, l := range rest[:min(len(rest), renderer.ProbedLights)] {
			light := Light{ID: probe.State.Lights[l.Index].ID, index: l.Index}
			for _, value := range found.Values {
				if some, _ := value.Arrival(n); some {
					light.Pixels++
				}
			}
			lights = append(lights, light)
		}
		if len(lights) == len(found.Lights) {
			break
		}
		probe.View.FirstProbed = len(lights)
	}
	return lights
}

func (m *measurer) timeLight(l *Light) {
	without := m.changed(l.index, func(light *world.Light) { light.Intensity = 0 })
	shades := func(pass string) bool { return pass == "scene" || pass == "view" || pass == "values" }
	m.replay(&without, shades) // it may need other pipelines
	var gpu, cpu []float64
	for round := range m.Rounds {
		// Whichever is drawn first may gain or lose by that, so they take turns.
		if round%2 == 0 {
			gpu = append(gpu, m.replay(&m.frame, shades).GPUMS-m.replay(&without, shades).GPUMS)
		} else {
			gpu = append(gpu, -m.replay(&without, shades).GPUMS+m.replay(&m.frame, shades).GPUMS)
		}
		cpu = append(cpu, m.lightingMS(m.nudged(l.index, round), &without))
	}
	l.Timed = true
	l.Timing = timingOf(gpu)
	l.CPUMS = quantile(cpu, 0.5)
}

// lightingMS returns how much more the CPU spends on the lights of one frame than on those of another.
func (m *measurer) lightingMS(f, base *renderer.Frame) float64 {
	before := m.replay(base, none)
	after := m.replay(f, none)
	return after.LightCullMS + after.ShadowMS - before.LightCullMS - before.ShadowMS
}

// nudged returns the frame with a light moved and turned by too little to see, and otherwise in each round.
func (m *measurer) nudged(index, round int) *renderer.Frame {
	step := 1e-6 * float64(round+1)
	return new(m.changed(index, func(light *world.Light) {
		light.At.H += step
		light.Yaw += step
	}))
}

func (m *measurer) changed(index int, change func(*world.Light)) renderer.Frame {
	f := m.frame
	f.State = f.State.Clone()
	change(&f.State.Lights[index])
	return f
}
