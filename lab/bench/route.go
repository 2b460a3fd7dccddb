package bench

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"re2dlab/lab"
	"re2dlab/lab/project"
	"re2dlab/world"
)

const (
	defaultFrames = 240
	shotPan       = 60 // degrees that the camera turns across each shot
)

// A route is what a run plays.
type route struct {
	words  string
	frames int
	legs   []leg
}

// A leg is frames that are played on from one staging of the scene.
type leg struct {
	shot   project.Shot
	frames int
	at     func(frame int) world.Camera // nil leaves the camera to the scene
}

// chooseRoute takes the first that there is of: the options' spin or camera, the project's path,
// its shots, and the scene's own camera. The lab is at the options' shot.
func chooseRoute(l *lab.Lab, o *Options) (route, error) {
	words, only := "the scene's own", leg{shot: o.Shot, frames: cmp.Or(o.Frames, defaultFrames)}
	start, path := l.Camera(), l.Project().Path
	place := fmt.Sprintf("%.6g,%.6g,%.6g,%.6g,%.6g,%.6g", start.X, start.Y, start.H, start.Yaw, start.Pitch, start.FOV)
	switch shots := viewpoints(l.Project()); {
	case o.Spin && l.Flat():
		words = "one circle from " + place
		only.at = func(frame int) world.Camera { return circled(start, float64(frame)/float64(only.frames)) }
	case o.Spin:
		words = "one turn at " + place
		only.at = func(frame int) world.Camera { return turned(start, 360*float64(frame)/float64(only.frames)) }
	case o.Shot.Camera != nil:
		words = "still at " + place
		only.at = func(int) world.Camera { return start }
	case len(path) > 0:
		for i := 1; i < len(path); i++ {
			if path[i].Time < path[i-1].Time {
				const format = "project.json: waypoint %d of the path has time %v, which is before the last one's %v"
				return route{}, fmt.Errorf(format, i+1, path[i].Time, path[i-1].Time)
			}
		}
		seconds := path[len(path)-1].Time - path[0].Time
		words, only.frames = "along the project's path", cmp.Or(o.Frames, int(math.Round(seconds/step)), defaultFrames)
		only.at = func(frame int) world.Camera {
			return cameraAt(path, path[0].Time+seconds*float64(frame+1)/float64(only.frames))
		}
	case len(shots) > 0:
		return tour(shots, o.Shot, only.frames), nil
	}
	return route{words, only.frames, []leg{only}}, nil
}

// viewpoints lists the shots that have cameras, leaving out those that differ only in their view or size.
func viewpoints(p *project.Project) (shots []project.Shot) {
	for _, name := range p.ShotNames() {
		s := p.Shots[name]
		same := func(old project.Shot) bool {
			return *old.Camera == *s.Camera && old.Eval == s.Eval && old.Time == s.Time
		}
		if s.Camera != nil && !slices.ContainsFunc(shots, same) {
			shots = append(shots, s)
		}
	}
	return shots
}

// tour shares the frames among shots, and pans across each. It cuts from one to the next, because
// a straight flight between them would spend its frames inside walls.
func tour(shots []project.Shot, with project.Shot, frames int) route {
	r := route{words: "panning across the shots", frames: frames}
	for i, s := range shots {
		s.View = with.View
		s.AddEval(with.Eval)
		if n := (frames + len(shots) - 1 - i) / len(shots); n > 0 {
			r.legs = append(r.legs, leg{s, n, func(frame int) world.Camera {
				return turned(*s.Camera, ((float64(frame)+0.5)/float64(n)-0.5)*shotPan)
			}})
		}
	}
	return r
}

// cameraAt returns the camera at a time on a path, which must not be empty. It moves in straight
// lines and turns the short way round; two waypoints with one time are a cut.
func cameraAt(path []project.Waypoint, time float64) world.Camera {
	byTime := func(w project.Waypoint, time float64) int { return cmp.Compare(w.Time, time) }
	next, _ := slices.BinarySearchFunc(path, time, byTime)
	a, b, part := path[max(next-1, 0)], path[min(next, len(path)-1)], 0.0
	if b.Time > a.Time {
		part = (time - a.Time) / (b.Time - a.Time)
	}
	mix := func(from, to float64) float64 { return tidy(from + (to-from)*part) }
	from, to := a.Camera, b.Camera
	return turned(world.Camera{
		X: mix(from.X, to.X), Y: mix(from.Y, to.Y), H: mix(from.H, to.H),
		Yaw: from.Yaw, Pitch: mix(from.Pitch, to.Pitch),
		FOV: mix(cmp.Or(from.FOV, world.DefaultFOV), cmp.Or(to.FOV, world.DefaultFOV)),
	}, math.Remainder(to.Yaw-from.Yaw, 360)*part)
}

// circled moves a camera over scrolling layers, which do not turn, along a share of a circle.
func circled(c world.Camera, share float64) world.Camera {
	const radius = 12 // tiles
	sin, cos := math.Sincos(2 * math.Pi * share)
	c.X, c.Y = tidy(c.X+radius*sin), tidy(c.Y-radius*(1-cos))
	return c
}

func turned(c world.Camera, degrees float64) world.Camera {
	c.Yaw = tidy(math.Mod(math.Mod(c.Yaw+degrees, 360)+360, 360))
	return c
}

// tidy rounds to four decimals, so that the command for a frame is short and still exact.
func tidy(v float64) float64 { return math.Round(v*1e4) / 1e4 }
