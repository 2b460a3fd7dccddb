package bench

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"re2dlab/lab"
	"re2dlab/world"
)

const (
	defaultFrames = 240
	shotPan       = 60 // degrees that the camera turns across each shot
)

// A route is how the camera moves.
type route struct {
	words  string
	frames int
	at     func(frame int) world.Camera // nil leaves the camera to the scene
}

// chooseRoute takes the first that there is of: the options' camera or spin, the project's path,
// its shots, and the scene's own camera. The scene has been staged.
func chooseRoute(l *lab.Lab, o *Options) (route, error) {
	r, start, project := route{words: "the scene's own", frames: cmp.Or(o.Frames, defaultFrames)}, l.Camera(), l.Project()
	place := fmt.Sprintf("%.4g,%.4g,%.4g,%.4g,%.4g,%.4g", start.X, start.Y, start.H, start.Yaw, start.Pitch, start.FOV)
	switch shots := shotCameras(project); {
	case o.Spin:
		r.words, r.at = "one turn at "+place, func(frame int) world.Camera { return turned(start, 360*float64(frame)/float64(r.frames)) }
	case o.Shot.Camera != nil:
		r.words, r.at = "still at "+place, func(int) world.Camera { return start }
	case len(project.Path) > 0:
		return pathRoute(project.Path, o.Frames)
	case len(shots) > 0:
		// Cuts, because a straight flight between two shots would spend its frames inside walls.
		r.words, r.at = "panning across the shots", func(frame int) world.Camera {
			shot, part := math.Modf((float64(frame) + 0.5) / float64(r.frames) * float64(len(shots)))
			return turned(shots[int(shot)], (part-0.5)*shotPan)
		}
	}
	return r, nil
}

// shotCameras lists the shots' cameras, each once.
func shotCameras(p *lab.Project) (cameras []world.Camera) {
	for _, name := range p.ShotNames() {
		if c := p.Shots[name].Camera; c != nil && !slices.Contains(cameras, *c) {
			cameras = append(cameras, *c)
		}
	}
	return cameras
}

// pathRoute spreads a path over some frames or, given none, plays it at its own speed.
func pathRoute(path []lab.Waypoint, frames int) (route, error) {
	for i := 1; i < len(path); i++ {
		if path[i].Time < path[i-1].Time {
			return route{}, fmt.Errorf("project.json: waypoint %d of the path has time %v, before the %v of the one before it", i+1, path[i].Time, path[i-1].Time)
		}
	}
	start, seconds := path[0].Time, path[len(path)-1].Time-path[0].Time
	frames = cmp.Or(frames, int(math.Round(seconds/step)), defaultFrames)
	return route{words: "along the project's path", frames: frames, at: func(frame int) world.Camera {
		return CameraAt(path, start+seconds*float64(frame+1)/float64(frames))
	}}, nil
}

// CameraAt returns the camera at a time on a path, which must not be empty. It moves in straight
// lines and turns the short way round; two waypoints with one time are a cut.
func CameraAt(path []lab.Waypoint, time float64) world.Camera {
	next, _ := slices.BinarySearchFunc(path, time, func(w lab.Waypoint, time float64) int { return cmp.Compare(w.Time, time) })
	a, b, part := path[max(next-1, 0)], path[min(next, len(path)-1)], 0.0
	if b.Time > a.Time {
		part = (time - a.Time) / (b.Time - a.Time)
	}
	mix := func(from, to float64) float64 { return tidy(from + (to-from)*part) }
	from, to := a.Camera, b.Camera
	return turned(world.Camera{
		X: mix(from.X, to.X), Y: mix(from.Y, to.Y), H: mix(from.H, to.H), Yaw: from.Yaw, Pitch: mix(from.Pitch, to.Pitch),
		FOV: mix(cmp.Or(from.FOV, world.DefaultFOV), cmp.Or(to.FOV, world.DefaultFOV)),
	}, math.Remainder(to.Yaw-from.Yaw, 360)*part)
}

func turned(c world.Camera, degrees float64) world.Camera {
	c.Yaw = tidy(math.Mod(math.Mod(c.Yaw+degrees, 360)+360, 360))
	return c
}

// tidy rounds to four decimals, so that the command for a frame is short and still exact.
func tidy(v float64) float64 { return math.Round(v*1e4) / 1e4 }
