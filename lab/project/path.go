package project

import "re2dlab/world"

// A Waypoint is where the camera is at a time.
type Waypoint struct {
	Time   float64      `json:"time" is:"required,min=0,max=100000"`
	Camera world.Camera `json:"camera" is:"required"`
}

// Waypoints are recorded this many seconds apart.
const waypointStep = 0.25

// A Recorder notes where a camera goes. The zero value records nothing until Start.
type Recorder struct {
	path []Waypoint
	time float64
}

// Start begins a path at a camera.
func (r *Recorder) Start(c world.Camera) { *r = Recorder{path: []Waypoint{{Camera: rounded(c)}}} }

// Recording returns for how many seconds a path has been recorded, and whether one is.
func (r *Recorder) Recording() (seconds float64, on bool) { return r.time, r.path != nil }

// Sample says where the camera is, dt seconds after the last call.
func (r *Recorder) Sample(dt float64, c world.Camera) {
	if r.path == nil {
		return
	}
	r.time += dt
	if r.time >= r.path[len(r.path)-1].Time+waypointStep {
		r.path = append(r.path, Waypoint{Round(r.time), rounded(c)})
	}
}

// Stop ends the path at a camera, and returns it.
func (r *Recorder) Stop(c world.Camera) []Waypoint {
	path := r.path
	if path != nil && r.time > path[len(path)-1].Time+0.001 {
		path = append(path, Waypoint{Round(r.time), rounded(c)})
	}
	*r = Recorder{}
	return path
}
