package stress

import (
	"fmt"
	"strings"
)

// A Hall is one room of 20 by 20 m with a grid of square columns and four lights that reach most of it:
// the hardest case for shadows from edges.
type Hall struct {
	Title         string
	Columns, Rows int
	Corner        [2]float64 // of the first column
	Pitch, Side   float64
	Lights        [4][2]float64
	Camera        string
}

// Halls are the halls by name.
var Halls = map[string]Hall{
	"pillars": {
		Title: "64 pillars", Columns: 8, Rows: 8, Corner: [2]float64{2, 2}, Pitch: 2.2, Side: 0.4,
		Lights: [4][2]float64{{3.3, 3.3}, {10, 5.6}, {5.5, 10}, {12, 12.1}},
		Camera: `{"x": 1.2, "y": 1.2, "h": 1.65, "yaw": 45, "pitch": -5}`,
	},
	"bars": {
		Title: "40 bars", Columns: 40, Rows: 1, Corner: [2]float64{0.2, 4}, Pitch: 0.49, Side: 0.08,
		Lights: [4][2]float64{{6, 2.5}, {9, 2}, {12, 2.6}, {14, 1.5}},
		Camera: `{"x": 10, "y": 14, "h": 1.65, "yaw": 180, "pitch": -10}`,
	},
}

// Files returns the scene's folder. It takes its picture from final_acceptance, beside it.
func (h Hall) Files() map[string][]byte {
	const project = `{"title": %q, "path": [{"time": 0, "camera": %s}, {"time": 4, "camera": %[2]s}]}`
	return map[string][]byte{
		"works.re2dmap": h.plan(),
		"main.js":       Spec{}.script(),
		"project.json":  fmt.Appendf(nil, project, h.Title, h.Camera),
	}
}

const hallPlan = `{
  "version": 2,
  "start": %s,
  "materials": {"concrete": {"albedo": "%sconcrete.png", "size": [2, 2], "filter": "nearest"}},
  "rooms": [{"id": "hall", "polygon": %s, "floor": 0, "ceiling": 4, "material": "concrete", "light": 0.2}],
  "solids": [%s],
  "lights": [%s]
}
`

func (h Hall) plan() []byte {
	var solids, lights section
	for column := range h.Columns {
		for row := range h.Rows {
			polygon := box(h.Corner[0]+h.Pitch*float64(column), h.Corner[1]+h.Pitch*float64(row), h.Side, h.Side)
			solids.add(`{"polygon": %s, "bottom": 0, "top": 4, "material": "concrete"}`, polygon)
		}
	}
	for i, at := range h.Lights {
		lights.add(`{"x": %g, "y": %g, "h": 2.2, "radius": 16, "intensity": 0.7, "color": %q}`, at[0], at[1], colors[i])
	}
	outline := box(0, 0, 20, 20)
	return fmt.Appendf(nil, hallPlan, h.Camera, art, outline, strings.Join(solids, ","), strings.Join(lights, ","))
}
