package reports

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
)

// A chart is ECharts' options, without colours: the page's script gives those of its scheme.
// Options go through html/template, because go-echarts' own rendering escapes nothing.
type chart struct {
	Title, Note string
	Wide        bool
	ByFrame     bool // it zooms with the scene's other charts of frames
	Option      map[string]any
}

const histogramBins = 48

// A plot is lines over named columns, of which "x" is the horizontal one.
type plot struct {
	*charts.Line
	data map[string][]float64
}

func newPlot(xName, xType string, x []float64, y opts.YAxis) *plot {
	p := &plot{charts.NewLine(), map[string][]float64{"x": rounded(x)}}
	axis := opts.XAxis{Type: xType, Name: xName, NameLocation: "middle", NameGap: 26}
	if xType == "value" {
		axis.Min, axis.Max = "dataMin", "dataMax"
	}
	legend := opts.Legend{Type: "scroll", Left: "0", Top: "0", Icon: "roundRect", ItemWidth: 10, ItemHeight: 10}
	p.SetGlobalOptions(charts.WithAnimation(false), charts.WithXAxisOpts(axis), charts.WithYAxisOpts(y),
		charts.WithTooltipOpts(opts.Tooltip{Show: opts.Bool(true), Trigger: "axis"}), charts.WithLegendOpts(legend),
		charts.WithGridOpts(opts.Grid{Left: "48", Right: "48", Top: "40", Bottom: "42"}))
	return p
}

func (p *plot) add(name string, values []float64, line opts.LineChart, more ...charts.SeriesOpts) {
	p.data[name] = rounded(values)
	if line.ShowSymbol == nil {
		line.ShowSymbol = opts.Bool(len(values) == 1)
	}
	more = append(more, charts.WithLineChartOpts(line), charts.WithEncodeOpts(opts.Encode{X: "x", Y: name}))
	p.AddSeries(name, nil, more...)
}

func (p *plot) option() map[string]any {
	p.AddDataset(opts.Dataset{Source: p.data})
	option := p.JSON()
	delete(option, "color")
	return option
}

func rounded(values []float64) []float64 {
	out := make([]float64, len(values))
	for i, v := range values {
		out[i] = math.Round(v*1e4) / 1e4
	}
	return out
}

func filled(opacity float32) charts.SeriesOpts {
	return charts.WithAreaStyleOpts(opts.AreaStyle{Opacity: opts.Float(opacity)})
}

func (s *Result) charts() []chart {
	frames := s.run.middle()
	all := []chart{s.stageChart(frames), s.histogram()}
	if len(s.run.Repeats) > 1 || s.base != nil {
		all = append(all, s.runChart())
	}
	cpu := framePlot(frames, opts.YAxis{})
	stack(cpu, frames, firstCount-1)
	const cpuNote = "Milliseconds, without the wait for the GPU."
	all = append(all,
		chart{Title: "CPU stages", Note: cpuNote, ByFrame: true, Option: cpu.option()},
		s.countChart(frames, "Culling", "surfaces_visible", "bsp_nodes_visited", "cells_visible", "spans_visible"),
		s.countChart(frames, "Lights", "light_surface_pairs", "lights_visible", "shadowed_lights", "lights_dropped"),
		s.countChart(frames, "Drawing", "internal_triangles", "draw_calls", "shadow_updates", "re2dsprites_visible"))
	if names := s.run.plotNames(); names != nil {
		all = append(all, plotChart(frames, names))
	}
	all[1].Wide = len(all)%2 == 0
	return all
}

func framePlot(frames []Frame, y opts.YAxis) *plot {
	numbers := make([]float64, len(frames))
	for i := range frames {
		numbers[i] = float64(frames[i].Number)
	}
	p := newPlot("frame", "category", numbers, y)
	p.DataZoomList = []opts.DataZoom{{Type: "inside"}}
	return p
}

// stack piles up the stages before a column.
func stack(p *plot, frames []Frame, end int) {
	for i := firstStage; i < end; i++ {
		p.pile(columns[i], column(frames, i))
	}
}

func (p *plot) pile(name string, values []float64) {
	noLine := charts.WithLineStyleOpts(opts.LineStyle{Opacity: opts.Float(0)})
	p.add(name, values, opts.LineChart{Stack: "stages"}, filled(0.85), noLine)
}

// stackWithPasses piles up all stages. The wait for the GPU is divided among the passes, if they were timed.
func (s *Result) stackWithPasses(p *plot, frames []Frame) {
	shares := passShares(frames)
	if shares[0] == nil {
		stack(p, frames, firstCount)
		return
	}
	stack(p, frames, firstCount-1)
	for _, name := range s.run.PassNames() {
		times := make([]float64, len(frames))
		for i := range frames {
			times[i] = frames[i].GPUWaitMS * shares[i][name]
		}
		p.pile(passPrefix+name, times)
	}
}

