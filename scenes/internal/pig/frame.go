package pig

import (
	"math"

	"re2dlab/scenes/internal/paint"
)

const (
	samples   = 2      // a pixel, on each axis
	tolerance = 0.0006 // metres; a twentieth of a pixel
	maxSteps  = 80
	apron     = 2 // pixels by which the maps reach past the silhouette, for filtering
)

// A view is an orthographic camera aimed at the frame's centre.
type view struct{ right, up, toward vec }

func newView(direction int, elevation float64) view {
	sinA, cosA := math.Sincos(2 * math.Pi * float64(direction) / directions)
	sinE, cosE := math.Sincos(elevation * math.Pi / 180)
	toward, right := v(sinA*cosE, cosA*cosE, sinE), v(-cosA, sinA, 0)
	return view{right, toward.cross(right), toward}
}

// point returns the model point at a position in the frame, depth metres nearer than its centre.
func (w view) point(x, y, depth float64) vec {
	across, up := (x/frameSide-0.5)*frameMetres, (0.5-y/frameSide)*frameMetres
	return v(0, 0, centreHeight).add(w.right.scale(across)).add(w.up.scale(up)).add(w.toward.scale(depth))
}

type pixel struct {
	valid    bool // covered, or in the apron
	coverage float64
	color    paint.RGB
	normal   vec // right, up, toward
	depth    float64
}

type frame [frameSide][frameSide]pixel

// bakeFrame renders the frame with the given number.
func bakeFrame(number int) *frame {
	w := newView(number%directions, elevations[number/directions%len(elevations)])
	t := tracer{view: w, whole: build(poses[number/directions/len(elevations)])}
	out := new(frame)
	for y := range frameSide {
		for x := range frameSide {
			out[y][x] = t.pixel(float64(x), float64(y))
		}
	}
	for range apron {
		out.extend()
	}
	return out
}

type tracer struct {
	view
	whole       figure
	onRay, near figure // scratch
}

// cull keeps in onRay the parts that a pixel can see, and returns the range of depth that holds them.
func (t *tracer) cull(x, y float64) (front, back float64) {
	centre := t.point(x+0.5, y+0.5, 0)
	t.onRay, front, back = t.onRay[:0], -depthRange, depthRange
	for _, part := range t.whole {
		d, r := part.centre.sub(centre), part.radius+frameMetres/frameSide
		depth := d.dot(t.toward)
		if chord := r*r - d.dot(d) + depth*depth; chord > 0 {
			chord = math.Sqrt(chord)
			t.onRay, front, back = append(t.onRay, part), max(front, depth+chord), min(back, depth-chord)
		}
	}
	return front, back
}

// march steps away from the viewer until a surface is within reach. The part is nil on a miss.
func (t *tracer) march(origin vec, depth, back, reach float64) (float64, *part) {
	for i := 0; i < maxSteps && depth > back; i++ {
		d, part := t.onRay.distance(origin.add(t.toward.scale(depth)))
		if d < reach {
			return depth, part
		}
		depth -= d
	}
	return 0, nil
}

// pixel averages colour over its samples but takes depth and normal from one
// surface, since a mean across an overlap would lie on neither.
func (t *tracer) pixel(x, y float64) pixel {
	const sameSurface = 0.04 // metres
	front, back := t.cull(x, y)
	// One fat ray crosses the empty space for all the samples.
	front, first := t.march(t.point(x+0.5, y+0.5, 0), front, back, frameMetres/frameSide/2)
	if first == nil {
		return pixel{}
	}
	front += frameMetres / frameSide / 2
	var depths [samples * samples]float64
	var points [samples * samples]vec
	var color paint.RGB
	hits, nearest := 0, 0
	for s := range samples * samples {
		origin := t.point(x+(float64(s%samples)+0.5)/samples, y+(float64(s/samples)+0.5)/samples, 0)
		depth, part := t.march(origin, front, back, tolerance)
		if part == nil {
			continue
		}
		depths[hits], points[hits] = depth, origin.add(t.toward.scale(depth))
		color = color.Add(part.coat(part.joint.local(points[hits])))
		if depth > depths[nearest] {
			nearest = hits
		}
		hits++
	}
	if hits == 0 {
		return pixel{}
	}
	var sum vec
	count := 0.0
	for i := range hits {
		if depths[nearest]-depths[i] < sameSurface {
			sum, count = sum.add(points[i]), count+1
		}
	}
	p := sum.scale(1 / count)
	n := t.normal(p)
	return pixel{
		valid: true, coverage: float64(hits) / (samples * samples),
		color:  t.shade(color.Scale(1/float64(hits)), p, n),
		normal: v(n.dot(t.right), n.dot(t.up), max(0.02, n.dot(t.toward))).unit(),
		depth:  p.sub(v(0, 0, centreHeight)).dot(t.toward),
	}
}

func (t *tracer) normal(p vec) vec {
	const reach = 0.004
	var n vec
	for _, corner := range [...]vec{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}} {
		d, _ := t.onRay.distance(p.add(corner.scale(reach)))
		n = n.add(corner.scale(d))
	}
	return n.unit()
}

// shade applies occlusion and a soft top light. Shadows lean toward red, as they do in skin.
func (t *tracer) shade(c paint.RGB, p, n vec) paint.RGB {
	closed := 0.0
	for _, reach := range [...]float64{0.025, 0.06, 0.12} {
		probe := p.add(n.scale(reach))
		t.near = t.whole.near(t.near[:0], probe, reach)
		d, _ := t.near.distance(probe)
		closed += paint.Clamp(1-d/reach) / 3
	}
	light := (1 - 0.6*closed) * (0.87 + 0.15*n.z)
	return paint.RGB{R: c.R * math.Pow(light, 0.8), G: c.G * light, B: c.B * light}
}

// extend grows the valid region by one pixel, copying from a neighbour and leaving coverage at zero.
func (f *frame) extend() {
	old := *f
	for y := range frameSide {
		for x := range frameSide {
			for _, d := range [...][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
				i, j := x+d[0], y+d[1]
				if !f[y][x].valid && min(i, j) >= 0 && max(i, j) < frameSide && old[j][i].valid {
					f[y][x] = old[j][i]
					f[y][x].coverage = 0
				}
			}
		}
	}
}
