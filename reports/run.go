package reports

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"re2dlab/renderer"
)

// RunVersion is the version of the run files that this program writes. It reads all up to it.
const RunVersion = 1

// A Run is what a run file holds: one scene, played one or more times.
type Run struct {
	Version int `json:"version"`
	Setup
	Build Build `json:"build"`
	// Shaders maps the name of each GLSL file to its checksum. Empty means unknown.
	Shaders map[string]string `json:"shaders,omitempty"`

	FirstFrameMS float64 `json:"first_frame_ms"` // the first picture: pipelines, uploads and shadows
	// Summarize derives these four from Repeats and Frames. Zero means not measured.
	FloorMS float64            `json:"floor_ms"`
	FPS     float64            `json:"fps"`
	Summary map[string]Summary `json:"summary"`
	PassMS  map[string]float64 `json:"pass_ms,omitempty"` // the mean of the frames that have it

	Budgets map[string]float64 `json:"budgets,omitempty"` // from project.json
	Dropped []renderer.Drop    `json:"dropped,omitempty"` // the first lights that a light budget cut
	Repeats []Repeat           `json:"runs"`
	Frames  []Frame            `json:"frames"` // of all repeats, in order
	Worst   []Worst            `json:"worst,omitempty"`
}

// A Setup is what was measured, and on what. Runs of one Setup, Build and Shaders are samples of one thing.
type Setup struct {
	Scene  string `json:"scene"` // its folder's or file's name, without the path
	Title  string `json:"title"`
	Camera string `json:"camera"` // how it moved, in words
	View   string `json:"view"`
	Eval   string `json:"eval,omitempty"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Window string `json:"window,omitempty"` // the present mode, if frames were shown
	Device string `json:"device"`
	CPUs   int    `json:"cpus"`
}

// A Build says which program made a run.
type Build struct {
	Commit   string `json:"commit,omitempty"`
	Modified bool   `json:"modified,omitempty"` // there were uncommitted changes
	Binary   string `json:"binary,omitempty"`   // the start of the executable's SHA-256
	Go       string `json:"go"`
	Platform string `json:"platform"`
}

func (b Build) String() string {
	var parts []string
	if b.Commit != "" {
		commit := fmt.Sprintf("commit %.10s", b.Commit)
		if b.Modified {
			commit += " with changes"
		}
		parts = append(parts, commit)
	}
	if b.Binary != "" {
		parts = append(parts, "binary "+b.Binary)
	}
	return strings.Join(append(parts, b.Go+" "+b.Platform), ", ")
}

// A Repeat is one playing of the scene, and one sample for the statistics.
type Repeat struct {
	Started time.Time `json:"started"`
	FloorMS float64   `json:"floor_ms"` // the fill floor, from just before and after
	WallMS  float64   `json:"wall_ms"`  // of all its frames, with the script and presenting
	// ProcessorMS is the time of all the program's threads over the same frames. Zero means not measured.
	ProcessorMS float64 `json:"processor_ms,omitempty"`
}

// A Frame is the measurements of one frame.
type Frame struct {
	Repeat int `json:"run"`   // an index into Run.Repeats
	Number int `json:"frame"` // the same in each repeat for the same picture
	renderer.Counters
	*Work // nil where it was not recorded
	// PassMS is the GPU's time for each pass, by name, in the few frames that were drawn again to measure it.
	PassMS map[string]float64 `json:"pass_ms,omitempty"`
	Plots  map[string]float64 `json:"plots,omitempty"` // the script's own counters
}

// Work is a frame's [renderer.Work], as counts.
type Work struct {
	ShadowUpdates    int `json:"shadow_updates"`
	ShadowDrawCalls  int `json:"shadow_draw_calls"`
	LightsLinked     int `json:"lights_linked"`
	LightsDropped    int `json:"lights_dropped"`
	SurfacesReshaped int `json:"surfaces_reshaped"`
	Passes           int `json:"passes"`
}

// A Worst is one of the slowest frames. Its picture and its command are optional.
type Worst struct {
	Frame   int    `json:"frame"`
	Command string `json:"command,omitempty"` // draws the frame again
	JPEG    []byte `json:"jpeg,omitempty"`
}

// columns names a frame's values: its time, the six stages, the counts, then the work.
var columns = slices.Concat(renderer.CounterNames[:], []string{
	"shadow_updates", "shadow_draw_calls", "lights_linked", "lights_dropped", "surfaces_reshaped", "passes",
})

// Places in columns.
const (
	frameTime  = 0
	firstStage = 1
	firstCount = 7
	firstWork  = len(renderer.CounterNames)
)

func (f *Frame) value(column int) float64 {
	switch {
	case column < firstWork:
		return f.Values()[column]
	case f.Work == nil:
		return 0
	}
	work := [...]int{f.ShadowUpdates, f.ShadowDrawCalls, f.LightsLinked, f.LightsDropped, f.SurfacesReshaped, f.Passes}
	return float64(work[column-firstWork])
}

// NewRun returns a run of frames that were drawn once each and are numbered from first.
// The caller fills in what else it knows.
func NewRun(setup Setup, first int, frames []renderer.Counters) *Run {
	r := &Run{Version: RunVersion, Setup: setup, Repeats: []Repeat{{Started: time.Now().UTC()}}}
	for i, c := range frames {
		r.Frames = append(r.Frames, Frame{Number: first + i, Counters: c})
	}
	r.Summarize()
	return r
}

// length is the number of frames in each repeat.
func (r *Run) length() int { return len(r.Frames) / len(r.Repeats) }

func (r *Run) repeat(i int) []Frame { return r.Frames[i*r.length() : (i+1)*r.length()] }

// recorded lists the columns that the run has.
func (r *Run) recorded() []string {
	if len(r.Frames) > 0 && r.Frames[0].Work != nil {
		return columns
	}
	return columns[:firstWork]
}
