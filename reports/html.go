package reports

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"
	"sync"
)

// "make echarts" adds web/echarts, which is a dependency and not in Git.
//
//go:embed web
var web embed.FS

const (
	echartsFile   = "web/echarts/echarts.min.js"
	hostedECharts = "https://cdn.jsdelivr.net/npm/echarts@5.6.0/dist/echarts.min.js"
)

// Offline reports whether this program holds the charts' script. If not, its pages link a hosted copy.
func Offline() bool { return webFile(echartsFile) != "" }

func webFile(name string) string {
	data, _ := web.ReadFile(name) // only ECharts can be missing
	return string(data)
}

var reportTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("report.html").Funcs(template.FuncMap{
		"number": number, "signed": signed, "pValue": pValue, "between": Estimate.between, "measured": Budget.value,
	}).ParseFS(web, "web/report.html"))
})

// HTML returns the report as one page.
func (r *Report) HTML() ([]byte, error) {
	var sections []section
	for _, s := range r.Results {
		sections = append(sections, s.section(r.Threshold))
	}
	tone := "plain"
	for _, t := range []string{"good", "unsure", "bad"} {
		if slices.ContainsFunc(sections, func(s section) bool { return s.Tone == t }) {
			tone = t
		}
	}
	var page bytes.Buffer
	err := reportTemplate().Execute(&page, map[string]any{
		"Report": r, "Tone": tone, "Sections": sections, "Hosted": hostedECharts,
		"Style": template.CSS(webFile("web/report.css")), "Script": template.JS(webFile("web/report.js")), "ECharts": template.JS(webFile(echartsFile)),
	})
	return page.Bytes(), err
}

// A section is a result as the page shows it.
type section struct {
	*Result
	Name, Label, Tone, Method string
	Compared                  bool
	Tiles                     []tile
	Changes                   []changeRow
	Limit                     float64 // where the threshold is on a change's bar
	Charts                    []chart
	Worst                     []worstCard
	Counters                  []counterRow
	Facts                     []fact
}

type tile struct{ Name, Value, Unit, Note string }

// A changeRow has its interval as per cents of a bar whose middle is no change.
type changeRow struct {
	TimeChange
	Tone          string
	From, At, End float64
}

type worstCard struct {
	Frame
	Picture          template.URL
	Command, Longest string
}

type counterRow struct {
	Name string
	Summary
}

func (s *Result) section(threshold float64) section {
	v := section{Result: s, Name: s.name(), Label: s.label(), Compared: s.base != nil, Tiles: s.tiles(), Charts: s.charts(), Worst: s.worstCards()}
	switch {
	case !s.Pass:
		v.Tone = "bad"
	case s.Outcome == Slower || s.Outcome == Inconclusive || s.Outcome == TooFewRuns:
		v.Tone = "unsure"
	case s.Outcome == Measured && len(s.Budgets) == 0:
		v.Tone = "plain"
	default:
		v.Tone = "good"
	}
	for _, name := range s.run.recorded() {
		v.Counters = append(v.Counters, counterRow{name, s.run.Summary[name]})
	}
	v.Facts = append(s.run.facts(), fact{"runs", fmt.Sprint(len(s.run.Repeats))},
		fact{"started", s.run.Repeats[0].Started.UTC().Format("2006-01-02 15:04 UTC")}, fact{"build", s.run.Build.String()})
	if s.base != nil {
		v.Method, v.Facts = s.method(), append(v.Facts, fact{"base's build", s.base.Build.String()})
		v.Changes, v.Limit = s.changeRows(threshold)
	}
	return v
}

func (s *Result) changeRows(threshold float64) (rows []changeRow, limit float64) {
	reach := max(3*threshold, 2*math.Abs(s.Times[frameTime].Percent.Value), 10)
	place := func(percent float64) float64 { return math.Round(500+500*min(max(percent/reach, -1), 1)) / 10 }
	for _, c := range s.Times {
		span := cmp.Or(c.Percent.Interval, &[2]float64{c.Percent.Value, c.Percent.Value})
		row := changeRow{TimeChange: c, Tone: "plain", From: place(span[0]), At: place(c.Percent.Value), End: 100 - place(span[1])}
		switch {
		case c.regressed(threshold):
			row.Tone = "bad"
		case c.regressed(0):
			row.Tone = "unsure"
		case c.Significant:
			row.Tone = "good"
		}
		rows = append(rows, row)
	}
	return rows, place(threshold)
}

// tiles returns the headline figures that were measured, each with the base's beneath it.
func (s *Result) tiles() (tiles []tile) {
	for _, t := range []struct {
		name, unit, note string
		of               func(*Run) float64
	}{
		{"Typical frame", "ms", "mean without the slowest tenth", func(r *Run) float64 { return median(r.typical(frameTime)) }},
		{"p95", "ms", "19 frames in 20 are faster", func(r *Run) float64 { return r.Summary["frame_ms"].P95 }},
		{"p99", "ms", "the slowest took " + number(s.run.Summary["frame_ms"].Max) + " ms", func(r *Run) float64 { return r.Summary["frame_ms"].P99 }},
		{"Frame rate", "fps", "by the wall clock", func(r *Run) float64 { return r.FPS }},
		{"Fill floor", "ms", "the median frame is " + number(s.run.Summary["frame_ms"].P50/max(s.run.FloorMS, leastMS)) + " floors", func(r *Run) float64 { return r.FloorMS }},
		{"First frame", "ms", "pipelines and uploads", func(r *Run) float64 { return r.FirstFrameMS }},
	} {
		if s.base != nil && t.of(s.base) > 0 {
			t.note = "base " + number(t.of(s.base)) + " " + t.unit
		}
		if value := t.of(s.run); value > 0 {
			tiles = append(tiles, tile{t.name, number(value), t.unit, t.note})
		}
	}
	return tiles
}

func (s *Result) worstCards() (cards []worstCard) {
	frames, worst := s.run.middle(), s.run.Worst
	if len(worst) == 0 {
		for _, number := range s.run.Slowest(4) {
			worst = append(worst, Worst{Frame: number})
		}
	}
	for _, w := range worst {
		card := worstCard{Frame: frames[w.Frame-frames[0].Number], Command: w.Command}
		if len(w.JPEG) > 0 {
			card.Picture = template.URL("data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(w.JPEG))
		}
		values := card.Values()
		longest := slices.Max(values[firstStage:firstCount])
		stage := columns[firstStage+slices.Index(values[firstStage:], longest)]
		card.Longest = fmt.Sprintf("%.0f%% %s", 100*longest/card.FrameMS, strings.TrimSuffix(stage, "_ms"))
		cards = append(cards, card)
	}
	slices.SortStableFunc(cards, func(a, b worstCard) int { return cmp.Compare(b.FrameMS, a.FrameMS) })
	return cards
}