// plotChart draws the script's own counters.
func plotChart(frames []Frame, names []string) chart {
	p := framePlot(frames, opts.YAxis{})
	for _, name := range names {
		values := make([]float64, len(frames))
		for i := range frames {
			values[i] = frames[i].Plots[name]
		}
		p.add(plotPrefix+name, values, opts.LineChart{})
	}
	return chart{Title: "The script's plots", Note: "From $.re2dWorld.debug.plot.", ByFrame: true, Option: p.option()}
}

// plotPrefix keeps a script's names apart from the other columns.
const plotPrefix = "plot "

func (s *Result) stageChart(frames []Frame) chart {
	p := framePlot(frames, opts.YAxis{})
	p.XAxisList[0].Name, p.GridList[0].Bottom = "", "70"
	p.DataZoomList = append(p.DataZoomList, opts.DataZoom{Type: "slider"})
	s.stackWithPasses(p, frames)
	if s.base != nil && s.base.length() == len(frames) {
		p.add("base", column(s.base.middle(), frameTime), opts.LineChart{})
	}
	if s.run.FloorMS > 0 {
		dashed := charts.WithLineStyleOpts(opts.LineStyle{Type: "dashed"})
		p.add("fill floor", slices.Repeat([]float64{s.run.FloorMS}, len(frames)), opts.LineChart{}, dashed)
	}
	note := "Milliseconds. Drag the slider or Ctrl-scroll to zoom; click a name to hide it."
	if len(s.run.Repeats) > 1 {
		note = fmt.Sprintf("Each frame is the median of its %d runs. %s", len(s.run.Repeats), note)
	}
	if s.run.PassMS != nil {
		note += " The passes share the wait for the GPU as in the nearest frame that was drawn again to time them."
	}
	return chart{Title: "Where each frame's time goes", Note: note, Wide: true, ByFrame: true, Option: p.option()}
}

// sides lists the run and its base, if it has one.
func (s *Result) sides() []*Run {
	return slices.DeleteFunc([]*Run{s.run, s.base}, func(r *Run) bool { return r == nil })
}

var sideNames = [...]string{"this build", "base"}

func (s *Result) histogram() chart {
	low, high := math.Inf(1), 0.0
	for _, r := range s.sides() {
		low, high = min(low, slices.Min(column(r.Frames, frameTime))), max(high, r.Summary["frame_ms"].P99)
	}
	width, middles := max(high-low, low/100)/histogramBins, make([]float64, histogramBins)
	for i := range middles {
		middles[i] = low + (float64(i)+0.5)*width
	}
	p := newPlot("frame_ms", "value", middles, opts.YAxis{})
	for i, r := range s.sides() {
		shares := make([]float64, histogramBins)
		for _, ms := range column(r.Frames, frameTime) {
			shares[int(min((ms-low)/width, histogramBins-1))] += 100 / float64(len(r.Frames))
		}
		p.add(sideNames[i], shares, opts.LineChart{Step: "middle"}, filled(0.2))
	}
	const note = "Per cent of all frames. The last bar also holds those past p99."
	return chart{Title: "Distribution", Note: note, Option: p.option()}
}

func (s *Result) runChart() chart {
	var numbers []float64
	for _, r := range s.sides() {
		for len(numbers) < len(r.Repeats) {
			numbers = append(numbers, float64(len(numbers)+1))
		}
	}
	p := newPlot("run", "category", numbers, opts.YAxis{})
	for i, r := range s.sides() {
		dotted := opts.LineChart{ShowSymbol: opts.Bool(true), Symbol: "circle", SymbolSize: 8}
		p.add(sideNames[i], arranged(r.typical(frameTime), r.inOrder()), dotted)
	}
	const note = "Each run's typical frame in milliseconds: the samples that are judged."
	return chart{Title: "The runs", Note: note, Option: p.option()}
}

// countChart draws one large count against the right axis, and the others against the left.
func (s *Result) countChart(frames []Frame, title, large string, small ...string) chart {
	p := framePlot(frames, opts.YAxis{MinInterval: 1})
	p.ExtendYAxis(opts.YAxis{MinInterval: 1, SplitLine: &opts.SplitLine{Show: opts.Bool(false)}})
	p.add(large, column(frames, slices.Index(columns, large)), opts.LineChart{YAxisIndex: 1}, filled(0.12))
	for _, name := range small {
		if i := slices.Index(s.run.recorded(), name); i >= 0 {
			p.add(name, column(frames, i), opts.LineChart{})
		}
	}
	return chart{Title: title, Note: large + " (filled) is on the right axis.", ByFrame: true, Option: p.option()}
}
