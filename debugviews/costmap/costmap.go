// Package costmap counts what a frame costs from every place of a level, without a GPU.
package costmap

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"re2dlab/renderer"
	"re2dlab/world"
)

// A Spot is one place to stand, with what the worst heading there costs.
type Spot struct {
	Eye  world.Vec3
	Span world.SpanID
	// Worst and Yaw are, for each of renderer.CounterNames, the highest count and a heading that has it.
	Worst, Yaw [len(renderer.CounterNames)]float64
}

// A Map samples a whole level in the background. Its methods may be called from any goroutine.
type Map struct {
	Spacing float64 // metres between spots

	mutex  sync.Mutex
	spots  []Spot
	total  int
	err    error
	cancel context.CancelFunc
	done   chan struct{}
}

const (
	costHeadings = 8
	mostSpots    = 3000
	// A span lower than this is no place to stand.
	headroom = 1.0
)

// Start counts a frame from eight headings at every point of a grid, on every storey. It takes
// over the frame's state, assets and settings.
func Start(frame renderer.Frame) *Map {
	ctx, cancel := context.WithCancel(context.Background())
	m := &Map{cancel: cancel, done: make(chan struct{}), Spacing: spacingFor(frame.State)}
	go func() {
		defer close(m.done)
		err := m.sample(ctx, frame)
		m.mutex.Lock()
		defer m.mutex.Unlock()
		m.err = err
	}()
	return m
}

// spacingFor returns the power of two, from half a metre up, that keeps the spots below mostSpots.
func spacingFor(s *world.State) float64 {
	w, area := s.World, 0.0
	for _, cell := range w.Cells {
		origin, _ := w.Ends(cell.Edges.First)
		for e := cell.Edges.First; e < cell.Edges.End; e++ {
			from, to := w.Ends(e)
			area += from.Sub(origin).Cross(to.Sub(origin)) / 2 * float64(cell.Spans.End-cell.Spans.First)
		}
	}
	return math.Exp2(math.Ceil(math.Log2(max(0.5, math.Sqrt(area/mostSpots)))))
}

func (m *Map) places(s *world.State) (spots []Spot) {
	w := s.World
	for id, cell := range w.Cells {
		lo, hi := world.Vec2{X: math.Inf(1), Y: math.Inf(1)}, world.Vec2{X: math.Inf(-1), Y: math.Inf(-1)}
		for _, e := range w.Edges[cell.Edges.First:cell.Edges.End] {
			v := w.Vertices[e.From]
			lo, hi = world.Vec2{X: min(lo.X, v.X), Y: min(lo.Y, v.Y)}, world.Vec2{X: max(hi.X, v.X), Y: max(hi.Y, v.Y)}
		}
		// A little off the middle of each square, where walls are often drawn.
		const offset = 0.5 + 1.0/16
		for i := math.Floor(lo.X/m.Spacing) + offset; i*m.Spacing <= hi.X; i++ {
			for j := math.Floor(lo.Y/m.Spacing) + offset; j*m.Spacing <= hi.Y; j++ {
				at := world.Vec2{X: i, Y: j}.Scale(m.Spacing)
				for span := cell.Spans.First; span < cell.Spans.End && w.CellAt(at) == world.CellID(id); span++ {
					if floor, ceiling := s.SpanHeights(span, at); ceiling-floor >= headroom {
						spots = append(spots, Spot{Eye: at.At(min(floor+world.EyeHeight, ceiling-0.1)), Span: span})
					}
				}
			}
		}
	}
	return spots
}

func (m *Map) sample(ctx context.Context, frame renderer.Frame) error {
	spots, survey := m.places(frame.State), renderer.NewSurvey()
	frame.View, frame.CullFrom, frame.Settings.NoCulling = renderer.View{}, nil, false
	for _, spot := range spots {
		for heading := 0; heading < costHeadings && ctx.Err() == nil; heading++ {
			yaw := 360 * float64(heading) / costHeadings
			frame.Camera = world.Camera{X: spot.Eye.X, Y: spot.Eye.Y, H: spot.Eye.H, Yaw: yaw, FOV: frame.Camera.FOV}
			counters, err := survey.Count(&frame)
			if err != nil {
				return err
			}
			for i, n := range counters.Values() {
				if n > spot.Worst[i] {
					spot.Worst[i], spot.Yaw[i] = n, yaw
				}
			}
		}
		if ctx.Err() != nil {
			return nil
		}
		m.mutex.Lock()
		m.spots, m.total = append(m.spots, spot), len(spots)
		m.mutex.Unlock()
	}
	return nil
}

// Progress returns the spots sampled so far, how many there will be, and whether the work has ended.
func (m *Map) Progress() (spots []Spot, total int, ended bool, err error) {
	select {
	case <-m.done:
		ended = true
	default:
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return slices.Clip(m.spots), m.total, ended, m.err
}

// Wait returns when the work has ended.
func (m *Map) Wait() { <-m.done }

// Stop ends the work, keeping the spots sampled so far.
func (m *Map) Stop() {
	m.cancel()
	m.Wait()
}

// Percentile returns the least count that a share of the spots do not pass, or 0 without spots.
func Percentile(spots []Spot, counter int, share float64) float64 {
	if len(spots) == 0 {
		return 0
	}
	counts := make([]float64, len(spots))
	for i := range spots {
		counts[i] = spots[i].Worst[counter]
	}
	slices.Sort(counts)
	return counts[max(int(math.Ceil(share*float64(len(counts))))-1, 0)]
}

// HotSpots returns the places in spots of the dearest for a counter, the dearest first: at most so
// many, and none nearer than apart metres to a dearer one of them.
func HotSpots(spots []Spot, counter, most int, apart float64) (hot []int) {
	order := make([]int, len(spots))
	for i := range order {
		order[i] = i
	}
	worstFirst := func(a, b int) int { return cmp.Compare(spots[b].Worst[counter], spots[a].Worst[counter]) }
	slices.SortStableFunc(order, worstFirst)
	for _, i := range order {
		tooClose := func(j int) bool { return spots[i].Eye.Sub(spots[j].Eye).Len() < apart }
		if len(hot) < most && !slices.ContainsFunc(hot, tooClose) {
			hot = append(hot, i)
		}
	}
	return hot
}
