package renderer

// A Replay is a frame that was drawn again, perhaps in part, in order to measure it.
type Replay struct {
	Counters
	// Passes names all that the whole frame has, in the order of drawing.
	Passes []string
	// GPUMS is the time from handing over the commands to the fence. It holds the frame's uploads too.
	GPUMS          float64
	PipelinesBuilt int
}

// Replay draws those passes of a frame that a function chooses by name. A pass that is drawn without those
// before it reads what they drew last. The picture is worthless until the next Render.
func (r *Renderer) Replay(f *Frame, draws func(pass string) bool) (Replay, error) {
	r.replayed = draws
	defer func() { r.replayed = nil }()
	result, err := r.Render(f)
	replay := Replay{Counters: result.Counters, GPUMS: r.gpuMS, PipelinesBuilt: result.Work.PipelinesBuilt}
	for _, p := range r.active {
		replay.Passes = append(replay.Passes, p.name())
	}
	return replay, err
}
