package reports

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// meanPasses returns each pass's mean time over those of some frames that have times, or nil.
func meanPasses(frames []Frame) map[string]float64 {
	sums, count := map[string]float64{}, 0.0
	for i := range frames {
		for name, ms := range frames[i].PassMS {
			sums[name] += ms
		}
		if frames[i].PassMS != nil {
			count++
		}
	}
	if len(sums) == 0 {
		return nil
	}
	for name := range sums {
		sums[name] /= count
	}
	return sums
}

// PassNames lists the run's passes, the dearest first.
func (r *Run) PassNames() []string {
	return slices.SortedFunc(maps.Keys(r.PassMS), func(a, b string) int {
		return cmp.Or(cmp.Compare(r.PassMS[b], r.PassMS[a]), cmp.Compare(a, b))
	})
}

// passShares returns, for each of some frames, the shares that the passes have of the nearest one whose
// passes were timed. They are nil if none was.
func passShares(frames []Frame) []map[string]float64 {
	shares := make([]map[string]float64, len(frames))
	before := -1 // the last frame with times
	for i := range frames {
		total := sum(sorted(slices.Collect(maps.Values(frames[i].PassMS))))
		if total == 0 {
			continue
		}
		own := map[string]float64{}
		for name, ms := range frames[i].PassMS {
			own[name] = ms / total
		}
		first := 0
		if before >= 0 {
			first = (before+i)/2 + 1
		}
		for n := first; n < len(frames) && (n <= i || frames[n].PassMS == nil); n++ {
			shares[n] = own
		}
		before = i
	}
	return shares
}

// passTimes returns one sample for each repeat: its mean time of a pass.
func (r *Run) passTimes(name string) []float64 {
	return r.each(func(i int) float64 { return meanPasses(r.repeat(i))[name] })
}

// passPrefix starts the name of a pass among a result's times.
const passPrefix = "pass "

// comparePasses adds each pass to the times, and names the one that explains a change of the frame.
func (s *Result) comparePasses(j *judge, threshold float64) {
	if s.base.PassMS == nil || s.run.PassMS == nil {
		return
	}
	names := s.run.PassNames()
	for _, name := range s.base.PassNames() {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	direction := map[Outcome]float64{Regression: 1, Slower: 1, Faster: -1}[s.Outcome]
	// A pass is named if it explains a third of the change at least.
	frame := &s.Times[frameTime]
	most := max(direction*(frame.New.Value-frame.Base.Value)/3, frame.Base.Value*min(negligiblePercent, threshold)/100)
	var named TimeChange
	for _, name := range names {
		c := j.change(passPrefix+name, s.base.passTimes(name), s.run.passTimes(name))
		s.Times = append(s.Times, c)
		if gained := direction * (c.New.Value - c.Base.Value); c.Significant && gained > most {
			most = gained
			named = c
			s.ChangedPass = name
		}
	}
	if named.Name != "" {
		const sentence = " The pass that changed most is %s, from %s ms to %s ms%s."
		clock := ""
		if s.JudgedBy == processorName {
			clock = " by the wall clock"
		}
		s.Reason += fmt.Sprintf(sentence, s.ChangedPass, number(named.Base.Value), number(named.New.Value), clock)
	}
}

// plotNames lists the script's own counters in alphabetical order.
func (r *Run) plotNames() []string {
	names := map[string]bool{}
	for i := range r.Frames {
		for name := range r.Frames[i].Plots {
			names[name] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}
