package lab

import "re2dlab/world"

// Waypoints are recorded this many seconds apart.
const waypointStep = 0.25

// A recorder notes where the camera goes.
type recorder struct {
	path []Waypoint
	time float64
}

// RecordPath starts to note the camera's way at every Tick, until StopPath.
func (l *Lab) RecordPath() { l.recorder = recorder{path: []Waypoint{{Camera: rounded(l.camera.now)}}} }

// Recording returns for how many seconds a path has been recorded, and whether one is.
func (l *Lab) Recording() (seconds float64, on bool) { return l.recorder.time, l.recorder.path != nil }

// StopPath ends the recording and returns it, for SavePath.
func (l *Lab) StopPath() []Waypoint {
	r := l.recorder
	if l.recorder = (recorder{}); r.path != nil && r.time > r.path[len(r.path)-1].Time+0.001 {
		return append(r.path, Waypoint{thousandths(r.time), rounded(l.camera.now)})
	}
	return r.path
}

func (r *recorder) sample(dt float64, c world.Camera) {
	if r.path == nil {
		return
	}
	if r.time += dt; r.time >= r.path[len(r.path)-1].Time+waypointStep {
		r.path = append(r.path, Waypoint{thousandths(r.time), rounded(c)})
	}
}
