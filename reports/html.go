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
	gravest := tonePlain
	for _, t := range []tone{toneGood, toneUnsure, toneBad} {
		if slices.ContainsFunc(sections, func(s section) bool { return s.Tone == t }) {
			gravest = t
		}
	}
	var page bytes.Buffer
	err := reportTemplate().Execute(&page, map[string]any{
		"Report": r, "Tone": gravest, "Sections": sections, "Hosted": hostedECharts,
		"Style":   template.CSS(webFile("web/report.css")),
		"Script":  template.JS(webFile("web/report.js")),
		"ECharts": template.JS(webFile(echartsFile)),
	})
	return page.Bytes(), err
}

// A tone is a colour of the page, as its class in report.css.
type tone string

const (
	tonePlain  tone = "plain"
	toneGood   tone = "good" // green, which takes evidence
	toneUnsure tone = "unsure"
	toneBad    tone = "bad"
)

func (s *Result) tone() tone {
	switch {
	case s.Status == StatusFail:
		return toneBad
	case s.Status == StatusInconclusive || s.Outcome == Slower:
		return toneUnsure
	case s.Status == StatusPass:
		return toneGood
	}
	return tonePlain
}

// changeTone colours a time by what its change does to the frame, so that a stage which takes
// microseconds may double and stay plain. The fill floor measures the machine, and not the code.
func (s *Result) changeTone(c TimeChange, threshold float64) tone {
	switch {
	case !c.Significant || !matters(c.OfFrame, threshold) || c.Name == floorName:
		return tonePlain
	case s.drifted:
		return toneUnsure
	case c.OfFrame > threshold:
		return toneBad
	case c.OfFrame > 0:
		return toneUnsure
	}
	return toneGood
}

// A section is a result as the page shows it.
type section struct {
	*Result
	Name, Label, Method string
	VariantNote         string
	Tone                tone
	Compared            bool
	Change              Estimate // that decides
	Tiles               []tile
	Changes             []changeRow
	Limit               float64 // where the threshold is on a change's bar
	Charts              []chart
	Worst               []worstCard
	Counters            []counterRow
	Facts               []fact
}

type tile struct{ Name, Value, Unit, Note string }

// A changeRow has its interval as per cents of a bar whose middle is no change.
type changeRow struct {
	TimeChange
	Tone          tone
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
	v := section{
		Result: s, Name: s.name(), Label: s.label(), Tone: s.tone(), VariantNote: s.variantNote(),
		Compared: s.base != nil, Tiles: s.tiles(), Charts: s.charts(), Worst: s.worstCards(),
	}
	for _, name := range s.run.recorded() {
		v.Counters = append(v.Counters, counterRow{name, s.run.Summary[name]})
	}
	started := s.run.Repeats[0].Started.UTC().Format("2006-01-02 15:04 UTC")
	v.Facts = append(s.run.facts(), fact{"runs", fmt.Sprint(len(s.run.Repeats))},
		fact{"started", started}, fact{"build", s.run.Build.String()})
	v.Facts = append(v.Facts, fact{"shaders", s.run.shaderDigest()})
	if s.base != nil {
		v.Method = s.method()
		v.Change = s.judged().Percent
		v.Facts = append(v.Facts, fact{"base's build", s.base.Build.String()})
		v.Facts = append(v.Facts, fact{"base's shaders", s.base.shaderDigest()})
		v.Changes, v.Limit = s.changeRows(threshold)
	}
	return v
}

func (s *Result) changeRows(threshold float64) (rows []changeRow, limit float64) {
	reach := max(3*threshold, 2*math.Abs(s.Times[frameTime].Percent.Value), 10)
	place := func(percent float64) float64 { return math.Round(500+500*min(max(percent/reach, -1), 1)) / 10 }
	for _, c := range s.Times {
		rows = append(rows, changeRow{
			TimeChange: c, Tone: s.changeTone(c, threshold),
			From: place(c.Percent.Interval[0]), At: place(c.Percent.Value), End: 100 - place(c.Percent.Interval[1]),
		})
	}
	return rows, place(threshold)
}

// tiles returns the headline figures that were measured, each with the base's beneath it.
func (s *Result) tiles() (tiles []tile) {
	frame := s.run.Summary["frame_ms"]
	slowest, floors := number(frame.Max), number(frame.P50/max(s.run.FloorMS, leastMS))
	typical := func(r *Run) float64 { return median(r.typical(frameTime)) }
	for _, t := range []struct {
		name, unit, note string
		of               func(*Run) float64
	}{
		{"Typical frame", "ms", "mean without the slowest tenth", typical},
		{"p95", "ms", "19 frames in 20 are faster", func(r *Run) float64 { return r.Summary["frame_ms"].P95 }},
		{"p99", "ms", "the slowest took " + slowest + " ms", func(r *Run) float64 { return r.Summary["frame_ms"].P99 }},
		{"Frame rate", "fps", "by the wall clock", func(r *Run) float64 { return r.FPS }},
		{"Fill floor", "ms", "the median frame is " + floors + " floors", func(r *Run) float64 { return r.FloorMS }},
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
